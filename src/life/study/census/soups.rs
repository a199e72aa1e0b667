//! Where a census gets its soups: from a seed, or as Catagolue does.

use crate::ParseError;
use crate::life::study::object::{Point, pattern};
use crate::life::{Pattern, Rule, Symmetry};
use crate::split_mix::SplitMix;
use sha2::{Digest, Sha256};

/// A series of numbered soups: those of a seed, which `From<u64>` gives, or Catagolue's.
///
/// ```
/// use quandary::life::{Rule, Soups};
///
/// let soups = Soups::catagolue("k_abc", "D8_1".parse()?)?;
/// assert_eq!(soups.id(12), "k_abc12");
/// assert_eq!(soups.soup(Rule::LIFE, 12), Soups::by_id(Rule::LIFE, "k_abc12", "D8_1".parse()?)?);
/// # Ok::<(), quandary::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Soups {
    /// The 16×16 soups of a seed.
    Seeded(u64),
    /// The soups whose ids are a root and then a number.
    #[non_exhaustive]
    Catagolue {
        /// What each id starts with.
        root: String,
        /// Their symmetry, or shape.
        symmetry: Symmetry,
    },
}

impl From<u64> for Soups {
    fn from(seed: u64) -> Self {
        Self::Seeded(seed)
    }
}

/// Such as `seed 1`, or `root k_abc, symmetry C1`.
impl std::fmt::Display for Soups {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Seeded(seed) => write!(f, "seed {seed}"),
            Self::Catagolue { root, symmetry } => write!(f, "root {root}, symmetry {symmetry}"),
        }
    }
}

impl Soups {
    /// Catagolue's soups for a root.
    ///
    /// # Errors
    /// Unless the root is 1 to 200 visible ASCII characters, and Catagolue has the symmetry.
    pub fn catagolue(root: &str, symmetry: Symmetry) -> Result<Self, ParseError> {
        if !(1..=200).contains(&root.len()) || !root.bytes().all(|byte| byte.is_ascii_graphic()) {
            Err(ParseError::new("a root or an id is 1 to 200 ASCII characters, without spaces"))
        } else if symmetry.soup_width.is_none() {
            let names = Symmetry::of_soups();
            Err(ParseError::new(format!("Catagolue has no soups of {symmetry}, but of: {names}")))
        } else {
            Ok(Self::Catagolue { root: root.into(), symmetry })
        }
    }

    /// The soup that Catagolue knows by an id.
    ///
    /// # Errors
    /// As for [`catagolue`](Self::catagolue).
    pub fn by_id(rule: Rule, id: &str, symmetry: Symmetry) -> Result<Pattern, ParseError> {
        Self::catagolue(id, symmetry).map(|_| pattern(rule, &hashed(id, symmetry)))
    }

    /// What a soup is called: its number, after the root if there is one.
    pub fn id(&self, number: u64) -> String {
        match self {
            Self::Seeded(_) => number.to_string(),
            Self::Catagolue { root, .. } => format!("{root}{number}"),
        }
    }

    /// The soup with a number.
    pub fn soup(&self, rule: Rule, number: u64) -> Pattern {
        pattern(rule, &self.cells(number))
    }

    /// Whether hobbyists would want to hear of an object from these soups: it grows, it is an oscillator or a
    /// spaceship beyond the everyday ones, or it is a still life of 30 cells, or more with more symmetry.
    pub fn is_rare(&self, apgcode: &str) -> bool {
        const EVERYDAY: [&str; 6] = ["glider", "lwss", "mwss", "hwss", "pulsar", "pentadecathlon"];
        let copies = match self {
            Self::Seeded(_) => 1,
            Self::Catagolue { symmetry, .. } => symmetry.group.len(),
        };
        let prefix = apgcode.split('_').next().unwrap_or_default();
        match prefix.strip_prefix("xs").and_then(|cells| cells.parse::<usize>().ok()) {
            Some(cells) => cells >= 15 * (copies + 1),
            None if prefix == "xp2" => false,
            None => crate::life::common_name(apgcode).is_none_or(|name| !EVERYDAY.contains(&name)),
        }
    }

    /// In no order, and some perhaps twice.
    pub(super) fn cells(&self, number: u64) -> Vec<Point> {
        match *self {
            Self::Seeded(seed) => {
                let mut random = SplitMix::stream(seed, number);
                rows_of([(); 4].map(|()| random.next()), 16)
            }
            Self::Catagolue { symmetry, .. } => hashed(&self.id(number), symmetry),
        }
    }
}

/// The cells of 256 bits, the lowest first, in rows of a width that is a power of two.
fn rows_of(words: [u64; 4], width: i32) -> Vec<Point> {
    let mut cells = Vec::with_capacity(256);
    for (word, first) in words.into_iter().zip((0..).step_by(64)) {
        let numbers = crate::bits::ones(word).map(|bit| first + bit as i32);
        cells.extend(numbers.map(|number| (number & (width - 1), number >> width.ilog2())));
    }
    cells
}

/// The bits of an id's SHA-256, and their images under a symmetry.
fn hashed(id: &str, symmetry: Symmetry) -> Vec<Point> {
    let digest = Sha256::digest(id);
    let word = |at: usize| u64::from_be_bytes(digest.as_chunks().0[at]).reverse_bits();
    let mut cells = rows_of(std::array::from_fn(word), symmetry.soup_width.unwrap_or(16));
    let group = symmetry.group;
    if group.len() == 1 {
        return cells;
    }
    let mut centre = symmetry.is_between.map(|is_between| -i32::from(is_between == Some(true)));
    if id.starts_with("l_") && symmetry.to_string() == "C2_2" {
        centre.reverse();
    }
    // A diagonal mirror takes one triangle of the bits. With two, the other triangle fills the quadrants
    // that would be left empty.
    if group.contains(&crate::life::rule::Isometry::TRANSPOSITION) {
        let other = cells.iter().filter(|&&(x, y)| x <= y && group.len() == 4);
        let other = Vec::from_iter(other.map(|&(x, y)| (x, centre[1] - y)));
        cells.retain(|&(x, y)| x >= y);
        cells.extend(other);
    }
    let images = group.iter().flat_map(|it| cells.iter().map(move |&cell| it.about(centre, cell)));
    images.collect()
}
