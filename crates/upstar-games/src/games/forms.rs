//! Numbers, switches and multiples of up, as games with moves of their own.
//!
//! A value forgets its form, and a form matters as soon as either player may make any move.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use upstar_base::Stop;
use upstar_value::{Compact, Dyadic, Player, Store, Value};

use crate::rules::{Extent, Game, MoveName, Ruleset};

#[derive(Clone, Copy, Default)]
pub struct Forms {
    /// Whether either player may make any move.
    is_impartial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Integer(IBig),
    Number(Dyadic),
    Switch([Dyadic; 2]),
    /// One player's side of a switch, so that the two moves differ even if the sides are equal.
    Side(Player, Dyadic),
    /// So many ups, and whether there is a star.
    Ups(IBig, bool),
}

impl Form {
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

impl Ruleset for Forms {
    type Position = Form;

    fn options(&self, form: &Form, player: Player) -> impl IntoIterator<Item = Form> {
        let mut options: Vec<Form> = form.options(player).into_iter().flatten().collect();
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

    fn closed_form(&self, form: &Form, store: &mut Store) -> Result<Option<Value>, Stop> {
        match self.is_impartial {
            true => form.nim_value().map(|star| store.nimber(star)).transpose(),
            false => form.value(store).map(Some),
        }
    }
}

impl Game for Forms {
    const CLOSED_FORM: &str = "This game is written out from a number, a switch or an uptimal, \
        whose value is known.";

    fn spell(&self, form: &Form) -> String {
        let text = match form {
            Form::Integer(n) => format!("integer_game({n})"),
            Form::Number(x) | Form::Side(_, x) => format!("dyadic_rational({x})"),
            Form::Switch([left, right]) => format!("switch_game({left}, {right})"),
            Form::Ups(ups, false) => format!("up_star({ups})"),
            Form::Ups(ups, true) => format!("up_star(\"{ups} *\")"),
        };
        if self.is_impartial { format!("impartial({text})") } else { text }
    }

    fn as_written(&self, form: Form) -> Form {
        match form {
            Form::Side(_, x) => Form::Number(x),
            form => form,
        }
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        Extent::Form
    }

    fn name_move(&self, from: &Form, to: &Form, _: Player) -> MoveName {
        let (code, target) = match (from, to) {
            (_, Form::Integer(n)) => ("INT".into(), n.to_string()),
            (_, Form::Side(side, x)) => (side.pick("SWITCH_L", "SWITCH_R").into(), x.to_string()),
            (Form::Number(x) | Form::Side(_, x), Form::Number(y)) => {
                (if y < x { "DEC" } else { "INC" }.into(), y.to_string())
            }
            (_, Form::Ups(ups, star)) => {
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

    fn made_impartial(&self, form: &Form) -> Option<(Self, Form)> {
        Some((Self { is_impartial: true }, form.clone()))
    }
}
