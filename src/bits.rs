//! Small sets kept as the bits of a word.

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn ones(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(position)
    })
}

/// The lowest `count` bits, where `count` is at most 64.
#[inline(always)]
pub(crate) const fn lowest(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The subsets of a set that have so many members.
#[cfg(feature = "_vector")]
pub(crate) fn subsets(set: u64, size: usize) -> impl Iterator<Item = u64> {
    let members = Vec::from_iter(ones(set));
    // Each choice of places is followed by the next larger number with as many bits.
    let next = |&choice: &u64| {
        let carried = choice + (choice & choice.wrapping_neg());
        (choice != 0).then(|| carried | (carried ^ choice) >> 2 >> choice.trailing_zeros())
    };
    let choices = std::iter::successors((size <= members.len()).then(|| lowest(size)), next);
    let end = 1 << members.len();
    choices
        .take_while(move |&choice| choice < end)
        .map(move |choice| ones(choice).map(|it| 1 << members[it]).sum::<u64>())
}
