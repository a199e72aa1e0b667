//! The classic patterns of Life.

/// Each has its name, what it is, its RLE, and its period if it repeats.
fn rows() -> impl Iterator<Item = [&'static str; 4]> {
    let rows = include_str!("../../puzzles/life.tsv").lines().skip(1);
    rows.filter_map(|row| Vec::from_iter(row.split('\t')).try_into().ok())
}

/// The name of each built-in pattern, what it is, and its RLE.
///
/// ```
/// use quandary::life::{Pattern, built_in};
///
/// let (_, what, rle) = built_in().find(|(name, ..)| *name == "acorn").unwrap();
/// assert_eq!(what, "settles at generation 5206");
/// assert_eq!(rle.parse::<Pattern>()?.population(), 7);
/// # Ok::<(), quandary::ParseError>(())
/// ```
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    rows().map(|[name, what, rle, _]| (name, what, rle))
}

/// The name, period and RLE of each still life, oscillator and spaceship.
pub(super) fn repeating() -> impl Iterator<Item = (&'static str, usize, &'static str)> {
    rows().filter_map(|[name, _, rle, period]| Some((name, period.parse().ok()?, rle)))
}
