//! A pool of threads that is started only if some work turns out to be large enough to share.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::OnceLock;

#[derive(Debug, Default)]
pub(crate) struct Workers {
    /// 0 for all cores.
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Self {
        Self { threads: threads.max(1), pool: OnceLock::new() }
    }

    /// The pool, if there is more than one thread to be had.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            (self.threads != 1)
                .then(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok())?
        };
        self.pool.get_or_init(start).as_ref().filter(|pool| pool.current_num_threads() > 1)
    }
}
