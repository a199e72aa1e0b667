//! What a file holds besides the puzzle. It is written back, and reported if it may be a rule.

use super::json::{name, names, number};
use crate::sudoku::Cell;
use crate::sudoku::variant::kind::Layout;
use crate::sudoku::variant::{Clue, Kind, Variant};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::sudoku::variant) struct Extras {
    /// The fields of f-puzzles that are no rule of ours, and likewise the keys of its cells.
    pub fields: BTreeMap<String, Value>,
    pub cells: BTreeMap<Cell, BTreeMap<String, Value>>,
    /// The parts of clues that were not understood, in words.
    pub unread: BTreeSet<String>,
}

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
const SETTINGS: [&str; 4] =
    ["solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions"];
const NOTES: [&str; 5] = ["value", "c", "highlight", "centerPencilMarks", "cornerPencilMarks"];

fn is_void(value: &Value) -> bool {
    value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty)
}

impl Variant {
    /// What its file holds that the solver leaves out, in sentences. An answer may be wrong for want of these,
    /// so show them with it.
    pub fn warnings(&self) -> Vec<String> {
        let Extras { fields, cells, unread } = &self.extras;
        let mut unknown = unread.clone();
        let mut warnings = Vec::new();
        for (key, value) in fields.iter().filter(|field| !is_void(field.1)) {
            match (key.as_str(), value.as_array()) {
                ("negative", Some(names)) => unknown.extend(
                    names
                        .iter()
                        .map(|name| format!("the `negative` rule {:.40}", name.to_string())),
                ),
                (key, Some(drawings)) if DRAWINGS.contains(&key) => {
                    let count = self.unexplained(drawings);
                    let what = if count == 1 { "drawing" } else { "drawings" };
                    warnings.extend((count > 0).then(|| {
                        format!("{count} `{key}` {what} may stand for a rule, and the answer may be wrong without it")
                    }));
                }
                (key, _) if SETTINGS.contains(&key) => {}
                (key, _) => _ = unknown.insert(format!("the field `{key:.40}`")),
            }
        }
        let keys = cells
            .values()
            .flatten()
            .filter(|key| !NOTES.contains(&key.0.as_str()) && !is_void(key.1));
        unknown.extend(keys.map(|(key, _)| format!("the key `{key:.40}` of a cell")));
        let (named, others) =
            (Vec::from_iter(unknown.iter().take(10).cloned()), unknown.len().saturating_sub(10));
        let named =
            named.into_iter().chain((others > 0).then(|| format!("the rest ({others} more)")));
        warnings.extend(
            named.map(|it| {
                format!("{it} is not understood, and the answer may be wrong without it")
            }),
        );
        match cells.values().filter(|keys| keys.contains_key("value")).count() {
            0 => {}
            1 => {
                warnings.push("1 digit that a player entered is left out: it is not a given".into())
            }
            count => warnings.push(format!(
                "{count} digits that a player entered are left out: they are not givens"
            )),
        }
        if self.stored_solution().is_some_and(|digits| !self.is_solution(&digits)) {
            warnings.push("the `solution` that is stored with the puzzle breaks its rules as they are read here".into());
        }
        warnings
    }

    /// The setter's solution, if it is whole.
    fn stored_solution(&self) -> Option<Vec<u8>> {
        let digit = |value| u8::try_from(number(value).ok()?).ok().filter(|&digit| digit > 0);
        self.extras
            .fields
            .get("solution")?
            .as_array()?
            .iter()
            .map(digit)
            .collect::<Option<Vec<_>>>()
            .filter(|digits| !digits.is_empty())
    }

    /// How many drawings neither say that they show a kind of clue that is here, nor lie exactly on our lines.
    fn unexplained(&self, drawings: &[Value]) -> usize {
        let lines = self.clues.iter().filter(|clue| clue.kind.layout() == Layout::Line);
        let lines = HashSet::<_>::from_iter(lines.map(|clue| names(&clue.cells)));
        let is_explained = |drawing: &Value| match drawing["fromConstraint"]
            .as_str()
            .and_then(|it| it.parse().ok())
        {
            Some(kind) => self.has(kind),
            None => drawing["lines"]
                .as_array()
                .is_some_and(|paths| paths.iter().all(|it| lines.contains(it))),
        };
        drawings.iter().filter(|drawing| !is_explained(drawing)).count()
    }

    /// Drawings for the clues that f-puzzles and SudokuPad do not draw by themselves, unless the file has its own.
    pub(super) fn missing_drawings(&self) -> Vec<(&'static str, Value)> {
        let drawings =
            DRAWINGS.iter().filter_map(|&key| self.extras.fields.get(key)?.as_array()).flatten();
        let lists =
            drawings.flat_map(|drawing| ["lines", "cells"].map(|key| drawing[key].as_array()));
        let drawn = HashSet::<_>::from_iter(lists.flatten().flatten());
        let is_drawn = |clue: &Clue| {
            let (path, (row, column)) = (names(&clue.cells), clue.spot());
            match clue.kind.layout() {
                Layout::Straight => drawn.contains(&json!(format!("R{row}C{column}"))),
                Layout::Group => drawn.contains(&path[0]),
                _ => drawn.contains(&path),
            }
        };
        self.clues.iter().filter(|clue| !is_drawn(clue)).flat_map(drawings_of).collect()
    }

    /// Takes out what [`missing_drawings`](Self::missing_drawings) put in, so that it does not outlive its clue.
    pub(super) fn forget_own_drawings(&mut self) {
        let fields = &mut self.extras.fields;
        if DRAWINGS.iter().all(|&key| !fields.contains_key(key)) {
            return;
        }
        let own = HashSet::<_>::from_iter(self.clues.iter().flat_map(drawings_of).map(|it| it.1));
        fields.retain(|key, value| match value {
            Value::Array(drawings) if DRAWINGS.contains(&key.as_str()) => {
                drawings.retain(|drawing| !own.contains(drawing));
                !drawings.is_empty()
            }
            _ => true,
        });
    }
}

impl Kind {
    /// The colour of a line that is known by its colour, as red, green and blue.
    pub(crate) fn colour(self) -> Option<u32> {
        Some(match self {
            Self::Palindrome => 0xa8a8a8,
            Self::Renban => 0xc9a0e8,
            Self::Nabner => 0xf0d860,
            Self::Whispers => 0x88d488,
            Self::RegionSumLine => 0x88bcf4,
            Self::EntropicLine => 0xf8b478,
            Self::ModularLine => 0x68ccc4,
            Self::ZipperLine => 0xf8a8c8,
            _ => return None,
        })
    }
}

fn drawings_of(clue: &Clue) -> Vec<(&'static str, Value)> {
    const GREY: &str = "#b0b0b0";
    let (cells, source, (row, column)) = (names(&clue.cells), clue.kind.name(), clue.spot());
    let line = |colour: &str, width: f64| {
        (
            "line",
            json!({ "fromConstraint": source, "lines": [cells], "outlineC": colour, "width": width }),
        )
    };
    let frame = |key, cell: String, angle: u32, value: String| {
        let frame = json!({
            "angle": angle, "baseC": "#ffffff", "cells": [cell], "fontC": "#000000", "fromConstraint": source,
            "height": 0.7, "outlineC": GREY, "value": value, "width": 0.7,
        });
        (key, frame)
    };
    let end = |key, cell: Option<&Cell>, angle| {
        frame(key, cell.map(name).unwrap_or_default(), angle, String::new())
    };
    let outside = |key| vec![frame(key, format!("R{row}C{column}"), 0, clue.numbers())];
    let tinted = |colour: &str| {
        vec![("cage", json!({ "cells": cells, "fromConstraint": source, "outlineC": colour }))]
    };
    match (clue.kind, clue.kind.colour()) {
        (Kind::Palindrome, _) => Vec::new(),
        (_, Some(colour)) => vec![line(&format!("#{colour:06x}"), 0.3)],
        (Kind::SlowThermometer, _) => vec![line(GREY, 0.3), end("circle", clue.cells.first(), 0)],
        (Kind::DoubleArrow, _) => {
            vec![
                line(GREY, 0.1),
                end("rectangle", clue.cells.first(), 45),
                end("rectangle", clue.cells.last(), 45),
            ]
        }
        (Kind::XSum, _) => outside("circle"),
        (Kind::Skyscraper, _) => outside("rectangle"),
        (Kind::RowIndexer, _) => tinted("#3070d0"),
        (Kind::ColumnIndexer, _) => tinted("#d04040"),
        (Kind::BoxIndexer, _) => tinted("#30a050"),
        _ => Vec::new(),
    }
}
