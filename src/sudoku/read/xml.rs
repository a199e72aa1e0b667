//! XML, such as OpenSudoku's, and the HTML that is near enough to it.

use super::document::Node;
use crate::ParseError;
use crate::text::place_in;
use quick_xml::events::{BytesStart, Event};

const DEEPEST: usize = 100;
/// HTML's elements that are never closed.
const EMPTY: [&str; 6] = ["br", "hr", "img", "input", "link", "meta"];

/// Whether a line starts with a tag, and not with a title in angle brackets.
pub(super) fn starts(line: &str) -> bool {
    let is_name = |c: char| c.is_ascii_lowercase() || c == '?' || c == '!';
    line.trim_start().strip_prefix('<').is_some_and(|rest| {
        rest.starts_with(is_name)
            || rest.contains("=\"")
            || rest.starts_with(char::is_alphabetic) && !rest.trim_end().contains(' ')
    })
}

#[derive(Default)]
struct Element {
    name: String,
    attributes: Vec<(String, Node)>,
    children: Vec<(String, Node)>,
    text: String,
}

impl Element {
    fn new(tag: &BytesStart) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attribute = |attribute: quick_xml::events::attributes::Attribute| {
            let value =
                attribute.unescape_value().map_or_else(|_| text(&attribute.value), Into::into);
            (text(attribute.key.as_ref()), Node::Text(value))
        };
        let attributes =
            tag.html_attributes().with_checks(false).flatten().map(attribute).collect();
        Self { name: text(tag.name().as_ref()).to_lowercase(), attributes, ..Self::default() }
    }

    /// Children of one name, side by side, are a list: a file's games, a table's rows or a row's cells.
    fn finish(self) -> (String, Node) {
        let Self { name, mut attributes, children, text } = self;
        // A cell's or a row's own attributes say only where it is, or how it looks.
        attributes
            .retain(|attribute| matches!(&attribute.1, Node::Text(value) if value.len() >= 16));
        if children.is_empty() && attributes.is_empty() {
            return (name, Node::Text(text));
        }
        let (mut parts, mut children) = (attributes, children.into_iter().peekable());
        while let Some((kind, first)) = children.next() {
            let others = std::iter::from_fn(|| children.next_if(|next| next.0 == kind));
            let mut items: Vec<_> = [first].into_iter().chain(others.map(|next| next.1)).collect();
            parts.push((kind, if items.len() == 1 { items.remove(0) } else { Node::List(items) }));
        }
        parts.extend((!text.trim().is_empty()).then(|| (String::new(), Node::Text(text))));
        match &parts[..] {
            [(_, Node::List(_))] => (name, parts.remove(0).1),
            _ => (name, Node::Record(parts)),
        }
    }
}

/// The tree of some text that starts at line `start`. It is `None` if no element is ever closed.
pub(super) fn parse(text: &str, start: usize) -> Result<Option<Vec<Node>>, ParseError> {
    let mut reader = quick_xml::Reader::from_str(text);
    let settings = reader.config_mut();
    (settings.check_end_names, settings.allow_unmatched_ends) = (false, true);
    (settings.allow_dangling_amp, settings.expand_empty_elements) = (true, true);
    let error = |message: &str, at: u64| {
        let at = (at as usize).min(text.len().saturating_sub(1));
        ParseError::new(format!("this XML cannot be read: {message}")).at(place_in(
            text,
            at..at + 1,
        )
        .down(start - 1))
    };
    let (mut open, mut has_closed) = (vec![Element::default()], false);
    loop {
        let event = reader
            .read_event()
            .map_err(|fault| error(&fault.to_string(), reader.error_position()))?;
        let depth = open.len() - 1;
        match event {
            Event::Start(_) if depth == DEEPEST => {
                return Err(error("elements may nest at most 100 deep", reader.buffer_position()));
            }
            Event::Start(tag) => match Element::new(&tag) {
                element if EMPTY.contains(&&*element.name) => open[depth].text.push('\n'),
                element => open.push(element),
            },
            Event::End(tag) => {
                let is_named = |element: &Element| {
                    element.name.as_bytes().eq_ignore_ascii_case(tag.name().as_ref())
                };
                if let Some(at) = open.iter().rposition(is_named).filter(|&at| at > 0) {
                    close(&mut open, at);
                    has_closed = true;
                }
            }
            Event::Text(text) => open[depth].text += &String::from_utf8_lossy(&text),
            Event::CData(text) => open[depth].text += &String::from_utf8_lossy(&text),
            Event::GeneralRef(name) => {
                open[depth].text.push(name.resolve_char_ref().ok().flatten().unwrap_or(' '))
            }
            Event::Eof if !has_closed => return Ok(None),
            Event::Eof if depth > 0 && open[1].name != "html" => {
                let message = format!(
                    "`<{:.40}>` is never closed, so the file may have been cut short",
                    open[1].name
                );
                return Err(error(&message, text.len() as u64));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    close(&mut open, 1);
    Ok(open.pop().map(|root| vec![root.finish().1]))
}

/// Ends the open elements from a depth on.
fn close(open: &mut Vec<Element>, depth: usize) {
    while open.len() > depth
        && let Some(element) = open.pop()
        && let Some(parent) = open.last_mut()
    {
        parent.children.push(element.finish());
    }
}
