//! Finds the numbers in a line, and groups them into lists and pairs by the text between them.

use std::ops::Range;

/// The value of `-1`, `None` and `null`, which programs write for a row that has no queen.
pub const UNSET: u64 = u64::MAX;
/// The value of anything else that stands where a number should, but can't be a row or a column: a
/// fraction, another negative number, a number past 64 bits, or a spreadsheet's error.
pub const INVALID: u64 = u64::MAX - 1;

const UNSET_WORDS: [&str; 4] = ["none", "null", "nil", "nan"];

patterns! {
    /// A time, a date, a version or a number with commas for thousands. Each of these looks like
    /// a short list.
    FIGURE = r"(?x) ^(
          \d\d?:\d\d:\d\d([.,]\d+)?
        | \d{4}[-/]\d\d[-/]\d\d
        | \d\d?[-/]\d\d?[-/]\d{4}
        | \d+(\.\d+){2,3}
        | \d{1,3}(,\d{3}){2,5}
    ) [-:.,]?$";
    /// Matches the digits that end a name such as `int64(` or `array1d(`. They must not be read as
    /// a number.
    DIGITS_OF_A_NAME = r"^[0-9]+d?\(";
    /// Matches an error that a spreadsheet shows in place of a value, such as `#N/A` or `#VALUE!`.
    SPREADSHEET_ERROR = "^#(N/A|[A-Z]+!)";
    /// The decimals and the exponent that may follow a number's digits.
    FRACTION = r"^(\.[0-9]+)?([eE][-+][0-9]+)?";
}

/// Whether a value is a real number, and neither [`UNSET`] nor [`INVALID`].
pub fn is_number(value: u64) -> bool {
    value < INVALID
}

/// The numbers in some text, in order. A number's *place* is its index among them.
pub struct Numbers<'a> {
    text: &'a str,
    pub values: Vec<u64>,
    spans: Vec<Range<u32>>,
}

/// A run of numbers whose dividers follow a pattern, so that they make one list or one series of
/// pairs.
pub struct Group {
    pub places: Range<usize>,
    /// Whether two dividers alternate, as in `(1, 2) (2, 4)`. A list has only one.
    pub is_pairs: bool,
}

impl<'a> Numbers<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut values, mut spans, mut start) = (Vec::new(), Vec::new(), 0);
        while start < text.len() {
            let Token { len, value } = Token::at(text, start);
            if let Some(value) = value {
                values.push(value);
                spans.push(start as u32..(start + len) as u32);
            }
            start += len;
        }
        Self { text, values, spans }
    }

    /// The bytes of the text from the first of some numbers to the last. `places` can't be empty.
    pub fn span(&self, places: Range<usize>) -> Range<usize> {
        self.spans[places.start].start as usize..self.spans[places.end - 1].end as usize
    }

    /// The text between the number at `place` and the one before it. If `place` is one past the
    /// last number, this is the rest of the text.
    pub fn gap(&self, place: usize) -> &'a str {
        let start = place.checked_sub(1).map_or(0, |before| self.spans[before].end as usize);
        let end = self.spans.get(place).map_or(self.text.len(), |span| span.start as usize);
        &self.text[start..end]
    }

    /// Finds the lists of at least `shortest_list` numbers, and the runs of at least `fewest_pairs`.
    pub fn groups(&self, shortest_list: usize, fewest_pairs: usize) -> Vec<Group> {
        let (mut first, mut groups) = (0, Vec::new());
        while first < self.values.len() {
            let list = self.regular_from(first, 1);
            let is_pairs = list.len() < shortest_list;
            let places = if is_pairs { self.pairs_from(first) } else { list };
            if is_pairs && places.len() < 2 * fewest_pairs {
                first += 1;
            } else {
                first = places.end;
                groups.push(Group { places, is_pairs });
            }
        }
        groups
    }

    /// The range of numbers, from index `first` on, in which the text between numbers repeats with
    /// this `period`. That is 1 for a list, and 2 for pairs. Spaces are ignored, since numbers are
    /// often padded.
    fn regular_from(&self, first: usize, period: usize) -> Range<usize> {
        let marks = |place| self.gap(place).chars().filter(|c| !c.is_whitespace());
        let breaks_pattern = |&place: &usize| {
            let earlier = place - period;
            self.gap(place) != self.gap(earlier) && marks(place).ne(marks(earlier))
        };
        let len = self.values.len();
        first..(first + period + 1..len).find(breaks_pattern).unwrap_or(len)
    }

    /// The numbers from `first` on that make a series of pairs. The pattern of dividers can take in
    /// one number too many, such as a time after the pairs or a `row(1)` before them. That number
    /// is left out.
    fn pairs_from(&self, first: usize) -> Range<usize> {
        let mut places = self.regular_from(first, 2);
        if places.len() % 2 == 1 {
            if self.values[places.end - 1] == INVALID {
                places.end -= 1;
            } else if self.gap(first + 1).contains(')') {
                places.start += 1;
            }
        }
        places
    }
}

/// The smallest part that a line is cut into: a word, a number, something like a date or a time, or
/// any other single byte.
struct Token {
    len: usize,
    /// The number that the token stands for, if any.
    value: Option<u64>,
}

impl Token {
    fn at(text: &str, start: usize) -> Self {
        match text.as_bytes()[start] {
            b'0'..=b'9' => Self::number(&text.as_bytes()[..start], &text[start..]),
            b'-' if is_sign(text.as_bytes(), start) => {
                Self::number(&text.as_bytes()[..=start], &text[start + 1..]).negated()
            }
            byte if byte.is_ascii_alphabetic() => Self::word(&text[start..]),
            b'#' => match SPREADSHEET_ERROR.find(&text[start..]) {
                Some(error) => Self { len: error.len(), value: Some(INVALID) },
                None => Self { len: 1, value: None },
            },
            _ => Self { len: 1, value: None },
        }
    }

    fn word(text: &str) -> Self {
        let (word, rest) = text.split_at(leading(text, u8::is_ascii_alphabetic));
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            let digits = DIGITS_OF_A_NAME.find(rest).map_or(0, |digits| digits.len() - 1);
            return Self { len: word.len() + digits, value: None };
        }
        let is_unset = UNSET_WORDS.iter().any(|unset| word.eq_ignore_ascii_case(unset));
        Self { len: word.len(), value: is_unset.then_some(UNSET) }
    }

    /// Reads a token that starts with a digit, at the start of `text`. `before` is the text that
    /// precedes it.
    fn number(before: &[u8], text: &str) -> Self {
        let is_part_of_figure = |byte: &u8| byte.is_ascii_digit() || b",-./:".contains(byte);
        if !before.last().is_some_and(is_part_of_figure) {
            let len = leading(text, is_part_of_figure);
            if (5..=26).contains(&len) && FIGURE.is_match(&text[..len]) {
                return Self { len, value: None };
            }
        }
        let (digits, rest) = text.split_at(leading(text, u8::is_ascii_digit));
        let fraction = rest.starts_with(['.', 'e', 'E']).then(|| FRACTION.find(rest)).flatten();
        let len = digits.len() + fraction.map_or(0, |fraction| fraction.len());
        let value: Option<u64> = if len == digits.len() {
            digits.parse().ok()
        } else {
            let real = text[..len].parse::<f64>().ok();
            real.filter(|real| real.fract() == 0.0).map(|real| real as u64)
        };
        Self { len, value: Some(value.map_or(INVALID, |value| value.min(INVALID))) }
    }

    /// The token for a minus sign and this number.
    fn negated(self) -> Self {
        Self { len: self.len + 1, value: Some(if self.value == Some(1) { UNSET } else { INVALID }) }
    }
}

/// Whether the dash at this offset is a minus sign. Directly after a word, a number or another dash,
/// it is a divider instead.
fn is_sign(text: &[u8], at: usize) -> bool {
    let is_joined =
        text[..at].last().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'-');
    !is_joined && text.get(at + 1).is_some_and(u8::is_ascii_digit)
}

/// How many bytes at the start of the text pass a test.
fn leading(text: &str, test: impl Fn(&u8) -> bool) -> usize {
    text.bytes().take_while(test).count()
}

/// Whether the values go up by one, starting from 0 or from 1. They may go back to 0 after 9, as
/// the one-digit column numbers above a wide picture do.
pub fn counts_up(values: impl IntoIterator<Item = u64>) -> bool {
    let mut values = values.into_iter();
    let Some(first) = values.next().filter(|&first| first <= 1) else { return false };
    values.zip(first + 1..).all(|(value, count)| value == count || value == count % 10)
}

/// Whether the values could all be rows or columns of a board of this size, counted either from 0
/// or from 1. Values that are [`UNSET`] are ignored.
pub fn fit(values: &[u64], size: usize) -> bool {
    let size = size as u64;
    let has_both_ends = values.contains(&0) && values.contains(&size);
    values.iter().all(|&value| value <= size || value == UNSET) && !has_both_ends
}

/// Whether some value occurs more than once.
pub fn has_repeat<T: Ord>(values: impl Iterator<Item = T>) -> bool {
    let mut sorted: Vec<T> = values.collect();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}
