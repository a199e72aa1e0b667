//! A sheet as an SVG.

use super::Typesetter;
use crate::sudoku::print::PrintError;
use crate::sudoku::print::sheet::{Anchor, BLACK, Colour, FIXED, Label, Pen, Sheet, Stroke, WHITE};
use crate::svg::{escaped, themed};
use tiny_skia::{PathSegment, Point};

/// How a colour is written.
type Ink = fn(Colour) -> String;

fn on_paper(colour: Colour) -> String {
    format!("#{:06x}", colour & !FIXED)
}

/// With its words as text, which the reader sets in a font of its own.
pub fn svg(sheet: &Sheet) -> String {
    with_text(sheet, on_paper, "white")
}

/// The same for a web page, whose `color-scheme` it follows.
pub fn themed_svg(sheet: &Sheet) -> String {
    let ink: Ink = |colour| if colour & FIXED == 0 { themed(colour) } else { on_paper(colour) };
    let svg = with_text(sheet, ink, &ink(WHITE));
    svg.replacen("<svg ", &format!(r#"<svg fill="{}" "#, ink(BLACK)), 1)
}

fn with_text(sheet: &Sheet, ink: Ink, paper: &str) -> String {
    let labels = sheet.labels.iter().filter(|label| !label.text.is_empty());
    document(sheet, labels.map(|label| text(label, ink)).collect(), ink, paper)
}

/// With its words as shapes.
pub fn outlined_svg(sheet: &Sheet, setter: &Typesetter) -> Result<String, PrintError> {
    let mut groups = Vec::new();
    for label in sheet.labels.iter().filter(|label| !label.text.is_empty()) {
        let glyphs = setter.outlines(label)?.into_iter().map(|(glyph, outline)| {
            let pen = outline.map(|width| Pen { width, colour: label.colour, is_dashed: false });
            path(glyph.segments().map(segment).collect(), Some(label.colour), pen, "", on_paper)
        });
        groups.push(format!(
            r#"<g aria-label="{}">{}</g>"#,
            escaped(&label.text),
            String::from_iter(glyphs)
        ));
    }
    Ok(document(sheet, groups, on_paper, "white"))
}

/// How wide a text at size 1 may be, in whatever font a reader has.
pub fn likely_width(text: &str) -> f32 {
    let width = |character: char| match character {
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '.' | ',' | ':' | ';' | '\'' | '-' => 0.34,
        'm' | 'w' | 'M' | 'W' | '\u{1100}'.. => 1.0,
        _ if character.is_uppercase() => 0.74,
        _ => 0.6,
    };
    text.chars().map(width).sum()
}

fn document(sheet: &Sheet, labels: Vec<String>, ink: Ink, paper: &str) -> String {
    let Sheet { width, height, .. } = sheet;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{paper}"/>"#),
    ];
    lines.extend(sheet.strokes().map(|stroke| {
        let points = stroke
            .points()
            .into_iter()
            .map(|(is_start, (x, y))| format!("{}{x:.2} {y:.2}", if is_start { 'M' } else { 'L' }));
        let cap =
            if matches!(stroke, Stroke::Lines(_)) { r#" stroke-linecap="square""# } else { "" };
        path(points.collect(), stroke.fill(), stroke.pen(), cap, ink)
    }));
    lines.extend(labels);
    lines.join("\n") + "\n</svg>\n"
}

fn text(label: &Label, ink: Ink) -> String {
    let anchor = match label.anchor {
        Anchor::Start => r#" text-anchor="start""#,
        Anchor::Middle => "",
        Anchor::End => r#" text-anchor="end""#,
    };
    let weight = if label.is_bold { r#" font-weight="bold""# } else { "" };
    let fill = if label.colour == BLACK {
        String::new()
    } else {
        format!(r#" fill="{}""#, ink(label.colour))
    };
    let (x, (size, (_, y))) = (label.at.0, label.fitted(likely_width(&label.text)));
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}"{anchor}{weight}{fill}>{}</text>"#,
        escaped(&label.text)
    )
}

fn path(steps: String, fill: Option<Colour>, pen: Option<Pen>, more: &str, ink: Ink) -> String {
    let fill = fill.map_or("none".into(), ink);
    let stroke = pen.map_or(String::new(), |pen| {
        let dashes =
            pen.dashes().map(|[dash, gap]| format!(r#" stroke-dasharray="{dash:.2} {gap:.2}""#));
        format!(
            r#" stroke="{}" stroke-width="{:.2}"{}"#,
            ink(pen.colour),
            pen.width,
            dashes.unwrap_or_default()
        )
    });
    format!(r#"<path d="{steps}" fill="{fill}"{stroke}{more}/>"#)
}

fn segment(segment: PathSegment) -> String {
    let step = |letter: char, points: &[Point]| {
        format!(
            "{letter}{}",
            Vec::from_iter(points.iter().map(|it| format!("{:.2} {:.2}", it.x, it.y))).join(" ")
        )
    };
    match segment {
        PathSegment::MoveTo(a) => step('M', &[a]),
        PathSegment::LineTo(a) => step('L', &[a]),
        PathSegment::QuadTo(a, b) => step('Q', &[a, b]),
        PathSegment::CubicTo(a, b, c) => step('C', &[a, b, c]),
        PathSegment::Close => step('Z', &[]),
    }
}
