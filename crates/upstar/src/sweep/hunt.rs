//! A search for periods among many heap games, which spends a budget where one is likeliest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use hashbrown::HashMap;
use upstar_base::sort::sort_by_key;
use upstar_base::{Limits, Progress, Stop, grouped};
use upstar_heap::{HeapRules, Simd};

use super::attempt::{Attempt, Finding};
use super::{Codes, Shard};

/// Every game is given this long first.
const FIRST_ATTEMPT: Duration = Duration::from_millis(10);
/// Each attempt starts again from heap 0, so that no game holds memory while it waits. With each
/// this many times longer than the last, the earlier ones take a quarter of a game's time.
const GROWTH: u32 = 4;
const TICK: Duration = Duration::from_millis(100);

/// Shares a budget of time among heap games, in attempts that grow longer.
///
/// Codes with one [standard form](HeapRules::standard_form) are one game. Each game has a first short
/// attempt. After that the next goes to the game that has had least time for its
/// [odds](Finding::odds). [`Self::run`] makes the attempts on this machine, but they may be made
/// anywhere, between [`Self::next_attempt`] and [`Self::record`].
///
/// ```
/// use std::{ops::ControlFlow, time::Duration};
/// use upstar::sweep::{Codes, Hunt, Shard};
/// use upstar::{Limits, heap::Simd};
///
/// let (codes, limits) = (Codes::new(0, ["0.07".parse()?, "0.137".parse()?])?, Limits::new());
/// let mut hunt = Hunt::new(&codes, Shard::default(), Duration::from_secs(60), &limits)?;
/// hunt.run(Simd::best(), &limits, |_| ControlFlow::Continue(()))?;
/// let found = Vec::from_iter(hunt.findings());
/// assert_eq!((&*found[0].rules, found[0].period), ("0.137", Some(34)));
/// assert_eq!(found[0].same.as_deref(), Some("0.07+1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hunt {
    games: Vec<HuntedGame>,
    by_code: HashMap<String, usize>,
    /// Games with the cost that ranks them. An entry counts only while its game has that cost.
    queue: BinaryHeap<Reverse<(u128, usize)>>,
    limit: Option<u64>,
    budget: Duration,
    spent: Duration,
    /// The time of the attempts that are under way.
    reserved: Duration,
}

#[derive(Clone, Debug)]
struct HuntedGame {
    rules: HeapRules,
    /// The other codes of the game, as [`Finding::same`] spells them.
    same: Vec<String>,
    /// From the attempt that went furthest.
    best: Option<Finding>,
    /// The time of its longest attempt.
    longest: Duration,
    /// How often it has run out of memory since the limits were set.
    memory_stops: u8,
    /// Its priority in the queue, where the least comes first; `None` while it is being tried, and once it is given up.
    cost: Option<u128>,
    /// The time of its attempt that is under way.
    reserved: Duration,
}

impl Hunt {
    /// The hunt through one shard of the games that these codes are. The `budget` is for the time
    /// of all attempts together, on whatever threads.
    pub fn new(
        codes: &Codes,
        shard: Shard,
        budget: Duration,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let (mut classes, mut by_form) = (Vec::<Vec<_>>::new(), HashMap::new());
        for (number, rules) in (0..).map_while(|number| Some((number, codes.get(number)?))) {
            limits.report(|| {
                Progress::new("codes merged", number, Some(codes.count()), String::new())
            });
            limits.check()?;
            let (form, shift) = rules.standard_form(&limits.without_progress())?;
            let class = *by_form.entry(form).or_insert(classes.len());
            classes.resize_with(classes.len().max(class + 1), Vec::new);
            classes[class].push((shift, rules));
        }
        let held = (0..).zip(classes).filter(|class| shard.holds(class.0));
        let games = Vec::from_iter(held.map(|(_, codes)| HuntedGame::new(codes)));
        Ok(Self {
            by_code: games.iter().map(|game| game.rules.to_string()).zip(0..).collect(),
            queue: (0..games.len()).map(|game| Reverse((0, game))).collect(),
            games,
            limit: None,
            budget,
            spent: Duration::ZERO,
            reserved: Duration::ZERO,
        })
    }

    /// Gives up on a game after this heap.
    #[must_use]
    pub fn with_limit(self, limit: Option<u64>) -> Self {
        Self { limit, ..self }
    }

    /// How many codes there are, and how many games they are.
    pub fn size(&self) -> [usize; 2] {
        [self.games.iter().map(|game| 1 + game.same.len()).sum(), self.games.len()]
    }

    /// The time of all the attempts that have been recorded.
    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// The best finding for each game that has been tried, in the order of the codes.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.games.iter().filter_map(|game| game.best.as_ref())
    }

    /// The attempt to make next, if any fits the budget. Once another is recorded there may be more.
    pub fn next_attempt(&mut self) -> Option<Attempt> {
        let left = self.budget.saturating_sub(self.spent + self.reserved);
        let (mut too_long, mut attempt) = (Vec::new(), None);
        while attempt.is_none()
            && left >= FIRST_ATTEMPT
            && let Some(Reverse((cost, index))) = self.queue.pop()
        {
            let game = &mut self.games[index];
            if game.cost != Some(cost) {
                continue;
            }
            // With less than twice its longest time, a game would mostly repeat that attempt.
            if left < 2 * game.longest {
                too_long.push(Reverse((cost, index)));
                continue;
            }
            let time = game.next_time().min(left);
            (game.cost, game.reserved) = (None, time);
            self.reserved += time;
            attempt = Some(Attempt::new(game.rules.clone(), time, self.limit));
        }
        self.queue.extend(too_long);
        attempt
    }

    /// Takes in the finding of an attempt, perhaps of an earlier run, and fills in its other codes.
    /// Says whether its game is in this hunt.
    pub fn record(&mut self, finding: &mut Finding) -> bool {
        let Some(&index) = self.by_code.get(&finding.rules) else { return false };
        let game = &mut self.games[index];
        finding.same = (!game.same.is_empty()).then(|| game.same.join(" "));
        self.reserved -= std::mem::take(&mut game.reserved);
        self.spent = self.spent.saturating_add(finding.time());
        game.longest = game.longest.max(finding.time());
        game.memory_stops =
            game.memory_stops.saturating_add((finding.stopped == Some(Stop::Memory)).into());
        let reach = |finding: &Finding| (finding.is_proved(), finding.checked_to);
        if game.best.as_ref().is_none_or(|best| reach(finding) >= reach(best)) {
            game.best = Some(finding.clone());
        }
        // Running out of memory once may be the fault of a game on another thread.
        let is_open =
            !matches!(finding.stopped, None | Some(Stop::TooLarge)) && game.memory_stops < 2;
        game.cost = None;
        if is_open {
            self.enqueue(index);
        }
        true
    }

    fn enqueue(&mut self, index: usize) {
        let game = &mut self.games[index];
        let odds = game.best.as_ref().map_or(0, Finding::odds);
        let cost = game.next_time().as_millis().saturating_mul(odds.into());
        game.cost = Some(cost);
        self.queue.push(Reverse((cost, index)));
    }

    /// Whether some game is waiting for more of a budget than is left.
    pub fn wants_more(&self) -> bool {
        self.games.iter().any(|game| game.cost.is_some())
    }

    /// Makes attempts on the threads of the `limits` until the budget is spent, no game is left or
    /// `take` breaks. It is given each finding.
    pub fn run(
        &mut self,
        simd: Simd,
        limits: &Limits,
        mut take: impl FnMut(&Finding) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        // These limits may allow more memory than those of the findings so far.
        for index in 0..self.games.len() {
            if std::mem::take(&mut self.games[index].memory_stops) >= 2 {
                self.enqueue(index);
            }
        }
        let (is_over, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let helper_limits = &limits.for_helper(Arc::clone(&is_over));
        let (mut busy, mut result) = (0, Ok(()));
        thread::scope(|scope| {
            loop {
                result = result.and(limits.check_time().map(drop));
                is_over.fetch_or(result.is_err(), Relaxed);
                while result.is_ok()
                    && !is_over.load(Relaxed)
                    && busy < limits.threads()
                    && let Some(attempt) = self.next_attempt()
                {
                    let sender = sender.clone();
                    let make = AssertUnwindSafe(move || attempt.make(simd, helper_limits));
                    let work = move || drop(sender.send(catch_unwind(make)));
                    match thread::Builder::new().spawn_scoped(scope, work) {
                        Ok(_) => busy += 1,
                        Err(_) => result = Err(Stop::Memory),
                    }
                }
                if busy == 0 {
                    return result;
                }
                limits.report(|| self.progress());
                if let Ok(made) = receiver.recv_timeout(TICK) {
                    is_over.fetch_or(made.is_err(), Relaxed);
                    let mut finding = made.unwrap_or_else(|panic| resume_unwind(panic));
                    busy -= 1;
                    self.record(&mut finding);
                    is_over.fetch_or(take(&finding).is_break(), Relaxed);
                }
            }
        })
    }

    /// How much of the budget is spent, and what it has found.
    pub fn progress(&self) -> Progress {
        let proved = self.findings().filter(|finding| finding.is_proved()).count() as u64;
        let note =
            format!("{} of {} games proved", grouped(proved), grouped(self.games.len() as u64));
        let (spent, budget) = (self.spent.as_secs(), self.budget.as_secs());
        Progress::new("seconds of the budget", spent, Some(budget), note)
    }
}

impl HuntedGame {
    /// From its codes with their shifts. The first with the least shift stands for them all.
    fn new(mut codes: Vec<(u64, HeapRules)>) -> Self {
        sort_by_key(&mut codes, |&(shift, _)| shift);
        let (least, rules) = codes.remove(0);
        let spell = |(shift, code): (u64, HeapRules)| match shift - least {
            0 => code.to_string(),
            shift => format!("{code}+{shift}"),
        };
        let same = codes.into_iter().map(spell).collect();
        let [longest, reserved] = [Duration::ZERO; 2];
        Self { rules, same, best: None, longest, memory_stops: 0, cost: Some(0), reserved }
    }

    fn next_time(&self) -> Duration {
        (GROWTH * self.longest).max(FIRST_ATTEMPT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hunt(codes: &str, seconds: u64) -> Hunt {
        let codes = Codes::new(0, codes.split(' ').map(|code| code.parse().unwrap())).unwrap();
        Hunt::new(&codes, Shard::default(), Duration::from_secs(seconds), &Limits::new()).unwrap()
    }

    /// Makes each attempt through one heap, and pretends that its time ran out there.
    fn simulate(hunt: &mut Hunt) -> Vec<Finding> {
        let (mut findings, mut known) = (Vec::new(), HashMap::new());
        while let Some(Attempt { rules, time, .. }) = hunt.next_attempt() {
            let attempt = Attempt::new(rules.clone(), Duration::MAX, Some(3000));
            let made =
                known.entry(rules).or_insert_with(|| attempt.make(Simd::best(), &Limits::new()));
            let stopped = (!made.is_proved()).then_some(Stop::Timeout);
            let mut finding = Finding { seconds: time.as_secs_f64(), stopped, ..made.clone() };
            assert!(hunt.record(&mut finding));
            findings.push(finding);
        }
        findings
    }

    #[test]
    fn the_budget_goes_to_games_with_few_rare_heaps() {
        let mut hunt = hunt("0.007 0.6 0.37 0.104 0.77", 1000);
        let findings = simulate(&mut hunt);
        let time =
            |code| findings.iter().filter(|row| row.rules == code).map(|row| row.seconds).sum();
        let [dense, officers, sparse, kayles]: [f64; 4] =
            ["0.007", "0.37", "0.104", "0.77"].map(time);
        assert!(
            sparse > 500.0 && sparse > 3.0 * officers && sparse > 3.0 * dense && kayles == 0.01
        );
        assert!((950..=1000).contains(&hunt.spent().as_secs()), "{:?}", hunt.spent());
        assert_eq!(hunt.size(), [5, 4]);
    }

    #[test]
    fn what_no_theorem_covers_comes_last() {
        let findings = simulate(&mut hunt("grundy 0.3F 0.007", 10));
        let attempts = |code| findings.iter().filter(|row| row.rules == code).count();
        assert!(attempts("0.007") > attempts("grundy").max(attempts("0.3F")));
    }

    #[test]
    fn a_resumed_hunt_makes_the_attempts_of_an_unbroken_one() {
        let mut whole = simulate(&mut hunt("0.6 0.104 0.77 0.167", 100));
        let mut resumed = hunt("0.6 0.104 0.77 0.167", 100);
        assert!(whole[..9].iter_mut().all(|finding| resumed.record(finding)));
        assert_eq!(simulate(&mut resumed), whole[9..]);
        assert!(!hunt("0.16", 1).record(&mut whole[0]));
    }

    #[test]
    fn shards_divide_the_games_and_keep_their_codes_together() {
        let (codes, limits) = (Codes::new(3, []).unwrap(), Limits::new());
        let size =
            |shard: &str| Hunt::new(&codes, shard.parse().unwrap(), TICK, &limits).unwrap().size();
        let ([codes, games], [first, second]) = (size("1/1"), [size("1/2"), size("2/2")]);
        assert_eq!([511, codes, games], [codes, first[0] + second[0], first[1] + second[1]]);
    }
}
