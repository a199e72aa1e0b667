//! What people call the common objects.

use super::apgcode;
use super::object::{Orbit, Point};
use crate::Budget;
use crate::life::built_in::repeating;
use crate::life::{Pattern, Rule};
use std::sync::OnceLock;

/// The usual name of an object of Conway's Life, if it is one of the [built-in](crate::life::built_in)
/// patterns or of the hundred or so that soups leave most often. The names are LifeWiki's.
///
/// ```
/// use quandary::life::common_name;
///
/// assert_eq!(common_name("xq4_153"), Some("glider"));
/// ```
pub fn common_name(apgcode: &str) -> Option<&'static str> {
    static NAMES: OnceLock<Vec<(String, &str)>> = OnceLock::new();
    let names = NAMES.get_or_init(|| {
        let symmetries = Rule::LIFE.symmetries();
        let named = |(name, period, rle): (_, _, &str)| {
            let pattern = rle.parse::<Pattern>().ok()?;
            let mut cells: Vec<Point> =
                pattern.cells().ok()?.map(|(x, y)| (x as i32, y as i32)).collect();
            cells.sort_unstable();
            let orbit =
                Orbit::find(&cells, &[Rule::LIFE; 2], period, &Budget::unlimited()).ok()??;
            Some((apgcode::encode(&orbit, &symmetries), name))
        };
        let listed = include_str!("../../../puzzles/life-names.tsv").lines().skip(1);
        let listed = listed.filter_map(|row| row.split_once('\t'));
        repeating()
            .filter_map(named)
            .chain(listed.map(|(code, name)| (code.into(), name)))
            .collect()
    });
    names.iter().find(|known| known.0 == apgcode).map(|known| known.1)
}
