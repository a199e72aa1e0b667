//! Life. Between the page and here, a pattern travels as macrocell text, which holds one of any size.

mod files;
mod session;

/// A module is slow to enlarge its memory, so it does that once and not in many small steps. Pages that are never
/// written cost nothing.
fn main() {
    std::hint::black_box(Vec::<u8>::with_capacity(64 << 20));
}
