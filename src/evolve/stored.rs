//! The forms in which serde stores bit strings, checkpoints and generators.

use super::{BitString, Checkpoint, Lcg};
use crate::stored::{require, stored};
use serde::{Deserialize, Serialize};

stored!([] BitString,
    |bits| String::from_iter(bits.iter().map(|bit| if bit { '1' } else { '0' })),
    |text: String| {
        require(text.chars().all(|c| "01".contains(c)), "expected only 0s and 1s")?;
        Ok(text.chars().map(|c| c == '1').collect())
    }
);

stored!([] Checkpoint, |point| point.as_bytes(), |bytes: Vec<u8>| Ok(Checkpoint::from_bytes(bytes)?));

#[derive(Serialize, Deserialize)]
#[serde(rename = "Lcg", deny_unknown_fields)]
struct LcgForm {
    multiplier: u64,
    increment: u64,
    modulus: u64,
    last: u64,
}

stored!([] Lcg,
    |lcg| {
        let Lcg { multiplier, increment, modulus, last } = *lcg;
        LcgForm { multiplier, increment, modulus, last }
    },
    |form: LcgForm| {
        let LcgForm { multiplier, increment, modulus, last } = form;
        require(last < modulus, "the last value must be below the modulus")?;
        Ok(Lcg { multiplier, increment, modulus, last })
    }
);
