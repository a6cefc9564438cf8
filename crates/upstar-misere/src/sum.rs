//! Questions about a sum under misère play. Nim heaps are kept apart, since they may be of any size.

use dashu_int::UBig;
use either::Either;
use upstar_base::Stop;
use upstar_value::{Player, Store};

use super::forms::{FormId, MOST_OPTIONS};
use super::nim::Tame;
use super::parts::{Component, PartId};
use super::search::MisereSolver;
use super::structure::Structure;
use super::{Genus, MisereForm};

/// The moves in a Nim heap of this size are not worth trying one by one.
pub const TALL: UBig = UBig::from_word(64);

/// A sum of Nim heaps of any size, and of other parts.
#[derive(Clone)]
pub struct MisereSum<C> {
    pub nim_heaps: Vec<UBig>,
    pub others: Vec<C>,
}

impl<C: Component> MisereSum<C> {
    fn is_impartial(&self) -> bool {
        self.others.iter().all(C::is_impartial)
    }

    /// The sum without one of its Nim heaps.
    fn without(&self, heap: &UBig) -> Self {
        let mut rest = self.clone();
        let index = rest.nim_heaps.iter().position(|other| other == heap);
        rest.nim_heaps.swap_remove(index.expect("the sum has this heap"));
        rest
    }

    fn tall_heap(&self) -> Option<&UBig> {
        self.nim_heaps.iter().max().filter(|heap| **heap >= TALL)
    }
}

/// Except for `wins_first`, these take only impartial sums.
impl<C: Component> MisereSolver<C> {
    pub fn wins_first(
        &mut self,
        sum: &MisereSum<C>,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let mover = (!sum.is_impartial()).then_some(player);
        if let (None, Some(heap)) = (mover, sum.tall_heap()) {
            return Ok(self.misere_value(&sum.without(heap), store)? != *heap);
        }
        let terms = self.terms(sum, store)?;
        self.wins_in_turns(&terms, mover, store)
    }

    /// The one Nim heap whose sum with this the second player wins.
    pub(super) fn misere_value(
        &mut self,
        sum: &MisereSum<C>,
        store: &mut Store,
    ) -> Result<UBig, Stop> {
        if (sum.others.is_empty() || sum.tall_heap().is_some())
            && let Some(tame) = self.tame(sum, store)?
        {
            return Ok(tame.misere_value());
        }
        let terms = self.terms(sum, store)?;
        for heap in 0..MOST_OPTIONS {
            if !self.wins_in_turns(&[&terms[..], &[heap]].concat(), None, store)? {
                return Ok(heap.into());
            }
        }
        Err(Stop::TooLarge)
    }

    /// The size to which a winning move cuts this Nim heap of the sum, if there is such a move.
    pub fn winning_size(
        &mut self,
        sum: &MisereSum<C>,
        heap: &UBig,
        store: &mut Store,
    ) -> Result<Option<UBig>, Stop> {
        let mut rest = sum.without(heap);
        let Some(short) = u8::try_from(heap).ok().filter(|_| *heap < TALL) else {
            return Ok(Some(self.misere_value(&rest, store)?).filter(|size| size < heap));
        };
        // The misère nim-value of the rest may be as tall as one of its heaps.
        for size in (0..short).map(UBig::from) {
            rest.nim_heaps.push(size);
            if !self.wins_first(&rest, Player::Left, store)? {
                return Ok(rest.nim_heaps.pop());
            }
            rest.nim_heaps.pop();
        }
        Ok(None)
    }

    pub fn genus(&mut self, sum: &MisereSum<C>, store: &mut Store) -> Result<Genus, Stop> {
        if let Some(tame) = self.tame(sum, store)? {
            return Ok(Genus::of_tame(&tame));
        }
        let terms = self.terms(sum, store)?;
        let form = self.parts.form_of_sum(&terms, store)?;
        self.parts.forms.genus(form, store)
    }

    pub fn canonical_form(
        &mut self,
        sum: &MisereSum<C>,
        store: &mut Store,
    ) -> Result<MisereForm, Stop> {
        let form = self.canonical(sum, store)?;
        form.either(|heap| Ok(MisereForm::Heap(heap)), |form| self.parts.forms.tree(form, store))
    }

    /// The height of the canonical form.
    pub fn birthday(&mut self, sum: &MisereSum<C>, store: &mut Store) -> Result<UBig, Stop> {
        let form = self.canonical(sum, store)?;
        Ok(form.left_or_else(|form| self.parts.forms.facts(form).birthday.into()))
    }

    /// Whether the two have the same outcome beside every impartial game.
    pub fn are_equal(
        &mut self,
        a: &MisereSum<C>,
        b: &MisereSum<C>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        Ok(self.canonical(a, store)? == self.canonical(b, store)?)
    }

    /// The form with `*` in the place of each 0 at the ends of the canonical form.
    pub fn mate(&mut self, sum: &MisereSum<C>, store: &mut Store) -> Result<MisereForm, Stop> {
        let form = self.form(sum, store)?;
        let mate = Structure::new(&mut self.parts.forms).mate(form, store)?;
        self.parts.forms.tree(mate, store)
    }

    /// A form beside which the second player wins just one of two sums, unless they are equal.
    pub fn distinguish(
        &mut self,
        sums: [&MisereSum<C>; 2],
        store: &mut Store,
    ) -> Result<Option<MisereForm>, Stop> {
        let (g, h) = (self.form(sums[0], store)?, self.form(sums[1], store)?);
        let forms = &mut self.parts.forms;
        let test = match [g, h].map(|form| forms.facts(form).misere_value) {
            _ if g == h => return Ok(None),
            [own, other] if own != other => FormId::heap(own.min(other))?,
            _ => Structure::new(forms).test([g, h], store)?,
        };
        forms.tree(test, store).map(Some)
    }

    /// The terms of all sums that equal this one, but for `0`, `*` and what either of those leaves of it.
    pub fn proper_parts(
        &mut self,
        sum: &MisereSum<C>,
        store: &mut Store,
    ) -> Result<Vec<MisereForm>, Stop> {
        let whole = self.form(sum, store)?;
        Structure::new(&mut self.parts.forms).proper_parts(whole, store)
    }

    fn form(&mut self, sum: &MisereSum<C>, store: &mut Store) -> Result<FormId, Stop> {
        self.canonical(sum, store)?.either(|heap| FormId::heap(&heap), Ok)
    }

    /// The canonical form: a Nim heap of any size, or else a form that is no Nim heap.
    pub(super) fn canonical(
        &mut self,
        sum: &MisereSum<C>,
        store: &mut Store,
    ) -> Result<Either<UBig, FormId>, Stop> {
        if let Some(heap) = self.as_tall_heap(sum, store)? {
            return Ok(Either::Left(heap));
        }
        let terms = self.terms(sum, store)?;
        let form = self.parts.form_of_sum(&terms, store)?;
        Ok(form.as_heap().map_or(Either::Right(form), |heap| Either::Left(heap.into())))
    }

    /// The one heap that the sum equals, if it has a tall heap and the rest is `0` or `*1`.
    fn as_tall_heap(
        &mut self,
        sum: &MisereSum<C>,
        store: &mut Store,
    ) -> Result<Option<UBig>, Stop> {
        let Some(heap) = sum.tall_heap() else { return Ok(None) };
        let terms = self.terms(&sum.without(heap), store)?;
        let rest = self.parts.form_of_sum(&terms, store)?.as_heap();
        Ok(rest.filter(|&rest| rest < 2).map(|rest| heap ^ UBig::from(rest)))
    }

    /// The sum as a tame game, if each of its parts is one.
    fn tame(&mut self, sum: &MisereSum<C>, store: &mut Store) -> Result<Option<Tame>, Stop> {
        let mut total = Tame::of_heaps(&sum.nim_heaps);
        for part in &sum.others {
            let term = self.parts.term(part.clone(), store)?;
            let form = self.parts.form(term, store)?;
            let Some(tame) = self.parts.forms.facts(form).tame() else { return Ok(None) };
            total = total.plus(tame);
        }
        Ok(Some(total))
    }

    fn terms(&mut self, sum: &MisereSum<C>, store: &mut Store) -> Result<Vec<PartId>, Stop> {
        store.spend((sum.nim_heaps.len() + sum.others.len()) as u64)?;
        let heap = |heap: &UBig| heap.try_into().ok().filter(|&size: &PartId| size < MOST_OPTIONS);
        let heaps = sum.nim_heaps.iter().map(|size| heap(size).ok_or(Stop::TooLarge));
        heaps.chain(sum.others.iter().map(|part| self.parts.term(part.clone(), store))).collect()
    }
}
