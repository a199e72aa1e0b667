//! The halves of a rule such as `B2-a/S12`: counts of neighbours, with letters for their arrangements.

use super::{Isometry, Rule, hensel};
use std::fmt;

impl Rule {
    /// Reads one half, such as `2-a34q`.
    pub(super) fn read_counts(&mut self, alive: bool, mut text: &str) -> Result<(), String> {
        let most = self.neighbourhood.count_ones();
        while let Some(first) = text.chars().next() {
            let count = first.to_digit(10).filter(|&count| count <= most);
            let count = count.ok_or(format!(
                "expected a count of neighbours from 0 to {most}, found `{first}`"
            ))?;
            let letters;
            (letters, text) = text[1..]
                .split_at(text[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(text.len() - 1));
            let (is_except, letters) = letters
                .strip_prefix('-')
                .map_or((letters.is_empty(), letters), |letters| (true, letters));
            if is_except {
                let rings = self.rings().filter(|ring| ring.count_ones() == count);
                rings.for_each(|ring| self.allow(alive, ring, true));
            }
            for letter in letters.chars() {
                let known =
                    hensel::letters(count, self.neighbourhood).find(|known| known.0 == letter);
                let (_, ring) = known
                    .ok_or(format!("`{count}{letter}` is not an arrangement of neighbours"))?;
                for symmetry in Isometry::all(self.neighbourhood) {
                    self.allow(alive, symmetry.apply_to_ring(ring), !is_except);
                }
            }
        }
        Ok(())
    }

    pub(super) fn write_counts(&self, alive: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for count in 0..=self.neighbourhood.count_ones() {
            let outcomes = || {
                self.rings()
                    .filter(|ring| ring.count_ones() == count)
                    .map(|ring| self.outcome(alive, ring))
            };
            if outcomes().all(|lives| lives) {
                write!(f, "{count}")?;
            } else if outcomes().any(|lives| lives) {
                let letters = |lives| {
                    hensel::letters(count, self.neighbourhood)
                        .filter(|&(_, ring)| self.outcome(alive, ring) == lives)
                        .map(|known| known.0)
                        .collect::<String>()
                };
                let (with, without) = (letters(true), format!("-{}", letters(false)));
                write!(f, "{count}{}", if with.len() <= without.len() { with } else { without })?;
            }
        }
        Ok(())
    }
}
