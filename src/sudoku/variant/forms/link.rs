//! Links to f-puzzles and SudokuPad, which hold JSON that is packed by lz-string.

use crate::ParseError;
use percent_encoding::percent_decode_str;

/// The most characters that a link may unpack to.
const MOST_UNPACKED: usize = 1 << 20;

const BASE_64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const SITES: [&str; 3] = ["f-puzzles.com/", "sudokupad.app/", "crackingthecryptic.com/"];
const SHORTENERS: [&str; 2] = ["tinyurl.com/", "bit.ly/"];

/// What comes just before a payload.
const PREFIXES: [&str; 5] = ["load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];

pub(in crate::sudoku) enum Link {
    /// It holds this JSON, or should have.
    Whole(Result<String, ParseError>),
    /// It does not hold f-puzzles JSON, so it may be just a note of where some other puzzle came from.
    Other(ParseError),
}

/// The links in a line. A payload by itself counts as one.
pub(in crate::sudoku) fn find(line: &str) -> Vec<Link> {
    let bare = ["fpuzzles", "fpuz", ""].iter().find_map(|prefix| line.trim().strip_prefix(prefix));
    if let Some(payload) = bare.filter(|payload| payload.starts_with("N4Ig")) {
        return vec![Link::Whole(unpack(payload))];
    }
    let lower = line.to_ascii_lowercase();
    let hosts = SITES.iter().chain(&SHORTENERS).flat_map(|host| lower.match_indices(host));
    let mut slashes = Vec::from_iter(hosts.map(|(start, host)| start + host.len() - 1));
    slashes.sort_unstable();
    let ends = slashes.iter().skip(1).copied().chain([line.len()]);
    let link = |(&slash, end): (&usize, usize)| {
        let path = lower[slash..end].split_whitespace().next().unwrap_or_default();
        let found = PREFIXES.iter().filter_map(|prefix| Some((path.find(prefix)?, prefix.len())));
        match found.min_by_key(|&(start, _)| start) {
            Some((start, length)) => Link::Whole(unpack(&line[slash + start + length..end])),
            None => Link::Other(other(path)),
        }
    };
    slashes.iter().zip(ends).map(link).collect()
}

fn other(path: &str) -> ParseError {
    let has =
        |prefix: &str| ["/", "="].iter().any(|before| path.contains(&format!("{before}{prefix}")));
    if ["scl", "ctc", "scf"].into_iter().any(has) && path.len() > 60 {
        ParseError::new(
            "this link is in SudokuPad's own format, which has drawings in place of rules",
        )
        .with_help("ask for the puzzle's f-puzzles link, which has `?load=` or `fpuzzles` in it")
    } else {
        ParseError::new("this is a short link: the puzzle is on a server, and not in the link").with_help(
            "open it in a browser; in f-puzzles choose Export, then Open With Link, and copy the long \
             address, which has `?load=` or `fpuzzles` in it; or ask its setter for that",
        )
    }
}

/// The payload may have anything after it, since it marks its own end.
fn unpack(payload: &str) -> Result<String, ParseError> {
    let decoded = percent_decode_str(payload).map(|byte| if byte == b' ' { b'+' } else { byte });
    let sextets = decoded.map_while(|byte| BASE_64.iter().position(|&symbol| symbol == byte));
    // The unpacker reads one symbol ahead, which the `=` signs that are often lost would have supplied.
    let sextets = Vec::from_iter(sextets.map(|sextet| sextet as u16).chain([0]));
    let damaged = || {
        ParseError::new("this link is cut short or damaged")
            .with_help("copy the whole of it again, on one line")
    };
    if unpacked_length(&sextets).ok_or_else(damaged)? > MOST_UNPACKED {
        return Err(ParseError::new("this link unpacks to more than the limit of 1 MiB"));
    }
    let unpacked = lz_str::decompress_internal(sextets.into_iter(), 6);
    Ok(String::from_utf16_lossy(&unpacked.ok_or_else(damaged)?))
}

/// The length that a payload unpacks to, or any past the limit. It can be the square of the payload's own, and
/// `lz_str` has no limit, so the codes are first followed for their lengths alone.
///
/// A code is 0 or 1 for a new character of 8 or 16 bits, 2 for the end, or the number of an earlier phrase. Each
/// code but the first also defines a phrase: the one before it, and one character more.
fn unpacked_length(sextets: &[u16]) -> Option<usize> {
    let mut bits = sextets
        .iter()
        .flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut read =
        |count: u32| (0..count).map(|place| Some(bits.next()? << place)).sum::<Option<usize>>();
    let (mut phrases, mut previous, mut total) = (vec![0; 3], 0, 0);
    while total <= MOST_UNPACKED {
        let length = match read(phrases.len().ilog2() + 1)? {
            2 => break,
            wide @ (0 | 1) => {
                read(8 << wide)?;
                phrases.push(1);
                1
            }
            code if code == phrases.len() => previous + 1,
            code => *phrases.get(code)?,
        };
        phrases.extend((total > 0).then_some(previous + 1));
        (previous, total) = (length, total + length);
    }
    Some(total)
}

pub(super) fn pack(json: &str) -> String {
    lz_str::compress_to_base64(json)
}
