//! A ruleset as the searches take it. This is all that is compiled anew for each game.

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
const OPTIONS_A_LOOK: usize = 64;

pub(crate) struct Positions<'a, R: Ruleset> {
    rules: &'a R,
    game: GameNumber,
    serials: &'a Serials<R::Position>,
    stack: Vec<R::Position>,
}

impl<'a, R: Ruleset> Positions<'a, R> {
    const HAS_KEYS: bool = !matches!(R::KEYS, KeyKind::Serial);

    pub(crate) fn new(
        rules: &'a R,
        game: GameNumber,
        serials: &'a Serials<R::Position>,
        root: R::Position,
    ) -> Self {
        let mut stack = Vec::with_capacity(16);
        stack.push(root);
        Self { rules, game, serials, stack }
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
            KeyWords::of(self.serials.of(part, work))
        }
    }

    /// The part that a position is, if it is to be pushed next.
    #[inline(always)]
    fn part(&self, position: &R::Position, size: usize, long: &mut Vec<u64>) -> KeyedPart {
        let part = KeyedPart::new(self.game, self.key(position, 0), self.height(), size, long);
        if self.rules.is_impartial() { part.own_negative() } else { part }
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
        let symmetry = self.rules.symmetry(position);
        let is_own_negative = matches!(symmetry, Symmetry::OwnNegative(_));
        let (position, is_negative) = symmetry.into_parts();
        let part = self.part(&position, self.rules.size(&position), long);
        let part = if is_own_negative { part.own_negative() } else { part.negated_if(is_negative) };
        self.stack.push(kept.unwrap_or(position));
        if is_kept { part.as_it_lay() } else { part }
    }

    /// Pushes the sensible options that are wanted, but no more than `most`.
    #[inline(always)]
    fn push_options(
        &mut self,
        (part, player): (StackIndex, Player),
        most: usize,
        store: &mut Store,
        mut is_wanted: impl FnMut(&R::Position) -> bool,
    ) -> Result<StackRange, Stop> {
        if !Self::HAS_KEYS {
            self.serials.trim(store.limits());
        }
        let (part, start, mut count) = (self.at(part).clone(), self.stack.len(), 0usize);
        let end = self.rules.visit_options(&part, player, |option| {
            count += 1;
            if count.is_multiple_of(OPTIONS_A_LOOK) {
                make_room(&mut self.stack, self.rules.size(&part), store).map_err(Some)?;
            }
            if is_wanted(&option) {
                self.stack.push(option);
            }
            if self.stack.len() - start == most { Err(None) } else { Ok(()) }
        });
        end.err().flatten().map_or(Ok(()), Err)?;
        Ok(start as StackIndex..self.height())
    }
}

/// Counts the work of listing some options, and makes room for as many more.
#[cold]
fn make_room<P>(stack: &mut Vec<P>, size: usize, store: &mut Store) -> Result<(), Stop> {
    store.spend(OPTIONS_A_LOOK as u64 / 4 + size.min(1 << 16) as u64 / 4)?;
    if stack.len() > StackIndex::MAX as usize / 2 {
        return Err(Stop::TooLarge);
    }
    let is_crowded = stack.capacity() - stack.len() < OPTIONS_A_LOOK;
    store.limits().reserve(stack, if is_crowded { stack.len() } else { 0 })
}

impl<R: Ruleset> PositionStack for Positions<'_, R> {
    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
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
        self.push_options((part, player), usize::MAX, store, |_| true)
    }

    fn unseen_options(
        &mut self,
        part: StackIndex,
        most: usize,
        seen: &mut Seen,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<StackRange, Stop> {
        let rules = self.rules;
        seen.wants_notes = rules.number(self.at(part)).is_some();
        let numbered = seen.wants_notes.then(|| &*notes.of::<Numbered>());
        self.push_options((part, Player::Left), most, store, |option| {
            let star = rules.number(option).and_then(|number| numbered?.get(number as usize));
            star.map(|star| seen.insert(star)).is_none()
        })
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
        let mut position = self.at(part.place).clone();
        if part.keeps_orientation {
            (position, _) = self.rules.symmetry(position).into_parts();
        }
        Some(KeyedPart::new(self.game, self.key(&position, work), part.place, 0, long))
    }

    fn alias(
        &mut self,
        part: StackIndex,
        notes: &mut Notes,
        long: &mut Vec<u64>,
    ) -> Option<KeyedPart> {
        let (key, is_negative) = self.rules.alias(self.at(part), notes)?.into_parts();
        Some(
            KeyedPart::new(GameNumber::ALIAS, key, part, 0, long)
                .negated_if(is_negative && !self.is_impartial()),
        )
    }

    fn size(&self, position: StackIndex) -> usize {
        self.rules.size(self.at(position))
    }

    fn move_order(&self, position: StackIndex, player: Player) -> i32 {
        self.rules.move_order(self.at(position), player)
    }

    fn rank_moves(&self, part: StackIndex, player: Player, options: &mut [i32]) -> OrderWeights {
        let rank = self.rules.move_ranks(self.at(part), player);
        options.iter_mut().for_each(|option| *option = rank(self.at(*option as StackIndex)));
        self.rules.order_weights()
    }

    fn move_hash(&self, part: StackIndex, option: StackIndex) -> u32 {
        KeyWords::of(self.rules.key(self.at(part)))
            .hash_of_change(&KeyWords::of(self.rules.key(self.at(option))))
    }

    fn closed_form(&self, part: StackIndex, store: &mut Store) -> Result<Option<Value>, Stop> {
        self.rules.closed_form(self.at(part), store)
    }

    fn own_nimber(
        &self,
        part: StackIndex,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        self.rules.own_nimber(self.at(part), notes, store)
    }

    fn bounds(&mut self, position: StackIndex, player: Player, sums: &mut Vec<StackRange>) {
        let position = self.at(position).clone();
        for sum in self.rules.bounds(&position, player) {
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
        self.rules.margins(self.at(part), notes, store)
    }

    fn sure_wins(
        &self,
        part: StackIndex,
        options: StackRange,
        query: &mut MarginQuery,
        store: &mut Store,
    ) -> Result<(), Stop> {
        self.rules.sure_wins(self.at(part), self.all_at(options), query, store)
    }
}
