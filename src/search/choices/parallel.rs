//! Running a program on several threads. The tree of decisions is cut near its root into *parts*:
//! each is the runs that start with one prefix of decisions.

use super::chooser::Halt;
use super::decision::Decision;
use super::walk::Walk;
use super::{Backtrack, ChoiceError, Choices, Chooser};
use crate::parallel::{Workers, cores, lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

impl<T, F: Fn(&mut Chooser) -> Result<T, Backtrack> + Sync> Choices<F> {
    /// Folds the results of each part into a value of its own. `bytes` gives a value's memory.
    pub(super) fn fold_parts<Part: Default + Send>(
        &self,
        add: impl Fn(&mut Part, T) + Sync,
        bytes: impl Fn(&Part) -> usize + Sync,
    ) -> Result<Vec<Part>, ChoiceError> {
        const PARTS_PER_THREAD: usize = 64;
        let threads = self.threads.unwrap_or_else(cores);
        let prefixes =
            self.split(if threads > 1 { threads.saturating_mul(PARTS_PER_THREAD) } else { 1 })?;
        let (next, held) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let worker = || {
            let (mut meter, mut done) = (self.budget.meter(), Vec::new());
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(prefix) = prefixes.get(index) else { return Ok(done) };
                let (mut walk, mut part, before) =
                    (Walk::below(prefix), Part::default(), held.load(Ordering::Relaxed));
                let give_up = |_: &ChoiceError| next.store(prefixes.len(), Ordering::Relaxed);
                while let Some(result) = walk
                    .next(&self.program, &mut meter, before + bytes(&part))
                    .inspect_err(give_up)?
                {
                    add(&mut part, result);
                }
                held.fetch_add(bytes(&part), Ordering::Relaxed);
                done.push((index, part));
            }
        };
        let shares = Mutex::new(Vec::new());
        Workers::new(threads.min(prefixes.len())).on_each_thread(&|| {
            let share = worker();
            lock(&shares).push(share);
        });
        let shares: Result<Vec<Vec<_>>, ChoiceError> = lock(&shares).drain(..).collect();
        let mut parts: Vec<_> = shares?.into_iter().flatten().collect();
        parts.sort_by_key(|part| part.0);
        Ok(parts.into_iter().map(|part| part.1).collect())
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
                match self.probe(prefix) {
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
