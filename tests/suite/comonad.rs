use crate::support::seeded;
use proptest::prelude::*;
use quandary::comonad::{Ring, Stream, Tape, Torus};

/// The three laws, and what `duplicate` and `map` mean. `$f` and `$g` are rules, and `$view` turns a
/// collection into something that can be compared.
macro_rules! laws {
    ($w:expr, $kind:ty, $f:expr, $g:expr, $view:expr) => {{
        let (w, f, g): ($kind, fn(&$kind) -> i64, fn(&$kind) -> i64) = ($w, $f, $g);
        prop_assert_eq!($view(&w.extend(|v| *v.extract())), $view(&w));
        prop_assert_eq!(*w.extend(f).extract(), f(&w));
        prop_assert_eq!($view(&w.extend(f).extend(g)), $view(&w.extend(move |v| g(&v.extend(f)))));
        prop_assert_eq!($view(&w.duplicate().map(f)), $view(&w.extend(f)));
    }};
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn all_four_obey_the_laws(
        cells in prop::collection::vec(-9..9_i64, 12),
        dx in -20..20_isize,
        dy in -20..20_isize,
    ) {
        laws!(Stream::padded(cells.clone(), 1), Stream<i64>, |w| w.get(0) - 2 * w.get(2), |w| w.get(1) * w.get(0), |w: &Stream<i64>| w.iter().take(15).collect::<Vec<_>>());
        laws!(Tape::padded(cells.clone(), 1).shift(dx), Tape<i64>, |w| w.get(-2) - w.get(1) + w.index() as i64, |w| w.get(-1) * w.get(3), |w: &Tape<i64>| (w.index(), w.cells(-25..25)));
        laws!(Ring::new(cells.clone()).unwrap().shift(dx), Ring<i64>, |w| w.get(-2) - w.get(13), |w| w.get(-1) * w.index() as i64, Ring::clone);
        laws!(Torus::new(4, cells).unwrap().shift(dx, dy), Torus<i64>, |w| w.get(-1, 2) - w.get(5, 0), |w| w.neighbours()[2] * w.extract(), Torus::clone);
    }
}

#[test]
fn indices_wrap_and_an_update_leaves_other_copies_alone() {
    let torus = Torus::from_fn(3, 2, |x, y| 10 * y + x).unwrap();
    let mut moved = torus.shift(-1, isize::MAX);
    assert_eq!((moved.index(), *moved.extract(), *moved.get(4, -3)), ((2, 1), 12, 0));
    moved.set(1, 0, 99);
    assert_eq!((moved.cells(), torus.cells()[3]), (&[0, 1, 2, 99, 11, 12][..], 10));
    assert!(Torus::new(2, vec![1, 2, 3]).is_none() && Ring::<u8>::new(Vec::new()).is_none());

    let tape = Tape::from_fn(|index| index * 10);
    let mut changed = tape.shift(-5);
    changed.set(-1, 7);
    assert_eq!((changed.cells(-2..1), *tape.get(-6)), (vec![-70, 7, -50], -60));
}

#[test]
fn a_stream_is_lazy_and_a_long_one_drops_without_overflow() {
    let stream =
        Stream::iterate(0, |&n| if n < 1_000_000 { n + 1 } else { panic!("one value too many") });
    assert_eq!(*stream.map(|n| n * 2).get(1_000_000), 2_000_000);
    assert_eq!(*Tape::padded([1], 0).shift(500_000).get(-500_000), 1);
}

#[test]
fn a_cell_is_adjusted_by_its_offset_and_mapped_by_its_place() {
    let torus = Torus::from_map(3, 2, [((2, 0), 4), ((0, 1), 9), ((0, 1), 7)], 0).unwrap();
    let mut moved = torus.shift(1, 1);
    moved.adjust(1, 1, |value| value + 1);
    assert_eq!((torus.cells(), moved.cells()), (&[0, 0, 4, 7, 0, 0][..], &[0, 0, 5, 7, 0, 0][..]));
    assert_eq!((moved.to_map()[&(2, 0)], moved.to_map()[&(0, 1)], moved.to_map().len()), (5, 7, 6));
    assert_eq!(Torus::from_map(3, 2, torus.to_map(), 1), Some(torus));
    assert_eq!([(3, 0), (0, 2)].map(|at| Torus::from_map(3, 2, [(at, 1)], 0)), [None, None]);

    let mut ring = Ring::from_map(3, [(2, 4)], 0).unwrap().shift(1);
    ring.adjust(-2, |value| value * 2);
    assert_eq!(ring.to_map(), [(0, 0), (1, 0), (2, 8)].into());
    assert_eq!([Ring::from_map(3, [(3, 1)], 0), Ring::from_map(0, [], 0)], [None, None]);

    let mut tape = Tape::from_map([(-2, 'a'), (0, 'b'), (isize::MAX, 'z')], '.').shift(5);
    tape.adjust(-7, char::to_ascii_uppercase);
    assert_eq!(tape.to_map(-2..1), [(-2, 'A'), (-1, '.'), (0, 'b')].into());
    assert_eq!(tape.index(), 5);

    let stream = Stream::from_map([(0, 1), (2, 3)], 0);
    let mut changed = stream.clone();
    changed.adjust(2, |value| value * 10);
    assert!(changed.iter().take(4).eq([1, 0, 30, 0]));
    assert_eq!(stream.to_map(2..4), [(2, 3), (3, 0)].into());
}
