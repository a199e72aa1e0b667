//! A school's week. Every class is always in a lesson, no teacher is in two places or works a day off,
//! and no class has a subject twice in a day.

use quandary::Budget;
use quandary::constraint::{Lit, Method, Model, Solver};
use quandary::evolve::Random;

pub(crate) const DAYS: usize = 5;
pub(crate) const PERIODS: usize = 6;

/// A subject, as one teacher teaches it to one class.
pub(crate) struct Course {
    pub subject: &'static str,
    pub class: usize,
    pub teacher: usize,
    pub lessons: usize,
    pub day_off: Option<usize>,
}

/// The model, and for each course whether it meets in each period of the week.
pub(crate) fn model(courses: &[Course]) -> (Model, Vec<Vec<Lit>>) {
    let mut model = Model::new();
    let meets = Vec::from_iter(courses.iter().map(|_| model.bools(DAYS * PERIODS)));
    for (course, week) in courses.iter().zip(&meets) {
        model.count(week.clone(), course.lessons..=course.lessons);
        for (day, periods) in week.chunks(PERIODS).enumerate() {
            model.count(periods.to_vec(), ..=usize::from(course.day_off != Some(day)));
        }
    }
    for period in 0..DAYS * PERIODS {
        let now = || courses.iter().zip(meets.iter().map(|week| week[period]));
        for class in 0..=courses.iter().map(|course| course.class).max().unwrap_or(0) {
            model.exactly_one(now().filter(|(course, _)| course.class == class).map(|it| it.1));
        }
        for teacher in 0..=courses.iter().map(|course| course.teacher).max().unwrap_or(0) {
            model.at_most_one(now().filter(|(course, _)| course.teacher == teacher).map(|it| it.1));
        }
    }
    (model, meets)
}

/// Each teacher has one subject and up to 28 lessons. One with 20 or fewer has a day off, if the subject
/// is not daily.
pub(crate) fn school(classes: usize, seed: u64) -> Vec<Course> {
    let subjects = [
        ("Maths", 5),
        ("English", 5),
        ("Science", 4),
        ("French", 4),
        ("History", 3),
        ("Maps", 3),
        ("Sport", 2),
        ("Art", 2),
        ("Music", 2),
    ];
    let (mut random, mut courses, mut teacher) = (Random::new(seed), Vec::new(), 0);
    for (subject, lessons) in subjects {
        let mut classes = Vec::from_iter(0..classes);
        random.shuffle(&mut classes);
        for taught in classes.chunks(28 / lessons) {
            let day_off =
                (taught.len() * lessons <= 20 && lessons < DAYS).then_some(teacher % DAYS);
            courses.extend(taught.iter().map(|&class| Course {
                subject,
                class,
                teacher,
                lessons,
                day_off,
            }));
            teacher += 1;
        }
    }
    courses
}

/// For each period of the week, the courses that meet then.
fn timetable(courses: &[Course]) -> Result<Vec<Vec<&Course>>, Box<dyn std::error::Error>> {
    let (model, meets) = model(courses);
    let found = Solver::new(&model, Method::Learning)?.first(&Budget::unlimited())?;
    let solution = &found.ok_or("there is no such timetable")?;
    let at =
        |period: usize| courses.iter().zip(&meets).filter(move |(_, week)| solution[week[period]]);
    Ok((0..DAYS * PERIODS).map(|period| at(period).map(|it| it.0).collect()).collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let courses = school(20, 1);
    println!("The first of 20 classes, with the number of each teacher:\n");
    for (name, day) in
        ["Mon", "Tue", "Wed", "Thu", "Fri"].iter().zip(timetable(&courses)?.chunks(PERIODS))
    {
        let lessons = day.iter().flatten().filter(|course| course.class == 0);
        let cells = lessons.map(|course| format!("{:>10} {:<2}", course.subject, course.teacher));
        println!("{name}{}", String::from_iter(cells).trim_end());
    }
    Ok(())
}

#[test]
fn every_lesson_is_given_and_nobody_is_in_two_places() {
    use std::collections::HashSet;
    let courses = school(8, 2);
    let week = timetable(&courses).unwrap();
    for period in &week {
        assert_eq!(period.len(), 8);
        assert_eq!(HashSet::<_>::from_iter(period.iter().map(|course| course.class)).len(), 8);
        assert_eq!(HashSet::<_>::from_iter(period.iter().map(|course| course.teacher)).len(), 8);
    }
    for course in &courses {
        let meets = |day: &usize| {
            week[day * PERIODS..][..PERIODS].iter().flatten().any(|it| std::ptr::eq(*it, course))
        };
        let days = Vec::from_iter((0..DAYS).filter(meets));
        assert_eq!(days.len(), course.lessons);
        assert!(course.day_off.is_none_or(|day| !days.contains(&day)));
    }
}
