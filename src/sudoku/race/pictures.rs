//! A runner's progress as an SVG.

use super::tree::{MOST_NODES, Tree};

const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 240.0;
const MARGIN: f64 = 10.0;
/// Room for a caption.
const FOOT: f64 = 14.0;

type Point = (f64, f64);

pub(super) fn tree(tree: &Tree) -> String {
    // A young tree is drawn as part of a larger one, so that it is seen to grow.
    const LEAST: Point = (8.0, 8.0);
    let (leaves, places) = tree.layout();
    let (across, down) =
        (leaves.max(LEAST.0), places.iter().map(|it| it.1).fold(LEAST.1, f64::max));
    let at = |node: usize| {
        let (x, y) = places[node];
        (0.5 + (x - leaves / 2.0) / across, y / down)
    };
    let nodes = 0..places.len();
    let edges = nodes.clone().map(|node| line([at(tree.parents[node]), at(node)]));
    let way =
        std::iter::successors(Some(tree.focus), |&node| (node > 0).then(|| tree.parents[node]));
    let room = WIDTH / across;
    let dots = nodes.filter(|_| room > 2.0).map(|node| line([at(node); 2]));
    let strokes = [
        stroke(edges.collect(), (room / 2.0).clamp(0.4, 1.4), 0.55),
        stroke(dots.collect(), room.min(5.0), 0.7),
        stroke(line(way.map(at)), 2.6, 1.0),
        stroke(line([at(tree.focus); 2]), 10.0, 1.0),
    ];
    picture(
        &strokes,
        if places.len() == MOST_NODES { "only the first 5,000 nodes are drawn" } else { "" },
    )
}

/// The faults of the best member, and their mean, in each generation.
pub(super) fn course(faults: &[[f64; 2]]) -> String {
    let most = faults.iter().map(|it| it[1]).fold(1.0, f64::max);
    let across = faults.len().max(20) as f64;
    // Past one a pixel, generations are passed over, counting back from the latest.
    let curve = |which: usize| {
        let shown = faults.iter().enumerate().rev().step_by(faults.len() / WIDTH as usize + 1);
        shown.map(move |(generation, it)| (generation as f64 / across, 1.0 - it[which] / most))
    };
    let strokes = [
        stroke(line([(0.0, 0.0), (0.0, 1.0), (1.0, 1.0)]), 1.0, 0.55),
        stroke(line(curve(1)), 1.0, 0.4),
        stroke(line(curve(0)), 1.8, 1.0),
        stroke(line(curve(0).take(1).flat_map(|latest| [latest; 2])), 10.0, 1.0),
    ];
    picture(&strokes, "faults by generation: best, and mean")
}

/// A path through points whose coordinates run from 0 to 1.
fn line(points: impl IntoIterator<Item = Point>) -> String {
    let step = |(index, (x, y)): (usize, Point)| {
        let (x, y) =
            (MARGIN + x * (WIDTH - 2.0 * MARGIN), MARGIN + y * (HEIGHT - 2.0 * MARGIN - FOOT));
        format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })
    };
    points.into_iter().enumerate().map(step).collect()
}

fn stroke(path: String, width: f64, opacity: f64) -> String {
    format!(r#"<path d="{path}" stroke-width="{width:.1}" opacity="{opacity}"/>"#)
}

fn picture(strokes: &[String], caption: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"><g fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round">{}</g><text x="50%" y="{}" text-anchor="middle" font-size="13" fill="currentColor">{caption}</text></svg>"#,
        strokes.concat(),
        HEIGHT - 5.0
    )
}
