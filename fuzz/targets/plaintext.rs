//! Plaintext and Life 1.05, which share a reader.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    quandary_fuzz::pattern(b"!Name: any\n.O.\n", bytes);
    quandary_fuzz::pattern(b"#Life 1.05\n", bytes);
});
