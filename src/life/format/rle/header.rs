//! The lines above the runs of RLE: `x = 3, y = 3, rule = B3/S23`, and Golly's `#CXRLE`.

use crate::ParseError;
use crate::life::format::{Draft, Line};

/// Keys with which other programs say how to show a pattern. Golly ignores them.
const APPEARANCE: [&str; 8] = ["h", "v", "color", "colour", "skip", "fps", "step", "zoom"];

pub(in crate::life::format) fn is_header(text: &str) -> bool {
    text.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Reads a header, and gives the size, and the byte at which any runs on the same line start.
pub(super) fn read(line: Line, draft: &mut Draft) -> Result<([i128; 2], usize), ParseError> {
    let (mut size, end) = ([0; 2], end_of_header(line.text));
    for (key, value) in fields(&line.text[..end]) {
        match &*key.to_lowercase() {
            "x" => size[0] = line.coordinate(value)?,
            "y" => size[1] = line.coordinate(value)?,
            "rule" | "rules" => draft.read_world(line, value)?,
            // A misspelt `rule` must not leave the pattern in Life.
            _ if value.contains('/') => return Err(line.expected("`rule`", key)),
            _ => pass_over(key, line, draft),
        }
    }
    Ok((size, end))
}

/// Reads what follows `#CXRLE`, and gives the position if it is there.
pub(super) fn read_extended(
    line: Line,
    text: &str,
    draft: &mut Draft,
) -> Result<Option<[i128; 2]>, ParseError> {
    let mut position = None;
    if !text.trim().is_empty() && !text.contains('=') {
        return Err(line.expected("`Pos=x,y` or `Gen=n`", text.trim()));
    }
    for (key, value) in fields(text) {
        match &*key.to_lowercase() {
            "pos" => {
                let (x, y) =
                    value.split_once(',').ok_or_else(|| line.expected("`Pos=x,y`", value))?;
                position = Some([line.coordinate(x)?, line.coordinate(y)?]);
            }
            "gen" => draft.read_generation(line, value)?,
            _ => pass_over(key, line, draft),
        }
    }
    Ok(position)
}

fn pass_over(key: &str, line: Line, draft: &mut Draft) {
    if !APPEARANCE.contains(&&*key.to_lowercase()) {
        let warning =
            ParseError::new(format!("`{key:.40}` is not a key that is known, and is ignored"));
        draft.warnings.push(warning.at(line.place_of(key)));
    }
}

/// Each key and its value. A key is a word before `=`, and its value runs as far as the next key.
fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_break = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut keys = Vec::new();
    for (sign, _) in text.match_indices('=') {
        let named = text[..sign].trim_end();
        let before = named.trim_end_matches(char::is_alphabetic);
        // A MAP rule may end with `==`, straight after letters that are no key.
        let is_padding = text[sign + 1..].starts_with('=') && keys.len() > 1;
        let follows_value = keys.last().is_none_or(|&(_, _, value): &(_, _, usize)| {
            !text[value..before.len().max(value)].trim().is_empty()
        });
        if before.len() < named.len() && !is_padding && follows_value {
            keys.push((before.len(), named.len(), sign + 1));
        }
    }
    (0..keys.len()).map(move |at| {
        let ((start, end, value), next) =
            (keys[at], keys.get(at + 1).map_or(text.len(), |key| key.0));
        (&text[start..end], text[value..next].trim_matches(is_break))
    })
}

/// The byte at which the header ends. Runs may follow on its line if pasting lost the line break.
fn end_of_header(text: &str) -> usize {
    let Some(first_sign) = text.find(['$', '!']) else { return text.len() };
    let value = text[..first_sign].rfind('=').map_or(0, |sign| sign + 1);
    let value = text.len() - text[value..].trim_start().len();
    let is_runs = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "bo.A".contains(c));
    let mut spaces = text[..first_sign]
        .rmatch_indices([' ', '\t'])
        .map(|space| space.0)
        .filter(|&at| at > value);
    let Some(mut end) = spaces.next() else { return text.len() };
    for earlier in spaces {
        if !is_runs(&text[earlier + 1..end]) {
            break;
        }
        end = earlier;
    }
    end
}
