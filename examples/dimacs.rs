//! A SAT solver: `dimacs FILE [PROOF]` reads clauses in DIMACS CNF, and answers as such solvers do.
//! If there is no solution, it can write a DRAT proof of that, for a checker such as `rate`.

use quandary::Budget;
use quandary::constraint::{Lit, Method, Model, Solver};
use std::error::Error;
use std::fs::File;
use std::io::Write;

/// The model, and its Booleans in order.
pub(crate) fn model(text: &str) -> Result<(Model, Vec<Lit>), String> {
    // A line that starts with `c` is a comment, and SATLIB's files end at a `%`.
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim_start);
    let lines = lines.take_while(|line| !line.starts_with('%'));
    let mut words =
        lines.filter(|line| !line.starts_with(['c', 'C'])).flat_map(str::split_whitespace);
    let header = Vec::from_iter(words.by_ref().take(4).map(str::to_lowercase));
    let (variables, clauses): (usize, usize) = match &header[..] {
        [p, cnf, variables, clauses] if p == "p" && cnf == "cnf" => {
            variables.parse().ok().zip(clauses.parse().ok())
        }
        _ => None,
    }
    .filter(|&(variables, _)| variables < 1 << 24)
    .ok_or("expected `p cnf VARIABLES CLAUSES` first, with fewer than 2^24 variables")?;

    let mut model = Model::new();
    let (booleans, mut clause, mut read) = (model.bools(variables), Vec::new(), 0);
    for word in words {
        let number: isize =
            word.parse().map_err(|_| format!("expected a number, found {word:?}"))?;
        if number == 0 {
            model.clause(clause.drain(..));
            read += 1;
        } else {
            let boolean = booleans.get(number.unsigned_abs() - 1);
            let &boolean = boolean.ok_or_else(|| {
                format!("found {number}, and the header says {variables} variables")
            })?;
            clause.push(if number > 0 { boolean } else { !boolean });
        }
    }
    match (clause.is_empty(), read == clauses) {
        (false, _) => Err("the last clause does not end with 0".into()),
        (_, false) => Err(format!("found {read} clauses, and the header says {clauses}")),
        _ => Ok((model, booleans)),
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1);
    let bytes = std::fs::read(paths.next().ok_or("usage: dimacs FILE [PROOF]")?)?;
    let (model, booleans) = model(&String::from_utf8_lossy(&bytes))?;
    let mut proof = paths.next().map(File::create).transpose()?;
    let mut solver = match proof {
        Some(_) => Solver::proving(&model)?,
        None => Solver::new(&model, Method::Learning)?,
    };
    // The search pauses now and then, so that the proof need not be held in memory.
    let found = loop {
        let found = solver.first(&Budget::unlimited().nodes(10_000));
        proof.iter_mut().try_for_each(|file| file.write_all(solver.take_proof().as_bytes()))?;
        match found {
            Err(quandary::Stop::Nodes) => {}
            found => break found?,
        }
    };
    let mut out = std::io::stdout().lock();
    let Some(solution) = found else { return Ok(writeln!(out, "s UNSATISFIABLE")?) };
    let signed =
        booleans.iter().zip(1..).map(|(&it, number)| if solution[it] { number } else { -number });
    let words = Vec::from_iter(signed.chain([0]).map(|number: i32| number.to_string()));
    let lines = String::from_iter(words.chunks(16).map(|line| format!("v {}\n", line.join(" "))));
    Ok(write!(out, "s SATISFIABLE\n{lines}")?)
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

#[test]
fn clauses_may_span_lines_and_share_them() {
    let (model, booleans) =
        model("c two\rp cnf 2 3\r\n1 2\r\n0 -1 0 -1\t2 0\r\n%\r\n0\r\n").unwrap();
    let solution = Solver::new(&model, Method::Learning)
        .unwrap()
        .first(&Budget::unlimited())
        .unwrap()
        .unwrap();
    assert_eq!([solution[booleans[0]], solution[booleans[1]]], [false, true]);
}

#[test]
fn a_file_that_was_cut_short_or_is_not_dimacs_is_refused() {
    for (text, cause) in [
        ("1 2 0", "p cnf"),
        ("p cnf 2 2\n1 2 0", "found 1 clauses"),
        ("p cnf 2 1\n1 2", "end with 0"),
        ("p cnf 2 1\n1 -3 0", "found -3"),
        ("p cnf 2 1\n1 x 0", "\"x\""),
        ("p cnf 99999999999 0", "fewer than"),
    ] {
        assert!(model(text).unwrap_err().contains(cause), "{text}");
    }
}
