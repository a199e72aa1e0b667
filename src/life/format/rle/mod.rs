//! Run-length encoding: `b` is dead, `o` alive, `$` ends a row and `!` the pattern.

mod header;
mod pen;
mod short_runs;
mod write;

pub(super) use header::is_header;
pub(super) use write::write;

use super::{Draft, Line, Lines};
use crate::ParseError;
use crate::life::World;
use crate::life::cells::Cells;
use pen::Pen;

/// Whether a line is RLE with no header.
pub(super) fn is_bare(text: &str) -> bool {
    let body = text.split('!').next().unwrap_or("");
    let has_end = text.contains(['!', '$']) || text.contains(|c: char| c.is_ascii_digit());
    body.contains(['o', 'b', 'O', '$'])
        && has_end
        && body.chars().all(|c| c.is_ascii_digit() || "boBO$ ".contains(c))
}

/// The rule of an old `#r` line, which may have no space before it.
fn old_rule(text: &str) -> Option<&str> {
    let is_rule =
        |rest: &&str| rest.starts_with([' ', '\t']) || rest.contains('/') && !rest.contains(' ');
    text.strip_prefix("#r")
        .filter(|rest| is_rule(rest) || !rest.is_empty() && rest.parse::<World>().is_ok())
}

fn comment(line: Line, draft: &mut Draft) {
    draft.comments.add_line(line.bytes, Some(b'#'));
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let (mut position, mut size, mut has_title, mut first) = (None, None, false, None);
    for line in (&mut *lines).filter(|line| !line.is_blank()) {
        let text = line.text.trim();
        if let Some(fields) = line.after("#CXRLE") {
            position = header::read_extended(line, fields, draft)?.or(position);
        } else if let Some(rule) = old_rule(text) {
            draft.read_world(line, rule)?;
        } else if is_header(text) {
            let (sides, runs) = header::read(line, draft)?;
            (size, first) = (Some(sides), Some((line, runs)));
            break;
        } else if is_bare(text) && !has_title {
            first = Some((line, 0));
            break;
        } else {
            has_title |= !text.starts_with(['#', '!']);
            comment(line, draft);
        }
    }
    let Some(first) = first else { return Ok(Cells::new()) };

    let corner = position.or(size.map(|size| draft.corner(size)));
    let (mut pen, mut last, mut end) = (Pen::at(corner.unwrap_or([0; 2])), first.0, None);
    for (line, start) in [first].into_iter().chain((&mut *lines).map(|line| (line, 0))) {
        if line.text.trim_start().starts_with('#') {
            comment(line, draft);
        } else if !line.is_blank() {
            (last, end) = (line, pen.draw(line, start, draft)?);
        }
        if end.is_some() {
            break;
        }
    }
    match end.map(|end| last.bytes[end.min(last.bytes.len())..].trim_ascii()) {
        Some([]) => {}
        Some(rest) => draft.comments.add_text(rest),
        None => draft.warnings.push(last.error(
            "the pattern does not end with `!`, so its file may have been cut short",
            last.text.len()..last.text.len(),
        )),
    }
    read_trailer(lines, draft);
    let cells = pen.finish();
    if corner.is_some() { cells } else { cells.and_then(|cells| draft.place(cells)) }
        .map_err(|error| last.too_large(error))
}

/// Keeps all that follows the `!` as comments. Warns of a second pattern if its header comes at once,
/// or after a `#N` or `#CXRLE` line. A header after other prose is taken for a quotation.
fn read_trailer(lines: Lines, draft: &mut Draft) {
    let (mut has_prose, mut has_opening, mut second) = (false, false, None);
    for line in lines.filter(|line| !line.is_blank()) {
        if is_header(line.text.trim()) && (has_opening || !has_prose) {
            second.get_or_insert(line);
        }
        has_opening |= ["#N ", "#CXRLE"].iter().any(|mark| line.after(mark).is_some());
        has_prose = true;
        comment(line, draft);
    }
    let warning = "another pattern starts here, and only the first is read";
    draft.warnings.extend(second.map(|line| line.error(warning, 0..usize::MAX)));
}
