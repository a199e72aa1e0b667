//! Quandary's library, given one puzzle at a time, as the `sudoku` crate is.

use quandary::sudoku::{self, Answer, Reader};
use std::io::{self, BufWriter, Write};

fn main() -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut line = Vec::new();
    for puzzle in Reader::new(io::stdin().lock()) {
        line.clear();
        match sudoku::solve(&puzzle?) {
            Answer::None => line.extend(b"none"),
            Answer::Unique(solution) => solution.write_line(&mut line),
            Answer::Multiple => line.extend(b"multiple"),
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}
