//! The report of `quotient` as text.

use std::fmt::{self, Formatter};

use upstar::{Growth, Word};

use super::report::{Classified, QuotientReport, Relations};
use crate::text::{self, FAINT, STRONG, counted, grouped};

impl QuotientReport<'_> {
    fn write_steps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{FAINT} heap  order  losing{FAINT:#}")?;
        for Growth { heap, order, losing_count, .. } in &self.steps {
            writeln!(f, "{heap:5} {order:6} {losing_count:7}")?;
        }
        Ok(())
    }

    /// A label, and items that wrap under the first.
    fn write_list(
        &self,
        f: &mut Formatter<'_>,
        label: &str,
        items: impl ExactSizeIterator<Item = String>,
    ) -> fmt::Result {
        let more = items.len().saturating_sub(self.most_listed) as u64;
        let rest = (more > 0).then(|| format!("… and {} more (--full)", grouped(more)));
        let none = (items.len() == 0).then(|| "none".into());
        let items = items.take(self.most_listed).chain(rest).chain(none);
        writeln!(f, "{}", text::wrapped(&format!("{label:12}"), items))
    }

    fn write_monoid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Some(Relations { generators, relations, .. }), Some(losing), Some(map)) =
            (&self.presentation, &self.losing, &self.map)
        else {
            return writeln!(f, "The limit came before the generators and relations.");
        };
        let generators =
            generators.iter().map(|generator| format!("{}:{}", generator.heap, generator.name));
        self.write_list(f, "Generators", generators)?;
        self.write_list(f, "Relations", relations.iter().cloned())?;
        self.write_list(f, "Losing", losing.iter().map(Word::to_string))?;
        let heap = |heap: usize| format!("{heap}:{}", map.word(heap));
        let cycle = self.preperiod.map_or(map.len, |start| start as usize);
        if cycle > 1 {
            self.write_list(f, "Heaps", (1..cycle).map(heap))?;
        }
        if self.complete {
            self.write_list(f, "Repeating", (cycle..map.len).map(heap))?;
        }
        match &self.witnesses {
            Some(tests) => {
                self.write_list(f, "Witnesses", tests.iter().map(|test| text::sum(test)))
            }
            None => Ok(()),
        }
    }

    fn write_standing(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nThe player to move loses a sum when the product of its heaps is losing.")?;
        if self.witnesses.as_ref().is_some_and(|tests| !tests.is_empty()) {
            writeln!(f, "A sum's outcomes beside the witnesses tell which element it is.")?;
        }
        match (self.preperiod.zip(self.period), self.window) {
            (Some((preperiod, period)), Some(window)) => writeln!(
                f,
                "Proved for all heaps: the map has period {} from heap {} through {}, so for ever\n\
                 by the periodicity theorem of Plambeck and Siegel.",
                grouped(period),
                grouped(preperiod),
                grouped(window)
            ),
            _ => writeln!(
                f,
                "Proved for any number of heaps, each of at most {}.",
                grouped(self.heaps)
            ),
        }
    }
}

impl fmt::Display for QuotientReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let scope = match self.complete {
            true => "the whole game".into(),
            false => format!("heaps up to {}", grouped(self.heaps)),
        };
        let (order, losing) =
            (grouped(self.order as u64), counted(self.losing_count as u64, "losing element"));
        writeln!(f, "{}: {STRONG}order {order} with {losing}{STRONG:#}, for {scope}", self.rules)?;
        if !self.steps.is_empty() {
            self.write_steps(f)?;
        }
        writeln!(f)?;
        self.write_monoid(f)?;
        self.followers.iter().try_for_each(|names| write!(f, "{names}"))?;
        self.write_standing(f)?;
        if let Some(classified) = &self.classify {
            write!(f, "\n{classified}")?;
        }
        if let Some(stop) = self.stopped {
            writeln!(f, "{}", text::stopped(stop))?;
            // A subtraction game plays as Nim does, so each of its quotients is finite.
            if !self.rules.0.is_subtraction() {
                writeln!(f, "Some quotients are infinite, and then no limit is enough.")?;
            }
        }
        match &self.certificate {
            Some(path) => writeln!(f, "Wrote a certificate; check it with `upstar verify {path}`."),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Classified {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{STRONG}{}{STRONG:#} ", self.position)?;
        let Some(losing) = self.losing else {
            return writeln!(f, "has a heap for which the quotient is not proved.");
        };
        if let Some(element) = &self.element {
            write!(f, "is the element {element}, which ")?;
        }
        let verdict = if losing {
            "losing: the player to move loses"
        } else {
            "not losing: the player to move wins"
        };
        writeln!(f, "is {verdict}.")
    }
}
