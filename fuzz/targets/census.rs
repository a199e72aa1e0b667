//! Census files, whose reader belongs to the command.

#![no_main]

use libfuzzer_sys::fuzz_target;

#[path = "../../src/bin/quandary/life/census_file.rs"]
mod census_file;
#[path = "../../src/bin/quandary/shard.rs"]
mod shard;

use census_file::Record;
use quandary::life::{Rule, Surveyor};

thread_local!(static SURVEYOR: Surveyor = Surveyor::new(Rule::LIFE, 1).unwrap());

fuzz_target!(|text: &str| {
    if let Ok(record) = Record::parse(text) {
        let written = SURVEYOR.with(|surveyor| record.to_json(surveyor)).unwrap();
        assert_eq!(Record::parse(&written.to_string()).unwrap().census, record.census);
    }
});
