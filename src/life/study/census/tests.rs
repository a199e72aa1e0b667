//! The dish against plain stepping, and the quick way against the patient one, at every vector level.

use super::Soups;
use super::flight::Flight;
use super::patient::{Fate, Patient};
use crate::life::study::ash::{Ash, Separator};
use crate::life::study::object::{Point, points, step};
use crate::life::{Pattern, Rule};
use crate::{Budget, VectorLevel};

fn soups(symmetry: &str) -> Soups {
    Soups::catagolue("k_test", symmetry.parse().unwrap()).unwrap()
}

fn placed(rle: &str, (x, y): (i128, i128)) -> Vec<Point> {
    points(&rle.parse::<Pattern>().unwrap(), Some((-x, -y))).unwrap().0
}

fn codes(ash: &Ash) -> Vec<String> {
    let mut codes = Vec::from_iter(ash.apgcodes().map(|code| code.to_string()));
    codes.sort();
    codes
}

fn assert_runs_plainly(flights: &mut [Flight], soup: &[Point], generations: u64) {
    let expected = (0..generations).fold(soup.to_vec(), |cells, _| step(&cells, &Rule::LIFE));
    for flight in flights {
        assert_eq!(flight.cells_by(soup, generations), Some((expected.clone(), generations)));
    }
}

fn flights() -> Vec<Flight> {
    VectorLevel::available().map(Flight::new).collect()
}

#[test]
fn a_dish_runs_a_soup_as_the_rule_says_even_across_its_storeys() {
    let mut flights = flights();
    for number in 0..12 {
        let shift = |(x, y): Point| (x + 5 * number as i32, y + 126 - 23 * number as i32);
        let soup = Vec::from_iter(soups("C1").cells(number).into_iter().map(shift));
        assert_runs_plainly(&mut flights, &soup, 320);
    }
}

#[test]
fn a_lifted_ship_lands_before_it_meets_anything() {
    const GLIDER: &str = "bo$2bo$3o!";
    let mut flights = flights();
    // Asleep in its path, asleep in its other phase, spreading, crossing it, and overtaking it.
    let others = [
        ("2o$2o!", (60, 60)),
        ("3o!", (60, 60)),
        ("b2o$2o$bo!", (60, 50)),
        ("bo$o$3o!", (150, 0)),
        ("o2bo$4bo$o3bo$b4o!", (-150, 146)),
    ];
    for (rle, (x, y)) in others {
        for offset in -7..=7 {
            let soup = [placed(GLIDER, (0, 0)), placed(rle, (x + offset, y))].concat();
            assert_runs_plainly(&mut flights, &soup, if x < 0 { 800 } else { 400 });
        }
    }
}

#[test]
fn the_quick_way_finds_what_the_patient_way_does() {
    let (mut flights, mut patient, budget) =
        (flights(), Patient::new(Rule::LIFE), Budget::unlimited());
    let (mut separator, mut left_over) = (Separator::new(Rule::LIFE), 0);
    for (symmetry, count) in [("C1", 120), ("D8_1", 60), ("D2_x", 30), ("D4_+2", 30), ("1x256", 20)]
    {
        for soup in (0..count).map(|number| soups(symmetry).cells(number)) {
            let Ok(Fate::Settled(expected)) = patient.settle(&soup, &mut separator, false, &budget)
            else {
                panic!("a soup of {symmetry} did not settle");
            };
            for flight in &mut flights {
                match flight.settle(&soup, &mut separator, &budget).unwrap() {
                    Some(ash) => {
                        assert_eq!(codes(&ash), codes(&expected));
                        assert_eq!(
                            ash.cells_at(expected.generation),
                            expected.cells_at(expected.generation)
                        );
                    }
                    None => left_over += 1,
                }
            }
        }
    }
    assert!(left_over <= 3 * flights.len());
}

#[test]
fn both_switch_engines_spill_off_the_dish_and_get_their_published_codes() {
    let engines = [
        (
            placed("6bo$4bob2o$4bobo$4bo$2bo$obo!", (0, 0)),
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        ),
        (
            Soups::catagolue("k_c", Default::default()).unwrap().cells(41869),
            "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
        ),
    ];
    let (mut separator, budget) = (Separator::new(Rule::LIFE), Budget::unlimited());
    for (soup, code) in engines {
        assert!(
            Flight::new(VectorLevel::current())
                .settle(&soup, &mut separator, &budget)
                .unwrap()
                .is_none()
        );
        let Ok(Fate::Growing(codes)) =
            Patient::new(Rule::LIFE).settle(&soup, &mut separator, true, &budget)
        else {
            panic!("{code} did not grow");
        };
        assert_eq!(
            Vec::from_iter(codes.iter().map(|it| &**it).filter(|it| it.starts_with("yl"))),
            [code]
        );
    }
}
