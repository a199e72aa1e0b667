//! A puzzle from TOML, with every mistake pointed at.

use super::Puzzle;
use super::puzzle::{Kind, KindId, Rule};
use crate::ParseError;
use crate::text::{UNDECODED, folded, look_up, place_in};
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const MOST_KINDS: usize = 1000;
const MOST_RULES: usize = 10_000;
pub(super) const MOST_PLACES: usize = 16;
pub(super) const LARGEST_NUMBER: u64 = 1_000_000;
const LONGEST_TEXT: usize = 1 << 20;

type Value<'a> = Spanned<DeValue<'a>>;
type Name<'a> = (&'a str, Range<usize>);

impl FromStr for Puzzle {
    type Err = ParseError;

    /// Reads a puzzle's TOML.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > LONGEST_TEXT {
            return Err(ParseError::new("a puzzle may be at most 1 MiB long"));
        }
        let text = crate::text::lines(text).collect::<Vec<_>>().join("\n");
        let file = File(&text);
        let table = DeTable::parse(&text)
            .map_err(|error| file.error(error.message(), error.span().unwrap_or(0..0)))?;
        file.puzzle(table.get_ref())
    }
}

struct File<'a>(&'a str);

impl File<'_> {
    fn error(&self, message: impl Into<String>, span: Range<usize>) -> ParseError {
        ParseError::new(message).at(place_in(self.0, span))
    }

    fn puzzle(&self, table: &DeTable) -> Result<Puzzle, ParseError> {
        let [capacity, rowers, routes, items, rules, title] =
            self.keys(table, ["capacity", "rowers", "routes", "items", "rule", "title"])?;
        let missing = |key: &str, example: &str| {
            ParseError::new(format!("expected `{key}`, and found none"))
                .with_help(format!("add a line such as `{example}`"))
        };
        let mut kinds =
            self.kinds(items.ok_or_else(|| missing("items", "items = [\"farmer\", \"goat\"]"))?)?;
        let capacity = self.number(
            capacity.ok_or_else(|| missing("capacity", "capacity = 2"))?,
            1..=LARGEST_NUMBER * LARGEST_NUMBER,
        )?;
        if let Some(rowers) = rowers {
            let rowers = self.kind_ids(rowers, &kinds)?;
            kinds.iter_mut().enumerate().for_each(|(id, kind)| kind.rows = rowers.contains(&id));
        }
        let rules = rules.map_or(&[][..], list);
        if let Some(extra) = rules.get(MOST_RULES) {
            return Err(
                self.error(format!("a puzzle may have at most {MOST_RULES} rules"), extra.span())
            );
        }
        let rules = rules.iter().map(|rule| self.rule(rule, &kinds)).collect::<Result<_, _>>()?;
        let title =
            title.map(|title| self.text(title)).transpose()?.map(|title| title.0.to_owned());
        let mut puzzle = Puzzle {
            title,
            kinds,
            capacity,
            places: vec!["left".into(), "right".into()],
            routes: vec![[0, 1]],
            rules,
        };
        routes.map_or(Ok(()), |routes| self.routes(routes, &mut puzzle))?;
        Ok(puzzle)
    }

    /// The values of some keys, in any case. Any other key is an error.
    fn keys<'t, 'i, const N: usize>(
        &self,
        table: &'t DeTable<'i>,
        known: [&str; N],
    ) -> Result<[Option<&'t Value<'i>>; N], ParseError> {
        let mut values = [None; N];
        for (key, value) in table {
            let index = look_up(key.get_ref(), "key", known.into_iter())
                .map_err(|error| error.at(place_in(self.0, key.span())))?;
            if values[index].replace(value).is_some() {
                return Err(self.error(format!("`{}` is given twice", known[index]), key.span()));
            }
        }
        Ok(values)
    }

    fn number(&self, value: &Value, range: RangeInclusive<u64>) -> Result<u64, ParseError> {
        let number = value
            .get_ref()
            .as_integer()
            .and_then(|number| u64::from_str_radix(number.as_str(), number.radix()).ok());
        let expected = || {
            self.error(
                format!("expected a whole number from {} to {}", range.start(), range.end()),
                value.span(),
            )
        };
        number.filter(|number| range.contains(number)).ok_or_else(expected)
    }

    fn name<'t>(&self, value: &'t Value) -> Result<Name<'t>, ParseError> {
        self.legible(self.text(value)?)
    }

    /// Refuses a name with bytes that are not UTF-8: two names that differed only there would be merged.
    fn legible<'t>(&self, (name, span): Name<'t>) -> Result<Name<'t>, ParseError> {
        if name.contains(UNDECODED) {
            return Err(self.error("this name has a character that cannot be read", span));
        }
        Ok((name, span))
    }

    fn text<'t>(&self, value: &'t Value) -> Result<Name<'t>, ParseError> {
        let name = value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.error("expected a name in quotes", value.span()))?;
        self.checked((name, value.span()))
    }

    fn checked<'t>(&self, (name, span): Name<'t>) -> Result<Name<'t>, ParseError> {
        if !is_name(name) {
            return Err(
                self.error("expected a name of 1 to 200 bytes, with no control characters", span)
            );
        }
        Ok((name.trim(), span))
    }

    fn kinds(&self, items: &Value) -> Result<Vec<Kind<String>>, ParseError> {
        let mut entries: Vec<(Name, Option<&Value>)> = match items.get_ref() {
            DeValue::Table(table) => table
                .iter()
                .map(|(key, value)| {
                    Ok((self.legible(self.checked((key.get_ref(), key.span()))?)?, Some(value)))
                })
                .collect(),
            _ => list(items)
                .iter()
                .map(|name| Ok((self.name(name)?, None)))
                .collect::<Result<_, ParseError>>(),
        }?;
        entries.sort_by_key(|((_, span), _)| span.start);
        let mut kinds: Vec<Kind<String>> = Vec::new();
        for ((name, span), details) in entries {
            let wanted = folded(name);
            let known = kinds.iter().position(|kind| folded(&kind.name) == wanted);
            match (known, details) {
                (Some(known), None) => kinds[known].count += 1,
                (Some(_), Some(_)) => {
                    return Err(self.error(format!("`{name}` is listed twice"), span));
                }
                (None, _) if kinds.len() == MOST_KINDS => {
                    return Err(self.error(
                        format!("a puzzle may have at most {MOST_KINDS} kinds of item"),
                        span,
                    ));
                }
                (None, None) => kinds.push(Kind::single(name.to_owned())),
                (None, Some(details)) => kinds.push(self.kind(name, details)?),
            }
        }
        if kinds.is_empty() {
            Err(self.error("expected at least one item", items.span()))
        } else {
            Ok(kinds)
        }
    }

    fn kind(&self, name: &str, details: &Value) -> Result<Kind<String>, ParseError> {
        let table = details.get_ref().as_table().ok_or_else(|| {
            let error = self.error(
                "expected `{}`, or a table such as `{ count = 3, weight = 2, time = 5 }`",
                details.span(),
            );
            error.with_help(
                "every line below `[items]` is an item, so the puzzle's own keys go above it",
            )
        })?;
        let [count, weight, time] = self.keys(table, ["count", "weight", "time"])?;
        let number = |value: Option<&Value>, least| {
            value.map_or(Ok(1), |value| self.number(value, least..=LARGEST_NUMBER))
        };
        Ok(Kind {
            count: number(count, 1)? as u32,
            weight: number(weight, 0)?,
            time: number(time, 0)?,
            ..Kind::single(name.to_owned())
        })
    }

    fn kind_ids(&self, names: &Value, kinds: &[Kind<String>]) -> Result<Vec<KindId>, ParseError> {
        let id = |value| {
            let (name, span) = self.name(value)?;
            look_up(name, "item", kinds.iter().map(|kind| &*kind.name))
                .map_err(|error| error.at(place_in(self.0, span)))
        };
        let mut ids = list(names).iter().map(id).collect::<Result<Vec<_>, _>>()?;
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    fn rule(&self, rule: &Value, kinds: &[Kind<String>]) -> Result<Rule, ParseError> {
        let malformed = || {
            self.error("a rule needs `never`, and one of `with` and `outnumbered_by`", rule.span())
        };
        let table = rule.get_ref().as_table().ok_or_else(malformed)?;
        let [never, with, outnumbered_by, unless, in_boat] =
            self.keys(table, ["never", "with", "outnumbered_by", "unless", "in_boat"])?;
        let truth = |value: &Value| {
            value
                .get_ref()
                .as_bool()
                .ok_or_else(|| self.error("expected `true` or `false`", value.span()))
        };
        Ok(Rule {
            never: self.kind_ids(never.ok_or_else(malformed)?, kinds)?,
            others: self.kind_ids(with.xor(outnumbered_by).ok_or_else(malformed)?, kinds)?,
            by_number: outnumbered_by.is_some(),
            unless: unless.map_or(Ok(Vec::new()), |unless| self.kind_ids(unless, kinds))?,
            in_boat: in_boat.map_or(Ok(true), truth)?,
        })
    }

    fn routes(&self, routes: &Value, puzzle: &mut Puzzle) -> Result<(), ParseError> {
        let route = |route| match list(route) {
            [a, b] => Ok([self.name(a)?, self.name(b)?].map(|(name, span)| (folded(name), span))),
            _ => Err(self.error(
                "expected a pair of places, such as `[\"left\", \"island\"]`",
                route.span(),
            )),
        };
        let pairs = list(routes).iter().map(route).collect::<Result<Vec<_>, _>>()?;
        for (name, span) in pairs.iter().flatten() {
            if puzzle.places.contains(name) {
                continue;
            }
            // A place that is on only one route, and is one edit from another's name, is likely a typo.
            let others = pairs.iter().flatten().map(|end| &end.0).chain(&puzzle.places);
            let is_alone = others.clone().filter(|&other| other == name).count() == 1;
            let is_typo = |other: &&String| {
                name.len() > 3
                    && !name.ends_with(|c: char| c.is_ascii_digit())
                    && strsim::osa_distance(name, other) == 1
            };
            if let Some(meant) = others.clone().find(is_typo).filter(|_| is_alone) {
                return Err(self
                    .error(format!("no other route reaches `{name}`"), span.clone())
                    .with_help(format!("did you mean `{meant}`?")));
            } else if puzzle.places.len() == MOST_PLACES {
                return Err(self.error(
                    format!("a puzzle may have at most {MOST_PLACES} places"),
                    span.clone(),
                ));
            }
            puzzle.places.insert(puzzle.places.len() - 1, name.clone());
        }
        if let Some(end) = ["left", "right"]
            .into_iter()
            .find(|end| !pairs.iter().flatten().any(|place| place.0 == *end))
        {
            return Err(self.error(
                format!("no route reaches `{end}`; all start at `left` and must end at `right`"),
                routes.span(),
            ));
        }
        puzzle.routes.clear();
        for pair in pairs {
            let [a, b] = pair
                .each_ref()
                .map(|(name, _)| puzzle.places.iter().take_while(|&place| place != name).count());
            if a == b {
                return Err(self.error("a route must join two different places", pair[1].1.clone()));
            }
            puzzle.routes.push([a.min(b), a.max(b)]);
        }
        puzzle.routes.sort_unstable();
        puzzle.routes.dedup();
        Ok(())
    }
}

pub(super) fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.len() <= 200 && !text.contains(char::is_control)
}

/// An array's values. Anything else is a list of one.
fn list<'t, 'i>(value: &'t Value<'i>) -> &'t [Value<'i>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
}
