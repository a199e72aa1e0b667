//! The one line of progress, drawn on standard error if that is a terminal.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Starts counting `things`, out of a total if one is known. Quick work never shows the line.
pub fn start(things: &'static str, total: Option<u64>) {
    let template = match total {
        Some(_) => "{bar:30} {human_pos}/{human_len} {prefix}, {eta} left {msg}",
        None => "{spinner} {elapsed}, {prefix}: {human_pos} {msg}",
    };
    show(template, things, total);
}

/// Starts a line for work that has nothing to count.
pub fn start_waiting(doing: &'static str) {
    show("{spinner} {elapsed}, {prefix} {msg}", doing, None);
}

fn show(template: &str, things: &'static str, total: Option<u64>) {
    const INITIAL_DELAY: Duration = Duration::from_millis(500);
    if !io::stderr().is_terminal() {
        return;
    }
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let hidden = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
    let bar = BAR.get_or_init(|| hidden.with_style(style).with_prefix(things));
    std::thread::spawn(|| {
        std::thread::sleep(INITIAL_DELAY);
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
}

pub fn is_shown() -> bool {
    BAR.get().is_some()
}

/// Puts a message at the end of the line.
pub fn say(message: String) {
    if let Some(bar) = BAR.get() {
        bar.set_message(message);
    }
}

pub fn advance(things: u64) {
    if let Some(bar) = BAR.get() {
        bar.inc(things);
    }
}

/// Writes to the terminal without the line getting in the way.
pub fn above<T>(write: impl FnOnce() -> T) -> T {
    match BAR.get() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub fn clear() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}
