//! A table as a picture: a heat map, or a chart if it has one column.

use hashbrown::HashMap;

use upstar_base::sort::{sort_by, sort_by_key};

use super::Frame;
use crate::draw::label::Label;
use crate::draw::point::Point;
use crate::draw::scene::{Anchor, Mark, NORMAL, SMALL, Scene};
use crate::draw::style::{
    BLACK, BLUE, BROWN, Colour, GOLD, GREEN, GREY, MIST, RED, ROSE, SILVER, SKY, WHITE, fill,
    stroke,
};
use crate::draw::{DrawError, Picture};
use crate::lang::{Table, TableEntry};

/// TeX can hold so many boxes.
const MOST_ENTRIES: usize = 16_384;
const CHART: Frame = Frame { width: 420.0, height: 220.0 };
/// The width of a heat map whose cells are too small for their text.
const WIDEST_MAP: f64 = 480.0;
const SHADES: usize = 24;
/// They differ in lightness too. The last is for all the rarer results together.
const COLOURS: [Colour; 9] = [MIST, BLUE, GOLD, RED, SKY, GREEN, BROWN, ROSE, GREY];

/// How results are told apart: by their size if all are numbers or all are nimbers, and otherwise by their text.
struct EntryScale<'a> {
    /// The place of each result.
    levels: HashMap<&'a str, f64>,
    /// Some results with their places, ascending, to label an axis or a key.
    marks: Vec<(f64, Label)>,
    range: [f64; 2],
    is_ordered: bool,
}

fn label(entry: &TableEntry) -> Label {
    match &entry.latex {
        Some(latex) if entry.text.len() <= 24 => Label::Mathematics(latex.clone()),
        _ => Label::clipped(&entry.text, 24),
    }
}

fn number(text: &str) -> Option<f64> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?)
        .filter(|number| number.is_finite())
}

fn nimber(text: &str) -> Option<f64> {
    match text {
        "0" => Some(0.0),
        "*" => Some(1.0),
        _ => number(text.strip_prefix('*')?),
    }
}

impl<'a> EntryScale<'a> {
    fn new(entries: impl Iterator<Item = &'a TableEntry>) -> Self {
        let mut counts = HashMap::new();
        for (place, entry) in entries.filter(|entry| !entry.text.is_empty()).enumerate() {
            counts.entry(&*entry.text).or_insert((0, place, entry)).0 += 1;
        }
        let mut distinct = Vec::from_iter(counts.into_values());
        sort_by_key(&mut distinct, |&(count, first, _)| (std::cmp::Reverse(count), first));
        let entries = Vec::from_iter(distinct.into_iter().map(|(.., entry)| entry));
        let sizes = |size: fn(&str) -> Option<f64>| -> Option<Vec<f64>> {
            entries.iter().map(|entry| entry.latex.as_ref().and(size(&entry.text))).collect()
        };
        let sizes = sizes(number).or_else(|| sizes(nimber));
        let (is_ordered, last) = (sizes.is_some(), COLOURS.len() - 1);
        let ranks = || (0..entries.len()).map(|rank| rank.min(last) as f64).collect();
        let mut placed = Vec::from_iter(sizes.unwrap_or_else(ranks).into_iter().zip(entries));
        sort_by(&mut placed, |a, b| a.0.total_cmp(&b.0));
        let range = [placed.first(), placed.last()].map(|end| end.map_or(0.0, |end| end.0));
        let mut marks = Vec::<(f64, Label)>::new();
        for &(level, entry) in &placed {
            let is_apart = |&(before, _): &(f64, Label)| {
                let room = (level - before).min(range[1] - level);
                level > before && (level == range[1] || room >= (range[1] - range[0]) / 9.0)
            };
            if marks.last().is_none_or(is_apart) {
                let is_many = !is_ordered && level == last as f64 && placed.len() > COLOURS.len();
                marks.push((level, if is_many { "others".into() } else { label(entry) }));
            }
        }
        let levels = placed.iter().map(|&(level, entry)| (&*entry.text, level)).collect();
        Self { levels, marks, range, is_ordered }
    }

    /// From 0 to 1.
    fn share(&self, level: f64) -> f64 {
        let [low, high] = self.range.map(|end| end / 2.0);
        if high > low { (level / 2.0 - low) / (high - low) } else { 0.5 }
    }

    /// The least level is white, so that the zeros among nim-values stand out.
    fn colour(&self, level: f64) -> Colour {
        if !self.is_ordered {
            return COLOURS[level as usize];
        }
        let share = (self.share(level) * SHADES as f64).ceil() / SHADES as f64;
        let channel = |shift: u32| {
            let [light, dark] =
                [0xdce8f7, BLUE.0].map(|colour: u32| f64::from(colour >> shift & 0xff));
            ((light + (dark - light) * share) as u32) << shift
        };
        if share == 0.0 { WHITE } else { Colour(channel(16) | channel(8) | channel(0)) }
    }
}

pub(crate) fn table(table: &Table) -> Result<Picture, DrawError> {
    let (headings, rows) = table.rows.split_first().expect("a table has headings");
    if rows.len() * (headings.len() - 1) > MOST_ENTRIES {
        return Err(DrawError::TooLarge);
    }
    let scale = EntryScale::new(rows.iter().flat_map(|row| &row[1..]));
    let (mut scene, kind) = match &table.parameters[..] {
        [across] => (chart(rows, &scale, [across, &table.title]), "chart"),
        _ => (heat_map(table, &scale), "heat map"),
    };
    let title = format!("{}({})", table.title, table.parameters.join(", "));
    let top = scene.below(-scene.height() - 14.0);
    scene.text(top, Label::clipped(&title, 50), NORMAL, Anchor::Middle);
    Picture::new(scene, format!("a {kind} of {}", table.title)).if_it_fits()
}

fn chart(rows: &[Vec<TableEntry>], scale: &EntryScale, names: [&str; 2]) -> Scene {
    let across = EntryScale::new(rows.iter().map(|row| &row[0]));
    let x = |index: usize| match across.levels.get(&*rows[index][0].text) {
        Some(&level) if across.is_ordered => 10.0 + across.share(level) * (CHART.width - 20.0),
        _ => (index as f64 + 0.5) * CHART.width / rows.len() as f64,
    };
    let y = |level: f64| 10.0 + scale.share(level) * (CHART.height - 20.0);
    let point = |(index, row): (usize, &Vec<TableEntry>)| {
        Some(Point::new(x(index), -y(*scale.levels.get(&*row[1].text)?)))
    };
    let mut scene = Scene::default();
    for &(level, _) in &scale.marks {
        scene.line([0.0, CHART.width].map(|x| Point::new(x, -y(level))), stroke(MIST, 0.7));
    }
    let radius = (CHART.width / 2.5 / rows.len().max(1) as f64).clamp(0.8, 3.0);
    scene.circles(rows.iter().enumerate().filter_map(point).collect(), radius, fill(BLUE));
    let across = labelled(rows.len(), 10).map(|index| (x(index), label(&rows[index][0])));
    let up = scale.marks.iter().map(|(level, label)| (y(*level), label.clone()));
    CHART.draw(&mut scene, [across.collect(), up.collect()], names);
    scene
}

/// The lines, of so many, that get a label: at most `most`, a round step apart.
fn labelled(lines: usize, most: usize) -> impl Iterator<Item = usize> {
    let step = super::round_numbers(lines as u64, most.max(1) as u64).nth(1).unwrap_or(1);
    (0..lines).step_by(step as usize)
}

fn heat_map(table: &Table, scale: &EntryScale) -> Scene {
    let (headings, rows) = (&table.rows[0][1..], &table.rows[1..]);
    let widest = |entries: &mut dyn Iterator<Item = &TableEntry>| {
        entries.map(|entry| label(entry).width(SMALL)).fold(0.0, f64::max)
    };
    let roomy = (widest(&mut rows.iter().flat_map(|row| &row[1..])) + 8.0).max(24.0);
    let has_text = roomy * headings.len() as f64 <= 1.6 * WIDEST_MAP && rows.len() <= 40;
    let small = (WIDEST_MAP / headings.len().max(rows.len()).max(1) as f64).clamp(1.0, 24.0);
    let [width, height] = if has_text { [roomy, 24.0] } else { [small; 2] };
    let centre = |row: usize, column: usize| {
        Point::new((column as f64 + 0.5) * width, (row as f64 + 0.5) * height)
    };
    let (mut scene, mut texts) = (Scene::default(), Scene::default());
    let mut cells = Vec::new();
    for (row, entries) in rows.iter().enumerate() {
        for (column, entry) in entries[1..].iter().enumerate() {
            let Some(&level) = scale.levels.get(&*entry.text) else { continue };
            let colour = scale.colour(level);
            cells.push((colour, centre(row, column).area(width, height)));
            if has_text {
                let ink = if colour.0 >> 8 & 0xff < 0x88 { WHITE } else { BLACK };
                texts.coloured_text(centre(row, column), label(entry), SMALL, Anchor::Middle, ink);
            }
        }
    }
    sort_by_key(&mut cells, |&(colour, _)| colour);
    for alike in cells.chunk_by(|a, b| a.0 == b.0) {
        scene.add(Mark::Boxes(alike.iter().map(|&(_, area)| area).collect()), fill(alike[0].0));
    }
    scene.merge(texts, Point::default());
    let [right, bottom] = [headings.len() as f64 * width, rows.len() as f64 * height];
    scene.rectangle([0.0, 0.0, right, bottom], stroke(BLACK, 0.9));
    let fitting = (right / (widest(&mut headings.iter()) + 6.0)) as usize;
    for column in labelled(headings.len(), fitting) {
        scene.note(
            Point::new(centre(0, column).x, -10.0),
            label(&headings[column]),
            Anchor::Middle,
        );
    }
    for row in labelled(rows.len(), (bottom / 16.0) as usize) {
        scene.note(Point::new(-5.0, centre(row, 0).y), label(&rows[row][0]), Anchor::End);
    }
    let [down, across] = [0, 1].map(|index| Label::clipped(&table.parameters[index], 24));
    scene.axis_name(Point::new(scene.foot().x - 10.0, bottom / 2.0), down, Anchor::UprightMiddle);
    scene.axis_name(Point::new(right / 2.0, -27.0), across, Anchor::Middle);
    for (line, (level, label)) in scale.marks.iter().enumerate().filter(|_| !has_text) {
        let at = Point::new(right + 20.0, 8.0 + 19.0 * line as f64);
        scene.rectangle(at.area(13.0, 13.0), stroke(SILVER, 0.7).filled(scale.colour(*level)));
        scene.text(at.shifted(12.0, 0.0), label.clone(), SMALL, Anchor::Start);
    }
    scene
}
