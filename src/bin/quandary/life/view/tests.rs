use super::app::{App, Mode};
use super::screen::{self, Row};
use super::worker::Worker;
use super::{draw, keys};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use quandary::Budget;
use quandary::life::Pattern;
use std::time::Instant;

fn app(rle: &str) -> App {
    App::new(rle.parse().unwrap(), (60, 9), 1)
}

/// Types keys, and finishes each job at once.
fn type_in(app: &mut App, keys: &str) {
    for key in keys.chars() {
        keys::handle(
            app,
            Event::Key(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) }.into()),
        );
        if let Some(job) = app.next_job(Instant::now()) {
            app.finish_job(Worker::default().run(job, &Budget::unlimited(), 1));
        }
    }
}

fn screen(app: &App, width: u16, height: u16) -> Vec<String> {
    let text = |row: &Row| String::from_iter(row.iter().map(|glyph| glyph.0)).trim().into();
    draw::screen(app, (width, height)).iter().map(text).collect()
}

#[test]
fn stepping_back_replays_the_past() {
    let mut app = app("b2o$2o$bo!");
    type_in(&mut app, "g1104\nb");
    assert_eq!(
        (app.pattern.generation().to_u64(), app.population.to_u64()),
        (Some(1103), Some(116))
    );
    type_in(&mut app, "g0\nb");
    assert_eq!(app.population, 5);
}

#[test]
fn edits_can_be_undone_and_are_not_lost_without_asking() {
    let mut app = app("3o!");
    type_in(&mut app, "j\nl\ncu");
    assert_eq!(app.population, 5);
    type_in(&mut app, "uuq");
    assert_eq!(
        (app.population.to_u64(), &app.mode, app.has_quit),
        (Some(3), &Mode::ConfirmQuit, false)
    );
    type_in(&mut app, "y");
    assert!(app.has_quit);
}

#[test]
fn an_edit_discards_the_step_in_progress() {
    let mut app = app("3o!");
    keys::handle(&mut app, Event::Key(KeyCode::Char(' ').into()));
    let done =
        Worker::default().run(app.next_job(Instant::now()).unwrap(), &Budget::unlimited(), 1);
    keys::handle(&mut app, Event::Key(KeyCode::Char('c').into()));
    app.finish_job(done);
    assert_eq!(app.population, 0);
}

#[test]
fn pasted_rle_is_turned_and_placed_and_a_torus_can_be_resized() {
    let mut app = app("b!");
    keys::handle(&mut app, Event::Paste("x = 3, y = 1\n3o!".into()));
    type_in(&mut app, "r\nRHighLife\nt>");
    assert_eq!(app.pattern.cells().unwrap().collect::<Vec<_>>(), [(0, -1), (0, 0), (0, 1)]);
    assert_eq!(app.pattern.world().to_string(), "B36/S23:T30,8");
}

#[test]
fn a_glider_is_drawn_at_each_zoom() {
    let mut app = app("bo$2bo$3o!");
    assert_eq!(screen(&app, 60, 9)[2..5], ["██", "[]██", "██████"]);
    assert!(screen(&app, 60, 9)[7].starts_with("‖ gen 0  pop 5  B3/S23  16/s"));
    type_in(&mut app, "-");
    assert_eq!(screen(&app, 60, 9)[3..5], ["▀▄", "▀▀▀"]);
    type_in(&mut app, "-");
    let dots = screen(&app, 60, 9)[..7]
        .concat()
        .chars()
        .map(|c| (c as u32).saturating_sub(0x2800).count_ones())
        .sum::<u32>();
    assert_eq!(dots, 5);
}

#[test]
fn every_mode_survives_every_size_and_zoom() {
    for keys in ["", "?", "p", "p\n", "g", "Fg2^100\n", &"-L".repeat(130), "tr"] {
        let mut app = app("bo$2bo$3o!");
        type_in(&mut app, keys);
        for (width, height) in [(0, 0), (1, 1), (2, 3), (200, 60)] {
            keys::handle(&mut app, Event::Resize(width, height));
            app.fit();
            assert_eq!(screen(&app, width, height).len(), usize::from(height));
        }
    }
}

#[test]
fn clearing_or_making_a_torus_far_from_home_brings_the_view_back() {
    for keys in ["g2^40\nfcr", "g2^40\nftr"] {
        let mut app = app("bo$2bo$3o9$2o$2o!");
        type_in(&mut app, keys);
        assert!(app.population > 40.into() && app.camera.centre == (0, 0), "{keys}");
    }
}

#[test]
fn a_pasted_rule_is_taken_up_on_an_empty_grid_and_otherwise_named() {
    let paste = |app: &mut App, text: &str| {
        keys::handle(app, Event::Paste(text.into()));
        type_in(app, "\n");
    };
    let mut app = app("b!");
    paste(&mut app, "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    assert_eq!(app.pattern.world().to_string(), "B36/S23");
    paste(&mut app, "x = 1, y = 1, rule = B2/S\no!");
    assert!(app.message.contains("B2/S") && app.pattern.world().to_string() == "B36/S23");
    paste(&mut app, "3o!");
    assert_eq!(app.message, "");
}

#[test]
fn a_tilde_in_a_name_to_save_as_is_the_home_folder() {
    let mut app = app("3o!");
    type_in(&mut app, "s~/no such folder/a\n");
    let meant = std::env::home_dir().unwrap().join("no such folder/a.rle");
    assert!(app.message.contains(&*meant.to_string_lossy()), "{}", app.message);
}

fn mouse(app: &mut App, kind: MouseEventKind, (column, row): (u16, u16)) {
    keys::handle(
        app,
        Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }),
    );
}

fn live(pattern: &Pattern) -> Vec<(i128, i128)> {
    pattern.cells().unwrap().collect()
}

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

/// The origin is drawn in columns 30 and 31 of row 3: the middle of a field of 30 by 7 cells.
#[test]
fn a_click_toggles_the_cell_under_it_and_a_drag_each_new_cell_once() {
    let mut app = app("b!");
    mouse(&mut app, CLICK, (31, 3));
    assert_eq!(live(&app.pattern), [(0, 0)]);
    for column in [30, 32, 33, 34] {
        mouse(&mut app, MouseEventKind::Drag(MouseButton::Left), (column, 3));
    }
    mouse(&mut app, CLICK, (0, 0));
    assert_eq!(live(&app.pattern), [(-15, -3), (0, 0), (1, 0), (2, 0)]);
    assert_eq!(screen(&app, 60, 9)[3], "██████");
    mouse(&mut app, CLICK, (1, 0));
    mouse(&mut app, CLICK, (10, 7));
    type_in(&mut app, "?");
    mouse(&mut app, CLICK, (10, 1));
    assert_eq!(app.population, 3, "the status line and the help take no clicks");
}

#[test]
fn the_wheel_zooms_and_a_held_pattern_follows_the_mouse() {
    let mut app = app("b!");
    mouse(&mut app, MouseEventKind::ScrollDown, (5, 5));
    assert_eq!(app.camera.zoom, 1);
    (0..2).for_each(|_| mouse(&mut app, MouseEventKind::ScrollUp, (5, 5)));
    assert_eq!(app.camera.zoom, 0);
    keys::handle(&mut app, Event::Paste("3o!".into()));
    mouse(&mut app, MouseEventKind::Moved, (40, 1));
    assert_eq!(screen(&app, 60, 9)[1], "▒▒[]▒▒");
    mouse(&mut app, CLICK, (40, 1));
    assert_eq!((live(&app.pattern), &app.mode), (vec![(4, -2), (5, -2), (6, -2)], &Mode::Normal));
}

#[test]
fn a_saved_pattern_reads_back_and_a_file_is_replaced_only_when_that_is_confirmed() {
    let (mut app, folder) = (app("b!"), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name).display().to_string();
    let read = |name: &str| live(&std::fs::read_to_string(path(name)).unwrap().parse().unwrap());
    type_in(&mut app, &format!("\nl\ns{}\n", path("two")));
    assert_eq!((read("two.rle"), app.has_edits), (vec![(0, 0), (1, 0)], false));
    type_in(&mut app, &format!("j\ns{}\nn", path("two")));
    assert_eq!((read("two.rle").len(), app.has_edits), (2, true));
    type_in(&mut app, &format!("s{}\n", path("three.png")));
    assert!(app.message.starts_with("Not saved") && app.has_edits);
    type_in(&mut app, &format!("s{}\ns{}\nyq", path("three.mc"), path("two.rle")));
    assert_eq!([read("three.mc"), read("two.rle")], [[(0, 0), (1, 0), (1, 1)]; 2]);
    assert!(app.has_quit && folder.path().read_dir().unwrap().count() == 2);
}

#[test]
fn a_long_list_scrolls_to_its_selection_and_wide_letters_are_cut_by_their_width() {
    let mut app = app("b!");
    type_in(&mut app, "pk");
    let rows = screen(&app, 60, 9);
    assert!(rows[0].starts_with("┌ Patterns ─") && rows[5].starts_with("│ rabbits"), "{rows:?}");
    let row = screen::row("a数独", Default::default(), 4);
    assert_eq!(String::from_iter(row.iter().map(|glyph| glyph.0)), "a数 ");
}

fn cells(app: &App) -> Vec<(i128, i128)> {
    app.pattern.cells().unwrap().collect()
}

#[test]
fn a_selection_is_cut_and_pasted_turned_and_that_can_be_undone_and_redone() {
    let mut app = app("3o2$o!");
    app.cursor = (0, 0);
    type_in(&mut app, "vll");
    assert!(screen(&app, 60, 9)[8].starts_with("3x1  c copy"));
    type_in(&mut app, "x");
    assert_eq!(cells(&app), [(0, 2)]);
    type_in(&mut app, "llPr\n");
    let pasted = [(4, -1), (4, 0), (4, 1), (0, 2)];
    assert_eq!(cells(&app), pasted);
    type_in(&mut app, "uuUU");
    assert_eq!(cells(&app), pasted);
    type_in(&mut app, "u\nU");
    assert_eq!(app.message, "There is nothing to redo");
    type_in(&mut app, "VcVd");
    assert_eq!((cells(&app), app.clipboard.len()), (Vec::new(), 2));
}

#[test]
fn a_selection_is_identified_by_itself_and_a_late_answer_is_dropped() {
    let mut app = app("bo$2bo$3o5$3o!");
    app.cursor = (0, 0);
    type_in(&mut app, "vlljji");
    let answer = app.inquiry.take().unwrap().answer(&Budget::unlimited());
    app.hear(answer);
    assert!(screen(&app, 60, 20).iter().any(|line| line.contains("name: glider")));
    type_in(&mut app, " i");
    keys::handle(&mut app, Event::Key(KeyCode::Esc.into()));
    let late = app.inquiry.take().unwrap().answer(&Budget::unlimited());
    app.hear(late);
    assert_eq!(app.mode, Mode::Normal);
}

#[test]
fn opening_a_file_can_be_undone_and_a_bad_one_changes_nothing() {
    let (mut app, folder) = (app("3o!"), tempfile::tempdir().unwrap());
    let path = folder.path().join("block.rle");
    std::fs::write(&path, "x = 2, y = 2, rule = B36/S23\n2o$2o!").unwrap();
    type_in(&mut app, &format!("o{}\n", path.display()));
    assert_eq!((cells(&app).len(), app.pattern.world().to_string()), (4, "B36/S23".into()));
    type_in(&mut app, &format!("uo{}\n", folder.path().display()));
    assert_eq!((cells(&app).len(), &*app.message), (3, "Not opened: it is not a file"));
}
