//! Life 1.06.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| quandary_fuzz::pattern(b"#Life 1.06\n", bytes));
