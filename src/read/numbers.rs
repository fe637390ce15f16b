//! Finds the numbers in a line, and the lists and pairs that the text between them makes.

use std::ops::Range;

/// No row or column: negative, a fraction, a word such as `None`, or past 64 bits.
pub const UNSET: u64 = u64::MAX;

/// Dates, times, versions and thousands, where they are no part of a longer list.
const FIGURES: &str = r"(?x) ^( \d\d?:\d\d:\d\d([.,]\d+)? | \d{4}[-/]\d\d[-/]\d\d
    | \d\d?[-/]\d\d?[-/]\d{4} | \d+(\.\d+){2,3} | \d{1,3}(,\d{3}){2,5} )[-:.,]?$";

pub struct Numbers<'a> {
    text: &'a str,
    pub values: Vec<u64>,
    spans: Vec<Range<u32>>,
}

impl<'a> Numbers<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut values, mut spans, mut start) = (Vec::new(), Vec::new(), 0);
        while start < text.len() {
            let (len, value) = token(text, start);
            values.extend(value);
            spans.extend(value.map(|_| start as u32..(start + len) as u32));
            start += len;
        }
        Self { text, values, spans }
    }

    /// Where some numbers are in the text. There must be one.
    pub fn span(&self, places: Range<usize>) -> Range<usize> {
        self.spans[places.start].start as usize..self.spans[places.end - 1].end as usize
    }

    /// The text before a number, or after the last.
    pub fn gap(&self, place: usize) -> &'a str {
        let start = place.checked_sub(1).map_or(0, |before| self.spans[before].end as usize);
        &self.text[start..self.spans.get(place).map_or(self.text.len(), |it| it.start as usize)]
    }

    /// The places of at least so many numbers with the same text between each two, and of at least
    /// so many pairs with the same text between each two pairs. Those of pairs come with `true`.
    pub fn groups(&self, shortest: usize, fewest_pairs: usize) -> Vec<(Range<usize>, bool)> {
        let (len, mut first, mut groups) = (self.values.len(), 0, Vec::new());
        let marks = |place| self.gap(place).chars().filter(|c| !c.is_whitespace());
        let differ = |a, b| self.gap(a) != self.gap(b) && marks(a).ne(marks(b));
        while first < len {
            let end = |step| (first + step + 1..len).find(|&a| differ(a, a - step)).unwrap_or(len);
            let list = first..end(1);
            let is_pairs = list.len() < shortest;
            let mut places = if is_pairs { first..end(2) } else { list };
            // A time may follow pairs, or `row(1)` lead them, just as another pair would.
            let is_odd = is_pairs && places.len() % 2 == 1;
            places.end -= usize::from(is_odd && self.values[places.end - 1] == UNSET);
            places.start +=
                usize::from(places.len() % 2 == 1 && is_odd && self.gap(first + 1).contains(')'));
            let is_enough = !is_pairs || places.len() >= 2 * fewest_pairs;
            first = if is_enough { places.end } else { first + 1 };
            groups.extend(is_enough.then_some((places, is_pairs)));
        }
        groups
    }
}

/// The length of the word, figure, number or other byte at `start`, and its value if it has one.
fn token(text: &str, start: usize) -> (usize, Option<u64>) {
    let (before, rest) = text.as_bytes().split_at(start);
    let run = |class: fn(&u8) -> bool| rest.iter().take_while(|&byte| class(byte)).count();
    let is_joined = |byte: &u8| matches!(byte, b','..=b':');
    if rest[0].is_ascii_alphabetic() {
        let len = run(u8::is_ascii_alphabetic);
        let word = &rest[..len + usize::from(rest.get(len).is_some_and(u8::is_ascii_digit))];
        let is_word = |unset: &str| word.eq_ignore_ascii_case(unset.as_bytes());
        // The digits of `int64(` and `array1d(` are part of a name.
        let name = pattern!(r"^[0-9]+d?\(").find(&text[start + len..]).map_or(0, |it| it.len() - 1);
        return (
            len + name,
            ["none", "null", "nil", "nan"].into_iter().any(is_word).then_some(UNSET),
        );
    } else if !rest[0].is_ascii_digit() {
        let error = (rest[0] == b'#').then(|| pattern!("^#(N/A|[A-Z]+!)").find(&text[start..]));
        return error.flatten().map_or((1, None), |error| (error.len(), Some(UNSET)));
    }
    let joined = if before.last().is_some_and(is_joined) { 0 } else { run(is_joined) };
    if (5..=26).contains(&joined) && pattern!(FIGURES).is_match(&text[start..][..joined]) {
        return (joined, None);
    }
    let (digits, rest) = text[start..].split_at(run(u8::is_ascii_digit));
    let tail = || pattern!(r"^(\.[0-9]+)?([eE][-+][0-9]+)?").find(rest).map_or(0, |it| it.len());
    let len = digits.len() + if rest.starts_with(['.', 'e', 'E']) { tail() } else { 0 };
    let real = || text[start..][..len].parse().ok().filter(|it: &f64| it.fract() == 0.0);
    let value = if len == digits.len() { digits.parse().ok() } else { real().map(|it| it as u64) };
    let is_apart = |c: &u8| !c.is_ascii_alphanumeric() && *c != b'-';
    let is_negative = before.strip_suffix(b"-").is_some_and(|it| it.last().is_none_or(is_apart));
    (len, value.filter(|_| !is_negative).or(Some(UNSET)))
}

/// Whether they go up by one, from 0 or from 1. Above a picture, they may come round after 9.
pub fn counts_up(values: impl IntoIterator<Item = u64>) -> bool {
    let mut values = values.into_iter();
    let Some(first) = values.next().filter(|&first| first <= 1) else { return false };
    values.zip(first + 1..).all(|(value, count)| value == count || value == count % 10)
}

/// Whether they are all lines of a board of some size, from 0 or from 1.
pub fn fit(values: &[u64], size: usize) -> bool {
    let size = size as u64;
    values.iter().all(|&value| value <= size) && !(values.contains(&0) && values.contains(&size))
}
