//! The JSON of f-puzzles. It has no specification; `docs/variants.md` says how it is
//! understood here.

use super::Extras;
use crate::ParseError;
use crate::sudoku::variant::clue::{cell, spot};
use crate::sudoku::variant::kind::Layout;
use crate::sudoku::variant::puzzle::boxes;
use crate::sudoku::variant::{Clue, Kind, Square, Variant};
use crate::sudoku::{Cell, Digit, Shape};
use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

/// The keys of a clue that only say how it looks.
const LOOKS: [&str; 7] = ["baseC", "outlineC", "fontC", "width", "height", "size", "angle"];

/// A field of our own. It carries the warnings for parts of clues that were not understood, and so cannot be written.
const LEFT_OUT: &str = "leftOut";

fn expected(what: &str, found: &Value) -> ParseError {
    ParseError::new(format!("expected {what}, found `{:.40}`", found.to_string()))
}

fn within(place: impl std::fmt::Display) -> impl FnOnce(ParseError) -> ParseError {
    move |error| ParseError::new(format!("{place}: {}", error.message()))
}

/// Takes a key out of an object, in any case. What is absent is `null`.
fn take(object: &mut Object, key: &str) -> Value {
    let found = object.keys().find(|it| it.eq_ignore_ascii_case(key)).cloned();
    found.and_then(|key| object.remove(&key)).unwrap_or_default()
}

fn list(value: Value) -> Result<Vec<Value>, ParseError> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null | Value::Bool(false) => Ok(Vec::new()),
        other => Err(expected("a list", &other)),
    }
}

fn object(value: Value) -> Result<Object, ParseError> {
    if let Value::Object(object) = value { Ok(object) } else { Err(expected("an object", &value)) }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A whole number, which may be in quotes.
pub(super) fn number(value: &Value) -> Result<u32, ParseError> {
    let text = text(value);
    let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
    digits.parse().map_err(|_| expected("a whole number", value))
}

fn flag(value: &Value) -> Result<bool, ParseError> {
    match text(value).to_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" | "" | "[]" => Ok(false),
        _ => Err(expected("`true` or `false`", value)),
    }
}

fn cells(value: Value, grid: &Square) -> Result<Vec<Cell>, ParseError> {
    list(value)?.iter().map(|name| cell(&text(name), grid)).collect()
}

pub(in crate::sudoku) fn read(puzzle: Value) -> Result<Variant, ParseError> {
    let mut fields = object(puzzle)?;
    let size = number(&take(&mut fields, "size")).map_err(within("`size`"))?;
    let mut variant = Variant::new(size as usize)?;
    read_grid(take(&mut fields, "grid"), &mut variant).map_err(within("`grid`"))?;
    let [title, author, ruleset] =
        ["title", "author", "ruleset"].map(|key| text(&take(&mut fields, key)));
    variant.describe(&title, &author, &ruleset);
    let mut negatives = list(take(&mut fields, "negative")).map_err(within("`negative`"))?;
    for &kind in Kind::ALL {
        let value = if kind.is_negative() {
            let before = negatives.len();
            negatives.retain(|name| !text(name).eq_ignore_ascii_case(kind.field()));
            Value::Bool(negatives.len() < before)
        } else {
            take(&mut fields, kind.field())
        };
        read_field(kind, value, &mut variant).map_err(within(format!("`{}`", kind.field())))?;
    }
    fields.extend((!negatives.is_empty()).then(|| ("negative".into(), negatives.into())));
    let left_out = list(take(&mut fields, LEFT_OUT)).map_err(within(LEFT_OUT))?;
    variant.extras.unread.extend(left_out.iter().map(|note| format!("{:.200}", text(note))));
    variant.extras.fields = fields.into_iter().collect();
    variant.forget_own_drawings();
    Ok(variant)
}

fn read_grid(grid: Value, variant: &mut Variant) -> Result<(), ParseError> {
    let size = variant.size();
    let rows = list(grid)?.into_iter().map(list).collect::<Result<Vec<_>, _>>()?;
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return Err(ParseError::new(format!(
            "expected {size} rows of {size} cells, as `size` says"
        )));
    }
    let mut regions = Vec::new();
    for (cell, entry) in variant.givens.cells().zip(rows.into_iter().flatten()) {
        regions.push(read_cell(cell, entry, variant).map_err(within(cell))?);
    }
    variant.set_regions(&regions)
}

/// Returns its region.
fn read_cell(cell: Cell, entry: Value, variant: &mut Variant) -> Result<Option<usize>, ParseError> {
    let (mut keys, size) = (object(entry)?, variant.size());
    let digit = |value: &Value| {
        let value_in_range = number(value).ok().filter(|&it| it as usize <= size);
        let digit = value_in_range.and_then(|it| Digit::new(it as u8));
        digit.ok_or_else(|| expected(&format!("a digit from 1 to {size}"), value))
    };
    let marks = list(take(&mut keys, "givenPencilMarks"))?;
    variant.set_marks(cell, marks.iter().map(digit).collect::<Result<Vec<_>, _>>()?);
    let (is_given, value) = (flag(&take(&mut keys, "given"))?, take(&mut keys, "value"));
    match (text(&value).as_str(), is_given) {
        ("" | "0", _) => {}
        (_, true) => _ = variant.set(cell, Some(digit(&value)?)),
        (_, false) => _ = keys.insert("value".into(), value),
    }
    let region = match keys.remove("region") {
        None => variant.region(cell),
        Some(Value::Null) => None,
        Some(region) => Some(number(&region)? as usize),
    };
    if !keys.is_empty() {
        variant.extras.cells.insert(cell, keys.into_iter().collect());
    }
    Ok(region)
}

fn read_field(kind: Kind, value: Value, variant: &mut Variant) -> Result<(), ParseError> {
    if kind.layout() == Layout::Whole {
        return if flag(&value)? { variant.add(Clue::new(kind, [])) } else { Ok(()) };
    }
    for (entry, place) in list(value)?.into_iter().zip(1..) {
        let added = object(entry)
            .and_then(|keys| read_clues(kind, keys, &variant.givens, &mut variant.extras))
            .and_then(|clues| clues.into_iter().try_for_each(|clue| variant.add(clue)));
        added.map_err(within(format!("number {place}")))?;
    }
    Ok(())
}

/// An entry with several paths is a clue for each.
fn read_clues(
    kind: Kind,
    mut keys: Object,
    grid: &Square,
    extras: &mut Extras,
) -> Result<Vec<Clue>, ParseError> {
    let values = read_values(kind, &mut keys, extras)?;
    let mut needed = |key: &str| match take(&mut keys, key) {
        Value::Null => Err(ParseError::new(format!("`{key}` is missing"))),
        value => Ok(value),
    };
    let paths = |lines: Value| {
        let paths = list(lines)?.into_iter().map(|path| cells(path, grid));
        Ok(Vec::from_iter(
            paths.collect::<Result<Vec<_>, _>>()?.into_iter().filter(|it| !it.is_empty()),
        ))
    };
    let on = |cells| Clue::new(kind, cells);
    let mut clues = match (kind, kind.layout()) {
        (Kind::Arrow, _) => {
            let (head, mut paths) = (cells(needed("cells")?, grid)?, paths(needed("lines")?)?);
            if paths.is_empty() {
                paths.push(head.iter().take(1).copied().collect());
            }
            paths.into_iter().map(|path| on(path).with_head(head.clone())).collect()
        }
        (Kind::Clone, _) => {
            vec![on(cells(needed("cloneCells")?, grid)?).with_head(cells(needed("cells")?, grid)?)]
        }
        (_, Layout::Line) => paths(needed("lines")?)?.into_iter().map(on).collect(),
        (_, Layout::Mark) => vec![on(vec![cell(&text(&needed("cell")?), grid)?])],
        (_, Layout::Straight) => {
            vec![Clue::outside(kind, spot(&text(&needed("cell")?))?, None, grid)?]
        }
        (_, Layout::Slant) => {
            let (from, slant) = (spot(&text(&needed("cell")?))?, text(&needed("direction")?));
            let clue = Clue::outside(kind, from, Some(&slant), grid)?;
            let listed = cells(take(&mut keys, "cells"), grid)?;
            if !listed.is_empty() && on(listed).cell_set() != clue.cell_set() {
                return Err(ParseError::new(
                    "`cells` is not the diagonal that `direction` points along",
                ));
            }
            vec![clue]
        }
        _ => vec![on(cells(needed("cells")?, grid)?)],
    };
    let unknown =
        keys.iter().filter(|(key, value)| !LOOKS.contains(&key.as_str()) && !value.is_null());
    extras
        .unread
        .extend(unknown.map(|(key, _)| format!("the key `{key:.40}` of `{}`", kind.field())));
    clues.retain(|clue| !clue.cells.is_empty() || !values.is_empty() || !clue.head.is_empty());
    clues.iter_mut().for_each(|clue| clue.values.clone_from(&values));
    Ok(clues)
}

fn read_values(kind: Kind, keys: &mut Object, extras: &mut Extras) -> Result<Vec<u32>, ParseError> {
    match kind.most_values() {
        0 => return Ok(Vec::new()),
        1 => {}
        _ => return list(take(keys, "values"))?.iter().map(number).collect(),
    }
    let value = take(keys, "value");
    Ok(match (kind, text(&value).trim()) {
        (_, "") => Vec::new(),
        (Kind::Xv, "X" | "x") => vec![10],
        (Kind::Xv, "V" | "v") => vec![5],
        (Kind::Xv, _) => return Err(expected("X or V", &value)),
        (_, digits) if digits.bytes().all(|it| it.is_ascii_digit()) => vec![number(&value)?],
        (_, other) => {
            let note = |_: &_| format!("the value `{other:.40}` of `{}`", kind.field());
            Vec::from_iter(number(&value).inspect_err(|it| _ = extras.unread.insert(note(it))))
        }
    })
}

pub(super) fn name(cell: &Cell) -> String {
    cell.to_string().to_uppercase()
}

pub(super) fn names(cells: &[Cell]) -> Value {
    cells.iter().map(name).collect()
}

/// The puzzle, with some more entries for its lists of drawings.
pub(super) fn write(variant: &Variant, drawings: Vec<(&'static str, Value)>) -> String {
    let mut fields = vec![("size", json!(variant.size()))];
    let words =
        [("title", &variant.title), ("author", &variant.author), ("ruleset", &variant.description)];
    fields
        .extend(words.iter().filter(|it| !it.1.is_empty()).map(|&(key, text)| (key, json!(text))));
    fields.push(("grid", write_grid(variant)));
    let rest = variant.extras.fields.iter().map(|(key, value)| (key.as_str(), value.clone()));
    let clues = variant.clues.iter().map(|clue| match clue.kind {
        kind if kind.is_negative() => ("negative", json!([kind.field()])),
        kind if kind.layout() == Layout::Whole => (kind.field(), json!(true)),
        kind => (kind.field(), json!([write_clue(clue)])),
    });
    // No list of pencilmarks allows nothing, but this does.
    let barred = variant.givens.cells().filter(|&cell| variant.allowed(cell) == 0);
    let barred =
        barred.flat_map(|cell| ["odd", "even"].map(|key| (key, json!({ "cell": name(&cell) }))));
    let left_out = variant.extras.unread.iter().map(|note| (LEFT_OUT, json!(note)));
    let more = barred.chain(drawings).chain(left_out).map(|(key, entry)| (key, json!([entry])));
    for (key, value) in clues.chain(rest).chain(more) {
        match (fields.iter_mut().find(|field| field.0 == key), value) {
            (Some((_, Value::Array(earlier))), Value::Array(more)) => earlier.extend(more),
            (Some(_), _) => {}
            (None, value) => fields.push((key, value)),
        }
    }
    let fields = fields.iter().map(|(key, value)| format!("{}:{value}", json!(key)));
    escaped(&format!("{{{}}}", Vec::from_iter(fields).join(",")))
}

/// JSON with escapes for the characters that it allows, and that a terminal would obey.
pub(super) fn escaped(json: &str) -> String {
    let is_obeyed =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    json.chars().fold(String::new(), |mut text, c| {
        if is_obeyed(c) {
            text += &format!("\\u{:04x}", u32::from(c))
        } else {
            text.push(c)
        }
        text
    })
}

fn write_grid(variant: &Variant) -> Value {
    let usual = boxes(variant.size(), Shape::of_size(variant.size()));
    let entry = |(cell, usual): (Cell, Option<u8>)| {
        let mut keys = variant.extras.cells.get(&cell).cloned().unwrap_or_default();
        let mut put = |key: &str, value| keys.insert(key.into(), value);
        if let Some(digit) = variant.givens.get(cell) {
            put("value", json!(digit.get()));
            put("given", json!(true));
        } else if variant.is_pencilled(cell) {
            put("givenPencilMarks", variant.marks(cell).map(Digit::get).collect());
        }
        if variant.region(cell) != usual.map(usize::from) {
            put("region", json!(variant.region(cell)));
        }
        Value::from_iter(keys)
    };
    json!(Vec::from_iter(
        Vec::from_iter(variant.givens.cells().zip(usual).map(entry)).chunks(variant.size())
    ))
}

fn write_clue(clue: &Clue) -> Value {
    let (cells, head, (row, column)) = (names(&clue.cells), names(&clue.head), clue.spot());
    let outside = format!("R{row}C{column}");
    let mut keys = match (clue.kind, clue.kind.layout()) {
        (Kind::Arrow, _) => json!({ "cells": head, "lines": [cells] }),
        (Kind::Clone, _) => json!({ "cells": head, "cloneCells": cells }),
        (Kind::Quadruple, _) => return json!({ "cells": cells, "values": clue.values }),
        (_, Layout::Line) => json!({ "lines": [cells] }),
        (_, Layout::Mark) => json!({ "cell": cells[0] }),
        (_, Layout::Straight) => json!({ "cell": outside }),
        (_, Layout::Slant) => json!({ "cell": outside, "cells": cells, "direction": clue.slant() }),
        _ => json!({ "cells": cells }),
    };
    if !clue.values.is_empty() {
        keys["value"] = clue.numbers().into();
    }
    keys
}
