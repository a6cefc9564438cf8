//! Who wins a Hex position, by must-play regions (Hayward, Björnsson and others).
//!
//! Each win comes with a carrier: empty cells that are enough for the winner, though the loser be
//! given all others. When a move is refuted, so is every move outside the refutation's carrier. And
//! once the carriers have no cell in common, together they carry the opponent's win.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Player, Store};

use super::field::{Field, Stones, with};
use crate::rules::{Cells, Grid};

/// A winning move, if there is one. Nobody has connected yet.
pub(super) fn winning_cell<C: Cells>(
    field: &Field<C>,
    stones: &Stones<C>,
    mover: Player,
    store: &mut Store,
) -> Result<Option<usize>, Stop> {
    let proof = Search { field, known: HashMap::new() }.prove(stones, mover, store)?;
    Ok(proof.winning_cell.map(|cell| cell as usize))
}

#[derive(Clone)]
struct Proof<C> {
    /// None if the mover loses.
    winning_cell: Option<u32>,
    carrier: C,
}

struct Search<'a, C> {
    field: &'a Field<C>,
    /// The mover follows from the number of stones.
    known: HashMap<Stones<C>, Proof<C>>,
}

impl<C: Cells> Search<'_, C> {
    fn prove(
        &mut self,
        stones: &Stones<C>,
        mover: Player,
        store: &mut Store,
    ) -> Result<Proof<C>, Stop> {
        let empty = self.field.empty(stones);
        let winning = |player| self.field.winning_cells(&stones[player], &empty, player);
        if let Some(cell) = winning(mover).first() {
            return Ok(Proof { winning_cell: Some(cell as u32), carrier: C::only(cell) });
        }
        let threats = winning(!mover);
        if threats.len() > 1 {
            return Ok(Proof { winning_cell: None, carrier: C::of(threats.cells().take(2)) });
        }
        if let Some(proof) = self.known.get(stones) {
            return Ok(proof.clone());
        }
        let proof = store.descend(|store| self.expand(stones, mover, threats, store))?;
        if store.limits().remember(&mut self.known, stones.clone(), proof.clone()).is_err() {
            self.known.clear();
        }
        Ok(proof)
    }

    /// `threat` has the cell on which the opponent would connect, if there is one.
    fn expand(
        &mut self,
        stones: &Stones<C>,
        mover: Player,
        threat: C,
        store: &mut Store,
    ) -> Result<Proof<C>, Stop> {
        store.count_nodes(1);
        let is_forced = !threat.is_empty();
        let mut must_play = if is_forced { threat.clone() } else { self.field.empty(stones) };
        let distances =
            (!is_forced).then(|| Player::BOTH.map(|it| self.field.distances(stones, it)));
        let grid = &self.field.grid;
        let rank = |cell: usize| {
            let distance = distances.as_ref().map_or(0, |[x, o]| x[cell] + o[cell]);
            (distance, off_centre(grid, cell))
        };
        let mut carrier = threat;
        while let Some(cell) = must_play.clone().cells().min_by_key(|&cell| rank(cell)) {
            let mut reply = self.prove(&with(stones, mover, cell), !mover, store)?;
            if reply.winning_cell.is_none() {
                reply.carrier.insert(cell);
                return Ok(Proof { winning_cell: Some(cell as u32), ..reply });
            }
            must_play = must_play.and(&reply.carrier);
            carrier = carrier.or(&reply.carrier);
        }
        Ok(Proof { winning_cell: None, carrier })
    }
}

/// The square of the distance from the centre, to scale.
fn off_centre<C>(grid: &Grid<C>, cell: usize) -> i64 {
    let offset = |place: usize, length: usize| (2 * place + 1) as i64 - length as i64;
    let down = offset(cell / grid.stride, grid.rows);
    let across = offset(cell % grid.stride, grid.columns);
    down * down + down * across + across * across
}
