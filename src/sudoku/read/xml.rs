//! XML, such as OpenSudoku's, and the HTML that is near enough to it.

use super::document::{Node, names_boxes_or_columns};
use crate::ParseError;
use crate::sudoku::Shape;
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
    children: Vec<Child>,
    text: String,
}

struct Child {
    name: String,
    /// The row and the column that it says it is in.
    position: [Option<usize>; 2],
    node: Node,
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

    fn attribute(&self, names: &[&str]) -> Option<&str> {
        let is_named = |name: &str| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        self.attributes.iter().find(|attribute| is_named(&attribute.0))?.1.text()
    }

    /// What a cell holds, if it says so in its tag.
    fn value(&self) -> &str {
        self.attribute(&["value", "val", "v", "digit"]).filter(|text| text.len() <= 2).unwrap_or("")
    }

    /// Children of one name, side by side, are a list: a file's games, a table's rows or a row's cells.
    fn finish(mut self) -> Child {
        let position = [&["row", "r", "y"][..], &["column", "col", "c", "x"]]
            .map(|names| self.attribute(names)?.parse().ok());
        if self.text.trim().is_empty() {
            self.text = self.value().into();
        }
        let Self { name, mut attributes, children, text } = self;
        // The other short attributes of a cell or a row say only how it looks.
        attributes.retain(|attribute| attribute.1.text().is_some_and(|value| value.len() >= 16));
        if children.is_empty() && attributes.is_empty() {
            return Child { name, position, node: Node::Text(text) };
        }
        let (mut parts, mut children) = (attributes, children.into_iter().peekable());
        while let Some(first) = children.next() {
            let kind = first.name.clone();
            let others = std::iter::from_fn(|| children.next_if(|next| next.name == kind));
            let mut items = in_order([first].into_iter().chain(others).collect());
            parts.push((kind, if items.len() == 1 { items.remove(0) } else { Node::List(items) }));
        }
        parts.extend((!text.trim().is_empty()).then(|| (String::new(), Node::Text(text))));
        let node = match &parts[..] {
            [(kind, Node::List(_))] if !names_boxes_or_columns(kind) => parts.remove(0).1,
            _ => Node::Record(parts),
        };
        Child { name, position, node }
    }
}

/// Cells that give their rows and columns go where they say, and any that are left out are blanks.
fn in_order(mut items: Vec<Child>) -> Vec<Node> {
    let place = |item: &Child| Some([item.position[0]?, item.position[1]?]);
    let places = items.iter().map(place).collect::<Option<Vec<_>>>().unwrap_or_default();
    let numbers = || places.iter().flatten().copied();
    let (first, last) = (numbers().min().unwrap_or(0).min(1), numbers().max().unwrap_or(0));
    if !(4..=Shape::MAX_SIZE).contains(&last.saturating_add(1 - first)) {
        items.sort_by_key(|item| item.position);
        return items.into_iter().map(|item| item.node).collect();
    }
    let size = last + 1 - first;
    let mut cells = vec![String::new(); size * size];
    for (item, [row, column]) in items.iter().zip(&places) {
        // Two for one cell, or one that is no text, must not pass for a digit.
        cells[(row - first) * size + column - first] += item.node.text().unwrap_or("nested");
    }
    // One row's cells may each name it.
    let is_one_row = places.iter().all(|place| place[0] == places[0][0]);
    let start = if is_one_row { (places[0][0] - first) * size } else { 0 };
    let count = if is_one_row { size } else { size * size };
    cells.into_iter().skip(start).take(count).map(Node::Text).collect()
}

/// The tree of some text that starts at line `start`, as far as its first fault. There is none if no
/// element is ever closed.
pub(super) fn parse(text: &str, start: usize) -> (Vec<Node>, Option<ParseError>) {
    let mut open = vec![Element::default()];
    let outcome = gather(text, start, &mut open);
    close(&mut open, 1);
    let root = open.pop().filter(|_| outcome != Ok(false));
    (Vec::from_iter(root.map(|root| root.finish().node)), outcome.err())
}

/// Adds to the open elements, and says whether any was closed.
fn gather(text: &str, start: usize, open: &mut Vec<Element>) -> Result<bool, ParseError> {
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
    let mut has_closed = false;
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
                element if EMPTY.contains(&&*element.name) => {
                    open[depth].text.extend([element.value(), "\n"])
                }
                element => {
                    // A whole puzzle keeps its place before the elements that follow it.
                    if open[depth].text.trim().len() >= 81 {
                        let text = std::mem::take(&mut open[depth].text);
                        open[depth].children.push(Element { text, ..Element::default() }.finish());
                    }
                    open.push(element)
                }
            },
            Event::End(tag) => {
                let is_named = |element: &Element| {
                    element.name.as_bytes().eq_ignore_ascii_case(tag.name().as_ref())
                };
                if let Some(at) = open.iter().rposition(is_named).filter(|&at| at > 0) {
                    close(open, at);
                    has_closed = true;
                }
            }
            Event::Text(text) => open[depth].text += &String::from_utf8_lossy(&text),
            Event::CData(text) => open[depth].text += &String::from_utf8_lossy(&text),
            Event::GeneralRef(name) => {
                open[depth].text.push(name.resolve_char_ref().ok().flatten().unwrap_or(' '))
            }
            Event::Eof if !has_closed => return Ok(false),
            Event::Eof if depth > 0 && open[1].name != "html" => {
                let message = format!(
                    "`<{:.40}>` is never closed, so the file may have been cut short",
                    open[1].name
                );
                return Err(error(&message, text.len() as u64));
            }
            Event::Eof => return Ok(true),
            _ => {}
        }
    }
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
