//! Serde stores a grid and its parts as their text.

use super::variant::{Form, Kind, Style, Variant};
use super::{Alphabet, Cell, Digit, Grid, Pattern, Shape, Symmetry, Unit};
use crate::stored::{stored, stored_as_text};

stored_as_text!(Alphabet, Cell, Digit, Kind, Pattern, Shape, Style, Symmetry, Unit);

// Above 9×9, only the whole tag is sure to tell the alphabet.
stored!([] Grid,
    |grid| if grid.shape().size() > 9 { format!("{grid:#}") } else { grid.to_string() },
    |text: String| Ok(text.parse()?)
);

stored!([] Variant,
    |variant| match variant.to_grid().filter(|grid| variant.size() > 16 || Variant::from(grid) == *variant) {
        Some(grid) => format!("{grid:#}"),
        None => variant.write(Form::Json).unwrap_or_default(),
    },
    |text: String| Ok(text.parse()?)
);
