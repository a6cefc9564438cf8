//! The loopy games that have names, such as `1/2over`, `^[on]*3` and `Tiny(on)`.

use dashu_int::UBig;
use smallvec::smallvec;
use upstar_base::Stop;
use upstar_value::{Compact, Dyadic, Player, Value};

use crate::form::FormBuilder;
use crate::graph::{Equations, Link};
use crate::{Loopy, Node, Sides};

/// So many followers are looked through for the nimber in a name.
const MOST_NEAR: usize = 64;

/// How a vertex of a form is written. Other vertices are given by their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum VertexNotation {
    /// By its options.
    Plain,
    /// A number plus an infinitesimal that favours the player, plus a nimber.
    Named(Dyadic, Infinitesimal, Player, UBig),
    /// A number plus a tiny that favours the player, with its subscript.
    Tiny(Dyadic, Player, u32),
    /// By Left's options, since it is its own negative.
    Switch,
    /// As `onside & offside`.
    Sided([u32; 2]),
}

/// The loopy infinitesimals that have names. Each is given as it favours Left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Infinitesimal {
    /// `over`, which is `{0|pass}`.
    Over,
    /// `^[on]` or `upon`, which is `{pass|*}`: the sum of all powers of up.
    Upon,
    /// `^<on>`, which is `{0|-upon*}`: less than every power of up.
    UpOnth,
}

impl Loopy<'_> {
    pub fn infinitesimal(&mut self, kind: Infinitesimal, favoured: Player) -> Result<Node, Stop> {
        let (pass, zero, star) =
            (Link::Inner(0), Link::Outer(Node::ZERO), Link::Outer(self.store.nimber(1u8)?.into()));
        let mut equations = Equations(match kind {
            Infinitesimal::Over => vec![[smallvec![zero], smallvec![pass]]],
            Infinitesimal::Upon => vec![[smallvec![pass], smallvec![star]]],
            Infinitesimal::UpOnth => vec![
                [smallvec![zero], smallvec![Link::Inner(1)]],
                [smallvec![zero], smallvec![zero, Link::Inner(1)]],
            ],
        });
        if favoured == Player::Right {
            equations.0.iter_mut().for_each(|links| links.reverse());
        }
        Ok(self.intern(&equations)?[0])
    }

    /// `{0||0|-g}`.
    pub fn tiny(&mut self, g: Sides) -> Result<Sides, Stop> {
        let (mut sides, zero) = (self.negate(g)?, Link::Outer(Node::ZERO));
        for favoured in Player::BOTH {
            let links = [Link::Inner(1), Link::Outer(sides[favoured])]
                .map(|right| [smallvec![zero], smallvec![right]]);
            sides[favoured] = self.side_of_all(&Equations(links.into()), favoured)?[0];
        }
        Ok(sides)
    }

    fn only_option(&mut self, node: Node, player: Player) -> Result<Option<Node>, Stop> {
        Ok(if let [only] = self.options(node, player)?[..] { Some(only) } else { None })
    }

    /// The nimbers that might be added to `upon` or to `^<on>` in a stopper: those of its nearest
    /// short followers, the next larger, and each with a star added.
    fn likely_stars(&mut self, node: Node) -> Result<Vec<UBig>, Stop> {
        let (mut near, mut stars) = (vec![node], vec![UBig::ZERO, UBig::ONE]);
        for place in 0..MOST_NEAR {
            let Some(&node) = near.get(place) else { break };
            if let Some(stored) = self.stored(node) {
                let new = stored.options.iter().flatten().filter(|option| !near.contains(option));
                near.extend(Vec::from_iter(new));
            } else if let Some(Compact { star, .. }) =
                node.short().and_then(|value| self.store.as_number_and_star(value))
            {
                stars.extend([&star + 1u8, &star ^ 1u8, (&star + 1u8) ^ 1u8, star]);
            }
        }
        stars.sort_unstable();
        stars.dedup();
        Ok(stars)
    }
}

impl FormBuilder<'_, '_> {
    pub(crate) fn notation(&mut self, node: Node) -> Result<VertexNotation, Stop> {
        let Some(stored) = self.loopy.stored(node).filter(|stored| stored.is_stopper) else {
            return Ok(VertexNotation::Plain);
        };
        let may_be_switch =
            stored.cycles.is_empty() && stored.options[0].len() == stored.options[1].len();
        let left = self.loopy.stop_with(node, Player::Left, &mut self.stops)?;
        let right = self.loopy.stop_with(node, Player::Right, &mut self.stops)?;
        if let Some(stop) = left.short().filter(|_| left == right)
            && let Some(notation) = self.near_number(node, stop)?
        {
            return Ok(notation);
        }
        let is_switch = may_be_switch && self.loopy.negate_side(node)? == node;
        Ok(if is_switch { VertexNotation::Switch } else { VertexNotation::Plain })
    }

    /// The name of a stopper whose stops are both this number, if it has one.
    fn near_number(&mut self, node: Node, stop: Value) -> Result<Option<VertexNotation>, Stop> {
        let loopy = &mut *self.loopy;
        let number = loopy.store.as_number(stop).expect("a stop is a number").clone();
        let minus = loopy.store.negate(stop)?;
        let rest = loopy.add_side([node, minus.into()], Player::Left)?;
        for favoured in Player::BOTH {
            if rest == loopy.infinitesimal(Infinitesimal::Over, favoured)? {
                return Ok(Some(VertexNotation::Named(
                    number,
                    Infinitesimal::Over,
                    favoured,
                    UBig::ZERO,
                )));
            }
            for kind in [Infinitesimal::Upon, Infinitesimal::UpOnth] {
                for star in loopy.likely_stars(rest)? {
                    let named = loopy.infinitesimal(kind, favoured)?;
                    let nimber = loopy.store.nimber(star.clone())?;
                    if loopy.add_side([named, nimber.into()], Player::Left)? == rest {
                        return Ok(Some(VertexNotation::Named(number, kind, favoured, star)));
                    }
                }
            }
            let zero = Some(Node::ZERO);
            if loopy.only_option(rest, favoured)? == zero
                && let Some(threat) =
                    loopy.only_option(rest, !favoured)?.filter(|threat| threat.short().is_none())
                && loopy.only_option(threat, favoured)? == zero
                && let Some(end) = loopy.only_option(threat, !favoured)?
                && loopy
                    .infinitesimal(Infinitesimal::Over, !favoured)
                    .and_then(|under| loopy.is_as_good(!favoured, end, under))?
            {
                let subscript =
                    if favoured == Player::Left { loopy.negate_side(end)? } else { end };
                return Ok(Some(VertexNotation::Tiny(number, favoured, self.node(subscript)?)));
            }
        }
        Ok(None)
    }
}
