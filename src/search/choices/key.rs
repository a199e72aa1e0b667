//! The keys that a program gives its states.
//!
//! A chooser cannot know their types in advance, so they are kept behind `dyn Any`. Keys are equal
//! only if they have one type and its `Eq` says so.

use rustc_hash::{FxHashMap, FxHasher};
use std::any::Any;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// One key of any type.
pub(super) struct Key(AssertUnwindSafe<Arc<dyn Erased>>);

trait Erased: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn digest(&self) -> u64;
}

impl<K: Hash + Eq + Any + Send + Sync> Erased for K {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

impl Key {
    pub(super) fn new(key: impl Hash + Eq + Any + Send + Sync) -> Self {
        Self(AssertUnwindSafe(Arc::new(key)))
    }

    fn erased(&self) -> &dyn Erased {
        &*self.0.0
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.erased())
    }
}

impl Clone for Key {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.erased().equals(other.erased())
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.erased().digest());
    }
}

/// Many keys, numbered in the order of meeting. Each type has a table, so no key is boxed.
#[derive(Default)]
pub(super) struct Keys {
    tables: Vec<AssertUnwindSafe<Box<dyn Any + Send + Sync>>>,
    len: usize,
    bytes: usize,
}

impl Keys {
    pub(super) fn number<K: Hash + Eq + Any + Send + Sync>(&mut self, key: K) -> usize {
        type Table<K> = FxHashMap<K, usize>;
        let Some(table) =
            self.tables.iter_mut().find_map(|table| table.0.downcast_mut::<Table<K>>())
        else {
            self.tables.push(AssertUnwindSafe(Box::new(Table::<K>::default())));
            return self.number(key);
        };
        *table.entry(key).or_insert_with(|| {
            // A hash table is about half full.
            self.bytes += 2 * size_of::<(K, usize)>();
            self.len += 1;
            self.len - 1
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}
