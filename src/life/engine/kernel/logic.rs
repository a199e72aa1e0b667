//! A rule as operations on words, each bit of which is a cell.
//!
//! Life has adders of its own. Any other rule is compiled to a binary decision diagram over the nine cells
//! of a neighbourhood, in which each node picks one of two earlier words by one of those cells.

use crate::life::Rule;
use crate::vector::gate::{add_three, gate};
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

/// A row of cells, lined up with its neighbours on either side. `triple` is the sum of the three, in two bits.
#[derive(Clone, Copy)]
pub(in crate::life) struct Row<V> {
    west: V,
    centre: V,
    east: V,
    triple: [V; 2],
}

impl<V> Row<V> {
    #[inline(always)]
    pub(in crate::life) fn new<S: Simd>(west: V, centre: V, east: V) -> Self
    where
        V: SimdInt<S>,
    {
        Self { west, centre, east, triple: add_three(west, east, centre) }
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
        let Self { west, centre, east, triple: [c, d] } = self;
        Self {
            west: change(west),
            centre: change(centre),
            east: change(east),
            triple: [change(c), change(d)],
        }
    }
}

pub(in crate::life) trait Logic<S: Simd, V: SimdInt<S>> {
    /// The next generation of the middle two of four rows.
    fn next(&mut self, is_odd: bool, rows: [&Row<V>; 4]) -> [V; 2];
}

pub(in crate::life) struct Conway;

impl<S: Simd, V: SimdInt<S>> Logic<S, V> for Conway {
    #[inline(always)]
    fn next(&mut self, _: bool, [above, upper, lower, below]: [&Row<V>; 4]) -> [V; 2] {
        let ([a, a2], [b, b2]) = (upper.triple, lower.triple);
        let carry = a & b;
        let six = Six {
            is_odd: a ^ b,
            has_odd_twos: gate!(a2, b2, carry => a2 ^ b2 ^ carry),
            has_one_or_two_twos: gate!(a2, b2, carry => (a2 ^ b2) | (a2 ^ carry)),
        };
        [six.with(above.triple, upper.centre), six.with(below.triple, lower.centre)]
    }
}

/// The sum of the six cells that are in the neighbourhoods of both middle rows.
struct Six<V> {
    is_odd: V,
    has_odd_twos: V,
    has_one_or_two_twos: V,
}

impl<V> Six<V> {
    /// A cell lives if all nine add up to 3, or to 4 and it is alive. Rounded up, either sum is two twos.
    #[inline(always)]
    fn with<S: Simd>(&self, [ones, twos]: [V; 2], centre: V) -> V
    where
        V: SimdInt<S>,
    {
        let Self { is_odd, has_odd_twos, has_one_or_two_twos } = *self;
        let is_odd_or_alive = gate!(is_odd, ones, centre => (is_odd ^ ones) | centre);
        // Besides the six's, there are the third row's two and the two that the ones round up to.
        let adds_one = gate!(is_odd, ones, twos => twos ^ (is_odd | ones));
        let adds_two = gate!(is_odd, ones, twos => twos & (is_odd | ones));
        let may_live = gate!(is_odd_or_alive, adds_two, has_one_or_two_twos => is_odd_or_alive & (adds_two ^ has_one_or_two_twos));
        gate!(may_live, adds_one, has_odd_twos => may_live & !(adds_one ^ has_odd_twos))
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
    fn next(&mut self, is_odd: bool, [a, b, c, d]: [&Row<V>; 4]) -> [V; 2] {
        [self.next_row(is_odd, a, b, c), self.next_row(is_odd, b, c, d)]
    }
}

impl<V> Evaluator<'_, V> {
    #[inline(always)]
    fn next_row<S: Simd>(&mut self, is_odd: bool, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V
    where
        V: SimdInt<S>,
    {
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
