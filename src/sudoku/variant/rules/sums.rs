//! Sums.
use super::board::knob;
use super::{Board, grid};
use crate::bits::ones;
use crate::constraint::{Lit, Sum, Var};
use crate::sudoku::Cell;

fn sum_of(set: u32) -> i64 { ones(set.into()).map(|it| it as i64 + 1).sum() }

impl Board<'_> {
    fn opts(&self, cell: Cell) -> u32 { self.options[self.puzzle.givens.index(cell)] }
    fn sets(&self, cells: &[Cell]) -> Vec<u32> {
        let all = cells.iter().fold(0, |all, &c| all | self.opts(c));
        let (mut out, mut s) = (Vec::new(), all);
        while s != 0 {
            if s.count_ones() as usize == cells.len() && cells.iter().all(|&c| self.opts(c) & s != 0) { out.push(s); }
            s = (s - 1) & all;
        }
        out
    }
    pub(super) fn combination(&mut self, cells: &[Cell], test: impl Fn(&[i64]) -> bool) {
        let mut sets = self.sets(cells);
        sets.retain(|&s| test(&Vec::from_iter(ones(s.into()).map(|it| it as i64 + 1))));
        self.arrange(cells, &sets, None);
    }
    fn arrange(&mut self, cells: &[Cell], sets: &[u32], _: Option<Var>) {
        let digits = self.digits(cells);
        if cells.len() == 2 {
            let sets = sets.to_vec();
            self.relate(cells[0], cells[1], move |x, y| sets.contains(&(1 << (x - 1) | 1 << (y - 1))));
        }
        self.model.combination(digits, sets.iter().map(|&s| Vec::from_iter(ones(s.into()).map(|it| it as i64 + 1))));
    }
    fn cliques(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let (mut left, mut out) = (cells.to_vec(), Vec::new());
        while !left.is_empty() {
            let grow = |start: usize| {
                let mut c = vec![left[start]];
                for &o in left[start..].iter().chain(&left[..start]) { if c.iter().all(|&x| self.differ(x, o)) { c.push(o); } }
                c
            };
            let mut best = (0..left.len()).rev().map(grow).max_by_key(Vec::len).unwrap();
            for c in &best { let i = left.iter().position(|x| x == c).unwrap(); left.remove(i); }
            best.sort();
            out.push(best);
        }
        out
    }
    pub(super) fn sum(&mut self, cells: &[Cell]) -> Sum { self.digits(cells).iter().sum() }
    pub(super) fn add_up(&mut self, cells: &[Cell], total: i64) {
        self.totals.push((cells.to_vec(), total, self.switch));
        self.require(cells, &[], total);
    }
    fn require(&mut self, cells: &[Cell], minus: &[Cell], total: i64) {
        if cells.is_empty() && !minus.is_empty() { return self.require(minus, cells, -total); }
        if minus.is_empty() && cells.len() > 1 && self.cliques(cells).len() == 1 {
            let mut sets = self.sets(cells);
            sets.retain(|&s| sum_of(s) == total);
            self.arrange(cells, &sets, None);
            if knob("LIN", 0) == 1 && cells.len() > 2 && cells.len() as i64 <= knob("LINMAX", 9) { let s: Sum = self.digits(cells).iter().sum(); self.model.equal(s, total); }
        } else {
            let s = self.sum(cells) - self.sum(minus);
            self.model.equal(s, total);
        }
    }
    pub(super) fn equal_sums(&mut self, groups: &[&[Cell]]) {
        let sums = Vec::from_iter(groups.iter().map(|g| self.sum(g)));
        let Some(k) = (0..groups.len()).min_by_key(|&i| groups[i].len()) else { return };
        for (i, s) in sums.iter().enumerate() { if i != k { self.model.equal(s, &sums[k]); } }
    }
    pub(super) fn derive_sums(&mut self) {
        if self.totals.is_empty() || knob("DERIVE", 1) == 0 { return; }
        let (p, n) = (self.puzzle, self.size());
        let mut areas: Vec<Vec<Cell>> = self.houses.clone();
        for family in [grid::rows(p), grid::columns(p)] {
            for i in 0..family.len() { for j in i + 2..=family.len() { areas.push(family[i..j].concat()); } }
        }
        let regions = grid::regions(p);
        if n <= 9 { for mask in 1u32..1 << regions.len() { if mask.count_ones() > 1 && mask.count_ones() as i64 <= knob("BOXES", 3) {
            areas.push(ones(mask.into()).flat_map(|i| regions[i].clone()).collect());
        } } }
        let mut seen = std::collections::HashSet::new();
        let totals = self.totals.clone();
        for area in areas {
            for mode in 0..3 {
                if mode == 2 && knob("MIX", 1) == 0 { continue; }
                let mut w = vec![0i8; self.digits.len()];
                area.iter().for_each(|&c| w[p.givens.index(c)] = 1);
                let mut total = area.len() as i64 / n * n * (n + 1) / 2;
                let mut any = false;
                for (cells, t, _) in &totals {
                    let inside = cells.iter().filter(|&&c| w[p.givens.index(c)] == 1).count();
                    let ok = cells.iter().all(|&c| w[p.givens.index(c)] >= 0);
                    if ok && match mode { 0 => inside == cells.len(), 1 => inside > 0, _ => 2 * inside > cells.len() } {
                        cells.iter().for_each(|&c| w[p.givens.index(c)] -= 1);
                        total -= t;
                        any = true;
                    }
                }
                let side = |s: i8| Vec::from_iter(p.givens.cells().filter(|&c| w[p.givens.index(c)] == s));
                let (plus, minus) = (side(1), side(-1));
                let len = (plus.len() + minus.len()) as i64;
                let one = minus.is_empty() && area.len() as i64 == n;
                let limit = if one { knob("ONE", 8) } else if plus.is_empty() || minus.is_empty() { knob("LIM", 6) } else { knob("MLIM", 5) };
                if any && len <= limit && seen.insert(if plus > minus { (plus.clone(), minus.clone(), total) } else { (minus.clone(), plus.clone(), -total) }) {
                    self.require(&plus, &minus, total);
                }
            }
        }
        let _: Option<Lit> = None;
    }
}
