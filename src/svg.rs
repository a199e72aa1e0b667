//! What the puzzles' pictures share.

use crate::plot::printable;

/// A text as XML and HTML must have it.
pub(crate) fn escaped(text: &str) -> String {
    let text = printable(text);
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A colour for paper, as CSS that turns it over on a dark page: the hue is kept, and light becomes dark.
pub(crate) fn themed(colour: u32) -> String {
    /// What white becomes, and how far above that black comes.
    const DARKEST: [i32; 3] = [0x1b, 0x1f, 0x27];
    const RANGE: i32 = 0xd0;
    let [_, channels @ ..] = colour.to_be_bytes().map(i32::from);
    let [least, most] =
        [i32::min, i32::max].map(|pick| channels.into_iter().fold(channels[0], pick));
    let dark = channels.iter().zip(DARKEST).fold(0, |dark, (channel, floor)| {
        (dark << 8) + floor + (channel + 255 - least - most) * RANGE / 255
    });
    format!("light-dark(#{colour:06x},#{dark:06x})")
}
