//! Runs of `b` and `o` with counts of one digit, which are nearly all of a soup. There the next byte is
//! unpredictable, so nothing here branches on which it is.
//!
//! Each byte first gets a *code*: twice the length of the run that it ends, plus 1 if that is alive. A digit
//! ends none. That loop is plain enough for the compiler to use vectors, and the codes are then read in twos.

use crate::bits::lowest;

/// The bytes that are coded together.
const WINDOW: usize = 48;
/// The code of any other byte, and of a second digit.
const OTHER: u8 = 0x80;

/// For two codes of five bits: their cells, and in the top byte how many those are.
static CELLS: [u32; 1024] = {
    let (mut cells, mut both) = ([0; 1024], 0);
    while both < 1024 {
        let (first, second) = (both % 32, both / 32);
        let bits = (first % 2 * lowest(first as usize / 2))
            | (second % 2 * lowest(second as usize / 2)) << (first / 2);
        cells[both as usize] = (bits | (first / 2 + second / 2) << 24) as u32;
        both += 1;
    }
    cells
};

/// Eight bytes are at most `o9o9o9ob`, after a 9.
pub(super) const MOST_CELLS: u32 = 37;

/// Gives `draw` the cells of the leading short runs, as bits, and how many they are. `count` is one digit
/// that is left over for the next run, or 0. Returns the bytes read, and whether more such runs may follow.
#[inline(always)]
pub(super) fn read<E>(
    count: &mut u8,
    text: &[u8],
    mut draw: impl FnMut(u64, u32) -> Result<(), E>,
) -> Result<(usize, bool), E> {
    let (mut bytes, length) = ([0; WINDOW + 1], text.len().min(WINDOW));
    bytes[0] = b'0' + *count;
    bytes[1..=length].copy_from_slice(&text[..length]);
    let is_digit = |byte: u8| (b'1'..=b'9').contains(&byte);
    let codes: [u8; WINDOW] = std::array::from_fn(|at| {
        let (before, byte) = (bytes[at], bytes[at + 1]);
        let length = if is_digit(before) { before - b'0' } else { 1 };
        let other = if is_digit(byte) & !is_digit(before) { 0 } else { OTHER };
        if (byte == b'b') | (byte == b'o') { 2 * length + byte % 2 } else { other }
    });
    let mut read = 0;
    for &eight in codes.as_chunks().0 {
        let mut eight = u64::from_le_bytes(eight);
        let (others, mut short) = (eight & u64::from_le_bytes([OTHER; 8]), 8);
        if others != 0 {
            short = others.trailing_zeros() as usize / 8;
            eight &= lowest(8 * short);
        }
        let twos = (eight & 0x001f_001f_001f_001f) | (eight >> 3 & 0x03e0_03e0_03e0_03e0);
        let (bits, cells) = (0..4).rfold((0, 0), |(bits, cells), two| {
            let known = CELLS[(twos >> (16 * two)) as usize % 1024];
            (bits << (known >> 24) | u64::from(known & 0xff_ffff), cells + (known >> 24))
        });
        draw(bits, cells)?;
        read += short;
        if others != 0 {
            break;
        }
    }
    *count = if is_digit(bytes[read]) { bytes[read] - b'0' } else { 0 };
    Ok((read, read == WINDOW))
}
