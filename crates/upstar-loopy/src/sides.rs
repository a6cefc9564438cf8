//! The onside and the offside of any graph, one strongly connected component at a time.
//!
//! Take the onside. It is the greatest solution of the component's equations (the sidling theorem), so we
//! start from `on` and improve these upper bounds until they solve them. *Sidling* puts the bounds into the
//! equations, which may only approach the answer. *Unravelling* follows the cycles themselves, but goes
//! to the bounds once the players have moved in turn a number of times. That gives a stopper.
//!
//! If the onside of `G` is a stopper `S`, some number of turns gives it exactly: where play in `S - G`
//! alternates in `G`, it alternates in `S` too, and so not for long. Whether there is such a number is
//! a parity game on `G - G`. That is dear, so it is solved only if the first rounds make no bound
//! exact. Where the answer is no, the side stays a graph.

use std::collections::VecDeque;

use smallvec::SmallVec;
use upstar_base::{Stop, deeper};
use upstar_value::Player;

use crate::graph::{Equations, Link, Links, Numbering, Vertices, links_to};
use crate::node::NodeOptions;
use crate::parity::DifferenceMove;
use crate::{FollowerGraph, Loopy, Node, Sides};

/// A bound that sidling has changed so often in one round is left to unravelling.
const MOST_CHANGES: u8 = 3;

impl Loopy<'_> {
    /// The value of each vertex.
    pub fn sides_of_all(&mut self, graph: &FollowerGraph) -> Result<[Vec<Node>; 2], Stop> {
        let mut is_stopper = true;
        let onsides = graph.solve_components(&mut |component| {
            is_stopper &= !component.has_alternating_cycle();
            self.side_of_component(component, Player::Left)
        })?;
        let offsides =
            if is_stopper { onsides.clone() } else { self.side_of_all(graph, Player::Right)? };
        Ok([onsides, offsides])
    }

    pub fn sides(&mut self, graph: &FollowerGraph) -> Result<Sides, Stop> {
        Ok(self.sides_of_all(graph)?.map(|nodes| nodes[0]))
    }

    pub(crate) fn side_of_all(
        &mut self,
        graph: &impl Vertices,
        favoured: Player,
    ) -> Result<Vec<Node>, Stop> {
        graph.solve_components(&mut |component| self.side_of_component(component, favoured))
    }

    fn side_of_component(
        &mut self,
        mut component: Equations,
        favoured: Player,
    ) -> Result<Vec<Node>, Stop> {
        self.drop_dominated(&mut component)?;
        let are_stoppers = self.has_only_stoppers(&component);
        if are_stoppers && !component.has_inner_link() {
            return component.0.iter().map(|links| self.sidled(links, &[])).collect();
        }
        let whole = if are_stoppers { None } else { Some(self.with_graphs_opened(&component)?) };
        let whole = whole.as_ref().unwrap_or(&component);
        let (mut bounds, mut has_stopper) = (vec![Node::endless(favoured); whole.0.len()], false);
        // Rounds on the narrowed equations are cheap, and nearly always enough. They seldom help if
        // some option is no stopper.
        let narrow_rounds = if are_stoppers { 3 + whole.0.len().ilog2() } else { 1 };
        for round in 0.. {
            let Some(is_open) = self.sidle(whole, &mut bounds)? else { break };
            if round < narrow_rounds {
                let narrowed = self.narrowed(whole, &bounds, &is_open)?;
                self.unravel(&narrowed, &is_open, round / 4, &mut bounds)?;
                continue;
            }
            if let Some(nodes) = self.with_exact_bounds(&component, &bounds, favoured)? {
                return Ok(nodes);
            }
            has_stopper =
                has_stopper || self.have_stopper_sides(&component, favoured)?.contains(&true);
            if !has_stopper {
                return self.intern(&component);
            }
            let (all_open, turns) = (vec![true; bounds.len()], 1 << (round - narrow_rounds));
            self.unravel(whole, &all_open, turns, &mut bounds)?;
        }
        bounds.truncate(component.0.len());
        Ok(bounds)
    }

    fn drop_dominated(&mut self, equations: &mut Equations) -> Result<(), Stop> {
        for links in &mut equations.0 {
            for player in Player::BOTH {
                let (mut kept, mut others) = (SmallVec::new(), SmallVec::<[Link; 4]>::new());
                for &link in &links[player] {
                    match link.outer().filter(|&node| self.is_stopper(node)) {
                        Some(node) => self.offer(node, &mut kept, player)?,
                        None => others.push(link),
                    }
                }
                // Nothing is better than `on`, and without the other moves there may be no cycle left.
                others.retain(|_| kept[..] != [Node::endless(player)]);
                links[player] = kept.into_iter().map(Link::Outer).chain(others).collect();
            }
        }
        Ok(())
    }

    /// The equations, and after them one for each follower that is no stopper.
    fn with_graphs_opened(&mut self, equations: &Equations) -> Result<Equations, Stop> {
        let starts = (0..equations.0.len() as u32).map(Link::Inner);
        let (opened, _) = Equations::explore(starts, |link, numbering| {
            self.store.step()?;
            let mut links = match link {
                Link::Inner(vertex) => equations.0[vertex as usize].clone(),
                Link::Outer(node) => links_to(&self.stored(node).expect("it is loopy").options),
            };
            for link in links.iter_mut().flatten() {
                if link.outer().is_none_or(|node| !self.is_stopper(node)) {
                    *link = numbering.link(*link);
                }
            }
            Ok(links)
        })?;
        Ok(opened)
    }

    /// The game whose options are these, with its bound in the place of each inner one.
    #[inline]
    fn sidled(&mut self, links: &Links, bounds: &[Node]) -> Result<Node, Stop> {
        let mut options = NodeOptions::default();
        for player in Player::BOTH {
            for &link in &links[player] {
                match link {
                    // These come first, and none dominates another.
                    Link::Outer(node) => options[player].push(node),
                    Link::Inner(vertex) => {
                        self.offer(bounds[vertex as usize], &mut options[player], player)?
                    }
                }
            }
        }
        self.form(options)
    }

    /// One round of sidling. Unless the bounds then solve the equations, it says which are *open*:
    /// those that might go on changing.
    fn sidle(
        &mut self,
        equations: &Equations,
        bounds: &mut [Node],
    ) -> Result<Option<Vec<bool>>, Stop> {
        let tails = equations.tails();
        let mut waiting = VecDeque::from_iter((0..bounds.len()).rev());
        let (mut changes, mut is_waiting, mut is_solved) =
            (vec![0; bounds.len()], vec![true; bounds.len()], true);
        while let Some(vertex) = waiting.pop_front() {
            is_waiting[vertex] = false;
            let bound = self.sidled(&equations.0[vertex], bounds)?;
            if bound == bounds[vertex] {
                continue;
            }
            if changes[vertex] == MOST_CHANGES {
                is_solved = false;
                continue;
            }
            (bounds[vertex], changes[vertex]) = (bound, changes[vertex] + 1);
            for tail in tails[vertex].iter().map(|&tail| tail as usize) {
                waiting.extend((!std::mem::replace(&mut is_waiting[tail], true)).then_some(tail));
            }
        }
        Ok((!is_solved).then(|| changes.iter().map(|&count| count == MOST_CHANGES).collect()))
    }

    /// The equations with its bound in the place of each inner option that is dominated at present. That keeps
    /// the bounds true, and leaves few cycles.
    fn narrowed(
        &mut self,
        equations: &Equations,
        bounds: &[Node],
        is_open: &[bool],
    ) -> Result<Equations, Stop> {
        let mut narrowed = equations.clone();
        let bound =
            |link: &Link| link.inner().map_or(link.node(0), |vertex| bounds[vertex as usize]);
        for (links, _) in narrowed.0.iter_mut().zip(is_open).filter(|open| *open.1) {
            for player in Player::BOTH {
                let mut best = SmallVec::new();
                for link in &links[player] {
                    self.offer(bound(link), &mut best, player)?;
                }
                for link in links[player].iter_mut().filter(|link| !best.contains(&bound(link))) {
                    *link = Link::Outer(bound(link));
                }
            }
        }
        Ok(narrowed)
    }

    /// Improves the bounds of the open games. A line of play ends at a bound when it leaves those, or when
    /// it changes hands more than `turns` times running.
    fn unravel(
        &mut self,
        equations: &Equations,
        is_open: &[bool],
        turns: u32,
        bounds: &mut [Node],
    ) -> Result<(), Stop> {
        let members =
            Vec::from_iter((0..bounds.len() as u32).filter(|&vertex| is_open[vertex as usize]));
        let open = equations.restricted(&members, bounds);
        // A vertex of the unravelling also has who moved last, and how often play may still change hands.
        let starts = (0..members.len() as u32).map(|vertex| (vertex, None));
        let unravelled = |(vertex, last): (u32, Option<(Player, u32)>),
                          numbering: &mut Numbering<_>| {
            self.store.step()?;
            let mut links = open.0[vertex as usize].clone();
            for mover in Player::BOTH {
                let turns_left = match last {
                    Some((player, turns_left)) if player != mover => turns_left.checked_sub(1),
                    _ => Some(turns),
                };
                for link in &mut links[mover] {
                    let Link::Inner(head) = *link else { continue };
                    *link = match turns_left {
                        Some(turns_left) => numbering.link((head, Some((mover, turns_left)))),
                        None => Link::Outer(bounds[members[head as usize] as usize]),
                    };
                }
            }
            Ok(links)
        };
        let stopper = if open.has_alternating_cycle() {
            Equations::explore(starts, unravelled)?.0
        } else {
            open
        };
        let nodes = stopper.solve_components(&mut |mut component| {
            self.drop_dominated(&mut component)?;
            match &component.0[..] {
                [links] if !component.has_inner_link() => Ok(vec![self.sidled(links, &[])?]),
                _ => self.canonical_forms(&component),
            }
        })?;
        members.iter().zip(nodes).for_each(|(&member, node)| bounds[member as usize] = node);
        Ok(())
    }

    /// For each game `G`, whether its side is a stopper.
    ///
    /// It is one exactly if some unravelling of `G` is no better than `G` for the favoured player. That
    /// holds if she survives `G - G` without play alternating for ever in the copy that counts against her.
    fn have_stopper_sides(
        &mut self,
        equations: &Equations,
        favoured: Player,
    ) -> Result<Vec<bool>, Stop> {
        self.with_draft(equations, |loopy, first| {
            let games = (first..first + equations.0.len()).map(Node::loopy);
            let (pairs, copy) = (Vec::from_iter(games.map(|game| [game; 2])), !favoured as usize);
            let priority =
                |step: DifferenceMove| u8::from(step.part == copy) + u8::from(step.is_repeated);
            loopy.wins_parity(&pairs, Some(copy), &priority)
        })
    }

    /// The sides, if some bound is exact already. The other games then make smaller components.
    fn with_exact_bounds(
        &mut self,
        equations: &Equations,
        bounds: &[Node],
        favoured: Player,
    ) -> Result<Option<Vec<Node>>, Stop> {
        let inexact = self.with_draft(equations, |loopy, first| {
            let mut inexact = Vec::new();
            for (vertex, &bound) in bounds[..equations.0.len()].iter().enumerate() {
                if !loopy.is_as_good(favoured, Node::loopy(first + vertex), bound)? {
                    inexact.push(vertex as u32);
                }
            }
            Ok(inexact)
        })?;
        if inexact.len() == equations.0.len() {
            return Ok(None);
        }
        let rest = equations.restricted(&inexact, bounds);
        let found = deeper(|| self.side_of_all(&rest, favoured))?;
        let mut nodes = bounds[..equations.0.len()].to_vec();
        inexact.iter().zip(found).for_each(|(&vertex, node)| nodes[vertex as usize] = node);
        Ok(Some(nodes))
    }
}
