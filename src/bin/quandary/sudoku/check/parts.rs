//! What `check` says of a variant, and of any puzzle's parts that clash.

use super::{blank_json, cells, list, side_by_side};
use crate::output::Paint;
use crate::sudoku::variant;
use quandary::sudoku::Cell;
use quandary::sudoku::variant::{Diagnosis, Part, Square, Variant};
use serde_json::{Value, json};

fn differences([one, other]: &[Square; 2]) -> Vec<Cell> {
    one.cells().filter(|&cell| one.get(cell) != other.get(cell)).collect()
}

/// The givens, ten to a line, and then each other part on a line of its own.
fn listed(puzzle: &Variant, parts: &[Part]) -> String {
    let (mut givens, mut others) = (Vec::new(), String::new());
    for part in parts {
        match part {
            Part::Given(cell, digit) => {
                givens.push(format!("{cell}={}", puzzle.givens().alphabet().symbol(*digit)))
            }
            other => others += &format!("  {other}\n"),
        }
    }
    list(givens.into_iter()) + &others
}

pub fn describe_clash(puzzle: &Variant, parts: &[Part]) -> String {
    match parts.len() {
        0 => "No grid fits these regions, whatever the clues.\n".into(),
        1 => format!("This cannot hold, even by itself:\n{}", listed(puzzle, parts)),
        count => format!(
            "These {count} clash, and would not without any one of them:\n{}",
            listed(puzzle, parts)
        ),
    }
}

pub fn describe(puzzle: &Variant, diagnosis: &Diagnosis, paint: Paint) -> String {
    let marked = |cells: Vec<Cell>| variant::grid(puzzle, puzzle.givens(), &cells, paint);
    let count = puzzle.parts().len();
    match diagnosis {
        Diagnosis::Clash(parts) => {
            format!(
                "{}No solution. {}",
                marked(parts.iter().flat_map(Part::cells).collect()),
                describe_clash(puzzle, parts)
            )
        }
        Diagnosis::Multiple(solutions) => {
            let differences = differences(solutions);
            let drawings =
                solutions.each_ref().map(|it| variant::grid(puzzle, it, &differences, paint));
            side_by_side(drawings, puzzle.size(), &differences)
        }
        Diagnosis::Unique { redundant, .. } if redundant.is_empty() => {
            format!(
                "{}A unique solution, and minimal: all {count} clues are needed.\n",
                marked(Vec::new())
            )
        }
        Diagnosis::Unique { redundant, .. } => format!(
            "{}A unique solution. Redundant clues, of which any one could go ({} of {count}):\n{}",
            marked(spare_givens(redundant)),
            redundant.len(),
            listed(puzzle, redundant)
        ),
    }
}

fn spare_givens(parts: &[Part]) -> Vec<Cell> {
    parts.iter().filter(|part| matches!(part, Part::Given(..))).flat_map(Part::cells).collect()
}

pub fn objects<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Value {
    let object = |part: &Part| {
        let (kind, values) = match part {
            Part::Given(_, digit) => ("given".into(), vec![digit.get().into()]),
            Part::Marks(_) => ("marks".into(), Vec::new()),
            Part::Clue(clue) => (clue.kind().to_string(), clue.values().to_vec()),
        };
        json!({ "kind": kind, "cells": cells(&part.cells()), "values": values, "text": part.to_string() })
    };
    parts.into_iter().map(object).collect()
}

pub fn to_json(puzzle: &Variant, diagnosis: &Diagnosis) -> Value {
    let mut object = blank_json();
    object["puzzle"] = variant::line(puzzle).into();
    let status = match diagnosis {
        Diagnosis::Clash(parts) => {
            object["clash"] = objects(parts);
            "none"
        }
        Diagnosis::Multiple(solutions) => {
            object["solutions"] = solutions.iter().map(Square::to_string).collect();
            object["differences"] = cells(&differences(solutions));
            "multiple"
        }
        Diagnosis::Unique { solution, redundant, .. } => {
            object["solutions"] = json!([solution.to_string()]);
            object["redundant"] = cells(&spare_givens(redundant));
            object["redundant_clues"] =
                objects(redundant.iter().filter(|part| !matches!(part, Part::Given(..))));
            "unique"
        }
    };
    object["status"] = status.into();
    variant::object(puzzle, object)
}
