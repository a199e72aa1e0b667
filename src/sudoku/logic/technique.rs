//! The names and ratings of the techniques.

use super::Rating;
use crate::ParseError;
use crate::text::named;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

macro_rules! techniques {
    ($($variant:ident, $name:literal, $lowest:literal..=$highest:literal, $what:literal;)*) => {
        /// A way of making progress. It is parsed from its name, whatever the case, spaces and hyphens.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $what] $variant,)*
        }

        impl Technique {
            /// Every technique, by its lowest rating.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The ratings that its steps can have. A chain's grows with its length.
            pub const fn ratings(self) -> RangeInclusive<Rating> {
                match self {
                    $(Self::$variant => Rating($lowest)..=Rating($highest),)*
                }
            }
        }

        impl fmt::Display for Technique {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name,)*
                })
            }
        }
    };
}

techniques! {
    LastValue, "last value", 10..=10, "A unit has one blank cell.";
    HiddenSingle, "hidden single", 12..=15, "A digit has one place in a box or a line.";
    DirectPointing, "direct pointing", 17..=17, "Pointing that leaves a hidden single.";
    DirectClaiming, "direct claiming", 19..=19, "Claiming that leaves a hidden single.";
    DirectHiddenPair, "direct hidden pair", 20..=20, "A hidden pair that leaves a hidden single.";
    NakedSingle, "naked single", 23..=23, "A cell has one candidate.";
    DirectHiddenTriple, "direct hidden triple", 25..=25, "A hidden triple that leaves a hidden single.";
    Pointing, "pointing", 26..=26, "A digit's places in a box are all in one line.";
    Claiming, "claiming", 28..=28, "A digit's places in a line are all in one box.";
    NakedPair, "naked pair", 30..=30, "Two cells of a unit have only two candidates.";
    XWing, "X-wing", 32..=32, "A digit's places in two lines lie in two lines across them.";
    HiddenPair, "hidden pair", 34..=34, "Two digits have only two places in a unit.";
    NakedTriple, "naked triple", 36..=36, "Three cells of a unit have only three candidates.";
    Swordfish, "swordfish", 38..=38, "An X-wing of three lines.";
    HiddenTriple, "hidden triple", 40..=40, "Three digits have only three places in a unit.";
    Skyscraper, "skyscraper", 40..=43, "Two strong links of a digit, in parallel lines.";
    Kite, "kite", 41..=43, "Two strong links of a digit, in a row and a column.";
    TwoStrongLinks, "two strong links", 41..=43, "Two strong links of a digit, at least one in a box.";
    XyWing, "XY-wing", 42..=42, "Three cells of two candidates each, that trap a digit.";
    XyzWing, "XYZ-wing", 44..=44, "An XY-wing whose middle cell has all three digits.";
    UniqueRectangle, "unique rectangle", 45..=47, "Four cells whose two digits could change places.";
    UniqueLoop, "unique loop", 46..=52, "Six or more cells whose two digits could change places.";
    NakedQuad, "naked quad", 50..=50, "Four cells of a unit have only four candidates.";
    Jellyfish, "jellyfish", 52..=52, "An X-wing of four lines.";
    HiddenQuad, "hidden quad", 54..=54, "Four digits have only four places in a unit.";
    ThreeStrongLinks, "three strong links", 54..=57, "Three strong links of a digit, end to end.";
    WxyzWing, "WXYZ-wing", 55..=56, "A wing of four cells.";
    BivalueUniversalGrave, "bivalue universal grave", 56..=60, "A grid that is close to having everything twice.";
    FourStrongLinks, "four strong links", 58..=61, "Four strong links of a digit, end to end.";
    VwxyzWing, "VWXYZ-wing", 62..=64, "A wing of five cells.";
    Cycle, "cycle", 65..=85, "A chain whose ends meet.";
    UvwxyzWing, "UVWXYZ-wing", 66..=66, "A wing of six cells.";
    Chain, "chain", 66..=85, "A chain of implications, one of whose ends must hold.";
    Nishio, "Nishio", 75..=90, "Placing a digit leaves no room for the rest of its kind.";
    CellChains, "cell chains", 80..=95, "Every candidate of a cell leads to the same thing.";
    RegionChains, "region chains", 80..=95, "Every place of a digit in a unit leads to the same thing.";
    DynamicChain, "dynamic chain", 85..=100, "Implications that build on one another.";
    Trial, "trial", 90..=90, "No technique applies, so a cell's candidates are tried to the end.";
}

impl FromStr for Technique {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        named(name, Self::ALL)
    }
}
