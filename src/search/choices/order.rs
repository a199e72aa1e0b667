//! Noticing that a choice's options have changed order since the last run.
//!
//! A decision names an option by its position, so options in a new order would silently give some
//! results twice and others never. The usual cause is a hash table made inside the program. Options
//! need no `Eq` or `Hash`, so there are two defences. Integers, `bool`, `char`, `String` and pairs of
//! one of these are recognised and hashed. Options of any other type are refused if they come from a
//! hash table that was passed by value.

use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

/// A hash of the first few options in order, or `None` if their type is not a recognised one.
#[derive(Default)]
pub(super) struct Fingerprint(Option<FxHasher>);

impl Fingerprint {
    /// The number of options hashed, which is plenty to detect a shuffle.
    pub(super) const OPTIONS: usize = 64;

    pub(super) fn of<T>(options: &[T]) -> Self {
        let mut fingerprint = Self::default();
        options.iter().take(Self::OPTIONS).for_each(|option| fingerprint.add(option));
        fingerprint
    }

    pub(super) fn add<T>(&mut self, option: &T) {
        macro_rules! hash_if_one_of {
            ($($plain:ty),*) => {$(
                if let Ok(option) = castaway::cast!(option, &$plain) {
                    return option.hash(self.0.get_or_insert_default());
                } else if let Ok(pair) = castaway::cast!(option, &($plain, $plain)) {
                    return pair.hash(self.0.get_or_insert_default());
                }
            )*};
        }
        hash_if_one_of!(
            u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, bool, char, String
        );
    }

    pub(super) fn finish(self) -> Option<NonZeroU32> {
        NonZeroU32::new(self.0?.finish() as u32 | 1)
    }
}

/// Whether a type owns one of the standard hash tables, each of which has an order of its own.
pub(super) fn owns_hash_table<Options>() -> bool {
    let name = std::any::type_name::<Options>();
    let starts_with = |name: &str, owners: &[&str]| {
        let rest = name.strip_prefix("set::").or(name.strip_prefix("map::")).unwrap_or("");
        owners.iter().any(|owner| rest.starts_with(owner))
    };
    const MODULE: &str = "std::collections::hash::";
    let is_table = name.strip_prefix(MODULE).is_some_and(|name| starts_with(name, &["Hash"]));
    // A table that names its hasher, as `FxHashSet` does, has the same order every time.
    is_table && !name.contains("Hasher")
        || name.split(MODULE).skip(1).any(|name| starts_with(name, &["Into"]))
}
