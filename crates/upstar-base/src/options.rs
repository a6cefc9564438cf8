//! The moves from a heap or a position, where a front end lists them.

/// The options of one player, each a sum of numbered parts: heaps, or listed positions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options(
    /// For each option, how many parts it has, and then the parts.
    #[doc(hidden)]
    pub Vec<u32>,
);

impl Options {
    /// Adds an option. With no parts, it ends the game.
    pub fn push(&mut self, parts: &[u32]) {
        self.0.push(parts.len().try_into().expect("an option has fewer than 2^32 parts"));
        self.0.extend_from_slice(parts);
    }

    /// The parts of each option.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        unpack(&self.0)
    }

    /// Panics unless all the parts are numbered below `next`.
    #[doc(hidden)]
    pub fn assert_below(&self, next: usize) {
        let are_below = self.iter().flatten().all(|&part| (part as usize) < next);
        assert!(are_below, "an option has a part that is not listed yet");
    }
}

/// The options in these words.
pub fn unpack(mut words: &[u32]) -> impl Iterator<Item = &[u32]> {
    std::iter::from_fn(move || {
        let (&count, rest) = words.split_first()?;
        let parts;
        (parts, words) = rest.split_at(count as usize);
        Some(parts)
    })
}
