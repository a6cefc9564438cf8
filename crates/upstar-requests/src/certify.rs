//! What the engine has proved, as certificates. Their checker uses nothing of the engine.

use upstar::heap::Run;
use upstar::strategy::{PlainRules, Strategy};
use upstar::{Element, Fate, Limits, Period, Player, Quotient, Solution, Verdict};
use upstar_check::Certificate;
use upstar_check::internal::{
    self as claim, Entry, Game, Graph, Part, PeriodCertificate, QuotientCertificate, Side,
    StrategyCertificate,
};

use crate::misere::losing;

/// The certificate of a period that this run has found, if it is proved.
pub fn period(run: &Run, period: &Period, limits: &Limits) -> Option<Certificate> {
    let (rules, proof) = (run.rules().to_string(), period.proof?);
    let claim = PeriodCertificate::new(rules, period.preperiod, period.period, proof.window)
        .with_saltus(period.saltus);
    let claim = match proof.depth {
        Some(depth) => claim.with_depth(depth).with_landmarks(run.landmarks()),
        None => claim.with_values(run.values()),
    };
    Some(Certificate::Period(match run.summary(proof.window, limits).rarity {
        Some(rarity) => claim.with_rare(rarity.mask, rarity.parity, rarity.count),
        None => claim,
    }))
}

/// The certificate of a quotient. It takes four bytes for each product of two elements.
pub fn quotient(quotient: &Quotient) -> Certificate {
    let number = |x: Element| x.index() as u32;
    let row = |x| quotient.elements().map(|y| number(quotient.product(x, y))).collect();
    let map = (0..=quotient.last_heap()).filter_map(|heap| quotient.element(&[heap]));
    let mut claim = QuotientCertificate::new(
        quotient.rules().to_string(),
        quotient.elements().map(row).collect(),
        losing(quotient).map(number).collect(),
        map.map(number).collect(),
    );
    let left = |heaps: &[u32]| heaps.iter().map(|&heap| heap as usize).collect();
    let moves = |heap| quotient.rules().listed_moves(heap).map(left).collect();
    claim.moves = quotient.rules().list().map(|_| (1..=quotient.last_heap()).map(moves).collect());
    Certificate::Quotient(match quotient.period() {
        Some(period) => claim.with_period(period.preperiod, period.period),
        None => claim,
    })
}

/// The certificate of a strategy that bears a solution out, if the checker knows its games.
pub fn strategy(solution: &Solution, strategy: Strategy) -> Option<Certificate> {
    let parts =
        strategy.parts.into_iter().map(|part| Some(Part::new(game(part.rules)?, part.is_negative)));
    let positions = strategy.positions.into_iter().map(|position| {
        let mut entry = Entry::new(position.at);
        match strategy.is_impartial {
            true => entry.either = position.left,
            false => (entry.left, entry.right) = (position.left, position.right),
        }
        entry
    });
    let mut claim = StrategyCertificate::new(parts.collect::<Option<_>>()?, positions.collect());
    claim.misere = solution.misere;
    (claim.left, claim.right) =
        (solution.left.as_ref().map(fate), solution.right.as_ref().map(fate));
    Some(Certificate::Strategy(claim))
}

fn game(rules: PlainRules) -> Option<Game> {
    let side = |player: Player| player.pick(Side::Left, Side::Right);
    Some(match rules {
        PlainRules::Heaps(rules) => Game::Heaps(rules.to_string()),
        PlainRules::Domineering => Game::Domineering,
        PlainRules::Cram => Game::Cram,
        PlainRules::Graph(plain) => {
            let mut graph = Graph::new(plain.vertices);
            for arc in plain.arcs {
                graph.add_arc(arc.tail, arc.head, arc.owner.map(side));
            }
            Game::Graph(graph)
        }
        _ => return None,
    })
}

fn fate(verdict: &Verdict) -> claim::Fate {
    match verdict.result {
        Fate::Win => claim::Fate::Win,
        Fate::Draw => claim::Fate::Draw,
        Fate::Loss => claim::Fate::Loss,
    }
}
