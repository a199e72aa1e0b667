//! A model as a [`Program`], if it suits the lanes.

use super::program::{Among, Edge, Filter, Group, Linear, Program, Scope, Shadow};
use super::rows::Mask;
use crate::bits::ones;
use crate::constraint::kinds::Diagram;
use crate::constraint::model::{Constraint, Relation, Rule};
use crate::constraint::sum::Unknown;
use crate::constraint::{Model, Sum};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const MOST_VARIABLES: usize = 2048;

pub(super) fn ranks(mask: Mask) -> impl Iterator<Item = usize> + Clone {
    ones(mask.cast_unsigned().into())
}

pub(super) fn total(set: Mask) -> i64 {
    ranks(set).sum::<usize>() as i64
}

/// The variables that some sums are, if each is just that.
fn plain(sums: &[Sum]) -> Option<Vec<usize>> {
    let var = |sum: &Sum| match (&sum.terms[..], sum.constant) {
        (&[(1, Unknown::Var(var))], 0) => Some(var.index()),
        _ => None,
    };
    sums.iter().map(var).collect()
}

fn clause(lits: &[Among], conditions: &[Among]) -> Filter {
    let unmet = conditions.iter().map(|lit| Among { values: !lit.values, ..*lit });
    let mut lits = Vec::from_iter(lits.iter().copied().chain(unmet));
    lits.sort_unstable_by_key(|lit| lit.var);
    lits.dedup_by(|later, kept| {
        kept.values |= if later.var == kept.var { later.values } else { 0 };
        later.var == kept.var
    });
    Filter::Clause(lits)
}

#[derive(Default)]
pub(super) struct Compiler {
    pub program: Program,
    /// For each two variables, whether they must differ.
    differ: Vec<bool>,
    /// The lists of four or more that all differ.
    pub lists: Vec<Vec<usize>>,
    /// The quantities that there are: of one variable or the total of several, and of literals.
    pub totals: FxHashMap<Vec<usize>, usize>,
    pub lits: FxHashMap<Among, usize>,
    /// The sums that tie each total to its variables.
    pub ties: Vec<(Linear, Scope)>,
    /// The number of sets in all the totals.
    pub sets: u64,
}

impl Program {
    pub fn new(model: &Model) -> Option<Self> {
        let (mut compiler, count) = (Compiler::default(), model.domains.len());
        (count <= MOST_VARIABLES && model.fault.is_none()).then_some(())?;
        let reaches_16 = model.domains.iter().any(|domain| domain.max > 15);
        for domain in model.domains.iter() {
            let base = i64::from(reaches_16 && domain.min > 0);
            (domain.min >= 0 && domain.max - base < 16).then_some(())?;
            compiler.program.bases.push(base);
            compiler
                .program
                .start
                .push(domain.values().fold(0, |mask, value| mask | 1 << (value - base)));
        }
        compiler.differ = vec![false; count * count];
        for Constraint { rule, conditions } in model.constraints.iter() {
            if let Rule::AllDifferent(sums) | Rule::Combination(sums, _) = rule {
                conditions.is_empty().then_some(())?;
                compiler.note_different(&plain(sums)?)?;
            }
        }
        model.constraints.iter().try_for_each(|constraint| compiler.constraint(constraint))?;
        let Compiler { mut program, ties, .. } = compiler;
        program.sums = [&ties[..], &program.sums, &ties].concat();
        Some(program)
    }
}

impl Compiler {
    fn note_different(&mut self, vars: &[usize]) -> Option<()> {
        let Program { bases, .. } = &self.program;
        (vars.len() < 32).then_some(())?;
        self.lists.extend((vars.len() > 3).then(|| vars.into()));
        for (place, &var) in vars.iter().enumerate() {
            for &other in &vars[..place] {
                (var != other && bases[var] == bases[other]).then_some(())?;
                (self.differ[var * bases.len() + other], self.differ[other * bases.len() + var]) =
                    (true, true);
            }
        }
        Some(())
    }

    pub fn differ(&self, var: usize, other: usize) -> bool {
        self.differ[var * self.program.start.len() + other]
    }

    pub fn values(&self, vars: &[usize]) -> Mask {
        vars.iter().fold(0, |all, &var| all | self.program.start[var])
    }

    pub fn scope(&mut self, vars: impl IntoIterator<Item = usize>) -> Option<Scope> {
        self.program.scopes.push(&Vec::from_iter(vars.into_iter().map(|var| var as u32)));
        Scope::try_from(self.program.scopes.len() - 1).ok()
    }

    fn constraint(&mut self, Constraint { rule, conditions }: &Constraint) -> Option<()> {
        let (lits, sums) = rule.scope();
        let terms = sums.iter().flat_map(|sum| &sum.terms).map(|term| term.1.var());
        let scope =
            self.scope(lits.iter().map(|lit| lit.var).chain(terms).map(|var| var.index()))?;
        let conditions = Vec::from_iter(conditions.iter().map(|&lit| self.program.among(lit)));
        let lits = Vec::from_iter(lits.iter().map(|&lit| self.program.among(lit)));
        let filter = match rule {
            Rule::Clause(_) => clause(&lits, &conditions),
            Rule::Count(_, allowed) if *allowed == (1..lits.len() + 1) => {
                clause(&lits, &conditions)
            }
            Rule::Count(_, allowed) => {
                let terms = lits.into_iter().map(|lit| (1, self.lit(lit))).collect();
                return self.linear(
                    terms,
                    [allowed.start as i64, allowed.end as i64 - 1],
                    conditions,
                    scope,
                );
            }
            Rule::Compare(sum, relation) => match (&sum.terms[..], relation) {
                (
                    &[(a, Unknown::Var(x)), (b, Unknown::Var(y))],
                    Relation::Equal | Relation::NotEqual,
                ) if conditions.is_empty() => {
                    let is_equal = matches!(relation, Relation::Equal);
                    self.pair([x.index(), y.index()], |x, y| {
                        (a * x + b * y + sum.constant == 0) == is_equal
                    })
                }
                (_, Relation::NotEqual) => return None,
                _ => {
                    return self.comparison(
                        sum,
                        matches!(relation, Relation::Equal),
                        conditions,
                        scope,
                    );
                }
            },
            _ if !conditions.is_empty() => return None,
            Rule::AllDifferent(sums) => {
                let vars = plain(sums)?;
                let values = self.values(&vars);
                match vars.len().cmp(&ranks(values).count()) {
                    std::cmp::Ordering::Less => Filter::Different(vars, 0),
                    std::cmp::Ordering::Equal => Filter::Different(vars, values),
                    std::cmp::Ordering::Greater => Filter::Clause(Vec::new()),
                }
            }
            Rule::Combination(sums, rows) => self.combination(plain(sums)?, rows, scope)?,
            Rule::Table(sums, rows) => self.path(plain(sums)?, &Diagram::of_rows(rows, sums.len())),
            Rule::Sequence(sums, diagram) => self.path(plain(sums)?, diagram),
            Rule::Custom(sums, propagator) => {
                self.pair(plain(sums)?.try_into().ok()?, |x, y| propagator.check(&[x, y]))
            }
        };
        self.program.filters.push((filter, scope));
        Some(())
    }

    fn pair(&self, [x, y]: [usize; 2], suit: impl Fn(i64, i64) -> bool) -> Filter {
        let (Program { start, bases, .. }, mut partners) = (&self.program, [[0; 16]; 2]);
        for (i, j) in ranks(start[x]).flat_map(|i| ranks(start[y]).map(move |j| (i, j))) {
            if !(i == j && self.differ(x, y)) && suit(bases[x] + i as i64, bases[y] + j as i64) {
                (partners[0][i], partners[1][j]) =
                    (partners[0][i] | 1 << j, partners[1][j] | 1 << i);
            }
        }
        let listed = |partners: [Mask; 16]| {
            let mut list: Vec<[Mask; 2]> = Vec::new();
            for (rank, partners) in partners.into_iter().enumerate().filter(|it| it.1 != 0) {
                match list.iter_mut().find(|entry| entry[1] == partners) {
                    Some(entry) => entry[0] |= 1 << rank,
                    None => list.push([1 << rank, partners]),
                }
            }
            list
        };
        Filter::Pair([(x, listed(partners[0])), (y, listed(partners[1]))])
    }

    fn path(&self, vars: Vec<usize>, diagram: &Diagram) -> Filter {
        let Some(layers) = diagram.useful_edges() else { return Filter::Clause(Vec::new()) };
        let mut states = 0..1;
        let layers = vars.into_iter().zip(layers).map(|(var, edges)| {
            let (from, to) = (states.start, states.end);
            states = to..to + edges.iter().map(|edge| edge.to + 1).max().unwrap_or(0);
            let value = |value| self.program.between(var, value, value);
            let edges = edges.iter().map(|it| Edge {
                from: from + it.from,
                value: value(it.value),
                to: to + it.to,
            });
            (var, edges.collect())
        });
        Filter::Path(layers.collect(), states)
    }

    /// Only a shadow that two or more of the group cast says more than that settled variables differ.
    pub fn group(&self, vars: Vec<usize>) -> Group {
        let mut shadows = BTreeMap::<u32, Vec<usize>>::new();
        for other in (0..self.program.start.len()).filter(|other| !vars.contains(other)) {
            let seen = vars
                .iter()
                .rev()
                .fold(0, |seen, &var| seen << 1 | u32::from(self.differ(var, other)));
            if seen.count_ones() >= 2 && self.program.start[other].count_ones() > 1 {
                shadows.entry(seen).or_default().push(other);
            }
        }
        let rest = |seen: u32| {
            (0..vars.len()).filter(|place| seen >> place & 1 == 0).map(|it| vars[it]).collect()
        };
        Group {
            shadows: shadows
                .into_iter()
                .map(|(seen, vars)| Shadow { rest: rest(seen), vars })
                .collect(),
            vars,
        }
    }

    fn combination(&mut self, vars: Vec<usize>, rows: &[Vec<i64>], scope: Scope) -> Option<Filter> {
        let (&first, values) = (vars.first()?, self.values(&vars));
        let set = |row: &Vec<i64>| {
            row.iter().fold(0, |set, &it| set | self.program.between(first, it, it)) & values
        };
        let sets =
            Vec::from_iter(rows.iter().map(set).filter(|&set| ranks(set).count() == vars.len()));
        let Some(sum) = sets.first().map(|&set| total(set)) else {
            return Some(Filter::Clause(Vec::new()));
        };
        if vars.len() > 2 && sets.iter().all(|&set| total(set) == sum) {
            let terms =
                vars.iter().map(|&var| Some((1, self.quantity(&[var])?))).collect::<Option<_>>()?;
            self.linear(terms, [sum, sum], Vec::new(), scope)?;
        }
        Some(Filter::Combination(self.group(vars), sets))
    }
}
