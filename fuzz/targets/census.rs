//! Census files: whatever is read is written so that it reads the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::life::CensusFile;

fuzz_target!(|text: &str| {
    if let Ok(file) = text.parse::<CensusFile>() {
        assert_eq!(file.to_string().parse::<CensusFile>().unwrap().census, file.census);
    }
});
