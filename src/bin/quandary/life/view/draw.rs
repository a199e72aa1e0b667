//! The viewer's state as a screen.

use super::app::{App, Mode, Question};
use super::keys::HELP;
use crate::report::printable;
use quandary::Natural;
use quandary::life;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Block, Clear, List, ListState, Paragraph};

const LIVE: u8 = 1;
const HELD: u8 = 2;

pub fn screen(app: &App, frame: &mut Frame) {
    let [field, status, hints] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
            .areas(frame.area());
    cells(app, field, frame);
    frame.render_widget(
        Paragraph::new(status_line(app, status.width.into())).style(Modifier::REVERSED),
        status,
    );
    frame.render_widget(Paragraph::new(printable(&hint_line(app))), hints);
    match app.mode {
        Mode::Help => panel(
            frame,
            field,
            " Keys ",
            HELP.iter().map(|(keys, what)| format!(" {keys:20}{what}")).collect(),
            None,
        ),
        Mode::List(at) => panel(
            frame,
            field,
            " Patterns ",
            life::built_in().map(|(name, what, _)| format!(" {name:20}{what}")).collect(),
            Some(at),
        ),
        _ => {}
    }
}

fn panel(frame: &mut Frame, field: Rect, title: &str, lines: Vec<String>, selected: Option<usize>) {
    let area = field.centered(Constraint::Length(59), Constraint::Length(lines.len() as u16 + 2));
    frame.render_widget(Clear, area);
    let list =
        List::new(lines).block(Block::bordered().title(title)).highlight_style(Modifier::REVERSED);
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(selected));
}

fn cells(app: &App, field: Rect, frame: &mut Frame) {
    let camera = super::camera::Camera { size: (field.width, field.height), ..app.camera };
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

    let colour = |colour| if app.has_colour { Style::new().fg(colour) } else { Style::new() };
    for position in field.positions() {
        let (u, v) = (
            dots.left + i128::from(position.x - field.x) * across / 2,
            dots.top + i128::from(position.y - field.y) * down,
        );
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
        let (symbol, mut style) = match (camera.zoom, bits) {
            (0, _) if has_cursor => (
                ['[', ']'][usize::from(position.x - field.x) % 2],
                if bits > 0 { Modifier::REVERSED.into() } else { Style::new() },
            ),
            (_, 0)
                if !here()
                    .any(|(u, v)| grid.contains(u << camera.scale(), v << camera.scale())) =>
            {
                ('░', Modifier::DIM.into())
            }
            (_, 0) => (if has_cursor { '+' } else { ' ' }, Style::new()),
            (0, _) => (if kinds == HELD { '▒' } else { '█' }, Style::new()),
            (1, _) => (['▀', '▄', '█'][bits as usize - 1], Style::new()),
            _ => (char::from_u32(0x2800 + bits).unwrap_or(' '), Style::new()),
        };
        style = style.patch(match kinds {
            _ if has_cursor => colour(Color::Yellow).add_modifier(Modifier::BOLD),
            0 => Style::new(),
            LIVE => colour(Color::Green),
            _ => colour(Color::Magenta),
        });
        frame.buffer_mut()[position].set_char(symbol).set_style(style);
    }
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
        Mode::Prompt(Question::File, text) => {
            format!(" Save as (.rle, .mc, .cells, .lif): {text}_")
        }
        Mode::ConfirmQuit => " Quit and lose your edits?  y quit  s save  n stay".into(),
        Mode::ConfirmReplace(name) => format!(" Replace {name}?  y yes  n no"),
        _ if !app.message.is_empty() => format!(" {}", app.message),
        Mode::Help => " Any key closes this".into(),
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
