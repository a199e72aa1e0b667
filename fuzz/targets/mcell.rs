//! MCell's files.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| quandary_fuzz::pattern(b"#MCell 4.20\n", bytes));
