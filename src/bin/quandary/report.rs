//! Errors and notes on standard error.

use crate::drafts::lock;
use crate::failure::Failure;
use crate::progress;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use quandary::{ParseError, Stop};
use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn failure(failure: &Failure) {
    match failure {
        _ if failure.is_closed_pipe() => {}
        Failure::Usage(message) | Failure::Unsolvable(message) | Failure::GaveUp(message) => {
            titled(Level::ERROR, message)
        }
        Failure::Parse(name, error) => placed(Level::ERROR, name, error),
        Failure::Read(name, error) => titled(Level::ERROR, &format!("cannot read {name}: {error}")),
        Failure::Write(error) => titled(Level::ERROR, &error.to_string()),
        Failure::Stopped(Stop::Cancelled) => note("interrupted"),
        Failure::Stopped(stop) => {
            let flag = match stop {
                Stop::Time => "; `--time-limit` sets it",
                Stop::Memory => "; `--memory` sets it",
                _ => "",
            };
            titled(Level::ERROR, &format!("{stop} before the answer was known{flag}"));
        }
    }
}

pub fn note(message: &str) {
    titled(Level::NOTE, message);
}

static DEFERRED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Keeps a note until the command ends, so that the caller never blocks on standard error.
pub fn later(message: String) {
    lock(&DEFERRED).push(message);
}

pub fn deferred() {
    let notes = std::mem::take(&mut *lock(&DEFERRED));
    notes.iter().for_each(|message| note(message));
}

/// Writes text as it is. Anything in it from the user must have been through [`printable`].
pub fn plain(text: &str) {
    // If standard error is closed, there is nobody left to tell.
    let _ = progress::above(|| anstream::stderr().write_all(text.as_bytes()));
}

fn titled(level: Level, message: &str) {
    render(Group::with_title(level.primary_title(printable(message))));
}

pub fn warning(name: &str, warning: &ParseError) {
    placed(Level::WARNING, name, warning);
}

fn placed(level: Level, name: &str, error: &ParseError) {
    /// After this many, errors take a line each.
    const SHOWN_IN_FULL: usize = 20;
    static SHOWN: AtomicUsize = AtomicUsize::new(0);

    let (name, message) = (printable(name), printable(error.message()));
    let mut group = match error.place() {
        None => Group::with_title(level.primary_title(format!("{name}: {message}"))),
        Some(place)
            if level == Level::ERROR && SHOWN.fetch_add(1, Ordering::Relaxed) >= SHOWN_IN_FULL =>
        {
            return plain(&format!(
                "error: {name}:{}:{}: {message}\n",
                place.line(),
                place.column()
            ));
        }
        Some(place) => {
            let (text, span) = (place.text(), place.span());
            let span = printable(&text[..span.start]).len()..printable(&text[..span.end]).len();
            let snippet = Snippet::source(printable(text)).line_start(place.line()).path(name);
            level
                .primary_title(message)
                .element(snippet.annotation(AnnotationKind::Primary.span(span)))
        }
    };
    if let Some(help) = error.help() {
        group = group.element(Level::HELP.message(printable(help)));
    }
    render(group);
}

fn render(group: Group) {
    plain(&(Renderer::styled().render(&[group]) + "\n"));
}

/// A user's text with control characters and bidirectional overrides replaced, so it is safe to print.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() && c != '\t' || reorders(c), "\u{fffd}")
}
