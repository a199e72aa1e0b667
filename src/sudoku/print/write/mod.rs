//! Sheets as files.

mod pdf;
mod png;
mod svg;
mod typeset;

pub use pdf::pdf;
pub use png::png;
pub use svg::{likely_width, outlined_svg, svg, themed_svg};
pub use typeset::{Font, Typesetter};
