//! Collections with a focus, where a rule about one place becomes a step for every place.
//!
//! Each type has the same four operations:
//!
//! - `extract` gives the value in focus;
//! - `extend(f)` puts at each place what `f` makes of the collection focused there;
//! - `duplicate` is `extend(Clone::clone)`: every way of focusing the collection;
//! - `map(f)` is `extend` with a rule that looks only at the focus.
//!
//! They obey three laws, which the tests check:
//!
//! ```text
//! w.extend(extract)       = w
//! w.extend(f).extract()   = f(w)
//! w.extend(f).extend(g)   = w.extend(|v| g(v.extend(f)))
//! ```
//!
//! Each also has `set` and `adjust`, which change one cell at an offset from the focus, and `from_map` and
//! `to_map`, whose coordinates do not depend on the focus.
//!
//! There is no trait, because a lazy collection must keep its rule and a strict one need not.
//!
//! ```
//! use quandary::comonad::Ring;
//!
//! let ring = Ring::new(vec![0, 0, 9, 0]).unwrap();
//! let blurred = ring.extend(|here| (here.get(-1) + here.get(0) + here.get(1)) / 3);
//! assert_eq!(blurred.cells(), [0, 3, 3, 3]);
//! ```

mod ring;
#[cfg(feature = "serde")]
mod stored;
mod stream;
mod tape;
mod torus;

pub use ring::Ring;
pub use stream::Stream;
pub use tape::Tape;
pub use torus::Torus;

/// `index + offset`, wrapped into `0..length`.
#[inline]
fn wrap(index: usize, offset: isize, length: usize) -> usize {
    match index.checked_add_signed(offset) {
        Some(inside) if inside < length => inside,
        _ => (index + offset.rem_euclid(length as isize) as usize) % length,
    }
}
