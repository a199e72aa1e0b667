//! Choices with state: Haskell's `StateT s []`, as an ordinary function.
//!
//! The function is run again and again. Each run replays a list of recorded decisions, and takes
//! the first option of any choice beyond them; then the last decision that has another option is
//! advanced, like an odometer. State is just local variables, because each run builds its own.
//!
//! [`Steps`] saves the state between steps, and so replays only the last. Either form can be
//! *steered*: it then states costs, estimates and keys, which cut the search for its best result.

mod as_space;
mod best;
mod bounds;
mod chooser;
mod decision;
mod first;
mod key;
mod odds;
mod order;
mod parallel;
mod pool;
mod record;
mod stage;
mod steering;
mod step_walk;
mod steps;
mod walk;

pub use as_space::Replay;
pub use chooser::{Backtrack, Chooser};
pub use odds::Odds;
pub use pool::{Pool, Source};
pub use stage::Stage;
pub use steps::Steps;

use super::Measure;
use crate::opaque::opaque;
use crate::{Budget, Stop};
use std::marker::PhantomData;
use steering::Listener;
use walk::Walk;

/// Why the results of a [`Choices`] program cannot all be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ChoiceError {
    /// Given the same decisions, the program offered other options than before, or the same in
    /// another order, or ended sooner.
    #[error(
        "the program did not replay the same way at choice {choice}: it must depend only on its \
         choices, not on randomness, the clock, state kept between runs, or the order of a \
         hash table"
    )]
    #[non_exhaustive]
    Diverged {
        /// Which choice of the run, from 1.
        choice: usize,
    },
    /// A choice had endless options, or more than 2^24 that had to be listed: those of an iterator
    /// that does not know its length, or any under a [`Search`](super::Search).
    #[error("a choice has too many options; make it as several smaller choices")]
    TooManyOptions,
    /// The budget ran out, or an amount was negative or NaN.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A total was too large for its type, and the answer may depend on it.
    #[error("a total is too large for the type of the costs")]
    Overflow,
    /// The program stated a gain where costs were wanted, or a cost where gains were.
    #[error(
        "`maximise` needs a program that states gains, and other searches one that states costs"
    )]
    WrongAim,
    /// A beam, a depth limit or the top of the type of cost made a strategy drop some runs, and the
    /// rest had no result.
    #[error("the search left out some runs, so it may have missed a result")]
    Incomplete,
}

/// A program that makes choices, and so has many results.
///
/// The program must depend on nothing but its choices, because it is replayed. It is also a
/// [`Space`](super::Space), so any strategy can search it; the methods here are depth-first, and
/// faster.
///
/// ```
/// use quandary::search::{Choices, Pool};
///
/// let triples = Choices::new(|c| {
///     let mut sides = Pool::new(&[3, 4, 5, 12, 13]);
///     let [a, b] = c.draw_hand(&mut sides)?;
///     let long = c.draw(&mut sides)?;
///     c.guard(a * a + b * b == long * long)?;
///     Ok((a, b, long))
/// });
/// assert_eq!(triples.collect()?, [(3, 4, 5), (5, 12, 13)]);
/// # Ok::<(), quandary::search::ChoiceError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Choices<F, C = ()> {
    program: F,
    budget: Budget,
    threads: Option<usize>,
    measure: PhantomData<fn() -> C>,
}

opaque!([F, C] Choices<F, C>);

impl<T, F: Fn(&mut Chooser) -> Result<T, Backtrack>> Choices<F> {
    /// Wraps a program. Nothing runs yet.
    pub fn new(program: F) -> Self {
        Self { program, budget: Budget::unlimited(), threads: None, measure: PhantomData }
    }
}

impl<T, C: Measure, F: Fn(&mut Chooser<C>) -> Result<T, Backtrack>> Choices<F, C> {
    /// Wraps a program that states [costs](Chooser::cost) or [gains](Chooser::gain), and perhaps
    /// [estimates](Chooser::estimate) and [keys](Chooser::key).
    ///
    /// ```
    /// use quandary::search::Choices;
    ///
    /// // The fewest coins that make 6.
    /// let change = Choices::steered(|c| {
    ///     let (mut owed, mut coins) = (6, Vec::new());
    ///     while owed > 0 {
    ///         c.key(owed)?;
    ///         let coin = c.choose([4, 3, 1])?;
    ///         c.guard(coin <= owed)?;
    ///         c.cost(1)?;
    ///         owed -= coin;
    ///         coins.push(coin);
    ///     }
    ///     Ok(coins)
    /// });
    /// assert_eq!(change.minimise()?, Some((vec![3, 3], 2)));
    /// # Ok::<(), quandary::search::ChoiceError>(())
    /// ```
    pub fn steered(program: F) -> Self {
        Self { program, budget: Budget::unlimited(), threads: None, measure: PhantomData }
    }
}

/// Each method gives a [`ChoiceError`] if the program misbehaves or the budget runs out.
impl<T, C: Copy, F: Fn(&mut Chooser<C>) -> Result<T, Backtrack>> Choices<F, C> {
    /// Limits each of the methods here. A node is one run of the program, and each thread has the
    /// whole allowance of them.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The threads for [`count`](Self::count) and [`collect`](Self::collect): all cores by default.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The results in order, lazily, in memory proportional to the depth. An error is the last item,
    /// so to count them use [`count`](Self::count), not the iterator's own.
    pub fn solutions(&self) -> impl Iterator<Item = Result<T, ChoiceError>> {
        let (mut walk, mut meter) = (Walk::below(&[]), self.budget.meter());
        std::iter::from_fn(move || {
            walk.next(&self.program, Listener::Nobody, &mut meter, 0).transpose()
        })
    }

    /// The number of results, on all cores.
    pub fn count(&self) -> Result<u64, ChoiceError>
    where
        F: Sync,
    {
        let parts = self.fold_parts(|count: &mut u64, _| *count += 1, |_| 0)?;
        Ok(parts.into_iter().sum())
    }

    /// The results, on all cores, in the order of [`solutions`](Self::solutions).
    pub fn collect(&self) -> Result<Vec<T>, ChoiceError>
    where
        F: Sync,
        T: Send,
    {
        let parts = self.fold_parts(Vec::push, |results| size_of_val(&results[..]))?;
        Ok(parts.into_iter().flatten().collect())
    }
}
