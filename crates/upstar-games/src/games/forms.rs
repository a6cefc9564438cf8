//! Numbers, switches and multiples of up, as games with moves of their own.
//!
//! A value forgets its form, and a form matters as soon as either player may make any move.

use std::hash::Hash;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use upstar_base::Stop;
use upstar_value::{Compact, Dyadic, Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Samples, Topic};
use crate::rules::{Extent, Game, MoveName, Ruleset, TextError, fractions};

#[derive(Clone, Copy, Default)]
pub(crate) struct FixedForms {
    /// Whether either player may make any move.
    is_impartial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FixedForm {
    Integer(IBig),
    Number(Dyadic),
    Switch([Dyadic; 2]),
    /// One player's side of a switch, so that the two moves differ even if the sides are equal.
    Side(Player, Dyadic),
    /// So many ups, and whether there is a star.
    Ups(IBig, bool),
}

impl FixedForm {
    fn options(&self, player: Player) -> [Option<Self>; 2] {
        let towards_zero = |count: &IBig| count - count.signum();
        let is_ahead = |count: &IBig| count.signum() == player.pick(1, -1).into();
        match self {
            Self::Integer(n) => [is_ahead(n).then(|| Self::Integer(towards_zero(n))), None],
            Self::Number(x) | Self::Side(_, x) => [x.option(player).map(Self::Number), None],
            Self::Switch(sides) => [Some(Self::Side(player, sides[player].clone())), None],
            Self::Ups(ups, star) if ups.is_zero() => {
                [star.then_some(Self::Ups(IBig::ZERO, false)), None]
            }
            Self::Ups(ups, star) if is_ahead(ups) => {
                let is_up_star = *star && towards_zero(ups).is_zero();
                [
                    Some(Self::Ups(IBig::ZERO, false)),
                    is_up_star.then_some(Self::Ups(IBig::ZERO, true)),
                ]
            }
            Self::Ups(ups, star) => [Some(Self::Ups(towards_zero(ups), !star)), None],
        }
    }

    fn value(&self, store: &mut Store) -> Result<Value, Stop> {
        match self {
            Self::Integer(n) => store.number(n.clone()),
            Self::Number(x) | Self::Side(_, x) => store.number(x.clone()),
            Self::Switch([left, right]) => {
                let (left, right) = (store.number(left.clone())?, store.number(right.clone())?);
                store.form(&[left], &[right])
            }
            Self::Ups(ups, star) => store.compact(Compact::default().with(ups.clone(), *star)),
        }
    }

    /// The nim-value with all moves shared, where play may be long. The other forms are shallow.
    fn nim_value(&self) -> Option<u8> {
        match self {
            Self::Integer(n) => Some(n.bit(0).into()),
            Self::Number(x) | Self::Side(_, x) => x.as_integer().map(|n| n.bit(0).into()),
            Self::Switch(_) => None,
            Self::Ups(ups, star) if ups.is_zero() => Some((*star).into()),
            // One up has the options 0 and star. More have 0, and one up fewer.
            Self::Ups(ups, _) => Some(1 + u8::from(ups.bit(0))),
        }
    }
}

impl Ruleset for FixedForms {
    type Position = FixedForm;

    fn options(&self, form: &FixedForm, player: Player) -> impl IntoIterator<Item = FixedForm> {
        let mut options: Vec<FixedForm> = form.options(player).into_iter().flatten().collect();
        for option in form.options(!player).into_iter().flatten() {
            if self.is_impartial && !options.contains(&option) {
                options.push(option);
            }
        }
        options
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn closed_form(&self, form: &FixedForm, store: &mut Store) -> Result<Option<Value>, Stop> {
        match self.is_impartial {
            true => form.nim_value().map(|star| store.nimber(star)).transpose(),
            false => form.value(store).map(Some),
        }
    }
}

impl Game for FixedForms {
    const CLOSED_FORM: &str = "This game is written out from a number, a switch or an uptimal, \
        whose value is known.";

    fn parameters(&self) -> impl Hash {
        self.is_impartial
    }

    fn spell(&self, form: &FixedForm) -> String {
        let text = match form {
            FixedForm::Integer(n) => format!("integer_game({n})"),
            FixedForm::Number(x) | FixedForm::Side(_, x) => format!("dyadic_rational({x})"),
            FixedForm::Switch([left, right]) => format!("switch_game({left}, {right})"),
            FixedForm::Ups(ups, false) => format!("up_star({ups})"),
            FixedForm::Ups(ups, true) => format!("up_star(\"{ups} *\")"),
        };
        if self.is_impartial { format!("impartial({text})") } else { text }
    }

    fn as_written(&self, form: &FixedForm) -> Option<FixedForm> {
        if let FixedForm::Side(_, x) = form { Some(FixedForm::Number(x.clone())) } else { None }
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        Extent::Form
    }

    fn name_move(&self, from: &FixedForm, to: &FixedForm, _: Player) -> MoveName {
        let (code, target) = match (from, to) {
            (_, FixedForm::Integer(n)) => ("INT".into(), n.to_string()),
            (_, FixedForm::Side(side, x)) => {
                (side.pick("SWITCH_L", "SWITCH_R").into(), x.to_string())
            }
            (FixedForm::Number(x) | FixedForm::Side(_, x), FixedForm::Number(y)) => {
                (if y < x { "DEC" } else { "INC" }.into(), y.to_string())
            }
            (_, FixedForm::Ups(ups, star)) => {
                let star = if *star { "*" } else { "" };
                let value = match i8::try_from(ups) {
                    Ok(0) => if star.is_empty() { "0" } else { star }.into(),
                    Ok(1) => format!("^{star}"),
                    Ok(-1) => format!("v{star}"),
                    _ if *ups > IBig::ZERO => format!("^{ups}{star}"),
                    _ => format!("v{}{star}", -ups),
                };
                (format!("{ups}{star}"), value)
            }
            _ => unreachable!("no other move exists"),
        };
        MoveName { words: format!("move to {target}"), code }
    }

    fn made_impartial(&self, form: &FixedForm) -> Option<(Self, FixedForm)> {
        Some((Self { is_impartial: true }, form.clone()))
    }
}

/// An integer as a position: only its owner moves, one step toward 0.
pub fn integer_game(n: impl Into<IBig>) -> Position {
    position(FixedForm::Integer(n.into()))
}

/// A number as a position, with the moves of its canonical form.
pub fn dyadic_rational(x: impl Into<Dyadic>) -> Position {
    position(FixedForm::Number(x.into()))
}

/// The position in which Left moves to the number `left`, and Right to the number `right`.
pub fn switch_game(left: impl Into<Dyadic>, right: impl Into<Dyadic>) -> Position {
    position(FixedForm::Switch([left.into(), right.into()]))
}

/// So many ups as a position, perhaps with a star, with the moves of the canonical form.
pub fn up_star(ups: impl Into<IBig>, has_star: bool) -> Position {
    position(FixedForm::Ups(ups.into(), has_star))
}

fn position(form: FixedForm) -> Position {
    Position::of((FixedForms::default(), form))
}

fn ups_and_star(text: &str) -> Result<(IBig, bool), TextError> {
    let (stars, counts): (Vec<_>, _) =
        fractions::list(text)?.into_iter().partition(|item| item == "*");
    match (&counts[..], stars.len()) {
        ([], 1) => Ok((IBig::ZERO, true)),
        ([count], 0 | 1) => Ok((fractions::integer(count)?, !stars.is_empty())),
        _ => Err(TextError::new("there is more than one count or star", "write `3`, `*` or `3 *`")),
    }
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[
    Descriptor {
        name: "integer_game",
        topic: Topic::Values,
        parameters: &["n"],
        summary: "An integer as a position: only its owner moves, one step toward 0.",
        example: ("impartial(integer_game(-5))", "*"),
        opening: None,
        samples: Samples::Matching(r"-?[0-6]"),
        sweep: None,
        read: |call| {
            let n =
                if call.is_text(0) { call.parse(0, fractions::integer) } else { call.integer(0) };
            n.map(integer_game)
        },
    },
    Descriptor {
        name: "dyadic_rational",
        topic: Topic::Values,
        parameters: &["x"],
        summary: "A number p/q in lowest terms as a position: Left moves to (p-1)/q, and Right to (p+1)/q. In an integer only the owner moves.",
        example: ("dyadic_rational(\"6/4\")", "3/2"),
        opening: None,
        samples: Samples::Matching(r#""-?[12]?[0-9]/[1248]""#),
        sweep: None,
        read: |call| {
            let x =
                if call.is_text(0) { call.parse(0, fractions::fraction) } else { call.number(0) };
            x.map(dyadic_rational)
        },
    },
    Descriptor {
        name: "switch_game",
        topic: Topic::Values,
        parameters: &["x, y", "text"],
        summary: "The position in which Left moves to the number x, and Right to the number y.",
        example: ("switch_game(\"2, -1/2\")", "{2|-1/2}"),
        opening: None,
        samples: Samples::Matching(r"-?[0-3](/[24])?, -?[0-3](/[24])?"),
        sweep: None,
        read: |call| match call.count() {
            1 => call.parse(0, fractions::pair).map(|[left, right]| switch_game(left, right)),
            _ => Ok(switch_game(call.number(0)?, call.number(1)?)),
        },
    },
    Descriptor {
        name: "up_star",
        topic: Topic::Values,
        parameters: &["n", "text"],
        summary: "So many ups as a position, with a star if the text has one. Its moves are those of the canonical form.",
        example: ("up_star(\"-3 *\")", "v3*"),
        opening: None,
        samples: Samples::Matching(r#""(-?[0-4]( \*)?|\*)""#),
        sweep: None,
        read: |call| match call.is_text(0) {
            true => call.parse(0, ups_and_star).map(|(ups, has_star)| up_star(ups, has_star)),
            false => Ok(up_star(call.integer(0)?, false)),
        },
    },
];
