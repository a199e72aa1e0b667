//! The form that a person can type. See `docs/variants.md`.

use super::json;
use crate::ParseError;
use crate::sudoku::variant::clue::{cell, spot};
use crate::sudoku::variant::kind::Layout;
use crate::sudoku::variant::puzzle::boxes;
use crate::sudoku::variant::{Clue, Kind, Square, Variant};
use crate::sudoku::{Alphabet, Cell, Digit, Shape};
use crate::text::{look_up, place_in, words_in_picture};
use serde_json::Value;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const FORMAT: usize = 1;

/// The keys that are not kinds of clue, in the order in which they are read.
const KEYS: [&str; 9] =
    ["format", "size", "title", "author", "description", "givens", "regions", "marks", "extras"];

pub(in crate::sudoku) type Entry<'a> = Spanned<DeValue<'a>>;

/// The key of a line such as `size = 9`.
pub(in crate::sudoku) fn key(line: &str) -> Option<&str> {
    let key = line.split_once('=')?.0.trim().trim_matches('"');
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "-_+".contains(c);
    (key.starts_with(char::is_alphabetic) && key.len() < 40 && key.chars().all(is_bare))
        .then_some(key)
}

/// Whether a text is meant as this form, and is not a classic puzzle under headings such as `title = Monday`.
pub(in crate::sudoku) fn is_meant(text: &str) -> bool {
    let has = |test: fn(&str) -> bool| text.lines().filter_map(key).any(test);
    has(|key| key.parse::<Kind>().is_ok() || key.eq_ignore_ascii_case("regions"))
        || has(|key| ["givens", "size", "format"].contains(&&*key.to_lowercase()))
            && !has(|key| ["puzzle", "grid", "board"].contains(&&*key.to_lowercase()))
            && (DeTable::parse(text).is_ok() || text.contains("\"\"\"") || text.contains("= ["))
}

pub(in crate::sudoku) fn table(text: &str) -> Result<Spanned<DeTable<'_>>, ParseError> {
    DeTable::parse(text).map_err(|error| {
        let place = place_in(text, error.span().unwrap_or_default());
        ParseError::new(format!("this TOML cannot be read: {}", error.message())).at(place)
    })
}

pub(in crate::sudoku) fn read(text: &str) -> Result<Variant, ParseError> {
    let table = table(text)?;
    let at = |span: Range<usize>| move |error: ParseError| error.at(place_in(text, span));
    let (mut settings, mut clues) = ([None; KEYS.len()], Vec::new());
    for (key, entry) in table.get_ref() {
        match key.get_ref().parse::<Kind>() {
            Ok(kind) => clues.push((kind, entry)),
            Err(_) => {
                let known = KEYS.into_iter().chain(Kind::ALL.iter().map(|kind| kind.name()));
                let index = look_up(key.get_ref(), "key", known).map_err(at(key.span()))?;
                if settings[index].replace(entry).is_some() {
                    return Err(at(key.span())(ParseError::new("this key is given twice")));
                }
            }
        }
    }
    let [format, size, title, author, description, givens, regions, marks, extras] = settings;
    let file = File(text);
    if let Some(entry) = format.filter(|entry| number(entry) != Ok(FORMAT)) {
        let message =
            format!("this release reads only format {FORMAT}; a later one may read this file");
        return Err(at(entry.span())(ParseError::new(message)));
    }
    let mut variant = match size.or(givens).or(regions) {
        Some(entry) if size.is_some() => file.at(entry, |entry| Variant::new(number(entry)?))?,
        Some(entry) => file.at(entry, |entry| Variant::new(side(&symbols(entry)?)?))?,
        None => Variant::new(9)?,
    };
    let words = |entry: Option<&Entry>| {
        entry.map_or(Ok(String::new()), |it| file.at(it, |it| string(it).map(String::from)))
    };
    variant.describe(&words(title)?, &words(author)?, &words(description)?);
    givens.map_or(Ok(()), |it| file.at(it, |it| read_givens(it, &mut variant)))?;
    regions.map_or(Ok(()), |it| file.at(it, |it| read_regions(it, &mut variant)))?;
    for item in marks.into_iter().flat_map(items) {
        file.at(item, |item| read_marks(string(item)?, &mut variant))?;
    }
    for (kind, item) in
        clues.into_iter().flat_map(|(kind, entry)| items(entry).iter().map(move |it| (kind, it)))
    {
        file.at(item, |item| {
            read_clues(kind, item, &variant.givens)?.into_iter().try_for_each(|it| variant.add(it))
        })?;
    }
    extras.map_or(Ok(()), |it| file.at(it, |it| read_extras(string(it)?, &mut variant)))?;
    Ok(variant)
}

pub(in crate::sudoku) struct File<'a>(pub &'a str);

impl File<'_> {
    /// Gives any error the place of the entry.
    pub(in crate::sudoku) fn at<T>(
        &self,
        entry: &Entry,
        read: impl FnOnce(&Entry) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        read(entry).map_err(|error| error.at(place_in(self.0, entry.span())))
    }
}

/// A list, or one item in place of a list.
pub(in crate::sudoku) fn items<'a, 'b>(entry: &'a Entry<'b>) -> &'a [Entry<'b>] {
    entry.get_ref().as_array().map_or(std::slice::from_ref(entry), |list| list)
}

pub(in crate::sudoku) fn string<'a>(entry: &'a Entry) -> Result<&'a str, ParseError> {
    entry.get_ref().as_str().ok_or_else(|| ParseError::new("expected text in quotes"))
}

pub(in crate::sudoku) fn number(entry: &Entry) -> Result<usize, ParseError> {
    let number = entry
        .get_ref()
        .as_integer()
        .and_then(|it| usize::from_str_radix(it.as_str(), it.radix()).ok());
    let quoted = || entry.get_ref().as_str()?.trim().parse().ok();
    number.or_else(quoted).ok_or_else(|| ParseError::new("expected a whole number"))
}

/// The cells of a picture of the grid: its characters or, if only those make a square, its words.
fn symbols(entry: &Entry) -> Result<Vec<String>, ParseError> {
    let text = items(entry).iter().map(string).collect::<Result<Vec<_>, _>>()?.join("\n");
    let words = Vec::from_iter(words_in_picture(&text).map(str::to_uppercase));
    let are_numbers =
        words.len() >= 100 && words.iter().all(|word| word.len() <= 2) && side(&words).is_ok();
    Ok(if are_numbers { words } else { words.concat().chars().map(String::from).collect() })
}

fn side(symbols: &[String]) -> Result<usize, ParseError> {
    let (count, side) = (symbols.len(), symbols.len().isqrt());
    (side * side == count)
        .then_some(side)
        .ok_or(ParseError::new(format!("these {count} cells do not make a square")))
}

fn is_blank(symbol: &str) -> bool {
    [".", "_", "-", "*", "?"].contains(&symbol)
}

fn digit(symbol: &str, size: usize) -> Result<Digit, ParseError> {
    let value = Alphabet::Numbers.value(symbol).or(Alphabet::FromOne.value(symbol));
    value.filter(|&value| usize::from(value) <= size).and_then(Digit::new).ok_or_else(|| {
        ParseError::new(format!("expected a digit from 1 to {size}, found `{symbol:.40}`"))
    })
}

fn read_givens(entry: &Entry, variant: &mut Variant) -> Result<(), ParseError> {
    let (symbols, area) = (symbols(entry)?, variant.regions.len());
    if symbols.len() != area {
        return Err(ParseError::new(format!("expected {area} cells, found {}", symbols.len())));
    }
    for (cell, symbol) in
        variant.givens.cells().zip(symbols).filter(|it| !is_blank(&it.1) && it.1 != "0")
    {
        variant.set(cell, Some(digit(&symbol, variant.size())?));
    }
    Ok(())
}

/// Regions keep the numbers of their symbols where they can, and any symbol will do.
fn read_regions(entry: &Entry, variant: &mut Variant) -> Result<(), ParseError> {
    let number = |symbol: &String| {
        let code = symbol.chars().fold(100, |code, c| code * 31 + c as usize);
        let number =
            digit(symbol, variant.size()).map_or(code, |digit| usize::from(digit.get()) - 1);
        (!is_blank(symbol)).then_some(number)
    };
    let regions = Vec::from_iter(symbols(entry)?.iter().map(number));
    variant.set_regions(&regions)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;-".contains(c)).filter(|word| !word.is_empty())
}

fn cells(text: &str, grid: &Square) -> Result<Vec<Cell>, ParseError> {
    words(text).map(|name| cell(name, grid)).collect()
}

/// Digits, which up to 9×9 need no spaces between them.
fn digits(text: &str, size: usize) -> Result<Vec<Digit>, ParseError> {
    let spaced =
        if size > 9 { text.into() } else { String::from_iter(text.chars().flat_map(|c| [c, ' '])) };
    spaced.split([' ', ',']).filter(|it| !it.is_empty()).map(|symbol| digit(symbol, size)).collect()
}

fn read_marks(text: &str, variant: &mut Variant) -> Result<(), ParseError> {
    let example =
        || ParseError::new("expected digits and then cells, such as \"1 2 3: r1c1 r1c2\"");
    let (marks, places) = text.split_once(':').ok_or_else(example)?;
    let marks = digits(marks, variant.size())?.iter().fold(0, |marks, digit| marks | digit.bit());
    for cell in cells(places, &variant.givens)? {
        if variant.givens.get(cell).is_some() || variant.is_pencilled(cell) {
            return Err(ParseError::new(format!("{cell} already has a given or marks")));
        }
        variant.marks[variant.givens.index(cell)] = marks;
    }
    Ok(())
}

/// Reads what [`Clue::numbers`] writes.
pub(in crate::sudoku::variant) fn read_values(
    kind: Kind,
    text: &str,
    size: usize,
) -> Result<Vec<u32>, ParseError> {
    Ok(match (kind, &*text.trim().to_uppercase()) {
        (_, "") => Vec::new(),
        (Kind::Xv, "X") => vec![10],
        (Kind::Xv, "V") => vec![5],
        (Kind::Quadruple, _) => digits(text, size)?.iter().map(|it| it.get().into()).collect(),
        (_, number) => vec![json::number(&number.into())?],
    })
}

/// Reads what [`Clue::text`] writes. A mark may name several cells, and is then a clue for each.
fn read_clues(kind: Kind, entry: &Entry, grid: &Square) -> Result<Vec<Clue>, ParseError> {
    if kind.layout() == Layout::Whole {
        let is_on =
            entry.get_ref().as_bool().ok_or(ParseError::new("expected `true` or `false`"))?;
        return Ok(Vec::from_iter(is_on.then(|| Clue::new(kind, []))));
    }
    let text = string(entry)?;
    let (numbers, place) = text.split_once(':').unwrap_or(("", text));
    if kind == Kind::Xv && !text.contains(':') {
        return Err(ParseError::new("expected X or V first, as in \"X: r1c1 r1c2\""));
    }
    let values = read_values(kind, numbers, grid.size())?;
    let clues = match (kind.layout(), place.split_once("->").or(place.split_once('='))) {
        (Layout::Straight | Layout::Slant, _) => {
            let (from, slant) = place.trim().split_once([' ', ',']).unwrap_or((place, ""));
            if kind.layout() == Layout::Straight && !slant.is_empty() {
                return Err(ParseError::new("expected one place outside the grid, such as r0c3"));
            }
            vec![Clue::outside(kind, spot(from)?, Some(slant.trim()), grid)?]
        }
        (Layout::Mark, _) => {
            cells(place, grid)?.into_iter().map(|cell| Clue::new(kind, [cell])).collect()
        }
        (Layout::Headed, Some((head, rest))) => {
            let (head, mut rest) = (cells(head, grid)?, cells(rest, grid)?);
            // An arrow's path starts in its head.
            if let Some(&first) =
                rest.first().filter(|it| kind == Kind::Arrow && !head.contains(it))
            {
                let gap = |it: &&Cell| {
                    it.row().abs_diff(first.row()) + it.column().abs_diff(first.column())
                };
                rest.splice(..0, head.iter().min_by_key(gap).copied());
            }
            vec![Clue::new(kind, rest).with_head(head)]
        }
        _ => vec![Clue::new(kind, cells(place, grid)?)],
    };
    Ok(clues.into_iter().map(|clue| Clue { values: values.clone(), ..clue }).collect())
}

/// The extras are an empty puzzle in f-puzzles' JSON, with what we do not solve.
fn read_extras(text: &str, variant: &mut Variant) -> Result<(), ParseError> {
    let value = serde_json::from_str(text)
        .map_err(|it| ParseError::new(format!("this JSON cannot be read: {it}")))?;
    let mut carrier = json::read(value)?;
    variant.extras = std::mem::take(&mut carrier.extras);
    let is_empty = carrier == Variant::new(variant.size())?;
    is_empty.then_some(()).ok_or(ParseError::new("`extras` may hold no givens, regions or clues"))
}

/// JSON's strings are TOML's too, once every control character is escaped.
fn quoted(text: &str) -> String {
    json::escaped(&Value::from(text).to_string())
}

pub(super) fn write(variant: &Variant) -> String {
    let size = variant.size();
    let mut lines = vec![format!("format = {FORMAT}"), format!("size = {size}")];
    let words = [
        ("title", &variant.title),
        ("author", &variant.author),
        ("description", &variant.description),
    ];
    lines.extend(
        words
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(key, text)| format!("{key} = {}", quoted(text))),
    );
    let picture = |key: &str, values: &[u8]| {
        let rows = values.chunks(size).map(|row| Alphabet::FromOne.line(row) + "\n");
        format!("{key} = \"\"\"\n{}\"\"\"", String::from_iter(rows))
    };
    let listed = |key: &str, items: Vec<String>| {
        format!(
            "{key} = [\n{}]",
            String::from_iter(items.iter().map(|item| format!("    \"{item}\",\n")))
        )
    };
    lines.push(picture("givens", variant.givens.values()));
    if variant.regions != boxes(size, Shape::of_size(size)) {
        lines.push(picture(
            "regions",
            &Vec::from_iter(variant.regions.iter().map(|it| it.map_or(0, |it| it + 1))),
        ));
    }
    let marks = |cell| {
        format!(
            "{}: {cell}",
            Vec::from_iter(variant.marks(cell).map(|it| it.to_string())).join(" ")
        )
    };
    let marks =
        Vec::from_iter(variant.givens.cells().filter(|&it| variant.is_pencilled(it)).map(marks));
    lines.extend((!marks.is_empty()).then(|| listed("marks", marks)));
    for clues in variant.clues.chunk_by(|one, other| one.kind == other.kind) {
        let text = |clue: &Clue| {
            let is_blank_letter = clue.kind == Kind::Xv && clue.values.is_empty();
            format!("{}{}", if is_blank_letter { ": " } else { "" }, clue.text())
        };
        lines.push(match clues[0].kind {
            kind if kind.layout() == Layout::Whole => format!("{kind} = true"),
            kind => listed(kind.name(), clues.iter().map(text).collect()),
        });
    }
    if let Ok(empty) = Variant::new(size)
        && variant.extras != empty.extras
    {
        let carrier = Variant { extras: variant.extras.clone(), ..empty };
        lines.push(format!("extras = {}", quoted(&json::write(&carrier, Vec::new()))));
    }
    lines.join("\n")
}
