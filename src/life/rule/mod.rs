//! What becomes of a cell.

mod counts;
mod hensel;
mod notation;
mod table;

use hensel::{E, N, NE, NW, S, SE, SW, W};
use std::fmt;

/// A two-state rule on the eight cells round a cell: Life-like, hexagonal, von Neumann, isotropic
/// non-totalistic, or any other as a MAP. It is parsed from the spellings that people use, and shown in Golly's.
///
/// A rule with B0 is emulated as Golly does it, so that the background stays dead. If it also has
/// S8 (or S6, or S4), all the cells are shown inverted. If not, those of odd generations are.
///
/// ```
/// use quandary::life::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// let six = [true, true, true, true, true, true, false, false];
/// assert!(rule.next(false, six) && !Rule::LIFE.next(false, six));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For a dead cell and a live one, the rings of neighbours that leave it alive, as bits.
    outcomes: [[u64; 4]; 2],
    /// The neighbours that count.
    neighbourhood: u8,
}

/// The neighbours that count in a hexagonal rule, as Golly draws one on squares, and in von Neumann's.
const HEXAGONAL: u8 = !(NE | SW);
const VON_NEUMANN: u8 = N | E | S | W;

/// Each neighbour's bit in a ring, and its place.
const NEIGHBOURS: [(u8, (i32, i32)); 8] = [
    (NW, (-1, -1)),
    (N, (0, -1)),
    (NE, (1, -1)),
    (W, (-1, 0)),
    (E, (1, 0)),
    (SW, (-1, 1)),
    (S, (0, 1)),
    (SE, (1, 1)),
];

/// A turn or a reflection, as the places to which it takes (1, 0) and (0, 1).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Isometry(pub [(i32, i32); 2]);

impl Isometry {
    pub(super) const TRANSPOSITION: Self = Self([(0, 1), (1, 0)]);

    pub(super) fn apply(self, (x, y): (i32, i32)) -> (i32, i32) {
        let [across, down] = self.0;
        (x * across.0 + y * down.0, x * across.1 + y * down.1)
    }

    /// Applies it about a centre, whose coordinates are doubled so that it can lie between cells.
    pub(super) fn about(self, [u, v]: [i32; 2], (x, y): (i32, i32)) -> (i32, i32) {
        let (x, y) = self.apply((2 * x - u, 2 * y - v));
        ((x + u) >> 1, (y + v) >> 1)
    }

    fn apply_to_ring(self, ring: u8) -> u8 {
        let bit =
            |place| NEIGHBOURS.iter().find(|known| known.1 == place).map_or(0, |known| known.0);
        let present = NEIGHBOURS.iter().filter(|known| ring & known.0 != 0);
        present.fold(0, |image, known| image | bit(self.apply(known.1)))
    }

    /// The eight of a square grid, or the twelve of a hexagonal one.
    fn all(neighbourhood: u8) -> impl Iterator<Item = Self> {
        let (turn, turns) = match neighbourhood {
            HEXAGONAL => (Self([(1, 1), (-1, 0)]), 6),
            _ => (Self([(0, 1), (-1, 0)]), 4),
        };
        let turned = move |before: &Self| Some(Self(before.0.map(|axis| turn.apply(axis))));
        [Self([(1, 0), (0, 1)]), Self::TRANSPOSITION]
            .into_iter()
            .flat_map(move |first| std::iter::successors(Some(first), turned).take(turns))
    }
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = {
        let mut rule = Self { outcomes: [[0; 4]; 2], neighbourhood: u8::MAX };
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
        let ring = usize::from(ring & self.neighbourhood);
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

    /// The symmetries of the grid under which a pattern runs just the same.
    pub(super) fn symmetries(&self) -> Vec<Isometry> {
        let keeps = |symmetry: &Isometry| {
            self.rings().all(|ring| {
                let image = symmetry.apply_to_ring(ring);
                [false, true].map(|alive| self.outcome(alive, ring))
                    == [false, true].map(|alive| self.outcome(alive, image))
            })
        };
        Isometry::all(self.neighbourhood).filter(keeps).collect()
    }

    /// The same rule with rows and columns exchanged.
    pub(super) fn transposed(&self) -> Self {
        let mut rule = *self;
        for ring in self.rings().filter(|_| *self != Self::LIFE) {
            let image = Isometry::TRANSPOSITION.apply_to_ring(ring);
            [false, true]
                .into_iter()
                .for_each(|alive| rule.allow(alive, image, self.outcome(alive, ring)));
        }
        rule
    }

    fn is_isotropic(&self) -> bool {
        self.symmetries().len() == Isometry::all(self.neighbourhood).count()
    }

    /// Whether only the number of neighbours matters.
    fn is_totalistic(&self) -> bool {
        let mut known = [None; 9];
        self.rings().all(|ring| {
            let outcomes = [false, true].map(|alive| self.outcome(alive, ring));
            *known[ring.count_ones() as usize].get_or_insert(outcomes) == outcomes
        })
    }

    /// The rule under which nothing lives.
    fn all_dead(neighbourhood: u8) -> Self {
        Self { outcomes: [[0; 4]; 2], neighbourhood }
    }

    fn rings(&self) -> impl Iterator<Item = u8> + use<> {
        let neighbourhood = self.neighbourhood;
        (0..=u8::MAX).filter(move |ring| ring & !neighbourhood == 0)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
