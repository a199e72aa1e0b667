//! Line charts as SVG.

use crate::claims::Writes;
use crate::draft::Extent;
use crate::failure::Failure;
use crate::output::Output;
use plotters::prelude::*;
use std::io::{self, Write};
use std::path::Path;

pub struct Chart<'a> {
    pub title: &'a str,
    pub axes: [&'a str; 2],
    /// Whether the upright axis starts at 0, and not near the lowest point.
    pub shows_zero: bool,
    /// Each line's name and points. A lone line has no legend.
    pub lines: Vec<(String, Vec<(f64, f64)>)>,
}

/// Okabe and Ito's colours, which stay distinct to the colour-blind.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    BLACK,
];

fn short(value: &f64) -> String {
    if value.abs() >= 1e7 {
        format!("{value:.2e}")
    } else {
        format!("{}", (value * 100.0).round() / 100.0)
    }
}

/// The file that `--plot` names.
pub struct Plot(Output);

impl Plot {
    pub fn claim(path: Option<&Path>) -> Result<Option<Self>, Failure> {
        const SVG: Writes = Writes { extensions: &["svg"], advice: "a plot is SVG" };
        path.map(|path| Output::claim("--plot", path, SVG).map(Self)).transpose()
    }

    /// Saves some charts as one picture, in two columns if there are several.
    pub fn save(mut self, charts: &[Chart], extent: Extent) -> Result<(), Failure> {
        let mut svg = String::new();
        draw_all(charts, &mut svg)
            .map_err(|error| io::Error::other(format!("cannot draw the plot: {error}")))?;
        self.0.write_all(svg.as_bytes())?;
        Ok(self.0.close(extent)?)
    }
}

type Drawn = Result<(), Box<dyn std::error::Error>>;

fn draw_all(charts: &[Chart], svg: &mut String) -> Drawn {
    let (rows, columns) = (charts.len().div_ceil(2), charts.len().min(2));
    let size = if columns == 1 { (900, 500) } else { (1500, 420 * rows as u32) };
    let area = SVGBackend::with_string(svg, size).into_drawing_area();
    area.fill(&WHITE)?;
    charts
        .iter()
        .zip(area.split_evenly((rows, columns)))
        .try_for_each(|(chart, area)| chart.draw(&area))?;
    Ok(area.present()?)
}

impl Chart<'_> {
    fn draw(&self, area: &DrawingArea<SVGBackend, plotters::coord::Shift>) -> Drawn {
        // Past 1e300, or for a span too slight for the floats, the axes could not be divided.
        let points = || {
            self.lines
                .iter()
                .flat_map(|line| &line.1)
                .map(|point| (point.0.min(1e300), point.1.min(1e300)))
        };
        let span = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (left, right) = points().map(|point| point.0).fold((1e300, 0.0), span);
        let (low, high) = points()
            .map(|point| point.1)
            .fold((if self.shows_zero { 0.0 } else { 1e300 }, 0.0), span);
        let room = (high - low).max(1.0) / 20.0;
        let names =
            self.lines.iter().map(|line| line.0.len() as u32).filter(|_| self.lines.len() > 1);
        let legend_width = names.max().map_or(0, |letters| 40 + 7 * letters);
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, ("sans-serif", 22))
            .margin(24)
            .margin_right(32 + legend_width)
            .x_label_area_size(50)
            .y_label_area_size(80)
            .build_cartesian_2d(
                left..right.max(left * 1.000_001 + 1.0),
                low.min((low - room).max(0.0))..high + room,
            )?;
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(6)
            .x_desc(self.axes[0])
            .y_desc(self.axes[1])
            .label_style(("sans-serif", 16))
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 228, 228));
        mesh.x_label_formatter(&short).y_label_formatter(&short).draw()?;
        let (across, down) = chart.plotting_area().get_pixel_range();
        let (corner, font) = (area.get_base_pixel(), TextStyle::from(("sans-serif", 16)));
        for (row, (name, points)) in self.lines.iter().enumerate() {
            let style = COLOURS[row % COLOURS.len()].stroke_width(2);
            chart.draw_series(LineSeries::new(points.iter().copied(), style))?;
            if legend_width > 0 {
                let (x, y) = (across.end - corner.0 + 20, down.start - corner.1 + 22 * row as i32);
                area.draw(&PathElement::new([(x, y + 6), (x + 20, y + 6)], style))?;
                area.draw_text(name, &font, (x + 28, y))?;
            }
        }
        Ok(())
    }
}
