//! The families of techniques. Each is a function from a board to the easiest finding of its kind.

mod chains;
mod fish;
mod forcing;
mod intersections;
mod singles;
mod strong_links;
mod subsets;
mod trial;
mod uniqueness;
mod wings;

use super::board::Board;
use super::finding::Finding;
use super::{Rating, Technique};
use crate::sudoku::Grid;

type Finder = fn(&Board) -> Option<Finding>;

/// Each finder, under the easiest technique that it can report, from the easiest up.
const FINDERS: &[(Technique, Finder)] = {
    use Technique::*;
    &[
        (LastValue, singles::last_value),
        (HiddenSingle, singles::hidden),
        (DirectPointing, |board| intersections::find(board, DirectPointing)),
        (DirectClaiming, |board| intersections::find(board, DirectClaiming)),
        (DirectHiddenPair, |board| subsets::direct(board, 2, DirectHiddenPair)),
        (NakedSingle, singles::naked),
        (DirectHiddenTriple, |board| subsets::direct(board, 3, DirectHiddenTriple)),
        (Pointing, |board| intersections::find(board, Pointing)),
        (Claiming, |board| intersections::find(board, Claiming)),
        (NakedPair, |board| subsets::naked(board, 2, NakedPair)),
        (XWing, |board| fish::find(board, 2, XWing)),
        (HiddenPair, |board| subsets::hidden(board, 2, HiddenPair)),
        (NakedTriple, |board| subsets::naked(board, 3, NakedTriple)),
        (Swordfish, |board| fish::find(board, 3, Swordfish)),
        (HiddenTriple, |board| subsets::hidden(board, 3, HiddenTriple)),
        (Skyscraper, |board| strong_links::find(board, 2)),
        (XyWing, |board| wings::find(board, 3)),
        (UniqueRectangle, uniqueness::loops),
        (NakedQuad, |board| subsets::naked(board, 4, NakedQuad)),
        (Jellyfish, |board| fish::find(board, 4, Jellyfish)),
        (HiddenQuad, |board| subsets::hidden(board, 4, HiddenQuad)),
        (ThreeStrongLinks, |board| strong_links::find(board, 3)),
        (WxyzWing, |board| wings::find(board, 4)),
        (BivalueUniversalGrave, uniqueness::grave),
        (FourStrongLinks, |board| strong_links::find(board, 4)),
        (VwxyzWing, |board| wings::find(board, 5)),
        (Cycle, chains::find),
        (UvwxyzWing, |board| wings::find(board, 6)),
        (Nishio, forcing::nishio),
        (CellChains, forcing::cells_and_regions),
        (DynamicChain, forcing::dynamic),
    ]
};

/// The easiest step on a board that is not yet solved, unless that is above the ceiling.
pub(super) fn easiest(board: &Board, solution: &Grid, ceiling: Rating) -> Option<Finding> {
    let mut best: Option<Finding> = None;
    for (technique, find) in FINDERS {
        let floor = *technique.ratings().start();
        if floor > ceiling || best.as_ref().is_some_and(|best| best.rating <= floor) {
            break;
        }
        find(board).into_iter().for_each(|finding| finding.keep_if_easier(&mut best));
    }
    best.or_else(|| trial::find(board, solution)).filter(|best| best.rating <= ceiling)
}
