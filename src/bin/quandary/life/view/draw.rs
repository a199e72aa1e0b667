//! The viewer's state as a screen.

use super::app::{App, Mode, Question};
use super::keys::HELP;
use super::screen::{Row, row};
use crate::report::printable;
use anstyle::{AnsiColor, Style};
use quandary::Natural;
use quandary::life::{self, Rect};

const LIVE: u8 = 1;
const HELD: u8 = 2;
const PLAIN: Style = Style::new();
const REVERSED: Style = Style::new().invert();

pub fn screen(app: &App, (width, height): (u16, u16)) -> Vec<Row> {
    let mut rows = cells(app, (width, height.saturating_sub(App::STATUS_ROWS)));
    let entry = |name: &str, what: &str| format!(" {name:20}{what}");
    match &app.mode {
        Mode::Identified(lines) => panel(
            &mut rows,
            " Identified ",
            &Vec::from_iter(lines.iter().map(|line| format!(" {line}"))),
            None,
        ),
        Mode::Help => panel(&mut rows, " Keys ", &HELP.map(|(keys, what)| entry(keys, what)), None),
        &Mode::List(at) => {
            let lines = Vec::from_iter(life::built_in().map(|(name, what, _)| entry(name, what)));
            panel(&mut rows, " Patterns ", &lines, Some(at));
        }
        _ => {}
    }
    rows.push(row(&status_line(app, width.into()), REVERSED, width.into()));
    rows.push(row(&printable(&hint_line(app)).replace('\t', " "), PLAIN, width.into()));
    rows.truncate(height.into());
    rows
}

/// Puts a framed list in the middle of some rows, scrolled to show the line that is selected.
fn panel(rows: &mut [Row], title: &str, lines: &[String], selected: Option<usize>) {
    let columns = rows.first().map_or(0, Vec::len);
    let inside = columns.min(59).checked_sub(2).zip(rows.len().min(lines.len() + 2).checked_sub(2));
    let Some((width, height)) = inside else { return };
    let framed = |[left, right]: [char; 2], text: &str, style| {
        [vec![(left, PLAIN)], row(text, style, width), vec![(right, PLAIN)]].concat()
    };
    let first = selected.map_or(0, |at| (at + 1).saturating_sub(height));
    let mut panel = vec![framed(['┌', '┐'], &format!("{title:─<width$}"), PLAIN)];
    for (at, line) in lines.iter().enumerate().skip(first).take(height) {
        panel.push(framed(['│'; 2], line, if Some(at) == selected { REVERSED } else { PLAIN }));
    }
    panel.push(framed(['└', '┘'], &"─".repeat(width), PLAIN));
    let (left, top) = ((columns - width - 2).div_ceil(2), (rows.len() - panel.len()).div_ceil(2));
    for (row, part) in rows[top..].iter_mut().zip(panel) {
        row[left..][..part.len()].copy_from_slice(&part);
    }
}

fn cells(app: &App, size: (u16, u16)) -> Vec<Row> {
    let camera = super::camera::Camera { size, ..app.camera };
    let (dots, (across, down), grid) =
        (camera.dots(), camera.density(), app.pattern.world().topology.extent());
    let mut marks = vec![0; (dots.width() * dots.height()) as usize];
    let index = |(u, v): (i128, i128)| {
        dots.contains(u, v).then(|| ((v - dots.top) * dots.width() + u - dots.left) as usize)
    };
    let mut mark = |dot, what| index(dot).into_iter().for_each(|at| marks[at] |= what);
    app.pattern.each_dot(dots, camera.scale(), |u, v| mark((u, v), LIVE));
    if let Mode::Placing(cells) = &app.mode {
        cells.iter().for_each(|cell| {
            mark(camera.dot_of((app.cursor.0 + cell.0, app.cursor.1 + cell.1)), HELD)
        });
    }

    let selection = match app.mode {
        Mode::Selecting(anchor) => {
            let [(a, b), (c, d)] = [anchor, app.cursor].map(|corner| camera.dot_of(corner));
            Some(Rect::new(a, b, 1, 1).union(Rect::new(c, d, 1, 1)))
        }
        _ => None,
    };

    let glyph = |x: u16, y: u16| {
        let (u, v) = (dots.left + i128::from(x) * across / 2, dots.top + i128::from(y) * down);
        // A character's dots, in the order of a braille pattern's bits.
        let offsets: &[(i128, i128)] =
            &[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
                [..[1, 2, 8][camera.zoom.min(2) as usize]];
        let here = || offsets.iter().map(|(du, dv)| (u + du, v + dv));
        let (bits, kinds) = here().enumerate().fold((0, 0), |(bits, kinds), (bit, dot)| {
            let mark = index(dot).map_or(0, |at| marks[at]);
            (bits | u32::from(mark != 0) << bit, kinds | mark)
        });
        let has_cursor = here().any(|dot| dot == camera.dot_of(app.cursor));
        let is_selected = selection.is_some_and(|dots| here().any(|(u, v)| dots.contains(u, v)));
        let (symbol, style) = match (camera.zoom, bits) {
            (0, _) if has_cursor => {
                (['[', ']'][usize::from(x) % 2], if bits > 0 { REVERSED } else { PLAIN })
            }
            (_, 0)
                if !here()
                    .any(|(u, v)| grid.contains(u << camera.scale(), v << camera.scale())) =>
            {
                ('░', PLAIN.dimmed())
            }
            (_, 0) if has_cursor => ('+', PLAIN),
            (_, 0) => (if is_selected { '·' } else { ' ' }, PLAIN),
            (0, _) => (if kinds == HELD { '▒' } else { '█' }, PLAIN),
            (1, _) => (['▀', '▄', '█'][bits as usize - 1], PLAIN),
            _ => (char::from_u32(0x2800 + bits).unwrap_or(' '), PLAIN),
        };
        let (style, colour) = match kinds {
            _ if has_cursor => (style.bold(), Some(AnsiColor::Yellow)),
            _ if is_selected => (style, Some(AnsiColor::Cyan)),
            0 => (style, None),
            LIVE => (style, Some(AnsiColor::Green)),
            _ => (style, Some(AnsiColor::Magenta)),
        };
        (symbol, style.fg_color(colour.filter(|_| app.has_colour).map(Into::into)))
    };
    (0..size.1).map(|y| (0..size.0).map(|x| glyph(x, y)).collect()).collect()
}

fn brief(number: &Natural) -> String {
    if number.to_f64() < 1e12 { number.to_string() } else { format!("{:.3e}", number.to_f64()) }
}

fn status_line(app: &App, width: usize) -> String {
    let state = if app.is_playing { "▶" } else { "‖" };
    let speed = if app.speed <= 16 {
        format!("{}/s", 1 << app.speed)
    } else {
        format!("2^{}/s", app.speed)
    };
    let zoom = match app.camera.scale() {
        0 => String::new(),
        scale => format!("  1:2^{scale}"),
    };
    let follows = if app.is_following { "  following" } else { "" };
    let text = format!(
        " {state} gen {}  pop {}  {}  {speed}{zoom}{follows}  ",
        brief(app.pattern.generation()),
        brief(&app.population),
        app.pattern.world()
    );
    let room = width.saturating_sub(text.chars().count() + 1).min(40);
    let trend = || app.trend.iter().skip(app.trend.len().saturating_sub(room)).copied();
    let (low, high) = (trend().fold(f64::MAX, f64::min), trend().fold(0.0, f64::max));
    let bar = |value: f64| {
        ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█']
            [(((value - low) / (high - low).max(1.0) * 7.0) as usize).min(7)]
    };
    text + &trend().map(bar).collect::<String>()
}

fn hint_line(app: &App) -> String {
    match &app.mode {
        Mode::Prompt(Question::Generation, text) => {
            format!(" Go to generation (1000, 1e9, 2^64): {text}_")
        }
        Mode::Prompt(Question::Rule, text) => {
            format!(" Rule (B36/S23, Seeds, B3/S23:K40*,20): {text}_")
        }
        Mode::Prompt(Question::Save, text) => {
            format!(" Save as (.rle, .mc, .cells, .lif): {text}_")
        }
        Mode::Prompt(Question::Open, text) => format!(" Open a file: {text}_"),
        Mode::ConfirmQuit => " Quit and lose your edits?  y quit  s save  n stay".into(),
        Mode::ConfirmReplace(name) => format!(" Replace {name}?  y yes  n no"),
        _ if !app.message.is_empty() => format!(" {}", app.message),
        Mode::Help | Mode::Identified(_) => " Any key closes this".into(),
        Mode::Identifying(_) => " Identifying; Esc gives up".into(),
        &Mode::Selecting(anchor) => {
            let cells = app.selection(anchor);
            format!(
                " {}x{}  c copy  x cut  d delete  i identify  Esc cancel",
                cells.width(),
                cells.height()
            )
        }
        Mode::List(_) => " ↑ ↓ choose  Enter take  Esc cancel".into(),
        Mode::Placing(_) => " arrows move  r turn  x y flip  Enter place  Esc cancel".into(),
        _ if !app.is_playing && app.heading_for() != app.pattern.generation() => {
            format!(" Working towards generation {}; Esc gives up", brief(app.heading_for()))
        }
        Mode::Normal => format!(
            " space play  n step  p patterns  ? keys  q quit   cursor {}, {}",
            app.cursor.0, app.cursor.1
        ),
    }
}
