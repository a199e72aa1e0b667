//! A killer's cages. Each cell starts as one of its own, and neighbours are joined while the solution stays unique.

use super::Draft;
use crate::Stop;
use crate::sudoku::Cell;
use crate::sudoku::variant::{Clue, Kind};

type Cages = Vec<Vec<Cell>>;

impl Draft {
    pub(super) fn cage(&mut self) -> Result<(), Stop> {
        // Large cages in a large grid make uniqueness too slow to prove.
        let sizes: &[usize] = match self.solution.size() {
            ..=6 => &[2, 2, 3, 3, 4],
            7..=9 => &[2, 2, 3, 3, 3, 4, 4, 5],
            10..=12 => &[2, 2, 3, 3],
            _ => &[2],
        };
        let edges = self
            .solution
            .cells()
            .flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| [a, b]));
        let edges = self.shuffled(Vec::from_iter(edges));
        let mut cages = Cages::from_iter(self.solution.cells().map(|cell| vec![cell]));
        // A second round finds homes for the cells that are still alone, since those are as good as givens.
        for is_first in [true, false] {
            for &edge in &edges {
                let largest = if is_first {
                    sizes[self.random.below(sizes.len())]
                } else {
                    sizes[sizes.len() - 1] + 1
                };
                if (is_first || edge.iter().any(|&cell| cages.contains(&vec![cell])))
                    && let Some(joined) = self.joined(&cages, edge, largest)
                {
                    self.set_cages(&joined);
                    cages = if self.bench.count(&self.puzzle, 2)? == 1 { joined } else { cages };
                }
            }
        }
        self.set_cages(&cages);
        Ok(())
    }

    /// The cages with those at an edge joined, and likewise at its images, if none is then too large or has a repeat.
    fn joined(&self, cages: &Cages, edge: [Cell; 2], largest: usize) -> Option<Cages> {
        let mut joined = cages.clone();
        for edge in
            std::iter::successors(Some(edge), |edge| Some(edge.map(|cell| self.image(cell))))
                .take(4)
        {
            let mut cage = Vec::from_iter(
                joined.extract_if(.., |it| edge.iter().any(|cell| it.contains(cell))).flatten(),
            );
            let digits = cage.iter().fold(0_u32, |digits, &cell| digits | 1 << self.value(cell));
            (cage.len() <= largest && digits.count_ones() as usize == cage.len()).then_some(())?;
            cage.sort_unstable();
            joined.push(cage);
        }
        joined.sort_unstable();
        (joined.len() < cages.len()).then_some(joined)
    }

    fn set_cages(&mut self, cages: &Cages) {
        self.puzzle.clues.clear();
        for cage in cages {
            let sum = cage.iter().map(|&cell| u32::from(self.value(cell))).sum();
            self.add(Clue::new(Kind::Killer, cage.iter().copied()).with_value(sum));
        }
    }
}
