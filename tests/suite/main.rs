//! Tests of the public library and of the command. They are one program, so that they link once.

mod alphametic;
mod alphametic_commands;
mod choices;
mod command_line;
mod comonad;
mod docs;
mod evolve;
mod examples;
mod golly;
mod life_engines;
mod life_files;
mod life_study;
mod river;
mod search;
mod search_all;
mod sudoku_commands;
mod sudoku_evolve;
mod sudoku_files;
mod sudoku_generate;
mod sudoku_logic;
mod sudoku_print;
mod sudoku_solvers;
mod support;
mod write_failures;
mod zipper;
