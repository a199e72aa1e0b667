//! What becomes of a cell.

use super::hensel::{self, E, N, NE, NW, S, SE, SW, W};
use crate::ParseError;
use std::fmt;
use std::str::FromStr;

/// A two-state rule on the eight cells round a cell: Life-like, hexagonal, von Neumann, or isotropic
/// non-totalistic. It is parsed from the spellings that people use, and shown in Golly's.
///
/// A rule with B0 is emulated as Golly does it, so that the background stays dead. If it also has
/// S8 (or S6, or S4), all the cells are shown inverted. If not, those of odd generations are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For a dead cell and a live one, the rings of neighbours that leave it alive, as bits.
    outcomes: [[u64; 4]; 2],
    /// The neighbours that count.
    heeded: u8,
}

const NEIGHBOURHOODS: [(&str, u8); 3] = [("h", !(NE | SW)), ("v", N | E | S | W), ("", u8::MAX)];

const NAMED: [(&str, &str); 22] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("lifehistory", "B3/S23"),
    ("highlife", "B36/S23"),
    ("seeds", "B2/S"),
    ("daynight", "B3678/S34678"),
    ("dayandnight", "B3678/S34678"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("2x2", "B36/S125"),
    ("replicator", "B1357/S1357"),
    ("diamoeba", "B35678/S5678"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("anneal", "B4678/S35678"),
    ("34life", "B34/S34"),
    ("coral", "B3/S45678"),
    ("drylife", "B37/S23"),
    ("justfriends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
];

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = {
        let mut rule = Self { outcomes: [[0; 4]; 2], heeded: u8::MAX };
        let mut ring = 0_usize;
        while ring < 256 {
            rule.outcomes[0][ring / 64] |= ((ring.count_ones() == 3) as u64) << (ring % 64);
            rule.outcomes[1][ring / 64] |= ((ring.count_ones() / 2 == 1) as u64) << (ring % 64);
            ring += 1;
        }
        rule
    };

    /// Whether a cell is alive next, given its eight neighbours row by row. This is the rule as it is
    /// written, without the emulation of B0.
    #[inline]
    pub fn next(&self, alive: bool, neighbours: [bool; 8]) -> bool {
        let ring = [NW, N, NE, W, E, SW, S, SE]
            .into_iter()
            .zip(neighbours)
            .fold(0, |ring, (bit, on)| ring | (bit * u8::from(on)));
        self.outcome(alive, ring)
    }

    #[inline]
    fn outcome(&self, alive: bool, ring: u8) -> bool {
        let ring = usize::from(ring & self.heeded);
        self.outcomes[usize::from(alive)][ring / 64] >> (ring % 64) & 1 == 1
    }

    fn allow(&mut self, alive: bool, ring: u8, lives: bool) {
        let (word, bit) =
            (&mut self.outcomes[usize::from(alive)][usize::from(ring) / 64], 1 << (ring % 64));
        *word = if lives { *word | bit } else { *word & !bit };
    }

    /// The rules that are really run, from an even generation and from an odd one. Neither has B0.
    pub(super) fn phases(&self) -> [Self; 2] {
        let inverting = |before: bool, after: bool| {
            let mut rule = *self;
            for (alive, ring) in [false, true]
                .into_iter()
                .flat_map(|alive| self.rings().map(move |ring| (alive, ring)))
            {
                rule.allow(
                    alive,
                    ring,
                    self.outcome(alive ^ before, if before { !ring } else { ring }) ^ after,
                );
            }
            rule
        };
        match (self.outcome(false, 0), self.outcome(true, u8::MAX)) {
            (false, _) => [*self; 2],
            (true, true) => [inverting(true, true); 2],
            (true, false) => [inverting(false, true), inverting(true, false)],
        }
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.heeded == !(NE | SW)
    }

    fn rings(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|ring| ring & !self.heeded == 0)
    }

    /// Reads one half, such as `2-a34q`.
    fn read_counts(&mut self, alive: bool, mut text: &str) -> Result<(), String> {
        let most = self.heeded.count_ones();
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
                let rings: Vec<u8> =
                    self.rings().filter(|ring| ring.count_ones() == count).collect();
                rings.into_iter().for_each(|ring| self.allow(alive, ring, true));
            }
            for letter in letters.chars() {
                let known = hensel::letters(count).find(|known| known.0 == letter && most == 8);
                let (_, ring) = known
                    .ok_or(format!("`{count}{letter}` is not an arrangement of neighbours"))?;
                hensel::images(ring).for_each(|image| self.allow(alive, image, !is_except));
            }
        }
        Ok(())
    }

    fn write_counts(&self, alive: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for count in 0..=self.heeded.count_ones() {
            let outcomes = || {
                self.rings()
                    .filter(|ring| ring.count_ones() == count)
                    .map(|ring| self.outcome(alive, ring))
            };
            if outcomes().all(|lives| lives) {
                write!(f, "{count}")?;
            } else if outcomes().any(|lives| lives) {
                let letters = |lives| {
                    hensel::letters(count)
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

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// The family of a rule that is not run here, by the look of its name.
fn foreign_family(text: &str) -> Option<&'static str> {
    let starts_with_number = |prefix| {
        text.strip_prefix(prefix)
            .is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if text.matches(',').count() >= 3 {
        Some("a Larger than Life rule")
    } else if text.matches('/').count() >= 2 || starts_with_number("g") {
        Some("a Generations rule")
    } else if text.starts_with("map") {
        Some("a MAP rule")
    } else if starts_with_number("w") {
        Some("one of Wolfram's one-dimensional rules")
    } else {
        let is_counts = text.contains('/')
            || starts_with_number("b")
            || starts_with_number("s")
            || ["bs", "b_s", "b", "s"].contains(&text);
        (!is_counts && !text.is_empty() && !text.starts_with(|c: char| c.is_ascii_digit()))
            .then_some("a rule table, or a name that is not known")
    }
}

impl FromStr for Rule {
    type Err = ParseError;

    /// Reads `B3/S23`, `b3s23`, `23/3`, `B2/S`, `B2-a/S12`, `B245/S3H`, `B13/S012V`, or a name.
    fn from_str(written: &str) -> Result<Self, ParseError> {
        let text = written.to_lowercase().replace(char::is_whitespace, "");
        if let Some((_, rule)) = NAMED
            .iter()
            .find(|(name, _)| text.chars().filter(|c| c.is_alphanumeric()).eq(name.chars()))
        {
            return rule.parse();
        }
        let refuse = |reason: String| {
            ParseError::new(reason).with_help(
                "expected a two-state rule such as B3/S23, B2-a/S12, B2/S34H or HighLife",
            )
        };
        if let Some(family) = foreign_family(&text) {
            return Err(refuse(format!(
                "`{:.80}` is {family}, which is not supported",
                written.trim()
            )));
        }
        let text = text.strip_suffix("history").unwrap_or(&text);
        let (text, heeded) = NEIGHBOURHOODS
            .iter()
            .find_map(|&(suffix, heeded)| Some((text.strip_suffix(suffix)?, heeded)))
            .unwrap_or((text, u8::MAX));
        let second_label = text.rfind(['b', 's']).filter(|&at| at > 0).map(|at| text.split_at(at));
        let (first, second) = text.split_once(['/', '_']).or(second_label).unwrap_or((text, ""));
        let births_first = first.starts_with('b') || second.starts_with('s');
        let (births, survivals) = if births_first { (first, second) } else { (second, first) };
        if !text.contains(['/', '_', 'b', 's']) {
            return Err(refuse(format!(
                "`{:.80}` does not say which counts are births and which are survivals",
                written.trim()
            )));
        }
        let mut rule = Self { outcomes: [[0; 4]; 2], heeded };
        rule.read_counts(false, births.strip_prefix('b').unwrap_or(births)).map_err(refuse)?;
        rule.read_counts(true, survivals.strip_prefix('s').unwrap_or(survivals)).map_err(refuse)?;
        Ok(rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, alive) in [("B", false), ("/S", true)] {
            f.write_str(label)?;
            self.write_counts(alive, f)?;
        }
        NEIGHBOURHOODS
            .iter()
            .filter(|known| known.1 == self.heeded)
            .try_for_each(|known| f.write_str(&known.0.to_uppercase()))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
