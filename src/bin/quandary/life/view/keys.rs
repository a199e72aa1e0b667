//! What each key, click and paste does.

use super::app::{App, Mode, Question};
use super::camera::{Camera, Point};
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use quandary::life::{self, World};
use std::path::Path;

pub const HELP: [(&str, &str); 19] = [
    ("space", "play or pause"),
    ("n  b", "step; step back"),
    ("]  [", "faster; slower"),
    ("g", "go to a generation (Esc gives up)"),
    ("arrows, hjkl", "move the cursor"),
    ("Shift+arrows, HJKL", "pan"),
    ("Enter, click", "toggle a cell"),
    ("u  U", "undo; redo"),
    ("v  V, right drag", "select, to copy or cut; select all"),
    ("P", "paste; then r turns, x and y flip"),
    ("i", "identify the selection, or all"),
    ("+  -, wheel", "zoom in; zoom out"),
    ("f  F", "fit to the pattern; follow it"),
    ("c  r", "clear; fill at random"),
    ("p, or paste RLE", "take a pattern to place"),
    ("R", "change the rule"),
    ("t  >  <", "torus or plane; grow it; shrink it"),
    ("o  s", "open a file; save"),
    ("q", "quit"),
];

pub fn handle(app: &mut App, event: Event) {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            app.message.clear();
            press(app, key);
        }
        Event::Mouse(mouse) => click(app, mouse),
        Event::Paste(text) => match &mut app.mode {
            Mode::Prompt(_, typed) => {
                typed.extend(text.chars().filter(|c| !c.is_control()).take(1000))
            }
            _ => app.pick_up(&text),
        },
        Event::Resize(width, height) => {
            app.camera.size = (width, height.saturating_sub(App::STATUS_ROWS))
        }
        _ => {}
    }
}

fn press(app: &mut App, key: KeyEvent) {
    use KeyCode::{Backspace, Char, Delete, Down, Enter, Esc, Up};
    let mode = std::mem::replace(&mut app.mode, Mode::Normal);
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        return if key.code == Char('c') {
            quit(app, mode == Mode::ConfirmQuit)
        } else {
            app.mode = mode
        };
    }
    let last = life::built_in().count() - 1;
    match (mode, key.code) {
        (Mode::Normal, _) => command(app, key),
        (Mode::ConfirmQuit, Char('y' | 'Y')) => quit(app, true),
        (Mode::ConfirmQuit, Char('s')) => app.mode = Mode::Prompt(Question::Save, String::new()),
        (Mode::ConfirmReplace(name), Char('y' | 'Y')) => app.save(&name),
        (Mode::Help | Mode::Identified(_) | Mode::ConfirmQuit | Mode::ConfirmReplace(_), _)
        | (_, Esc)
        | (Mode::List(_), Char('q')) => {}
        (Mode::Prompt(question, text), Enter) => answer(app, question, text.trim()),
        (Mode::Prompt(question, mut text), code) => {
            match code {
                Char(c) => text.push(c),
                Backspace => _ = text.pop(),
                _ => {}
            }
            app.mode = Mode::Prompt(question, text);
        }
        (Mode::List(at), Enter) => {
            app.pick_up(life::built_in().nth(at).map_or("", |known| known.2))
        }
        (Mode::List(at), Up | Char('k')) => {
            app.mode = Mode::List(at.checked_sub(1).unwrap_or(last))
        }
        (Mode::List(at), Down | Char('j')) => {
            app.mode = Mode::List(if at == last { 0 } else { at + 1 })
        }
        (waiting @ (Mode::List(_) | Mode::Identifying(_)), _) => app.mode = waiting,
        (Mode::Selecting(anchor), Char('c' | 'y') | Enter) => {
            app.take_selection(anchor, true, false)
        }
        (Mode::Selecting(anchor), Char('x')) => app.take_selection(anchor, true, true),
        (Mode::Selecting(anchor), Char('d') | Delete | Backspace) => {
            app.take_selection(anchor, false, true)
        }
        (Mode::Selecting(anchor), Char('i')) => app.identify(Some(anchor)),
        (Mode::Selecting(_), Char('v')) => {}
        // Other edits would be of the whole pattern, which is not what was meant.
        (selecting @ Mode::Selecting(_), Char(key)) if !"hjklHJKL+=-_VPq?".contains(key) => {
            app.mode = selecting
        }
        (Mode::Placing(cells), Enter) => app.place(&cells),
        (Mode::Placing(cells), Char(turn @ ('r' | 'x' | 'y'))) => {
            let turned = |&(x, y): &Point| match turn {
                'r' => (-y, x),
                'x' => (-x, y),
                _ => (x, -y),
            };
            app.mode = Mode::Placing(cells.iter().map(turned).collect());
        }
        (holding @ (Mode::Placing(_) | Mode::Selecting(_)), _) => {
            app.mode = holding;
            command(app, key);
        }
    }
}

fn quit(app: &mut App, is_sure: bool) {
    if app.has_edits && !is_sure { app.mode = Mode::ConfirmQuit } else { app.has_quit = true }
}

fn command(app: &mut App, key: KeyEvent) {
    use KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
    let direction = match key.code {
        Left | Char('h' | 'H') => (-1, 0),
        Right | Char('l' | 'L') => (1, 0),
        Up | Char('k' | 'K') => (0, -1),
        Down | Char('j' | 'J') => (0, 1),
        _ => (0, 0),
    };
    match key.code {
        _ if direction != (0, 0) => {
            let pans =
                key.modifiers.contains(KeyModifiers::SHIFT) || matches!(key.code, Char('A'..='Z'));
            let reach = if pans { (app.camera.dots().height() / 4).max(1) } else { 1 };
            let offset = (direction.0 * reach, direction.1 * reach);
            (app.cursor, app.is_following) = (app.camera.moved(app.cursor, offset), false);
            if pans {
                app.camera.centre = app.camera.moved(app.camera.centre, offset)
            } else {
                app.camera.reveal(app.cursor)
            }
        }
        Char(' ') | Esc => {
            app.is_playing = key.code != Esc && !app.is_playing;
            app.cancel_job();
        }
        Char(way @ ('n' | 'b')) => {
            let (now, stride) = (app.heading_for(), app.stride());
            app.go_to(if way == 'n' { now + &stride } else { now.saturating_sub(&stride) });
            app.is_playing = false;
        }
        Char(change @ (']' | '[')) => {
            app.speed =
                if change == ']' { (app.speed + 1).min(205) } else { app.speed.saturating_sub(1) };
            app.cancel_job();
        }
        Char('+' | '=') => zoom(app, -1),
        Char('-' | '_') => zoom(app, 1),
        Char('f') => app.fit(),
        Char('F') => {
            app.is_following = !app.is_following;
            app.fit();
        }
        Enter => app.toggle(),
        Char('u') => app.undo(),
        Char('U') => app.redo(),
        Char('v') => app.select_from(app.cursor),
        Char('V') => app.select_all(),
        Char('P') => app.paste(),
        Char('i') => app.identify(None),
        Char('o') => app.mode = Mode::Prompt(Question::Open, String::new()),
        Char('c') => app.clear(),
        Char('r') => app.fill(0.35),
        Char('t') => app.switch_grid(),
        Char('>' | '.') => app.resize_torus(1),
        Char('<' | ',') => app.resize_torus(-1),
        Char('g') => app.mode = Mode::Prompt(Question::Generation, String::new()),
        Char('R') => app.mode = Mode::Prompt(Question::Rule, String::new()),
        Char('s') => app.mode = Mode::Prompt(Question::Save, String::new()),
        Char('p') => app.mode = Mode::List(0),
        Char('?') => app.mode = Mode::Help,
        Char('q') => quit(app, false),
        _ => {}
    }
}

fn zoom(app: &mut App, outwards: i32) {
    app.camera.zoom = app.camera.zoom.saturating_add_signed(outwards).min(Camera::FARTHEST);
    app.camera.centre = app.cursor;
}

fn answer(app: &mut App, question: Question, text: &str) {
    match question {
        _ if text.is_empty() || text == "-" => {}
        Question::Generation => match text.parse() {
            Ok(generation) => {
                app.is_playing = false;
                app.go_to(generation);
            }
            Err(error) => app.message = format!("{error}"),
        },
        Question::Rule => match text.parse::<World>() {
            Ok(world) if text.contains(':') => app.set_world(world),
            Ok(world) => app.set_world(World { rule: world.rule, ..app.pattern.world() }),
            Err(error) => app.message = error.message().into(),
        },
        Question::Open => app.open(&expanded(text)),
        Question::Save => {
            let text = expanded(text);
            let name =
                if Path::new(&text).extension().is_some() { text } else { format!("{text}.rle") };
            if Path::new(&name).exists() {
                app.mode = Mode::ConfirmReplace(name)
            } else {
                app.save(&name)
            }
        }
    }
}

/// A file's name, with `~/` as the home folder.
fn expanded(name: &str) -> String {
    let at_home = name.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or(name.into(), |(rest, home)| home.join(rest).display().to_string())
}

fn click(app: &mut App, mouse: MouseEvent) {
    let is_selecting = matches!(app.mode, Mode::Selecting(_));
    if mouse.row >= app.camera.size.1
        || !(is_selecting || matches!(app.mode, Mode::Normal | Mode::Placing(_)))
    {
        return;
    }
    let cell = app.camera.cell_at(mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Right) => {
            app.cursor = cell;
            app.select_from(cell);
        }
        MouseEventKind::Down(_) | MouseEventKind::Drag(_) if is_selecting => app.cursor = cell,
        MouseEventKind::Down(MouseButton::Left) => {
            app.cursor = cell;
            press(app, KeyCode::Enter.into());
        }
        MouseEventKind::Drag(MouseButton::Left) if cell != app.cursor => {
            app.cursor = cell;
            app.toggle();
        }
        MouseEventKind::Moved if matches!(app.mode, Mode::Placing(_)) => app.cursor = cell,
        MouseEventKind::ScrollUp => zoom(app, -1),
        MouseEventKind::ScrollDown => zoom(app, 1),
        _ => {}
    }
}
