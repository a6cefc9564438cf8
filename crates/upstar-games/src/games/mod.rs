//! One file a game.

pub mod amazons;
pub mod arc_kayles;
pub mod chomp;
pub mod clobber;
pub mod coins;
pub mod colouring;
pub mod cram;
pub mod cutcake;
pub mod domineering;
mod elephants;
pub mod fission;
pub mod forms;
pub mod game_graph;
pub mod geography;
pub mod hackenbush;
#[cfg(test)]
mod heaps;
pub mod hex;
pub mod king_dirt;
pub mod konane;
pub mod nogo;
pub mod sheep;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod toads;
pub mod toppling_dominoes;
pub mod wythoff;
