//! Work that is shared between threads, and files that are replaced in one step.

use crate::support::Scratch;
use quandary::Draft;
use quandary::parallel::{self, Shard};
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

#[test]
fn results_come_in_order_however_long_each_takes() {
    let slow_square = |number: u64| {
        std::thread::sleep(Duration::from_micros(number * 7919 % 300));
        Ok::<_, ()>(number * number)
    };
    for threads in [0, 1, 2, 7] {
        let squares = parallel::map(threads, 0..200, slow_square).unwrap();
        assert!(squares.into_iter().eq((0..200).map(|number| number * number)));
    }
}

#[test]
fn the_earliest_error_ends_an_endless_stream_before_much_more_is_started() {
    let started = AtomicU64::new(0);
    let fail_from_50 = |number: u64| {
        started.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(if number == 50 { 50 } else { 0 }));
        if number < 50 { Ok(()) } else { Err(number) }
    };
    assert_eq!(parallel::map(4, 0.., fail_from_50), Err(50));
    assert!(started.into_inner() < 100);
}

#[test]
fn a_panic_in_one_job_reaches_the_caller_and_leaves_no_thread_waiting() {
    let work = |number: u64| if number == 9 { panic!("nine") } else { Ok::<_, ()>(()) };
    let panic = std::panic::catch_unwind(|| parallel::map(3, 0.., work)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"nine"));
}

#[test]
fn work_may_itself_be_shared() {
    let sum_below =
        |end: u64| parallel::map(2, 0..end, Ok::<_, ()>).map(|all| all.iter().sum::<u64>());
    assert_eq!(parallel::map(2, [10, 100, 1000], sum_below), Ok(vec![45, 4950, 499_500]));
}

#[test]
fn shards_cover_the_work_once_and_in_order() {
    for (total, of) in [(0, 3), (10, 3), (2, 5)] {
        let numbers = (1..=of).flat_map(|number| Shard::new(number, of).unwrap().range(total));
        assert!(numbers.eq(0..total));
    }
    assert_eq!(Shard::new(2, 2).unwrap().range(u64::MAX).end, u64::MAX);
    assert!(["0/3", "4/3", "1/0", "1", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn a_draft_replaces_its_file_only_when_it_is_committed() {
    let scratch = Scratch::new();
    let path = scratch.write("a.txt", "old");
    let draft = |text: &str| {
        let mut draft = Draft::beside(&path).unwrap();
        draft.write_all(text.as_bytes()).map(|()| draft).unwrap()
    };
    drop(draft("dropped"));
    assert_eq!((scratch.read("a.txt"), scratch.files().len()), ("old".into(), 1));
    draft("first part").keep_partial(5).unwrap();
    assert!(draft("second part").keep_partial(6).unwrap().ends_with("a.txt.partial-2"));
    let names = ["a.txt", "a.txt.partial", "a.txt.partial-2"];
    assert_eq!(names.map(|name| scratch.read(name)), ["old", "first", "second"]);
    draft("new").commit().unwrap();
    assert_eq!((scratch.read("a.txt"), scratch.files().len()), ("new".into(), 3));
}
