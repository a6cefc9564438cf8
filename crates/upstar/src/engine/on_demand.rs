//! Games whose rules are a user's functions, which are asked only as far as a question needs.
//!
//! A value needs every follower, so most questions list them all first. Who wins does not: that search
//! stops at its proof, and so the game may be far too large to list, or endless.

use hashbrown::HashMap;
use upstar_base::{Error, GROWTH, Options, Stop};
use upstar_games::Position;
use upstar_games::rules::{ListedGame, ListedSum, Lister, Method};
use upstar_value::{Fate, Player, Store};

use super::proof_graph::{NodeSource, ProofGraph};
use super::{
    Arena, Engine, FirstPlayerFinding, Opening, Part, Question, Solution, State, Step, Sum,
};

const FIRST_TURN: u64 = 1 << 10;
/// A node's first expansion asks for so many options, and each further one for twice as many.
const FIRST_OPTIONS: usize = 32;
/// The calls of the rules that are spent on looking for a cycle, and on listing a game that has one.
const BATCHES_TO_MEET_CYCLE: u64 = 1 << 8;
const BATCHES_WITH_CYCLE: u64 = 1 << 18;

impl Part {
    /// If this is a user's game whose followers are not all listed yet: the game, and the numbers of
    /// the positions that the part is the sum of.
    fn unclosed(&self) -> Option<(&ListedGame, &[u32])> {
        ListedGame::of(&*self.as_game()?.position)
            .filter(|(listed, parts)| !listed.is_closed(parts))
    }
}

impl Sum {
    /// The sum with all the followers of a user's positions listed.
    pub(crate) fn listed(self, store: &mut Store) -> Result<Self, Error> {
        self.list_within(u64::MAX, store)?;
        Ok(self)
    }

    /// Lists them, unless a position takes more than so many calls of its rules.
    pub(crate) fn list_within(&self, calls: u64, store: &mut Store) -> Result<bool, Error> {
        for (game, parts) in self.0.iter().filter_map(Part::unclosed) {
            let list = |lister: &mut Lister| list_followers(parts, calls, lister);
            if !game.with_lister(store.limits(), list)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lists only the options of a user's positions.
    pub(super) fn list_one_move(&self, store: &mut Store) -> Result<(), Error> {
        let unclosed = self.0.iter().filter_map(Part::unclosed);
        for (game, parts) in unclosed.filter(|(game, parts)| !game.has_options(parts)) {
            game.with_lister(store.limits(), |lister| {
                parts.iter().try_for_each(|&part| lister.list_options(part, u64::MAX).map(drop))
            })?;
        }
        Ok(())
    }
}

impl Engine {
    /// The solution of a sum that holds a game which was defined in the language, if it is found before
    /// all of that game is listed.
    pub(crate) fn solve_defined(
        &mut self,
        position: &Position,
        question: Question,
        needs_move: bool,
    ) -> Result<Option<Solution>, Error> {
        let sum = Sum::unlisted(position, &mut self.store)?;
        let Some((game, _)) = sum.0.iter().find_map(Part::unclosed) else { return Ok(None) };
        // Any other game is listed first, so that two threads never hold one each and wait for the other.
        let is_other =
            |part: &&Part| part.unclosed().is_some_and(|(other, _)| other.tag() != game.tag());
        Sum(sum.0.iter().filter(is_other).cloned().collect()).listed(&mut self.store)?;
        game.with_lister(&self.store.limits().clone(), |lister| {
            self.solve_on_demand(position, question, needs_move, lister)
        })
    }

    /// The same for the game of `lister`. If there is no solution, the sum must be listed and asked about.
    #[doc(hidden)]
    pub fn solve_on_demand(
        &mut self,
        position: &Position,
        question: Question,
        needs_move: bool,
        lister: &mut Lister,
    ) -> Result<Option<Solution>, Error> {
        let sum = Sum::unlisted(position, &mut self.store)?.under(question.convention())?;
        let nodes = SumNodes::new(&sum, question.misere, needs_move, lister, &mut self.store)?;
        let Some(mut nodes) = nodes.filter(|_| !question.all_moves) else { return Ok(None) };
        let before = nodes.store.nodes();
        let (mut graph, mut openings) = (ProofGraph::default(), Vec::new());
        for player in question.players() {
            let Some((fate, best)) = nodes.decide(player, &mut graph)? else { return Ok(None) };
            let best = best.map(|node| nodes.step_to(node, &sum, player)).transpose()?;
            openings.push(Opening {
                player,
                finding: FirstPlayerFinding::new(fate, Method::Search),
                best,
            });
        }
        let own = unsigned(&nodes.root(Player::Left).own);
        let solution = sum.solution(question, &openings, self)?;
        let is_won = openings.iter().any(|opening| opening.finding.fate == Fate::Win);
        match (needs_move && is_won).then(|| is_listed_with_cycle(&own, lister)) {
            Some(Ok(true)) => Ok(None),
            Some(Err(error)) if error.stop().is_none_or(|stop| stop == Stop::Cancelled) => {
                Err(error)
            }
            _ => Ok(Some(Solution { nodes: solution.nodes - before, ..solution })),
        }
    }
}

/// Lists the followers of each position, unless one takes more than so many calls of the rules.
fn list_followers(positions: &[u32], calls: u64, lister: &mut Lister) -> Result<bool, Error> {
    for &position in positions {
        if !lister.list_followers(position, calls)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A proof's first move wins, but where there are cycles that of the next proof might undo it. So the positions are
/// listed whole if a short look shows a cycle, and that takes no more than a moment.
fn is_listed_with_cycle(positions: &[u32], lister: &mut Lister) -> Result<bool, Error> {
    for &position in positions {
        let is_done = lister.list_followers(position, BATCHES_TO_MEET_CYCLE)?
            || lister.has_met_cycle && lister.list_followers(position, BATCHES_WITH_CYCLE)?;
        if !is_done {
            return Ok(false);
        }
    }
    Ok(lister.game.is_loopy(positions))
}

/// A sum with a player to move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SumKey {
    /// The user's positions, sorted. Each is twice its number, plus one if it is subtracted.
    own: ListedSum,
    /// The number of the state of all other parts.
    rest: u32,
    player: Player,
}

/// The numbers of some signed positions, as [`SumKey::own`] holds them.
fn unsigned(parts: &[u32]) -> ListedSum {
    parts.iter().map(|part| part / 2).collect()
}

/// The number of a signed position, and the player whose moves `player` makes in it.
fn turn_in(part: u32, player: Player) -> (u32, Player) {
    (part / 2, if part % 2 == 1 { !player } else { player })
}

/// The nodes of one sum's proof. A node's number is its index in `keys` and in the [`ProofGraph`].
struct SumNodes<'a, 'l> {
    lister: &'a mut Lister<'l>,
    store: &'a mut Store,
    is_misere: bool,
    /// Whether a move is wanted. A result from an earlier question is then not used if it might rest on this very position.
    needs_move: bool,
    /// Whether it makes no difference who is to move. It is then always Left.
    is_impartial: bool,
    /// For each term of the user's game, its index in the sum and its signed positions.
    terms: Vec<(usize, ListedSum)>,
    /// The other parts, and their states so far.
    rest: Sum,
    states: Vec<State>,
    state_numbers: HashMap<State, u32>,
    keys: Vec<SumKey>,
    numbers: HashMap<SumKey, u32>,
    /// Whether a node has had several parts. To list each part by itself may then be far quicker.
    has_sums: bool,
    /// Whether misère play has met a marked position, which stands for a game only under normal play.
    has_mark: bool,
    options: Options,
}

impl<'a, 'l> SumNodes<'a, 'l> {
    /// `None` if the sum does not suit this search.
    fn new(
        sum: &Sum,
        is_misere: bool,
        needs_move: bool,
        lister: &'a mut Lister<'l>,
        store: &'a mut Store,
    ) -> Result<Option<Self>, Error> {
        let (mut terms, mut rest) = (Vec::<(usize, ListedSum)>::new(), Sum::default());
        for (index, part) in sum.0.iter().enumerate() {
            match (part, part.unclosed()) {
                (Part::Game(game), Some((listed, parts))) if listed.tag() == lister.game.tag() => {
                    if game.position.shares_moves() {
                        return Ok(None);
                    }
                    let sign = u32::from(game.is_negated());
                    terms.push((index, parts.iter().map(|part| 2 * part + sign).collect()));
                }
                _ => rest.0.push(part.clone()),
            }
        }
        let (is_impartial, rest) = (sum.is_impartial(store), rest.listed(store)?);
        let start = Arena(&rest.0).start().ok().filter(|_| !terms.is_empty() && rest.is_short());
        Ok(start.map(|start| Self {
            has_sums: !rest.0.is_empty()
                || terms.iter().map(|(_, parts)| parts.len()).sum::<usize>() > 1,
            state_numbers: [(start.clone(), 0)].into(),
            states: vec![start],
            has_mark: false,
            needs_move,
            lister,
            store,
            is_misere,
            is_impartial,
            terms,
            rest,
            keys: Vec::new(),
            numbers: HashMap::new(),
            options: Options::default(),
        }))
    }

    fn root(&self, player: Player) -> SumKey {
        let own = self.terms.iter().flat_map(|(_, parts)| parts.iter().copied()).collect();
        SumKey { own, rest: 0, player }
    }

    /// How the player fares, and the node of a best move. It is `None` if the game is better listed whole.
    fn decide(
        &mut self,
        player: Player,
        graph: &mut ProofGraph,
    ) -> Result<Option<(Fate, Option<u32>)>, Error> {
        let key = self.normalised(self.root(player));
        // A result that was kept from an earlier question would name no move.
        let root = match self.numbers.get(&key) {
            Some(&node) if !graph.was_given(node) => node,
            _ => {
                self.keys.push(key.clone());
                *self.numbers.entry(key.clone()).insert(graph.add(None)).get()
            }
        };
        let mut steps = FIRST_TURN;
        loop {
            if self.has_mark
                || self.has_sums && list_followers(&unsigned(&key.own), steps, self.lister)?
            {
                return Ok(None);
            }
            let had_sums = self.has_sums;
            let attempt = self.store.budget().begin_attempt(steps.saturating_mul(64));
            let found = graph
                .search(root, steps, self, |nodes| nodes.has_mark || nodes.has_sums != had_sums);
            let stop = found.as_ref().err().and_then(Error::stop).map_or(Ok(()), Err);
            // The other parts may have more options than a turn has steps.
            if self.store.budget().end_attempt(attempt, stop)?.is_some()
                && let Some(found) = found?
            {
                return Ok(Some(found));
            }
            steps = steps.saturating_mul(if had_sums { GROWTH } else { 1 });
        }
    }

    fn normalised(&self, mut key: SumKey) -> SumKey {
        key.own.sort_unstable();
        SumKey { player: if self.is_impartial { Player::Left } else { key.player }, ..key }
    }

    /// The one position of a node, and who moves in it, if it has only one.
    fn lone(&self, key: &SumKey) -> Option<(u32, Player)> {
        let &[only] = &key.own[..] else { return None };
        self.rest.0.is_empty().then(|| turn_in(only, key.player))
    }

    fn node(&mut self, key: SumKey, graph: &mut ProofGraph) -> Result<u32, Stop> {
        let key = self.normalised(key);
        if let Some(&node) = self.numbers.get(&key) {
            return Ok(node);
        }
        self.has_sums |= key.own.len() > 1;
        self.has_mark |=
            self.is_misere && key.own.iter().any(|part| self.lister.game.reaches_mark(&[part / 2]));
        let game = self.lister.game;
        let is_usable = |&(position, _): &(u32, Player)| {
            !self.needs_move || game.is_closed(&[position]) && !game.is_loopy(&[position])
        };
        let known = self
            .lone(&key)
            .filter(is_usable)
            .and_then(|(position, mover)| game.known_wins(&[position], mover, self.is_misere));
        self.keys.push(key.clone());
        let node = graph.add(known);
        self.store.limits().remember(&mut self.numbers, key, node).map(|()| node)
    }

    /// Visits what one of the user's positions may become, until a visit says that it was enough. The
    /// result says whether there are no more options than that.
    fn own_options(
        &mut self,
        (part, player): (u32, Player),
        most: usize,
        mut visit: impl FnMut(&mut Self, ListedSum) -> Result<bool, Stop>,
    ) -> Result<bool, Error> {
        let (mut options, sign) = (std::mem::take(&mut self.options), part % 2);
        let is_all = self.lister.some_options(turn_in(part, player), most, &mut options)?;
        for parts in options.iter() {
            if visit(self, parts.iter().map(|part| 2 * part + sign).collect())? {
                break;
            }
        }
        self.options = options;
        Ok(is_all)
    }

    /// The move from the root to a node, in the sum as it was written.
    fn step_to(&mut self, node: u32, sum: &Sum, player: Player) -> Result<Step, Error> {
        let (root, wanted, mut found) = (self.root(player), self.keys[node as usize].clone(), None);
        let mut start = 0;
        for (index, parts) in self.terms.clone() {
            for (place, &part) in parts.iter().enumerate() {
                self.own_options((part, player), 0, |nodes, option| {
                    let own = replaced(&root.own, start + place, &option);
                    if nodes.normalised(SumKey { own, rest: 0, player: !player }) == wanted {
                        found = Some((index, replaced(&parts, place, &option)));
                    }
                    Ok(found.is_some())
                })?;
            }
            start += parts.len();
        }
        if let Some((index, parts)) = found
            && let Part::Game(game) = &sum.0[index]
        {
            let option = self.lister.game.unlisted(&unsigned(&parts));
            return Ok(Step::in_game(index, game, option, player));
        }
        let others =
            (0..sum.0.len()).filter(|index| self.terms.iter().all(|term| term.0 != *index));
        for (place, part) in others.enumerate() {
            for step in self.rest.moves_in(place, player, self.store)? {
                if Arena(&self.rest.after(&step).0).start()? == self.states[wanted.rest as usize] {
                    return Ok(Step { part, ..step });
                }
            }
        }
        unreachable!("the node is an option")
    }
}

fn replaced(parts: &[u32], place: usize, new: &[u32]) -> ListedSum {
    parts[..place].iter().chain(new).chain(&parts[place + 1..]).copied().collect()
}

impl NodeSource for SumNodes<'_, '_> {
    fn expand(&mut self, node: u32, level: u8, graph: &mut ProofGraph) -> Result<bool, Error> {
        let SumKey { own, rest, player } = self.keys[node as usize].clone();
        if !graph.has_room() {
            return Err(Stop::TooLarge.into());
        }
        self.store.step()?;
        // These are listed before any is linked, since a turn may end here.
        let state = &self.states[rest as usize];
        let states = match level {
            0 => Arena(&self.rest.0).options(state, Some(player), self.store)?,
            _ => Vec::new(),
        };
        self.store.count_nodes((level == 0).into());
        let (most, mut is_all, mut is_won) = (FIRST_OPTIONS << level.min(24), true, false);
        for (place, &part) in own.iter().enumerate() {
            is_all &= is_won
                || self.own_options((part, player), most, |nodes, option| {
                    let key = SumKey { own: replaced(&own, place, &option), rest, player: !player };
                    let option = nodes.node(key, graph)?;
                    is_won = graph.link(node, option);
                    Ok(is_won)
                })?;
        }
        for state in states {
            let next = self.states.len() as u32;
            let rest = *self.state_numbers.entry(state.clone()).or_insert(next);
            self.states.extend((rest == next).then_some(state));
            let option = self.node(SumKey { own: own.clone(), rest, player: !player }, graph)?;
            graph.link(node, option);
        }
        Ok(is_all)
    }

    fn is_misere(&self) -> bool {
        self.is_misere
    }

    fn solved(&mut self, node: u32, wins: bool) {
        if let Some((position, mover)) =
            self.lone(&self.keys[node as usize]).filter(|_| !self.has_mark)
        {
            self.lister.game.keep_wins(position, mover, self.is_misere, wins);
        }
    }
}
