//! Finding variants in a stream: f-puzzles JSON, links and TOML.

use super::document::{Contents, Node};
use super::line::{self, Line};
use super::source::Source;
use super::{Puzzle, ReadError, Reader, json};
use crate::sudoku::Grid;
use crate::sudoku::variant::Variant;
use crate::sudoku::variant::forms::link::{self, Link};
use crate::sudoku::variant::forms::{self, toml};
use crate::{ParseError, Place};
use serde_json::Value;
use std::io::Read;

/// Variants, and things that stand in their places.
pub(super) type Found = Vec<Result<Variant, ParseError>>;

/// The most that is read of a file which starts as TOML does.
const LONGEST_TOML: usize = 1 << 20;

/// Whether a node is an f-puzzles puzzle, or a list that has one. A saved game may have a grid of objects too, but
/// it has its puzzle beside that.
pub(super) fn is_in(node: &Node) -> bool {
    fn first(node: &Node) -> Option<&Node> {
        if let Node::List(items) = node { items.first() } else { None }
    }
    match node {
        Node::List(items) => {
            items.iter().any(|item| matches!(item, Node::Record(_)) && is_in(item))
        }
        Node::Record(parts) => {
            let part =
                |key: &str| parts.iter().find(|it| it.0.eq_ignore_ascii_case(key)).map(|it| &it.1);
            matches!(part("grid").and_then(first).and_then(first), Some(Node::Record(_)))
                && part("size").is_some()
                && ["puzzle", "givens"].into_iter().all(|key| part(key).is_none())
        }
        Node::Text(_) => false,
    }
}

/// The JSON of a variant, if a node is one of our own results, which has that as text.
pub(super) fn quoted_in(node: &Node) -> Option<&str> {
    let Node::Record(parts) = node else { return None };
    parts
        .iter()
        .find(|part| part.0 == "puzzle")?
        .1
        .text()
        .filter(|text| text.starts_with("{\"size\":"))
}

/// A key that some record has twice, of which `serde_json` would drop one.
fn repeated_key(node: &Node) -> Option<String> {
    match node {
        Node::Text(_) => None,
        Node::List(items) => items.iter().find_map(repeated_key),
        Node::Record(parts) => {
            let mut keys = Vec::from_iter(parts.iter().map(|part| part.0.to_lowercase()));
            keys.sort_unstable();
            let repeated =
                keys.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0].clone());
            repeated.or_else(|| parts.iter().find_map(|part| repeated_key(&part.1)))
        }
    }
}

/// The puzzles of some JSON that has been parsed to these nodes. `origin` says where it is, for errors.
pub(super) fn in_json(text: &str, nodes: &[Node], origin: &str) -> Found {
    let values =
        serde_json::Deserializer::from_str(text).into_iter::<Value>().map_while(Result::ok);
    let puzzles = values.zip(nodes).flat_map(|pair| match pair {
        (Value::Array(values), Node::List(nodes)) => values.into_iter().zip(nodes).collect(),
        one => vec![one],
    });
    let read = |(value, node)| match repeated_key(node) {
        Some(key) => Err(ParseError::new(format!("the key `{key:.40}` is given twice"))),
        None => forms::json::read(value),
    };
    let placed = |error: ParseError| ParseError::new(format!("{origin}: {}", error.message()));
    puzzles.map(|puzzle| read(puzzle).map_err(placed)).collect()
}

/// The puzzles of the links in a line, and the links that hold none.
fn in_links(line: &str, number: usize) -> (Found, Vec<ParseError>) {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    let is_comment = ["#", "//"].iter().any(|sign| line.trim_start().starts_with(sign));
    if is_comment || !line.contains('/') && !line.contains("N4Ig") {
        return (found, others);
    }
    let start = String::from_iter(line.chars().take(100));
    let placed = |error: ParseError| error.at(Place::new(number, &start, 0..start.len()));
    for link in link::find(line) {
        match link {
            Link::Other(error) => others.push(placed(error)),
            Link::Whole(Err(error)) => found.push(Err(placed(error))),
            Link::Whole(Ok(text)) => match json::parse(&text, 1) {
                Ok(nodes) if !nodes.is_empty() => {
                    found.extend(in_json(&text, &nodes, &format!("the link on line {number}")));
                }
                _ => found.push(Err(placed(ParseError::new(
                    "this link is damaged: it does not hold JSON",
                )))),
            },
        }
    }
    (found, others)
}

/// The puzzle of the TOML that starts at `line`, if any does. If not, any further lines that were read have been
/// put back into `source`.
pub(super) fn in_toml(
    line: &str,
    source: &mut Source<impl Read>,
) -> Result<Option<Found>, ReadError> {
    let (above, mut length) = ("\n".repeat(source.number - 1), 0);
    let text = source.gather(line, |line| {
        length += line.len() + 1;
        length > LONGEST_TOML
    })?;
    if !toml::is_meant(&text) {
        source.unread(text.split('\n').skip(1));
        return Ok(None);
    } else if length > LONGEST_TOML {
        return Err(ReadError::Refused(ParseError::new(
            "this TOML is longer than the limit of 1 MiB",
        )));
    }
    Ok(Some(vec![toml::read(&(above + &text))]))
}

impl<R: Read> Reader<R> {
    pub(super) fn take_variants(&mut self, found: Found) {
        let (grids, short_links) = (self.block.end(self.hints), self.short_links.take());
        self.take_grids(grids.into_iter().chain(short_links.into_iter().flatten().map(Err)));
        let puzzle = |variant| Puzzle::Variant(Box::new(variant));
        self.ready.extend(found.into_iter().map(|it| it.map(puzzle).map_err(ReadError::Invalid)));
    }

    /// What the links of a line hold, unless they only say where a classic puzzle on that line came from.
    pub(super) fn links(&mut self, text: &str) -> Option<Contents> {
        const MOST_KEPT: usize = 10_000;
        let (mut found, others) = in_links(text, self.source.number);
        let has_blanks =
            |it: &Result<Grid, _>| it.as_ref().is_ok_and(|grid| grid.values().contains(&0));
        if found.len() + others.len() == 0
            || matches!(line::classify(0, text, self.hints), Line::Whole(grids) if grids.iter().any(has_blanks))
        {
            return None;
        }
        match &mut self.short_links {
            Some(kept) => {
                kept.extend(others.into_iter().take(MOST_KEPT.saturating_sub(kept.len())))
            }
            None if found.is_empty() => found.extend(others.into_iter().map(Err)),
            None => {}
        }
        (!found.is_empty()).then_some(Contents::Variants(found))
    }
}
