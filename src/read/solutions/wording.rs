//! The *wording* of some text is what is left of it without its numbers. Lines that one statement
//! of a program prints have the same wording, such as `Solution 1:` and `Solution 2:`.

use crate::read::picture::words;

patterns! {
    /// A number, with the ending of an ordinal such as `2nd`.
    NUMBER = r"\d+((?-u:st|nd|rd|th)\b)?";
    /// Matches spaces, brackets and quotes. They are removed, since they can differ between lines
    /// that one print statement makes.
    SPACING_AND_BRACKETS = r#"[\s\[\](){}"']"#;
    ENDS_IN_WORD_FOR_BOARD =
        r"\b(solution|answer|result|board|start|before|initial|state|placement)$";
    WORD_FOR_ANSWER = r"\b(solution|answer)s?\b";
    WORD_FOR_QUEENS = r"\b(solution|answer|result|board|placement|queen)s?$";
    WORD_FOR_START = r"\b(initial|start|starting|empty|blank|before|random)\b";
}

/// Reduces some text to its *wording*, so that lines which differ only in their numbers compare as
/// equal. The wording is the text's words, in lower case. Text with a number but no word, such as
/// `--- 3 ---`, gives its punctuation instead, with a 0 for each number.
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

/// Whether some words, as [`wording`] gives them, are a heading for one board. Examples are
/// `Solution 2:` and `Random start`.
pub fn announces_a_board(wording: &str) -> bool {
    ENDS_IN_WORD_FOR_BOARD.is_match(wording) && !wording.contains(" per ")
}

/// Whether some words, as [`wording`] gives them, include `solution` or `answer`.
pub fn mentions_answers(wording: &str) -> bool {
    WORD_FOR_ANSWER.is_match(wording)
}

/// Whether some words, as [`wording`] gives them, end in a word such as `queens` or `board`. The
/// numbers that follow them are then probably a board, and not statistics.
pub fn introduces_queens(wording: &str) -> bool {
    WORD_FOR_QUEENS.is_match(wording) && !wording.contains(" per ")
}

/// Whether some words, as [`wording`] gives them, say that a board is the position before the
/// search. An example is `Initial board`.
pub fn says_start(wording: &str) -> bool {
    WORD_FOR_START.is_match(wording)
}
