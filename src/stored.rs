//! The plumbing of the `serde` feature.
//!
//! A type derives serde's traits only if users can already give its fields any values. Any other is
//! stored by way of a plainer *form*, often its text, and is checked as it is made from that again. Each
//! module keeps its forms in a `stored.rs` of its own.
//!
//! A form always has the same fields, none skipped or flattened, so that it suits formats that do not
//! describe themselves.

use crate::parallel::Shard;
use crate::{Fraction, Natural};

/// `stored!([T] Type<T>, |value| its form, |form: Form| Ok(the value))` implements both of serde's traits.
/// The second closure may use `?` on any error.
macro_rules! stored {
    ([$($T:ident)?] $Type:ty, |$value:ident| $write:expr, |$form:ident: $Form:ty| $read:expr) => {
        impl<$($T: serde::Serialize)?> serde::Serialize for $Type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                serde::Serialize::serialize(&$write, serializer)
            }
        }

        impl<'de, $($T: serde::Deserialize<'de>)?> serde::Deserialize<'de> for $Type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read = |$form: $Form| -> Result<Self, Box<dyn std::error::Error>> { $read };
                read(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored;

/// Stores each of some types as the text that it is shown as and parsed from.
macro_rules! stored_as_text {
    ($($Type:ty),*) => {$(
        $crate::stored::stored!([] $Type, |value| value.to_string(), |text: String| Ok(text.parse()?));
    )*};
}
#[cfg(any(feature = "life", feature = "sudoku"))]
pub(crate) use stored_as_text;

/// One check of a form.
pub(crate) fn require(holds: bool, otherwise: &str) -> Result<(), &str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

stored_as_text!(Fraction, Natural, Shard);
#[cfg(feature = "_vector")]
stored_as_text!(crate::VectorLevel);

#[cfg(feature = "_text")]
mod place {
    use super::require;
    use crate::Place;
    use serde::{Deserialize, Serialize};
    use std::ops::Range;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Place", deny_unknown_fields)]
    struct Form {
        line: usize,
        text: String,
        span: Range<usize>,
    }

    stored!([] Place,
        |place| Form { line: place.line(), text: place.text().into(), span: place.span() },
        |form: Form| {
            require(form.line > 0, "lines are numbered from 1")?;
            require(form.text.get(form.span.clone()).is_some(), "the span is not part of the text")?;
            Ok(Place::new(form.line, &form.text, form.span))
        }
    );
}

/// For `#[serde(with)]`. JSON has no NaN or infinity, so where people will read it those are words.
pub(crate) mod float {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or `NaN`, `inf` or `-inf` in quotes")]
    enum Readable {
        Number(f64),
        Word(String),
    }

    pub(crate) fn serialize<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        if number.is_finite() || !serializer.is_human_readable() {
            number.serialize(serializer)
        } else {
            serializer.collect_str(number)
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        if !deserializer.is_human_readable() {
            return f64::deserialize(deserializer);
        }
        match Readable::deserialize(deserializer)? {
            Readable::Number(number) => Ok(number),
            Readable::Word(word) => word.parse().map_err(D::Error::custom),
        }
    }
}
