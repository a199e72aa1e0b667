//! The towers of Hanoi, on three or four pegs.

use quandary::Budget;
use quandary::search::{GaveUp, Search, Space, Strategy};

/// All the discs go from the first peg to the last.
pub struct Hanoi<const PEGS: u32> {
    /// At most 15.
    pub discs: u32,
}

impl<const PEGS: u32> Hanoi<PEGS> {
    /// The low bit of each disc's pair.
    fn all(&self) -> u32 {
        0x5555_5555 & ((1 << (2 * self.discs)) - 1)
    }

    /// For each legal move, the bits of the state that it flips.
    #[inline]
    pub fn each_move(&self, pegs: u32, mut visit: impl FnMut(u32)) {
        // The bit of the smallest disc on a peg, or a bit beyond them all if the peg is bare.
        let top = |peg: u32| {
            let elsewhere = pegs ^ (self.all() * peg);
            (!(elsewhere | elsewhere >> 1) & self.all() | 1 << 30).trailing_zeros()
        };
        for a in 0..PEGS {
            for b in 0..a {
                let smaller = top(a).min(top(b));
                if smaller < 30 {
                    visit((a ^ b) << smaller);
                }
            }
        }
    }
}

impl<const PEGS: u32> Space for Hanoi<PEGS> {
    /// Two bits for each disc's peg, the smallest disc lowest.
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        0
    }

    fn moves(&self, &pegs: &u32, moves: &mut Vec<u32>) {
        self.each_move(pegs, |flip| moves.push(flip));
    }

    fn apply(&self, pegs: &u32, flip: &u32) -> Option<u32> {
        Some(pegs ^ flip)
    }

    fn is_goal(&self, &pegs: &u32) -> bool {
        pegs == self.all() * (PEGS - 1)
    }
}

fn fewest_moves<const PEGS: u32>(discs: u32) -> Result<Option<usize>, GaveUp> {
    let outcome =
        Search::graph(Hanoi::<PEGS> { discs }, Strategy::BreadthFirst).run(&Budget::unlimited());
    Ok(outcome.into_result()?.map(|path| path.moves().len()))
}

fn main() -> Result<(), GaveUp> {
    for discs in 1..=10 {
        if let (Some(three), Some(four)) = (fewest_moves::<3>(discs)?, fewest_moves::<4>(discs)?) {
            println!("{discs:>2} discs: {three:>4} moves on three pegs, {four:>2} on four");
        }
    }
    Ok(())
}

#[test]
fn eight_discs_take_the_known_numbers_of_moves() {
    assert_eq!((fewest_moves::<3>(8), fewest_moves::<4>(8)), (Ok(Some(255)), Ok(Some(33))));
}
