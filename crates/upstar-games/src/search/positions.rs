//! A ruleset as the searches take it. Only this and `any::erase` are compiled anew for each game.

use upstar_base::Stop;
use upstar_search::{
    GameNumber, KeyWords, KeyedPart, MarginQuery, Notes, OrderWeights, PositionStack, Seen,
    Splitting, StackIndex, StackRange,
};
use upstar_value::{Margin, Player, Store, Value};

use super::Serials;
use super::numbered::Numbered;
use crate::rules::{KeyKind, Ruleset, Symmetry};

/// While options are listed, the limits are looked at once in so many.
const OPTIONS_PER_LOOK: usize = 64;

pub(crate) struct Positions<'a, R: Ruleset> {
    rules: &'a R,
    /// Whether either player may make any move. The game's theorems and guesses are then not used.
    shares_moves: bool,
    game: GameNumber,
    /// Needed only if the game has no keys.
    serials: Option<&'a Serials<R::Position>>,
    stack: Vec<R::Position>,
}

/// Which options are to be pushed.
struct Wanted<'a> {
    /// No more are, once the stack is so high.
    ceiling: usize,
    /// Options whose nim-values are in this array go to that set instead.
    unseen: Option<(&'a Numbered, &'a mut Seen)>,
    /// How many have been looked at.
    count: usize,
    /// What they are options of.
    part: StackIndex,
}

/// The position that stands for a part, and whether it is the negative.
#[inline(never)]
pub(crate) fn representative<R: Ruleset>(
    rules: &R,
    shares_moves: bool,
    part: &R::Position,
) -> (R::Position, bool) {
    symmetry(rules, shares_moves, part.clone()).into_parts()
}

#[inline(always)]
fn symmetry<R: Ruleset>(rules: &R, shares_moves: bool, part: R::Position) -> Symmetry<R::Position> {
    rules.symmetry(if shares_moves { rules.colourless(part) } else { part })
}

impl<'a, R: Ruleset> Positions<'a, R> {
    pub(crate) const HAS_KEYS: bool = !matches!(R::KEYS, KeyKind::Serial);

    pub(crate) fn new(
        rules: &'a R,
        shares_moves: bool,
        game: GameNumber,
        serials: Option<&'a Serials<R::Position>>,
    ) -> Self {
        Self { rules, shares_moves, game, serials, stack: Vec::with_capacity(16) }
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, position: &R::Position) {
        self.stack.push(position.clone());
    }

    /// The rules, unless all moves are shared.
    #[inline(always)]
    fn own_rules(&self) -> Option<&'a R> {
        if self.shares_moves { None } else { Some(self.rules) }
    }

    #[inline(always)]
    fn serials(&self) -> &'a Serials<R::Position> {
        self.serials.expect("a game without keys has serial numbers")
    }

    #[inline(always)]
    fn at(&self, place: StackIndex) -> &R::Position {
        &self.stack[place as usize]
    }

    #[inline(always)]
    fn all_at(&self, places: StackRange) -> &[R::Position] {
        &self.stack[places.start as usize..places.end as usize]
    }

    #[inline(always)]
    fn key(&self, part: &R::Position, work: u8) -> KeyWords {
        if Self::HAS_KEYS {
            KeyWords::of(self.rules.key(part))
        } else {
            KeyWords::of(self.serials().of(part, work))
        }
    }

    /// The part that a position is, if it is to be pushed next.
    #[inline(always)]
    fn part(&self, position: &R::Position, size: usize, long: &mut Vec<u64>) -> KeyedPart {
        let part = KeyedPart::new(self.game, self.key(position, 0), self.height(), size, long);
        if self.is_impartial() { part.own_negative() } else { part }
    }

    /// Pushes a part's representative, or the part itself if it is `kept`.
    #[inline(never)]
    fn push_with_symmetry(
        &mut self,
        position: R::Position,
        is_kept: bool,
        long: &mut Vec<u64>,
    ) -> KeyedPart {
        let kept = is_kept.then(|| position.clone());
        let symmetry = symmetry(self.rules, self.shares_moves, position);
        let is_own_negative = matches!(symmetry, Symmetry::OwnNegative(_));
        let (position, is_negative) = symmetry.into_parts();
        let part = self.part(&position, self.rules.size(&position), long);
        let part = if is_own_negative { part.own_negative() } else { part.negated_if(is_negative) };
        self.stack.push(kept.unwrap_or(position));
        if is_kept { part.as_it_lay() } else { part }
    }

    /// Pushes the sensible options that are wanted.
    #[inline(never)]
    fn push_options(
        &mut self,
        player: Player,
        wanted: &mut Wanted,
        store: &mut Store,
    ) -> Result<StackRange, Stop> {
        if !Self::HAS_KEYS {
            self.serials().trim(store.limits());
        }
        let (rules, part, start) = (self.rules, self.at(wanted.part).clone(), self.height());
        if self.shares_moves {
            for mover in &[player, !player] {
                self.push_each(rules.options(&part, *mover).into_iter(), wanted, store)?;
            }
        } else {
            self.push_each(rules.sensible_options(&part, player).into_iter(), wanted, store)?;
        }
        Ok(start..self.height())
    }

    /// Lists of one type share this code, as a game's options and its sensible options mostly do. With
    /// nested iterators, `try_for_each` is several times faster than a `for` loop.
    fn push_each(
        &mut self,
        mut options: impl Iterator<Item = R::Position>,
        wanted: &mut Wanted,
        store: &mut Store,
    ) -> Result<(), Stop> {
        if self.stack.len() == wanted.ceiling {
            return Ok(());
        }
        let end = options.try_for_each(|option| {
            wanted.count += 1;
            if wanted.count.is_multiple_of(OPTIONS_PER_LOOK) {
                self.make_room(wanted.part, store).map_err(Some)?;
            }
            if let Some(number) = self.rules.number(&option)
                && let Some((numbered, seen)) = &mut wanted.unseen
                && let Some(star) = numbered.get(number as usize)
            {
                seen.insert(star);
                return Ok(());
            }
            self.stack.push(option);
            if self.stack.len() == wanted.ceiling { Err(None) } else { Ok(()) }
        });
        end.err().flatten().map_or(Ok(()), Err)
    }

    /// Counts the work of listing some options of a part, and makes room for as many more.
    #[cold]
    fn make_room(&mut self, part: StackIndex, store: &mut Store) -> Result<(), Stop> {
        store.spend(OPTIONS_PER_LOOK as u64 / 4 + self.size(part).min(1 << 16) as u64 / 4)?;
        let stack = &mut self.stack;
        if stack.len() > StackIndex::MAX as usize / 2 {
            return Err(Stop::TooLarge);
        }
        let is_crowded = stack.capacity() - stack.len() < OPTIONS_PER_LOOK;
        store.limits().reserve(stack, if is_crowded { stack.len() } else { 0 })
    }
}

impl<R: Ruleset> PositionStack for Positions<'_, R> {
    fn is_impartial(&self) -> bool {
        self.shares_moves || self.rules.is_impartial()
    }

    fn height(&self) -> StackIndex {
        self.stack.len() as StackIndex
    }

    fn truncate(&mut self, height: StackIndex) {
        self.stack.truncate(height as usize);
    }

    fn options(
        &mut self,
        part: StackIndex,
        player: Player,
        store: &mut Store,
    ) -> Result<StackRange, Stop> {
        self.push_options(
            player,
            &mut Wanted { ceiling: usize::MAX, unseen: None, count: 0, part },
            store,
        )
    }

    fn unseen_options(
        &mut self,
        part: StackIndex,
        most: usize,
        seen: &mut Seen,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<StackRange, Stop> {
        seen.wants_notes = self.rules.number(self.at(part)).is_some();
        let unseen = seen.wants_notes.then(|| (&*notes.of::<Numbered>(), seen));
        let ceiling = self.stack.len().saturating_add(most);
        self.push_options(Player::Left, &mut Wanted { ceiling, unseen, count: 0, part }, store)
    }

    fn note_nimber(&self, position: StackIndex, star: u32, notes: &mut Notes, store: &Store) {
        if let Some(number) = self.rules.number(self.at(position)) {
            notes.of::<Numbered>().offer(number as usize, star, store.limits());
        }
    }

    fn split(
        &mut self,
        position: StackIndex,
        splitting: Splitting,
        parts: &mut Vec<KeyedPart>,
        long: &mut Vec<u64>,
    ) {
        let Splitting { small, keeps_orientation } = splitting;
        for position in self.rules.split(self.at(position).clone()) {
            let size = if Self::HAS_KEYS && small > 0 { self.rules.size(&position) } else { 0 };
            if (1..=usize::from(small)).contains(&size) {
                parts.push(self.part(&position, size, long).raw());
                self.stack.push(position);
            } else {
                parts.push(self.push_with_symmetry(position, keeps_orientation, long));
            }
        }
    }

    fn normalise(&mut self, part: StackIndex, long: &mut Vec<u64>) -> KeyedPart {
        self.push_with_symmetry(self.at(part).clone(), false, long)
    }

    fn renew_key(&mut self, part: &KeyedPart, work: u8, long: &mut Vec<u64>) -> Option<KeyedPart> {
        if Self::HAS_KEYS && !part.is_long() {
            return None;
        }
        // The representative of a representative may be another position, even its negative.
        let lying = self.at(part.place);
        let turned =
            part.keeps_orientation.then(|| representative(self.rules, self.shares_moves, lying));
        let position = turned.as_ref().map_or(lying, |(position, _)| position);
        Some(KeyedPart::new(self.game, self.key(position, work), part.place, 0, long))
    }

    fn alias(
        &mut self,
        part: StackIndex,
        notes: &mut Notes,
        long: &mut Vec<u64>,
    ) -> Option<KeyedPart> {
        let (key, is_negative) = self.rules.alias(self.at(part), notes)?.into_parts();
        let key = if self.shares_moves { key.with_shared_moves() } else { key };
        Some(
            KeyedPart::new(GameNumber::ALIAS, key, part, 0, long)
                .negated_if(is_negative && !self.is_impartial()),
        )
    }

    fn size(&self, position: StackIndex) -> usize {
        self.rules.size(self.at(position))
    }

    fn move_order(&self, position: StackIndex, player: Player) -> i32 {
        self.own_rules().map_or(0, |rules| rules.move_order(self.at(position), player))
    }

    fn rank_moves(&self, part: StackIndex, player: Player, options: &mut [i32]) -> OrderWeights {
        if let Some(rules) = self.own_rules() {
            let rank = rules.move_ranks(self.at(part), player);
            for option in options {
                *option = rank(self.at(*option as StackIndex));
            }
        } else {
            options.fill(0);
        }
        self.rules.order_weights()
    }

    fn move_hash(&self, part: StackIndex, option: StackIndex) -> u32 {
        KeyWords::of(self.rules.key(self.at(part)))
            .hash_of_change(&KeyWords::of(self.rules.key(self.at(option))))
    }

    fn closed_form(&self, part: StackIndex, store: &mut Store) -> Result<Option<Value>, Stop> {
        let Some(rules) = self.own_rules() else { return Ok(None) };
        rules.closed_form(self.at(part), store)
    }

    fn own_nimber(
        &self,
        part: StackIndex,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        let Some(rules) = self.own_rules() else { return Ok(None) };
        rules.own_nimber(self.at(part), notes, store)
    }

    fn bounds(&mut self, position: StackIndex, player: Player, sums: &mut Vec<StackRange>) {
        let Some(rules) = self.own_rules() else { return };
        let position = self.at(position).clone();
        for sum in rules.bounds(&position, player) {
            let start = self.height();
            self.stack.extend(sum);
            sums.push(start..self.height());
        }
    }

    fn margins(
        &self,
        part: StackIndex,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<[Margin; 2]>, Stop> {
        let Some(rules) = self.own_rules() else { return Ok(None) };
        rules.margins(self.at(part), notes, store)
    }

    fn sure_wins(
        &self,
        part: StackIndex,
        options: StackRange,
        query: &mut MarginQuery,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let Some(rules) = self.own_rules() else { return Ok(()) };
        rules.sure_wins(self.at(part), self.all_at(options), query, store)
    }
}
