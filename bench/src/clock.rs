//! Timing calls inside this process.

use crate::table::median;
use std::hint::black_box;
use std::time::Instant;

/// A call's result, and its median time in seconds over about a tenth of a second of calls.
pub fn time<T>(mut call: impl FnMut() -> T) -> (T, f64) {
    let (began, mut times) = (Instant::now(), Vec::new());
    loop {
        let start = Instant::now();
        let result = black_box(call());
        times.push(start.elapsed().as_secs_f64());
        if began.elapsed().as_secs_f64() > 0.1 {
            return (result, median(times));
        }
    }
}

/// A call's result, and its time in seconds, for work that is long or is timed on many inputs.
pub fn once<T>(call: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(call()), start.elapsed().as_secs_f64())
}
