//! What an answer costs: the size of the input, of a full search, and of the work that is done.
//!
//! ```
//! use upstar::cost::{Count, Quantity};
//! use upstar::{Engine, games};
//!
//! let cost = Engine::new().cost(&games::nim([7u8, 11, 13]), true)?;
//! assert_eq!(cost.tree.positions, Some(Count::Exactly(480u32.into())));
//! assert_eq!(cost.input.counters, Some(Count::Exactly(31u32.into())));
//! let work = cost.work.unwrap();
//! assert_eq!((work.xors, work.linear_in), (3, vec![Quantity::Digits]));
//! # Ok::<(), upstar::Error>(())
//! ```

pub mod census;
mod cross_check;
mod figures;
mod graph;
mod heaps;
mod lines;
mod nim;
mod price;
mod survey;
#[cfg(test)]
mod tests;
mod work;

pub use cross_check::CrossCheck;
pub use figures::{Cost, Count, InputSize, TreeSize};
pub use price::{Price, Stretch};
pub(crate) use survey::survey;
pub use work::{Quantity, Work};
