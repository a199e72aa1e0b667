//! A puzzle's arithmetic, as it was written.

/// A letter's number, in order of first appearance. Wildcards are numbered after the letters.
pub(super) type Letter = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Letter(Letter),
    Digit(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    /// The left operand is the radicand, and the right is the degree: 2 for a square root.
    Root,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expression {
    /// Most significant first.
    Word(Vec<Symbol>),
    /// Operators applied from left to right. A sum of a thousand words is one level deep.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relation {
    pub(super) less: bool,
    pub(super) equal: bool,
    pub(super) greater: bool,
}

impl Relation {
    pub(super) const EQUAL: Self = Self { less: false, equal: true, greater: false };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Comparison {
    pub(super) left: Expression,
    pub(super) relation: Relation,
    pub(super) right: Expression,
}

impl Expression {
    pub(super) fn visit_words(&self, visit: &mut impl FnMut(&[Symbol])) {
        match self {
            Self::Word(symbols) => visit(symbols),
            Self::Chain(first, rest) => {
                first.visit_words(visit);
                rest.iter().for_each(|(_, operand)| operand.visit_words(visit));
            }
        }
    }
}

impl Comparison {
    pub(super) fn visit_words(&self, mut visit: impl FnMut(&[Symbol])) {
        self.left.visit_words(&mut visit);
        self.right.visit_words(&mut visit);
    }
}
