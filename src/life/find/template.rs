//! Pictures of what is already known of a sought pattern.

use crate::life::study::object::Point;
use crate::{ParseError, Place};
use std::collections::BTreeMap;
use std::str::FromStr;

const MOST_CELLS: usize = super::history::MOST_CELLS;

/// Cells that are on, off or unknown, in any generations.
///
/// In its text, `o` or `1` is on, `.` or `0` is off, and `?` is unknown. Spaces, commas and the like between cells
/// do not count, and a row ends with its line or at `$`. The picture is of generation 0, unless a line such
/// as `generation 2` comes before it. Lines that start with `!` or `#` are comments.
///
/// ```
/// use quandary::life::Template;
///
/// let template: Template = "oo??\no???\ngeneration 1\n.???".parse()?;
/// assert_eq!(template.size(), (4, 2));
/// # Ok::<(), quandary::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    /// By generation, its rows.
    pictures: BTreeMap<u32, Vec<Vec<Option<bool>>>>,
}

impl Template {
    /// The width and height that hold all its pictures.
    pub fn size(&self) -> (u32, u32) {
        let width = self.pictures.values().map(|rows| rows[0].len()).max().unwrap_or(0);
        (width as u32, self.pictures.values().map(Vec::len).max().unwrap_or(0) as u32)
    }

    pub(super) fn last_generation(&self) -> u32 {
        self.pictures.last_key_value().map_or(0, |last| *last.0)
    }

    /// The generation, place and state of each cell that is on or off.
    pub(super) fn known(&self) -> impl Iterator<Item = (usize, Point, bool)> {
        self.pictures.iter().flat_map(|(&generation, rows)| {
            rows.iter().zip(0..).flat_map(move |(row, y)| {
                let cells = row.iter().zip(0..);
                cells.filter_map(move |(&cell, x)| Some((generation as usize, (x, y), cell?)))
            })
        })
    }
}

const SEPARATORS: [char; 7] = [' ', '\t', '\u{a0}', ',', ';', '"', '|'];

/// What follows the word, if a line is a heading.
fn heading(line: &str) -> Option<String> {
    let line = line.to_lowercase();
    let number = line.strip_prefix("generation").or(line.strip_prefix("gen"))?;
    Some(number.trim_matches(SEPARATORS).trim_matches([':', '=', ' ']).into())
}

impl FromStr for Template {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut pictures = BTreeMap::<u32, Vec<Vec<Option<bool>>>>::new();
        let (mut generation, mut follows_gap, mut cells) = (0, false, 0);
        for (line, number) in crate::text::lines(text.trim_start_matches('\u{feff}')).zip(1..) {
            let error = |message: &str| {
                ParseError::new(message).at(Place::new(number, line, 0..line.len()))
            };
            let bare = line.trim_matches(SEPARATORS);
            if bare.starts_with(['!', '#']) {
                continue;
            } else if bare.is_empty() {
                follows_gap = true;
                continue;
            } else if let Some(heading) = heading(bare) {
                generation =
                    heading.parse().map_err(|_| error("expected a generation's number"))?;
                if pictures.contains_key(&generation) {
                    return Err(error("this generation has a picture already"));
                }
                continue;
            }
            let rows = pictures.entry(generation).or_default();
            if std::mem::take(&mut follows_gap) && !rows.is_empty() {
                return Err(error(
                    "after an empty line, this could be the same picture or another",
                )
                .with_help("remove the empty line, or put `generation N` before a new picture"));
            }
            for row in read_rows(line, number)? {
                cells += row.len();
                if rows.first().is_some_and(|first| first.len() != row.len()) {
                    let message = format!(
                        "this row has {} cells, and the first has {}",
                        row.len(),
                        rows[0].len()
                    );
                    return Err(error(&message)
                        .with_help("fill it out with `.` for off, or `?` for unknown"));
                } else if cells > MOST_CELLS {
                    return Err(error(&format!("a template may have at most {MOST_CELLS} cells")));
                }
                rows.push(row);
            }
        }
        pictures.retain(|_, rows| !rows.is_empty());
        (!pictures.is_empty())
            .then_some(Self { pictures })
            .ok_or(ParseError::new("the template has no cells"))
    }
}

fn read_rows(line: &str, number: usize) -> Result<Vec<Vec<Option<bool>>>, ParseError> {
    let mut rows = vec![Vec::new()];
    for (at, symbol) in line.trim_end().trim_end_matches('!').char_indices() {
        let cell = match symbol {
            'o' | 'O' | '1' => Some(true),
            '.' | '0' => Some(false),
            '?' => None,
            '$' => {
                rows.push(Vec::new());
                continue;
            }
            _ if SEPARATORS.contains(&symbol) => continue,
            _ => {
                let help = match symbol {
                    '*' => "`*` is on in some programs and unknown in others",
                    _ => "a title or a comment starts with `#`",
                };
                let message = format!(
                    "expected `o` for on, `.` for off or `?` for unknown, found `{symbol}`"
                );
                let place = Place::new(number, line, at..at + symbol.len_utf8());
                return Err(ParseError::new(message).at(place).with_help(help));
            }
        };
        rows.last_mut().into_iter().for_each(|row| row.push(cell));
    }
    rows.retain(|row| !row.is_empty());
    Ok(rows)
}
