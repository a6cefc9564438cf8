//! The walls and scaffolds of thermographs: continuous, piecewise linear functions of temperature.
//!
//! Two that meet differ in slope by 1 or 2, so every corner is dyadic.

use super::{Dyadic, Player};

/// A straight stretch, which lasts until the next one starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Segment {
    pub(super) from: Dyadic,
    pub(super) value: Dyadic,
    /// -1, 0 or 1.
    slope: i8,
}

impl Segment {
    /// The same line, from another temperature.
    fn moved(&self, from: &Dyadic) -> Self {
        let value = match self.slope {
            0 => self.value.clone(),
            1 => &self.value + &(from - &self.from),
            _ => &self.value - &(from - &self.from),
        };
        Self { from: from.clone(), value, slope: self.slope }
    }

    /// Where this meets a line with the same start, if that is later and before `end`.
    fn crossing(&self, other: &Self, end: Option<&Dyadic>) -> Option<Dyadic> {
        let closing = other.slope - self.slope;
        let per_gap = Dyadic::new(closing.signum(), usize::from(closing.abs() == 2));
        let crossing = &self.from + &(&(&self.value - &other.value) * &per_gap);
        (crossing > self.from && end.is_none_or(|end| crossing < *end)).then_some(crossing)
    }
}

/// At least one piece, each with another slope than the last. The final one never ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Trajectory(Vec<Segment>);

impl Trajectory {
    pub(super) fn vertical(from: Dyadic, value: Dyadic) -> Self {
        Self(vec![Segment { from, value, slope: 0 }])
    }

    /// Goes on from the vertical end, which starts at `from` or below, to a higher corner.
    pub(super) fn extend(&mut self, from: Dyadic, corner: Dyadic, value: Dyadic) {
        let last = self.0[self.0.len() - 1].moved(&from);
        let slope = value.cmp(&last.value) as i8;
        self.push(Segment { slope, ..last });
        self.push(Segment { from: corner, value, slope: 0 });
    }

    fn push(&mut self, piece: Segment) {
        self.0.pop_if(|last| last.from == piece.from);
        if self.0.last().is_none_or(|last| last.slope != piece.slope) {
            self.0.push(piece);
        }
    }

    pub(super) fn pieces(&self) -> &[Segment] {
        &self.0
    }

    pub(super) fn piece_from(&self, temperature: &Dyadic) -> Segment {
        let later = self.0.partition_point(|piece| piece.from <= *temperature);
        self.0[later - 1].moved(temperature)
    }

    /// Both trajectories on each stretch in which both are straight, and the end of the stretch.
    fn stretches_with<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Segment, Segment, Option<&'a Dyadic>)> {
        let mut starts: Vec<_> = self.0.iter().chain(&other.0).map(|piece| &piece.from).collect();
        starts.sort();
        starts.dedup();
        (0..starts.len()).map(move |index| {
            let (from, end) = (starts[index], starts.get(index + 1).copied());
            (self.piece_from(from), other.piece_from(from), end)
        })
    }

    /// At each temperature, whichever of the two the player prefers.
    pub(super) fn best(&self, other: &Self, player: Player) -> Self {
        let mut best = Self(Vec::new());
        for (a, b, end) in self.stretches_with(other) {
            let a_is_higher = (&a.value, a.slope) > (&b.value, b.slope);
            let (ahead, behind) =
                if a_is_higher == (player == Player::Left) { (a, b) } else { (b, a) };
            let crossing = ahead.crossing(&behind, end);
            best.push(ahead);
            if let Some(crossing) = crossing {
                best.push(behind.moved(&crossing));
            }
        }
        best
    }

    /// What is left to the player who pays the temperature for a move.
    pub(super) fn taxed(mut self, player: Player) -> Self {
        for piece in &mut self.0 {
            piece.value = &piece.value + &player.pick(-&piece.from, piece.from.clone());
            piece.slope += player.pick(-1, 1);
        }
        self
    }

    /// The lowest temperature at which this Left scaffold is no longer above the Right one.
    pub(super) fn meeting(&self, right: &Self) -> Dyadic {
        let meeting = self.stretches_with(right).find_map(|(left, right, end)| {
            if left.value <= right.value { Some(left.from) } else { left.crossing(&right, end) }
        });
        meeting.expect("scaffolds end by slanting toward each other")
    }

    /// The same up to this temperature, and vertical from there.
    pub(super) fn with_mast(mut self, temperature: &Dyadic) -> Self {
        let mast = Segment { slope: 0, ..self.piece_from(temperature) };
        self.0.retain(|piece| piece.from < *temperature);
        self.push(mast);
        self
    }
}
