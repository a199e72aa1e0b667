//! A sheet as an SVG.

use super::font::Font;
use super::sheet::{Anchor, Line, Sheet};

pub fn write(sheet: &Sheet) -> String {
    let Sheet { width, height, .. } = sheet;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="square">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    lines.extend(sheet.lines.iter().map(|Line { ends: [(x0, y0), (x1, y1)], thickness }| {
        format!(r#"<path d="M{x0:.2} {y0:.2}L{x1:.2} {y1:.2}" stroke="black" stroke-width="{thickness:.2}"/>"#)
    }));
    lines.extend(sheet.labels.iter().map(|label| {
        let anchor = match label.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let weight = if label.font == Font::Bold { r#" font-weight="bold""# } else { "" };
        let text = label.text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let ((x, y), size) = (label.at, label.size);
        format!(r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" text-anchor="{anchor}"{weight}>{text}</text>"#)
    }));
    lines.join("\n") + "\n</svg>\n"
}
