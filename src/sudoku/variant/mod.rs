//! Variants.
mod check;
mod clue;
pub(super) mod forms;
pub(super) mod kind;
mod puzzle;
mod rules;
mod square;

pub use clue::Clue;
pub use forms::{Form, WriteError};
pub use kind::Kind;
pub use puzzle::Variant;
pub use rules::Board;
pub use square::Square;

/// X.
pub fn experiment(v: &Variant, secs: f64) -> (Option<String>, u64, f64) {
    use crate::constraint::*;
    let t = std::time::Instant::now();
    let (model, digits) = Board::new(v, &Vec::from_iter(&v.clues)).finish();
    let mut s = Solver::new(&model, if std::env::var_os("LEARN").is_none() { Method::Adaptive } else { Method::Learning }).unwrap();
    let built = t.elapsed().as_secs_f64();
    let r = s.unique(&crate::Budget::unlimited().time(std::time::Duration::from_secs_f64(secs)));
    let r = r.ok().map(|r| match r { Uniqueness::Unique(x) => { let q = v.givens.holding(digits.iter().map(|&d| x[d] as u8)); assert!(v.is_solution(q.values())); q.to_string() }, Uniqueness::None => "none".into(), _ => "multi".into() });
    (r, s.effort().conflicts, built)
}
