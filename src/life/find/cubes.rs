//! Any relation among a few cells as clauses: one for each of its prime cubes, as the [law](super::law) explains.
//!
//! Often some of the cells are known, as at an edge, or are the same unknown, as in a still life or on an axis
//! of symmetry. The cubes are worked out once for each such *shape*, so no clause is longer than it need be.

use crate::constraint::{Lit, Model};
use rustc_hash::FxHashMap;

/// Whether a cell is alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Cell<Unknown = Lit> {
    Known(bool),
    Open(Unknown),
}

impl Cell {
    pub fn unknown(self) -> Option<Lit> {
        if let Self::Open(lit) = self { Some(lit) } else { None }
    }

    /// Its place among sorted cells: the live ones, the open ones, and then the dead.
    pub fn rank(self) -> u8 {
        match self {
            Self::Known(alive) => 2 * u8::from(!alive),
            Self::Open(_) => 1,
        }
    }
}

/// Each cell, with the unknowns numbered from 0, and whether it starts a group.
type Shape = Vec<(Cell<usize>, bool)>;
/// Which unknowns it sets, and to what.
type Cube = Vec<(usize, bool)>;

/// The prime cubes of one relation, by shape.
#[derive(Default)]
pub(super) struct Cubes(FxHashMap<Shape, Vec<Cube>>);

impl Cubes {
    /// Requires a relation of some groups of cells, each of which is known to be sorted. `is_allowed` is given
    /// a bit for each cell.
    pub fn require(
        &mut self,
        model: &mut Model,
        groups: &[Vec<Cell>],
        is_allowed: impl Fn(u16) -> bool,
    ) {
        let mut unknowns = Vec::new();
        let mut numbered = |cell| match cell {
            Cell::Known(alive) => Cell::Known(alive),
            Cell::Open(lit) => {
                unknowns.extend((!unknowns.contains(&lit)).then_some(lit));
                Cell::Open(unknowns.iter().take_while(|&&it| it != lit).count())
            }
        };
        let cells = groups.iter().flat_map(|group| group.iter().enumerate());
        let shape = cells.map(|(at, &cell)| (numbered(cell), at == 0)).collect();
        let cubes = self
            .0
            .entry(shape)
            .or_insert_with_key(|shape| primes(shape, unknowns.len(), &is_allowed));
        for cube in cubes {
            model.clause(
                cube.iter().map(|&(at, alive)| if alive { !unknowns[at] } else { unknowns[at] }),
            );
        }
    }
}

/// Here a cube is a number in base 3, with a digit for each unknown: 0, 1, or 2 for open. Cells that are out of
/// order cannot occur, so a cube may take them in, but one that has nothing else is not needed.
fn primes(shape: &Shape, unknowns: usize, is_allowed: &dyn Fn(u16) -> bool) -> Vec<Cube> {
    const ALLOWED: u8 = 1;
    const FORBIDDEN: u8 = 2;
    let places = Vec::from_iter((0..unknowns).map(|unknown| 3_usize.pow(unknown as u32)));
    let (mut holds, mut digits) = (Vec::<u8>::new(), vec![0; unknowns]);
    for cube in 0..3_usize.pow(unknowns as u32) {
        let is_alive = |at: usize| match shape[at].0 {
            Cell::Known(alive) => alive,
            Cell::Open(unknown) => digits[unknown] == 1,
        };
        holds.push(match digits.iter().position(|&digit| digit == 2) {
            Some(open) => holds[cube - places[open]] | holds[cube - 2 * places[open]],
            None if (1..shape.len())
                .any(|at| !shape[at].1 && is_alive(at) && !is_alive(at - 1)) =>
            {
                0
            }
            None if is_allowed((0..shape.len()).map(|at| u16::from(is_alive(at)) << at).sum()) => {
                ALLOWED
            }
            None => FORBIDDEN,
        });
        for digit in &mut digits {
            *digit = (*digit + 1) % 3;
            if *digit != 0 {
                break;
            }
        }
    }
    let set = |cube: usize| {
        places.iter().map(move |place| cube / place % 3).enumerate().filter(|it| it.1 < 2)
    };
    let is_prime = |&cube: &usize| {
        holds[cube] == FORBIDDEN
            && set(cube).all(|(at, digit)| holds[cube + (2 - digit) * places[at]] != FORBIDDEN)
    };
    let primes = (0..holds.len()).filter(is_prime);
    primes.map(|cube| set(cube).map(|(at, digit)| (at, digit == 1)).collect()).collect()
}
