//! The misère outcomes of classes on tests, and the staircase of their number.

use upstar_misere::Classes;

use super::{Frame, grouped, round_numbers};
use crate::draw::Picture;
use crate::draw::label::Label;
use crate::draw::point::Point;
use crate::draw::scene::{Anchor, Mark, SMALL, Scene};
use crate::draw::style::{BLACK, BLUE, SILVER, SKY, fill, stroke};

/// The most classes shown, and the most tests.
const MOST_LINES: usize = 128;
const CELL: f64 = 14.0;
const STAIRS: Frame = Frame { width: 320.0, height: 170.0 };

/// The outcome of each class plus each test, with the greedy tests first. Below that comes the
/// staircase, if one is given: the number of classes for heaps up to 1, up to 2, and so on.
///
/// ```
/// use upstar::{Limits, draw, misere::{Classifier, Universe}};
/// let mut dawson = Classifier::new("0.137".parse()?);
/// let classes = dawson.classes(Universe::new(7, 4, 4)?, &Limits::new())?;
/// assert!(draw::classes(&classes, &[]).svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn classes(classes: &Classes, staircase: &[usize]) -> Picture {
    let mut scene = matrix(classes);
    if !staircase.is_empty() {
        let corner = scene.foot().shifted(0.0, 24.0);
        scene.place(stairs(staircase), corner);
    }
    let count = |items: &[_], one, many| {
        format!("{} {}", grouped(items.len() as u64), if items.len() == 1 { one } else { many })
    };
    let rows = count(classes.names(), "class", "classes");
    let columns = count(classes.tests(), "test", "tests");
    Picture::new(scene, format!("a matrix of misère outcomes, {rows} by {columns}"))
}

fn matrix(classes: &Classes) -> Scene {
    let (names, greedy) = (classes.names(), classes.greedy());
    let others = (0..classes.tests().len()).filter(|test| !greedy.contains(test));
    let tests = Vec::from_iter(greedy.iter().copied().chain(others).take(MOST_LINES));
    let (rows, mut scene) = (names.len().min(MOST_LINES), Scene::default());
    let centre =
        |row: usize, column: usize| Point::new(column as f64 + 0.5, row as f64 + 0.5) * CELL;
    let [width, height] = [tests.len(), rows].map(|count| count as f64 * CELL);
    let mut losses = [Vec::new(), Vec::new()];
    for (column, &test) in tests.iter().enumerate() {
        let cells = (0..rows).filter(|&row| classes.is_loss(row, test));
        losses[usize::from(column < greedy.len())]
            .extend(cells.map(|row| centre(row, column).area(CELL, CELL)));
        let top = Point::new(centre(0, column).x, -4.0);
        scene.text(top, sum(&classes.tests()[test]), SMALL - 1.0, Anchor::UprightStart);
    }
    for (cells, colour) in losses.into_iter().zip([SKY, BLUE]) {
        scene.add(Mark::Boxes(cells), fill(colour));
    }
    for (row, name) in names[..rows].iter().enumerate() {
        scene.text(Point::new(-4.0, centre(row, 0).y), sum(name), SMALL - 1.0, Anchor::End);
        scene.line([0.0, width].map(|x| Point::new(x, row as f64 * CELL)), stroke(SILVER, 0.5));
    }
    for column in 1..tests.len() {
        let pen = if column == greedy.len() { stroke(BLACK, 1.2) } else { stroke(SILVER, 0.5) };
        scene.line([0.0, height].map(|y| Point::new(column as f64 * CELL, y)), pen);
    }
    scene.rectangle([0.0, 0.0, width, height], stroke(BLACK, 0.9));
    let (left, top) = (scene.foot().x, scene.foot().y - scene.height());
    scene.axis_name(Point::new(left - 10.0, height / 2.0), "class", Anchor::UprightMiddle);
    scene.axis_name(Point::new(width / 2.0, top - 10.0), "test", Anchor::Middle);
    let mut notes = vec![
        "Filled: the player to move loses the class plus the test.".to_owned(),
        "The dark columns are the greedy tests, which tell all classes apart.".into(),
    ];
    if rows < names.len() || tests.len() < classes.tests().len() {
        let [all_rows, all_tests] = [names, classes.tests()].map(|list| grouped(list.len() as u64));
        notes.push(format!(
            "Shown: {rows} of {all_rows} classes, and {} of {all_tests} tests.",
            tests.len()
        ));
    }
    for (line, note) in notes.into_iter().enumerate() {
        let at = Point::new(left - 16.0, height + 16.0 * (line + 1) as f64);
        scene.note(at, note, Anchor::Start);
    }
    scene
}

fn sum(heaps: &[u64]) -> Label {
    let text = Vec::from_iter(heaps.iter().map(u64::to_string)).join("+");
    if heaps.is_empty() { "0".into() } else { Label::clipped(&text, 40) }
}

fn stairs(counts: &[usize]) -> Scene {
    let most = counts.iter().copied().fold(1, usize::max);
    let x = |heap: f64| (heap - 0.5) * STAIRS.width / counts.len() as f64;
    let y = |count: usize| count as f64 * (STAIRS.height - 10.0) / most as f64;
    let (mut scene, mut corners, mut levels) = (Scene::default(), Vec::new(), Vec::new());
    let mut heap = 0.5;
    for step in counts.chunk_by(|a, b| a == b) {
        let (start, height) = (Point::new(x(heap), -y(step[0])), y(step[0]));
        heap += step.len() as f64;
        scene.line([Point::new(0.0, -height), start], stroke(SILVER, 0.7).dashed(2.0, 2.5));
        corners.extend([start, Point::new(x(heap), -height)]);
        levels.insert(0, (height, grouped(step[0] as u64).into()));
    }
    scene.line(corners, stroke(BLUE, 2.0));
    let heaps =
        round_numbers(counts.len() as u64, 16).skip(1).map(|n| (x(n as f64), grouped(n).into()));
    levels.push((0.0, "0".into()));
    STAIRS.draw(&mut scene, [heaps.collect(), levels], ["largest heap", "classes"]);
    scene
}
