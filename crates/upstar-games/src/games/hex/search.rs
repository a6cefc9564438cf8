//! Who wins a Hex position, by must-play regions (Hayward, Björnsson and others).
//!
//! Each win comes with a carrier: empty cells that are enough for the winner, though the loser be
//! given all others. When a move is refuted, so is every move outside the refutation's carrier. And
//! once the carriers have no cell in common, together they carry the opponent's win.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{AndOr, Player, Store};

use super::field::{Claims, Field, with};
use crate::rules::{Cells, Grid};

/// A winning move, if there is one. Nobody has connected yet.
pub(super) fn winning_cell<C: Cells>(
    field: &Field<C>,
    stones: &Claims<C>,
    mover: Player,
    store: &mut Store,
) -> Result<Option<usize>, Stop> {
    let proof = HexSearch { field, known: HashMap::new() }
        .prove(&mut HexNode::new(stones.clone(), mover), store)?;
    Ok(proof.winning_cell.map(|cell| cell as usize))
}

/// A result with its carrier.
#[derive(Clone)]
struct Carried<C> {
    /// None if the mover loses.
    winning_cell: Option<u32>,
    carrier: C,
}

struct HexSearch<'a, C> {
    field: &'a Field<C>,
    /// The mover follows from the number of stones.
    known: HashMap<Claims<C>, Carried<C>>,
}

/// The stones, and the player to move. Nobody has connected yet.
struct HexNode<C> {
    stones: Claims<C>,
    mover: Player,
    /// The cell on which the opponent would connect, if there is one. A look-up sets it.
    threat: C,
}

impl<C: Cells> HexNode<C> {
    fn new(stones: Claims<C>, mover: Player) -> Self {
        Self { stones, mover, threat: C::default() }
    }
}

impl<C: Cells> AndOr<HexNode<C>> for HexSearch<'_, C> {
    type Proof = Carried<C>;

    fn look_up(
        &mut self,
        node: &mut HexNode<C>,
        _: &mut Store,
    ) -> Result<Option<Carried<C>>, Stop> {
        let empty = self.field.empty(&node.stones);
        let winning = |player| self.field.winning_cells(&node.stones[player], &empty, player);
        if let Some(cell) = winning(node.mover).first() {
            return Ok(Some(Carried { winning_cell: Some(cell as u32), carrier: C::only(cell) }));
        }
        node.threat = winning(!node.mover);
        if node.threat.len() > 1 {
            let carrier = C::of(node.threat.clone().cells().take(2));
            return Ok(Some(Carried { winning_cell: None, carrier }));
        }
        Ok(self.known.get(&node.stones).cloned())
    }

    fn record(
        &mut self,
        node: &mut HexNode<C>,
        proof: &Carried<C>,
        _: u64,
        store: &Store,
    ) -> Result<(), Stop> {
        if store.limits().remember(&mut self.known, node.stones.clone(), proof.clone()).is_err() {
            self.known.clear();
        }
        Ok(())
    }

    fn expand(&mut self, node: &mut HexNode<C>, store: &mut Store) -> Result<Carried<C>, Stop> {
        let (stones, mover, threat) = (&node.stones, node.mover, node.threat.clone());
        store.count_nodes(1);
        let is_forced = !threat.is_empty();
        let mut must_play = if is_forced { threat.clone() } else { self.field.empty(stones) };
        let distances =
            (!is_forced).then(|| Player::BOTH.map(|side| self.field.distances(stones, side)));
        let grid = &self.field.grid;
        let rank = |cell: usize| {
            let distance = distances.as_ref().map_or(0, |[x, o]| x[cell] + o[cell]);
            (distance, off_centre(grid, cell))
        };
        let mut carrier = threat;
        while let Some(cell) = must_play.clone().cells().min_by_key(|&cell| rank(cell)) {
            let mut reply =
                self.prove(&mut HexNode::new(with(stones, mover, cell), !mover), store)?;
            if reply.winning_cell.is_none() {
                reply.carrier.insert(cell);
                return Ok(Carried { winning_cell: Some(cell as u32), ..reply });
            }
            must_play = must_play.and(&reply.carrier);
            carrier = carrier.or(&reply.carrier);
        }
        Ok(Carried { winning_cell: None, carrier })
    }
}

/// The square of the distance from the centre, to scale.
fn off_centre<C>(grid: &Grid<C>, cell: usize) -> i64 {
    let offset = |place: usize, length: usize| (2 * place + 1) as i64 - length as i64;
    let down = offset(cell / grid.stride, grid.rows);
    let across = offset(cell % grid.stride, grid.columns);
    down * down + down * across + across * across
}
