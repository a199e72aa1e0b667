//! Finding the puzzles in JSON, XML or a record of CSV, once it has been parsed to a tree.
//!
//! A string or an array of cells is read as it would be in a file of its own. If a record holds a
//! puzzle, then its other grids, such as the solution or a saved game, are skipped.

use super::source::Source;
use super::symbols::{LONG, is_blank_word, is_symbol};
use super::{Found, Hints, ReadError, Reader, json, record, variants, xml};
use crate::ParseError;
use crate::sudoku::{Grid, Shape};
use std::io::Read;

pub(super) enum Node {
    /// A string, a number, or nothing at all.
    Text(String),
    List(Vec<Node>),
    /// In the order written. A name may come twice.
    Record(Vec<(String, Node)>),
}

/// A field whose name contains one of these is meant to be a puzzle, so damage in it is an error.
const PUZZLES: [&str; 8] =
    ["puzzle", "quiz", "grid", "board", "sudoku", "given", "mission", "data"];
/// A field whose name contains one of these is skipped if the record also has a puzzle.
const COMPANIONS: [&str; 13] = [
    "solution",
    "solved",
    "answer",
    "state",
    "progress",
    "current",
    "note",
    "candidate",
    "mark",
    "mask",
    "region",
    "move",
    "hint",
];
/// A field whose name contains one of these holds the givens, so a fuller grid beside it is a saved
/// game.
const BEGINNINGS: [&str; 5] = ["original", "initial", "start", "given", "clue"];

const BY_ROWS: &str = "the cells must be listed row by row";

/// Whether a field's name says that its lists are boxes or columns, and not rows.
pub(super) fn names_boxes_or_columns(name: &str) -> bool {
    ["box", "boxes", "block", "blocks", "col", "cols", "column", "columns"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name))
}

pub(super) enum Contents {
    Classic(Found),
    Variants(variants::Found),
}

/// The puzzles of the document that starts at `line`, or `None` if no document with puzzles does. In
/// that case, any further lines that were read have been put back into `source`.
pub(super) fn read(
    line: &str,
    source: &mut Source<impl Read>,
    hints: Hints,
) -> Result<Option<Contents>, ReadError> {
    let start = source.number;
    let (format, text, nodes, fault);
    if json::starts(line) {
        (format, text) = ("JSON", source.gather(line, json::is_closed())?);
        (nodes, fault) = json::parse(&text, start)
            .map_or_else(|error| (Vec::new(), Some(error)), |nodes| (nodes, None));
    } else if xml::starts(line) {
        (format, text) = ("XML", source.gather(line, |_| false)?);
        (nodes, fault) = xml::parse(&text, start);
    } else if let Some(delimiter) = record::delimiter(line) {
        (format, text) = ("CSV", source.gather(line, record::is_closed())?);
        (nodes, fault) = (Vec::from_iter(record::parse(&text, delimiter)), None);
    } else {
        return Ok(None);
    }
    let origin = format!("the {format} from line {start}");
    if format == "JSON" && hints.depth == 0 && nodes.iter().any(variants::is_in) {
        return Ok(Some(Contents::Variants(variants::in_json(&text, &nodes, &origin))));
    }
    if let [node] = &nodes[..]
        && let Some(quoted) = variants::quoted_in(node)
        && let Ok(inner) = json::parse(quoted, start)
        && inner.iter().any(variants::is_in)
    {
        return Ok(Some(Contents::Variants(variants::in_json(quoted, &inner, &origin))));
    }
    let finder = Finder { hints, origin: &origin };
    let in_node = |node| finder.or_none(node, "", format == "JSON");
    let found: Found = nodes.iter().flat_map(in_node).chain(fault.map(Err)).collect();
    if found.is_empty() {
        source.put_back(text.split('\n').skip(1));
    }
    Ok((!found.is_empty()).then_some(Contents::Classic(found)))
}

impl Node {
    /// Whether the node holds only empty strings, like a form that has yet to be filled in.
    fn is_void(&self) -> bool {
        match self {
            Self::List(items) => items.iter().all(Self::is_void),
            _ => self.text() == Some(""),
        }
    }

    /// The number of cells, if the node is nested lists whose innermost have under four cells each.
    fn cells_in_pieces(&self) -> Option<usize> {
        let Self::List(items) = self else { return None };
        match self.as_row() {
            Some((_, cells)) => (cells < 4).then_some(cells),
            None => items.iter().map(Self::cells_in_pieces).sum(),
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.trim()) } else { None }
    }

    /// If the node is a list of cells: those cells joined by commas, and their number.
    pub(super) fn as_row(&self) -> Option<(String, usize)> {
        let Self::List(items) = self else { return None };
        let cell = |item| {
            let text = Self::text(item).filter(|text| !text.contains([' ', ',', '\n']))?;
            let is_cell = text.chars().count() <= 2
                || is_blank_word(text)
                || text.len() < 9 && text.parse::<i32>().is_ok();
            is_cell.then_some(if text.is_empty() || text == "-1" { "." } else { text })
        };
        Some((items.iter().map(cell).collect::<Option<Vec<_>>>()?.join(","), items.len()))
    }
}

struct Finder<'a> {
    hints: Hints,
    origin: &'a str,
}

impl Finder<'_> {
    fn error(&self, path: &str, message: &str) -> ParseError {
        let at = if path.is_empty() { String::new() } else { format!("`{path:.200}` in ") };
        ParseError::new(format!("{at}{}: {message}", self.origin))
    }

    /// The puzzles in a node or, if it is a record that should have one and does not, an error.
    fn or_none(&self, node: &Node, path: &str, must_have: bool) -> Found {
        let found = self.puzzles(node, path, true);
        if found.is_empty() && must_have && matches!(node, Node::Record(_)) {
            let help = "expected a string of cells, or an array of rows with 0 or null for a blank";
            return vec![Err(self.error(path, "no Sudoku was found").with_help(help))];
        }
        found
    }

    fn puzzles(&self, node: &Node, path: &str, is_expected: bool) -> Found {
        match node {
            _ if node.is_void() => Vec::new(),
            Node::Text(text) => self.in_text(text, path, is_expected),
            Node::List(items) => match node.as_row() {
                Some((line, 16 | LONG..)) => self.in_text(&line, path, is_expected),
                Some(_) => Vec::new(),
                // Triples are ambiguous: thirds of rows, thirds of boxes, or (row, column, digit).
                None if node.cells_in_pieces() == Some(81) => {
                    vec![Err(self.error(path, BY_ROWS))]
                }
                None => self.in_list(items, path, is_expected),
            },
            Node::Record(parts) => self.in_record(parts, path),
        }
    }

    fn in_text(&self, text: &str, path: &str, is_expected: bool) -> Found {
        let symbols = text.chars().filter(|&c| is_symbol(c)).count();
        let letters = text.chars().filter(|&c| c.is_alphabetic() && !is_symbol(c)).count();
        // An error is reported only for text that looks meant as a puzzle: not for a date, name or hash.
        let is_meant = if is_expected {
            symbols >= 12 && symbols > letters
        } else {
            symbols >= 48 && symbols > 6 * letters
        } || symbols + letters >= 200 && !text.contains(' ');
        let entry = |entry| match entry {
            Ok(grid) => Some(Ok(grid)),
            Err(ReadError::Invalid(error) | ReadError::Refused(error)) if is_meant => {
                let placed = self.error(path, error.message());
                Some(Err(error.help().into_iter().fold(placed, ParseError::with_help)))
            }
            Err(_) => None,
        };
        if text.len() < 16 {
            Vec::new()
        } else {
            Reader::nested(text, self.hints).filter_map(entry).collect()
        }
    }

    fn in_list(&self, items: &[Node], path: &str, is_expected: bool) -> Found {
        let row = |item: &Node| match item.text() {
            Some(text) => (text.len() < 2 * LONG && !text.contains('\n')).then(|| text.to_owned()),
            None => {
                item.as_row().filter(|row| (4..=Shape::MAX_SIZE).contains(&row.1)).map(|row| row.0)
            }
        };
        if let Some(rows) = items.iter().map(row).collect::<Option<Vec<_>>>() {
            return self.in_text(&rows.join("\n"), path, is_expected);
        }
        let in_item = |(item, index): (_, usize)| {
            self.puzzles(item, &format!("{path}[{index}]"), is_expected)
        };
        let mut found: Vec<_> = items.iter().zip(0..).map(in_item).collect();
        if found.iter().any(|found| !found.is_empty()) {
            for (index, found) in found.iter_mut().enumerate().filter(|(_, found)| found.is_empty())
            {
                if matches!(items[index], Node::Record(_)) {
                    found.push(Err(self.error(&format!("{path}[{index}]"), "no Sudoku was found")));
                }
            }
        }
        if let [puzzle, solution] = &found[..]
            && is_solved_by(puzzle, solution)
        {
            found.pop();
        }
        found.concat()
    }

    fn in_record<'a>(&self, parts: &'a [(String, Node)], path: &str) -> Found {
        let is_one_of = |names: &[&str], name: &str| {
            names.iter().any(|known| name.to_lowercase().contains(known))
        };
        let in_part = |(name, node): &'a (String, Node)| {
            let path = [path, name].join(if path.is_empty() || name.is_empty() { "" } else { "." });
            let mut found = self.puzzles(node, &path, is_one_of(&PUZZLES, name));
            let has_lists = matches!(node, Node::List(items) if items.iter().any(|item| item.as_row().is_some()));
            if !found.is_empty() && names_boxes_or_columns(name) && has_lists {
                found = vec![Err(self.error(&path, BY_ROWS))];
            }
            (name, found)
        };
        let mut found: Vec<_> =
            parts.iter().map(in_part).filter(|part| !part.1.is_empty()).collect();
        let is_companion = |(name, found): &(&String, Found)| {
            is_one_of(&COMPANIONS, name) && !name.to_lowercase().contains("unsolved")
                || matches!(&found[..], [Ok(mask)] if mask.values().iter().max() == Some(&1))
        };
        if !found.iter().all(is_companion) {
            found.retain(|part| !is_companion(part));
        }
        if let Some((_, beginning)) = found.iter().find(|part| is_one_of(&BEGINNINGS, part.0))
            && let [Ok(puzzle)] = &beginning.clone()[..]
        {
            found.retain(|part| {
                !matches!(&part.1[..], [Ok(state)] if state != puzzle && extends(state, puzzle))
            });
        }
        found.dedup_by(|later, earlier| later.1 == earlier.1 || is_solved_by(&earlier.1, &later.1));
        found.dedup_by(|later, earlier| {
            is_solved_by(&later.1, &earlier.1).then(|| std::mem::swap(later, earlier)).is_some()
        });
        found.into_iter().flat_map(|part| part.1).collect()
    }
}

/// Whether one part is a puzzle, and another the same grid filled in.
fn is_solved_by(puzzle: &Found, solution: &Found) -> bool {
    matches!((&puzzle[..], &solution[..]), ([Ok(puzzle)], [Ok(solution)]) if fills(solution, puzzle))
}

pub(super) fn fills(solution: &Grid, puzzle: &Grid) -> bool {
    !solution.values().contains(&0) && puzzle.values().contains(&0) && extends(solution, puzzle)
}

fn extends(state: &Grid, puzzle: &Grid) -> bool {
    let is_kept = |(&given, &value): (&u8, &u8)| given == 0 || given == value;
    state.shape() == puzzle.shape() && puzzle.values().iter().zip(state.values()).all(is_kept)
}
