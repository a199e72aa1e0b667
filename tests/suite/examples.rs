//! Each example holds its own tests.

#![allow(dead_code, reason = "their `main` functions are not called here")]

#[path = "../../examples/colouring.rs"]
mod colouring;
#[path = "../../examples/comonads.rs"]
mod comonads;
#[path = "../../examples/dice.rs"]
mod dice;
#[path = "../../examples/dimacs.rs"]
mod dimacs;
#[path = "../../examples/evolve_queens.rs"]
mod evolve_queens;
#[path = "../../examples/hanoi.rs"]
mod hanoi;
#[path = "../../examples/knapsack.rs"]
mod knapsack;
#[path = "../../examples/langford.rs"]
mod langford;
#[path = "../../examples/lcg.rs"]
mod lcg;
#[path = "../../examples/mississippi.rs"]
mod mississippi;
#[path = "../../examples/nonogram.rs"]
mod nonogram;
#[path = "../../examples/one_max.rs"]
mod one_max;
#[path = "../../examples/own_rule.rs"]
mod own_rule;
#[path = "../../examples/pentominoes.rs"]
mod pentominoes;
#[path = "../../examples/poker.rs"]
mod poker;
#[path = "../../examples/queens.rs"]
mod queens;
#[path = "../../examples/salesman.rs"]
mod salesman;
#[path = "../../examples/send_more_money.rs"]
mod send_more_money;
#[path = "../../examples/sliding_tiles.rs"]
mod sliding_tiles;
#[path = "../../examples/timetable.rs"]
mod timetable;
#[path = "../../examples/water_jugs.rs"]
mod water_jugs;
#[path = "../../examples/wolf_goat_cabbage.rs"]
mod wolf_goat_cabbage;
#[path = "../../examples/zebra.rs"]
mod zebra;
