//! Splitting a pseudo-object, such as two blocks side by side, into the objects that it is made of.
//!
//! An *island* is the live cells, over all phases, that touch or are parent and child. Islands can affect each
//! other only at a *junction*: a cell between them that is dead and stays dead. So a group of islands runs alone
//! just as it does in company unless, without the rest, a junction would give birth. To split is to colour the
//! islands so that no colour has a birth at any junction. Two colours are not always enough, but four are.

use super::object::{Orbit, Point, lives, moved};
use super::union_find::UnionFind;
use crate::life::Rule;
use crate::{Budget, Stop};

const MOST_COLOURS: usize = 4;
/// A search for a colouring gives up after trying this many colours on islands.
const MOST_TRIES: usize = 1_000_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Junction {
    /// Each island beside it, in ascending order, with the cells that it has of the 3×3 square.
    sides: Vec<(usize, u16)>,
    /// Which of the two rules applies.
    parity: usize,
}

impl Junction {
    /// Whether the islands that have the same colour as some one of them would give birth here.
    fn gives_birth(&self, rules: &[Rule; 2], colour: impl Fn(usize) -> usize) -> bool {
        self.sides.iter().any(|&(one, _)| {
            let alike = self.sides.iter().filter(|side| colour(side.0) == colour(one));
            lives(alike.fold(0, |square, side| square | side.1), &rules[self.parity])
        })
    }
}

/// The smallest parts of an orbit that each run alone just as they do together.
pub(super) fn parts(whole: &Orbit, rules: &[Rule; 2], budget: &Budget) -> Result<Vec<Orbit>, Stop> {
    let (island_of, junctions) = islands(whole, budget)?;
    let mut all = island_of.concat();
    all.sort_unstable();
    all.dedup();
    let (mut groups, mut parts) = (vec![(all, junctions)], Vec::new());
    while let Some((group, junctions)) = groups.pop() {
        budget.check()?;
        let Some(colours) = colouring(&group, &junctions, rules) else {
            parts.push(part(whole, &island_of, &group, rules));
            continue;
        };
        for colour in 0..MOST_COLOURS {
            let has = |island: &usize| colours[group.partition_point(|it| it < island)] == colour;
            let narrowed = junctions.iter().map(|junction| Junction {
                sides: junction.sides.iter().copied().filter(|side| has(&side.0)).collect(),
                ..*junction
            });
            let members = Vec::from_iter(group.iter().copied().filter(has));
            if !members.is_empty() {
                groups.push((members, narrowed.filter(|it| it.sides.len() > 1).collect()));
            }
        }
    }
    Ok(parts)
}

/// The island of each cell of each phase, and the junctions.
fn islands(orbit: &Orbit, budget: &Budget) -> Result<(Vec<Vec<usize>>, Vec<Junction>), Stop> {
    let period = orbit.phases.len();
    let mut starts = vec![0];
    orbit.phases.iter().for_each(|cells| starts.push(starts[starts.len() - 1] + cells.len()));
    let (mut islands, mut junctions) = (UnionFind::new(starts[period]), Vec::new());
    for (phase, cells) in orbit.phases.iter().enumerate() {
        budget.check()?;
        let next = Vec::from_iter(orbit.at(phase as i64 + 1));
        let mut squares: Vec<(Point, usize, u16)> = Vec::with_capacity(9 * cells.len());
        for (&(x, y), cell) in cells.iter().zip(starts[phase]..) {
            squares.extend((0..9).map(|at| ((x + 1 - at % 3, y + 1 - at / 3), cell, 1 << at)));
        }
        squares.sort_unstable();
        for square in squares.chunk_by(|a, b| a.0 == b.0) {
            let child = next.binary_search(&square[0].0).ok();
            let child = child.map(|child| starts[(phase + 1) % period] + child);
            match child.or(square.iter().find(|it| it.2 == 1 << 4).map(|centre| centre.1)) {
                Some(centre) => square.iter().for_each(|it| islands.join(centre, it.1)),
                None if square.iter().any(|it| islands.root(it.1) != islands.root(square[0].1)) => {
                    let sides = square.iter().map(|it| (it.1, it.2)).collect();
                    junctions.push(Junction { sides, parity: phase % 2 });
                }
                None => {}
            }
        }
    }
    for Junction { sides, .. } in &mut junctions {
        sides.iter_mut().for_each(|side| side.0 = islands.root(side.0));
        sides.sort_unstable();
        sides.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 |= later.1).is_some());
    }
    junctions.retain(|junction| junction.sides.len() > 1);
    junctions.sort_unstable();
    junctions.dedup();
    let of_phase = |ends: &[usize]| (ends[0]..ends[1]).map(|cell| islands.root(cell)).collect();
    Ok((starts.windows(2).map(of_phase).collect(), junctions))
}

/// A colour for each island of a group, with as few colours as will do but at least two. It backtracks, and
/// checks each junction when the last of its islands has a colour.
fn colouring(group: &[usize], junctions: &[Junction], rules: &[Rule; 2]) -> Option<Vec<usize>> {
    let place = |island: usize| group.partition_point(|&it| it < island);
    let mut due = vec![Vec::new(); group.len()];
    junctions.iter().for_each(|it| due[place(it.sides[it.sides.len() - 1].0)].push(it));
    (2..=MOST_COLOURS.min(group.len())).find_map(|palette| {
        // Each island has its colour, and the number of colours used up to it. The newest is tried first.
        let mut chosen = vec![(0, 1)];
        for _ in 0..MOST_TRIES {
            let used = chosen[chosen.len() - 1].1;
            let colour = |island| chosen[place(island)].0;
            if !due[chosen.len() - 1].iter().any(|it| it.gives_birth(rules, colour)) {
                if chosen.len() < group.len() {
                    chosen.push((used.min(palette - 1), palette.min(used + 1)));
                    continue;
                } else if used > 1 {
                    return Some(chosen.iter().map(|it| it.0).collect());
                }
            }
            chosen.truncate(chosen.iter().rposition(|it| it.0 > 0)? + 1);
            let last = chosen.len() - 1;
            chosen[last] = (chosen[last].0 - 1, chosen[last - 1].1);
        }
        None
    })
}

/// The orbit of a group of islands, whose period may be shorter than that of the whole.
fn part(whole: &Orbit, island_of: &[Vec<usize>], group: &[usize], rules: &[Rule; 2]) -> Orbit {
    let own = |(cells, islands): (&Vec<Point>, &Vec<usize>)| {
        let own = cells.iter().zip(islands).filter(|it| group.binary_search(it.1).is_ok());
        Vec::from_iter(own.map(|it| *it.0))
    };
    let mut phases = Vec::from_iter(whole.phases.iter().zip(island_of).map(own));
    let (tick, first) = (if rules[0] == rules[1] { 1 } else { 2 }, &phases[0]);
    let returns = |period: usize| {
        let displacement = (phases[period][0].0 - first[0].0, phases[period][0].1 - first[0].1);
        let is_back = moved(first, displacement).eq(phases[period].iter().copied());
        is_back.then_some((period, displacement))
    };
    let early = (tick..phases.len()).step_by(tick).find_map(returns);
    let (period, displacement) = early.unwrap_or((phases.len(), whole.displacement));
    phases.truncate(period);
    Orbit { phases, displacement }
}
