//! What Linux tells in `/proc`.

pub const OWN_STATUS: &str = "/proc/self/status";

/// The word that follows `label` at the start of a line.
pub fn field(file: &str, label: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(label))?;
    value.split_whitespace().next().map(String::from)
}
