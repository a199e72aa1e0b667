//! Running a program on several threads. The tree of decisions is cut near its root into *parts*:
//! each is the runs that start with one prefix of decisions, or from one saved state.

use super::decision::Decision;
use super::record::{Halt, Record};
use super::steering::Listener;
use super::walk::Walk;
use super::{Backtrack, ChoiceError, Choices, Chooser};
use crate::budget::{Budget, Meter};
use crate::parallel::{Workers, cores, lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub(super) const PARTS_PER_THREAD: usize = 64;

/// Folds the results of each part into a value of its own. `walk` starts a walk below a part's root,
/// and `bytes` gives a value's memory.
pub(super) fn fold_parts<Root: Sync, T, Part: Default + Send, W>(
    threads: usize,
    budget: &Budget,
    roots: &[Root],
    walk: impl Fn(&Root) -> W + Sync,
    add: impl Fn(&mut Part, T) + Sync,
    bytes: impl Fn(&Part) -> usize + Sync,
) -> Result<Vec<Part>, ChoiceError>
where
    W: FnMut(&mut Meter, usize) -> Result<Option<T>, ChoiceError>,
{
    let (next, held) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let worker = || {
        let (mut meter, mut done) = (budget.meter(), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(root) = roots.get(index) else { return Ok(done) };
            let (mut next_result, mut part, before) =
                (walk(root), Part::default(), held.load(Ordering::Relaxed));
            let give_up = |_: &ChoiceError| next.store(roots.len(), Ordering::Relaxed);
            while let Some(result) =
                next_result(&mut meter, before + bytes(&part)).inspect_err(give_up)?
            {
                add(&mut part, result);
            }
            held.fetch_add(bytes(&part), Ordering::Relaxed);
            done.push((index, part));
        }
    };
    let shares = Mutex::new(Vec::new());
    Workers::new(threads.min(roots.len())).on_each_thread(&|| {
        let share = worker();
        lock(&shares).push(share);
    });
    let shares: Result<Vec<Vec<_>>, ChoiceError> = lock(&shares).drain(..).collect();
    let mut parts: Vec<_> = shares?.into_iter().flatten().collect();
    parts.sort_by_key(|part| part.0);
    Ok(parts.into_iter().map(|part| part.1).collect())
}

impl<T, C: Copy, F: Fn(&mut Chooser<C>) -> Result<T, Backtrack> + Sync> Choices<F, C> {
    pub(super) fn fold_parts<Part: Default + Send>(
        &self,
        add: impl Fn(&mut Part, T) + Sync,
        bytes: impl Fn(&Part) -> usize + Sync,
    ) -> Result<Vec<Part>, ChoiceError> {
        let threads = self.threads.unwrap_or_else(cores);
        let prefixes =
            self.split(if threads > 1 { threads.saturating_mul(PARTS_PER_THREAD) } else { 1 })?;
        let walk = |prefix: &Vec<Decision>| {
            let mut walk = Walk::below(prefix);
            move |meter: &mut Meter, held| walk.next(&self.program, Listener::Nobody, meter, held)
        };
        fold_parts(threads, &self.budget, &prefixes, walk, add, bytes)
    }

    /// Prefixes of decisions, in order, such that every run with a result starts with one of them.
    /// There are `wanted` or more if the tree allows.
    fn split(&self, wanted: usize) -> Result<Vec<Vec<Decision>>, ChoiceError> {
        const DEEPEST: usize = 32;
        const MOST: u64 = 1 << 20;
        let mut prefixes = vec![Vec::new()];
        for _ in 0..DEEPEST {
            if prefixes.len() >= wanted {
                break;
            }
            self.budget.check()?;
            for prefix in std::mem::take(&mut prefixes) {
                match Record::probe(prefix, Listener::Nobody, &self.program) {
                    (_, Err(Halt::Error(error))) => return Err(error),
                    (_, Err(Halt::Failed)) => {}
                    (prefix, Err(Halt::Asks(choice)))
                        if choice.offer.len() + prefixes.len() as u64 <= MOST =>
                    {
                        let extended =
                            |taken| [&prefix[..], &[Decision { taken, ..choice }]].concat();
                        prefixes.extend(choice.offer.positions().map(extended));
                    }
                    (prefix, _) => prefixes.push(prefix),
                }
            }
        }
        Ok(prefixes)
    }
}
