//! The ways in which a command ends.

use quandary::search::GaveUp;
use quandary::{ParseError, Stop};
use std::io;

/// The exit status. Of several, the highest is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    NoSolution = 1,
    BadInput = 2,
    Stopped = 3,
    Interrupted = 130,
}

#[derive(Debug)]
pub enum Failure {
    /// The arguments do not make sense.
    Usage(String),
    /// An input, by name, is not what it should be.
    Parse(String, ParseError),
    /// An input, by name, could not be read.
    Read(String, io::Error),
    /// The results could not be written. The error says where to.
    Write(io::Error),
    /// A puzzle that had to have one solution has none, or several.
    Unsolvable(String),
    /// A limit other than the budget left the answer unknown.
    GaveUp(String),
    Stopped(Stop),
}

impl Failure {
    /// An input that gave up waiting carries the [`Stop`] inside its error.
    pub fn reading(name: &str, error: io::Error) -> Self {
        error.downcast().map_or_else(|error| Self::Read(name.to_owned(), error), Self::Stopped)
    }

    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub fn status(&self) -> Status {
        match self {
            _ if self.is_closed_pipe() => Status::Done,
            Self::Stopped(Stop::Cancelled) => Status::Interrupted,
            Self::Stopped(_) | Self::GaveUp(_) => Status::Stopped,
            Self::Unsolvable(_) => Status::NoSolution,
            _ => Status::BadInput,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<GaveUp> for Failure {
    fn from(gave_up: GaveUp) -> Self {
        match gave_up {
            GaveUp::Paused(stop) => Self::Stopped(stop),
            GaveUp::Incomplete => Self::GaveUp(gave_up.to_string()),
        }
    }
}
