//! What a program makes its choices with.
//!
//! Each choice first tries to replay a decision of the [`Record`], in a few inlined instructions. All
//! else is a slow path: a new choice, or a check that the options have kept their order.

use super::decision::{Chance, Decision, Offer};
use super::order::{Fingerprint, owns_hash_table};
use super::record::{Course, Halt, MOST_LISTED, Mode, POLL_INTERVAL, Record, SHORT_RUN};
use super::steering::Listener;
use super::{ChoiceError, Source};
use crate::opaque::opaque;

/// The end of a run that has no result. Pass it up with `?`: a run that swallows one is discarded.
#[derive(Debug)]
pub struct Backtrack(pub(super) ());

/// Makes the choices in one run of a [`Choices`](super::Choices) program.
///
/// Each method returns [`Backtrack`] if there is nothing to choose.
///
/// `C` is the type of the costs in a [steered](super::Choices::steered) program.
pub struct Chooser<'run, C = ()> {
    record: &'run mut Record,
    /// The number of choices made so far.
    pub(super) made: usize,
    mode: Mode,
    pub(super) course: Course,
    pub(super) listener: Listener<'run, C>,
}

opaque!([C] Chooser<'_, C>);

impl Record {
    /// A chooser for a slow path. The program's own is never lent to one, so it can stay in registers.
    fn careful(&mut self, made: usize) -> Chooser<'_> {
        Chooser::new(self, Mode { base: made, checks_order: true, step: None }, Listener::Nobody)
    }

    /// Chooses among options that came from an `I`, and checks that their order has not changed.
    #[inline(never)]
    fn choose_checking_order<I: IntoIterator>(
        &mut self,
        made: usize,
        options: I::IntoIter,
    ) -> Result<Option<I::Item>, Backtrack> {
        let mut chooser = self.careful(made);
        match options.size_hint() {
            (count, Some(most)) if count == most => chooser.compare::<I>(options, count),
            _ => {
                let listed = chooser.list(options)?;
                let count = listed.len();
                chooser.compare::<I>(listed.into_iter(), count)
            }
        }
    }

    /// Decides a draw from a pool, and checks that the pool's items are in the same order as before.
    #[cold]
    #[inline(never)]
    fn draw_checking_order<T>(
        &mut self,
        made: usize,
        items: &[T],
        key: u64,
        is_set: bool,
        chance: Chance,
    ) -> Result<u64, Backtrack> {
        let offer = Offer { key, is_set, fingerprint: Fingerprint::of(items).finish() };
        self.careful(made).decide_checking_order(offer, chance)
    }
}

impl<'run, C> Chooser<'run, C> {
    #[inline(always)]
    pub(super) fn new(record: &'run mut Record, mode: Mode, listener: Listener<'run, C>) -> Self {
        Self { record, made: mode.base, mode, course: Course::Replaying, listener }
    }

    /// The record, for a path that may change it. A run that has failed makes no more decisions.
    #[inline(always)]
    fn record_mut(&mut self) -> &mut Record {
        if self.course.has_failed() {
            self.course = Course::Failed;
            self.record.halt.get_or_insert(Halt::Failed);
        } else {
            self.course = Course::Beyond;
        }
        self.record
    }

    /// The position taken by the last decision of a step, if that is next to replay and `fits` its key.
    #[inline(always)]
    fn replay_last(&mut self, fits: impl Fn(u64) -> bool) -> Option<u64> {
        let last = self.mode.step?;
        if self.course == Course::Replaying && self.made + 1 == last.count && fits(last.key) {
            (self.course, self.made) = (Course::AtLast, last.count);
            return Some(last.taken);
        }
        None
    }

    /// One of some options, each in turn, like the throw of a die.
    ///
    /// They must end, and come in the same order in every run. An iterator that neither yields nor
    /// ends, such as `(0..).filter(|&n| n < 3)`, cannot be interrupted.
    #[inline(always)]
    pub fn choose<T>(&mut self, options: impl IntoIterator<Item = T>) -> Result<T, Backtrack> {
        self.choose_among(options)
    }

    #[inline(always)]
    fn choose_among<I: IntoIterator>(&mut self, options: I) -> Result<I::Item, Backtrack> {
        let mut options = options.into_iter();
        // Options that own heap memory may have come from a hash table, so their order is always
        // checked. The check costs little beside the allocation.
        let checks_order = self.mode.checks_order || std::mem::needs_drop::<I>();
        let chosen = match options.size_hint() {
            (usize::MAX, _) => return Err(self.halt(Halt::Error(ChoiceError::TooManyOptions))),
            (count, Some(most)) if count == most && !checks_order => {
                options.nth(self.decide(Offer::count(count), Chance::UNIFORM)? as usize)
            }
            _ if self.mode.step.is_some() && !checks_order => self.sift(options)?,
            _ => {
                let made = self.made;
                let chosen = self.record_mut().choose_checking_order::<I>(made, options)?;
                self.made += 1;
                chosen
            }
        };
        chosen.ok_or_else(|| self.halt(Halt::Failed))
    }

    /// Chooses from an iterator that does not know its length, without listing it. A new choice
    /// counts the options, and a replay goes only as far as the one that it wants.
    #[inline(always)]
    fn sift<T>(&mut self, mut options: impl Iterator<Item = T>) -> Result<Option<T>, Backtrack> {
        if let Some(taken) = self.replay_last(|_| true) {
            return Ok(Some(
                options.nth(taken as usize).ok_or_else(|| self.diverge_at(self.made))?,
            ));
        } else if let Some(&Decision { taken, .. }) = self.record.decisions.get(self.made) {
            self.made += 1;
            return Ok(Some(
                options.nth(taken as usize).ok_or_else(|| self.diverge_at(self.made))?,
            ));
        }
        let first = options.next();
        let mut count = usize::from(first.is_some());
        if count > 0 && options.size_hint().1.is_some_and(|most| most < POLL_INTERVAL) {
            count += options.count();
        } else if count > 0 {
            options.try_for_each(|_| {
                count += 1;
                if count % POLL_INTERVAL == 1 {
                    self.record_mut().check_options(count, 0)
                } else {
                    Ok(())
                }
            })?;
        }
        self.decide(Offer::count(count), Chance::UNIFORM)?;
        Ok(first)
    }

    /// The options of an iterator that does not know its length, and so may be endless.
    fn list<T>(&mut self, options: impl Iterator<Item = T>) -> Result<Vec<T>, Backtrack> {
        let mut listed = Vec::new();
        for option in options {
            listed.push(option);
            if listed.len() > MOST_LISTED || listed.len() % POLL_INTERVAL == 0 {
                self.record.check_options(listed.len(), size_of_val(&listed[..]))?;
            }
        }
        Ok(listed)
    }

    /// Chooses among `count` options that came from an `I`, and checks that their order has not changed.
    fn compare<I: IntoIterator>(
        &mut self,
        mut options: impl Iterator<Item = I::Item>,
        count: usize,
    ) -> Result<Option<I::Item>, Backtrack> {
        let known = self.record.decisions.get(self.made).map(|decision| decision.taken as usize);
        let (wanted, mut chosen, mut seen) = (known.unwrap_or(0), None, Fingerprint::default());
        for (position, option) in options.by_ref().take(Fingerprint::OPTIONS).enumerate() {
            seen.add(&option);
            if position == wanted {
                chosen = Some(option);
            }
        }
        let mut offer = Offer::count(count);
        offer.fingerprint = seen.finish();
        if known.is_none() && count > 1 && offer.fingerprint.is_none() && owns_hash_table::<I>() {
            return Err(self.diverge_at(self.made + 1));
        }
        self.decide_checking_order(offer, Chance::UNIFORM)?;
        Ok(chosen.or_else(|| options.nth(wanted.checked_sub(Fingerprint::OPTIONS)?)))
    }

    /// The position of one of the bits that are set, lowest first.
    #[inline(always)]
    pub fn choose_bit(&mut self, bits: impl Into<u64>) -> Result<u32, Backtrack> {
        Ok(self.decide(Offer::set(bits.into()), Chance::UNIFORM)? as u32)
    }

    /// One item of a pool, which is left without it.
    #[inline(always)]
    pub fn draw<T>(&mut self, pool: &mut impl Source<T>) -> Result<T, Backtrack> {
        let taken = self.decide_from(pool, pool.offer(0, 0), Chance::UNIFORM)?;
        Ok(pool.take(0, taken).0)
    }

    /// `N` items, one after another: every order is a different result.
    #[inline(always)]
    pub fn draw_ordered<T, const N: usize>(
        &mut self,
        pool: &mut impl Source<T>,
    ) -> Result<[T; N], Backtrack> {
        array(
            #[inline(always)]
            |_| self.draw(pool),
        )
    }

    /// `N` items as a hand, whose order does not matter. They come in the pool's order.
    #[inline(always)]
    pub fn draw_hand<T, const N: usize>(
        &mut self,
        pool: &mut impl Source<T>,
    ) -> Result<[T; N], Backtrack> {
        let mut from = 0;
        array(
            #[inline(always)]
            |held| self.add_to_hand(pool, &mut from, held, N),
        )
    }

    /// [`draw_ordered`](Self::draw_ordered), for a number known only at run time.
    pub fn draw_ordered_vec<T>(
        &mut self,
        pool: &mut impl Source<T>,
        count: usize,
    ) -> Result<Vec<T>, Backtrack> {
        self.guard(count <= pool.size())?;
        (0..count).map(|_| self.draw(pool)).collect()
    }

    /// [`draw_hand`](Self::draw_hand), for a number known only at run time.
    pub fn draw_hand_vec<T>(
        &mut self,
        pool: &mut impl Source<T>,
        count: usize,
    ) -> Result<Vec<T>, Backtrack> {
        self.guard(count <= pool.size())?;
        let mut from = 0;
        (0..count).map(|held| self.add_to_hand(pool, &mut from, held, count)).collect()
    }

    /// Goes on only if the condition holds.
    #[inline(always)]
    pub fn guard(&mut self, condition: bool) -> Result<(), Backtrack> {
        if condition { Ok(()) } else { Err(self.halt(Halt::Failed)) }
    }

    /// Draws the next item of a hand of `size`, of which `held` are drawn. The item lies later in the
    /// pool than those, and leaves enough items after it to complete the hand.
    #[inline(always)]
    fn add_to_hand<T>(
        &mut self,
        pool: &mut impl Source<T>,
        from: &mut usize,
        held: usize,
        size: usize,
    ) -> Result<T, Backtrack> {
        let chance = match held {
            0 => Chance { from: pool.size() as u32, size: size as u32 },
            _ => Chance::COUNTED,
        };
        let taken = self.decide_from(pool, pool.offer(*from, size - held - 1), chance)?;
        let item;
        (item, *from) = pool.take(*from, taken);
        Ok(item)
    }

    #[inline(always)]
    fn decide_from<T>(
        &mut self,
        pool: &impl Source<T>,
        offer: Offer,
        chance: Chance,
    ) -> Result<u64, Backtrack> {
        if !self.mode.checks_order {
            return self.decide(offer, chance);
        }
        // The fields are passed by value, so that a run that skips this call can keep them in registers.
        let Offer { key, is_set, .. } = offer;
        let made = self.made;
        let taken =
            self.record_mut().draw_checking_order(made, pool.items(), key, is_set, chance)?;
        self.made += 1;
        Ok(taken)
    }

    fn decide_checking_order(&mut self, offer: Offer, chance: Chance) -> Result<u64, Backtrack> {
        if let Some((decision, now)) =
            self.record.decisions.get_mut(self.made).zip(offer.fingerprint)
            && *decision.offer.fingerprint.get_or_insert(now) != now
        {
            return Err(self.diverge_at(self.made + 1));
        }
        self.decide(offer, chance)
    }

    #[inline(always)]
    fn diverge_at(&mut self, choice: usize) -> Backtrack {
        self.halt(Halt::Error(ChoiceError::Diverged { choice }))
    }

    #[inline(always)]
    fn decide(&mut self, offer: Offer, chance: Chance) -> Result<u64, Backtrack> {
        if let Some(taken) = self.replay_last(|key| key == offer.key) {
            return Ok(taken);
        }
        let (made, Mode { base, step, .. }) = (self.made, self.mode);
        let taken = match self.record.decisions.get(made) {
            Some(decision) if decision.offer.key == offer.key && !self.is_past_last() => {
                decision.taken
            }
            // A step makes new choices too often for a call.
            None if step.is_some() && made - base < SHORT_RUN && self.is_alive() => {
                let taken = offer.first().ok_or_else(|| self.halt(Halt::Failed))?;
                self.record_mut().decisions.push(Decision { offer, taken, chance });
                taken
            }
            // The fields are passed by value, so that the other paths can keep them in registers.
            _ => {
                let Offer { key, is_set, fingerprint } = offer;
                self.record_mut()
                    .new_choice(made, key, is_set, fingerprint, chance)
                    .ok_or(Backtrack(()))?
            }
        };
        self.made += 1;
        Ok(taken)
    }

    /// Whether the run is alive, and past all the decisions that it replays.
    #[inline]
    pub(super) fn is_fresh(&self) -> bool {
        self.made >= self.record.decisions.len() && self.is_alive()
    }

    /// Whether a step has no more to replay. The record knows that too, but the compiler does not.
    #[inline(always)]
    fn is_past_last(&self) -> bool {
        self.mode.step.is_some() && matches!(self.course, Course::AtLast | Course::FailedAtLast)
    }

    #[inline(always)]
    fn is_alive(&self) -> bool {
        !self.course.has_failed() && self.record.halt.is_none()
    }

    #[inline(always)]
    pub(super) fn halt(&mut self, halt: Halt) -> Backtrack {
        match halt {
            Halt::Failed if self.mode.step.is_some() => {
                self.course =
                    if self.is_past_last() { Course::FailedAtLast } else { Course::Failed };
            }
            _ => _ = self.record_mut().halt.get_or_insert(halt),
        }
        Backtrack(())
    }
}

#[inline(always)]
fn array<T, const N: usize>(
    mut item: impl FnMut(usize) -> Result<T, Backtrack>,
) -> Result<[T; N], Backtrack> {
    let mut items = [const { None }; N];
    for (index, slot) in items.iter_mut().enumerate() {
        *slot = Some(item(index)?);
    }
    Ok(items.map(|item| item.expect("the loop filled every slot")))
}
