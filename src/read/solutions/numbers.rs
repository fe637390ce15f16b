//! Finds the numbers of a line, and the *runs* among them: stretches whose gaps repeat.
//!
//! ```text
//! Solution 7: 2, 4, 1, 3 (0.5 s)      every gap alike: a list
//!             ^^^^^^^^^^
//! {1: 2, 2: 4, 3: 1, 4: 3}            two gaps in turn: pairs
//!  ^^^^^^^^^^^^^^^^^^^^^^
//! ```

use crate::board::SquareName;
use std::ops::Range;

/// What stands where a number should: `None`, `?` or −1.
pub const UNSET: u32 = u32::MAX;
/// A fraction, or another negative number.
pub const FIGURE: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Spaces, commas and quotes.
    #[default]
    Plain,
    Marks,
    /// Ends with the file of a square, and has no other letter.
    File,
    Letters,
    Words,
}

/// The text between two numbers.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    /// A hash of all but the plain characters.
    pub print: u16,
    pub kind: Kind,
    /// It has a bracket, or ends a label.
    pub is_fence: bool,
    /// It ends by opening a bracket, and starts by closing one.
    pub opens: bool,
    pub closes: bool,
}

impl Gap {
    fn of(text: &str, has_file: bool) -> Self {
        let mut gap = Self::default();
        let (mut letters, mut before) = (0, ' ');
        for c in text.chars() {
            if !c.is_whitespace() && !matches!(c, ',' | '"' | '\'') {
                gap.closes |= gap.kind == Kind::Plain && matches!(c, ')' | ']' | '}');
                gap.opens = matches!(c, '(' | '[' | '{');
                gap.is_fence |= "()[]{}:=".contains(c);
                gap.print = gap.print.wrapping_mul(31).wrapping_add(c.to_ascii_lowercase() as u16);
                letters += usize::from(c.is_alphabetic() && !before.is_alphabetic());
                gap.kind = gap.kind.max(match c {
                    _ if before.is_alphabetic() && (c.is_alphabetic() || c == '=') => Kind::Words,
                    // Only a date, a time or a version leaves its digits in a gap.
                    '0'..='9' => Kind::Words,
                    _ if c.is_alphabetic() => Kind::Letters,
                    _ => Kind::Marks,
                });
            }
            before = c;
        }
        if has_file && letters == 1 { Self { print: 1, kind: Kind::File, ..gap } } else { gap }
    }
}

pub struct Run {
    pub range: Range<usize>,
    pub is_paired: bool,
}

impl Run {
    pub fn queens(&self) -> usize {
        self.range.len() >> usize::from(self.is_paired)
    }
}

/// How many fit neither a board of this size nor one of their own.
pub fn off_board(values: &[u32], size: usize) -> usize {
    values.iter().filter(|&&value| value as usize > size.max(values.len())).count()
}

/// From 0 or from 1. There must be few.
pub fn is_permutation(values: &[u32]) -> bool {
    (0..2).any(|base| (base..base + values.len() as u32).all(|value| values.contains(&value)))
}

#[derive(Default)]
pub struct Numbers {
    pub has_words: bool,
    pub values: Vec<u32>,
    /// Before each value, and after the last.
    pub gaps: Vec<Gap>,
    /// For each value, the file that its letters name, or 0. Empty if no value has letters.
    pub files: Vec<u32>,
    /// Whether the first value comes after a blank or a short heading, as a ruler's does.
    pub is_indented: bool,
    /// Where the first and the last value stand.
    pub first_at: usize,
    pub last: Range<usize>,
}

impl Numbers {
    pub fn scan(&mut self, text: &str) {
        self.values.clear();
        self.gaps.clear();
        self.files.clear();
        let (mut at, mut gap_start) = (0, 0);
        while at < text.len() {
            let (len, value) = token(text.as_bytes(), at);
            if let Some(value) = value {
                let gap = &text[gap_start..at];
                let file = file_at_end(gap);
                if file > 0 || !self.files.is_empty() {
                    self.files.resize(self.values.len(), 0);
                    self.files.push(file);
                }
                self.first_at = if self.values.is_empty() { at } else { self.first_at };
                self.gaps.push(if gap == " " { Gap::default() } else { Gap::of(gap, file > 0) });
                self.values.push(value);
                (self.last, gap_start) = (at..at + len, at + len);
            }
            at += len;
        }
        self.gaps.push(Gap::of(&text[gap_start..], false));
        let lead = text.get(..self.first_at).unwrap_or_default().trim();
        self.is_indented =
            lead.is_empty() || (1..=6).contains(&lead.trim_start_matches(['"', '|']).trim().len());
        self.has_words = self.gaps.iter().any(|gap| gap.kind == Kind::Words);
    }

    pub fn runs(&self) -> Vec<Run> {
        let (print, len) = (|at: usize| self.gaps[at].print, self.values.len());
        if self.files.len() == 2 && !self.files.contains(&0) && !self.has_words {
            return vec![Run { range: 0..2, is_paired: false }];
        }
        let (mut runs, mut start) = (Vec::new(), 0);
        while start + 3 <= len {
            let end = (start + 3..len).find(|&at| print(at) != print(at - 2)).unwrap_or(len);
            let [inner, outer] = [start + 1, start + 2].map(|at| self.gaps[at]);
            let is_paired = inner.print != outer.print;
            let least = if inner.kind.max(outer.kind) > Kind::Marks { 6 } else { 4 };
            // An odd number out is a counter, if the pairs then have the plainer gap.
            let has_counter = (end - start) % 2 == 1 && outer.kind == Kind::Plain;
            if is_paired && (end - start < least || has_counter) {
                start += 1;
                continue;
            }
            let end = if is_paired { end - (end - start) % 2 } else { end };
            runs.push(Run { range: start..end, is_paired });
            start = end;
        }
        runs
    }

    /// Whether nothing around a run might belong to it.
    pub fn is_whole(&self, Run { range, is_paired }: &Run) -> bool {
        let [before, inner, after] =
            [range.start, range.start + 1, range.end].map(|at| self.gaps[at]);
        let parts = |gap: Gap| gap.is_fence || gap.kind == Kind::Words;
        let has_counter = range.start > 0
            && (before.kind == Kind::Marks || inner.kind == Kind::File)
            && (range.start == 1 || parts(self.gaps[range.start - 1]));
        (range.start == 0 || parts(before) || has_counter)
            && (range.end == self.values.len() || parts(after))
            && (*is_paired
                || inner.kind != Kind::Plain
                || before.opens == after.closes
                    && [before, after]
                        .into_iter()
                        .all(|gap| parts(gap) || gap.kind != Kind::Letters))
    }

    /// Whether the numbers outside `runs` are too many, or too close together, to be mere prose.
    pub fn has_strays(&self, runs: &[Run], size: usize) -> bool {
        let has_letters = self.gaps.iter().any(|gap| gap.kind > Kind::Marks);
        let ends = runs.iter().map(|run| run.range.start).chain([self.values.len()]);
        let between = [0].into_iter().chain(runs.iter().map(|run| run.range.end)).zip(ends);
        let (mut small, mut together, mut most_together) = (0, 0, 0);
        for at in between.flat_map(|(start, end)| start..end) {
            let is_apart = self.gaps[at].kind == Kind::Words
                || runs.binary_search_by_key(&at, |run| run.range.end).is_ok();
            // A letter may stand for a number, unless it is the x of 8 x 8.
            let has_letter = at > 0
                && self.gaps[at].kind == Kind::Letters
                && self.values[at - 1] != self.values[at];
            together = if is_apart { 1 } else { together + 1 + usize::from(has_letter) };
            most_together = most_together.max(together);
            small += usize::from(self.values[at] as usize <= size.max(4));
        }
        most_together >= 3 + usize::from(has_letters) || small >= size.max(6)
    }
}

/// The length of what starts at `at`, and its value if it has one.
fn token(text: &[u8], at: usize) -> (usize, Option<u32>) {
    let span = |from: usize, test: fn(&u8) -> bool| {
        text[from..].iter().take_while(|byte| test(byte)).count()
    };
    let before = at.checked_sub(1).map_or(b' ', |at| text[at]);
    match text[at..] {
        [b'0'..=b'9', ..] => {}
        [b'-', b'0'..=b'9', ..] if b" \t,;:=([{".contains(&before) => {
            let (len, value) = token(text, at + 1);
            return (1 + len, Some(if value == Some(1) { UNSET } else { FIGURE }));
        }
        [first, ..] if first.is_ascii_alphabetic() => {
            let word = &text[at..at + span(at, u8::is_ascii_alphabetic)];
            let is_unset =
                [&b"none"[..], b"null"].iter().any(|name| word.eq_ignore_ascii_case(name));
            // On a huge board, `none` is a file too.
            let is_file = text.get(at + word.len()).is_some_and(u8::is_ascii_digit);
            return (word.len(), (is_unset && !is_file).then_some(UNSET));
        }
        [b'?' | b'_', ..] if b" \t,[(".contains(&before) => {
            return (span(at, |byte| b"?_".contains(byte)), Some(UNSET));
        }
        _ => return (1, None),
    }
    let len = span(at, u8::is_ascii_digit);
    let digit =
        |value: u32, byte: &u8| value.saturating_mul(10).saturating_add((byte - b'0').into());
    let value = text[at..at + len].iter().fold(0, digit).min(FIGURE - 1);
    let skip_to =
        |end: usize| (end - at + span(end, |byte| byte.is_ascii_digit() || *byte == b'.'), None);
    match text[at + len..] {
        [] | [b' ' | b',', ..] => (len, Some(value)),
        // The width in a type's name, as in `int64(`.
        [b'(', ..] if before.is_ascii_alphabetic() && len > 1 => (len, None),
        [
            a @ (b':' | b'-' | b'/'),
            b'0'..=b'9',
            b'0'..=b'9',
            b,
            b'0'..=b'9',
            b'0'..=b'9',
            ref rest @ ..,
        ] if a == b && before != a && rest.first() != Some(&a) => skip_to(at + len + 6),
        [b':', b'0'..=b'9', b'0'..=b'9', ..] if len == 2 && text[at] == b'0' => {
            skip_to(at + len + 1)
        }
        [b'.', b'.', b'0'..=b'9', ..] => skip_to(at + len),
        [b'.', b'0'..=b'9', ..] if before != b'.' => {
            let dotted = text[at..at + skip_to(at).0]
                .strip_suffix(b".")
                .unwrap_or(&text[at..at + skip_to(at).0]);
            match dotted.iter().filter(|&&byte| byte == b'.').count() {
                1 if dotted[len + 1..].iter().all(|&byte| byte == b'0') => {
                    (dotted.len(), Some(value))
                }
                1 => (dotted.len(), Some(FIGURE)),
                2 => (dotted.len(), None),
                _ => (len, Some(value)),
            }
        }
        _ => (len, Some(value)),
    }
}

/// `a` is 1, and `aa` 27. A `Q` before it names the piece.
fn file_at_end(gap: &str) -> u32 {
    let letters = &gap[gap.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    let letters = letters
        .strip_prefix('Q')
        .filter(|file| file.starts_with(char::is_lowercase))
        .unwrap_or(letters);
    SquareName::file_number(letters).and_then(|file| file.try_into().ok()).unwrap_or(0)
}
