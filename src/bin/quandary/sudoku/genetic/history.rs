//! A run's generations, for `--log` and `--plot`.

use crate::claims::Writes;
use crate::drafts::Extent;
use crate::failure::Failure;
use crate::output::Output;
use crate::plot::Plot;
use quandary::plot::Chart;
use quandary::sudoku::{Preset, RowEvolution, RowGenes};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

const HEADER: &str = "generation,best,mean,worst,diversity,valid_units,evaluations";

pub struct History {
    log: Option<Output>,
    plot: Option<Plot>,
    /// Generation, best, mean and worst: an even sample, thinned whenever it grows too long.
    points: Vec<[f64; 4]>,
    stride: u64,
}

impl History {
    const MOST_POINTS: usize = 2000;

    pub fn claim(log: Option<&Path>, plot: Option<&Path>) -> Result<Self, Failure> {
        const CSV: Writes = Writes { extensions: &[], advice: "a log is CSV" };
        let log = log.map(|path| Output::claim("--log", path, CSV)).transpose()?;
        Ok(Self { log, plot: Plot::claim(plot)?, points: Vec::new(), stride: 1 })
    }

    /// A resumed run keeps the rows that its log has from before `first`.
    pub fn begin(&mut self, log: Option<&Path>, first: u64) -> Result<(), Failure> {
        self.write(HEADER)?;
        let earlier = log.filter(|path| first > 0 && path.is_file());
        let earlier = earlier.and_then(|path| File::open(path).and_then(quandary::decode).ok());
        for row in
            earlier.into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok))
        {
            let numbers: Vec<f64> =
                row.split(',').map_while(|number| number.parse().ok()).collect();
            if let Some(&point) = numbers.first_chunk::<4>().filter(|point| point[0] < first as f64)
            {
                self.write(&row)?;
                self.sample(point);
            }
        }
        Ok(())
    }

    /// A checkpoint is resumed with its log, so the log must be in place before the checkpoint is.
    pub fn publish(&mut self) -> Result<(), Failure> {
        Ok(self.log.iter_mut().try_for_each(Output::publish)?)
    }

    fn write(&mut self, row: &str) -> Result<(), Failure> {
        Ok(self.log.iter_mut().try_for_each(|log| writeln!(log, "{row}"))?)
    }

    fn sample(&mut self, point: [f64; 4]) {
        // The latest is always kept, until another takes its place.
        self.points.pop_if(|last| !(last[0] as u64).is_multiple_of(self.stride));
        if self.points.len() == Self::MOST_POINTS {
            self.stride *= 2;
            self.points.retain(|point| (point[0] as u64).is_multiple_of(self.stride));
        }
        self.points.push(point);
    }

    pub fn record(&mut self, run: &RowEvolution, genes: &RowGenes) -> Result<(), Failure> {
        if self.log.is_none() && self.plot.is_none() {
            return Ok(());
        }
        let (report, generation, units) =
            (run.report(), run.generation(), genes.valid_units(&run.best().genome));
        self.sample([generation as f64, report.best, report.mean, report.worst]);
        self.write(&format!(
            "{generation},{},{:.4},{},{:.4},{units},{}",
            report.best,
            report.mean,
            report.worst,
            report.diversity,
            run.evaluations()
        ))
    }

    pub fn finish(self, preset: Preset, extent: Extent) -> Result<(), Failure> {
        self.log.map(|log| log.close(extent)).transpose()?;
        let fitness = match preset {
            Preset::Classic => "Valid units",
            _ => "Different digits, over all units",
        };
        let mut chart = Chart::new("Fitness", "Generation", fitness);
        for (name, column) in [("best", 1), ("mean", 2), ("worst", 3)] {
            chart = chart.line(name, self.points.iter().map(|point| (point[0], point[column])));
        }
        self.plot.map_or(Ok(()), |plot| plot.save(&[chart], extent))
    }
}
