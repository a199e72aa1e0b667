//! Life. Between the page and here, a pattern travels as macrocell text, which holds one of any size.

mod files;
mod session;

fn main() {}
