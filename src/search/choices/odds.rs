//! The exact distribution of a program's results.

use super::decision::{Chance, Decision};
use super::steering::Listener;
use super::walk::Walk;
use super::{Backtrack, ChoiceError, Choices, Chooser};
use crate::Fraction;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;
use std::collections::BTreeMap;

/// How likely each result of a program is, when every choice is made uniformly at random and runs
/// that fail a guard are thrown away.
///
/// ```
/// use quandary::search::Choices;
///
/// // Two dice, given that they differ.
/// let odds = Choices::new(|c| {
///     let (a, b) = (c.choose(1..=6)?, c.choose(1..=6)?);
///     c.guard(a != b)?;
///     Ok(a + b)
/// })
/// .odds()?;
/// assert_eq!(odds.chance(|&sum| sum == 7).to_string(), "1/5");
/// assert_eq!(odds.mean(|&sum| sum).to_string(), "7");
/// assert_eq!(odds.evidence().to_string(), "5/6");
/// # Ok::<(), quandary::search::ChoiceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds<T> {
    chances: Vec<(T, Fraction)>,
    evidence: Fraction,
}

impl<T> Odds<T> {
    /// Each possible result with its chance, in ascending order of result. The chances sum to 1,
    /// unless there are no results at all.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, &Fraction)> {
        self.chances.iter().map(|(result, chance)| (result, chance))
    }

    /// The chance that the result passes a test.
    pub fn chance(&self, test: impl Fn(&T) -> bool) -> Fraction {
        self.mean(|result| test(result).into())
    }

    /// The expected value of a score.
    pub fn mean(&self, score: impl Fn(&T) -> i64) -> Fraction {
        Fraction(self.iter().map(|(result, chance)| &chance.0 * BigInt::from(score(result))).sum())
    }

    /// The chance that a run passes its guards.
    pub fn evidence(&self) -> &Fraction {
        &self.evidence
    }
}

impl<T: Ord, C: Copy, F: Fn(&mut Chooser<C>) -> Result<T, Backtrack>> Choices<F, C> {
    /// The distribution of the results. A choice with no options counts as a failed guard.
    ///
    /// # Errors
    /// If the program misbehaves or the budget runs out.
    pub fn odds(&self) -> Result<Odds<T>, ChoiceError> {
        // A run's chance is 1/n, and few values of n occur. So the runs are counted by result and by
        // n, and fractions are added only at the end.
        let mut runs: BTreeMap<T, BTreeMap<BigInt, u64>> = BTreeMap::new();
        let (mut walk, mut meter) = (Walk::below(&[]), self.budget.meter());
        let (mut shape, mut one_in) = (Vec::new(), BigInt::from(1));
        let entry_bytes = size_of::<T>() + 12 * size_of::<(BigInt, u64)>();
        while let Some(result) =
            walk.next(&self.program, Listener::Nobody, &mut meter, runs.len() * entry_bytes)?
        {
            let this_shape = walk.decisions().iter().map(ways);
            if !this_shape.clone().eq(shape.iter().copied()) {
                shape = this_shape.collect();
                one_in = shape
                    .iter()
                    .map(|&(from, size)| num_integer::binomial(BigInt::from(from), size.into()))
                    .product();
            }
            let counts = runs.entry(result).or_default();
            match counts.get_mut(&one_in) {
                Some(count) => *count += 1,
                None => _ = counts.insert(one_in.clone(), 1),
            }
        }
        let total = |counts: BTreeMap<_, u64>| {
            counts.into_iter().map(|(one_in, count)| BigRational::new(count.into(), one_in)).sum()
        };
        let weights: Vec<(T, BigRational)> =
            runs.into_iter().map(|(result, counts)| (result, total(counts))).collect();
        let evidence = weights.iter().fold(BigRational::zero(), |sum, (_, weight)| sum + weight);
        let chances = weights
            .into_iter()
            .map(|(result, weight)| (result, Fraction(weight / &evidence)))
            .collect();
        Ok(Odds { chances, evidence: Fraction(evidence) })
    }
}

/// The `(n, k)` such that this decision divides a run's chance by the binomial coefficient C(n, k).
fn ways(decision: &Decision) -> (u64, u64) {
    match decision.chance {
        Chance::UNIFORM => (decision.offer.len(), 1),
        Chance { from, size } => (from.into(), size.into()),
    }
}

/// Odds as they are stored, with each fraction as text such as `1/6`.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Odds")]
struct Stored<T> {
    chances: Vec<(T, String)>,
    evidence: String,
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Odds<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chances = self.iter().map(|(result, chance)| (result, chance.to_string())).collect();
        Stored { chances, evidence: self.evidence.to_string() }.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de> + Ord> serde::Deserialize<'de> for Odds<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let whole = |number: u8| BigRational::from_integer(number.into());
        let read = |text: String| match text.parse::<Fraction>().map_err(D::Error::custom)? {
            chance if (whole(0)..=whole(1)).contains(&chance.0) => Ok(chance),
            _ => Err(D::Error::custom("a chance is from 0 to 1")),
        };
        let Stored::<T> { chances, evidence } = Stored::deserialize(deserializer)?;
        let chances = chances.into_iter().map(|(result, chance)| Ok((result, read(chance)?)));
        let odds = Self { chances: chances.collect::<Result<_, _>>()?, evidence: read(evidence)? };
        let is_whole = odds.chances.is_empty() || odds.chance(|_| true).0 == whole(1);
        if !is_whole || !odds.chances.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(D::Error::custom("odds have ascending results, and chances that sum to 1"));
        }
        Ok(odds)
    }
}
