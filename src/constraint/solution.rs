//! A value for every variable.

use super::check::{holds, total};
use super::{Lit, Sum, Var};
use std::ops::Index;

/// A value for each variable of a model: `solution[var]` is an `i64`, and `solution[lit]` a `bool`.
///
/// Like any index, these panic if the model has no such variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Solution(Vec<i64>);

impl Solution {
    /// The values, in the order in which the variables were made. A Boolean is 0 or 1.
    pub fn values(&self) -> &[i64] {
        &self.0
    }

    /// What a sum comes to, unless that is too large.
    pub fn total(&self, sum: impl Into<Sum>) -> Option<i64> {
        total(&sum.into(), &self.0)?.try_into().ok()
    }
}

/// Any values at all, for [`Model::check`](super::Model::check) to judge.
impl From<Vec<i64>> for Solution {
    fn from(values: Vec<i64>) -> Self {
        Self(values)
    }
}

impl Index<Var> for Solution {
    type Output = i64;

    #[inline]
    fn index(&self, var: Var) -> &i64 {
        &self.0[var.index()]
    }
}

impl Index<Lit> for Solution {
    type Output = bool;

    #[inline]
    fn index(&self, lit: Lit) -> &bool {
        if holds(lit, &self.0) { &true } else { &false }
    }
}
