//! When to undo every guess and start again, keeping what has been learnt.

use super::knob;

#[derive(Default)]
pub(super) struct Restarts {
    since: u64,
    count: u64,
    conflicts: u64,
    fast: f64,
    slow: f64,
    turn: u64,
    turn_ends: u64,
}

impl Restarts {
    pub fn note_conflict(&mut self, glue: u32) {
        self.since += 1;
        self.conflicts += 1;
        self.fast += (glue as f64 - self.fast) / (self.conflicts as f64).min(32.0);
        self.slow += (glue as f64 - self.slow) / (self.conflicts as f64).min(8192.0);
    }

    pub fn is_steady(&self) -> bool {
        match knob(3, 0.0) as u32 { 0 => true, 1 => false, _ => self.turn % 2 == 1 }
    }

    pub fn is_due(&mut self) -> bool {
        if self.conflicts >= self.turn_ends {
            self.turn += 1;
            self.turn_ends = self.conflicts + knob(6, 2000.0) as u64 * self.turn.div_ceil(2);
        }
        let due = if self.is_steady() || knob(5, 0.0) == 1.0 {
            self.since >= knob(4, 100.0) as u64 * luby(self.count + 1)
        } else {
            self.since >= knob(7, 20.0) as u64 && self.fast > 1.1 * self.slow
        };
        if due {
            self.count += u64::from(self.is_steady() || knob(5, 0.0) == 1.0);
            self.since = 0;
        }
        due
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, …, from the first.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
