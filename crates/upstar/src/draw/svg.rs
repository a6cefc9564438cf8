//! A picture as SVG. It has no styles, scripts or names, so that it is safe to put in any page.

use std::fmt::{self, Display, Formatter};

use super::label::{Label, Level};
use super::point::Point;
use super::scene::{Anchor, Mark};
use super::style::{Colour, Style};
use super::{Picture, Rounded};

const FONTS: &str = "'STIX Two Text', 'Times New Roman', Times, serif";

pub(super) struct Svg<'a>(pub(super) &'a Picture);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([width, height], description) = (self.0.size, Escaped(&self.0.description));
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{description}\" \
             font-family=\"{FONTS}\" stroke-linejoin=\"round\">"
        )?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##)?;
        for (shape, style) in &self.0.scene.shapes {
            if let Mark::Text { at, label, size, anchor } = shape {
                write_text(f, *at, label, *size, *anchor, style)?;
            } else {
                f.write_str("<path d=\"")?;
                write_path(f, shape)?;
                writeln!(f, "\"{}/>", Paint(style))?;
            }
        }
        writeln!(f, "</svg>")
    }
}

fn write_path(f: &mut Formatter<'_>, shape: &Mark) -> fmt::Result {
    let mut through = |points: &[Point], command: &str, end: &str| {
        for (index, point) in points.iter().enumerate() {
            let before = ["M", command, " "][index.min(2)];
            write!(f, "{before}{} {}", Rounded(point.x), Rounded(point.y))?;
        }
        f.write_str(end)
    };
    match shape {
        Mark::Line(points) => through(points, "L", ""),
        Mark::Polygon(points) => through(points, "L", "z"),
        Mark::Curve(points) => through(points, "C", ""),
        Mark::Circles(centres, radius) => centres.iter().try_for_each(|centre| {
            let [x, y, r, across] =
                [centre.x - radius, centre.y, *radius, 2.0 * radius].map(Rounded);
            write!(f, "M{x} {y}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0z")
        }),
        Mark::Boxes(areas) => areas.iter().try_for_each(|area| {
            let [x, y, width, height] = area.map(Rounded);
            write!(f, "M{x} {y}h{width}v{height}h-{width}z")
        }),
        Mark::Text { .. } => Ok(()),
    }
}

fn write_text(
    f: &mut Formatter<'_>,
    at: Point,
    label: &Label,
    size: f64,
    anchor: Anchor,
    style: &Style,
) -> fmt::Result {
    let [x, y] = [at.x, at.y].map(Rounded);
    let (before, is_upright) = anchor.parts();
    let anchor = ["start", "middle", "end"][(2.0 * before) as usize];
    write!(f, r#"<text x="{x}" y="{y}" font-size="{}" text-anchor="{anchor}""#, Rounded(size))?;
    if is_upright {
        write!(f, r#" transform="rotate(-90 {x} {y})""#)?;
    }
    write!(f, "{}>", Paint(style))?;
    let mut last = Level::BASE;
    for (level, text) in label.runs() {
        if [last, level] == [Level::BASE; 2] {
            Escaped(&text).fmt(f)?;
        } else {
            let drop = Rounded((last.rise - level.rise) * size);
            let size = Rounded(level.size * size);
            write!(f, r#"<tspan dy="{drop}" font-size="{size}">{}</tspan>"#, Escaped(&text))?;
        }
        last = level;
    }
    writeln!(f, "</text>")
}

struct Paint<'a>(&'a Style);

impl Display for Paint<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.fill {
            Some(Colour(colour)) => write!(f, r##" fill="#{colour:06x}""##)?,
            None => f.write_str(r#" fill="none""#)?,
        }
        if let Some((Colour(colour), width)) = self.0.stroke {
            write!(f, r##" stroke="#{colour:06x}" stroke-width="{}""##, Rounded(width))?;
        }
        let dashes = self.0.dashes.map(|lengths| lengths.map(Rounded));
        dashes.map_or(Ok(()), |[dash, gap]| write!(f, r#" stroke-dasharray="{dash} {gap}""#))
    }
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            // XML cannot hold most of these at all.
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
                f.write_str(" ")
            }
            _ => write!(f, "{letter}"),
        })
    }
}
