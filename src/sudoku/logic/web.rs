//! The candidates as a web, for chains to run along.
//!
//! Every candidate is in four *groups*: its cell's candidates, and its digit's places in its row, its
//! column and its box. Exactly one member of a group is true.

use super::board::{Board, Candidate, each};

/// That a node is true, or that it is false.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Claim(pub usize);

impl Claim {
    pub fn new(node: usize, holds: bool) -> Self {
        Self(2 * node + usize::from(holds))
    }

    pub fn node(self) -> usize {
        self.0 / 2
    }

    pub fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) struct Web {
    pub nodes: Vec<Candidate>,
    /// By node: its cell's group, then those of its units.
    pub groups_of: Vec<[usize; 4]>,
    /// By group: the unit, or `None` for a cell.
    pub units: Vec<Option<usize>>,
    /// The members of each group, one group after another.
    members: Vec<usize>,
    starts: Vec<usize>,
}

impl Web {
    pub fn new(board: &Board) -> Self {
        let (map, cells) = (board.map, 0..board.candidates.len());
        let nodes = board.among(cells.clone(), u32::MAX);
        let mut numbers = vec![0; cells.len() * map.size];
        for (node, candidate) in nodes.iter().enumerate() {
            numbers[candidate.cell * map.size + candidate.digit] = node;
        }
        let node = |cell: usize, digit: usize| numbers[cell * map.size + digit];
        let groups_of = vec![[0; 4]; nodes.len()];
        let mut web = Self { nodes, groups_of, units: vec![], members: vec![], starts: vec![0] };
        for cell in cells {
            web.add(None, 0, each(board.candidates[cell]).map(|digit| node(cell, digit)));
        }
        for unit in 0..map.units.len() {
            for (digit, &places) in board.places(unit).iter().enumerate() {
                let members = map.at(unit, places).map(|cell| node(cell, digit));
                web.add(Some(unit), 1 + unit / map.size, members);
            }
        }
        web
    }

    fn add(&mut self, unit: Option<usize>, kind: usize, members: impl Iterator<Item = usize>) {
        for node in members {
            self.groups_of[node][kind] = self.units.len();
            self.members.push(node);
        }
        if self.members.len() > self.starts[self.units.len()] {
            self.starts.push(self.members.len());
            self.units.push(unit);
        }
    }

    pub fn members(&self, group: usize) -> &[usize] {
        &self.members[self.starts[group]..self.starts[group + 1]]
    }

    pub fn candidate(&self, claim: Claim) -> Candidate {
        self.nodes[claim.node()]
    }
}
