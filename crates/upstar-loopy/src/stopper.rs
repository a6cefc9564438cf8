//! Canonical forms of stoppers: as for short games, but the options may be each other.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::Player;

use crate::graph::{Equations, Link, Links, links_to};
use crate::node::NodeOptions;
use crate::{Loopy, Node};

impl Loopy<'_> {
    /// The canonical form of each game, where all are stoppers.
    pub(crate) fn canonical_forms(&mut self, equations: &Equations) -> Result<Vec<Node>, Stop> {
        // No step changes a value, so all comparisons can be made of the games as they were given.
        let simplified = self.with_draft(equations, |loopy, first| {
            let link = |node: Node| match node.index().and_then(|index| index.checked_sub(first)) {
                Some(vertex) => Link::Inner(vertex as u32),
                None => Link::Outer(node),
            };
            let mut simplified = vec![Links::default(); equations.0.len()];
            for (vertex, links) in simplified.iter_mut().enumerate() {
                for player in Player::BOTH {
                    for option in loopy.canonical_options(Node::loopy(first + vertex), player)? {
                        links[player].push(link(option));
                    }
                }
            }
            Ok(Equations(simplified))
        })?;
        self.intern(&simplified)
    }

    /// The options that are left once the dominated ones are dropped and the reversible ones bypassed.
    /// This ends because a bypass follows moves in turn, of which a stopper has no endless line.
    fn canonical_options(
        &mut self,
        game: Node,
        player: Player,
    ) -> Result<SmallVec<[Node; 4]>, Stop> {
        let (mut options, mut kept) = (self.options(game, player)?, SmallVec::new());
        'options: for place in 0.. {
            let Some(&option) = options.get(place) else { break };
            self.store.step()?;
            if options[..place].contains(&option) || self.is_dominated(option, &kept, player)? {
                continue;
            }
            for reply in self.options(option, !player)? {
                if self.is_as_good(player, game, reply)? {
                    options.extend(self.options(reply, player)?);
                    continue 'options;
                }
            }
            self.keep(option, &mut kept, player)?;
        }
        Ok(kept)
    }

    #[inline]
    fn is_dominated(&mut self, option: Node, kept: &[Node], player: Player) -> Result<bool, Stop> {
        for &other in kept {
            if other == option || self.is_as_good(player, other, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds an option, in the place of those that it dominates.
    #[inline]
    fn keep(
        &mut self,
        option: Node,
        kept: &mut SmallVec<[Node; 4]>,
        player: Player,
    ) -> Result<(), Stop> {
        for place in (0..kept.len()).rev() {
            if self.is_as_good(player, option, kept[place])? {
                kept.swap_remove(place);
            }
        }
        kept.push(option);
        Ok(())
    }

    /// Adds a canonical stopper to options of which none dominates another.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        option: Node,
        kept: &mut SmallVec<[Node; 4]>,
        player: Player,
    ) -> Result<(), Stop> {
        if self.is_dominated(option, kept, player)? {
            Ok(())
        } else {
            self.keep(option, kept, player)
        }
    }

    /// The canonical form of the game whose options are these canonical stoppers.
    pub(crate) fn form(&mut self, mut options: NodeOptions) -> Result<Node, Stop> {
        self.store.step()?;
        options.iter_mut().for_each(|side| side.sort_unstable());
        if let Some(&node) = self.tables.forms.get(&options) {
            return Ok(node);
        }
        let node = match self.short_form(&options)? {
            Some(node) => node,
            None => self.canonical_forms(&Equations(vec![links_to(&options)]))?[0],
        };
        self.store.limits().remember(&mut self.tables.forms, options, node).map(|()| node)
    }

    /// The value of the game with these options, if they are all short.
    pub(crate) fn short_form(&mut self, options: &NodeOptions) -> Result<Option<Node>, Stop> {
        let values =
            |side: &[Node]| side.iter().map(|node| node.short()).collect::<Option<Vec<_>>>();
        let (Some(left), Some(right)) = (values(&options[0]), values(&options[1])) else {
            return Ok(None);
        };
        Ok(Some(self.store.form(&left, &right)?.into()))
    }
}
