//! Rules that are written as a table of every neighbourhood: Golly's `MAP…`, and Wolfram's `W30`.

use super::hensel::{E, N, NE, NW, S, SE, SW, W};
use super::{HEXAGONAL, Rule, VON_NEUMANN};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

impl Rule {
    /// Each `(alive, ring)` with the index of its bit in a MAP. The index is the neighbourhood's
    /// cells, centre included, read row by row as a binary number. Golly 3.3 takes the rows of a
    /// hexagonal neighbourhood from the bottom up.
    fn map_entries(&self) -> impl Iterator<Item = (bool, u8, usize)> + use<> {
        let order: &[u8] = match self.neighbourhood {
            HEXAGONAL => &[S, SE, W, E, NW, N],
            VON_NEUMANN => &[N, W, E, S],
            _ => &[NW, N, NE, W, E, SW, S, SE],
        };
        let centre = order.len() / 2;
        let entry = move |alive: bool, ring: u8| {
            let mut cells = Vec::from_iter(order.iter().map(|bit| ring & bit != 0));
            cells.insert(centre, alive);
            (alive, ring, cells.into_iter().fold(0, |place, cell| 2 * place + usize::from(cell)))
        };
        self.rings().flat_map(move |ring| [entry(false, ring), entry(true, ring)])
    }

    /// Reads what follows `MAP`.
    pub(super) fn from_map(text: &str) -> Option<Self> {
        let table = BASE_64.decode(text).ok()?;
        let fits = |neighbourhood: &u8| 2 << neighbourhood.count_ones() == 8 * table.len();
        let mut rule = Self::all_dead([u8::MAX, HEXAGONAL, VON_NEUMANN].into_iter().find(fits)?);
        for (alive, ring, place) in rule.map_entries() {
            rule.allow(alive, ring, table[place / 8] << (place % 8) >= 0x80);
        }
        Some(rule)
    }

    pub(super) fn to_map(self) -> String {
        let mut table = vec![0; (2 << self.neighbourhood.count_ones()) / 8];
        for (alive, ring, place) in self.map_entries() {
            table[place / 8] |= u8::from(self.outcome(alive, ring)) << (7 - place % 8);
        }
        BASE_64.encode(table)
    }

    /// An elementary rule as Golly runs it: no cell dies, and each row gives birth to the one below.
    pub(super) fn wolfram(number: u8) -> Self {
        let mut rule = Self::all_dead(u8::MAX);
        for ring in rule.rings() {
            let above =
                [NW, N, NE].iter().fold(0, |above, bit| 2 * above + u8::from(ring & bit != 0));
            rule.allow(false, ring, number >> above & 1 == 1);
            rule.allow(true, ring, true);
        }
        rule
    }

    pub(super) fn wolfram_number(&self) -> Option<u8> {
        let ring = |above: u8| ((above >> 2) * NW) | ((above >> 1 & 1) * N) | ((above & 1) * NE);
        let number = (1..8).map(|above| u8::from(self.outcome(false, ring(above))) << above).sum();
        (*self == Self::wolfram(number)).then_some(number)
    }
}
