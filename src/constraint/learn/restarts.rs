//! When to undo every guess and start again, keeping what has been learnt.
//!
//! Early guesses are made knowing least, and a bad one can take very long to refute. The gaps follow the
//! sequence of Luby, Sinclair and Zuckerman (1993), which spends equal time on gaps of every length.

/// The conflicts in the shortest gap.
const UNIT: u64 = 100;

/// The number of conflicts between a restart and the next, where the start is number 0.
pub(super) fn gap_after(restart: u64) -> u64 {
    let mut place = restart + 1;
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    UNIT * place.div_ceil(2)
}

#[test]
fn the_gaps_are_lubys_sequence() {
    let gaps = Vec::from_iter((0..15).map(|restart| gap_after(restart) / UNIT));
    assert_eq!(gaps, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
