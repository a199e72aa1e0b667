//! A handout as a web page. Without its script, and on paper, it shows every step.

use super::{Handout, heading, parts};
use crate::sudoku::{Lesson, Step};
use crate::svg::escaped;

pub(super) fn page(handout: &Handout) -> String {
    let (title, mut options, mut sections) =
        (escaped(&handout.title()), String::new(), String::new());
    for (index, ((before, step), picture)) in
        handout.slides.iter().zip(handout.pictures()).enumerate()
    {
        let heading = escaped(&heading(index, step.as_ref()));
        // The steps that are more than a single can be jumped between.
        let key = if step.as_ref().is_some_and(|step| step.pattern().is_empty()) {
            ""
        } else {
            " class=\"key\""
        };
        options += &format!("<option>{heading}</option>");
        sections += &format!(
            "<section id=\"step-{}\"{key}>\n<figure role=\"img\" aria-label=\"The grid: {heading}\">{picture}</figure>\n\
             <div><h2>{heading}</h2>\n{}</div>\n</section>\n",
            index + 1,
            step.as_ref().map(|step| words(before, step)).unwrap_or_default()
        );
    }
    let rules =
        String::from_iter(handout.rules().iter().map(|rule| format!("<li>{}</li>", escaped(rule))));
    let rules = if rules.is_empty() {
        rules
    } else {
        format!("<details><summary>Rules</summary><ul>{rules}</ul></details>")
    };
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{}</style>
<header><h1 dir="auto">{title}</h1>{rules}
<nav hidden><button id="back">← Back</button><select aria-label="Step">{options}</select><button id="on">Next →</button>
<button id="skip">Skip singles</button><small>← and → step; with Shift, they skip singles.</small></nav></header>
<main aria-live="polite">
{sections}</main>
<script type="module">
{}</script>
</html>
"#,
        include_str!("steps.css"),
        include_str!("steps.mjs")
    )
}

fn words(before: &Lesson, step: &Step) -> String {
    let notation = step
        .notation()
        .map(|it| format!("<p><code>{}</code></p>\n", escaped(it).replace('-', "-<wbr>")));
    let parts = String::from_iter(
        parts(before, step).iter().map(|part| format!("<li>{}</li>", escaped(part))),
    );
    let links = step
        .links()
        .iter()
        .map(|link| format!("<li style=\"--depth:{}\">{}</li>\n", link.depth, escaped(&link.text)));
    format!(
        "<p class=\"what\">{}</p>\n<p>{}</p>\n{}<ul>{parts}</ul>\n<ol>{}</ol>",
        escaped(step.technique().description()),
        escaped(&step.to_string()),
        notation.unwrap_or_default(),
        String::from_iter(links)
    )
}
