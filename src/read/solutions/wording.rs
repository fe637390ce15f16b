//! The *wording* of some text is what is left of it without its numbers. Lines that one statement
//! of a program prints have the same wording, such as `Solution 1:` and `Solution 2:`.

use crate::read::picture::words;

patterns! {
    /// A number, with the ending of an ordinal such as `2nd`.
    NUMBER = r"\d+((?-u:st|nd|rd|th)\b)?";
    /// The marks that vary between lines of one kind.
    SPACING_AND_BRACKETS = r#"[\s\[\](){}"']"#;
    ENDS_IN_WORD_FOR_BOARD =
        r"\b(solution|answer|result|board|start|before|initial|state|placement)$";
    WORD_FOR_ANSWER = r"\b(solution|answer)s?\b";
    WORD_FOR_QUEENS = r"\b(solution|answer|result|board|placement|queen)s?$";
    WORD_FOR_START = r"\b(initial|start|starting|empty|blank|before|random)\b";
}

/// The words of some text, in lower case. Text that has a number but no word, such as `--- 3 ---`,
/// gives its marks instead, with a 0 for each number.
pub fn wording(text: &str) -> String {
    if !text.contains(char::is_alphanumeric) {
        return String::new();
    }
    let text = NUMBER.replace_all(text, "0");
    let mut words: Vec<String> = words(&text).map(str::to_lowercase).collect();
    words.dedup();
    if words.is_empty() {
        SPACING_AND_BRACKETS.replace_all(&text, "").into()
    } else {
        words.join(" ")
    }
}

/// Whether a wording announces one board, as those of `Solution 2:` and `Random start` do.
pub fn announces_a_board(wording: &str) -> bool {
    ENDS_IN_WORD_FOR_BOARD.is_match(wording) && !wording.contains(" per ")
}

/// Whether a wording speaks of solutions or answers.
pub fn mentions_answers(wording: &str) -> bool {
    WORD_FOR_ANSWER.is_match(wording)
}

/// Whether a wording ends in a word for queens or boards, so that the figures after it are theirs.
pub fn introduces_queens(wording: &str) -> bool {
    WORD_FOR_QUEENS.is_match(wording) && !wording.contains(" per ")
}

/// Whether a wording says that its board is where a search begins.
pub fn says_start(wording: &str) -> bool {
    WORD_FOR_START.is_match(wording)
}
