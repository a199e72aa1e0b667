//! Rules and grids, which must survive being shown and read back.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::life::World;

fuzz_target!(|text: &str| {
    if let Ok(world) = text.parse::<World>() {
        assert_eq!(world.to_string().parse(), Ok(world));
    }
});
