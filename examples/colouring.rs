//! Colour a graph's nodes with as few colours as can be, so that no edge joins two of one colour.

use quandary::Budget;
use quandary::constraint::{Method, Model, Solver, Var};
use quandary::evolve::Random;
use std::cmp::Reverse;
use std::time::Duration;

/// For each node, its neighbours.
pub(crate) type Graph = Vec<Vec<usize>>;

/// The model, each node's colour from 1, and the number of colours.
pub(crate) fn model(graph: &Graph, most: i64) -> (Model, Vec<Var>, Var) {
    let mut model = Model::new();
    let (colours, used) = (model.ints(graph.len(), 1..=most), model.int(1..=most));
    for (node, neighbours) in graph.iter().enumerate() {
        model.at_most(colours[node], used);
        for &other in neighbours.iter().filter(|&&other| other < node) {
            model.not_equal(colours[node], colours[other]);
        }
    }
    // Colours can be renamed, so nodes that all touch may as well have the first few.
    for (node, colour) in clique(graph).into_iter().zip(1..) {
        model.equal(colours[node], colour);
    }
    model.minimise(used);
    (model, colours, used)
}

/// Some nodes that all touch each other: the most that a greedy choice finds from any start.
pub(crate) fn clique(graph: &Graph) -> Vec<usize> {
    let from = |start: usize| {
        let (mut clique, mut others) = (vec![start], graph[start].clone());
        others.sort_by_key(|&node| Reverse(graph[node].len()));
        for node in others {
            clique.extend(clique.iter().all(|member| graph[node].contains(member)).then_some(node));
        }
        clique
    };
    (0..graph.len()).map(from).max_by_key(Vec::len).unwrap_or_default()
}

pub(crate) fn random_graph(nodes: usize, density: f64, seed: u64) -> Graph {
    let (mut graph, mut random) = (vec![Vec::new(); nodes], Random::new(seed));
    for (node, other) in (0..nodes).flat_map(|node| (0..node).map(move |other| (node, other))) {
        if random.chance(density) {
            graph[node].push(other);
            graph[other].push(node);
        }
    }
    graph
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (model, colours, used) = model(&random_graph(100, 0.14, 1), 12);
    let mut solver = Solver::new(&model, Method::Learning)?;
    for better in solver.improvements(&Budget::unlimited().time(Duration::from_secs(10))) {
        let better = better?;
        let letters = colours.iter().map(|&colour| char::from(b'a' - 1 + better[colour] as u8));
        println!("{:>2} colours: {}", better[used], String::from_iter(letters));
    }
    println!("No fewer will do, as {} dead ends showed.", solver.effort().conflicts);
    Ok(())
}

#[test]
fn queens_on_a_six_by_six_board_need_seven_colours() {
    let attacks = |a: usize, b: usize| {
        let (rows, columns) = ((a / 6).abs_diff(b / 6), (a % 6).abs_diff(b % 6));
        a != b && (rows == 0 || columns == 0 || rows == columns)
    };
    let graph = (0..36).map(|a| (0..36).filter(|&b| attacks(a, b)).collect()).collect();
    let (model, _, used) = model(&graph, 12);
    let best = Solver::new(&model, Method::Learning).unwrap().best(&Budget::unlimited());
    assert_eq!(best.unwrap().unwrap()[used], 7);
}
