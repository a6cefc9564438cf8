//! What the property tests of all modules share.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no files written.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1956), failure_persistence: None, ..Config::default() }
}
