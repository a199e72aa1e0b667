use crate::support::{PUZZLE, Run, SOLUTION, Scratch, quandary, shared_table};
use quandary::evolve::{Genes, Random, Storable};
use quandary::sudoku::{Grid, Preset, RowCrossover, RowGenes};

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn sudoku(words: &str, input: &str) -> Run {
    quandary(&Vec::from_iter(["sudoku"].into_iter().chain(words.split_whitespace())), input)
}

#[test]
fn every_operator_keeps_the_givens_and_the_rows_and_units_are_counted_rightly() {
    let (puzzle, random) = (EASY.parse::<Grid>().unwrap(), &mut Random::new(1));
    for (preset, crossover) in [
        (Preset::Classic, RowCrossover::PartOfRow),
        (Preset::Plain, RowCrossover::Both),
        (Preset::Memetic, RowCrossover::WholeRows),
    ] {
        let genes = RowGenes::new(&puzzle, preset).unwrap().crossover(crossover);
        let mut child = genes.random(random);
        for _ in 0..200 {
            genes.cross(&mut child, &genes.random(random), random);
            genes.mutate(&mut child, random);
            genes.improve(&mut child, random);
            assert_eq!(genes.restore(&genes.store(&child)).as_ref(), Some(&child));
            let digits = genes.grid(&child).to_string().into_bytes();
            let cell = |unit: usize, i: usize| {
                [
                    9 * unit + i,
                    unit % 9 + 9 * i,
                    unit % 9 / 3 * 27 + unit % 3 * 3 + i / 3 * 9 + i % 3,
                ][unit / 9]
            };
            let valid = (0..27).filter(|&unit| {
                (b'1'..=b'9').all(|digit| (0..9).any(|i| digits[cell(unit, i)] == digit))
            });
            assert_eq!(genes.valid_units(&child), valid.count());
        }
    }
}

#[test]
fn memetic_solves_any_size_the_same_on_any_threads_and_alone_or_in_a_file() {
    let file = format!("{PUZZLE}\n1.....2..3.....4\n{}\n{}\n", ".".repeat(36), ".".repeat(144));
    let all = sudoku("evolve --seed 1 --json", &file);
    assert_eq!((all.code, all.json()[0]["grid"].as_str()), (0, Some(SOLUTION)));
    assert_eq!(
        Vec::from_iter(all.json().iter().map(|run| run["valid_units"].clone())),
        [27, 12, 18, 36]
    );
    for threads in [1, 3] {
        assert_eq!(
            sudoku(&format!("evolve --seed 1 --json --threads {threads}"), PUZZLE).lines(),
            all.lines()[..1]
        );
    }
}

#[test]
fn classic_scores_fifteen_a_generation_and_ends_unsolved_with_its_best_grid() {
    let run = sudoku("evolve --preset classic --seed 1 -g 100 --json", PUZZLE);
    run.failed(3, "unsolved at generation 100");
    assert_eq!(
        (&run.json()[0]["evaluations"], &run.json()[0]["solved"]),
        (&6500.into(), &false.into())
    );
    assert_eq!(sudoku("evolve --preset plain --seed 1", EASY).code, 0);
    assert_eq!(sudoku("evolve --seed 1 --generator lcg:171,71,9 -g 5", PUZZLE).code, 3);
    sudoku("evolve --seed 1", "11..............").failed(1, "clash");
    sudoku("evolve --preset classic --drop 4999", EASY).failed(2, "outnumber");
}

#[test]
fn a_resumed_run_and_its_log_equal_the_uninterrupted_ones() {
    let scratch = Scratch::new();
    let [whole, parts, saved, plot] =
        ["whole.csv", "parts.csv", "run", "plot.svg"].map(|name| scratch.path(name));
    let flags = "evolve --json --preset classic --population 200 --crossover both --disaster-at 45 --seed 5";
    let straight = sudoku(&format!("{flags} -g 60 --log {whole} --plot {plot}"), EASY);
    sudoku(&format!("{flags} -g 30 --log {parts} --checkpoint {saved}"), EASY);
    for flags in [flags, "evolve --json"] {
        assert_eq!(
            sudoku(&format!("{flags} -g 60 --log {parts} --resume {saved}"), EASY).out,
            straight.out
        );
        assert_eq!(
            (scratch.read("parts.csv"), scratch.read("parts.csv").lines().count()),
            (scratch.read("whole.csv"), 62)
        );
    }
    assert!(scratch.read("plot.svg").contains("worst"));
    sudoku(&format!("evolve --resume {saved}"), PUZZLE).failed(2, "another problem");
    for change in ["--seed 6", "--elites 2", "--crossover rows"] {
        sudoku(&format!("evolve --resume {saved} {change}"), EASY).failed(2, "other settings");
    }
    sudoku(&format!("evolve --resume {whole}"), EASY).failed(2, "not a checkpoint");
}

#[test]
fn a_checkpoint_of_format_1_still_resumes_to_the_same_end() {
    let resumed = sudoku(
        concat!(
            "evolve --json -g 40 --resume ",
            env!("CARGO_MANIFEST_DIR"),
            "/tests/fixtures/checkpoint-1.bin"
        ),
        EASY,
    );
    resumed.failed(3, "unsolved at generation 40");
    assert_eq!(
        resumed.out,
        sudoku("evolve --json -g 40 --preset plain --population 10 --islands 2 --seed 1", EASY).out
    );
}

#[test]
fn tuning_picks_the_setting_that_works_and_prints_flags_that_evolve_takes() {
    let race = "tune --preset plain --seed 1 --runs 5 --evaluations 1000000 --try mutation-rate=0,1 --try crossover-rate=0,1";
    let puzzle =
        "..1...84.7..1.5.6..6348.1.....6...7.........5.5.8..42...........8....7...1.24.3..";
    let winner = sudoku(race, puzzle);
    assert_eq!(winner.out, "--preset plain --crossover-rate 1 --mutation-rate 1\n");
    winner.failed(0, "solved 5 of 5 fresh runs");
    assert_eq!(sudoku(&format!("evolve --seed 2 {}", winner.out), EASY).code, 0);
    sudoku("tune --try colour=red", EASY).failed(2, "--colour");
}

#[test]
fn the_experiments_cover_every_setting_and_are_plotted() {
    let scratch = Scratch::new();
    assert_eq!(
        sudoku(
            &format!("experiments --seed 1 -g 10 --runs 1 --plot {}", scratch.path("a.svg")),
            EASY
        )
        .lines()
        .len(),
        23
    );
    assert!(scratch.read("a.svg").contains("--population 10000"));
}

#[test]
#[ignore = "needs ../shared"]
fn memetic_solves_every_shared_row_with_ten_seeds_and_plain_nearly_all_ordinary_ones() {
    let rows = shared_table("sudoku/evolve-instances.tsv");
    let file = |wanted: fn(&str) -> bool| {
        rows.iter()
            .filter(|row| wanted(&row[0]))
            .map(|row| row[2].clone() + "\n")
            .collect::<String>()
    };
    for seed in 1..=10 {
        assert_eq!(sudoku(&format!("evolve --seed {seed}"), &file(|_| true)).code, 0);
    }
    let plain = sudoku(
        "evolve --preset plain --seed 1 --json",
        &file(|set| ["easy", "intermediate", "expert"].contains(&set)),
    );
    assert!(plain.json().iter().filter(|run| run["solved"] == true).count() >= 57);
}
