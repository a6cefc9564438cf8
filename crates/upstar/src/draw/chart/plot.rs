//! The scatter plot of a nim-sequence.
//!
//! A short one has a mark for each heap. A long one is a grid, in which a cell is filled if any
//! heap falls in it, and a run of filled cells is one box. So the file's size has a bound.

use super::grid::{COLUMNS, INSET, ROWS, layers};
use super::{Frame, grouped, round_label, round_numbers};
use crate::draw::Picture;
use crate::draw::label::Label;
use crate::draw::point::{Area, Point};
use crate::draw::scene::{
    Anchor, BLACK, BLUE, GREY, MIST, NORMAL, RED, SKY, SMALL, Scene, Shape, WHITE, fill, stroke,
};
use crate::heap::{Period, Run, Scatter};
use crate::limits::{Limits, Stop};
use crate::rules::reason::brief;

const FRAME: Frame = Frame { width: 496.0, height: 272.0 };
const MOST_MARKS: u64 = 1200;

/// The nim-values of heaps 0 to `last`, or to the last that the run knows, but not past 2^53.
/// The rare heaps are marked, and so are a period's start, its first cycle and its proof's window.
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
    let period = period.filter(|it| it.preperiod <= scatter.last);
    if let Some(period) = period {
        let [start, end] = [0, period.period].map(|it| scale.before(period.preperiod + it));
        scene.rectangle([start, -FRAME.height, (end - start).max(1.0), FRAME.height], fill(MIST));
    }
    let is_short = scatter.last < MOST_MARKS;
    let draw = if is_short { draw_marks } else { draw_grid };
    // The rare heaps go on top of all else.
    let mut top = Scene::default();
    let is_whole = draw([&mut scene, &mut top], scatter, &scale, limits)?;
    let heaps = round_numbers(scatter.last, 6).map(|it| (scale.x(it), round_label(it)));
    let values = round_numbers(scatter.largest, 8).map(|it| (scale.y(it), round_label(it)));
    FRAME.draw(&mut scene, [heaps.collect(), values.collect()], ["heap", "nim-value"]);
    let mut key = Key(Point::new(8.0, 56.0));
    if let Some(rarity) = scatter.rarity {
        let at = key.next(
            &mut scene,
            format!("rare heaps: {}", grouped(rarity.count))
                + &rarity
                    .last
                    .map_or(String::new(), |it| format!(", the last being {}", grouped(it))),
        );
        draw_rare(&mut scene, at, 3.0, is_short);
    }
    if let Some(period) = period {
        draw_period(&mut scene, &mut key, period, &scale);
    }
    scene.merge(top, Point::default());
    if !is_whole {
        key.next(
            &mut scene,
            "Only the stretches that the run has kept are shown, and each new largest value."
                .into(),
        );
    }
    // Rules that are listed have no name that a person would know.
    let name = scatter.rules.list().is_none().then(|| brief(scatter.rules));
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
struct Key(Point);

impl Key {
    fn next(&mut self, scene: &mut Scene, words: String) -> Point {
        let at = self.0;
        scene.text(at.shifted(16.0, 0.0), words, SMALL, Anchor::Start);
        self.0.y += 17.0;
        at
    }
}

fn draw_period(scene: &mut Scene, key: &mut Key, period: Period, scale: &Scale) {
    let mut rule = |scene: &mut Scene, heap: u64, style, words| {
        let (x, at) = (scale.before(heap), key.next(scene, words));
        if heap <= scale.last.saturating_add(1) {
            scene.line([Point::new(x, 0.0), Point::new(x, -FRAME.height)], style);
            scene.line([at.shifted(0.0, -6.0), at.shifted(0.0, 6.0)], style);
        }
        at
    };
    let saltus = if period.saltus > 0 {
        format!(" with saltus {}", grouped(period.saltus))
    } else {
        String::new()
    };
    let standing = if period.proof.is_some() { "" } else { ", observed but not proved" };
    let [length, start] = [period.period, period.preperiod].map(grouped);
    let words =
        format!("period {length}{saltus} from heap {start}{standing}; the first cycle is shaded");
    let at = rule(scene, period.preperiod, stroke(BLACK, 1.0), words);
    scene.rectangle([at.x + 0.5, at.y - 6.0, 8.0, 12.0], fill(MIST));
    if let Some(proof) = period.proof {
        let words = format!("proved by the heaps through {}", grouped(proof.window));
        rule(scene, proof.window + 1, stroke(GREY, 1.2).dashed(4.0, 2.5), words);
    }
}

fn draw_rare(scene: &mut Scene, at: Point, radius: f64, is_short: bool) {
    match is_short {
        true => scene.circle(at, radius, stroke(RED, 0.9).filled(WHITE)),
        false => scene.rectangle(at.area(2.0 * radius, 2.0 * radius), fill(RED)),
    }
}

fn draw_marks(
    [scene, top]: [&mut Scene; 2],
    scatter: &Scatter,
    scale: &Scale,
    limits: &Limits,
) -> Result<bool, Stop> {
    let mut marks = [Vec::new(), Vec::new()];
    let is_whole = scatter.visit(1, limits, |heap, value, is_rare| {
        marks[usize::from(is_rare)].push(Point::new(scale.x(heap), -scale.y(value)));
    })?;
    let ([common, rare], radius) = (marks, (1.2 * scale.column.sqrt()).clamp(1.3, 3.5));
    scene.add(Shape::Circles(common, radius), fill(BLUE));
    rare.into_iter().for_each(|at| draw_rare(top, at, radius + 0.4, true));
    Ok(is_whole)
}

fn draw_grid(
    [scene, top]: [&mut Scene; 2],
    scatter: &Scatter,
    scale: &Scale,
    limits: &Limits,
) -> Result<bool, Stop> {
    // A row of the grid is a value, if there are few enough.
    let rows = scatter.largest.min(ROWS as u64 - 1) as usize + 1;
    let (mut grids, per_value) = (
        [(); 2].map(|()| vec![[false; COLUMNS]; rows]),
        rows as f64 / (scatter.largest as f64 + 1.0),
    );
    let is_whole =
        scatter.visit(scatter.last / COLUMNS as u64, limits, |heap, value, is_rare| {
            let (row, column) = (
                ((value as f64 + 0.5) * per_value) as usize,
                (heap as f64 * scale.column) as usize,
            );
            grids[usize::from(is_rare)][row.min(rows - 1)][column.min(COLUMNS - 1)] = true;
        })?;
    let [common, rare] = layers(&grids);
    scene.add(Shape::Boxes(common), fill(if scatter.rarity.is_some() { SKY } else { BLUE }));
    // A lone rare heap must not be missed.
    let grown = |[x, y, width, height]: Area| [x - 0.3, y - 0.3, width + 0.6, height + 0.6];
    top.add(Shape::Boxes(rare.into_iter().map(grown).collect()), fill(RED));
    Ok(is_whole)
}
