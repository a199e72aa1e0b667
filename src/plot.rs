//! Line charts as SVG, for the course of a run.
//!
//! ```
//! use quandary::plot::{self, Chart};
//!
//! let squares = (0..10).map(f64::from).map(|x| (x, x * x));
//! let svg = plot::to_svg(&[Chart::new("Squares", "x", "x²").line("", squares)])?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), plot::PlotError>(())
//! ```

use plotters::prelude::*;

/// Past this, an axis could not be divided.
const FARTHEST: f64 = 1e300;

/// Some lines on one pair of axes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Chart {
    title: String,
    axes: [String; 2],
    shows_zero: bool,
    lines: Vec<(String, Vec<(f64, f64)>)>,
}

/// A plot could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw the plot: {0}")]
pub struct PlotError(String);

/// Draws some charts as one picture, in two columns if there are several.
///
/// # Errors
/// If there are no charts, or more than a thousand.
pub fn to_svg(charts: &[Chart]) -> Result<String, PlotError> {
    if !(1..=1000).contains(&charts.len()) {
        return Err(PlotError("it needs from 1 to 1000 charts".into()));
    }
    let mut svg = String::new();
    draw_all(charts, &mut svg).map_err(|error| PlotError(error.to_string()))?;
    Ok(svg)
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

/// Whether a character can be shown in an SVG. XML forbids most control characters, even escaped.
pub(crate) fn suits_svg(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')
}

pub(crate) fn printable(text: &str) -> String {
    text.replace(|c| !suits_svg(c), "\u{fffd}")
}

impl Chart {
    /// An empty chart, with a title and a label for each axis.
    pub fn new(title: &str, across: &str, upwards: &str) -> Self {
        let (title, axes) = (printable(title), [across, upwards].map(printable));
        Self { title, axes, shows_zero: false, lines: Vec::new() }
    }

    /// Starts the upright axis at 0, and not near the lowest point.
    pub fn with_zero(self) -> Self {
        Self { shows_zero: true, ..self }
    }

    /// Adds a line through some points, leaving out any with a NaN. Names are shown only if there are
    /// several lines.
    pub fn line(mut self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let near = |value: f64| value.clamp(-FARTHEST, FARTHEST);
        let points = points.into_iter().filter(|(x, y)| !x.is_nan() && !y.is_nan());
        self.lines.push((printable(name), points.map(|(x, y)| (near(x), near(y))).collect()));
        self
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, plotters::coord::Shift>) -> Drawn {
        let points = || self.lines.iter().flat_map(|line| &line.1);
        let span = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let first = points().next().copied().unwrap_or_default();
        let (left, right) = points().map(|point| point.0).fold((first.0, 0.0), span);
        let (low, high) = points()
            .map(|point| point.1)
            .fold((if self.shows_zero { 0.0 } else { first.1 }, 0.0), span);
        let room = (high - low).max(1.0) / 20.0;
        let names =
            self.lines.iter().map(|line| line.0.len() as u32).filter(|_| self.lines.len() > 1);
        let legend_width = names.max().map_or(0, |letters| 40 + 7 * letters);
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, ("sans-serif", 22))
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
            .x_desc(&self.axes[0])
            .y_desc(&self.axes[1])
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
