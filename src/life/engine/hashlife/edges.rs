//! HashLife on a bounded grid. Far from the edges it steps as on the plane. Near them it goes a
//! generation at a time, with ghost cells put just outside the grid and cropped away afterwards.

use crate::life::cells::Cells;
use crate::life::{Rect, Topology};

/// How many generations the cells can run before an edge matters.
pub(super) fn clearance(cells: &Cells, topology: Topology) -> i128 {
    let (grid, Some(used)) = (topology.extent(), cells.rect()) else { return i128::MAX };
    (used.left - grid.left)
        .min(grid.right - used.right)
        .min(used.top - grid.top)
        .min(grid.bottom - used.bottom)
}

pub(super) fn add_ghosts(cells: &mut Cells, topology: Topology) {
    let grid = topology.extent();
    let beyond = |(x, y): (i128, i128)| {
        Rect::new(x, y, 1, 1).ring().filter(move |&(x, y)| !grid.contains(x, y))
    };
    let edges = [
        Rect { right: grid.left + 1, ..grid },
        Rect { left: grid.right - 1, ..grid },
        Rect { bottom: grid.top + 1, ..grid },
        Rect { top: grid.bottom - 1, ..grid },
    ];
    let mut ghosts = Vec::new();
    for edge in edges {
        cells.each_cell(edge, |x, y| {
            // Seeing is mutual, so a cell's ghosts lie beside the cells that it sees across the edge.
            let seen = beyond((x, y)).filter_map(|(x, y)| topology.source(x, y));
            ghosts.extend(
                seen.flat_map(beyond).filter(|&(u, v)| topology.source(u, v) == Some((x, y))),
            );
        });
    }
    ghosts.sort_unstable();
    ghosts.dedup();
    ghosts.into_iter().for_each(|(x, y)| cells.set(x, y, true));
}
