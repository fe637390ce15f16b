//! Everything that a person or a script sees. Nothing here searches.

pub mod animation;
pub mod console;
pub mod format;
pub mod output;
pub mod progress;
mod scene;
pub mod steps;
pub mod svg;

/// Whether the terminal, if there is one, says that it takes no escape codes.
pub fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// `2 4 1 3`, with `base` as what numbers count from.
pub fn columns(queens: &[u32], base: u32) -> String {
    queens.iter().map(|column| (column + base).to_string()).collect::<Vec<_>>().join(" ")
}

/// `1 line`, `2 lines`.
pub fn counted(number: u128, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// In the largest unit that leaves a number of 2 or more.
pub fn duration(seconds: f64) -> String {
    let units =
        [("years", 365.25 * 86_400.0), ("days", 86_400.0), ("hours", 3600.0), ("min", 60.0)];
    let (unit, length) =
        units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("s", 1.0));
    let amount = seconds / length;
    format!("{amount:.*} {unit}", if amount < 1.0 { 3 } else { usize::from(amount < 100.0) })
}
