//! The scatter plot of a nim-sequence.
//!
//! A short one has a mark for each heap. A long one is a grid, in which a cell is filled if any
//! heap falls in it, and a run of filled cells is one box. So the file's size has a bound.

use upstar_base::{Limits, Stop};
use upstar_games::rules::reason::brief;
use upstar_heap::{Period, Run, Scatter};

use super::grid::{COLUMNS, INSET, ROWS, layers};
use super::marked::Marked;
use super::{Frame, grouped, round_label, round_numbers};
use crate::draw::Picture;
use crate::draw::label::Label;
use crate::draw::point::{Area, Point};
use crate::draw::scene::{Anchor, Mark, NORMAL, SMALL, Scene};
use crate::draw::style::{BLACK, BLUE, GREY, MIST, RED, SKY, WHITE, fill, stroke};

const FRAME: Frame =
    Frame { width: COLUMNS as f64 + 2.0 * INSET, height: ROWS as f64 + 2.0 * INSET };
const MOST_MARKS: u64 = 1200;
/// Lines that are closer than this look like one, and a narrower band like a line.
const APART: f64 = 3.0;

/// The nim-values of heaps 0 to `last`, or to the last that the run knows, but not past 2^53. The
/// rare heaps are marked if they stop or are few, or else a proved period's exceptions. So are a
/// period's start, its first cycle and its proof's window, where they can be told apart. The
/// example of [`Price`](crate::cost::Price) draws one.
pub fn plot(
    run: &Run,
    last: u64,
    period: Option<Period>,
    limits: &Limits,
) -> Result<Picture, Stop> {
    scatter(&run.scatter(last), period, limits)
}

pub(crate) fn scatter(
    scatter: &Scatter,
    period: Option<Period>,
    limits: &Limits,
) -> Result<Picture, Stop> {
    let scale = Scale::new(scatter);
    let mut scene = Scene::default();
    let period = period.filter(|period| period.preperiod <= scatter.last);
    let (is_short, marked) = (scatter.last < MOST_MARKS, Marked::new(scatter, period));
    let mut key = Legend(Point::new(8.0, 56.0));
    if let Some(marked) = &marked {
        let at = key.next(&mut scene, marked.words.clone());
        draw_marked(&mut scene, at, 3.0, is_short);
    }
    if let Some(period) = period {
        draw_period(&mut scene, &mut key, period, &scale);
    }
    // The heaps go on top of the period's marks.
    let draw = if is_short { draw_marks } else { draw_grid };
    let is_whole = draw(&mut scene, scatter, marked.as_ref(), &scale, limits)?;
    let heaps = round_numbers(scatter.last, 6).map(|heap| (scale.x(heap), round_label(heap)));
    let values = round_numbers(scatter.largest, 8).map(|n| (scale.y(n), round_label(n)));
    FRAME.draw(&mut scene, [heaps.collect(), values.collect()], ["heap", "nim-value"]);
    if !is_whole {
        let words =
            "Only the stretches that the run has kept are shown, and each new largest value.";
        key.next(&mut scene, words.into());
    }
    // Listed rules with no name display as a digest, which tells a person nothing.
    let spelling = || Some(brief(scatter.rules)).filter(|text| !text.starts_with("listed:"));
    let name = scatter.rules.title().map(String::from).or_else(spelling);
    if let Some(name) = &name {
        let above = Point::new(FRAME.width / 2.0, -FRAME.height - 14.0);
        scene.text(above, Label::clipped(name, 50), NORMAL, Anchor::Middle);
    }
    let (rules, last) = (name.as_deref().unwrap_or("a game"), grouped(scatter.last));
    Ok(Picture::new(scene, format!("a plot of the nim-values of {rules} for heaps 0 to {last}")))
}

/// Each heap has a column of its own and each value a row, however narrow.
struct Scale {
    last: u64,
    column: f64,
    row: f64,
}

impl Scale {
    fn new(scatter: &Scatter) -> Self {
        let [column, row] = [(COLUMNS, scatter.last), (ROWS, scatter.largest)]
            .map(|(room, last)| room as f64 / (last as f64 + 1.0));
        Self { last: scatter.last, column, row }
    }

    /// Where a heap's column starts, or the plot ends.
    fn before(&self, heap: u64) -> f64 {
        INSET + (heap as f64).min(self.last as f64 + 1.0) * self.column
    }

    fn x(&self, heap: u64) -> f64 {
        self.before(heap) + self.column / 2.0
    }

    fn y(&self, value: u64) -> f64 {
        INSET + (value as f64 + 0.5) * self.row
    }
}

/// The lines under the plot, each with room for a sample of what it explains.
struct Legend(Point);

impl Legend {
    fn next(&mut self, scene: &mut Scene, words: String) -> Point {
        let at = self.0;
        scene.text(at.shifted(16.0, 0.0), words, SMALL, Anchor::Start);
        self.0.y += 17.0;
        at
    }
}

/// The key gives every number, but has a sample only of the marks that the plot shows.
fn draw_period(scene: &mut Scene, key: &mut Legend, period: Period, scale: &Scale) {
    let rule = |scene: &mut Scene, x: f64, sample: Point, style| {
        scene.line([Point::new(x, 0.0), Point::new(x, -FRAME.height)], style);
        scene.line([sample.shifted(0.0, -6.0), sample.shifted(0.0, 6.0)], style);
    };
    let [left, right] = [0, period.period].map(|offset| scale.before(period.preperiod + offset));
    let is_shaded = right - left >= APART;
    let saltus = match period.saltus {
        0 => String::new(),
        saltus => format!(" with saltus {}", grouped(saltus)),
    };
    let standing = if period.proof.is_some() { "" } else { ", observed but not proved" };
    let [length, start] = [period.period, period.preperiod].map(grouped);
    let shading = if is_shaded { "; the first cycle is shaded" } else { "" };
    let at =
        key.next(scene, format!("period {length}{saltus} from heap {start}{standing}{shading}"));
    if is_shaded {
        scene.rectangle([left, -FRAME.height, right - left, FRAME.height], fill(MIST));
        scene.rectangle([at.x, at.y - 6.0, 8.0, 12.0], fill(MIST));
    }
    if is_shaded || left - scale.before(0) >= APART {
        rule(scene, left, at, stroke(BLACK, 1.0));
    }
    if let Some(proof) = period.proof {
        let at = key.next(scene, format!("proved by the heaps through {}", grouped(proof.window)));
        let x = scale.before(proof.window + 1);
        if proof.window <= scale.last && x - left >= APART {
            rule(scene, x, at, stroke(GREY, 1.2).dashed(4.0, 2.5));
        }
    }
}

fn draw_marked(scene: &mut Scene, at: Point, radius: f64, is_short: bool) {
    match is_short {
        true => scene.circle(at, radius, stroke(RED, 0.9).filled(WHITE)),
        false => scene.rectangle(at.area(2.0 * radius, 2.0 * radius), fill(RED)),
    }
}

/// Draws the heaps of a short plot, and says whether the run had kept them all.
fn draw_marks(
    scene: &mut Scene,
    scatter: &Scatter,
    marked: Option<&Marked>,
    scale: &Scale,
    limits: &Limits,
) -> Result<bool, Stop> {
    let mut marks = [Vec::new(), Vec::new()];
    let is_whole = scatter.visit(1, limits, |heap, value, is_rare| {
        let is_marked = marked.is_some_and(|marked| marked.has(scatter, heap, is_rare));
        marks[usize::from(is_marked)].push(Point::new(scale.x(heap), -scale.y(value)));
    })?;
    let ([plain, special], radius) = (marks, (1.2 * scale.column.sqrt()).clamp(1.3, 3.5));
    scene.circles(plain, radius, fill(BLUE));
    special.into_iter().for_each(|at| draw_marked(scene, at, radius + 0.4, true));
    Ok(is_whole)
}

/// The same for a long plot.
fn draw_grid(
    scene: &mut Scene,
    scatter: &Scatter,
    marked: Option<&Marked>,
    scale: &Scale,
    limits: &Limits,
) -> Result<bool, Stop> {
    // A row of the grid is a value, if there are few enough.
    let rows = scatter.largest.min(ROWS as u64 - 1) as usize + 1;
    let per_value = rows as f64 / (scatter.largest as f64 + 1.0);
    let mut grids = [(); 2].map(|()| vec![[false; COLUMNS]; rows]);
    let fill_cell = |heap: u64, value: u64, is_rare| {
        let row = ((value as f64 + 0.5) * per_value) as usize;
        let column = (heap as f64 * scale.column) as usize;
        let is_marked = marked.is_some_and(|marked| marked.has(scatter, heap, is_rare));
        grids[usize::from(is_marked)][row.min(rows - 1)][column.min(COLUMNS - 1)] = true;
    };
    let is_whole = scatter.visit(scatter.last / COLUMNS as u64, limits, fill_cell)?;
    // A lone heap must not be missed, and least of all a marked one.
    let grown = |[x, y, width, height]: Area, by: f64| {
        let across = by + (height.min(APART) - width).max(0.0) / 2.0;
        [x - across, y - by, width + 2.0 * across, height + 2.0 * by]
    };
    let pens = [(if marked.is_some() { SKY } else { BLUE }, 0.0), (RED, 0.3)];
    for (boxes, (colour, by)) in layers(&grids).into_iter().zip(pens) {
        let boxes = boxes.into_iter().map(|area| grown(area, by));
        scene.add(Mark::Boxes(boxes.collect()), fill(colour));
    }
    Ok(is_whole)
}
