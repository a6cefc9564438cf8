//! Pictures with axes.

mod classes;
mod grid;
mod marked;
mod plot;
mod table;
mod thermograph;

use upstar_base::grouped;

pub use self::classes::classes;
pub use self::plot::plot;
pub(crate) use self::plot::scatter;
pub(crate) use self::table::table;
pub(crate) use self::thermograph::{thermograph, thermographs};
use super::label::Label;
use super::point::Point;
use super::scene::{Anchor, SMALL, Scene};
use super::style::{BLACK, stroke};

const TICK: f64 = 4.0;

/// Two axes that meet at the origin. The plot lies above it, so at negative `y`.
#[derive(Clone, Copy)]
struct Frame {
    width: f64,
    height: f64,
}

impl Frame {
    /// Draws the axes and their ticks, each at its distance from the origin. A label that would
    /// cover an earlier one goes in a second row, or is left out.
    fn draw(self, scene: &mut Scene, ticks: [Vec<(f64, Label)>; 2], names: [&str; 2]) {
        let (pen, [across, up]) = (stroke(BLACK, 0.9), ticks);
        let [top, right] = [Point::new(0.0, -self.height), Point::new(self.width, 0.0)];
        scene.line([top, Point::default(), right], pen);
        let mut rows = [Vec::<[f64; 2]>::new(), Vec::new()];
        for (x, label) in across {
            let half = label.width(SMALL) / 2.0 + 2.0;
            let is_free =
                |row: &Vec<[f64; 2]>| row.iter().all(|at| (at[0] - x).abs() >= at[1] + half);
            scene.line([Point::new(x, 0.0), Point::new(x, TICK)], pen);
            if let Some(row) = rows.iter().position(is_free) {
                rows[row].push([x, half]);
                scene.text(Point::new(x, 14.0 + 17.0 * row as f64), label, SMALL, Anchor::Middle);
            }
        }
        let below = if rows[1].is_empty() { 33.0 } else { 50.0 };
        scene.axis_name(Point::new(self.width / 2.0, below), names[0], Anchor::Middle);
        let (mut taken, mut widest) = (Vec::<f64>::new(), 0.0);
        for (y, label) in up {
            scene.line([Point::new(0.0, -y), Point::new(-TICK, -y)], pen);
            if taken.iter().all(|other| (other - y).abs() > SMALL + 2.0) {
                taken.push(y);
                widest = label.width(SMALL).max(widest);
                scene.text(Point::new(-TICK - 3.0, -y), label, SMALL, Anchor::End);
            }
        }
        let beside = Point::new(-widest - 19.0, -self.height / 2.0);
        scene.axis_name(beside, names[1], Anchor::UprightMiddle);
    }
}

/// Round numbers from 0 to `last`, with at most `most` steps between them.
fn round_numbers(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..20).flat_map(|power| [1, 2, 5].map(|n| 10u64.pow(power).saturating_mul(n)));
    let step = steps.find(|step| last / step <= most).unwrap_or(u64::MAX);
    (0..=last / step).map(move |index| index * step)
}

/// The label of a round number.
fn round_label(number: u64) -> Label {
    let digits = number.to_string();
    let (first, rest) = digits.trim_end_matches('0').split_at(usize::from(number > 0));
    let power = digits.len() - 1;
    Label::Mathematics(match (first, rest) {
        _ if number < 1_000_000 => return grouped(number).into(),
        ("1", "") => format!("10^{{{power}}}"),
        (_, "") => format!(r"{first}{{\times}}10^{{{power}}}"),
        _ => format!(r"{first}.{rest}{{\times}}10^{{{power}}}"),
    })
}
