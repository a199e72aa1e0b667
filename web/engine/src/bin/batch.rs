//! Solving a whole file of Sudoku.

use engine::{Reply, budget, progress, workbench};
use js_sys::{Date, Uint8Array};
use quandary::sudoku::{Answer, Puzzle, Reader, Solver, variant};
use std::io::{self, Read};
use wasm_bindgen::prelude::*;

fn main() {}

/// A file passes through the module in parts, since taking memory for all of it is slower than solving it.
const PART: usize = 1 << 18;

struct Unread(Uint8Array);

impl Read for Unread {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.length().min(buffer.len() as u32);
        self.0.subarray(0, count).copy_to(&mut buffer[..count as usize]);
        self.0 = self.0.subarray(count, self.0.length());
        Ok(count as usize)
    }
}

/// A line for each puzzle of some UTF-8, as `quandary sudoku solve` writes it.
#[wasm_bindgen(js_name = solveAll)]
pub fn solve_all(text: Uint8Array) -> Reply<Vec<Uint8Array>> {
    let (mut reader, solver) = (Reader::new(Unread(text)), Solver::new().budget(budget()));
    let (mut grids, mut answers, mut lines, mut parts) = (vec![], vec![], vec![], vec![]);
    let (mut count, mut told) = (0, Date::now());
    while let Some(entry) = reader.next_puzzle() {
        if let Ok(Puzzle::Classic(grid)) = entry {
            grids.push(grid);
            // The batches start small, since a browser optimises the solver only between calls.
            reader.append_plain(&mut grids, (count / 8).clamp(8, 1024));
            solver.solve_all(&grids, &mut answers)?;
            count += grids.drain(..).count();
            for answer in answers.drain(..) {
                match answer {
                    Answer::Unique(solution) => solution.write_line(&mut lines),
                    Answer::None => lines.extend(b"none"),
                    Answer::Multiple => lines.extend(b"multiple"),
                }
                lines.push(b'\n');
            }
        } else {
            let line = match entry.ok().map(|it| workbench().solve(&it.into())).transpose()? {
                Some(variant::Answer::Unique(solution)) => solution.to_string(),
                Some(variant::Answer::None) => "none".into(),
                Some(variant::Answer::Multiple) => "multiple".into(),
                None => "invalid".into(),
            };
            lines.extend(line.bytes().chain([b'\n']));
            count += 1;
        }
        if lines.len() > PART {
            parts.push(lines.drain(..).as_slice().into());
        }
        if Date::now() > told + 100.0 {
            progress(&format!("Solved {count}"), None);
            told = Date::now();
        }
    }
    parts.push(lines[..].into());
    Ok(parts)
}
