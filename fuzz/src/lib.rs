//! What the fuzz targets share.

use quandary::Budget;
use quandary::life::{Format, Pattern, Reader, Universe};

/// Enough to reach the solvers, and little enough to keep the fuzzer quick.
pub fn budget() -> Budget {
    Budget::unlimited().nodes(50).memory(1 << 24)
}

/// Reads a pattern under a heading that decides its format. It must then be safe to run, and come back
/// whole from the formats that keep everything.
pub fn pattern(heading: &[u8], body: &[u8]) {
    let Ok(pattern) = Reader::new().read(&[heading, body].concat()[..]) else { return };
    let is_small = pattern.population() < 10_000.into();
    for format in [Format::Macrocell, Format::Rle].into_iter().take(1 + usize::from(is_small)) {
        let mut text = Vec::new();
        if pattern.write(format, &mut text).is_ok() {
            let again = Reader::new().read(&text[..]).unwrap();
            assert_eq!(summary(&again), summary(&pattern), "{format:?}");
        }
    }
    if is_small {
        let _ = Universe::new(pattern).threads(1).advance(&2.into(), &budget());
    }
}

fn summary(pattern: &Pattern) -> impl PartialEq + std::fmt::Debug {
    let bounds = pattern.bounds().map(|bounds| bounds.to_decimal());
    (pattern.population(), bounds, pattern.world(), pattern.generation())
}
