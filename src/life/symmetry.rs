//! The symmetries that a soup or a sought pattern may have.

use super::rule::Isometry;
use crate::ParseError;
use std::fmt;
use std::str::FromStr;

/// A symmetry, by its name. The default is `C1`, which is none.
///
/// Catagolue's names say where the centre is: `C2_1` turns about a cell, `C2_2` about an edge and `C2_4`
/// about a corner. Its `8x32`, `4x64`, `2x128` and `1x256` are shapes of soup, without symmetry. A search also
/// takes `C2`, `C4`, `D2-`, `D2|`, `D2\`, `D2/`, `D4+`, `D4x` and `D8`, which are about the centre of its box.
///
/// ```
/// let symmetry: quandary::life::Symmetry = "d4_+1".parse()?;
/// assert_eq!(symmetry.to_string(), "D4_+1");
/// # Ok::<(), quandary::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    /// All its turns and reflections, the identity too.
    pub(super) group: &'static [Isometry],
    /// For each axis, whether the centre is between two cells, if the name says.
    pub(super) is_between: [Option<bool>; 2],
    /// The width of the soup that it is made from, if Catagolue has it.
    pub(super) soup_width: Option<i32>,
}

const SAME: Isometry = Isometry([(1, 0), (0, 1)]);
const HALF: Isometry = Isometry([(-1, 0), (0, -1)]);
const LEFT: Isometry = Isometry([(0, -1), (1, 0)]);
const RIGHT: Isometry = Isometry([(0, 1), (-1, 0)]);
const UPSIDE_DOWN: Isometry = Isometry([(1, 0), (0, -1)]);
const MIRRORED: Isometry = Isometry([(-1, 0), (0, 1)]);
const FALLING: Isometry = Isometry::TRANSPOSITION;
const RISING: Isometry = Isometry([(0, -1), (-1, 0)]);

const C2: &[Isometry] = &[SAME, HALF];
const C4: &[Isometry] = &[SAME, HALF, LEFT, RIGHT];
const D4_PLUS: &[Isometry] = &[SAME, HALF, UPSIDE_DOWN, MIRRORED];
const D4_CROSS: &[Isometry] = &[SAME, HALF, FALLING, RISING];
/// The symmetries of a square.
pub(super) const D8: &[Isometry] =
    &[SAME, MIRRORED, UPSIDE_DOWN, HALF, FALLING, RISING, LEFT, RIGHT];

const ANYWHERE: [Option<bool>; 2] = [None; 2];
const CELL: [Option<bool>; 2] = [Some(false); 2];
const CORNER: [Option<bool>; 2] = [Some(true); 2];

impl Symmetry {
    const ALL: [Self; 29] = [
        Self::shape("C1", 16),
        Self::square("C2_1", C2, CELL),
        Self::square("C2_2", C2, [Some(false), Some(true)]),
        Self::square("C2_4", C2, CORNER),
        Self::square("C4_1", C4, CELL),
        Self::square("C4_4", C4, CORNER),
        Self::square("D2_+1", &[SAME, UPSIDE_DOWN], [None, Some(false)]),
        Self::square("D2_+2", &[SAME, UPSIDE_DOWN], [None, Some(true)]),
        Self::square("D2_x", &[SAME, FALLING], ANYWHERE),
        Self::square("D4_+1", D4_PLUS, CELL),
        Self::square("D4_+2", D4_PLUS, [Some(true), Some(false)]),
        Self::square("D4_+4", D4_PLUS, CORNER),
        Self::square("D4_x1", D4_CROSS, CELL),
        Self::square("D4_x4", D4_CROSS, CORNER),
        Self::square("D8_1", D8, CELL),
        Self::square("D8_4", D8, CORNER),
        Self::shape("8x32", 32),
        Self::shape("4x64", 64),
        Self::shape("2x128", 128),
        Self::shape("1x256", 256),
        Self::of_box("C2", C2),
        Self::of_box("C4", C4),
        Self::of_box("D2-", &[SAME, UPSIDE_DOWN]),
        Self::of_box("D2|", &[SAME, MIRRORED]),
        Self::of_box("D2\\", &[SAME, FALLING]),
        Self::of_box("D2/", &[SAME, RISING]),
        Self::of_box("D4+", D4_PLUS),
        Self::of_box("D4x", D4_CROSS),
        Self::of_box("D8", D8),
    ];

    const fn of_box(name: &'static str, group: &'static [Isometry]) -> Self {
        Self { name, group, is_between: ANYWHERE, soup_width: None }
    }

    const fn shape(name: &'static str, width: i32) -> Self {
        Self { soup_width: Some(width), ..Self::of_box(name, &[SAME]) }
    }

    const fn square(
        name: &'static str,
        group: &'static [Isometry],
        is_between: [Option<bool>; 2],
    ) -> Self {
        Self { name, group, is_between, soup_width: Some(16) }
    }

    /// The names of those that Catagolue has.
    pub(super) fn of_soups() -> String {
        Vec::from_iter(Self::ALL.iter().filter_map(|it| it.soup_width.map(|_| it.name))).join(", ")
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for Symmetry {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| {
            ParseError::new(format!("expected one of: {}", Self::ALL.map(|it| it.name).join(", ")))
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symmetry({self})")
    }
}
