use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use upstar_base::{Limits, Stop};
use upstar_games::catalogue::Symmetries;
use upstar_games::rules::Board;
use upstar_heap::{HeapRules, Run, Sequence};

use super::games::GridGame;
use super::*;
use crate::lang::Calculator;

fn examined(rules: &HeapRules, limit: u64) -> Examined {
    examine(Run::new(rules.clone()), Some(limit), None, &Limits::new()).unwrap()
}

fn members(codes: &Codes) -> Vec<HeapRules> {
    (0..codes.count()).map(|number| codes.get(number).unwrap()).collect()
}

fn rows(mut boards: Boards) -> Vec<BoardRow> {
    let mut kept = Vec::new();
    while boards.advance(&mut kept).unwrap() {}
    kept.iter().map(|kept| boards.row(kept).unwrap()).collect()
}

#[test]
fn no_code_comes_twice() {
    let listed = ["kayles", "0.137", ".1370", "0.8", "4.7"].map(|code| code.parse().unwrap());
    let names: Vec<_> =
        members(&Codes::new(2, listed).unwrap()).iter().map(|rules| rules.to_string()).collect();
    assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), 66);
    assert_eq!([&names[..1], &names[62..]].concat(), ["0.01", "0.77", "0.137", "0.8", "4.7"]);
}

#[test]
fn a_period_is_proved_just_when_its_window_is_within_the_limit() {
    let proof = |rules: &HeapRules, limit| examined(rules, limit).search.period?.proof;
    let mut proved = 0;
    for rules in members(&Codes::new(3, []).unwrap()) {
        let Some(found) = proof(&rules, 200) else { continue };
        assert_eq!(proof(&rules, found.window), Some(found), "{rules}");
        assert_eq!(proof(&rules, found.window - 1), None, "{rules}");
        proved += 1;
    }
    assert!(proved > 100);
}

#[test]
fn groups_are_those_of_the_values_themselves() {
    for limit in [0, 9, 40, 150] {
        let (mut likeness, mut plain) = (Likeness::new(), BTreeMap::<_, Vec<_>>::new());
        for rules in members(&Codes::new(3, []).unwrap()) {
            likeness.add(rules.to_string(), &examined(&rules, limit).digests, limit);
            let mut sequence = Sequence::new(rules.clone());
            sequence.extend_to(limit, &Limits::new()).unwrap();
            plain.entry(Vec::from_iter(sequence.iter())).or_default().push(rules.to_string());
        }
        let groups: BTreeSet<_> = likeness.groups().into_iter().map(|group| group.codes).collect();
        assert_eq!(
            groups,
            plain.into_values().filter(|codes| codes.len() > 1).collect(),
            "{limit}"
        );
    }
}

#[test]
fn a_code_that_was_cut_short_is_compared_as_far_as_it_went() {
    let groups = |cut_at| {
        let mut likeness = Likeness::new();
        for (code, limit) in [("0.161", cut_at), ("0.36", 2000), ("0.6", 2000)] {
            let (run, time) = (Run::new(code.parse().unwrap()), Some(Duration::MAX));
            let mut digests = examine(run, Some(limit), time, &Limits::new()).unwrap().digests;
            digests.digest.take_if(|_| limit < 2000);
            likeness.add(code.into(), &digests, 2000);
        }
        likeness.groups()
    };
    assert_eq!(groups(600), [Group { codes: vec!["0.161".into(), "0.36".into()], through: 512 }]);
    assert_eq!(groups(1100), []);
}

#[test]
fn only_a_members_own_time_limit_leaves_a_result() {
    let run = || Run::new("0.6".parse().unwrap());
    let cut = examine(run(), None, Some(Duration::ZERO), &Limits::new()).unwrap();
    assert_eq!((cut.search.stopped, cut.digests.digest), (Some(Stop::Timeout), None));
    let limits = Limits::new().with_timeout(Duration::ZERO);
    assert_eq!(examine(run(), None, Some(Duration::MAX), &limits), Err(Stop::Timeout));
}

#[test]
fn shards_take_one_each_of_every_run_and_never_change() {
    let held = |shard: &str, end| {
        let shard: Shard = shard.parse().unwrap();
        (0..end).filter(|&number| shard.holds(number)).collect::<Vec<u64>>()
    };
    for count in 1..=9 {
        let shares: Vec<_> =
            (1..=count).map(|i| held(&format!("{i}/{count}"), 50 * count)).collect();
        assert!(shares.iter().all(|share| share.len() == 50));
        assert_eq!(BTreeSet::from_iter(shares.concat()).len() as u64, 50 * count);
    }
    assert_eq!(held("1/8", 40), [0, 12, 23, 26, 37]);
}

/// The board under each symmetry.
fn images(board: &Board, symmetries: Symmetries) -> BTreeSet<String> {
    let (rows, columns) = (board.rows, board.columns);
    let image = |symmetry: usize| {
        let letter = |r: usize, c: usize| {
            let (r, c) = if symmetry >= 4 { (c, r) } else { (r, c) };
            board.letters
                [[r, rows - 1 - r][symmetry % 2] * columns + [c, columns - 1 - c][symmetry / 2 % 2]]
        };
        Board::from_fn([rows, columns], letter).unwrap().to_string()
    };
    let count = match symmetries {
        Symmetries::None => 1,
        Symmetries::All if rows == columns => 8,
        _ => 4,
    };
    (0..count).map(image).collect()
}

#[test]
fn every_legal_board_is_the_image_of_one_row_and_has_its_value() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    for game in GridGame::all() {
        let base = game.letters.len();
        let sizes = [[1, 5], [2, 2], [3, [3, 2, 2, 1][base - 2]]];
        for size in sizes.into_iter().take(if game.is_strip { 1 } else { 3 }) {
            let mut values = BTreeMap::new();
            for row in rows(Boards::new(game.name, size, &limits).unwrap()) {
                let board = Board::parse(&row.board, &game.letters).unwrap();
                for image in images(&board, game.symmetries) {
                    assert_eq!(values.insert(image, row.value.clone()), None);
                }
            }
            for number in 0..base.pow((size[0] * size[1]) as u32) {
                let digit = |r, c| number / base.pow((r * size[1] + c) as u32) % base;
                let board =
                    Board::from_fn(size, |r, c| game.letters.as_bytes()[digit(r, c)].into());
                let text = board.unwrap().to_string();
                let value = calculator.eval(&format!("{}('{text}')", game.name), &limits);
                assert_eq!(values.remove(&text), value.ok().flatten(), "{} {text}", game.name);
            }
        }
    }
}

#[test]
fn counts_over_many_blocks_are_those_of_burnsides_lemma() {
    let count = |game| rows(Boards::new(game, [4, 4], &Limits::new()).unwrap()).len();
    assert_eq!((count("domineering"), count("cram")), (16_576, 8_548));
}

#[test]
fn connected_boards_have_one_region() {
    let connected =
        |game| rows(Boards::new(game, [2, 2], &Limits::new()).unwrap().with_connected(true));
    let boards: Vec<_> = connected("domineering").into_iter().map(|row| row.board).collect();
    assert_eq!(boards, [".#|##", "..|##", ".#|.#", "..|.#", "..|.."]);
    let has_diagonal = |game| connected(game).iter().any(|row| row.board == "#.|.#");
    assert_eq!((has_diagonal("amazons"), has_diagonal("konane")), (true, false));
}

#[test]
fn filters_and_ranks_are_the_calculators() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    let all = || Boards::new("domineering", [3, 3], &limits).unwrap();
    for (filter, rank) in [
        ("outcome(board) == N", "t = temperature(board); mean(board) - t"),
        ("misere_outcome(board) == P", "birthday(impartial(board))"),
    ] {
        let mut boards = all();
        boards.add_filter(filter).and_then(|()| boards.set_rank(rank)).unwrap();
        let mut kept = rows(boards).into_iter();
        for row in rows(all()) {
            let board = format!("board = domineering('{}')", row.board);
            let mut ask =
                |expression| calculator.eval(&format!("{board}; {expression}"), &limits).unwrap();
            if ask(filter).unwrap() == "true" {
                let kept = kept.next().unwrap();
                assert_eq!(kept.rank().map(|rank| rank.to_string()), kept.rank);
                assert_eq!(kept, BoardRow { rank: ask(rank), ..row });
            }
        }
        assert_eq!(kept.next(), None);
    }
}

#[test]
fn a_sweep_by_functions_agrees_with_one_by_expressions() {
    use crate::{Cell, Player, games};

    let cells = [Cell::Blocked, Cell::Empty, Cell::Piece(Player::Left), Cell::Piece(Player::Right)];
    for (threads, is_connected) in [(1, false), (2, true)] {
        let limits = Limits::new().with_threads(threads);
        let mut named = Boards::new("nogo", [2, 3], &limits).unwrap().with_connected(is_connected);
        named.add_filter("board > 0").unwrap();
        named.set_rank("temperature").unwrap();
        let place = |board: &Board| Some(games::nogo(board).ok()? + games::nim([0u8]));
        let typed = Boards::from_fn([2, 3], &cells, Symmetries::All, place, &limits);
        let mut typed = typed.unwrap().with_connected(is_connected);
        typed
            .filter_by(|position, _, engine| Ok(engine.outcome(position)? == crate::Outcome::Left));
        typed.rank_by(|_, value, engine| Ok(Some(engine.store().temperature(value)?)));
        let expected = rows(named);
        assert!(expected.len() > 20);
        assert_eq!(rows(typed), expected);
    }
    let alike =
        Boards::from_fn([2, 2], &[Cell::Empty; 2], Symmetries::None, |_| None, &Limits::new());
    assert_eq!(alike.unwrap_err().to_string(), "a sweep needs two kinds of cell or more");
}
