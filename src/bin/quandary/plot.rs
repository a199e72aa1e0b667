//! The file that `--plot` names.

use crate::claims::Writes;
use crate::drafts::Extent;
use crate::failure::Failure;
use crate::output::Output;
use quandary::plot::{self, Chart};
use std::io::{self, Write};
use std::path::Path;

pub struct Plot(Output);

impl Plot {
    pub fn claim(path: Option<&Path>) -> Result<Option<Self>, Failure> {
        const SVG: Writes = Writes { extensions: &["svg"], advice: "a plot is SVG" };
        path.map(|path| Output::claim("--plot", path, SVG).map(Self)).transpose()
    }

    pub fn save(mut self, charts: &[Chart], extent: Extent) -> Result<(), Failure> {
        self.0.write_all(plot::to_svg(charts).map_err(io::Error::other)?.as_bytes())?;
        Ok(self.0.close(extent)?)
    }
}
