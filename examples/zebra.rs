//! The zebra puzzle. Each name is bound to the number of its house, so a clue is one line.

use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Pool};

/// Who drinks water, and who owns the zebra.
fn zebra(c: &mut Chooser) -> Result<[&'static str; 2], Backtrack> {
    let houses = || Pool::new(&[1_u8, 2, 3, 4, 5]);
    let next_to = |a: u8, b: u8| a.abs_diff(b) == 1;

    let [red, green, ivory, yellow, blue] = c.draw_ordered(&mut houses())?;
    c.guard(green == ivory + 1)?;

    let people @ [english, spaniard, ukrainian, norwegian, japanese] =
        c.draw_ordered(&mut houses())?;
    c.guard(english == red && norwegian == 1 && next_to(norwegian, blue))?;

    let [coffee, tea, milk, juice, water] = c.draw_ordered(&mut houses())?;
    c.guard(coffee == green && ukrainian == tea && milk == 3)?;

    let [old_gold, kools, chesterfields, lucky_strike, parliaments] =
        c.draw_ordered(&mut houses())?;
    c.guard(kools == yellow && lucky_strike == juice && japanese == parliaments)?;

    let [dog, snails, fox, horse, zebra] = c.draw_ordered(&mut houses())?;
    c.guard(spaniard == dog && old_gold == snails)?;
    c.guard(next_to(chesterfields, fox) && next_to(kools, horse))?;

    let mut names = [""; 6];
    for (house, name) in
        people.into_iter().zip(["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"])
    {
        names[usize::from(house)] = name;
    }
    Ok([water, zebra].map(|house| names[usize::from(house)]))
}

fn main() -> Result<(), ChoiceError> {
    for [water, zebra] in Choices::new(zebra).collect()? {
        println!("The {water} drinks water, and the {zebra} owns the zebra.");
    }
    Ok(())
}

#[test]
fn there_is_one_solution() {
    assert_eq!(Choices::new(zebra).collect(), Ok(vec![["Norwegian", "Japanese"]]));
}
