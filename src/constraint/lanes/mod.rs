//! Backtracking with a separate search in each of 32 vector *lanes*, for variables with few values.
//!
//! ```text
//! loop:                                                                          (search)
//!     a few times early on, begin again, keeping only the blame
//!     give each idle lane the latest branch from a stack that all share
//!     run every filter once, in all lanes at once, without branching             (sweep)
//!     for each lane that is dead: blame the variables of the filter that failed  (branching)
//!     for each lane that is solved: report it
//!     for each lane that has stalled: guess a value, and push the branch without it
//! ```
//!
//! | Term | Meaning |
//! |---|---|
//! | mask | The values that a variable can still have, as 16 bits. |
//! | row | Something, such as one variable's mask, in every lane. |
//! | branch | A mask for every variable: what one lane holds. |
//! | filter | A constraint as code that narrows masks. |
//! | quantity | What a sum can add up: a variable, a literal, or the total of some that all differ. It has bounds. |
//!
//! Sums teach the learning search little, since their reasons hold in few places. There it is better to keep
//! nothing, and make each node cheap. One search spends most of its time on branches that the processor guesses
//! wrongly, about which filter is due and whether it changed anything. Here there are none.
//!
//! Invariants:
//!
//! 1. The solutions are those reported, those of the busy lanes and those on the stack, and none is in two of these.
//! 2. A filter fails, or empties a mask, where all its variables are settled and its constraint does not hold. So a
//!    settled lane that comes through a sweep unchanged is a solution.
//! 3. There are 32 lanes at every vector level, so the search is the same at all of them.
//!
//! A model suits the lanes if its values are from 0 to 16, its lists hold plain variables, its predicates have two
//! values, and only its clauses and sums have conditions.
//!
//! Blaming the variables of failed constraints is from Boussemart and others (2004).

mod branching;
mod compile;
mod program;
mod quantities;
mod rows;
mod search;
mod sets;
mod sweep;
#[cfg(test)]
mod tests;

pub(super) use program::Work;
pub(super) use search::Lanes;
