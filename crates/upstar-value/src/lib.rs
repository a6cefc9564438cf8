//! Short games under normal play: canonical forms, their arithmetic and their temperature theory.
//!
//! A [`Value`] is a handle into a [`Store`], which does all the work. Most modules add one
//! operation of the theory to it, and are named for that. The others are:
//!
//! - the store itself: `store`, `words`, `compact`, `cache`, `section` and `steps`;
//! - its inner loops: `order`, `canonical` and `sum`, with `large` for huge nimbers and ups;
//! - printing: `listing` orders options, `layout` picks notations, and `print` writes the text;
//! - leaving a store: `import`, `owned` and `list`.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

mod and_or;
mod atomic_weight;
mod birthday;
mod born_by;
mod cache;
mod canonical;
mod compact;
mod compounds;
mod cooling;
mod digits;
mod dyadic;
mod heating;
mod import;
mod incentives;
mod large;
#[cfg(test)]
mod laws;
mod layout;
mod list;
mod listing;
mod margin;
mod memo;
mod nim_product;
mod notation;
mod order;
mod ordinal_sum;
mod owned;
mod player;
mod print;
mod product;
mod reduced;
mod section;
mod stars;
mod steps;
mod store;
mod sum;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod thermograph;
mod tiny;
mod trajectory;
mod uptimal;
mod words;

pub use and_or::AndOr;
pub use atomic_weight::AtomicWeights;
pub use canonical::{Change, Form};
pub use compact::Compact;
pub use dyadic::Dyadic;
pub use import::Bridge;
pub use layout::{LayoutBuilder, PrintedPart, Ups};
pub use list::ValueList;
pub use margin::{Margin, Margins};
pub use notation::PrintStyle;
pub use owned::{OwnedValue, Remembered};
pub use player::{Fate, Outcome, Player};
pub use print::{Assignments, Typeset};
pub use stars::Stars;
pub use store::{Store, Value};
pub use thermograph::Thermograph;
