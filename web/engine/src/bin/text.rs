//! A file as UTF-8. The tables of encodings are large, so this is a module apart.

use engine::{Fault, Reply};
use std::io::Read;
use wasm_bindgen::prelude::*;

fn main() {}

/// From gzip or UTF-16 too.
#[wasm_bindgen]
pub fn decode(file: &[u8]) -> Reply<Vec<u8>> {
    const LIMIT: u64 = 64 << 20;
    let mut bytes = Vec::new();
    if quandary::decode(file)?.take(LIMIT + 1).read_to_end(&mut bytes)? as u64 > LIMIT {
        return Err(Fault::new("it is longer than the limit of 64 MiB"));
    }
    Ok(bytes)
}
