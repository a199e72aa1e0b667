//! The `sudoku` crate as a program: puzzles on standard input, answers as Quandary prints them.
//! Given a number, it generates that many minimal puzzles instead.

use std::io::{self, BufRead, BufWriter, Write};
use sudoku::{Sudoku, Symmetry};

fn main() -> io::Result<()> {
    let mut input = io::BufReader::with_capacity(1 << 16, io::stdin().lock());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if let Some(number) = std::env::args().nth(1) {
        for _ in 0..number.parse().map_err(io::Error::other)? {
            writeln!(out, "{}", Sudoku::generate_with_symmetry(Symmetry::None).to_str_line())?;
        }
        return out.flush();
    }
    let (mut line, mut found) = (String::new(), [[0; 81]; 1]);
    while input.read_line(&mut line)? > 0 {
        let puzzle = Sudoku::from_str_line(line.trim_end()).map_err(io::Error::other)?;
        match puzzle.solutions_up_to_buffer(&mut found, 2) {
            0 => out.write_all(b"none")?,
            1 => out.write_all(&found[0].map(|digit| digit + b'0'))?,
            _ => out.write_all(b"multiple")?,
        }
        out.write_all(b"\n")?;
        line.clear();
    }
    out.flush()
}
