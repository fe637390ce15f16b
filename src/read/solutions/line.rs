//! Tells what one line holds, by its shape.

use super::piece::{Form, Kind, Notation, Piece, Place, names_a_board, shortest, unclear, wording};
use crate::board::SquareName;
use crate::read::numbers::{Numbers, UNSET, counts_up};
use crate::read::picture::{
    self, BORDER, QUEENS, Row, WIDEST, has_word, tally, without_comment, words,
};
use crate::read::{fen, offset_in};
use std::ops::Range;

/// Some cells of a picture, or a solution that is announced and has too few numbers.
const PART_OF_A_BOARD: &str = r#"(?x)
    ([._·□-][\ ,|'"]*){3}[Q♛♕]\b | \b[Q♛♕]([\ ,|'"]*[._·□-]){3} | [._·□][\ ]?[Q♛♕]([\ ]?[._·□]){2}
    | ((?i-u:true|false)\W+){4}
    | \b(?i-u:solution|answer) ( [\ \#]*\d*[\ :=]*\[([-\d\ ,]|None)*\]
        | ([\ \#]*\d+\ *[:=] | [\ :=]+\(?\d+[\ ,]) [\ (]*(-?\d|None)[-\d\ ,)?]*\s*$ )"#;

/// Fewer than four chess squares must have the line to themselves.
const SQUARES: &str = r#"(?i-u)^[ \t"(\[]*([a-z]{1,4}[1-9]\d*[ \t,;"')\]]*)+\n?$|\b([a-z]{1,6}[1-9]\d*[\s,;"'|-]*){4,}"#;

/// What follows one is a line of its own, unless it is the size that was typed.
const PROMPT: &str = r"^(?i)([ \t]*(enter|input|please|type) [^:?\n]*[:?]|[a-z ]+\?) *";

pub fn cut(number: u64, all: &str, size: Option<usize>, out: &mut Vec<Piece>) {
    let rest = pattern!(PROMPT).find(all).map(|prompt| &all[prompt.end()..]);
    let text = rest.filter(|rest| !pattern!(r"^\d{0,2}\s*$").is_match(rest)).unwrap_or(all);
    let (line, trimmed) = (Line { number, all, text, size }, text.trim());
    let whole = |kind| (Place::new(number, all, trimmed, ""), kind);
    // Most lines have only numbers, and no blank cells.
    let is_plain = !pattern!(r"(?-u)[^0-9 ,()\[\]\n]|, *,|\[ *\]", bytes).is_match(text.as_bytes());
    let is_lone = trimmed.bytes().all(|byte| byte.is_ascii_digit());
    let by_letters = || if is_plain { None } else { line.named().or_else(|| line.drawn()) };
    if trimmed.is_empty() || !is_plain && picture::is_rule(text) {
        out.push((Place::default(), Kind::Gap));
    } else if size == Some(1) && pattern!(r"^[\[ ]*[01][\] ]*$").is_match(trimmed) {
        out.push((line.around(0..text.len()), Kind::List(Numbers::new(text).values, Form::Closed)));
    } else if is_lone && trimmed.len() > 10 && !trimmed.contains(|c| c > '1') {
        out.push((line.around(0..text.len()), digit_string(trimmed)));
    } else if is_lone {
        out.push(whole(Kind::Lone));
    } else {
        out.extend(by_letters().unwrap_or_else(|| {
            let numbers = &Numbers::new(text);
            line.lists(numbers).unwrap_or_else(|| vec![line.few(numbers).unwrap_or_else(whole)])
        }));
    }
}

/// Numbers are a picture's row if they are 0s and 1s, or all the same but one.
pub fn list_or_row(values: Vec<u64>, form: Form) -> Kind {
    let is_binary = values.iter().all(|&value| value <= 1) && values.contains(&0);
    let free = if is_binary { 0 } else { values[usize::from(values[0] != values[1]) * 2] };
    let marks = values.iter().filter(|&&value| value != free).count();
    let has_one_mark = marks == 1 && values.len() > 3 && !values.contains(&UNSET);
    if !is_binary && (!has_one_mark || form == Form::Digits) {
        return Kind::List(values, form);
    }
    Kind::Row(values.iter().map(|&value| if value == free { '0' } else { '1' }).collect())
}

pub fn digit_string(digits: &str) -> Kind {
    list_or_row(digits.bytes().map(|digit| (digit - b'0').into()).collect(), Form::Digits)
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    /// With its prompt, and without.
    all: &'a str,
    text: &'a str,
    size: Option<usize>,
}

impl Line<'_> {
    fn around(self, board: Range<usize>) -> Place {
        Place::new(self.number, self.all, &self.text[..board.start], &self.text[board.end..])
    }

    /// Rows of a picture. They may have a prompt or a number before them, or words after them.
    fn drawn(self) -> Option<Vec<Piece>> {
        let code = without_comment(self.text);
        (!pattern!(r"[-=*#~]{2} \d+ [-=*#~]{2}").is_match(code)).then_some(())?;
        let end_of = |word| offset_in(code, word) + str::len(word);
        let number =
            |at| pattern!(r"^( *#?\d+\b)?").find(&code[at..]).map_or(at, |it| at + it.end());
        let after_words = words(code).next_back().map(end_of).map(number);
        let after_label = code.rfind([':', '?', '=', '>', ')']).map(|at| at + 1);
        let starts = [Some(0), after_label, code.find('['), after_words.max(after_label)];
        let before_words = words(code).next().map(|word| 0..offset_in(code, word));
        let mut spans = starts.into_iter().flatten().map(|at| at..code.len()).chain(before_words);
        spans.find_map(|span| {
            let is_labelled = has_word(&code[..span.start]) || span.end < code.len();
            let rows = picture::rows(without_number(&code[span.clone()]), false).into_iter();
            let piece =
                |row| Some((self.around(span.clone()), Kind::Row(self.row(row, is_labelled)?)));
            rows.map(piece).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty())
        })
    }

    /// Without any border. Words, times and numbers have too many symbols, or the wrong ones.
    fn row(self, mut row: Row, is_labelled: bool) -> Option<Row> {
        let mut least = if is_labelled { 4 } else { 3 }.min(self.size.unwrap_or(4));
        if let [BORDER, inside @ .., BORDER] = &row[..]
            && !inside.contains(&BORDER)
        {
            (row, least) = (inside.into(), 1);
        }
        let (symbols, digits) = (tally(&row), row.iter().filter(|c| c.is_ascii_digit()).count());
        let has = |test: fn(char) -> bool| symbols.iter().any(|&(symbol, _)| test(symbol));
        let has_few = row.len() >= least && symbols.len() <= (row.len() / 2 + 1).min(4);
        let has_mark =
            has(|c| "QqXx*".contains(c) || !c.is_ascii()) && !has(|c| matches!(c, '1'..='9'));
        let is_sparse =
            digits <= 2 && digits + symbols.first()?.1 == row.len() && 2 * digits < row.len();
        let is_decoration = is_labelled && symbols.len() == 1 && has(|c| "-=*~_# ".contains(c));
        let is_row = has_few && (digits == 0 || has_mark || is_sparse) && !is_decoration;
        let is_cut =
            !is_labelled && digits == 0 && symbols.len() <= 2 && has(|c| QUEENS.contains(c));
        (is_row && (symbols.len() == 1 || !has(|c| ":=>".contains(c))) || is_cut).then_some(row)
    }

    /// FEN, or chess squares.
    fn named(self) -> Option<Vec<Piece>> {
        self.text.find(|c| matches!(c, '1'..='9'))?;
        let fen = pattern!(r"(?-u)\b\w+(/\w+){2,}\b").find(self.text);
        let is_fen =
            |text: &str| pattern!("[Qq].*[1-9]|[1-9].*[Qq]").is_match(text) && !has_word(text);
        if let Some(found) = fen.filter(|found| is_fen(found.as_str())) {
            let kind = fen::parse(found.as_str()).map_or_else(
                |mistake| Kind::Unclear(mistake.message),
                |it| board(Notation::Fen, it.size, it.queens.iter().map(|it| [it.row, it.column])),
            );
            return Some(vec![(self.around(found.range()), kind)]);
        }
        let run = pattern!(SQUARES).find(self.text)?;
        let ranks = Numbers::new(run.as_str());
        let file = |place: usize| {
            let name = ranks.gap(place).trim_start_matches(|c: char| !c.is_ascii_alphabetic());
            let moved = name.strip_prefix('Q').filter(|file| file.starts_with(char::is_lowercase));
            SquareName::file_number(moved.unwrap_or(name)).unwrap_or(UNSET)
        };
        let pairs: Vec<u64> =
            (0..).zip(&ranks.values).flat_map(|(at, &rank)| [rank, file(at)]).collect();
        // Such as `r1,r2,r3,r4`.
        let has_one_name = pairs.len() > 2 && pairs.chunks(2).all(|pair| pair[1] == pairs[1]);
        let is_table =
            *pairs.get(1)? > pairs.len() as u64 / 2 || run.as_str().contains([',', ';', '\t']);
        let is_header = has_one_name && is_table && counts_up(pairs.iter().copied().step_by(2));
        let kind = if is_header { Kind::Text } else { Kind::Pairs(pairs, Notation::Algebraic) };
        Some(vec![(self.around(run.range()), kind)])
    }

    fn lists(self, numbers: &Numbers) -> Option<Vec<Piece>> {
        let groups = numbers.groups(shortest(self.size), if has_word(self.text) { 3 } else { 2 });
        let place = self.around(numbers.span(groups.first()?.0.start..groups.last()?.0.end));
        let is_open = groups.len() == 1 && self.text.contains('[') != self.text.contains(']');
        let kind = |number: usize| {
            let (places, is_pairs) = groups[number].clone();
            let gaps = [places.start, places.start + 1, places.end];
            let [before, divider, after] = gaps.map(|place| numbers.gap(place));
            let last_end = number.checked_sub(1).map_or(0, |last| groups[last].0.end);
            let next = groups.get(number + 1).map_or(numbers.values.len(), |next| next.0.start);
            let [has_before, has_after] = [last_end < places.start, places.end < next];
            // A list's sibling is a board too, however short.
            let is_sibling = |gap| pattern!(r"^\s*([\])}]\s*,\s*[\[({]|;)\s*$").is_match(gap);
            let is_cut = has_before && is_sibling(before) || has_after && is_sibling(after);
            let has_empty = before.contains("[]") || after.contains("[]");
            let form = match before.contains(['[', '(', '{']) {
                true if after.contains([']', ')', '}', ';']) => Form::Closed,
                _ if has_after || has_before && !before.contains([':', '=']) => Form::Broken,
                _ if divider.contains([',', ';', '\t']) => Form::Fields,
                _ => Form::Spaced,
            };
            let values = numbers.values[places].to_vec();
            // Such as `Row 1,Row 2`.
            let has_names = || pattern!(r"[\pL:][ _]*$").is_match(divider);
            let is_whole = !(is_cut || has_empty || is_open || is_pairs && values.len() % 2 == 1);
            match is_pairs {
                _ if !is_whole => unclear("a list in it is cut short"),
                true => Kind::Pairs(values, Notation::Pairs),
                false if values[0] < 2 && has_names() && counts_up(values.clone()) => Kind::Text,
                false => list_or_row(values, form),
            }
        };
        Some((0..groups.len()).map(|number| (place.clone(), kind(number))).collect())
    }

    /// For a line with no list and no run of pairs. An error is for the line as a whole.
    fn few(self, numbers: &Numbers) -> Result<Piece, Kind> {
        let (values, len, has_words) = (&numbers.values, numbers.values.len(), has_word(self.text));
        if let Some(found) = pattern!(r"(?:^|[\s:=?])([0-9]{4,})\s*$").captures(self.text) {
            let place = self.around(found.get(1).map_or(0..0, |digits| digits.range()));
            let is_list = found[1].len() == self.size.unwrap_or(found[1].len().min(10));
            let is_row = has_words && len == 1 && !found[1].contains(|c| c > '1');
            if is_row || is_list && names_a_board(&wording(&place.label)) {
                return Ok((place, digit_string(&found[1])));
            }
        }
        let whole = values.iter().filter(|&&value| value != UNSET).count();
        let mut gaps: Vec<&str> = (1..len).map(|place| numbers.gap(place).trim()).collect();
        let is_size = len == 2 && values[0] == values[1] && ["x", "×"].contains(&gaps[0]);
        let ends_in_pair =
            len == 3 && gaps[0] != gaps[1] && pattern!(r"(?i)^,$|col").is_match(gaps[1]);
        let has_three = gaps.windows(2).any(|two| two[0] == two[1] && ",".contains(two[0]));
        gaps.sort_unstable();
        let has_pattern = whole > 2 && (has_three || gaps.windows(3).any(|it| it[0] == it[2]));
        let (is_pair, is_jumble) = (len == 2 && whole > 0 && !is_size, !has_words && whole > 1);
        Err(match self.text {
            text if pattern!(PART_OF_A_BOARD).is_match(text) => {
                unclear("it may be part of a board")
            }
            _ if is_pair || ends_in_pair => Kind::Pairs(values[len - 2..].into(), Notation::Pairs),
            _ if is_jumble && !is_size || has_pattern => unclear("it is no list and no pairs"),
            text if pattern!(r"[\pL\d]|[\[{]\s*[\]}]").is_match(text) => Kind::Text,
            _ => Kind::Gap,
        })
    }
}

/// From its squares, which count from 0.
pub fn board(notation: Notation, size: usize, squares: impl Iterator<Item = [u32; 2]>) -> Kind {
    Kind::Board(notation, Form::Closed, size, squares.flatten().map(u64::from).collect())
}

/// A row without its number or letter, at one end or both. That is a queen if the row has no other.
fn without_number(text: &str) -> &str {
    let number = pattern!(r"^[\s|│]*([0-9]+|[a-nA-N])(?:\. |[):,\t]|\b)");
    let Some(found) = number.captures(text) else { return text };
    let (number, rest) = (&found[1], &text[found[0].len()..]);
    let cells = rest.trim_end().strip_suffix(number).unwrap_or(rest);
    let marks: Row = cells.chars().filter(|&c| c > ' ' && c != ',').take(WIDEST).collect();
    let is_set_off = pattern!(r"^\s*[0-9]+ *[):|│]").is_match(text);
    let is_alike = |&mark: &char| mark.is_ascii_digit() || number.contains(mark);
    let has_other = tally(&marks).len() > 1;
    if (is_set_off || has_other) && !marks.iter().any(is_alike) { cells } else { text }
}
