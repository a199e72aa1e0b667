//! Alan Hensel's letters for the ways in which a number of neighbours can be arranged.
//!
//! An arrangement is held as a *ring*: a byte with a bit for each live neighbour.

/// One arrangement for each letter of one to four neighbours, a bit for each neighbour clockwise
/// from north. Five to seven neighbours take the letter of their dead neighbours.
const LETTERS: [&[(char, u8)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', NW | N | NE),
        ('j', N | NE | W),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | NE | S | W),
        ('k', N | NE | SE | W),
        ('n', N | NE | SE | NW),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', NW | N | NE | S),
        ('w', N | NE | SW | W),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

pub(super) const N: u8 = 1;
pub(super) const NE: u8 = 2;
pub(super) const E: u8 = 4;
pub(super) const SE: u8 = 8;
pub(super) const S: u8 = 16;
pub(super) const SW: u8 = 32;
pub(super) const W: u8 = 64;
pub(super) const NW: u8 = 128;

/// The same for two and three neighbours on a hexagonal grid: ortho, meta and para, as in chemistry.
const HEXAGONAL_LETTERS: [&[(char, u8)]; 4] = [
    &[],
    &[],
    &[('m', N | SE), ('o', N | E), ('p', N | S)],
    &[('m', N | E | S), ('o', N | E | SE), ('p', N | SE | W)],
];

/// The letters for `count` live cells among the `neighbourhood` neighbours, in order, each with an example
/// ring.
pub(super) fn letters(count: u32, neighbourhood: u8) -> impl Iterator<Item = (char, u8)> + Clone {
    let fewer = count.min(neighbourhood.count_ones() - count);
    let letters = match neighbourhood {
        u8::MAX => LETTERS[fewer as usize],
        super::HEXAGONAL => HEXAGONAL_LETTERS[fewer as usize],
        _ => &[],
    };
    letters.iter().map(move |&(letter, ring)| {
        (letter, if count > fewer { !ring & neighbourhood } else { ring })
    })
}
