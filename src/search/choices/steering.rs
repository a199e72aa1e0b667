//! What a steered program says about itself: costs or gains, estimates and keys.
//!
//! A statement is *fresh* if it follows the last of the decisions that the run replays. The others
//! were dealt with by an earlier run, so they cost almost nothing.

use super::bounds::{Aim, Bounds};
use super::key::Key;
use super::record::Halt;
use super::{Backtrack, ChoiceError, Chooser};
use crate::Stop;
use crate::search::Measure;
use crate::search::measure::is_sound;
use std::hash::Hash;

/// Who listens to a run's statements.
pub(super) enum Listener<'run, C> {
    /// Every result is wanted.
    Nobody,
    /// Branch and bound, which may end the run.
    Bounds(&'run mut Bounds<C>),
    /// A [`Search`](crate::search::Search), which decides later.
    Notes(&'run mut Notes<C>),
}

/// The fresh statements on the way from one choice to the next.
pub(super) struct Notes<C> {
    pub(super) cost: Option<C>,
    pub(super) estimate: Option<C>,
    pub(super) key: Option<Key>,
}

impl<C> Notes<C> {
    pub(super) const NONE: Self = Self { cost: None, estimate: None, key: None };
}

impl<C> Listener<'_, C> {
    /// The same listener, for one run.
    #[inline(always)]
    pub(super) fn lend(&mut self) -> Listener<'_, C> {
        match self {
            // A program with no type of cost can state nothing, and this lets the compiler see it.
            _ if size_of::<C>() == 0 => Listener::Nobody,
            Self::Nobody => Listener::Nobody,
            Self::Bounds(bounds) => Listener::Bounds(bounds),
            Self::Notes(notes) => Listener::Notes(notes),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        if let Self::Bounds(bounds) = self { bounds.bytes() } else { 0 }
    }
}

/// These are for a program made by [`Choices::steered`](super::Choices::steered) or
/// [`Steps::steered`](super::Steps::steered). Each returns [`Backtrack`] if the run cannot lead to the
/// best result. No amount may be negative or NaN. Methods that give every result ignore them all.
impl<C: Measure> Chooser<'_, C> {
    /// Adds to the total that `minimise` or a [`Search`](crate::search::Search) makes least.
    #[inline]
    pub fn cost(&mut self, amount: C) -> Result<(), Backtrack> {
        self.add(Aim::Least, amount)
    }

    /// Adds to the total that `maximise` makes greatest.
    #[inline]
    pub fn gain(&mut self, amount: C) -> Result<(), Backtrack> {
        self.add(Aim::Most, amount)
    }

    /// Says how well the rest of the run could go: the least that is still to pay, or the most that is
    /// still to gain. If that is ever too gloomy, the best result may be missed.
    ///
    /// It is a closure, so that a replay need not work it out again.
    #[inline]
    pub fn estimate(&mut self, rest: impl FnOnce() -> C) -> Result<(), Backtrack> {
        if !self.is_heard() {
            return Ok(());
        }
        let rest = rest();
        let verdict = match &mut self.listener {
            _ if !is_sound(rest) => Err(Halt::Error(Stop::BadCost.into())),
            Listener::Bounds(bounds) => bounds.estimate(rest),
            Listener::Notes(notes) => {
                notes.estimate = Some(rest);
                Ok(())
            }
            Listener::Nobody => Ok(()),
        };
        verdict.map_err(|halt| self.halt(halt))
    }

    /// Names the state, so that only the best of the runs that reach it need go on.
    ///
    /// The key must hold all that the rest of the run's choices and totals depend on, including how
    /// far the program has got. What only goes into the result may be left out.
    #[inline]
    pub fn key(&mut self, key: impl Hash + Eq + Send + Sync + 'static) -> Result<(), Backtrack> {
        let is_heard = self.is_heard();
        let verdict = match &mut self.listener {
            Listener::Bounds(bounds) if is_heard => bounds.key(key, self.made),
            Listener::Bounds(bounds) => {
                bounds.pass_key();
                Ok(())
            }
            Listener::Notes(notes) if is_heard => {
                notes.key = Some(Key::new(key));
                Ok(())
            }
            _ => Ok(()),
        };
        verdict.map_err(|halt| self.halt(halt))
    }

    #[inline]
    fn add(&mut self, aim: Aim, amount: C) -> Result<(), Backtrack> {
        let is_heard = self.is_heard();
        let verdict = match &mut self.listener {
            Listener::Nobody => Ok(()),
            _ if !is_sound(amount) => Err(Halt::Error(Stop::BadCost.into())),
            Listener::Bounds(bounds) => bounds.add(aim, amount, is_heard),
            Listener::Notes(_) if aim == Aim::Most => Err(Halt::Error(ChoiceError::WrongAim)),
            Listener::Notes(notes) if is_heard => {
                // An earlier estimate counted this amount too, and would now be too high.
                notes.estimate = notes.estimate.filter(|_| amount <= C::ZERO);
                let sum = notes.cost.unwrap_or(C::ZERO).plus(amount);
                notes.cost = sum.or(Some(C::MAX));
                sum.map(drop).ok_or(Halt::Error(ChoiceError::Overflow))
            }
            Listener::Notes(_) => Ok(()),
        };
        verdict.map_err(|halt| self.halt(halt))
    }

    #[inline]
    fn is_heard(&self) -> bool {
        !matches!(self.listener, Listener::Nobody) && self.is_fresh()
    }
}
