//! Guessing: each heap gets the least common value that no rare heap or unsplit move gives it.
//!
//! Most terms are *far*: they reach back past a whole step of heaps, so [any thread](super::far) can
//! collect them. They are collected once for each size that is split, however many digits split it.

use rayon::ThreadPool;
use upstar_base::{Limits, Stop};

use super::alone::Alone;
use super::far::{FarWorker, Tier};
use super::near::{GuessedHeaps, Near};
use super::plan::{MOST_SHARED_PLACES, PAGE, Plan, shares_splits};
use super::sweep::SweptTerms;
use crate::method::marks::{Term, unite};
use crate::method::pipeline::{self, Job};
use crate::rules::HeapRules;
use crate::simd::MOST_LANES;

/// The heaps in a step of the pipeline.
const STEP: usize = MOST_LANES;
/// The near terms reach less than this far back.
const NEAR: usize = STEP + MOST_SHARED_PLACES;
/// With fewer pages to sweep for each heap, it costs least to treat every term as near.
const FEWEST_FAR_PAGES: usize = 160;
/// When a heap's far terms take fewer cycles, handing out a step costs more than it saves.
const LEAST_SHARED_COST: f64 = 50.0;

/// All terms here are nearest first, and have codes for values.
pub(super) struct Guesser {
    plan: Plan,
    splitting_places: Vec<usize>,
    last_place: usize,
    /// The terms that turn a common heap into a common option.
    terms: Vec<Term>,
    /// If digits share their splits, the terms of the first splitting digit.
    shared: Option<Vec<Term>>,
    alone: Alone,
    near: Near,
    workers: Vec<FarWorker>,
}

impl Guesser {
    pub(super) fn new(
        rules: &HeapRules,
        plan: &Plan,
        rare: impl Iterator<Item = (usize, u16)>,
    ) -> Self {
        let (places, rare) = (rules.places_leaving(2), Vec::from_iter(rare));
        let splits =
            |&place: &usize| rare.iter().map(move |&(heap, value)| Term::new(heap + place, value));
        let coded = |term: Term| Term { value: plan.mask.short_code(term.value), ..term };
        let unsplit = rules.places_leaving(1).into_iter().map(|place| Term::new(place, 0));
        let kept = unsplit.clone().filter(|term| plan.mask.keeps_class_over(term.back as usize));
        let mut terms = Vec::from_iter(places.iter().flat_map(splits).chain(kept).map(coded));
        terms.sort_unstable();
        terms.dedup();
        let alone = Alone::new(plan, places.iter().flat_map(splits).chain(unsplit).collect());
        Self {
            plan: plan.clone(),
            last_place: rules.last_place(),
            shared: shares_splits(rules).then(|| splits(&places[0]).map(coded).collect()),
            near: Near::new(plan, &terms, NEAR),
            splitting_places: places,
            terms,
            alone,
            workers: Vec::new(),
        }
    }

    pub(super) fn follow(&mut self, plan: &Plan) {
        if plan.width != self.plan.width {
            self.near = Near::new(plan, &self.terms, NEAR);
            self.workers.clear();
        }
        self.plan = plan.clone();
    }

    /// Takes in a rare heap, which lies beyond every near term.
    pub(super) fn add_rare(&mut self, heap: usize, value: u16) {
        let code = self.plan.mask.short_code(value);
        for place in &self.splitting_places {
            self.alone.add(Term::new(heap + place, value));
            let term = Term::new(heap + place, code);
            self.terms.insert(self.terms.partition_point(|other| *other < term), term);
        }
        if let Some(shared) = &mut self.shared {
            shared.push(Term::new(heap + self.splitting_places[0], code));
        }
    }

    pub(super) fn forget_from(&mut self, heap: usize) {
        self.workers.iter_mut().for_each(|worker| worker.planes.truncate(heap));
    }

    /// Extends the `guesses`, which follow the `values`, up to heap `end` or up to a heap whose
    /// guess is beyond the plan's codes.
    pub(super) fn guess(
        &mut self,
        (values, last_rare): (&[u16], usize),
        guesses: &mut Vec<u16>,
        end: usize,
        limits: &Limits,
        pool: Option<&ThreadPool>,
    ) -> Result<(), Stop> {
        // Just after a rare heap, some of its terms would need a part below 1, so go heap by heap.
        for heap in values.len() + guesses.len()..end.min(last_rare + self.last_place + 1) {
            let Some(code) = self.alone.guess([values, guesses, &[]]) else { return Ok(()) };
            guesses.push(self.alone.common[code][heap % 2]);
        }
        let first = values.len() + guesses.len();
        if first >= end {
            return Ok(());
        }
        let pool = pool.filter(|_| self.plan.far_cost >= LEAST_SHARED_COST);
        let threads = pool.map_or(1, ThreadPool::current_num_threads);
        self.workers.resize_with(self.workers.len().max(threads), || FarWorker::new(&self.plan));
        let reach = self.terms.last().map_or(0, |term| term.back as usize);
        for FarWorker { planes, .. } in &mut self.workers[..threads] {
            planes.hold(first.saturating_sub(reach + 1)..end, (values, last_rare), limits)?;
            planes.catch_up(0, values);
            planes.catch_up(values.len(), guesses);
        }
        self.guess_held(values, guesses, end - first, pool);
        Ok(())
    }

    fn guess_held(
        &mut self,
        values: &[u16],
        guesses: &mut Vec<u16>,
        count: usize,
        pool: Option<&ThreadPool>,
    ) {
        let threads = pool.map_or(1, ThreadPool::current_num_threads);
        let Self { plan, terms, near, alone, workers, .. } = self;
        let (far, places) = match &self.shared {
            Some(shared) => (&shared[..], &self.splitting_places[..]),
            None => (&terms[..], &self.splitting_places[..1]),
        };
        let (far, shifts) =
            (&far[Term::nearer_than(far, STEP)..], places.iter().map(|place| place - places[0]));
        let (first, bytes, width) =
            (values.len() + guesses.len(), plan.set_bytes(), plan.covered());
        let has_far =
            !plan.pushes() || far.len() * places.len() * width.div_ceil(PAGE) >= FEWEST_FAR_PAGES;
        let reach = if has_far { NEAR } else { usize::MAX };
        let swept = SweptTerms::new(&terms[..Term::nearer_than(terms, reach)]);
        let mut guess = |leader: &mut FarWorker, guesses: &mut Vec<u16>, count, far: &[u8]| {
            let (planes, alone) = (&mut leader.planes, &mut *alone);
            let span =
                GuessedHeaps { values, guesses, count, far, width, near: &swept, planes, alone };
            near.guess(span, bytes)
        };
        if !has_far {
            guess(&mut workers[0], guesses, count, &[]);
            return;
        }

        let (leads, tiers) = tiers(plan, far, threads);
        // The sets of the sizes that a step's heaps split: those of the step, and a few before it.
        let (lanes, mut sizes) = (plan.simd.lanes(), vec![0; 2 * STEP * bytes]);
        for tier in tiers.iter().filter(|_| places.len() > 1 && !far.is_empty()) {
            let sets = workers[0].sets(plan, tier, first - lanes, lanes);
            unite(&mut sizes[(2 * STEP - lanes) * bytes..], &sets);
        }
        let prepare = |worker: &mut FarWorker, job: Job<'_>| {
            let held = (worker.planes.end() - first) / STEP;
            job.finished_from(held).for_each(|values| worker.planes.record(values));
            worker.sets(plan, &tiers[job.tier], first + job.step * STEP, STEP)
        };
        let finish = |leader: &mut FarWorker, step: usize, mut prepared: Vec<Vec<u8>>| {
            let mut sets = prepared.swap_remove(0);
            prepared.iter().for_each(|others| unite(&mut sets, others));
            if places.len() > 1 {
                sizes.copy_within(STEP * bytes.., 0);
                sizes[STEP * bytes..].copy_from_slice(&sets);
                (shifts.clone().skip(1))
                    .for_each(|shift| unite(&mut sets, &sizes[(STEP - shift) * bytes..]));
            }
            let known = guesses.len();
            guess(leader, guesses, STEP.min(count - step * STEP), &sets)?;
            Some(guesses[known..].to_vec())
        };
        pipeline::run(
            count.div_ceil(STEP),
            &leads,
            (pool, &mut workers[..threads]),
            prepare,
            finish,
        );
    }
}

/// Divides the far terms by how far they reach, so that there are enough jobs for the threads, and
/// gives each tier's lead. Terms that reach `k` steps back can be collected `k - 1` steps ahead.
fn tiers<'a>(plan: &Plan, mut terms: &'a [Term], threads: usize) -> (Vec<usize>, Vec<Tier<'a>>) {
    let (mut steps, mut tiers) = (1, Vec::new());
    while steps < 2 * threads - 1 {
        let nearer;
        (nearer, terms) = terms.split_at(Term::nearer_than(terms, 4 * steps * STEP));
        tiers.push((steps - 1, Tier::new(plan, nearer)));
        steps *= 4;
    }
    tiers.push((steps - 1, Tier::new(plan, terms)));
    tiers.into_iter().unzip()
}
