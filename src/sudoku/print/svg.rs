//! A sheet as an SVG.

use super::font::Font;
use super::sheet::{Anchor, Figure, Line, Sheet};

pub fn write(sheet: &Sheet) -> String {
    let Sheet { width, height, .. } = sheet;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="square">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    lines.extend(sheet.under.iter().map(path));
    lines.extend(sheet.lines.iter().map(|Line { ends: [(x0, y0), (x1, y1)], thickness }| {
        format!(r#"<path d="M{x0:.2} {y0:.2}L{x1:.2} {y1:.2}" stroke="black" stroke-width="{thickness:.2}"/>"#)
    }));
    lines.extend(sheet.over.iter().map(path));
    lines.extend(sheet.labels.iter().map(|label| {
        let anchor = match label.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let weight = if label.font == Font::Bold { r#" font-weight="bold""# } else { "" };
        let fill = if label.is_white { r#" fill="white""# } else { "" };
        let text = label.text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let ((x, y), size) = (label.at, label.size);
        format!(r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" text-anchor="{anchor}"{weight}{fill}>{text}</text>"#)
    }));
    lines.join("\n") + "\n</svg>\n"
}

fn path(figure: &Figure) -> String {
    let points = Vec::from_iter(figure.path().map(|(x, y)| format!("{x:.2} {y:.2}"))).join("L");
    let fill = figure.fill.map_or("none".into(), |colour| format!("#{colour:06x}"));
    let stroke = figure.pen.map_or(String::new(), |pen| {
        let dashes = pen.dashes().map(|[dash, gap]| format!(r#" stroke-dasharray="{dash:.2} {gap:.2}""#));
        let (colour, width, dashes) = (pen.colour, pen.width, dashes.unwrap_or_default());
        format!(r##" stroke="#{colour:06x}" stroke-width="{width:.2}" stroke-linecap="round" stroke-linejoin="round"{dashes}"##)
    });
    format!(r#"<path d="M{points}" fill="{fill}"{stroke}/>"#)
}
