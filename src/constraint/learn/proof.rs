//! A record of the clauses learnt and forgotten, in the DRAT text format.

use crate::constraint::network::Bit;
use std::fmt::Write;

/// It does nothing until it is started.
#[derive(Default)]
pub(super) struct Proof(Option<String>);

impl Proof {
    pub fn start(&mut self) {
        self.0 = Some(String::new());
    }

    pub fn take(&mut self) -> String {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn learn(&mut self, clause: &[Bit]) {
        self.line("", clause);
    }

    pub fn forget(&mut self, clause: &[Bit]) {
        self.line("d ", clause);
    }

    fn line(&mut self, prefix: &str, clause: &[Bit]) {
        let Some(text) = &mut self.0 else { return };
        *text += prefix;
        for bit in clause {
            _ = write!(text, "{}{} ", if bit.is_negated() { "-" } else { "" }, bit.unknown());
        }
        *text += "0\n";
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, String::len)
    }
}
