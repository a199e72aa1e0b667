use crate::support::seeded;
use proptest::prelude::*;
use quandary::search::{self, Space, Zipper};

/// Words of up to three letters from a, b, c and d, with no letter twice running.
fn words() -> impl Space<State = String, Move = char> {
    search::from_fn(String::new(), |_, letters| letters.extend('a'..='d')).apply(
        |word: &String, &c: &char| {
            (word.len() < 3 && !word.ends_with(c)).then(|| format!("{word}{c}"))
        },
    )
}

#[test]
fn the_path_holds_the_moves_and_states_from_the_root() {
    let mut zipper = Zipper::new(words());
    assert!(zipper.first_child() && zipper.first_child() && zipper.next_sibling());
    let path = zipper.path();
    assert_eq!((path.moves(), path.cost()), (&['a', 'c'][..], 2));
    assert_eq!(path.states(), ["", "a", "ac"]);
}

#[test]
fn a_million_levels_can_be_walked_pruned_and_dropped() {
    let mut zipper = Zipper::new(search::from_fn(0, |&n, next| next.push(n + 1)));
    for _ in 0..1_000_000 {
        zipper.first_child();
    }
    assert!(zipper.prune());
    assert_eq!((*zipper.focus(), zipper.first_child()), (999_999, false));
    while zipper.depth() > 1 {
        zipper.parent();
    }
    assert!(zipper.prune() && !zipper.first_child());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_zipper_moves_as_in_a_tree_that_is_really_there(steps in prop::collection::vec(0..7, 0..120)) {
        let mut tree = vec![String::new()];
        for at in 0..17 {
            let word = tree[at].clone();
            tree.extend(('a'..='d').filter(|&c| !word.ends_with(c)).map(|c| format!("{word}{c}")));
        }
        let (mut zipper, mut focus) = (Zipper::new(words()), String::new());
        for step in steps {
            let parent = focus.get(..focus.len().wrapping_sub(1)).map(String::from);
            let children = |of: &str| -> Vec<String> {
                tree.iter().filter(|word| word.len() == of.len() + 1 && word.starts_with(of)).cloned().collect()
            };
            let siblings = parent.as_deref().map(children).unwrap_or_default();
            let next = siblings.iter().find(|&word| *word > focus).cloned();
            let (moved, expected) = match step {
                0..=2 => (zipper.first_child(), children(&focus).first().cloned()),
                3 => (zipper.next_sibling(), next),
                4 => (zipper.previous_sibling(), siblings.into_iter().rfind(|word| *word < focus)),
                5 => (zipper.parent(), parent),
                _ => {
                    tree.retain(|word| focus.is_empty() || !word.starts_with(&focus));
                    (zipper.prune(), next.or(parent))
                }
            };
            prop_assert_eq!(moved, expected.is_some());
            focus = expected.unwrap_or(focus);
            prop_assert_eq!(zipper.focus(), &focus);
        }
    }
}
