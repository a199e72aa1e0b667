//! Sheets as a PDF.

use super::font::Font;
use super::sheet::{Anchor, Colour, Figure, Point, Sheet};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

pub fn write(title: &str, sheets: impl Iterator<Item = Sheet>) -> Vec<u8> {
    let (mut pdf, mut next, mut pages) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, info, tree, fonts @ ..] = [(); 5].map(|()| next.bump());
    for sheet in sheets {
        let [id, contents] = [(); 2].map(|()| next.bump());
        pages.push(id);
        pdf.stream(contents, &draw(&sheet));
        let mut page = pdf.page(id);
        page.parent(tree)
            .media_box(Rect::new(0.0, 0.0, sheet.width, sheet.height))
            .contents(contents);
        page.resources().fonts().pairs(FONTS.into_iter().zip(fonts));
    }
    for (name, id) in FONTS.into_iter().zip(fonts) {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("Quandary"));
    pdf.catalog(catalog).pages(tree);
    pdf.finish()
}

fn draw(sheet: &Sheet) -> Vec<u8> {
    let mut content = Content::new();
    let point = |(x, y): (f32, f32)| (round(x), round(sheet.height - y));
    sheet.under.iter().for_each(|figure| paint(figure, point, &mut content));
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for line in &sheet.lines {
        let [(x0, y0), (x1, y1)] = line.ends.map(point);
        content.set_line_width(round(line.thickness)).move_to(x0, y0).line_to(x1, y1).stroke();
    }
    sheet.over.iter().for_each(|figure| paint(figure, point, &mut content));
    for label in &sheet.labels {
        let share = match label.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let (x, y) =
            point((label.at.0 - share * label.size * Font::width(&label.text), label.at.1));
        if label.is_white {
            content.set_fill_gray(1.0);
        }
        content
            .begin_text()
            .set_font(FONTS[label.font as usize], round(label.size))
            .next_line(x, y);
        content.show(Str(&Font::encode(&label.text))).end_text();
        if label.is_white {
            content.set_fill_gray(0.0);
        }
    }
    content.finish().to_vec()
}

fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn paint(figure: &Figure, point: impl Fn(Point) -> Point, content: &mut Content) {
    let parts = |colour: Colour| colour.to_be_bytes().map(|part| round(f32::from(part) / 255.0));
    content
        .save_state()
        .set_line_cap(LineCapStyle::RoundCap)
        .set_line_join(LineJoinStyle::RoundJoin);
    if let Some([_, red, green, blue]) = figure.fill.map(parts) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(pen) = figure.pen {
        let [_, red, green, blue] = parts(pen.colour);
        content.set_stroke_rgb(red, green, blue).set_line_width(round(pen.width));
        content.set_dash_pattern(pen.dashes().into_iter().flatten().map(round), 0.0);
    }
    for (index, (x, y)) in figure.path().map(point).enumerate() {
        if index == 0 {
            content.move_to(x, y)
        } else {
            content.line_to(x, y)
        };
    }
    match (figure.pen, figure.fill) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.stroke(),
        (None, _) => content.fill_nonzero(),
    };
    content.restore_state();
}
