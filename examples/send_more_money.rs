//! SEND + MORE = MONEY twice: as the puzzle reads, and with guards that cut the search short.

use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Pool};

const DIGITS: [u32; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

fn number<const N: usize>(digits: [u32; N]) -> u32 {
    digits.into_iter().fold(0, |number, digit| 10 * number + digit)
}

/// Draw all eight digits, then check: 1,814,400 tries.
#[inline]
pub fn naive(c: &mut Chooser) -> Result<[u32; 3], Backtrack> {
    let [s, e, n, d, m, o, r, y] = c.draw_ordered(&mut Pool::new(&DIGITS))?;
    let [send, more, money] = [number([s, e, n, d]), number([m, o, r, e]), number([m, o, n, e, y])];
    c.guard(s != 0 && m != 0 && send + more == money)?;
    Ok([send, more, money])
}

/// Check each column as soon as its letters are drawn: a few thousand tries.
pub fn by_columns(c: &mut Chooser) -> Result<[u32; 3], Backtrack> {
    let mut digits = Pool::new(&DIGITS);
    let [d, e, y] = c.draw_ordered(&mut digits)?;
    c.guard((d + e) % 10 == y)?;
    let [n, r] = c.draw_ordered(&mut digits)?;
    c.guard((number([n, d]) + number([r, e])) % 100 == number([e, y]))?;
    let o = c.draw(&mut digits)?;
    c.guard((number([e, n, d]) + number([o, r, e])) % 1000 == number([n, e, y]))?;
    let [s, m] = c.draw_ordered(&mut digits)?;
    let [send, more, money] = [number([s, e, n, d]), number([m, o, r, e]), number([m, o, n, e, y])];
    c.guard(s != 0 && m != 0 && send + more == money)?;
    Ok([send, more, money])
}

fn main() -> Result<(), ChoiceError> {
    for [send, more, money] in
        [Choices::new(naive).collect()?, Choices::new(by_columns).collect()?].concat()
    {
        println!("{send} + {more} = {money}");
    }
    Ok(())
}

#[test]
fn both_find_only_the_known_answer() {
    assert_eq!(Choices::new(naive).collect(), Ok(vec![[9567, 1085, 10652]]));
    assert_eq!(Choices::new(by_columns).collect(), Ok(vec![[9567, 1085, 10652]]));
}
