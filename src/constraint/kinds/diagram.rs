//! Tables and sequences, both as paths through a layered diagram.
//!
//! ```text
//!            x         y         z
//! start ─┬─ 1 ─▶ ○ ── 2 ─▶ ○ ── 3 ─┬─▶ end
//!        └─ 2 ─▶ ○ ─┬ 1 ─▶ ○ ── 3 ─┤
//!                   └ 3 ─▶ ○ ── 1 ─┘
//! ```
//!
//! Each state and each edge has a bit for "the path goes through here". Clauses say that such a state
//! has a way in and a way out, and that a value is taken only by way of an edge that bears it. Unit
//! propagation then removes every value that lies on no path (Quimper and Walsh, 2007), and learnt
//! clauses can speak of states.

use crate::constraint::network::{Bit, Encoder, FEW_VALUES, Network, View};
use crate::constraint::{ModelError, Sum};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// States are numbered from 0 within each layer, and the start is the only one in the first.
#[derive(Clone, Default)]
pub struct Diagram {
    /// For each value of the constraint, the edges in order of state and then of value.
    pub layers: Vec<Vec<Edge>>,
    /// By state after the last layer.
    pub accepting: Vec<bool>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub value: i64,
    pub to: usize,
}

impl Diagram {
    /// All that an automaton can do, given the values on offer at each step.
    pub fn unroll<State: Hash + Eq>(
        alphabets: impl Iterator<Item = Result<Vec<i64>, ModelError>>,
        start: State,
        step: impl Fn(&State, i64) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Result<Self, ModelError> {
        let (mut states, mut layers, mut steps) = (vec![(start, 0)], Vec::new(), 0);
        for alphabet in alphabets {
            let (alphabet, mut edges, mut next) = (alphabet?, Vec::new(), FxHashMap::default());
            steps += states.len() as u64 * alphabet.len() as u64;
            if steps > Network::MOST_UNKNOWNS {
                return Err(ModelError::TooLarge);
            }
            for &(ref state, from) in &states {
                for &value in &alphabet {
                    let number = next.len();
                    let to = step(state, value).map(|after| *next.entry(after).or_insert(number));
                    edges.extend(to.map(|to| Edge { from, value, to }));
                }
            }
            states = next.into_iter().collect();
            states.sort_unstable_by_key(|&(_, number)| number);
            layers.push(edges);
        }
        Ok(Self { layers, accepting: states.iter().map(|(state, _)| accepts(state)).collect() })
    }

    /// Rows that start alike share the start of their path. They must be sorted and all different.
    pub fn of_rows(rows: &[Vec<i64>], width: usize) -> Self {
        let (mut layers, mut previous) = (vec![Vec::<Edge>::new(); width], &[][..]);
        for row in rows {
            let shared = row.iter().zip(previous).take_while(|(one, other)| one == other).count();
            for place in shared..width {
                let from = place.checked_sub(1).map_or(0, |before| layers[before].len() - 1);
                let to = layers[place].len();
                layers[place].push(Edge { from, value: row[place], to });
            }
            previous = row;
        }
        Self {
            layers,
            accepting: if rows.is_empty() { vec![false] } else { vec![true; rows.len()] },
        }
    }

    /// The edges that lead on to an accepting state, or `None` if the start does not.
    pub fn useful_edges(&self) -> Option<Vec<Vec<Edge>>> {
        let (mut is_useful, mut layers) = (self.accepting.clone(), self.layers.clone());
        for edges in layers.iter_mut().rev() {
            edges.retain(|edge| is_useful.get(edge.to) == Some(&true));
            is_useful = vec![false; edges.last()?.from + 1];
            edges.iter().for_each(|edge| is_useful[edge.from] = true);
        }
        is_useful[0].then_some(layers)
    }
}

impl Encoder {
    pub(super) fn require_path(
        &mut self,
        sums: &[Sum],
        diagram: &Diagram,
        condition: Bit,
    ) -> Result<(), ModelError> {
        let Some(layers) = diagram.useful_edges() else {
            self.network.clause([!condition]);
            return Ok(());
        };
        let mut states = vec![condition];
        for (sum, edges) in sums.iter().zip(layers) {
            let mut taken = Vec::with_capacity(edges.len());
            for ways_out in edges.chunk_by(|one, other| one.from == other.from) {
                let bits = self.ways_out(states[ways_out[0].from], ways_out.len())?;
                taken.extend(ways_out.iter().copied().zip(bits));
            }
            let view = self.view(sum)?;
            self.require_support(view, &mut taken, condition)?;
            states = self.arrivals(&mut taken)?;
        }
        Ok(())
    }

    /// The bits of a state's edges. An only edge shares the state's own.
    fn ways_out(&mut self, state: Bit, count: usize) -> Result<Vec<Bit>, ModelError> {
        if count == 1 {
            return Ok(vec![state]);
        }
        let first = self.network.fresh(count as u64)?;
        let not_taken = Vec::from_iter((0..count as u32).map(|edge| !first.onward(edge)));
        self.network.conjoin(!state, &not_taken);
        Ok(not_taken.into_iter().map(|bit| !bit).collect())
    }

    /// The bits of the states that some edges lead to.
    fn arrivals(&mut self, taken: &mut [(Edge, Bit)]) -> Result<Vec<Bit>, ModelError> {
        taken.sort_by_key(|(edge, _)| edge.to);
        let mut states = Vec::new();
        for ways_in in taken.chunk_by(|one, other| one.0.to == other.0.to) {
            states.resize(ways_in[0].0.to, Bit::FALSE);
            states.push(!self.all(ways_in.iter().map(|&(_, bit)| !bit).collect())?);
        }
        Ok(states)
    }

    /// An edge gives its value, and a value needs an edge.
    fn require_support(
        &mut self,
        view: View,
        taken: &mut [(Edge, Bit)],
        condition: Bit,
    ) -> Result<(), ModelError> {
        taken.sort_by_key(|(edge, _)| edge.value);
        if self.size(view) <= FEW_VALUES {
            for (value, bit) in self.options(view)? {
                if taken.binary_search_by_key(&value, |(edge, _)| edge.value).is_err() {
                    self.network.clause([!condition, !bit]);
                }
            }
        }
        for same in taken.chunk_by(|one, other| one.0.value == other.0.value) {
            let value = self.has_value(view, same[0].0.value)?;
            same.iter().for_each(|&(_, bit)| self.network.clause([!bit, value]));
            self.network.clause(same.iter().map(|&(_, bit)| bit).chain([!condition, !value]));
        }
        Ok(())
    }
}
