//! The classic patterns of Life.

/// The name of each built-in pattern, what it is, and its RLE.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let rows = include_str!("../../puzzles/life.tsv").lines().skip(1);
    rows.filter_map(|row| {
        let (name, rest) = row.split_once('\t')?;
        rest.split_once('\t').map(|(what, rle)| (name, what, rle))
    })
}
