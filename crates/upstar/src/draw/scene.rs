//! The few shapes that every picture is made of.

use super::label::Label;
use super::point::{Area, Point, samples};
use super::style::{BLACK, Colour, GREY, Style, fill};

/// The size of a label on an axis or beside a board, and that of any other.
pub(super) const SMALL: f64 = 12.0;
pub(super) const NORMAL: f64 = 15.0;

/// Which point of a text's middle line is given. An upright text reads upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    UprightStart,
    UprightMiddle,
}

impl Anchor {
    /// How much of the text comes before the point, and whether it is upright.
    pub(super) fn parts(self) -> (f64, bool) {
        match self {
            Self::Start => (0.0, false),
            Self::Middle => (0.5, false),
            Self::End => (1.0, false),
            Self::UprightStart => (0.0, true),
            Self::UprightMiddle => (0.5, true),
        }
    }
}

pub(super) enum Mark {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    /// A start, and then two controls and an end for each cubic piece.
    Curve(Vec<Point>),
    /// Circles of one radius.
    Circles(Vec<Point>, f64),
    Boxes(Vec<Area>),
    /// The point is on the baseline.
    Text {
        at: Point,
        label: Label,
        size: f64,
        anchor: Anchor,
    },
}

/// Where a scene shows one of a diagram's spots: something that a player can point at.
pub(super) struct SpotArea {
    /// A stable sort by this puts the areas into the order of the diagram's spots.
    pub(super) number: usize,
    pub(super) area: Area,
    /// For an edge, points along it, counted from the corner of the area. Edges cross, so an area
    /// alone cannot say which is pointed at.
    pub(super) course: Vec<Point>,
}

/// A drawing that is independent of the output format: a list of styled shapes, with y growing
/// downward. Add shapes through the methods, which keep the bounding box up to date.
#[derive(Default)]
pub(super) struct Scene {
    /// Later ones cover earlier ones.
    pub(super) shapes: Vec<(Mark, Style)>,
    /// These move with the shapes.
    pub(super) spots: Vec<SpotArea>,
    /// The top left corner and the bottom right.
    bounds: Option<[Point; 2]>,
}

impl Scene {
    pub(super) fn width(&self) -> f64 {
        self.bounds.map_or(0.0, |[low, high]| high.x - low.x)
    }

    pub(super) fn height(&self) -> f64 {
        self.bounds.map_or(0.0, |[low, high]| high.y - low.y)
    }

    /// Counts an area as part of the scene, even if nothing is drawn there.
    pub(super) fn reserve(&mut self, [x, y, width, height]: Area) {
        let (start, end) = (Point::new(x, y), Point::new(x + width, y + height));
        let [low, high] = self.bounds.unwrap_or([start, end]);
        let low = Point::new(low.x.min(start.x), low.y.min(start.y));
        self.bounds = Some([low, Point::new(high.x.max(end.x), high.y.max(end.y))]);
    }

    pub(super) fn add(&mut self, shape: Mark, style: Style) {
        match &shape {
            Mark::Line(points) | Mark::Polygon(points) => {
                points.iter().for_each(|point| self.reserve(point.area(0.0, 0.0)));
            }
            Mark::Curve(points) => {
                for piece in points.windows(4).step_by(3) {
                    let piece = [piece[0], piece[1], piece[2], piece[3]];
                    samples(piece, 8).for_each(|point| self.reserve(point.area(0.0, 0.0)));
                }
            }
            Mark::Circles(centres, _) if centres.is_empty() => return,
            Mark::Circles(centres, radius) => {
                centres.iter().for_each(|p| self.reserve(p.area(2.0 * radius, 2.0 * radius)));
            }
            Mark::Boxes(areas) if areas.is_empty() => return,
            Mark::Boxes(areas) => areas.iter().for_each(|&area| self.reserve(area)),
            Mark::Text { at, label, size, anchor } => {
                let (width, (before, is_upright)) = (label.width(*size), anchor.parts());
                let height = label.height(*size);
                let rise = 0.3 * size + height / 2.0;
                self.reserve(match is_upright {
                    true => [at.x - rise, at.y - (1.0 - before) * width, height, width],
                    false => [at.x - before * width, at.y - rise, width, height],
                });
            }
        }
        self.shapes.push((shape, style));
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, style: Style) {
        self.add(Mark::Line(points.into()), style);
    }

    /// A polygon whose corners are given from a centre.
    pub(super) fn polygon(&mut self, centre: Point, corners: &[[f64; 2]], style: Style) {
        let corners = corners.iter().map(|&[x, y]| centre.shifted(x, y));
        self.add(Mark::Polygon(corners.collect()), style);
    }

    pub(super) fn circles(&mut self, centres: Vec<Point>, radius: f64, style: Style) {
        self.add(Mark::Circles(centres, radius), style);
    }

    pub(super) fn circle(&mut self, centre: Point, radius: f64, style: Style) {
        self.circles(vec![centre], radius, style);
    }

    pub(super) fn rectangle(&mut self, area: Area, style: Style) {
        self.add(Mark::Boxes(vec![area]), style);
    }

    pub(super) fn arrowhead(&mut self, tip: Point, direction: Point, size: f64, colour: Colour) {
        let back = tip - direction.unit() * size;
        let side = direction.unit().across() * (0.42 * size);
        self.add(Mark::Polygon(vec![tip, back + side, back - side]), fill(colour));
    }

    /// Three dots in a row, for what is left out.
    pub(super) fn ellipsis(&mut self, at: Point) {
        self.circles([-6.0, 0.0, 6.0].map(|x| at.shifted(x, 0.0)).into(), 1.4, fill(BLACK));
    }

    pub(super) fn text(&mut self, at: Point, label: impl Into<Label>, size: f64, anchor: Anchor) {
        self.coloured_text(at, label, size, anchor, BLACK);
    }

    /// Small grey text, such as a caption or the name of a row.
    pub(super) fn note(&mut self, at: Point, label: impl Into<Label>, anchor: Anchor) {
        self.coloured_text(at, label, SMALL, anchor, GREY);
    }

    pub(super) fn axis_name(&mut self, at: Point, label: impl Into<Label>, anchor: Anchor) {
        self.text(at, label, SMALL + 1.0, anchor);
    }

    pub(super) fn coloured_text(
        &mut self,
        at: Point,
        label: impl Into<Label>,
        size: f64,
        anchor: Anchor,
        colour: Colour,
    ) {
        let drop = 0.33 * size;
        let at = if anchor.parts().1 { at.shifted(drop, 0.0) } else { at.shifted(0.0, drop) };
        self.add(Mark::Text { at, label: label.into(), size, anchor }, fill(colour));
    }

    pub(super) fn spot(&mut self, number: usize, area: Area) {
        self.spots.push(SpotArea { number, area, course: Vec::new() });
    }

    pub(super) fn edge_spot(&mut self, number: usize, area: Area, curve: [Point; 4]) {
        let corner = Point::new(area[0], area[1]);
        let course = samples(curve, 8).map(|point| point - corner).collect();
        self.spots.push(SpotArea { number, area, course });
    }

    /// Adds another scene, shifted by so much.
    pub(super) fn merge(&mut self, mut other: Self, shift: Point) {
        other.transform(1.0, shift);
        if let Some([low, _]) = other.bounds {
            self.reserve([low.x, low.y, other.width(), other.height()]);
        }
        self.shapes.append(&mut other.shapes);
        self.spots.append(&mut other.spots);
    }

    /// Adds another scene, with its top left corner here.
    pub(super) fn place(&mut self, other: Self, corner: Point) {
        let shift = corner - other.foot().shifted(0.0, -other.height());
        self.merge(other, shift);
    }

    /// The scene moved up or down, so that its spots, or else its shapes, are centred on 0.
    pub(super) fn levelled(mut self) -> Self {
        let top = self.spots.iter().map(|spot| spot.area[1]).reduce(f64::min);
        let bottom = self.spots.iter().map(|spot| spot.area[1] + spot.area[3]).reduce(f64::max);
        let middle =
            top.zip(bottom).map_or(self.foot().y - self.height() / 2.0, |(a, b)| (a + b) / 2.0);
        self.transform(1.0, Point::new(0.0, -middle));
        self
    }

    pub(super) fn place_centred(&mut self, other: Self, centre: Point) {
        let [x, y, ..] = centre.area(other.width(), other.height());
        self.place(other, Point::new(x, y));
    }

    /// So far below the middle of the bottom edge.
    pub(super) fn below(&self, distance: f64) -> Point {
        self.foot().shifted(self.width() / 2.0, distance)
    }

    /// The bottom left corner.
    pub(super) fn foot(&self) -> Point {
        self.bounds.map_or(Point::default(), |[low, high]| Point::new(low.x, high.y))
    }

    /// Scales everything, and then shifts it. Lines thin more slowly, so that they stay visible.
    pub(super) fn transform(&mut self, scale: f64, shift: Point) {
        let point = |point: &mut Point| *point = *point * scale + shift;
        let area = |[x, y, width, height]: &mut Area| {
            (*x, *y) = (*x * scale + shift.x, *y * scale + shift.y);
            (*width, *height) = (*width * scale, *height * scale);
        };
        for (shape, style) in &mut self.shapes {
            match shape {
                Mark::Line(points) | Mark::Polygon(points) | Mark::Curve(points) => {
                    points.iter_mut().for_each(point);
                }
                Mark::Circles(centres, radius) => {
                    centres.iter_mut().for_each(point);
                    *radius *= scale;
                }
                Mark::Boxes(areas) => areas.iter_mut().for_each(area),
                Mark::Text { at, size, .. } => {
                    point(at);
                    *size *= scale;
                }
            }
            style.stroke.iter_mut().for_each(|(_, width)| *width *= scale.sqrt());
            style.dashes.iter_mut().flatten().for_each(|length| *length *= scale.sqrt());
        }
        self.spots.iter_mut().for_each(|spot| area(&mut spot.area));
        self.bounds.iter_mut().flatten().for_each(point);
    }
}
