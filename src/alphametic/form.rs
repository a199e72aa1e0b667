//! A comparison rearranged for pruning: left minus right, with its sums of words gathered.
//!
//! `SEND + MORE - MONEY` is 1000·S + 91·E − 90·N + …: one weight for each letter. Collecting the
//! terms removes any letter that cancels, and makes bounds on the sum tight, since each letter
//! appears once.

use super::evaluate::MOST_BITS;
use super::expression::{Comparison, Expression, Letter, Operator, Symbol};
use num_bigint::BigInt;
use num_traits::Zero;

/// A weighted sum of letters, and a constant.
#[derive(Clone, Default)]
pub(super) struct Linear {
    /// By letter. A letter past the end has weight 0.
    weights: Vec<BigInt>,
    pub(super) constant: BigInt,
}

/// One instruction of a stack machine. `L` is a [`Linear`] in some representation, such as floats.
#[derive(Clone)]
pub(super) enum Step<L> {
    Push(L),
    Apply(Operator),
}

impl Linear {
    pub(super) fn terms(&self) -> impl Iterator<Item = (Letter, &BigInt)> {
        self.weights.iter().enumerate().filter(|(_, weight)| !weight.is_zero())
    }

    pub(super) fn as_constant(&self) -> Option<&BigInt> {
        self.terms().next().is_none().then_some(&self.constant)
    }

    fn add(&mut self, symbol: Symbol, weight: &BigInt) {
        match symbol {
            Symbol::Letter(letter) => {
                self.weights.resize(self.weights.len().max(letter + 1), BigInt::ZERO);
                self.weights[letter] += weight;
            }
            Symbol::Digit(digit) => self.constant += weight * digit,
        }
    }

    /// Adds a multiple of an expression if it is linear, and otherwise changes nothing.
    fn absorb(&mut self, expression: &Expression, factor: &BigInt, base: u8) -> bool {
        let Expression::Word(symbols) = expression else {
            return Self::of(expression, base)
                .is_some_and(|other| self.add_multiple(&other, factor));
        };
        let mut weight = factor.clone();
        for &symbol in symbols.iter().rev() {
            self.add(symbol, &weight);
            weight *= base;
        }
        true
    }

    fn add_multiple(&mut self, other: &Self, factor: &BigInt) -> bool {
        let fits = other
            .weights
            .iter()
            .chain([&other.constant])
            .all(|weight| weight.bits() + factor.bits() < MOST_BITS);
        if fits {
            other
                .terms()
                .for_each(|(letter, weight)| self.add(Symbol::Letter(letter), &(weight * factor)));
            self.constant += &other.constant * factor;
        }
        fits
    }

    fn of(expression: &Expression, base: u8) -> Option<Self> {
        let mut linear = Self::default();
        let Expression::Chain(first, rest) = expression else {
            return linear.absorb(expression, &1.into(), base).then_some(linear);
        };
        linear.absorb(first, &1.into(), base).then_some(())?;
        for (operator, operand) in rest {
            let is_linear = match operator {
                Operator::Add => linear.absorb(operand, &1.into(), base),
                Operator::Subtract => linear.absorb(operand, &(-1).into(), base),
                Operator::Multiply => match (std::mem::take(&mut linear), Self::of(operand, base)?)
                {
                    (left, right) if left.as_constant().is_some() => {
                        linear.add_multiple(&right, &left.constant)
                    }
                    (left, right) => linear.add_multiple(&left, right.as_constant()?),
                },
                _ => false,
            };
            is_linear.then_some(())?;
        }
        Some(linear)
    }
}

impl Comparison {
    /// The steps that calculate left minus right. There is just one if that is linear.
    pub(super) fn steps(&self, base: u8) -> Vec<Step<Linear>> {
        let (mut linear, mut steps) = (Linear::default(), Vec::new());
        for (side, operator) in [(&self.left, Operator::Add), (&self.right, Operator::Subtract)] {
            gather(side, operator == Operator::Subtract, base, &mut linear, &mut steps);
        }
        steps.insert(0, Step::Push(linear));
        steps
    }
}

/// Adds or subtracts an expression: its linear terms to `linear`, and the others by steps.
fn gather(
    expression: &Expression,
    negative: bool,
    base: u8,
    linear: &mut Linear,
    steps: &mut Vec<Step<Linear>>,
) {
    match expression {
        Expression::Chain(first, rest)
            if matches!(rest[0].0, Operator::Add | Operator::Subtract) =>
        {
            gather(first, negative, base, linear, steps);
            for (operator, operand) in rest {
                gather(operand, negative != (*operator == Operator::Subtract), base, linear, steps);
            }
        }
        _ if linear.absorb(expression, &if negative { -1 } else { 1 }.into(), base) => {}
        _ => {
            push(expression, base, steps);
            steps.push(Step::Apply(if negative { Operator::Subtract } else { Operator::Add }));
        }
    }
}

fn push(expression: &Expression, base: u8, steps: &mut Vec<Step<Linear>>) {
    match (Linear::of(expression, base), expression) {
        (None, Expression::Chain(first, rest)) => {
            push(first, base, steps);
            for (operator, operand) in rest {
                push(operand, base, steps);
                steps.push(Step::Apply(*operator));
            }
        }
        (linear, _) => steps.push(Step::Push(linear.unwrap_or_default())),
    }
}

/// The same steps, with each [`Linear`] converted to another representation by `hold`.
pub(super) fn convert<L>(steps: &[Step<Linear>], hold: impl Fn(&Linear) -> L) -> Vec<Step<L>> {
    let step = |step: &Step<Linear>| match step {
        Step::Push(linear) => Step::Push(hold(linear)),
        Step::Apply(operator) => Step::Apply(*operator),
    };
    steps.iter().map(step).collect()
}

/// Runs steps. The top of the stack is kept in a variable, and `stack` is scratch for the rest.
#[inline(always)]
pub(super) fn calculate<L, V: Copy + Default>(
    steps: &[Step<L>],
    stack: &mut Vec<V>,
    value: impl Fn(&L) -> V,
    apply: impl Fn(V, Operator, V) -> V,
) -> V {
    stack.clear();
    steps.iter().fold(V::default(), |top, step| match step {
        Step::Push(linear) => {
            stack.push(top);
            value(linear)
        }
        Step::Apply(operator) => apply(stack.pop().unwrap_or_default(), *operator, top),
    })
}
