//! CSV with quotes in it, where a field may hold separators and line ends of its own.

use super::document::Node;
use super::symbols::{LONG, is_separator, is_symbol};
use csv::StringRecord;

/// The fields of one record.
pub(super) fn fields(text: &str, delimiter: char) -> Option<StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter as u8).buffer_capacity(256);
    builder.from_reader(text.as_bytes()).records().next()?.ok()
}

/// The line's delimiter, if one of its quoted fields starts a whole grid that has separators in it.
pub(super) fn delimiter(line: &str) -> Option<char> {
    let quotes = line.bytes().filter(|&byte| byte == b'"').count();
    (quotes % 2 == 1 || quotes > 0 && line.len() > LONG + 2 * quotes).then_some(())?;
    let is_grid = |(field, at): (&str, usize)| {
        let symbols = field.chars().filter(|&c| is_symbol(c)).count();
        let is_open = at == quotes && field.chars().all(|c| is_symbol(c) || is_separator(c));
        symbols >= 4 && is_open || symbols > LONG && field.contains(is_separator)
    };
    line.split('"').zip(0..).skip(1).step_by(2).any(is_grid).then_some(())?;
    let beside_a_quote =
        |&mark: &char| line.contains(&format!("{mark}\"")) || line.contains(&format!("\"{mark}"));
    ['\t', ';', ','].into_iter().find(beside_a_quote).or(line.starts_with('"').then_some(','))
}

/// A closure that takes successive lines, and returns `true` once their quotes have closed, or after
/// so many lines that they plainly never will.
pub(super) fn is_closed() -> impl FnMut(&str) -> bool {
    const MOST_LINES: usize = 200;
    let (mut quotes, mut lines) = (0, 0);
    move |line| {
        (quotes, lines) = (quotes + line.matches('"').count(), lines + 1);
        quotes % 2 == 0 || lines == MOST_LINES
    }
}

pub(super) fn parse(text: &str, delimiter: char) -> Option<Node> {
    let fields = fields(text, delimiter).filter(|_| text.matches('"').count().is_multiple_of(2))?;
    let named =
        fields.iter().zip(1..).map(|(field, n)| (format!("column {n}"), Node::Text(field.into())));
    Some(Node::Record(named.collect()))
}
