//! A rule as operations on words, each bit of which is a cell.
//!
//! Life has adders of its own. Any other rule is compiled to a binary decision diagram over the nine cells
//! of a neighbourhood, in which each node picks one of two earlier words by one of those cells.

use crate::life::Rule;
use crate::vector::gate::{add_three, gate};
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

/// A row of cells, lined up with its neighbours on either side. The sums are in two bits.
#[derive(Clone, Copy)]
pub(in crate::life) struct Row<V> {
    west: V,
    centre: V,
    east: V,
    pair: [V; 2],
    triple: [V; 2],
}

impl<V> Row<V> {
    #[inline(always)]
    pub(in crate::life) fn new<S: Simd>(west: V, centre: V, east: V) -> Self
    where
        V: SimdInt<S>,
    {
        Self {
            west,
            centre,
            east,
            pair: [west ^ east, west & east],
            triple: add_three(west, east, centre),
        }
    }

    /// Rows that are each one word, with the lowest bit in the west.
    #[inline(always)]
    pub(in crate::life) fn of_words<S: Simd>(rows: V) -> Self
    where
        V: SimdInt<S, Element = u32>,
    {
        Self::new(rows + rows, rows, rows >> 1)
    }

    /// Applies one change to every word. The compiler drops the words that a rule does not read.
    #[inline(always)]
    pub(in crate::life) fn map(self, change: impl Fn(V) -> V) -> Self {
        let Self { west, centre, east, pair: [a, b], triple: [c, d] } = self;
        Self {
            west: change(west),
            centre: change(centre),
            east: change(east),
            pair: [change(a), change(b)],
            triple: [change(c), change(d)],
        }
    }
}

/// The next generation of a row.
pub(in crate::life) trait Logic<S: Simd, V: SimdInt<S>> {
    fn next(&mut self, is_odd: bool, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V;
}

pub(in crate::life) struct Conway;

impl<S: Simd, V: SimdInt<S>> Logic<S, V> for Conway {
    #[inline(always)]
    fn next(&mut self, _: bool, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let ([a, a2], [b, b2], [c, c2]) = (above.triple, below.triple, row.pair);
        let ([ones, carry], [twos, fours]) = (add_three(a, b, c), add_three(a2, b2, c2));
        let (just_one_two, centre) =
            (gate!(twos, carry, fours => (twos ^ carry) & !fours), row.centre);
        gate!(just_one_two, ones, centre => just_one_two & (ones | centre))
    }
}

/// Words 0 and 1 are constants, the next nine are the neighbourhood, and the rest are nodes.
const FIRST_NODE: usize = 11;

/// A rule's diagrams for even and odd generations.
#[derive(Clone)]
pub(in crate::life) struct Circuit {
    pub(in crate::life) is_life: bool,
    phases: [Diagram; 2],
}

#[derive(Clone, Default)]
struct Diagram {
    /// The cell that picks, and the words for when it is dead and alive. Nine cells need at most 141.
    nodes: Vec<[u8; 3]>,
    output: u8,
}

impl Circuit {
    pub(in crate::life) fn new(rule: Rule) -> Self {
        let phases = rule.phases();
        let is_life = phases == [Rule::LIFE; 2];
        Self {
            is_life,
            phases: phases
                .map(|rule| if is_life { Diagram::default() } else { Diagram::new(rule) }),
        }
    }

    #[inline(always)]
    pub(in crate::life) fn evaluator<S: Simd, V: SimdInt<S>>(&self, any: V) -> Evaluator<'_, V> {
        #[expect(clippy::eq_op, reason = "it gives zero in a vector of any type")]
        let mut words = [any ^ any; 256];
        words[1] = !words[0];
        Evaluator { circuit: self, words }
    }
}

impl Diagram {
    fn new(rule: Rule) -> Self {
        // The centre is bit 0, and so is decided nearest the constants.
        let outcome = |cells: usize| {
            rule.next(cells & 1 == 1, std::array::from_fn(|at| cells >> (at + 1) & 1 == 1))
        };
        let mut words: Vec<u8> = (0..512).map(|cells| outcome(cells).into()).collect();
        let (mut nodes, mut known) = (Vec::new(), FxHashMap::default());
        for cell in 2..FIRST_NODE as u8 {
            let pick = |pair: &[u8]| match [cell, pair[0], pair[1]] {
                [_, dead, alive] if dead == alive => dead,
                [_, 0, 1] => cell,
                node => *known.entry(node).or_insert_with(|| {
                    nodes.push(node);
                    (FIRST_NODE + nodes.len() - 1) as u8
                }),
            };
            words = words.chunks(2).map(pick).collect();
        }
        Self { nodes, output: words[0] }
    }
}

pub(in crate::life) struct Evaluator<'a, V> {
    circuit: &'a Circuit,
    words: [V; 256],
}

impl<S: Simd, V: SimdInt<S>> Logic<S, V> for Evaluator<'_, V> {
    #[inline(always)]
    fn next(&mut self, is_odd: bool, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let (diagram, words) = (&self.circuit.phases[usize::from(is_odd)], &mut self.words);
        let cells = [
            row.centre,
            above.west,
            above.centre,
            above.east,
            row.west,
            row.east,
            below.west,
            below.centre,
            below.east,
        ];
        words[2..FIRST_NODE].copy_from_slice(&cells);
        for (index, &[cell, dead, alive]) in diagram.nodes.iter().enumerate() {
            let (dead, alive) = (words[usize::from(dead)], words[usize::from(alive)]);
            words[(FIRST_NODE + index) % 256] = dead ^ (dead ^ alive) & words[usize::from(cell)];
        }
        words[usize::from(diagram.output)]
    }
}
