//! Templates: whatever is read can be searched with, or is refused.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::Budget;
use quandary::life::{FindError, Finder, Template};

fuzz_target!(|text: &str| {
    if let Ok(template) = text.parse::<Template>() {
        let finder = Finder::oscillator((4, 4), 2).budget(Budget::unlimited().nodes(100));
        assert_ne!(finder.template(template).first(), Err(FindError::Unconfirmed));
    }
});
