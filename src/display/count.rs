//! The formats of a count.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountFormat {
    /// Just the number.
    Bare,
    /// The size and then the number, for a range of sizes.
    WithSize,
    Csv,
    Json,
}

impl CountFormat {
    /// The text that comes before the first count.
    pub fn header(self) -> &'static str {
        if self == Self::Csv { "size,solutions\n" } else { "" }
    }

    pub fn line(self, size: usize, solutions: u128) -> String {
        /// The least count that is unsafe as a JSON number. Many JSON readers store a number as a
        /// double, and from 2⁵³ on a double can't hold every whole number.
        const FIRST_UNSAFE_NUMBER: u128 = 1 << 53;
        match self {
            Self::Bare => format!("{solutions}\n"),
            Self::WithSize => format!("{size} {solutions}\n"),
            Self::Csv => format!("{size},{solutions}\n"),
            Self::Json => {
                let quote = if solutions < FIRST_UNSAFE_NUMBER { "" } else { "\"" };
                format!("{{\"size\":{size},\"solutions\":{quote}{solutions}{quote}}}\n")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::CountFormat;

    // No count that a test can wait for is this large.
    #[test]
    fn json_has_a_string_from_two_to_the_53() {
        assert_eq!(
            CountFormat::Json.line(26, (1 << 53) - 1),
            "{\"size\":26,\"solutions\":9007199254740991}\n"
        );
        assert_eq!(
            CountFormat::Json.line(26, 1 << 53),
            "{\"size\":26,\"solutions\":\"9007199254740992\"}\n"
        );
    }
}
