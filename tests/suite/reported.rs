//! Files of the kinds that people have reported to be misread.

use crate::support::{quandary, shared, shared_table};

#[test]
#[ignore = "needs ../shared"]
fn every_reported_file_is_read_rightly_or_refused_by_its_cause() {
    for row in shared_table("reported/cases.tsv") {
        let [file, command, output, cause] = &row[..] else { panic!("{row:?}") };
        let path = shared(&format!("reported/{file}"));
        let args = command.split(' ').map(|word| if word == "FILE" { &path } else { word });
        let run = quandary(&Vec::from_iter(args), "");
        let is_right = run.code < 2 && run.out.contains(&output.replace("\\n", "\n"));
        let is_refused = run.code == 2 && cause != "-" && run.err.contains(cause);
        assert!(is_right || is_refused, "{file}:\n{}{}", run.out, run.err);
        assert!(is_refused || run.lines().len() == output.split("\\n").count(), "{file}");
    }
}
