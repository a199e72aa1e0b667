//! `quandary river graph`: the states in Graphviz's DOT.

use super::draw;
use crate::context::Context;
use crate::failure::Failure;
use crate::report::printable;
use quandary::river::{Position, Puzzle};
use quandary::search::{AllOptimal, Reachable, Space};
use serde_json::json;
use std::collections::{HashMap, HashSet};

const MOST_STATES: usize = 10_000;
const MOST_EDGES: usize = 1_000_000;
const MARKED: &str = ", color=\"#c0392b\", penwidth=2.5";

/// A DOT `label` attribute, escaped so that Graphviz shows the lines literally.
fn label(lines: &[String]) -> String {
    let escape =
        |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("label=\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

pub fn run(puzzle: &Puzzle, context: &mut Context) -> Result<(), Failure> {
    let too_large = || {
        Failure::GaveUp(format!(
            "this graph is too large to draw: the limit is {MOST_STATES} states and {MOST_EDGES} crossings"
        ))
    };
    let river = puzzle.river_within(&context.budget)?;
    let states = Reachable::new(&river)
        .states(&context.budget)
        .take(MOST_STATES + 1)
        .collect::<Result<Vec<_>, _>>()?;
    if states.len() > MOST_STATES {
        return Err(too_large());
    }
    let numbers: HashMap<Position, usize> = states.iter().copied().zip(0..).collect();
    let mut search = AllOptimal::new(&river);
    let routes = search.run(&context.budget).into_result()?;
    let optimal: HashSet<[usize; 2]> = routes
        .iter()
        .flat_map(|routes| routes.steps())
        .map(|step| step.map(|state| numbers[state]))
        .collect();
    let on_route: HashSet<usize> = optimal.iter().flatten().copied().collect();

    let mut lines = vec![
        "digraph river {".to_owned(),
        "  node [shape=box, style=rounded, fontname=\"sans-serif\"];".into(),
        "  edge [fontname=\"sans-serif\", fontsize=10];".into(),
    ];
    for (number, &state) in states.iter().enumerate() {
        let bank = |(place, name): (usize, &String)| {
            let boat = if river.boat(state) == place { " (boat)" } else { "" };
            format!("{}{boat}: {}", printable(name), draw::group(river.bank(state, place)))
        };
        let banks: Vec<_> = puzzle.places().iter().enumerate().map(bank).collect();
        let is_end = number == 0 || river.is_goal(&state);
        let (mark, ring) = (
            if on_route.contains(&number) { MARKED } else { "" },
            if is_end { ", peripheries=2" } else { "" },
        );
        lines.push(format!("  s{number} [{}{mark}{ring}];", label(&banks)));
    }
    let (mut moves, mut drawn) = (Vec::new(), HashSet::new());
    for (from, state) in states.iter().enumerate() {
        context.budget.check()?;
        river.moves(state, &mut moves);
        for crossing in moves.drain(..) {
            let Some(to) = river.apply(state, &crossing).map(|next| numbers[&next]) else {
                continue;
            };
            // A crossing and its reverse are one line, with an arrow only on an optimal route.
            let style = match (optimal.contains(&[from, to]), optimal.contains(&[to, from])) {
                (true, _) => MARKED,
                (false, false) if drawn.insert([from.min(to), from.max(to)]) => {
                    ", color=gray, dir=none"
                }
                _ => continue,
            };
            lines.push(format!(
                "  s{from} -> s{to} [{}{style}];",
                label(&[format!(" {}", draw::group(river.load(crossing)))])
            ));
        }
        if drawn.len() > MOST_EDGES {
            return Err(too_large());
        }
    }
    let dot = lines.join("\n") + "\n}";
    context.print(json!({ "states": states.len(), "dot": dot }), &dot)
}
