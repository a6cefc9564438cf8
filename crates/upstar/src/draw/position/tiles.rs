//! Boards and strips.

use upstar_games::rules::graph::Owner;
use upstar_games::rules::{Layout, Piece, Tile, Tiles};
use upstar_value::Player;

use super::{CELL, Detail, nothing, piece_style};
use crate::draw::label::Label;
use crate::draw::point::Point;
use crate::draw::scene::{Anchor, Mark, NORMAL, Scene};
use crate::draw::style::{BLACK, BLUE, BROWN, GOLD, GREEN, GREY, RED, SILVER, WHITE, fill, stroke};

/// A longer strip goes on in the next line.
const STRIP: usize = 40;
/// From a hexagon's middle to a corner.
const RADIUS: f64 = CELL / 1.732_050_807_568_877_2;
/// Clockwise from the top.
const HEXAGON: [[f64; 2]; 6] = [
    [0.0, -RADIUS],
    [CELL / 2.0, -RADIUS / 2.0],
    [CELL / 2.0, RADIUS / 2.0],
    [0.0, RADIUS],
    [-CELL / 2.0, RADIUS / 2.0],
    [-CELL / 2.0, -RADIUS / 2.0],
];
const CROWN: [[f64; 2]; 7] =
    [[-9.0, 9.0], [-11.0, -7.0], [-4.5, 0.0], [0.0, -10.0], [4.5, 0.0], [11.0, -7.0], [9.0, 9.0]];

pub(super) fn draw(tiles: &Tiles, detail: Detail) -> Scene {
    if tiles.tiles.is_empty() {
        return nothing();
    }
    let mut scene = Scene::default();
    let is_hexagonal = tiles.layout == Layout::Hexagonal;
    for (number, (place, tile)) in tiles.present().enumerate() {
        let centre = centre(tiles.layout, place);
        let ground = match tile {
            Tile::Blocked => Some(SILVER),
            Tile::Chocolate | Tile::Poison => Some(BROWN),
            Tile::Heads | Tile::Tails | Tile::Piece(Piece::Domino, _) => None,
            _ => Some(WHITE),
        };
        match ground.map(|colour| stroke(BLACK, 0.9).filled(colour)) {
            Some(style) if is_hexagonal => scene.polygon(centre, &HEXAGON, style),
            Some(style) => scene.rectangle(centre.area(CELL, CELL), style),
            None => scene.reserve(centre.area(CELL, CELL)),
        }
        draw_tile(&mut scene, centre, tile);
        scene.spot(number, centre.area(CELL, if is_hexagonal { 1.5 * RADIUS } else { CELL }));
    }
    if tiles.has_goals {
        draw_goals(&mut scene, tiles);
    }
    if detail == Detail::Full {
        draw_labels(&mut scene, tiles);
    }
    if let Some(hands) = tiles.hands {
        let start = Point::new(0.0, scene.foot().y + 20.0);
        for player in Player::BOTH {
            let at = start.shifted(0.0, player.pick(0.0, 28.0));
            draw_piece(&mut scene, at, Piece::Crown, Some(player));
            let hand = format!("{} in hand", hands[player]);
            scene.text(at.shifted(18.0, 1.0), hand, NORMAL, Anchor::Start);
        }
    }
    scene
}

fn centre(layout: Layout, [row, column]: [usize; 2]) -> Point {
    let [y, x] = [row, column].map(|index| index as f64);
    match layout {
        Layout::Square | Layout::Numbered => Point::new(x, y) * CELL,
        Layout::Hexagonal => Point::new((x + y / 2.0) * CELL, y * 1.5 * RADIUS),
        Layout::Strip => Point::new((column % STRIP) as f64, (column / STRIP) as f64 * 1.8) * CELL,
    }
}

fn draw_labels(scene: &mut Scene, tiles: &Tiles) {
    let gap = CELL / 2.0 + if tiles.has_goals { 15.0 } else { 10.0 };
    let lean = if tiles.layout == Layout::Hexagonal { -CELL / 2.0 } else { 0.0 };
    for column in 0..tiles.columns {
        let at = centre(tiles.layout, [0, column]).shifted(lean, -gap);
        scene.note(at, tiles.layout.column(column), Anchor::Middle);
    }
    for row in (0..tiles.rows()).filter(|_| tiles.layout != Layout::Strip) {
        let at = centre(tiles.layout, [row, 0]).shifted(4.0 - gap, 0.0);
        scene.note(at, (row + 1).to_string(), Anchor::End);
    }
}

/// A band along each side, in the style of the player who joins it to the opposite one.
fn draw_goals(scene: &mut Scene, tiles: &Tiles) {
    let [bottom, right] = [tiles.rows() - 1, tiles.columns - 1];
    // Two corners of each cell, and one more of the last.
    let side = |cells: Vec<[usize; 2]>, corners: [usize; 2], end: Option<usize>| {
        let corner =
            |cell, i: usize| centre(tiles.layout, cell).shifted(HEXAGON[i][0], HEXAGON[i][1]);
        let mut points =
            Vec::from_iter(cells.iter().flat_map(|&cell| corners.map(|index| corner(cell, index))));
        points.extend(cells.last().zip(end).map(|(&cell, end)| corner(cell, end)));
        points
    };
    let row = |row| Vec::from_iter((0..=right).map(|column| [row, column]));
    let column = |column| Vec::from_iter((0..=bottom).map(|row| [row, column]));
    let sides = [
        (Player::Right, side(column(0), [5, 4], None), Point::new(-5.0, 2.9)),
        (Player::Right, side(column(right), [1, 2], None), Point::new(5.0, -2.9)),
        (Player::Left, side(row(0), [5, 0], Some(1)), Point::new(0.0, -5.8)),
        (Player::Left, side(row(bottom), [4, 3], Some(2)), Point::new(0.0, 5.8)),
    ];
    for (player, inner, outward) in sides {
        let outer = inner.iter().rev().map(|&point| point + outward);
        let style = stroke(player.pick(BLUE, RED), 1.0);
        let band = Mark::Polygon(inner.iter().copied().chain(outer).collect());
        scene.add(band, style.filled(piece_style(player).fill.unwrap_or(WHITE)));
    }
}

fn draw_tile(scene: &mut Scene, centre: Point, tile: Tile) {
    match tile {
        Tile::Empty | Tile::Blocked | Tile::Gone | Tile::Chocolate => {}
        Tile::Piece(piece, owner) => draw_piece(scene, centre, piece, owner),
        Tile::Stack(count) => {
            let owner = if count > 0 { Player::Left } else { Player::Right };
            let label = Label::from(count.unsigned_abs().to_string());
            let size = NORMAL.min(22.0 / label.width(1.0));
            scene.circle(centre, 12.5, piece_style(owner));
            scene.coloured_text(centre, label, size, Anchor::Middle, owner.pick(WHITE, BLACK));
        }
        Tile::Letter(letter) => {
            scene.text(centre, letter.to_string(), NORMAL + 3.0, Anchor::Middle)
        }
        Tile::Heads | Tile::Tails => {
            let (letter, colour) = if tile == Tile::Heads { ("H", GOLD) } else { ("T", WHITE) };
            scene.circle(centre, 14.0, stroke(BLACK, 1.0).filled(colour));
            scene.text(centre, letter, NORMAL, Anchor::Middle);
        }
        Tile::Poison => {
            scene.circle(centre, 11.0, fill(BLACK));
            for x in [-5.0, 5.0] {
                scene.line([centre.shifted(x, -5.0), centre.shifted(-x, 5.0)], stroke(WHITE, 2.2));
            }
        }
    }
}

fn draw_piece(scene: &mut Scene, centre: Point, piece: Piece, owner: Owner) {
    let style = owner.map_or(stroke(BLACK, 1.0).filled(GREY), piece_style);
    match piece {
        Piece::Stone | Piece::Atom => scene.circle(centre, 11.0, style),
        Piece::Crown => scene.polygon(centre, &CROWN, style),
        Piece::Toad | Piece::Elephant => {
            let way = owner.map_or(1.0, |player| player.pick(1.0, -1.0));
            let corners = [[-9.0, -10.0], [11.0, 0.0], [-9.0, 10.0], [-5.0, 0.0]];
            scene.polygon(centre, &corners.map(|[x, y]| [x * way, y]), style);
        }
        Piece::Domino => {
            let style = if owner.is_some() { style } else { stroke(GREEN, 1.6).filled(WHITE) };
            scene.rectangle(centre.area(12.0, CELL - 2.0), style);
            if owner.is_none() {
                let bars = [-9.0, -3.0, 3.0, 9.0].map(|y| centre.shifted(0.0, y).area(12.0, 3.0));
                scene.add(Mark::Boxes(bars.into()), fill(GREEN));
            }
            let floor = [-0.5, 0.5].map(|x| centre.shifted(x * CELL, CELL / 2.0));
            scene.line(floor, stroke(BLACK, 0.9));
        }
    }
}
