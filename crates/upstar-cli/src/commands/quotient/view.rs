//! The report of `quotient` as text.

use std::fmt::{self, Formatter};

use upstar::{Growth, Word};

use super::report::{Classified, Generator, QuotientReport, Relations};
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
        items: &mut dyn ExactSizeIterator<Item = String>,
    ) -> fmt::Result {
        let more = items.len().saturating_sub(self.most_listed) as u64;
        let mut shown = Vec::from_iter(items.take(self.most_listed));
        if more > 0 {
            shown.push(format!("… and {} more (--full)", grouped(more)));
        } else if shown.is_empty() {
            shown.push("none".into());
        }
        text::write_list(f, &format!("{label:12}"), &shown)
    }

    fn write_monoid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Some(Relations { generators, relations, .. }), Some(losing), Some(map)) =
            (&self.presentation, &self.losing, &self.map)
        else {
            return writeln!(f, "The limit came before the generators and relations.");
        };
        let generator = |Generator { heap, name, .. }: &Generator| format!("{heap}:{name}");
        self.write_list(f, "Generators", &mut generators.iter().map(generator))?;
        self.write_list(f, "Relations", &mut relations.iter().cloned())?;
        self.write_list(f, "Losing", &mut losing.iter().map(Word::to_string))?;
        let heap = |heap: usize| format!("{heap}:{}", map.word(heap));
        let cycle = self.preperiod.map_or(map.len, |start| start as usize);
        if cycle > 1 {
            self.write_list(f, "Heaps", &mut (1..cycle).map(heap))?;
        }
        if self.complete {
            self.write_list(f, "Repeating", &mut (cycle..map.len).map(heap))?;
        }
        let Some(tests) = &self.witnesses else { return Ok(()) };
        self.write_list(f, "Witnesses", &mut tests.iter().map(|test| text::sum(test)))
    }

    fn write_standing(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nThe player to move loses a sum when the product of its heaps is losing.")?;
        if self.witnesses.as_ref().is_some_and(|tests| !tests.is_empty()) {
            writeln!(f, "A sum's outcomes beside the witnesses tell which element it is.")?;
        }
        let [Some(preperiod), Some(period), Some(window)] =
            [self.preperiod, self.period, self.window].map(|heap| heap.map(grouped))
        else {
            let last = grouped(self.heaps);
            return writeln!(f, "Proved for any number of heaps, each of at most {last}.");
        };
        write!(f, "Proved for all heaps: the map has period {period} from heap {preperiod} ")?;
        writeln!(f, "through {window}, so for ever")?;
        writeln!(f, "by the periodicity theorem of Plambeck and Siegel.")
    }
}

impl fmt::Display for QuotientReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let scope = match self.complete {
            true => "the whole game".into(),
            false => format!("heaps up to {}", grouped(self.heaps)),
        };
        let order = grouped(self.order);
        let losing = counted(self.losing_count as u64, "losing element");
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
        match losing {
            true => writeln!(f, "is losing: the player to move loses."),
            false => writeln!(f, "is not losing: the player to move wins."),
        }
    }
}
