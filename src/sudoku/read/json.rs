//! JSON, and JSON Lines.

use super::document::Node;
use crate::{ParseError, Place};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// Whether a line starts as JSON does, and not as a title in brackets.
pub(super) fn starts(line: &str) -> bool {
    line.trim_start().strip_prefix(['[', '{']).is_some_and(|rest| {
        rest.trim_start().chars().next().is_none_or(|next| "[{\"".contains(next))
    })
}

/// A closure that takes successive lines, and returns `true` once all their brackets have closed.
/// This finds where a value ends in a stream that may go on with other text.
pub(super) fn is_closed() -> impl FnMut(&str) -> bool {
    let mut depth = 0_i64;
    move |line| {
        let (mut in_string, mut is_escaped) = (false, false);
        for byte in line.bytes() {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = in_string,
                b'"' => in_string = !in_string,
                b'[' | b'{' if !in_string => depth += 1,
                b']' | b'}' if !in_string => depth -= 1,
                _ => {}
            }
        }
        depth <= 0
    }
}

/// The values of some text that starts at line `start`. There are none in what is better read a line
/// at a time: one row, the arrays of another language, or a puzzle written as one vast number.
pub(super) fn parse(text: &str, start: usize) -> Result<Vec<Node>, ParseError> {
    let values = serde_json::Deserializer::from_str(text.trim_end().trim_end_matches([',', ';']));
    match values.into_iter().collect::<Result<Vec<Node>, _>>() {
        Ok(nodes) if nodes.iter().any(|node| node.as_row().is_none()) => Ok(nodes),
        Err(error) if text.contains("\":") && !error.is_data() => {
            let (line, at) = (error.line().max(1) - 1, error.column().max(1) - 1);
            let place =
                Place::new(start + line, text.split('\n').nth(line).unwrap_or(""), at..at + 1);
            let message = error.to_string();
            let reason = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
            Err(ParseError::new(format!("this JSON cannot be read: {reason}")).at(place))
        }
        _ => Ok(Vec::new()),
    }
}

// `serde_json`'s own tree would sort an object's keys, and keep only the last of two that are alike.
impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        self.visit_str("")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Node, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Node, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Node, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Node, E> {
        if value > 1e30 {
            return Err(E::custom("a number this long loses its digits"));
        }
        self.visit_str(&if value.fract() == 0.0 { value.to_string() } else { "fraction".into() })
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| parts.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Node::Record)
    }
}
