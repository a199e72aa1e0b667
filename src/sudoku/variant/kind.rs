//! The kinds of clue: their names, their layouts, and their rules in words.

use crate::ParseError;
use crate::text::look_up;
use std::fmt;
use std::str::FromStr;

/// What a clue of some kind is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Nothing: it is a rule for the whole grid.
    Whole,
    /// One cell.
    Mark,
    /// Two cells.
    Pair,
    /// Cells in any order.
    Group,
    /// A path.
    Line,
    /// A row or a column, from the edge where the clue stands.
    Straight,
    /// A diagonal, likewise.
    Slant,
    /// A path or a group, and other cells as its head.
    Headed,
}

macro_rules! kinds {
    ($($Kind:ident $name:literal $field:literal $layout:ident $words:literal)*) => {
        /// A rule that a [`Variant`](super::Variant) may add to those of Sudoku. It is shown by its name, such
        /// as `little-killer`, and parsed from that or from its field in f-puzzles.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = $words] $Kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$Kind),*];

            fn facts(self) -> (&'static str, &'static str, Layout, &'static str) {
                match self {
                    $(Self::$Kind => ($name, $field, Layout::$layout, $words),)*
                }
            }
        }
    };
}

kinds! {
    RisingDiagonal "rising-diagonal" "diagonal+" Whole
        "No digit repeats on the diagonal from bottom left to top right."
    FallingDiagonal "falling-diagonal" "diagonal-" Whole
        "No digit repeats on the diagonal from top left to bottom right."
    AntiKnight "anti-knight" "antiknight" Whole
        "Cells a knight's move apart hold different digits."
    AntiKing "anti-king" "antiking" Whole
        "Cells that touch at a corner hold different digits."
    DisjointGroups "disjoint-groups" "disjointgroups" Whole
        "Cells at the same place in their regions hold different digits."
    NonConsecutive "non-consecutive" "nonconsecutive" Whole
        "Cells that share an edge do not hold consecutive digits, unless a dot is between them."
    NegativeRatio "negative-ratio" "ratio" Whole
        "Where cells share an edge with no dot, their digits are not in the ratio of a black dot."
    NegativeXv "negative-xv" "xv" Whole
        "Where cells share an edge with no X or V, their digits add up to neither 5 nor 10."
    Killer "killer" "killercage" Group
        "Digits in a dashed cage do not repeat, and add up to the number in its corner, if it has one."
    ExtraRegion "extra-region" "extraregion" Group
        "No digit repeats in a shaded region."
    Clone "clone" "clone" Headed
        "Shaded shapes with the same letter hold the same digits in the same places."
    Quadruple "quadruple" "quadruple" Group
        "The digits in a circle on a corner appear in the four cells round it."
    Odd "odd" "odd" Mark
        "A digit in a grey circle is odd."
    Even "even" "even" Mark
        "A digit in a grey square is even."
    Minimum "minimum" "minimum" Mark
        "A cell with arrowheads pointing in is lower than each cell that they come from."
    Maximum "maximum" "maximum" Mark
        "A cell with arrowheads pointing out is higher than each cell that they point at."
    RowIndexer "row-indexer" "rowindexer" Group
        "A digit in a cell marked R names the row where its own row's number stands in its column."
    ColumnIndexer "column-indexer" "columnindexer" Group
        "A digit in a cell marked C names the column where its own column's number stands in its row."
    BoxIndexer "box-indexer" "boxindexer" Group
        "A digit in a cell marked B names the place where its own place's number stands in its region, in reading order."
    Difference "white-dot" "difference" Pair
        "Digits joined by a white dot differ by 1, or by the number in it."
    Ratio "black-dot" "ratio" Pair
        "Of digits joined by a black dot, one is twice the other, or as many times as the number in it."
    Xv "xv" "xv" Pair
        "Digits joined by an X add up to 10, and by a V to 5."
    Thermometer "thermometer" "thermometer" Line
        "Digits on a grey thermometer rise from its bulb."
    SlowThermometer "slow-thermometer" "slowthermometer" Line
        "Digits on a hollow thermometer rise or stay the same from its bulb."
    Arrow "arrow" "arrow" Headed
        "Digits along an arrow add up to the number in its circle or pill."
    DoubleArrow "double-arrow" "doublearrow" Line
        "Digits on a line between two diamonds add up to the same as the two in the diamonds."
    BetweenLine "between-line" "betweenline" Line
        "Digits on a line between two circles lie strictly between the two in the circles."
    Palindrome "palindrome" "palindrome" Line
        "A dark grey line reads the same from both ends."
    Renban "renban" "renban" Line
        "A purple line holds a run of consecutive digits, in any order."
    Nabner "nabner" "nabner" Line
        "No two digits anywhere on a yellow line are equal or consecutive."
    Whispers "whispers" "whispers" Line
        "Digits next to each other on a green line differ by at least half the grid's size, or by the number on it."
    RegionSumLine "region-sum-line" "regionsumline" Line
        "The borders of regions cut a blue line into runs with equal sums."
    EntropicLine "entropic-line" "entropicline" Line
        "Any three successive cells on an orange line hold a low, a middle and a high digit."
    ModularLine "modular-line" "modularline" Line
        "Any three successive cells on a teal line leave different remainders when divided by 3."
    ZipperLine "zipper-line" "zipperline" Line
        "On a pink line, pairs equally far from the middle have the same sum, which a middle cell holds."
    LittleKiller "little-killer" "littlekillersum" Slant
        "A number outside with an arrow is the sum of the diagonal that it points along. Digits may repeat there."
    Sandwich "sandwich" "sandwichsum" Straight
        "A plain number outside is the sum of the digits between the lowest and the highest in its row or column."
    XSum "x-sum" "xsum" Straight
        "A number outside in a circle is the sum of the nearest X digits, where X is the nearest digit."
    Skyscraper "skyscraper" "skyscraper" Straight
        "A number outside in a square counts the digits, seen from there, that are higher than all before them."
}

impl Kind {
    /// The rule in words, for any size of grid.
    pub fn rule(self) -> &'static str {
        self.facts().3
    }

    /// Whether it is a rule for the whole grid, and so has no cells.
    pub fn is_global(self) -> bool {
        self.layout() == Layout::Whole
    }

    /// Whether a clue may have a number.
    pub fn takes_number(self) -> bool {
        self.most_values() > 0
    }

    pub(super) fn name(self) -> &'static str {
        self.facts().0
    }

    /// Its field in f-puzzles or, if it [is negative](Self::is_negative), its entry in the field `negative`.
    pub(super) fn field(self) -> &'static str {
        self.facts().1
    }

    pub(crate) fn layout(self) -> Layout {
        self.facts().2
    }

    pub(super) fn is_negative(self) -> bool {
        matches!(self, Self::NegativeRatio | Self::NegativeXv)
    }

    /// How many numbers a clue may have.
    pub(super) fn most_values(self) -> usize {
        match (self, self.layout()) {
            (Self::Quadruple, _) => 4,
            (Self::Killer | Self::Whispers, _) => 1,
            (_, Layout::Pair | Layout::Straight | Layout::Slant) => 1,
            _ => 0,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let bare = |name: &str| name.trim().to_lowercase().replace([' ', '-', '_'], "");
        let is_named = |kind: &&Self| {
            let is_field = !kind.is_negative() && kind.field().eq_ignore_ascii_case(name.trim());
            is_field || bare(kind.name()) == bare(name)
        };
        match Self::ALL.iter().find(is_named) {
            Some(&kind) => Ok(kind),
            None => Ok(Self::ALL[look_up(name, "rule", Self::ALL.iter().map(|it| it.name()))?]),
        }
    }
}
