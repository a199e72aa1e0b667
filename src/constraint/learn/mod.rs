//! The learning search: conflict-driven clause learning, over clauses, groups and propagators.
//!
//! ```text
//! loop:
//!     make true all that follows                                        propagate, audits
//!     if that is a contradiction:
//!         if it rests on no guess, there is no solution
//!         trace it back to a clause that would have foreseen it         analysis
//!         undo guesses until that clause forces a bit, and keep it      trail, clauses
//!     else if every bit is known, that is a solution
//!     else:
//!         now and then, undo every guess, or forget some clauses        restarts, upkeep
//!         guess a bit that has been in recent contradictions            branching
//! ```
//!
//! | Term | Meaning |
//! |---|---|
//! | conflict | A contradiction: a clause, or a propagator's reason, whose bits are all false. |
//! | level | The number of guesses under which a bit became true. Level 0 is certain. |
//! | assumption | A guess that the caller dictates. Assumptions take the first levels, one each. |
//! | reason | The bits that forced a bit. A propagator's is worked out only when it is needed. |
//! | glue | The number of levels among a learnt clause's bits. The fewer, the more useful it is. |
//!
//! Invariants:
//!
//! 1. A learnt clause follows from the network alone, whatever was assumed, so it is good for every
//!    later question.
//! 2. Every bit of a reason is true, and became so before the bit that it forced.
//! 3. Nothing depends on the clock, and a run pauses only just before a guess. So the search is the same
//!    however it is cut into runs.
//!
//! The scheme is that of Marques-Silva and Sakallah (1996), with watched bits and activities from
//! Moskewicz and others (2001), glue from Audemard and Simon (2009), target phases from Biere and Fleury
//! (2020), and reasons from propagators as in Ohrimenko, Stuckey and Codish (2009).

mod analysis;
mod audits;
mod bins;
mod branching;
mod clauses;
mod engine;
mod heap;
mod learner;
mod proof;
mod propagate;
mod restarts;
mod trail;
mod upkeep;
mod watches;

pub(super) use learner::Learner;
