//! The classic puzzles.

/// The name and the TOML of each built-in puzzle.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    macro_rules! puzzles {
        ($($name:literal),*) => { [$(($name, include_str!(concat!("../../puzzles/river/", $name, ".toml")))),*] };
    }
    puzzles!(
        "wolf-goat-cabbage",
        "missionaries-and-cannibals",
        "jealous-couples",
        "jealous-couples-island",
        "bridge-and-torch",
        "family",
        "adults-and-children"
    )
    .into_iter()
}
