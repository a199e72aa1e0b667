//! Constraints that users write.

use crate::constraint::network::{Bit, Encoder, Known, Propagate};
use crate::constraint::{ModelError, Sum};
use std::sync::Arc;

/// A constraint of your own, for [`Model::propagator`](crate::constraint::Model::propagator).
///
/// Only [`check`](Self::check) is needed; the other two make the search faster. A *place* is a position
/// in the constraint's list of values, and `domains` has what each place can still be: at least one
/// value, in ascending order. Each method must give the same answer whenever it is asked the same.
///
/// ```
/// use quandary::constraint::Propagator;
///
/// /// Each value is above the one before.
/// struct Rising;
///
/// impl Propagator for Rising {
///     fn check(&self, values: &[i64]) -> bool {
///         values.is_sorted_by(|a, b| a < b)
///     }
///     fn propagate(&self, domains: &[Vec<i64>], removals: &mut Vec<(usize, i64)>) {
///         for place in 1..domains.len() {
///             let too_low = domains[place].iter().filter(|&&value| value <= domains[place - 1][0]);
///             removals.extend(too_low.map(|&value| (place, value)));
///         }
///     }
///     fn blame(&self, _: &[Vec<i64>], (place, _): (usize, i64)) -> Vec<usize> {
///         vec![place - 1]
///     }
/// }
/// ```
pub trait Propagator: Send + Sync {
    /// Whether the constraint holds. This is its definition, and is tried on every solution.
    fn check(&self, values: &[i64]) -> bool;

    /// Pushes places with values that they have in no solution within these domains. To say that there
    /// is no solution, remove every value of a place. It is called again after any change, its own too.
    ///
    /// Whatever this does, once all places but one are known, the values of that one are checked.
    fn propagate(&self, _domains: &[Vec<i64>], _removals: &mut Vec<(usize, i64)>) {}

    /// The places whose domains, without the others', justify a removal that
    /// [`propagate`](Self::propagate) made from the same domains: all of them by default. The fewer
    /// they are, the more is learnt.
    fn blame(&self, domains: &[Vec<i64>], _removal: (usize, i64)) -> Vec<usize> {
        (0..domains.len()).collect()
    }
}

/// A constraint on two places with no more values than this each is turned into clauses.
const TABULATED: usize = 32;

pub struct Predicate<F>(pub F);

impl<F: Fn(&[i64]) -> bool + Send + Sync> Propagator for Predicate<F> {
    fn check(&self, values: &[i64]) -> bool {
        self.0(values)
    }
}

struct Custom {
    /// For each place, its values in ascending order, with their bits.
    options: Vec<Vec<(i64, Bit)>>,
    propagator: Arc<dyn Propagator>,
    condition: Bit,
}

impl Encoder {
    pub(super) fn require_custom(
        &mut self,
        sums: &[Sum],
        propagator: &Arc<dyn Propagator>,
        condition: Bit,
    ) -> Result<(), ModelError> {
        let options = sums.iter().map(|sum| self.view(sum).and_then(|view| self.options(view)));
        let (options, propagator) = (options.collect::<Result<Vec<_>, _>>()?, propagator.clone());
        match &options[..] {
            [one, other] if one.len().max(other.len()) <= TABULATED => {
                self.require_partners(one, other, |x, y| propagator.check(&[x, y]), condition);
                self.require_partners(other, one, |y, x| propagator.check(&[x, y]), condition);
            }
            _ => self.network.propagators.push(Arc::new(Custom { options, propagator, condition })),
        }
        Ok(())
    }

    /// Each value of one place needs a value of the other that suits it. These clauses remove all that a
    /// constraint on two places can (Gent, 2002).
    fn require_partners(
        &mut self,
        one: &[(i64, Bit)],
        other: &[(i64, Bit)],
        suits: impl Fn(i64, i64) -> bool,
        condition: Bit,
    ) {
        let mut partners = Vec::new();
        for &(value, bit) in one {
            partners.clear();
            partners.extend(other.iter().filter(|it| suits(value, it.0)).map(|it| it.1));
            if partners.len() < other.len() {
                self.network.clause(partners.iter().copied().chain([!condition, !bit]));
            }
        }
    }
}

impl Custom {
    fn domains(&self, known: Known) -> Vec<Vec<i64>> {
        let left = |options: &Vec<(i64, Bit)>| {
            options
                .iter()
                .filter(|(_, bit)| !known.is_false(*bit))
                .map(|&(value, _)| value)
                .collect()
        };
        self.options.iter().map(left).collect()
    }

    /// The bit that says that a place does not have a value.
    fn removal(&self, (place, value): (usize, i64)) -> Bit {
        let options = self.options.get(place).map_or(&[][..], Vec::as_slice);
        let found = options.binary_search_by_key(&value, |&(value, _)| value);
        found.map_or(Bit::TRUE, |index| !options[index].1)
    }

    fn users_removals(&self, domains: &[Vec<i64>]) -> Vec<(usize, i64)> {
        let mut removals = Vec::new();
        self.propagator.propagate(domains, &mut removals);
        removals
    }

    /// Pushes what has narrowed a place.
    fn blame(&self, place: usize, known: Known, reason: &mut Vec<Bit>) {
        let bits = self.options.get(place).into_iter().flatten().map(|&(_, bit)| bit);
        match bits.clone().find(|&bit| known.is_true(bit)) {
            Some(value) => reason.push(value),
            None => reason.extend(bits.filter(|&bit| known.is_false(bit)).map(|bit| !bit)),
        }
    }
}

/// The places that have more than one value left.
fn open(domains: &[Vec<i64>]) -> Vec<usize> {
    (0..domains.len()).filter(|&place| domains[place].len() > 1).collect()
}

impl Propagate for Custom {
    fn triggers(&self) -> Vec<Bit> {
        self.options.iter().flatten().map(|&(_, bit)| !bit).chain([self.condition]).collect()
    }

    fn propagate(&self, known: Known, implied: &mut Vec<Bit>) {
        if known.is_false(self.condition) {
            return;
        }
        let domains = self.domains(known);
        let mut values = Vec::from_iter(domains.iter().map(|domain| domain[0]));
        match open(&domains)[..] {
            [] => implied.extend((!self.propagator.check(&values)).then_some(!self.condition)),
            _ if !known.is_true(self.condition) => {}
            [last] => {
                for &value in &domains[last] {
                    values[last] = value;
                    let fails = !self.propagator.check(&values);
                    implied.extend(fails.then(|| self.removal((last, value))));
                }
            }
            _ => {
                implied.extend(self.users_removals(&domains).into_iter().map(|it| self.removal(it)))
            }
        }
    }

    fn explain(&self, known: Known, implied: Bit, reason: &mut Vec<Bit>) {
        let domains = self.domains(known);
        let open = open(&domains);
        let blamed = if open.len() > 1 {
            let removal =
                self.users_removals(&domains).into_iter().find(|&it| self.removal(it) == implied);
            removal.map_or((0..domains.len()).collect(), |it| self.propagator.blame(&domains, it))
        } else {
            (0..domains.len()).filter(|place| !open.contains(place)).collect::<Vec<_>>()
        };
        reason.extend((!open.is_empty()).then_some(self.condition));
        blamed.into_iter().for_each(|place| self.blame(place, known, reason));
    }
}
