//! Letters that are signs: `x` for times and `and` between equations, where they cannot be words.

use super::lex::is_symbol;
use std::ops::Range;

/// A word, and whether an operand lies just before it and just after, with only spaces between.
struct Word {
    line: usize,
    span: Range<usize>,
    before: Option<bool>,
    after: Option<bool>,
}

/// Replaces such an `x` with `*` and such an `and` with `;`, keeping every byte offset the same.
pub(super) fn expand(lines: &mut [String]) {
    let words: Vec<Word> =
        lines.iter().enumerate().flat_map(|(at, line)| words(at, line)).collect();
    let text = |word: &Word| &lines[word.line][word.span.clone()];
    // `None` is the edge of the line.
    let is_and = |word: &Word| {
        text(word).eq_ignore_ascii_case("and")
            && matches!(
                (word.before, word.after),
                (Some(true), Some(true) | None) | (None, Some(true))
            )
    };
    let is_lone_x = |word: &Word| {
        text(word).eq_ignore_ascii_case("x")
            && (word.before, word.after) == (Some(true), Some(true))
    };
    let is_single = |word: &Word| text(word).chars().count() == 1 && !is_lone_x(word);
    // In `T A X I + C A B`, the other letters show that words are spelt out.
    let is_spelt_out =
        words.windows(2).any(|pair| pair[0].after == Some(true) && pair.iter().all(is_single));
    let others = || {
        let is_name = |word: &Word| is_and(word) || ["sqrt", "cbrt"].contains(&text(word));
        words
            .iter()
            .filter(move |word| !is_name(word))
            .flat_map(|word| text(word).chars())
            .filter(|&c| c != 'x')
    };
    let x_stands_out = others().any(char::is_uppercase) && !others().any(char::is_lowercase);

    let mut signs = Vec::new();
    for word in &words {
        if is_and(word) {
            signs.push((word.line, word.span.start, ";  "));
        } else if is_lone_x(word) && (!is_spelt_out || x_stands_out && text(word) == "x") {
            signs.push((word.line, word.span.start, "*"));
        } else if x_stands_out {
            let is_between = |&at: &usize| {
                (at > 0 || word.before == Some(true))
                    && (at + 1 < word.span.len() || word.after == Some(true))
            };
            let places = text(word).match_indices('x').map(|found| found.0).filter(is_between);
            signs.extend(places.map(|at| (word.line, word.span.start + at, "*")));
        }
    }
    for (line, at, sign) in signs {
        lines[line].replace_range(at..at + sign.len(), sign);
    }
}

/// The offset of an `x` that starts a row of a sum in columns, if it means times: it is lower case
/// among capitals, or the gap after it is wider than those between the letters of this row and of the
/// first.
pub(super) fn leading_times(lines: &[String], line: usize, first: usize) -> Option<usize> {
    let (text, top) = (&lines[line], lines[first].trim());
    let rest = text.trim_start().strip_prefix(['x', 'X'])?;
    let at = text.len() - rest.len() - 1;
    let gap = &rest[..rest.len() - rest.trim_start().len()];
    let is_small = text[at..].starts_with('x') && !rest.contains(char::is_lowercase);
    let is_sign = if gap.is_empty() {
        let small = lines.iter().flat_map(|line| line.matches(char::is_lowercase));
        is_small && line != first && small.take(2).count() == 1 && top.contains(char::is_uppercase)
    } else {
        let is_wider = |row: &str| !row.contains(if gap.len() > 2 { "  " } else { " " });
        is_small || top.chars().count() > 1 && is_wider(top) && is_wider(rest.trim())
    };
    (is_sign && !rest.trim().is_empty()).then_some(at)
}

fn words(line: usize, text: &str) -> impl Iterator<Item = Word> {
    text.split(|c| !is_symbol(c)).filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        let (before, after) = (text[..start].trim_end(), text[start + word.len()..].trim_start());
        let is_operand =
            |c: char, signs: &str| is_symbol(c) || "'\"‘’“”".contains(c) || signs.contains(c);
        Word {
            line,
            span: start..start + word.len(),
            before: before.chars().next_back().map(|c| is_operand(c, ")]²³")),
            after: after.chars().next().map(|c| is_operand(c, "([√∛∜")),
        }
    })
}
