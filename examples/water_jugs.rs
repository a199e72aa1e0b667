//! Share eight litres equally, with jugs of eight, five and three. The space is three closures.

use quandary::Budget;
use quandary::search::{self, GaveUp, Search, Strategy};

const SIZES: [u32; 3] = [8, 5, 3];

/// The jugs after each pouring.
fn share() -> Result<Vec<[u32; 3]>, GaveUp> {
    let jugs = search::from_fn([8, 0, 0], |_, pours| {
        pours.extend([(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)])
    })
    .apply(|&(mut jugs): &[u32; 3], &(from, to): &(usize, usize)| {
        let poured = jugs[from].min(SIZES[to] - jugs[to]);
        jugs[from] -= poured;
        jugs[to] += poured;
        (poured > 0).then_some(jugs)
    })
    .goal(|&jugs| jugs == [4, 4, 0]);
    let outcome = Search::graph(jugs, Strategy::BreadthFirst).run(&Budget::unlimited());
    Ok(outcome.into_result()?.map_or(Vec::new(), |path| path.states()[1..].to_vec()))
}

fn main() -> Result<(), GaveUp> {
    share()?.iter().for_each(|jugs| println!("{jugs:?}"));
    Ok(())
}

#[test]
fn it_takes_seven_pourings() {
    assert_eq!(
        share().unwrap(),
        [[3, 5, 0], [3, 2, 3], [6, 2, 0], [6, 0, 2], [1, 5, 2], [1, 4, 3], [4, 4, 0]]
    );
}
