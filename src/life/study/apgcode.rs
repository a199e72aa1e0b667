//! Catagolue's names for objects, such as `xq4_153`.
//!
//! The prefix is `xs` and the population of a still life, or `xp` or `xq` and the period of an
//! oscillator or a spaceship. The rest is the cells in strips five high, a base-32 digit for each
//! column and `z` between strips; `w`, `x` and `y` with a count stand for runs of empty columns. Of all
//! phases and orientations, the shortest code is used, and of those the first in order.

use super::object::{Orbit, Point, extent};
use crate::life::rule::Isometry;

/// `symmetries` are those of the rule.
pub(in crate::life) fn encode(orbit: &Orbit, symmetries: &[Isometry]) -> String {
    let codes = orbit.phases.iter().flat_map(|cells| {
        symmetries
            .iter()
            .map(move |symmetry| strips(cells.iter().map(|&cell| symmetry.apply(cell))))
    });
    let code = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (orbit.phases.len(), orbit.displacement) {
        (1, (0, 0)) => format!("xs{}_{code}", orbit.phases[0].len()),
        (period, (0, 0)) => format!("xp{period}_{code}"),
        (period, _) => format!("xq{period}_{code}"),
    }
}

fn strips(cells: impl Iterator<Item = Point> + Clone) -> String {
    let [left, top, ..] = extent(cells.clone());
    let mut bits: Vec<(i32, i32, u32)> =
        cells.map(|(x, y)| ((y - top) / 5, x - left, 1 << ((y - top) % 5))).collect();
    bits.sort_unstable();
    let (mut code, mut strip, mut x) = (String::new(), 0, 0);
    let digit = |value: u32| char::from_digit(value, 36);
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        for _ in strip..column[0].0 {
            code.push('z');
            x = 0;
        }
        while x < column[0].1 {
            let gap = (column[0].1 - x).min(39);
            code.push_str(["0", "w", "x", "y"][gap.min(4) as usize - 1]);
            code.extend(u32::try_from(gap - 4).ok().and_then(digit));
            x += gap;
        }
        code.extend(digit(column.iter().map(|cell| cell.2).sum()));
        (strip, x) = (column[0].0, x + 1);
    }
    code
}

/// The cells of a code, if it is one.
pub(in crate::life) fn decode(code: &str) -> Option<Vec<(i128, i128)>> {
    let (prefix, body) = code.split_once('_')?;
    ["xs", "xp", "xq"].iter().find_map(|start| prefix.strip_prefix(start))?.parse::<u32>().ok()?;
    let (mut cells, mut x, mut y, mut symbols) =
        (Vec::new(), 0, 0, body.chars().map(|c| c.to_digit(36)));
    while let Some(symbol) = symbols.next() {
        match symbol? {
            35 => (x, y) = (0, y + 5),
            34 => x += 4 + i128::from(symbols.next()??),
            gap @ 32.. => x += i128::from(gap) - 30,
            column => {
                cells.extend(crate::bits::ones(column.into()).map(|row| (x, y + row as i128)));
                x += 1;
            }
        }
    }
    Some(cells)
}
