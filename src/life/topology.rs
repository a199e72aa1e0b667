//! The grid that cells live on.

use super::Rect;
use super::rect::FAR;
use crate::ParseError;
use std::fmt;
use std::str::FromStr;

/// The endless plane, or one of Golly's bounded grids, in its notation: `T30,20`, `T30+5,20`, `T0,20`,
/// `P30,20`, `K30*,20`, `C30,20`, `S30`. A grid's top left cell is at (−⌊w/2⌋, −⌊h/2⌋).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topology {
    /// `P`, `T`, `K`, `C` or `S`.
    kind: char,
    /// The top and bottom edges, and the left and right.
    edges: [Edges; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Edges {
    /// 0 if endless.
    length: i64,
    twisted: bool,
    shift: i64,
}

const LONGEST: i64 = 2_000_000_000;

impl Topology {
    /// The endless plane.
    pub const PLANE: Self =
        Self { kind: 'P', edges: [Edges { length: 0, twisted: false, shift: 0 }; 2] };

    /// A plain torus, if each side is from 1 to two thousand million.
    ///
    /// ```
    /// use quandary::life::{Rect, Topology};
    ///
    /// let torus = Topology::torus(30, 20).unwrap();
    /// assert_eq!(torus, "T30,20".parse()?);
    /// assert_eq!(torus.extent(), Rect::new(-15, -10, 30, 20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn torus(width: u32, height: u32) -> Option<Self> {
        let edges =
            [width, height].map(|side| Edges { length: side.into(), twisted: false, shift: 0 });
        let fits = edges.iter().all(|edges| (1..=LONGEST).contains(&edges.length));
        fits.then_some(Self { kind: 'T', edges })
    }

    /// The cells of the grid. An endless side reaches as far as cells can be named.
    pub fn extent(&self) -> Rect {
        let [(left, right), (top, bottom)] =
            self.edges.map(|Edges { length, .. }| match i128::from(length) {
                0 => (-FAR, FAR),
                length => (-(length / 2), length - length / 2),
            });
        Rect { left, top, right, bottom }
    }

    /// Whether the grid ends to the left and right, and above and below.
    pub(super) fn is_bounded(&self) -> [bool; 2] {
        self.edges.map(|edges| edges.length > 0)
    }

    /// Whether each edge is simply dead, or simply joined to its opposite; and which.
    pub(super) fn wraps_plainly(&self) -> Option<bool> {
        ("PT".contains(self.kind) && self.edges.iter().all(|edges| edges.shift == 0))
            .then_some(self.kind == 'T')
    }

    /// The cell that is seen at a place on the grid or just beyond its edge, if any is.
    pub(super) fn source(&self, x: i128, y: i128) -> Option<(i128, i128)> {
        let grid = self.extent();
        let (u, v, w, h) = (x - grid.left, y - grid.top, grid.width(), grid.height());
        let (beyond_side, beyond_end) = (!(0..w).contains(&u), !(0..h).contains(&v));
        let (u, v) = match self.kind {
            _ if !beyond_side && !beyond_end => (u, v),
            'P' => return None,
            'S' | 'C' if beyond_side && beyond_end => (u.clamp(0, w - 1), v.clamp(0, h - 1)),
            'S' => (v.clamp(0, h - 1), u.clamp(0, w - 1)),
            _ => {
                let slide = |along: i128, across: i128, length: i128, edges: Edges| match across {
                    // This is the way that Golly shifts a twisted edge; its manual draws the other.
                    _ if edges.twisted => length - 1 - along - i128::from(edges.shift),
                    ..0 => along - i128::from(edges.shift),
                    _ => along + i128::from(edges.shift),
                };
                let slid_u = if beyond_end { slide(u, v, w, self.edges[0]) } else { u };
                let slid_v = if beyond_side { slide(v, u, h, self.edges[1]) } else { v };
                (slid_u.rem_euclid(w), slid_v.rem_euclid(h))
            }
        };
        Some((u + grid.left, v + grid.top))
    }
}

impl Default for Topology {
    fn default() -> Self {
        Self::PLANE
    }
}

fn read_edges(text: &str) -> Option<Edges> {
    let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let twisted = length.ends_with('*');
    let length = length
        .trim_end_matches('*')
        .parse()
        .ok()
        .filter(|length| (0..=LONGEST).contains(length))?;
    let shift = if shift.is_empty() { 0 } else { shift.parse::<i64>().ok()? };
    Some(Edges { length, twisted, shift: shift.checked_rem(length).unwrap_or(shift) })
}

impl FromStr for Topology {
    type Err = ParseError;

    fn from_str(written: &str) -> Result<Self, ParseError> {
        let refuse = |reason: &str| {
            Err(ParseError::new(format!("`{:.80}` is not a grid: {reason}", written.trim())))
        };
        let text = written.to_uppercase().replace(char::is_whitespace, "");
        let Some(kind) = text.chars().next().filter(|&kind| "PTKCS".contains(kind)) else {
            return refuse("expected P, T, K, C or S and then its size, as in T30,20");
        };
        let (first, second) = text[1..]
            .split_once([',', 'X'])
            .map_or((&text[1..], None), |(first, second)| (first, Some(second)));
        let square = |edges: Edges| Edges { twisted: false, shift: 0, ..edges };
        let (Some(a), Some(b)) =
            (read_edges(first), second.map_or(read_edges(first).map(square), read_edges))
        else {
            return refuse("expected a width and a height of at most 2000000000, as in T30,20");
        };
        let (is_endless, shifts, twists) = (
            a.length == 0 || b.length == 0,
            [a, b].map(|e| e.shift != 0),
            [a, b].map(|e| e.twisted),
        );
        let mut edges = [a, b];
        match kind {
            'K' | 'C' | 'S' if is_endless => return refuse("this kind cannot be endless"),
            'S' if a.length != b.length => return refuse("a sphere must be square"),
            'P' | 'T' | 'S' | 'C' if twists != [false; 2] => {
                return refuse("only a Klein bottle takes a `*`");
            }
            'P' | 'C' | 'S' if shifts != [false; 2] => {
                return refuse("only a torus or a Klein bottle takes a shift");
            }
            'T' if shifts == [true; 2] || is_endless && shifts != [false; 2] => {
                return refuse("a shift needs both sides finite, and goes on only one");
            }
            'K' if twists == [true; 2] => {
                return refuse("twisting both pairs of edges makes a cross-surface, C");
            }
            'K' => {
                edges[1].twisted = !a.twisted;
                for edges in &mut edges {
                    edges.shift =
                        i64::from(edges.shift != 0 && edges.twisted && edges.length % 2 == 0);
                }
            }
            'C' => edges = edges.map(|edges| Edges { twisted: true, ..edges }),
            _ => {}
        }
        Ok(if a.length == 0 && b.length == 0 { Self::PLANE } else { Self { kind, edges } })
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.edges.map(|Edges { length, twisted, shift }| {
            let shift = if shift == 0 { String::new() } else { format!("{shift:+}") };
            format!("{length}{}{shift}", if twisted && self.kind == 'K' { "*" } else { "" })
        });
        if self.kind == 'S' { write!(f, "S{a}") } else { write!(f, "{}{a},{b}", self.kind) }
    }
}
