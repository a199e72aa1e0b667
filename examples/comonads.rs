//! One idea, three shapes: say what happens at one place, and `extend` does it everywhere.

use quandary::comonad::{Stream, Tape, Torus};

/// The mean of three readings, from here on.
fn moving_average(here: &Stream<f64>) -> f64 {
    here.iter().take(3).sum::<f64>() / 3.0
}

/// Wolfram's rule 30.
fn rule_30(here: &Tape<bool>) -> bool {
    let [&left, &right] = here.neighbours();
    left ^ (here.extract() | right)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ground {
    Tree,
    Fire,
    Ash,
}

/// An automaton of our own: fire spreads to the trees round it, and burns out.
fn forest(here: &Torus<Ground>) -> Ground {
    match here.extract() {
        Ground::Tree if here.neighbours().contains(&&Ground::Fire) => Ground::Fire,
        Ground::Tree => Ground::Tree,
        Ground::Fire | Ground::Ash => Ground::Ash,
    }
}

fn triangle(rows: isize) -> Vec<String> {
    let generations =
        std::iter::successors(Some(Tape::padded([true], false)), |tape| Some(tape.extend(rule_30)));
    let draw = |tape: Tape<bool>| {
        tape.cells(1 - rows..rows).iter().map(|&on| if on { '#' } else { '.' }).collect()
    };
    generations.take(rows as usize).map(draw).collect()
}

fn burn(steps: usize) -> Option<Torus<Ground>> {
    let wood =
        Torus::from_fn(9, 7, |x, y| if (x, y) == (1, 3) { Ground::Fire } else { Ground::Tree })?;
    Some((0..steps).fold(wood, |wood, _| wood.extend(forest)))
}

fn main() {
    let readings = Stream::iterate(1.0, |reading| 2.0 * reading);
    println!("{:.2?}\n", readings.extend(moving_average).iter().take(6).collect::<Vec<_>>());
    println!("{}\n", triangle(16).join("\n"));
    for row in burn(2).iter().flat_map(|wood| wood.cells().chunks(9)) {
        println!(
            "{}",
            row.iter().map(|&ground| ["T ", "* ", ". "][ground as usize]).collect::<String>()
        );
    }
}

#[test]
fn each_rule_does_what_it_says() {
    assert!(
        Stream::iterate(0.0, |n| n + 3.0).extend(moving_average).iter().take(3).eq([3.0, 6.0, 9.0])
    );
    assert_eq!(triangle(4), ["...#...", "..###..", ".##..#.", "##.####"]);
    assert_eq!(
        burn(2).unwrap().cells().iter().filter(|&&ground| ground == Ground::Fire).count(),
        5 * 5 - 3 * 3
    );
}
