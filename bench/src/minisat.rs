//! Running Debian's MiniSat on clauses.

use anyhow::{Context, Result};
use std::fmt::Write;
use std::process::Command;

pub type Clauses = Vec<Vec<i32>>;

pub fn dimacs(clauses: &Clauses) -> String {
    let variables = clauses.iter().flatten().map(|lit| lit.abs()).max().unwrap_or(0);
    let mut text = format!("p cnf {variables} {}\n", clauses.len());
    for clause in clauses {
        clause.iter().for_each(|lit| _ = write!(text, "{lit} "));
        text += "0\n";
    }
    text
}

/// Every pair of some variables, as clauses that say "not both".
pub fn not_both(variables: &[i32]) -> impl Iterator<Item = Vec<i32>> {
    let with_later = |(index, one): (usize, &i32)| {
        Vec::from_iter(variables[index + 1..].iter().map(|other| vec![-one, -other]))
    };
    variables.iter().enumerate().flat_map(with_later)
}

/// Whether the clauses have a solution, and the CPU seconds that MiniSat says it took, reading included.
pub fn solve(clauses: &Clauses, flag: &str) -> Result<(bool, f64)> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, dimacs(clauses))?;
    let output = Command::new("minisat").arg(flag).arg(file.path()).output();
    let output = output.context("cannot run minisat")?;
    let text = String::from_utf8(output.stdout)?;
    let line = text.lines().find_map(|line| line.strip_prefix("CPU time"));
    let seconds = line.and_then(|line| line.split_whitespace().nth(1)).context("no time")?;
    Ok((output.status.code() == Some(10), seconds.parse()?))
}
