//! Periods in a series of populations.

/// The least period with which the last half of a sequence repeats at least three times.
pub(super) fn tail_period(values: &[i64]) -> Option<usize> {
    let tail = &values[values.len() / 2..];
    // Knuth, Morris and Pratt's table of the longest proper prefix that ends at each place.
    let mut borders = vec![0; tail.len()];
    for at in 1..tail.len() {
        let mut border = borders[at - 1];
        while border > 0 && tail[border] != tail[at] {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(tail[border] == tail[at]);
    }
    Some(tail.len() - borders.last()?).filter(|period| 3 * period <= tail.len())
}

/// The least period over which the last half of a sequence gains the same, phase by phase, at least
/// three times. Ships that swell and shrink in step, as many guns' do, make each phase gain differently.
pub(super) fn gaining_period(values: &[i64]) -> Option<usize> {
    let tail = &values[values.len() / 2..];
    (1..=tail.len() / 4).find(|&period| {
        let gain = |at: usize| tail[at] - tail[at - period];
        gain(tail.len() - 1) > 0
            && (2 * period..tail.len()).rev().all(|at| gain(at) == gain(at - period))
    })
}
