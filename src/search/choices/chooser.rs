//! What a program makes its choices with.
//!
//! A *run* is one call of the program. A *decision* records one choice: the positions on offer, and
//! the position taken. A run replays the decisions in the [`Record`], and adds any that it makes
//! beyond them.

use super::decision::{Chance, Decision, Offer};
use super::order::{Fingerprint, owns_hash_table};
use super::steering::Listener;
use super::{ChoiceError, Source};
use crate::budget::Meter;
use crate::opaque::opaque;

/// The most options of one choice that are ever held at once.
pub(super) const MOST_LISTED: usize = 1 << 24;

/// The end of a run that has no result. Pass it up with `?`: a run that swallows one is discarded.
#[derive(Debug)]
pub struct Backtrack(());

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
    pub(super) listener: Listener<'run, C>,
}

opaque!([C] Chooser<'_, C>);

/// How one run is made.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// The number of choices that earlier steps made.
    pub(super) base: usize,
    /// Whether the run compares the order of the options with that of earlier runs.
    pub(super) checks_order: bool,
    /// Whether the run is one step of a depth-first walk. That makes new choices far more often than
    /// it replays old ones.
    pub(super) is_step: bool,
}

impl Mode {
    const CAREFUL: Self = Self { base: 0, checks_order: true, is_step: false };
}

/// A run that has made more choices than this may be endless, so it polls the budget.
const SHORT_RUN: usize = 64;
/// How many options are looked at between polls of the budget.
const POLL_INTERVAL: usize = 256;

/// The state that is kept from one run to the next.
#[derive(Default)]
pub(super) struct Record {
    pub(super) decisions: Vec<Decision>,
    /// Whether a run stops at its first new choice, instead of taking the first option.
    pub(super) one_at_a_time: bool,
    /// The budget, polled now and then within a run, because a run may be endless.
    pub(super) limits: Option<Meter>,
    halt: Option<Halt>,
    runs: u64,
}

/// Why a run has no result.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Failed,
    Asks(Decision),
    Error(ChoiceError),
}

impl Record {
    /// Runs a whole program once.
    #[inline(always)]
    pub(super) fn run<T, C>(
        &mut self,
        listener: Listener<C>,
        program: impl Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
    ) -> Result<T, Halt> {
        let mode = Mode { base: 0, checks_order: self.samples(), is_step: false };
        self.run_in(mode, listener, program)
    }

    /// Runs a program as far as its first choice beyond these decisions.
    pub(super) fn probe<T, C>(
        decisions: Vec<Decision>,
        listener: Listener<C>,
        program: impl Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
    ) -> (Vec<Decision>, Result<T, Halt>) {
        let mut record = Self { decisions, one_at_a_time: true, ..Self::default() };
        let result = record.run(listener, program);
        (record.decisions, result)
    }

    /// Whether the next run should check the options' order. That costs several times a plain run,
    /// and an unstable order soon shows. So the first 1024 runs check it, and then 8 in every 1024.
    #[inline(always)]
    pub(super) fn samples(&mut self) -> bool {
        let runs = self.runs;
        self.runs += 1;
        runs < 1024 || runs % 1024 < 8
    }

    /// Finds the last decision with an untried option, takes that option, and drops the later
    /// decisions. The first `fixed` are left alone. Returns `false` if there is no such decision.
    #[inline(always)]
    pub(super) fn advance(&mut self, fixed: usize) -> bool {
        while let Some([.., last]) = self.decisions.get_mut(fixed..) {
            if let Some(next) = last.offer.after(last.taken) {
                last.taken = next;
                return true;
            }
            self.decisions.pop();
        }
        false
    }

    #[inline(always)]
    pub(super) fn run_in<T, C>(
        &mut self,
        mode: Mode,
        mut listener: Listener<C>,
        program: impl Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
    ) -> Result<T, Halt> {
        self.halt = None;
        let mut chooser =
            Chooser { record: self, made: mode.base, mode, listener: listener.lend() };
        let result = program(&mut chooser);
        let made = chooser.made;
        match self.halt {
            Some(error @ Halt::Error(_)) => Err(error),
            _ if made < self.decisions.len() => {
                Err(Halt::Error(ChoiceError::Diverged { choice: made + 1 }))
            }
            Some(halt) => Err(halt),
            None => result.map_err(|_| Halt::Failed),
        }
    }

    /// A chooser for a slow path. The program's own is never lent to one, so it can stay in registers.
    fn careful(&mut self, made: usize) -> Chooser<'_> {
        Chooser { record: self, made, mode: Mode::CAREFUL, listener: Listener::Nobody }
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

    /// Looks at the limits, when a choice has had this many options so far.
    #[cold]
    fn check_options(&mut self, count: usize, bytes: usize) -> Result<(), Backtrack> {
        let overrun = self.limits.as_mut().and_then(|limits| limits.poll(|| bytes).err());
        let excess = (count > MOST_LISTED).then_some(ChoiceError::TooManyOptions);
        let Some(error) = excess.or(overrun.map(ChoiceError::from)) else { return Ok(()) };
        self.halt.get_or_insert(Halt::Error(error));
        Err(Backtrack(()))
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

    /// Handles a choice that no recorded decision matches: records its first option and returns that,
    /// or returns `None` if the run must end here.
    #[inline(never)]
    fn new_choice(&mut self, made: usize, offer: Offer, chance: Chance) -> Option<u64> {
        let is_ordinary = self.halt.is_none()
            && !self.one_at_a_time
            && made == self.decisions.len()
            && made < SHORT_RUN;
        if !(is_ordinary && offer.first().is_some()) && self.halts(made, offer, chance) {
            return None;
        }
        let taken = offer.first()?;
        self.decisions.push(Decision { offer, taken, chance });
        Some(taken)
    }

    #[cold]
    #[inline(never)]
    fn halts(&mut self, made: usize, offer: Offer, chance: Chance) -> bool {
        let overrun = self
            .limits
            .as_mut()
            .and_then(|limits| limits.poll(|| size_of_val(&self.decisions[..])).err());
        self.halt = self.halt.or(match (offer.first(), overrun) {
            _ if made < self.decisions.len() => {
                Some(Halt::Error(ChoiceError::Diverged { choice: made + 1 }))
            }
            (_, Some(stop)) => Some(Halt::Error(stop.into())),
            (None, _) => Some(Halt::Failed),
            (Some(taken), _) => {
                self.one_at_a_time.then_some(Halt::Asks(Decision { offer, taken, chance }))
            }
        });
        self.halt.is_some()
    }
}

impl<C> Chooser<'_, C> {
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
            _ if self.mode.is_step && !checks_order => self.sift(options)?,
            _ => {
                let chosen = self.record.choose_checking_order::<I>(self.made, options)?;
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
        if let Some(decision) = self.record.decisions.get(self.made) {
            let chosen = options.nth(decision.taken as usize).ok_or_else(|| self.diverge())?;
            self.made += 1;
            return Ok(Some(chosen));
        }
        let first = options.next();
        let mut count = usize::from(first.is_some());
        if count > 0 && options.size_hint().1.is_some_and(|most| most < POLL_INTERVAL) {
            count += options.count();
        } else if count > 0 {
            options.try_for_each(|_| {
                count += 1;
                if count % POLL_INTERVAL == 1 {
                    self.record.check_options(count, 0)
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
            return Err(self.diverge());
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
    #[inline]
    pub fn draw_ordered<T, const N: usize>(
        &mut self,
        pool: &mut impl Source<T>,
    ) -> Result<[T; N], Backtrack> {
        array(|_| self.draw(pool))
    }

    /// `N` items as a hand, whose order does not matter. They come in the pool's order.
    #[inline]
    pub fn draw_hand<T, const N: usize>(
        &mut self,
        pool: &mut impl Source<T>,
    ) -> Result<[T; N], Backtrack> {
        let mut from = 0;
        array(|held| self.add_to_hand(pool, &mut from, held, N))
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
    #[inline]
    pub fn guard(&mut self, condition: bool) -> Result<(), Backtrack> {
        if condition { Ok(()) } else { Err(self.halt(Halt::Failed)) }
    }

    /// Draws the next item of a hand of `size`, of which `held` are drawn. The item lies later in the
    /// pool than those, and leaves enough items after it to complete the hand.
    #[inline]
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
        let taken =
            self.record.draw_checking_order(self.made, pool.items(), key, is_set, chance)?;
        self.made += 1;
        Ok(taken)
    }

    fn decide_checking_order(&mut self, offer: Offer, chance: Chance) -> Result<u64, Backtrack> {
        if let Some((decision, now)) =
            self.record.decisions.get_mut(self.made).zip(offer.fingerprint)
            && *decision.offer.fingerprint.get_or_insert(now) != now
        {
            return Err(self.diverge());
        }
        self.decide(offer, chance)
    }

    #[inline]
    fn diverge(&mut self) -> Backtrack {
        self.halt(Halt::Error(ChoiceError::Diverged { choice: self.made + 1 }))
    }

    #[inline(always)]
    fn decide(&mut self, offer: Offer, chance: Chance) -> Result<u64, Backtrack> {
        let taken = match self.record.decisions.get(self.made) {
            Some(decision) if decision.offer.key == offer.key => decision.taken,
            None if self.mode.is_step
                && self.made - self.mode.base < SHORT_RUN
                && self.record.halt.is_none() =>
            {
                let taken = offer.first().ok_or_else(|| self.halt(Halt::Failed))?;
                self.record.decisions.push(Decision { offer, taken, chance });
                taken
            }
            _ => self.record.new_choice(self.made, offer, chance).ok_or(Backtrack(()))?,
        };
        self.made += 1;
        Ok(taken)
    }

    /// Whether the run is alive, and past all the decisions that it replays.
    #[inline]
    pub(super) fn is_fresh(&self) -> bool {
        self.made >= self.record.decisions.len() && self.record.halt.is_none()
    }

    #[inline]
    pub(super) fn halt(&mut self, halt: Halt) -> Backtrack {
        self.record.halt.get_or_insert(halt);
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
