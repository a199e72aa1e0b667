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
    let b = Board::of(v);
    if std::env::var_os("LEARN").is_none() {
        let mut s = lanes::Lanes::new(&b.model, crate::VectorLevel::current()).unwrap();
        let built = t.elapsed().as_secs_f64();
        let meter = &mut crate::Budget::unlimited().time(std::time::Duration::from_secs_f64(secs)).meter();
        s.begin(&[]);
        let mut found = Vec::new();
        loop { match s.next(meter, u64::MAX) {
            Ok(Some(true)) => { let x = s.solution(); found.push(v.givens.holding(b.digits.iter().map(|&d| x[d] as u8)).to_string()) }
            Ok(_) => return (Some(found.concat()), if std::env::var_os("PROP").is_some() { s.effort.propagations } else { s.effort.conflicts }, built),
            Err(_) => return (None, s.effort.conflicts, built),
        } }
    }
    let mut s = Solver::new(&b.model, Method::Learning).unwrap();
    let built = t.elapsed().as_secs_f64();
    let r = s.unique(&crate::Budget::unlimited().time(std::time::Duration::from_secs_f64(secs)));
    let r = r.ok().map(|r| match r { Uniqueness::Unique(x) => { let q = v.givens.holding(b.digits.iter().map(|&d| x[d] as u8)); assert!(v.is_solution(q.values())); q.to_string() }, Uniqueness::None => "none".into(), _ => "multi".into() });
    (r, s.effort().conflicts, built)
}
