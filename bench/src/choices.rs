//! Naive SEND + MORE = MONEY through `Choices`, beside loops written by hand.

use crate::clock::time;
use crate::table::{self, figure, median, ratio};
use anyhow::{Result, ensure};
use quandary::search::Choices;
use std::hint::black_box;

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/send_more_money.rs"]
mod example;

/// The same 1,814,400 tries, as eight nested loops over the bits of the unused digits.
fn by_hand() -> Vec<[u32; 3]> {
    let (digits, mut found) = (black_box(0x3ff_u32), Vec::new());
    macro_rules! draw {
        ($used:expr; $body:block) => { $body };
        ($used:expr; $letter:ident $($rest:ident)* $body:block) => {
            let mut untried = digits & !$used;
            while untried != 0 {
                let $letter = untried.trailing_zeros();
                untried &= untried - 1;
                draw!($used | 1 << $letter; $($rest)* $body);
            }
        };
    }
    draw!(0_u32; s e n d m o r y {
        let (send, more) = (1000 * s + 100 * e + 10 * n + d, 1000 * m + 100 * o + 10 * r + e);
        let money = 10000 * m + 1000 * o + 100 * n + 10 * e + y;
        if s != 0 && m != 0 && send + more == money {
            found.push([send, more, money]);
        }
    });
    found
}

pub fn run(rounds: usize) -> Result<()> {
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..rounds {
        let results = [
            time(by_hand),
            time(|| Choices::new(example::naive).solutions().flatten().collect()),
            time(|| Choices::new(example::by_columns).solutions().flatten().collect()),
        ];
        ensure!(results.iter().all(|result| result.0 == results[0].0), "the answers differ");
        times.iter_mut().zip(results).for_each(|(times, result)| times.push(result.1));
    }
    let times = times.map(median);
    table::header(&["SEND + MORE", "ms", "Time against the loops"]);
    for (name, seconds) in
        ["Nested loops", "`Choices`, naive", "`Choices`, guards by column"].into_iter().zip(times)
    {
        table::row(&[name.into(), figure(seconds * 1e3), ratio(seconds / times[0])]);
    }
    Ok(())
}
