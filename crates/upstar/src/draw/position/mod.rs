//! Positions and their sums, drawn from their diagrams.

mod dominoes;
mod edge;
mod graph;
mod hackenbush;
mod heaps;
mod layout;
mod tiles;
mod walk;

use upstar_base::sort::sort_by_key;
use upstar_games::rules::diagram::Spot;
use upstar_games::rules::reason::brief;
use upstar_games::rules::{Diagram, MOST_SPOTS};
use upstar_value::{Player, Store};

use super::label::Label;
use super::point::Point;
use super::scene::{Anchor, Mark, NORMAL, Scene, SpotArea};
use super::style::{BLACK, BLUE, RED, ROSE, Style, stroke};
use super::{DrawError, Picture, Target};
use crate::engine::{Part, Sum};

/// The side of a cell.
const CELL: f64 = 32.0;
/// A wider row of parts, cakes or pieces of a graph goes on in the next line.
const LINE: f64 = 900.0;
/// A wider value is shown by its two ends.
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

pub(crate) fn position(position: &Sum, store: &mut Store) -> Result<Picture, DrawError> {
    let (scene, spots) = sum(position, Detail::Full, store)?;
    let mut picture =
        Picture::new(scene, format!("a picture of {}", brief(position.spell(store)?)));
    let target = |&SpotArea { number, area, ref course }: &SpotArea| {
        let (part, Spot { name, state, .. }) = &spots[number];
        let course = course.iter().map(|at| [at.x + area[0], at.y + area[1]]).collect();
        Target { name: name.clone(), part: *part, area, course, state: state.clone() }
    };
    picture.targets = picture.scene.spots.iter().map(target).collect();
    picture.if_it_fits()
}

/// The parts with signs between them, and their spots, each with the index of its part. The scene's
/// areas come in the order of those spots, and are numbered by them.
pub(super) fn sum(
    position: &Sum,
    detail: Detail,
    store: &mut Store,
) -> Result<(Scene, Vec<(usize, Spot)>), DrawError> {
    let (mut terms, mut spots, mut count) = (Vec::new(), Vec::new(), 0);
    let gap = if detail == Detail::Full { 10.0 } else { 4.0 };
    for (index, part) in position.0.iter().enumerate() {
        store.limits().check()?;
        let diagram = part.diagram();
        let own = diagram.spots().ok_or(DrawError::TooLarge)?;
        count += own.len().max(1);
        if count > MOST_SPOTS {
            return Err(DrawError::TooLarge);
        }
        let mut scene = match &diagram {
            Diagram::Tiles(tiles) => tiles::draw(tiles, detail),
            Diagram::Heaps(sizes) => heaps::heaps(sizes, detail),
            Diagram::Cakes(cakes) => heaps::cakes(cakes, detail),
            Diagram::Network(network) => match network.ground {
                Some(ground) => hackenbush::draw(network, ground, detail),
                None => graph::draw(network),
            },
            Diagram::Name(name) => words(Label::clipped(name, LONGEST_NAME)),
            Diagram::Spelling | Diagram::TooLarge => words(spelling(part, store)?),
        };
        sort_by_key(&mut scene.spots, |spot| spot.number);
        scene.spots.truncate(if detail == Detail::Full { own.len() } else { 0 });
        (spots.len()..).zip(&mut scene.spots).for_each(|(number, spot)| spot.number = number);
        spots.extend(own.into_iter().map(|spot| (index, spot)));
        scene = scene.levelled();
        match detail {
            _ if !diagram.has_look() => {}
            Detail::Miniature => scene.transform(MINIATURE, Point::default()),
            Detail::Full => caption(&mut scene, part, position.0.len() > 1),
        }
        terms.push(signed(scene, part, index == 0, gap));
    }
    Ok((flow(terms, gap), spots))
}

/// A value as mathematics, or else a position's own words.
pub(super) fn spelling(part: &Part, store: &mut Store) -> Result<Label, DrawError> {
    Ok(match part {
        Part::Value(value) => match Label::value(*value, store)? {
            label if label.width(NORMAL) <= WIDEST_VALUE => label,
            _ => match store.print(*value)? {
                // Such a text starts with the followers that it shares, and not with the value.
                text if text.contains(';') => "{… | …}".into(),
                text => Label::clipped(&text, LONGEST_NAME),
            },
        },
        Part::Heaps(heaps) => heaps.to_string().into(),
        Part::Game(game) => Label::clipped(&game.position.spell(), LONGEST_NAME),
    })
}

fn words(label: Label) -> Scene {
    let mut scene = Scene::default();
    scene.text(Point::default(), label, NORMAL, Anchor::Middle);
    scene
}

/// Names the game under its picture: in a sum, where two games may look alike, and wherever the
/// colours no longer say who may move.
fn caption(scene: &mut Scene, part: &Part, is_in_sum: bool) {
    let name = match part {
        Part::Game(game) if game.position.shares_moves() => {
            format!("impartial {}", game.position.title())
        }
        Part::Game(game) if is_in_sum => game.position.title(),
        Part::Heaps(heaps) if is_in_sum => {
            heaps.function().map_or(heaps.rules.to_string(), Into::into)
        }
        _ => return,
    };
    scene.note(scene.below(12.0), Label::clipped(&name, 30), Anchor::Middle);
}

/// The scene of a part, with the sign that it has in the sum.
fn signed(mut scene: Scene, part: &Part, is_first: bool, gap: f64) -> Scene {
    // A value may start with a sign of its own.
    if !is_first
        && matches!(part, Part::Value(_))
        && let Some((Mark::Text { label: Label::Mathematics(latex), .. }, _)) = scene.shapes.first()
        && (latex.starts_with('-') || latex.starts_with(r"{\pm}"))
    {
        scene = words(Label::Mathematics(format!("({latex})")));
    }
    if !is_first || part.is_negated() {
        let sign = Label::Mathematics(if part.is_negated() { "-" } else { "+" }.into());
        scene.text(Point::new(scene.foot().x - gap, 0.0), sign, NORMAL, Anchor::End);
    }
    scene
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

/// Left's pieces are dark, and Right's hollow.
fn piece_style(owner: Player) -> Style {
    owner.pick(stroke(BLUE, 1.6).filled(BLUE), stroke(RED, 1.6).filled(ROSE))
}

/// What is left of a board with no cells.
fn nothing() -> Scene {
    let mut scene = Scene::default();
    scene.rectangle([0.0, 0.0, CELL, CELL], stroke(BLACK, 0.6).dashed(3.0, 3.0));
    scene
}
