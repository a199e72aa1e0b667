//! A store that several threads add squares to. They all read it, and one has it alone only to enlarge it.

use crate::life::store::Store;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{RwLock, RwLockReadGuard};

pub(super) struct Shared<'s> {
    store: RwLock<&'s mut Store>,
    /// How many threads are waiting to have it alone.
    waiting: AtomicUsize,
}

/// One thread's hold on the store.
pub(super) struct Access<'a, 's> {
    shared: &'a Shared<'s>,
    /// It is absent only within the methods here.
    guard: Option<RwLockReadGuard<'a, &'s mut Store>>,
}

impl<'s> Shared<'s> {
    pub(super) fn new(store: &'s mut Store) -> Self {
        Self { store: RwLock::new(store), waiting: AtomicUsize::new(0) }
    }

    pub(super) fn access(&self) -> Access<'_, 's> {
        Access {
            shared: self,
            guard: Some(self.store.read().expect("no other thread has panicked")),
        }
    }
}

impl Access<'_, '_> {
    /// Sees that so many squares can be added, and gives way to any thread that wants the store alone.
    #[inline(always)]
    pub(super) fn make_room(&mut self, squares: usize) {
        while !self.has_room(squares) || self.shared.waiting.load(Relaxed) > 0 {
            if self.shared.waiting.load(Relaxed) > 0 {
                self.give_way();
            } else {
                self.alone(|store| store.make_room(squares));
            }
        }
    }

    #[cold]
    fn give_way(&mut self) {
        self.guard = None;
        // A thread that slept on the lock would take longer to wake than most enlargements take.
        while self.shared.waiting.load(Relaxed) > 0 && !self.shared.store.is_poisoned() {
            std::thread::yield_now();
        }
        *self = self.shared.access();
    }

    #[cold]
    pub(super) fn alone(&mut self, work: impl FnOnce(&mut Store)) {
        self.guard = None;
        self.shared.waiting.fetch_add(1, Relaxed);
        let mut store = self.shared.store.write().expect("no other thread has panicked");
        work(&mut store);
        drop(store);
        self.shared.waiting.fetch_sub(1, Relaxed);
        *self = self.shared.access();
    }
}

impl Deref for Access<'_, '_> {
    type Target = Store;

    #[inline(always)]
    fn deref(&self) -> &Store {
        self.guard.as_ref().expect("the store is held")
    }
}
