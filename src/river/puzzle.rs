//! The description of a crossing.

use crate::search::Cost;

/// An index into a puzzle's kinds.
pub(super) type KindId = usize;

/// Who is to cross, where to, in what boat and under what rules. `T` names a kind of traveller.
#[derive(Clone, Debug)]
pub struct Puzzle<T = String> {
    pub(super) title: Option<String>,
    pub(super) kinds: Vec<Kind<T>>,
    pub(super) capacity: u64,
    /// The first is where all start, and the last where all must end.
    pub(super) places: Vec<String>,
    /// Each can be rowed both ways.
    pub(super) routes: Vec<[usize; 2]>,
    pub(super) rules: Vec<Rule>,
}

/// Travellers who are interchangeable.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(super) struct Kind<T> {
    pub(super) name: T,
    pub(super) count: u32,
    pub(super) weight: u64,
    pub(super) time: Cost,
    pub(super) rows: bool,
}

impl<T> Kind<T> {
    pub(super) fn single(name: T) -> Self {
        Self { name, count: 1, weight: 1, time: 1, rows: true }
    }
}

/// The kinds in `never` may not be with those in `others` (or, if `by_number`, be outnumbered by
/// them), unless a kind in `unless` is there. This holds at every place and, if `in_boat`, in the
/// boat too.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(super) struct Rule {
    pub(super) never: Vec<KindId>,
    pub(super) others: Vec<KindId>,
    pub(super) by_number: bool,
    pub(super) unless: Vec<KindId>,
    pub(super) in_boat: bool,
}

impl<T> Puzzle<T> {
    /// Only the ferryman rows, the boat takes one passenger beside him, and nobody may be left
    /// without him in the company of one who eats them.
    pub fn ferry(
        ferryman: T,
        passengers: impl IntoIterator<Item = T>,
        eats: impl Fn(&T, &T) -> bool,
    ) -> Self {
        let passengers =
            passengers.into_iter().map(|name| Kind { rows: false, ..Kind::single(name) });
        let kinds: Vec<_> = [Kind::single(ferryman)].into_iter().chain(passengers).collect();
        let rule = |eater: KindId| {
            let others = (1..kinds.len())
                .filter(|&eaten| eaten != eater && eats(&kinds[eater].name, &kinds[eaten].name));
            Rule {
                never: vec![eater],
                others: others.collect(),
                by_number: false,
                unless: vec![0],
                in_boat: true,
            }
        };
        let rules = (1..kinds.len()).map(rule).filter(|rule| !rule.others.is_empty()).collect();
        Self {
            title: None,
            kinds,
            capacity: 2,
            places: vec!["left".into(), "right".into()],
            routes: vec![[0, 1]],
            rules,
        }
    }

    /// The same puzzle with a boat that carries this total weight, the rower's included.
    #[must_use]
    pub fn capacity(self, capacity: u64) -> Self {
        Self { capacity, ..self }
    }

    /// What its file calls it.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The places, from where all start to where all must end. Elsewhere a place is an index here.
    pub fn places(&self) -> &[String] {
        &self.places
    }

    /// The places that the boat can go to from this one.
    pub(super) fn across_from(&self, place: usize) -> impl Iterator<Item = usize> {
        self.routes
            .iter()
            .filter(move |route| route.contains(&place))
            .map(move |&[a, b]| a + b - place)
    }
}

impl Rule {
    /// Whether a group breaks the rule. `count` gives the number of each kind in the group.
    #[inline]
    pub(super) fn is_broken(&self, count: impl Fn(KindId) -> u32) -> bool {
        let total =
            |kinds: &[KindId]| kinds.iter().map(|&kind| u64::from(count(kind))).sum::<u64>();
        // A kind in both `never` and `others` conflicts with itself only if two are present.
        let meets_another = |&one: &KindId| {
            count(one) > 0
                && self.others.iter().any(|&other| count(other) > u32::from(other == one))
        };
        let is_at_risk = match self.by_number {
            true => (1..total(&self.others)).contains(&total(&self.never)),
            false => self.never.iter().any(meets_another),
        };
        is_at_risk && total(&self.unless) == 0
    }
}
