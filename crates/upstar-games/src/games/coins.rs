//! Coin-turning games: a move turns some coins of a row, the rightmost from heads to tails.
//!
//! The nim-value of a row is the nim-sum of the values that its heads would have alone (Lenstra).
//! Two heads in one place cancel, so the row's game tree is not that of the sum.

use std::hash::Hash;

use dashu_int::UBig;
use either::Either;
use upstar_base::{Limits, Stop};
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{
    Cells, Diagram, Game, KeyKind, Keyed, Layout, MoveName, Ruleset, TextError, Tile,
};

/// Which of the [`coins`] a move may turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoinRule {
    /// One or two.
    Turtles,
    /// Up to three.
    MockTurtles,
    /// Any unbroken run.
    Ruler,
}

impl CoinRule {
    const ALL: [Self; 3] = [Self::Turtles, Self::MockTurtles, Self::Ruler];

    fn name(self) -> &'static str {
        ["turtles", "mock-turtles", "ruler"][self as usize]
    }

    pub(crate) fn parse(text: &str) -> Result<Self, TextError> {
        let letters =
            |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        Self::ALL.into_iter().find(|rule| letters(rule.name()) == letters(text)).ok_or_else(|| {
            let help = "the rules are `turtles`, `mock-turtles` and `ruler`";
            TextError::new(format!("there is no coin-turning rule `{text:.24}`"), help)
        })
    }

    /// The nim-value of a lone head, counted from 0 at the left.
    fn nim_value(self, coin: usize) -> usize {
        match self {
            Self::Turtles => coin + 1,
            // The numbers with an odd count of ones, in order.
            Self::MockTurtles => 2 * coin + usize::from(coin.count_ones().is_multiple_of(2)),
            Self::Ruler => 1 << (coin + 1).trailing_zeros(),
        }
    }

    /// Coins to turn with `last` whose values add up to `star`, which is below its own.
    fn companions(self, last: usize, star: usize) -> UBig {
        match self {
            _ if star == 0 => UBig::ZERO,
            Self::Turtles => UBig::only(star - 1),
            Self::MockTurtles if star.count_ones() % 2 == 1 => UBig::only(star / 2),
            Self::MockTurtles => {
                let high = 1 << star.ilog2();
                UBig::of([high / 2, (star ^ high) / 2])
            }
            Self::Ruler => {
                let (mut first, mut sum) = (last, 0);
                while sum != star {
                    first -= 1;
                    sum ^= self.nim_value(first);
                }
                UBig::ones(last - first) << first
            }
        }
    }
}

/// A position is the set of heads.
pub(crate) struct Coins {
    rule: CoinRule,
    length: usize,
}

impl Coins {
    pub(crate) fn parse(rule: CoinRule, text: &str) -> Result<(Self, UBig), TextError> {
        let (mut heads, mut length) = (UBig::ZERO, 0);
        for (at, letter) in
            text.char_indices().filter(|&(_, letter)| !letter.is_whitespace() && letter != ',')
        {
            match letter {
                'h' | 'H' => heads.insert(length),
                't' | 'T' => {}
                _ => {
                    let message = format!("`{}` is not a side of a coin", letter.escape_debug());
                    let error = TextError::new(message, "write `h` for heads and `t` for tails");
                    return Err(error.at(at..at + letter.len_utf8()));
                }
            }
            length += 1;
        }
        Ok((Self { rule, length }, heads))
    }

    fn nim_value(&self, heads: &UBig) -> usize {
        heads.clone().cells().fold(0, |sum, coin| sum ^ self.rule.nim_value(coin))
    }

    /// An option with this nim-value. There is one for each value below the row's own.
    fn option_worth(&self, heads: &UBig, star: usize) -> Option<UBig> {
        let change = self.nim_value(heads) ^ star;
        let mut values = heads.clone().cells().map(|coin| (coin, self.rule.nim_value(coin)));
        let (last, value) = values.find(|&(_, value)| value ^ change < value)?;
        Some(heads ^ UBig::only(last) ^ self.rule.companions(last, value ^ change))
    }

    fn sides(&self, heads: &UBig) -> impl Iterator<Item = char> {
        (0..self.length).map(|coin| if heads.contains(coin) { 'h' } else { 't' })
    }
}

impl Ruleset for Coins {
    type Position = UBig;
    const KEYS: KeyKind = KeyKind::Lasting("coins", 0);

    fn key(&self, part: &UBig) -> impl Keyed {
        part
    }

    fn options(&self, heads: &UBig, _: Player) -> impl IntoIterator<Item = UBig> {
        let ends =
            heads.clone().cells().flat_map(|last| (0..=last).map(move |first| (first, last)));
        let turns = ends.flat_map(|(first, last)| {
            if self.rule == CoinRule::Ruler {
                return Either::Left(std::iter::once(UBig::ones(last + 1 - first) << first));
            }
            let middles = if self.rule == CoinRule::MockTurtles { first + 1..last } else { 0..0 };
            Either::Right(middles.chain([first]).map(move |middle| UBig::of([first, middle, last])))
        });
        turns.map(move |turned| heads ^ turned)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn size(&self, heads: &UBig) -> usize {
        heads.end()
    }

    fn closed_form(&self, heads: &UBig, store: &mut Store) -> Result<Option<Value>, Stop> {
        store.nimber(self.nim_value(heads)).map(Some)
    }

    fn sensible_options(&self, heads: &UBig, _: Player) -> impl IntoIterator<Item = UBig> {
        (0..self.nim_value(heads)).filter_map(|star| self.option_worth(heads, star))
    }
}

impl Game for Coins {
    const IS_UNDIRECTED: bool = true;

    fn parameters(&self) -> impl Hash {
        self.rule
    }

    fn spell(&self, heads: &UBig) -> String {
        format!("coins(\"{}\", \"{}\")", self.rule.name(), String::from_iter(self.sides(heads)))
    }

    fn title(&self, _: &UBig) -> Option<String> {
        Some(self.rule.name().into())
    }

    fn reasons(&self, heads: &UBig, claim: Claim, _: &Limits) -> Result<Vec<Reason>, Stop> {
        let value = |coin| self.rule.nim_value(coin).to_string();
        let rows = heads.clone().cells().map(|coin| [(coin + 1).to_string(), value(coin)]);
        let text =
            "A row of coins is worth the nim-sum of what its heads would be worth alone (Lenstra).";
        let reason = || Reason::from(text).with_table(["head at", "nim-value"], rows);
        Ok((claim == Claim::Value).then(reason).into_iter().collect())
    }

    fn name_move(&self, from: &UBig, to: &UBig, _: Player) -> MoveName {
        let turned: Vec<String> = from.xor(to).cells().map(|coin| (coin + 1).to_string()).collect();
        let (words, code) = match &turned[..] {
            [first, .., last] if self.rule == CoinRule::Ruler => {
                (format!("coins {first} to {last}"), format!("{first}-{last}"))
            }
            [others @ .., last] if !others.is_empty() => {
                (format!("coins {} and {last}", others.join(", ")), turned.join(","))
            }
            _ => (format!("coin {}", turned.concat()), turned.concat()),
        };
        MoveName { words: format!("turn {words}"), code }
    }

    fn diagram(&self, heads: &UBig) -> Diagram {
        let tiles =
            self.sides(heads).map(|side| if side == 'h' { Tile::Heads } else { Tile::Tails });
        Layout::Strip.tiles(tiles.collect(), self.length).into()
    }

    fn likely_options(
        &self,
        heads: &UBig,
        _: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<UBig>, Stop> {
        let star = store.as_nimber(needed).and_then(|star| star.try_into().ok());
        Ok(star.and_then(|star| self.option_worth(heads, star)).into_iter().collect())
    }
}

/// A coin-turning game, on a row in which `true` is heads.
pub fn coins(rule: CoinRule, row: &[bool]) -> Position {
    let heads = UBig::of((0..row.len()).filter(|&coin| row[coin]));
    Position::of((Coins { rule, length: row.len() }, heads))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "coins",
    topic: Topic::Classics,
    parameters: &["rule, row"],
    summary: "Either player turns over some of a row of heads (`h`) and tails (`t`), and the \
            rightmost of those must go from heads to tails. In `turtles` a move turns one or two \
            coins, in `mock-turtles` up to three, and in `ruler` any unbroken run.",
    example: ("coins(\"turtles\", \"thhtth\")", "*7"),
    opening: Some(("\"turtles\", \"thhtth\"", Editor::Strip)),
    samples: Samples::Matching(r#""(turtles|mock-turtles|ruler)", "[ht]{0,6}""#),
    sweep: None,
    read: |call| {
        let rule = call.parse(0, CoinRule::parse)?;
        call.parse(1, |text| Coins::parse(rule, text)).map(Position::of)
    },
}];
