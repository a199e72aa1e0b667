//! Markdown tables, printed a row at a time as the results come in.

pub fn header<T: AsRef<str>>(names: &[T]) {
    row(names);
    println!("|---|{}", "--:|".repeat(names.len() - 1));
}

pub fn row<T: AsRef<str>>(cells: &[T]) {
    println!("| {} |", cells.iter().map(T::as_ref).collect::<Vec<_>>().join(" | "));
}

/// Three significant figures.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

pub fn ratio(value: f64) -> String {
    figure(value) + "×"
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
