//! Positions and their sums, drawn from their diagrams.

mod edge;
mod graph;
mod hackenbush;
mod heaps;
mod layout;
mod tiles;

use super::label::Label;
use super::point::{Area, Point};
use super::scene::{
    Anchor, BLACK, BLUE, GREY, NORMAL, RED, ROSE, SMALL, Scene, Shape, Style, stroke,
};
use super::{Picture, Refusal, Target};
use crate::position::{Part, Position};
use crate::rules::reason::brief;
use crate::rules::{Diagram, MOST_SPOTS};
use crate::value::{Player, Store};

/// The side of a cell.
const CELL: f64 = 32.0;
/// A wider row of parts, cakes or pieces of a graph goes on in the next line.
const LINE: f64 = 900.0;
/// A wider value is shown by its start.
const WIDEST_VALUE: f64 = 480.0;
const LONGEST_NAME: usize = 40;
/// A position in a tree is this much smaller.
const MINIATURE: f64 = 0.45;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// With labels and targets.
    Full,
    /// Small and bare, as a node of a tree.
    Miniature,
}

/// A drawn diagram, and the area of each of its spots.
type Drawn = (Scene, Vec<Area>);

pub(crate) fn position(position: &Position, store: &mut Store) -> Result<Picture, Refusal> {
    let (scene, _) = sum(position, Detail::Full, store)?;
    Picture::new(scene, format!("a picture of {}", brief(position.spell(store)?))).if_it_fits()
}

/// The parts with signs between them, and how many spots they have.
pub(super) fn sum(
    position: &Position,
    detail: Detail,
    store: &mut Store,
) -> Result<(Scene, usize), Refusal> {
    let (mut terms, mut count) = (Vec::new(), 0);
    let gap = if detail == Detail::Full { 10.0 } else { 4.0 };
    for (index, part) in position.0.iter().enumerate() {
        store.limits().check()?;
        let diagram = part.diagram();
        let spots = diagram.spots().ok_or(Refusal::TooLarge)?;
        count += spots.len().max(1);
        if count > MOST_SPOTS {
            return Err(Refusal::TooLarge);
        }
        let (mut scene, areas) = match &diagram {
            Diagram::Tiles(tiles) => tiles::draw(tiles, detail),
            Diagram::Heaps(sizes) => heaps::heaps(sizes, detail),
            Diagram::Cakes(cakes) => heaps::cakes(cakes, detail),
            Diagram::Network(network) => match network.ground {
                Some(ground) => hackenbush::draw(network, ground, detail),
                None => graph::draw(network),
            },
            Diagram::Name(name) => (words(Label::clipped(name, LONGEST_NAME)), Vec::new()),
            Diagram::Spelling | Diagram::TooLarge => (words(spelling(part, store)?), Vec::new()),
        };
        let has_look = diagram.has_look();
        if detail == Detail::Full {
            let targets = spots.into_iter().zip(areas).map(|(spot, area)| {
                let words = format!("{}, {}", spot.name, spot.state);
                Target { name: spot.name, part: index, area, words }
            });
            scene.targets.extend(targets);
        }
        scene = scene.levelled();
        if detail == Detail::Miniature && has_look {
            scene.transform(MINIATURE, Point::default());
        } else if has_look && position.0.len() > 1 {
            caption(&mut scene, part);
        }
        terms.push(signed(scene, part, index == 0, gap));
    }
    Ok((flow(terms, gap), count))
}

/// A value as mathematics, or else a position's own words.
fn spelling(part: &Part, store: &mut Store) -> Result<Label, Refusal> {
    Ok(match part {
        Part::Value(value) => match Label::value(*value, store)? {
            label if label.width(NORMAL) <= WIDEST_VALUE => label,
            _ => Label::clipped(&store.print(*value)?, LONGEST_NAME),
        },
        Part::Heaps(heaps) => heaps.to_string().into(),
        Part::Game(game) => Label::clipped(&game.placed.spell(), LONGEST_NAME),
    })
}

fn words(label: Label) -> Scene {
    let mut scene = Scene::default();
    scene.text(Point::default(), label, NORMAL, Anchor::Middle);
    scene
}

/// Names the game under its picture, since two games may look alike.
fn caption(scene: &mut Scene, part: &Part) {
    let spelling = match part {
        Part::Heaps(heaps) => heaps.to_string(),
        Part::Game(game) => game.placed.spell(),
        Part::Value(_) => return,
    };
    let name = match spelling.split('"').nth(1) {
        Some(rules) if spelling.starts_with("heap(") => rules.into(),
        _ => spelling.rsplit_once('(').map_or("", |it| it.0).replace(['(', '_'], " "),
    };
    let below = scene.foot().shifted(scene.width() / 2.0, 12.0);
    scene.coloured_text(below, Label::clipped(&name, 30), SMALL, Anchor::Middle, GREY);
}

fn signed(mut part: Scene, of: &Part, is_first: bool, gap: f64) -> Scene {
    // A value may start with a sign of its own.
    if let (Part::Value(_), false, Some((Shape::Text { label: Label::Mathematics(latex), .. }, _))) =
        (of, is_first, part.shapes.first())
        && (latex.starts_with('-') || latex.starts_with(r"{\pm}"))
    {
        part = words(Label::Mathematics(format!("({latex})")));
    }
    if is_first && !of.is_negated() {
        return part;
    }
    let middle = Point::new(part.foot().x - gap, 0.0);
    let sign = Label::Mathematics(if of.is_negated() { "-" } else { "+" }.into());
    part.text(middle, sign, NORMAL, Anchor::End);
    part
}

/// Levelled scenes side by side, in as many lines as they need.
fn flow(scenes: Vec<Scene>, gap: f64) -> Scene {
    let (mut lines, mut x) = (Vec::<Scene>::new(), 0.0);
    for scene in scenes {
        if lines.is_empty() || x + scene.width() > LINE {
            lines.push(Scene::default());
            x = 0.0;
        }
        let shift = Point::new(x - scene.foot().x, 0.0);
        x += scene.width() + gap;
        lines.last_mut().expect("there is a line").merge(scene, shift);
    }
    let mut whole = Scene::default();
    for line in lines {
        let corner = whole.foot().shifted(0.0, 2.0 * gap);
        whole.place(line, corner);
    }
    whole
}

/// The areas of a scene's spots wait in its targets while it is moved.
fn carry(scene: &mut Scene, area: Area, place: usize) {
    scene.targets.push(Target { name: String::new(), part: place, area, words: String::new() });
}

/// The scene, and the areas that it carried, in the order of their places.
fn unload(mut scene: Scene) -> Drawn {
    scene.targets.sort_by_key(|target| target.part);
    let areas = scene.targets.drain(..).map(|target| target.area).collect();
    (scene, areas)
}

/// Left's pieces are dark, and Right's hollow.
fn piece_style(owner: Player) -> Style {
    owner.pick(stroke(BLUE, 1.6).filled(BLUE), stroke(RED, 1.6).filled(ROSE))
}

/// What is left of a board with no cells.
fn nothing() -> Drawn {
    let mut scene = Scene::default();
    scene.rectangle([0.0, 0.0, CELL, CELL], stroke(BLACK, 0.6).dashed(3.0, 3.0));
    (scene, Vec::new())
}
