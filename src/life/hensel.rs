//! Alan Hensel's letters for the ways in which a number of neighbours can be arranged.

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

/// Each letter of a count of neighbours, in order, with one of its arrangements.
pub(super) fn letters(count: u32) -> impl Iterator<Item = (char, u8)> + Clone {
    LETTERS[count.min(8 - count) as usize]
        .iter()
        .map(move |&(letter, ring)| (letter, if count > 4 { !ring } else { ring }))
}

/// An arrangement turned and reflected in every way.
pub(super) fn images(ring: u8) -> impl Iterator<Item = u8> {
    let mirrored = ring.reverse_bits().rotate_left(1);
    [ring, mirrored]
        .into_iter()
        .flat_map(|ring| (0..4).map(move |turns| ring.rotate_left(2 * turns)))
}
