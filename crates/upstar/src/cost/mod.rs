//! What answers cost.

pub mod census;
