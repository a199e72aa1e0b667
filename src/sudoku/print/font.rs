//! Helvetica, which every PDF reader has, with the Western European letters that it is sure to show.

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    Regular,
    Bold,
}

/// Thousandths of the size, for the regular ASCII characters from the space on.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

impl Font {
    pub const CAP_HEIGHT: f32 = 0.71;

    /// The width of a text at size 1. Other signs than letters count as the widest, and bold digits
    /// are as wide as regular ones.
    pub fn width(text: &str) -> f32 {
        let base = |c: char| c.nfd().next().and_then(|base| (base as usize).checked_sub(32));
        let width = |c| base(c).and_then(|index| WIDTHS.get(index)).map_or(1000, |&width| width);
        text.chars().map(|c| f32::from(width(c)) / 1000.0).sum()
    }

    /// A text in the font's encoding.
    pub fn encode(text: &str) -> Vec<u8> {
        WINDOWS_1252.encode(text).0.into_owned()
    }

    /// Whether it can show a character.
    pub fn has(c: char) -> bool {
        !c.is_control() && !WINDOWS_1252.encode(&c.to_string()).2
    }
}
