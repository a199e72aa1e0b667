//! The data types of the search core, through JSON.

use quandary::search::{
    self, ChoiceError, Choices, GaveUp, Odds, Outcome, Path, Search, Strategy, Unsolved,
};
use quandary::{Budget, Stop};

macro_rules! round_trip {
    ($($value:expr),*) => {$({
        let value = $value;
        let back = serde_json::from_str(&serde_json::to_string(&value).unwrap()).ok();
        assert!(Option::eq(&back, &Some(value)), "{back:?}");
    })*};
}

#[test]
fn results_come_back_as_they_went() {
    let space = search::from_edges(0, |&n, next| next.push((n + 1, 0.5))).goal(|&n| n == 3);
    let mut search = Search::graph(space, Strategy::AStar);
    round_trip!(search.run(&Budget::unlimited()), search.stats(), Strategy::Beam(3));
    round_trip!(
        Outcome::<u8>::Paused(Stop::Time),
        Unsolved::from(GaveUp::Incomplete),
        ChoiceError::Overflow
    );
    round_trip!(Choices::new(|c| Ok(c.choose(1..=3)? + c.choose(1..=3)?)).odds().unwrap());
}

#[test]
fn values_that_could_not_have_been_made_are_refused() {
    let path = serde_json::from_str::<Path<u8, u8>>;
    assert!(path(r#"{"states": [1, 2], "moves": [2], "cost": 1}"#).is_ok());
    assert!(path(r#"{"states": [], "moves": [], "cost": 0}"#).is_err());
    let odds = serde_json::from_str::<Odds<u8>>;
    assert!(odds(r#"{"chances": [[1, "1/2"], [2, "1/2"]], "evidence": "1"}"#).is_ok());
    assert!(odds(r#"{"chances": [[2, "1/2"], [1, "1/2"]], "evidence": "1"}"#).is_err());
    assert!(odds(r#"{"chances": [[1, "1/2"]], "evidence": "1"}"#).is_err());
    assert!(odds(r#"{"chances": [[1, "1/0"]], "evidence": "1"}"#).is_err());
}
