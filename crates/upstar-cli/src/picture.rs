//! A picture as a file: SVG or TikZ.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use upstar::heap::Run;
use upstar::{Limits, Period, Picture, Stop};
use upstar_requests::period::plot;

use crate::error::CliError;
use crate::files::Rendering;

/// A file that is ready for a picture.
pub(crate) type PictureFile = Rendering<Picture>;

/// What came of `--plot`: the file's name, or null if a limit came first.
#[derive(Serialize)]
pub(crate) struct Plotted {
    pub(crate) plot: Option<String>,
    #[serde(skip)]
    pub(crate) stopped: Option<Stop>,
}

impl PictureFile {
    pub(crate) fn new(path: &Path) -> Result<Self, CliError> {
        let help = "end the name in .svg, or in .tex for TikZ";
        Self::with_formats(path, [("svg", Picture::svg), ("tex", Picture::tikz)], help)
    }

    /// Writes the plot of heaps 0 to `last`.
    pub(crate) fn plot(
        &self,
        run: &Run,
        last: u64,
        period: Option<Period>,
        limits: &Limits,
    ) -> Result<Plotted, CliError> {
        match plot(run, last, period, limits) {
            Ok(picture) => Ok(Plotted { plot: Some(self.write(&picture)?), stopped: None }),
            Err(stop) => Ok(Plotted { plot: None, stopped: Some(stop) }),
        }
    }
}

impl fmt::Display for Plotted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.plot {
            Some(path) => writeln!(f, "Wrote the plot to {path}."),
            None => writeln!(f, "No plot was written, since a limit came first."),
        }
    }
}
