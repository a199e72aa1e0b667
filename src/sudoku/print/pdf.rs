//! Sheets as a PDF.

use super::font::Font;
use super::sheet::{Anchor, Sheet};
use pdf_writer::types::LineCapStyle;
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
    let round = |length: f32| (length * 100.0).round() / 100.0;
    let point = |(x, y): (f32, f32)| (round(x), round(sheet.height - y));
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for line in &sheet.lines {
        let [(x0, y0), (x1, y1)] = line.ends.map(point);
        content.set_line_width(round(line.thickness)).move_to(x0, y0).line_to(x1, y1).stroke();
    }
    for label in &sheet.labels {
        let share = match label.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let (x, y) =
            point((label.at.0 - share * label.size * Font::width(&label.text), label.at.1));
        content
            .begin_text()
            .set_font(FONTS[label.font as usize], round(label.size))
            .next_line(x, y);
        content.show(Str(&Font::encode(&label.text))).end_text();
    }
    content.finish().to_vec()
}
