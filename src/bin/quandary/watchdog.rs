//! Ending on time, whatever the command is doing.
//!
//! A signal or the time limit first ends the budget, which lets the work stop in good order and save
//! what it has. But a thread may be waiting on a pipe, or be deep in something that cannot pause. So
//! after a short grace the watchdog keeps what is sound in the [drafts](crate::drafts), says why it is
//! stopping, and ends the process itself.

use crate::failure::Failure;
use crate::{drafts, progress, report};
use quandary::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const GLANCE: Duration = Duration::from_millis(20);
/// With [`LAST_WORDS`], this leaves the system time to free the memory within a second.
const GRACE: Duration = Duration::from_millis(600);
/// How long standard error may take the last message. It too may be a pipe that nobody reads.
const LAST_WORDS: Duration = Duration::from_millis(100);
/// Signals this close together are one request: `timeout` sends two.
const ECHO: Duration = Duration::from_millis(250);

static IS_SAVING: AtomicBool = AtomicBool::new(false);
static TIDY: OnceLock<fn()> = OnceLock::new();

/// Sets `cancel` on a signal, and ends the process soon after that or the deadline.
pub fn start(cancel: &Arc<AtomicBool>, deadline: Option<Instant>) {
    let (began, signalled) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    for signal in heeded_signals() {
        // Without a handler, the signal still ends the program.
        let _ = signal_hook::flag::register(signal, Arc::clone(cancel));
        let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
    }
    let _ = thread::Builder::new().spawn(move || end(wait(began, deadline, &signalled)));
}

/// Says that from here on the command is saving work that would otherwise be lost. That may take a
/// tenth of the time that the work took, where this is longer than the usual grace.
pub fn allow_for_saving() {
    IS_SAVING.store(true, Ordering::Relaxed);
}

/// Has the terminal put back before the process is ended.
pub fn tidy_with(tidy: fn()) {
    TIDY.get_or_init(|| tidy);
}

/// Returns once the command has had its grace, or a second signal says not to wait.
fn wait(began: Instant, deadline: Option<Instant>, signalled: &AtomicBool) -> Stop {
    let mut first_signal = None;
    loop {
        thread::sleep(GLANCE);
        let now = Instant::now();
        if signalled.swap(false, Ordering::Relaxed) && now - *first_signal.get_or_insert(now) > ECHO
        {
            return Stop::Cancelled;
        }
        let Some(asked) = first_signal.into_iter().chain(deadline).min() else { continue };
        let for_saving =
            IS_SAVING.load(Ordering::Relaxed).then(|| asked.duration_since(began) / 10);
        if now.duration_since(asked) > GRACE.max(for_saving.unwrap_or_default()) {
            return if first_signal.is_some() { Stop::Cancelled } else { Stop::Time };
        }
    }
}

fn end(stop: Stop) {
    drafts::salvage(|| {
        let (said, heard) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || {
            TIDY.get().into_iter().for_each(|tidy| tidy());
            progress::clear();
            report::failure(&stop.into());
            report::deferred();
            said.send(())
        });
        let _ = heard.recv_timeout(LAST_WORDS);
        // An ordinary exit would flush standard output, and might wait for ever.
        signal_hook::low_level::exit(Failure::from(stop).status() as c_int);
    });
}

/// A signal that was ignored when the program started stays so, as `nohup` and a script's `&` intend.
/// Only Linux says which those are without `unsafe`. Elsewhere a hang-up is left as it was found.
fn heeded_signals() -> Vec<c_int> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        #[cfg(unix)]
        Some(ignored) => {
            let signals = [signal_hook::consts::SIGHUP, SIGINT, SIGTERM];
            signals.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).collect()
        }
        _ => vec![SIGINT, SIGTERM],
    }
}
