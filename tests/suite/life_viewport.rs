//! A window on a pattern, against a look at each cell.

use crate::life_engines::{built_in, cells, soup};
use crate::support::seeded;
use proptest::prelude::*;
use quandary::Budget;
use quandary::life::{Rect, Universe, Viewport};
use std::collections::BTreeSet;

const PALETTE: [char; 4] = ['.', '+', 'O', ' '];

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_pixel_shows_the_cell_that_is_at_it(
        grid in "(:T[1-9]{2},[1-9])?",
        seed: u64,
        size in prop::array::uniform2(1..90_usize),
        moves in prop::collection::vec((-3..3, prop::array::uniform2(-60..60)), 0..5),
    ) {
        let (pattern, mut viewport) = (soup(format!("B3/S23{grid}").parse()?, seed), Viewport::new(size));
        for (steps, way) in moves {
            viewport.zoom(steps, way);
            viewport.pan(way);
        }
        prop_assume!(viewport.shows_cells());
        let is_lined = viewport.to_string().trim_end_matches(":1").parse::<u32>()? >= 5;
        for (index, pixel) in viewport.paint(&pattern, PALETTE).into_iter().enumerate() {
            let [across, down] = [index % size[0], index / size[0]].map(|it| it as i32);
            let (x, y) = viewport.cell_at([across, down]);
            let expected = match pattern.get(x, y) {
                _ if is_lined && viewport.cell_at([across - 1, down - 1]) != (x, y) => '+',
                _ if !pattern.world().topology.extent().contains(x, y) => ' ',
                true => 'O',
                false => '.',
            };
            prop_assert_eq!(pixel, expected, "at {}, {}", across, down);
        }
    }

    #[test]
    fn the_dots_are_those_of_the_live_cells(seed: u64, scale in 0..7_u32, [left, top] in prop::array::uniform2(-9..3_i128)) {
        let (pattern, window, mut dots) = (soup("B3/S23".parse()?, seed), Rect::new(left, top, 11, 9), BTreeSet::new());
        pattern.each_dot(window, scale, |u, v| _ = dots.insert((u, v)));
        let plain = cells(&pattern).into_iter().map(|(x, y)| (x >> scale, -(-y >> scale)));
        prop_assert_eq!(dots, plain.filter(|&(u, v)| window.contains(u, v)).collect());
    }
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let (mut viewport, pointer) = (Viewport::new([300, 200]), [271, 33]);
    let cell = viewport.cell_at(pointer);
    for steps in [1, 3, -8, 2] {
        viewport.zoom(steps, pointer);
        assert_eq!(viewport.cell_at(pointer), cell);
    }
}

#[test]
fn a_pattern_of_any_size_is_fitted_and_no_move_overflows() {
    let (mut universe, mut viewport) =
        (Universe::new(built_in("gosper-glider-gun")), Viewport::new([200, 100]));
    universe.advance(&"2^100".parse().unwrap(), &Budget::unlimited()).unwrap();
    viewport.fit(universe.pattern());
    let live = viewport.paint(universe.pattern(), [0, 0, 1, 0]).into_iter().sum::<u32>();
    // The gliders run down a diagonal of 2^98 cells.
    assert_eq!(viewport.to_string(), "1:2^92");
    assert!((64..=132).contains(&live), "{live}");

    universe.advance(&"2^200".parse().unwrap(), &Budget::unlimited()).unwrap();
    viewport.fit(universe.pattern());
    for far in [i32::MIN, i32::MAX] {
        viewport.zoom(far, [far; 2]);
        (0..99).for_each(|_| viewport.pan([far; 2]));
        assert_eq!(viewport.paint(universe.pattern(), PALETTE).len(), 200 * 100);
    }
}
