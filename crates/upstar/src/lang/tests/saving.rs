//! Checkpoints and files of parts give back what was known, and nothing else.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use proptest::test_runner::TestRunner;

use super::*;
use crate::{Engine, SavedError};

/// A line for each kind of key that a file can hold.
const LINES: &[&str] = &[
    "domineering(3, 4)",
    "domineering('#########|#########|#########|#########|#########|#########|######...|#####....')",
    "cram(3, 4)",
    "cram(1, 200)",
    "clobber(2, 4)",
    "cannibal_clobber(2, 3)",
    "impartial(clobber(1, 12))",
    "nogo(2, 3)",
    "nogo(1, 9)",
    "amazons('x..|..o')",
    "konane('xo.o.|ox.xo')",
    "fission('...|.x.|...|.x.')",
    "toads('tt..ff')",
    "toppling_dominoes('xoxxo')",
    "chomp('4 3 3')",
    "col(cycle_graph(5))",
    "snort(path_graph(5))",
    "node_kayles(grid_graph(2, 4))",
    "arc_kayles(cycle_graph(7))",
    "geography('a>b b>c c>a c>d d>b', 'a')",
    "hackenbush('0-1:blue 1-2:red 0-2:green 2-3:red')",
    "outcome(clobber(1, 26))",
];

/// With the nodes that the values take.
fn answers(calculator: &mut Calculator) -> (Vec<Option<String>>, u64) {
    let mut nodes = 0;
    let answer = |line: &&str| {
        let answer =
            calculator.eval(line, &Limits::new()).unwrap_or_else(|error| panic!("{line}: {error}"));
        nodes += if line.starts_with("outcome") { 0 } else { calculator.engine.nodes() };
        answer
    };
    (LINES.iter().map(answer).collect(), nodes)
}

/// A checkpoint and a file of parts.
fn files(engine: &mut Engine) -> [Vec<u8>; 2] {
    let (checkpoint, mut parts) = (Arc::new(Mutex::new(Vec::new())), Vec::new());
    let latest = Arc::clone(&checkpoint);
    engine.set_checkpoints(Duration::MAX, move |checkpoint| {
        checkpoint.write(&mut *latest.lock().unwrap()).unwrap()
    });
    engine.save_checkpoint();
    engine.write_parts(&mut parts).unwrap();
    [checkpoint.lock().unwrap().clone(), parts]
}

#[test]
fn files_of_format_1_are_read_and_used() {
    let samples =
        [&include_bytes!("samples/search-format-1")[..], include_bytes!("samples/parts-format-1")];
    let mut first = Calculator::new();
    let (expected, nodes) = answers(&mut first);
    let [mut resumed, mut given] = [Calculator::new(), Calculator::new()];
    resumed.engine.resume(&mut { samples[0] }).unwrap();
    // Its numbers for games and values are then others than those in the file.
    given.eval("toads('t.t.ff')", &Limits::new()).unwrap();
    given.engine.read_parts(&mut { samples[1] }).unwrap();
    // A file of parts has no long keys, and no graph but by its aliases.
    for (mut calculator, most_nodes) in [(resumed, 0), (given, nodes / 20)] {
        let (found, later_nodes) = answers(&mut calculator);
        assert_eq!(found, expected);
        assert!(later_nodes <= most_nodes, "{later_nodes} of {nodes}");
    }
}

#[test]
fn every_game_gives_the_same_answers_after_it_is_saved() {
    let answers = |engine: &mut Engine, call: &str| {
        let position = engine.parse_position(call).unwrap();
        format!(
            "{:?}",
            (
                engine.outcome(&position),
                engine.value(&position).and_then(|value| engine.print(value))
            )
        )
    };
    for (name, calls) in games::samples() {
        let result = TestRunner::new(upstar_base::seeded(3)).run(
            &[calls.clone(), calls],
            |[first, other]| {
                let mut engine = Engine::new();
                answers(&mut engine, &first);
                let ([checkpoint, parts], mut later) = (files(&mut engine), Engine::new());
                if !checkpoint.is_empty() {
                    later.resume(&mut &checkpoint[..])?;
                }
                later.read_parts(&mut &parts[..])?;
                for call in [&first, &other] {
                    proptest::prop_assert_eq!(
                        answers(&mut later, call),
                        answers(&mut engine, call)
                    );
                }
                Ok(())
            },
        );
        result.unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn any_damage_is_refused() {
    let mut engine = Engine::new();
    engine.parse_value("domineering(2, 3)").unwrap();
    let [good, parts] = files(&mut engine);
    let flipped = (0..good.len())
        .map(|place| [&good[..place], &[good[place] ^ 4], &good[place + 1..]].concat());
    let cut = (0..good.len()).map(|end| good[..end].to_vec());
    for damaged in flipped.chain(cut).chain([[&good[..], &[0]].concat(), parts]) {
        assert!(matches!(engine.resume(&mut &damaged[..]), Err(SavedError::Damaged)));
    }
    assert_eq!(engine.parse_value("domineering(2, 3)"), engine.parse_value("{2|-1/2}"));
}

#[test]
fn an_entry_that_cannot_be_right_is_refused_whatever_its_checksum() {
    let mut engine = Engine::new();
    engine.parse_value("domineering(2, 3)").unwrap();
    let [good, _] = files(&mut engine);
    let header = u64::from_le_bytes(good[18..26].try_into().unwrap()) as usize;
    let entries = 30 + header + 4..good.len() - 4;
    // The first word of an entry: of no kind, and then of a value that the file does not list.
    for head in [1u64, 2 << 47 | 1 << 20] {
        let mut forged = good.clone();
        forged[entries.start..][..8].copy_from_slice(&head.to_le_bytes());
        let sum = crc32fast::hash(&forged[entries.clone()]);
        forged[entries.end..].copy_from_slice(&sum.to_le_bytes());
        assert!(matches!(engine.resume(&mut &forged[..]), Err(SavedError::Damaged)));
    }
}

#[test]
fn an_own_game_is_saved_under_its_name_if_it_has_keys() {
    use crate::{OwnGame, Player, Ruleset};

    /// Left takes one counter from either heap, and Right takes so many.
    struct Take(u64);

    impl Ruleset for Take {
        type Position = [u64; 2];

        fn options(
            &self,
            &[a, b]: &[u64; 2],
            player: Player,
        ) -> impl IntoIterator<Item = [u64; 2]> {
            let less = |heap: u64| heap.checked_sub(player.pick(1, self.0));
            less(a).map(|a| [a, b]).into_iter().chain(less(b).map(|b| [a, b]))
        }
    }

    // These keys are of many lengths, and some end in zeros.
    let key: fn(&[u64; 2]) -> Vec<u64> = |&[a, b]| [vec![a], vec![0; b as usize]].concat();
    let keyed = |name, taken| OwnGame::with_keys(name, Take(taken), key).at([9, 7]);
    let mut engine = Engine::new();
    engine.value(&keyed("two", 2)).unwrap();
    let [checkpoint, _] = files(&mut engine);
    let stored = &include_bytes!("samples/own-search-format-1")[..];
    for (file, name, taken, is_saved) in
        [(&checkpoint[..], "two", 2, true), (stored, "two", 2, true), (stored, "three", 3, false)]
    {
        let mut later = Engine::new();
        later.resume(&mut &*file).unwrap();
        let value = later.value(&keyed(name, taken)).unwrap();
        assert_eq!(later.nodes() == 0, is_saved);
        assert_eq!(later.value(&OwnGame::new(name, Take(taken)).at([9, 7])).unwrap(), value);
    }
}
