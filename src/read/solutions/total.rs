//! Recognises a line that says how many solutions there are.
//!
//! A line is a total only if all its words are ones that a total would use. So `12 unique solutions`
//! and `Total nodes: 54` are not totals, with no need for a list of such figures.

use super::wording::wording;

/// The words that may occur in a line that states the number of solutions. A line with any other
/// word is not judged as a total.
const VOCABULARY: &str = "solution solutions ways total number num count no of in all found find \
    there are is were was exist exists does do not the a to for on with we have has been possible \
    valid queen queens problem puzzle board chessboard this place altogether overall done \
    finished complete completed sorry \
    unsatisfiable unsat unsolvable impossible none false nil null";

patterns! {
    /// A phrase that gives the size of the board. One of its groups is that size.
    SIZE = r"(?x) \b(?: (?:board\ )?(?:n|size)\ *[=:]?\ *(\d+) | (\d+)\ *[x×]\ *\d+ | (\d+)[-\ ]queens? | for\ (\d+)(?:[-\ ]queens?)? )\b";
    /// The time that the search took.
    TIME = r"\b(in|took|time:?) +[\d.]+ *([mnuµ]?s|secs?|(milli)?seconds?)\b";
    /// A further figure at the end of the line, such as `, 2057 nodes` or `(12 unique)`.
    LATER_FIGURE = r"(, |; | \()[^\d]*\d.*$";
    NUMBER = r"\d+(,\d{3})*";
    /// A number of solutions, with the number first or last.
    NUMBER_OF_SOLUTIONS = r"(?x)
          \d\ ([a-z]+\ )?(solutions?|ways)\b
        | (solutions|ways|solution\ count|solution\(s\)|(total|number\ of)\ solution)\b\D*([:=]|\b(is|are|found|solutions))\s*[\d,]+\W*$
        | solutions\ [\d,]+\W*$";
    /// A statement that there is no solution.
    NO_SOLUTION = r"\bno ([a-z]+ )?solutions?\b|\bnot (exist|possible|found)\b|\bunsat|unsolvable|impossible";
    /// What a program may print if its search returns nothing.
    NOTHING = r"^(none|null|nil|false|no|-1)$";
}

/// A number that a file gives for its solutions.
pub struct Total {
    pub line: u64,
    pub solutions: u64,
    /// Whether the line says that it is about solutions. `Total: 0` and a bare `0` don't.
    pub is_plain: bool,
    pub wording: String,
}

/// Reads a line of text as a total for the board of this size.
pub fn stated_in(text: &str, line: u64, size: usize) -> Option<Total> {
    let text = text.to_lowercase().replace("n-queen", "queen").replace('_', " ");
    let for_this_size = |phrase: &regex::Captures| {
        let stated = phrase.iter().skip(1).flatten().next().map(|number| number.as_str().parse());
        if stated == Some(Ok(size)) { String::new() } else { phrase[0].to_owned() }
    };
    let text = SIZE.replace_all(&text, for_this_size);
    let text = TIME.replace_all(&text, "");
    let first_number_end = NUMBER.find(&text).map_or(text.len(), |number| number.end());
    let end = LATER_FIGURE.find_at(&text, first_number_end).map_or(text.len(), |it| it.start());
    let text = text[..end].trim();

    let is_known =
        |word: &str| word.len() < 2 && word != "n" || VOCABULARY.split(' ').any(|it| it == word);
    if !text.split(|c: char| !c.is_alphabetic()).all(is_known) {
        return None;
    }
    let numbers: Vec<&str> = NUMBER.find_iter(text).map(|number| number.as_str()).collect();
    let (solutions, is_plain) = match numbers[..] {
        _ if NOTHING.is_match(text) => (0, false),
        [] if NO_SOLUTION.is_match(text) => (0, true),
        [number] => (number.replace(',', "").parse().ok()?, NUMBER_OF_SOLUTIONS.is_match(text)),
        _ => return None,
    };
    // Without the word for solutions, only a zero means anything.
    (is_plain || solutions == 0).then(|| Total {
        line,
        solutions,
        is_plain,
        wording: wording(text),
    })
}
