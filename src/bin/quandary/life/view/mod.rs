//! `quandary life view`: the full-screen player and editor.
//!
//! [`app`] holds the state, [`keys`] changes it, and [`draw`] lays it out; none of them waits for
//! anything. Generations are run by a [`worker`] thread, so the keys answer however slow a step is.

mod app;
mod camera;
mod disk;
mod draw;
mod keys;
mod screen;
mod selection;
#[cfg(test)]
mod tests;
mod worker;

use super::files::PatternArgs;
use crate::context::Context;
use crate::failure::Failure;
use app::App;
use crossterm::event::{self, Event};
use quandary::life::Pattern;
use screen::Screen;
use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// Play with a pattern, full screen; `?` shows the keys
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life view
  quandary life view gosper-glider-gun
  quandary life view --rule HighLife:T200,120 soup.rle")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
}

enum Message {
    Input(io::Result<Event>),
    Done(worker::Done),
    Answer(worker::Answer),
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    if !context.out.is_terminal() {
        return Err(Failure::Usage(
            "`life view` needs a terminal; `life run` and `life render` do not".into(),
        ));
    }
    let mut pattern = Pattern::default();
    if args.pattern.pattern.is_some() || !io::stdin().is_terminal() {
        pattern = args.pattern.load(context)?;
    } else if let Some(world) = args.pattern.rule {
        pattern.set_world(world).map_err(|error| Failure::Usage(error.to_string()))?;
    }
    let mut screen = Screen::open()?;
    crate::watchdog::tidy_with(screen::restore);
    let mut app = App::new(
        pattern,
        crossterm::terminal::size()?,
        context.given_seed.unwrap_or_else(crate::context::fresh_seed),
    );
    app.has_colour = context.out.paint().is_on();

    let (sender, messages) = mpsc::channel();
    let jobs = worker::start(sender.clone(), context.budget.clone(), context.threads);
    let answers = sender.clone();
    std::thread::spawn(move || while sender.send(Message::Input(event::read())).is_ok() {});
    let mut has_changed = true;
    while !app.has_quit {
        context.budget.check()?;
        if let Some(job) = app.next_job(Instant::now()) {
            has_changed |= !app.is_playing;
            let _ = jobs.send(job);
        }
        if let Some(inquiry) = app.inquiry.take() {
            let (answers, budget) = (answers.clone(), context.budget.clone());
            std::thread::spawn(move || answers.send(Message::Answer(inquiry.answer(&budget))).ok());
        }
        if std::mem::take(&mut has_changed) {
            screen.show(|size| draw::screen(&app, size))?;
        }
        // A signal sends no message, so even an idle viewer checks its budget now and then.
        let wait = app
            .wake_at()
            .map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        for message in messages
            .recv_timeout(wait.min(Duration::from_millis(250)))
            .into_iter()
            .chain(messages.try_iter().take(100))
        {
            has_changed = true;
            match message {
                Message::Input(event) => keys::handle(&mut app, event?),
                Message::Done(done) => app.finish_job(done),
                Message::Answer(answer) => app.hear(answer),
            }
        }
    }
    Ok(())
}
