//! Making the puzzles that a book's sections ask for.

use super::Section;
use super::equivalence::Key;
use crate::split_mix::SplitMix;
use crate::sudoku::print::{PrintError, only_solution};
use crate::sudoku::variant::{self, Style, Variant};
use crate::sudoku::{
    GenerateError, Generator, RateError, Rating, Shape, Symmetry, Technique, Tutor,
};
use crate::{Budget, parallel};
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A section gives up after so many puzzles in a row that do not suit it, or that the book already has.
const PATIENCE: u64 = 500;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub title: String,
    pub given: Vec<Variant>,
    pub recipe: Recipe,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    pub count: usize,
    pub ratings: Option<RangeInclusive<Rating>>,
    pub technique: Option<Technique>,
    pub style: Option<Style>,
    pub size: Option<usize>,
    pub symmetry: Symmetry,
    pub givens: Option<usize>,
    pub seed: Option<u64>,
}

impl Plan {
    pub fn len(&self) -> usize {
        self.given.len() + self.recipe.count
    }
}

pub(super) fn sections(
    plans: &[Plan],
    seed: u64,
    threads: usize,
    budget: &Budget,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Section>, PrintError> {
    let key = |puzzle: &Variant| {
        only_solution(puzzle, budget)?.ok().map(|it| Key::of(puzzle, &it, budget)).transpose()
    };
    let mut seen = FxHashSet::default();
    if plans.iter().any(|plan| plan.recipe.count > 0) {
        seen.extend(parallel::map(threads, plans.iter().flat_map(|plan| &plan.given), key)?);
    }
    let (mut sections, total) = (Vec::<Section>::new(), plans.iter().map(Plan::len).sum::<usize>());
    for (plan, number) in plans.iter().zip(1..) {
        let (recipe, mut puzzles) = (&plan.recipe, plan.given.clone());
        let seed = recipe.seed.unwrap_or(SplitMix::stream(seed, number as u64).0);
        let (mut next, mut failures) = (0, 0);
        while puzzles.len() < plan.len() {
            let end = next + (plan.len() - puzzles.len()).max(threads) as u64;
            let ready = sections.iter().map(|it| it.puzzles.len()).sum::<usize>() + puzzles.len();
            let ready = AtomicUsize::new(ready);
            let made = parallel::map(threads, next..end, |number| {
                let puzzle = recipe.make(seed, number, budget)?;
                ready.fetch_add(puzzle.iter().len(), Ordering::Relaxed);
                progress(ready.load(Ordering::Relaxed).min(total) as f64 / total as f64);
                Ok((puzzle.as_ref().map(key).transpose()?.flatten(), puzzle))
            });
            for (key, puzzle) in made.map_err(|error| failure(number, error))? {
                match puzzle {
                    _ if puzzles.len() == plan.len() => break,
                    Some(puzzle) if seen.insert(key) => (_, failures) = (puzzles.push(puzzle), 0),
                    _ if failures == PATIENCE => {
                        return Err(failure(number, GenerateError::NotFound(PATIENCE)));
                    }
                    _ => failures += 1,
                }
            }
            next = end;
        }
        sections.push(Section { title: plan.title.clone(), puzzles });
    }
    Ok(sections)
}

fn failure(section: usize, error: GenerateError) -> PrintError {
    match error {
        GenerateError::Stopped(stop) => stop.into(),
        error => PrintError::Section(section, error),
    }
}

impl Recipe {
    /// The puzzle of some number. A variant is not made to a grade, and is `None` if it turns out not to suit.
    fn make(
        &self,
        seed: u64,
        number: u64,
        budget: &Budget,
    ) -> Result<Option<Variant>, GenerateError> {
        let size = self.size.unwrap_or(9);
        if let Some(style) = self.style {
            let generator = variant::Generator::new(style)
                .size(size)
                .seed(seed)
                .symmetry(self.symmetry)
                .budget(budget.clone());
            let puzzle = self
                .givens
                .into_iter()
                .fold(generator, variant::Generator::givens)
                .puzzle(number)?;
            return Ok(self.suits(&puzzle, budget)?.then_some(puzzle));
        }
        let shape = Shape::of_size(size)
            .ok_or(GenerateError::Impossible("the size is from 4 to 16, and not prime"))?;
        let mut generator =
            Generator::new().shape(shape).seed(seed).symmetry(self.symmetry).budget(budget.clone());
        generator = self.ratings.clone().into_iter().fold(generator, Generator::ratings);
        generator = self.technique.into_iter().fold(generator, Generator::technique);
        generator = self.givens.into_iter().fold(generator, Generator::givens);
        Ok(Some(Variant::from(&generator.puzzle(number)?)))
    }

    fn suits(&self, puzzle: &Variant, budget: &Budget) -> Result<bool, GenerateError> {
        if self.ratings.is_none() && self.technique.is_none() {
            return Ok(true);
        }
        match Tutor::new().nesting(false).budget(budget.clone()).rate(puzzle) {
            Ok(grade) => Ok(self.ratings.as_ref().is_none_or(|it| it.contains(&grade.rating()))
                && self.technique.is_none_or(|it| grade.uses(it))),
            Err(RateError::Stopped(stop)) => Err(stop.into()),
            Err(_) => Ok(false),
        }
    }
}
