//! Rows of styled characters, and the terminal that shows them.

use anstyle::Style;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use std::io::{self, Write};
use unicode_width::UnicodeWidthChar;

pub type Row = Vec<(char, Style)>;

/// A text, cut or padded to fill exactly this many columns.
pub fn row(text: &str, style: Style, width: usize) -> Row {
    let mut left = width;
    let fits =
        |c: &char| left.checked_sub(c.width().unwrap_or(1)).map(|rest| left = rest).is_some();
    let mut row: Row = text.chars().take_while(fits).map(|c| (c, style)).collect();
    row.resize(row.len() + left, (' ', style));
    row
}

/// The whole terminal, with the mouse. It is put back when this is dropped, or on a panic.
pub struct Screen {
    shown: Vec<Row>,
    size: (u16, u16),
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let screen = Self { shown: Vec::new(), size: (0, 0) };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Hide, EnableMouseCapture)?;
        // An old Windows console cannot mark what is pasted, and is otherwise usable.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    /// Shows what `draw` gives for the terminal's present size. Only rows that have changed are sent.
    pub fn show(&mut self, draw: impl FnOnce((u16, u16)) -> Vec<Row>) -> io::Result<()> {
        let (size, mut out) = (terminal::size()?, Vec::new());
        if std::mem::replace(&mut self.size, size) != size {
            self.shown.clear();
            queue!(out, Clear(ClearType::All))?;
        }
        let rows = draw(size);
        for (y, row) in rows.iter().enumerate().filter(|&(y, row)| self.shown.get(y) != Some(row)) {
            queue!(out, MoveTo(0, y as u16))?;
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let (style, text) = (run[0].1, String::from_iter(run.iter().map(|glyph| glyph.0)));
                write!(out, "{style}{text}{style:#}")?;
            }
        }
        self.shown = rows;
        io::stdout().write_all(&out).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Each part is tried even if another fails.
pub fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = terminal::disable_raw_mode();
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
}
