//! Games as plain trees, straight from their definition, to hold the store against.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{Compact, Dyadic, Player, Store, Value};

/// A game as it might be typed, with nothing simplified.
#[derive(Clone, Debug)]
pub enum Tree {
    /// Quarters, ups and a star.
    Leaf(i8, i8, u8),
    Form([Vec<Tree>; 2]),
}

impl Tree {
    pub fn value(&self, store: &mut Store) -> Value {
        match self {
            &Self::Leaf(quarters, ups, star) => {
                let number = Dyadic::new(quarters, 2);
                store.compact(Compact { number, ups: ups.into(), star: star.into() }).unwrap()
            }
            Self::Form(sides) => {
                let [left, right]: [Vec<Value>; 2] =
                    sides.each_ref().map(|side| side.iter().map(|opt| opt.value(store)).collect());
                store.form(&left, &right).unwrap()
            }
        }
    }
}

fn trees(
    leaf: impl Strategy<Value = Tree> + 'static,
    fewest: usize,
) -> impl Strategy<Value = Tree> {
    leaf.prop_recursive(3, 16, 3, move |tree| {
        let side = || prop::collection::vec(tree.clone(), fewest..=2);
        [side(), side()].prop_map(Tree::Form)
    })
}

/// Hot, tepid and cold games.
pub fn any_tree() -> impl Strategy<Value = Tree> {
    let quarters = prop_oneof![Just(0), (-2..=2i8).prop_map(|n| 4 * n), -8..=8i8];
    let (ups, star) = (prop_oneof![3 => Just(0), 1 => -2..=2i8], prop_oneof![Just(0), 0..3u8]);
    let leaf = (quarters, ups, star).prop_map(|(x, ups, star)| Tree::Leaf(x, ups, star));
    prop_oneof![3 => trees(leaf, 0), 1 => any_all_small_tree()]
}

pub fn any_all_small_tree() -> impl Strategy<Value = Tree> {
    let ups = prop_oneof![Just(0), -2..=2i8];
    trees((ups, 0..4u8).prop_map(|(ups, star)| Tree::Leaf(0, ups, star)), 1)
}

/// Unsimplified forms, each an index. Equal indices mean identical forms, not just equal games.
#[derive(Default)]
pub struct Plain {
    forms: Vec<[Vec<usize>; 2]>,
    indices: HashMap<[Vec<usize>; 2], usize>,
    sums: HashMap<(usize, usize), usize>,
    wins: HashMap<(usize, usize, Player), bool>,
}

impl Plain {
    pub fn form(&mut self, mut sides: [Vec<usize>; 2]) -> usize {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        *self.indices.entry(sides).or_insert_with_key(|sides| {
            self.forms.push(sides.clone());
            self.forms.len() - 1
        })
    }

    pub fn options(&self, game: usize, player: Player) -> Vec<usize> {
        self.forms[game][player].clone()
    }

    pub fn tree(&mut self, tree: &Tree) -> usize {
        match tree {
            &Tree::Leaf(quarters, ups, star) => {
                let (zero, one) = (self.nimber(0), self.nimber(1));
                let up = self.form(if ups > 0 {
                    [vec![zero], vec![one]]
                } else {
                    [vec![one], vec![zero]]
                });
                let (number, star) = (self.number(&Dyadic::new(quarters, 2)), self.nimber(star));
                let sum = self.add(number, star);
                (0..ups.abs()).fold(sum, |sum, _| self.add(sum, up))
            }
            Tree::Form(sides) => {
                let sides =
                    sides.each_ref().map(|side| side.iter().map(|opt| self.tree(opt)).collect());
                self.form(sides)
            }
        }
    }

    /// The canonical form of a value, written out.
    pub fn expand(&mut self, store: &mut Store, value: Value) -> usize {
        self.expand_once(store, value, &mut HashMap::new())
    }

    fn expand_once(
        &mut self,
        store: &mut Store,
        value: Value,
        seen: &mut HashMap<Value, usize>,
    ) -> usize {
        if !seen.contains_key(&value) {
            let sides = Player::BOTH.map(|player| {
                let options = store.options(value, player).unwrap();
                options.into_iter().map(|option| self.expand_once(store, option, seen)).collect()
            });
            seen.insert(value, self.form(sides));
        }
        seen[&value]
    }

    fn number(&mut self, number: &Dyadic) -> usize {
        let option = |player| number.option(player).iter().map(|opt| self.number(opt)).collect();
        let sides = Player::BOTH.map(option);
        self.form(sides)
    }

    fn nimber(&mut self, star: u8) -> usize {
        let mut options = Vec::new();
        for _ in 0..=star {
            options.push(self.form([options.clone(), options.clone()]));
        }
        options[usize::from(star)]
    }

    pub fn add(&mut self, g: usize, h: usize) -> usize {
        if !self.sums.contains_key(&(g, h)) {
            let sides = Player::BOTH.map(|player| {
                let in_g = self.options(g, player).into_iter().map(|option| (option, h));
                let in_h = self.options(h, player).into_iter().map(|option| (g, option));
                in_g.chain(in_h).map(|(g, h)| self.add(g, h)).collect()
            });
            let sum = self.form(sides);
            self.sums.insert((g, h), sum);
        }
        self.sums[&(g, h)]
    }

    /// Whether the player wins `g - h` moving first, by playing it out.
    fn wins_difference(&mut self, g: usize, h: usize, player: Player) -> bool {
        if !self.wins.contains_key(&(g, h, player)) {
            let in_g = self.options(g, player).into_iter().map(|option| (option, h));
            let in_h = self.options(h, !player).into_iter().map(|option| (g, option));
            let wins = in_g.chain(in_h).any(|(g, h)| !self.wins_difference(g, h, !player));
            self.wins.insert((g, h, player), wins);
        }
        self.wins[&(g, h, player)]
    }

    /// Whether `g` is at least as good as `h` for the player.
    pub fn is_as_good(&mut self, player: Player, g: usize, h: usize) -> bool {
        !self.wins_difference(g, h, !player)
    }

    pub fn equal(&mut self, g: usize, h: usize) -> bool {
        Player::BOTH.into_iter().all(|player| self.is_as_good(player, g, h))
    }

    /// Each form that one removal or one bypass makes of `game`.
    pub fn simplifications(&mut self, game: usize) -> Vec<usize> {
        let mut results = Vec::new();
        for player in Player::BOTH {
            for option in self.options(game, player) {
                let mut rest = self.forms[game].clone();
                rest[player].retain(|&other| other != option);
                if rest[player].iter().any(|&other| self.is_as_good(player, other, option)) {
                    results.push(self.form(rest.clone()));
                }
                for reply in self.options(option, !player) {
                    if self.is_as_good(!player, reply, game) {
                        let mut bypassed = rest.clone();
                        bypassed[player].extend(self.options(reply, player));
                        results.push(self.form(bypassed));
                    }
                }
            }
        }
        results
    }
}
