//! The one way in which work reaches other threads.

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// How many threads can run at once here; 1 if that is unknown.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Locks a mutex even if a thread panicked with it. That panic is reported when its task is joined.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The calling thread and a pool of helpers, which is started only when it is first needed. The
/// default is a thread for each core.
#[derive(Debug, Default)]
pub(crate) struct Workers {
    wanted: Option<usize>,
    helpers: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Self {
        Self { wanted: Some(threads), helpers: OnceLock::new() }
    }

    /// `None` if no helper is wanted, or if the system will not start them.
    fn helpers(&self) -> Option<&ThreadPool> {
        // Each idle helper polls all the others, so hundreds of them on a few cores would take seconds.
        const MOST_PER_CORE: usize = 16;
        let within_reason = |wanted: usize| {
            if wanted > MOST_PER_CORE { wanted.min(MOST_PER_CORE * cores()) } else { wanted }
        };
        let start = || match self.wanted.map_or_else(cores, within_reason) {
            0 | 1 => None,
            threads => ThreadPoolBuilder::new().num_threads(threads - 1).build().ok(),
        };
        self.helpers.get_or_init(start).as_ref()
    }

    /// How many threads there really are.
    pub(crate) fn threads(&self) -> usize {
        1 + self.helpers().map_or(0, ThreadPool::current_num_threads)
    }

    /// Which of them is asking, from 0 for the calling thread.
    #[cfg(feature = "life")]
    pub(super) fn rank(&self) -> usize {
        self.helpers().and_then(ThreadPool::current_thread_index).map_or(0, |helper| helper + 1)
    }

    /// Runs a copy of `task` for each thread, and waits for them all. A panic in any is passed on.
    pub(crate) fn on_each_thread(&self, task: &(dyn Fn() + Sync)) {
        /// About 100 µs, which is as long as it can take to fall asleep and be woken.
        const POLLS_BEFORE_SLEEP: usize = 300;
        let Some(helpers) = self.helpers() else { return task() };
        let running = AtomicUsize::new(helpers.current_num_threads());
        let help = || {
            task();
            running.fetch_sub(1, Ordering::Relaxed);
        };
        helpers.in_place_scope(|scope| {
            (0..helpers.current_num_threads()).for_each(|_| scope.spawn(|_| help()));
            task();
            // The scope ends by sleeping until the helpers finish, which in short work they soon will.
            let polls = (0..POLLS_BEFORE_SLEEP).take_while(|_| running.load(Ordering::Relaxed) > 0);
            polls.for_each(|_| std::thread::yield_now());
        });
    }

    /// Gives each item to `work`, on whichever thread is free. An item should be some microseconds of
    /// work or more, since taking one takes a lock.
    pub(crate) fn for_each<T>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        let items = Mutex::new(items);
        self.on_each_thread(&|| std::iter::from_fn(|| lock(&items).next()).for_each(&work));
    }
}
