//! Ending on time, whatever the command is doing.
//!
//! A signal or the time limit first ends the budget, which lets the work stop in good order and save
//! what it has. But a thread may be blocked on a pipe, or in a computation that cannot pause. So
//! after a short grace period the watchdog salvages what it can of the unfinished output files (see
//! [drafts](crate::drafts)), says why it is stopping, and ends the process itself.

use crate::failure::Failure;
use crate::{drafts, progress, report};
use quandary::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long the command has to stop by itself. With [`MESSAGE_TIMEOUT`], this leaves the system time
/// to free the memory within a second.
const GRACE: Duration = Duration::from_millis(600);
/// How long to wait for the last message to be written. Standard error may be a pipe that nobody reads.
const MESSAGE_TIMEOUT: Duration = Duration::from_millis(100);
/// Signals this close together are one request: `timeout` sends two.
const DEBOUNCE: Duration = Duration::from_millis(250);

static IS_SAVING: AtomicBool = AtomicBool::new(false);
static TIDY: OnceLock<fn()> = OnceLock::new();

/// Sets `cancel` on a signal, and ends the process soon after that or the deadline.
pub fn start(cancel: &Arc<AtomicBool>, deadline: Option<Instant>) {
    let (began, signalled) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    for signal in signals_to_handle() {
        // Without a handler, the signal still ends the program.
        let _ = signal_hook::flag::register(signal, Arc::clone(cancel));
        let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
    }
    let _ = thread::Builder::new().spawn(move || end(wait(began, deadline, &signalled)));
}

/// Says that from here on the command is saving work that would otherwise be lost. The grace period
/// becomes a tenth of the time spent working, if that is longer than [`GRACE`].
pub fn allow_for_saving() {
    IS_SAVING.store(true, Ordering::Relaxed);
}

/// Registers a function that restores the terminal before the watchdog ends the process.
pub fn tidy_with(tidy: fn()) {
    TIDY.get_or_init(|| tidy);
}

/// Returns once the command has had its grace, or a second signal says not to wait.
fn wait(began: Instant, deadline: Option<Instant>, signalled: &AtomicBool) -> Stop {
    let mut first_signal = None;
    loop {
        thread::sleep(POLL_INTERVAL);
        let now = Instant::now();
        if signalled.swap(false, Ordering::Relaxed)
            && now - *first_signal.get_or_insert(now) > DEBOUNCE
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
        let _ = heard.recv_timeout(MESSAGE_TIMEOUT);
        // An ordinary exit would flush standard output, and might wait for ever.
        signal_hook::low_level::exit(Failure::from(stop).status() as c_int);
    });
}

/// The signals to handle. One that was ignored when the program started stays ignored, as `nohup` and
/// a script's `&` intend. Only Linux reveals those without `unsafe`; elsewhere SIGHUP is left alone.
fn signals_to_handle() -> Vec<c_int> {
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
