//! Finds the lists and the pairs among a line's numbers, or else decides that the line is text.

use super::{EMPTY_BRACKETS, Line};
use crate::read::numbers::{Group, Numbers, counts_up, is_number};
use crate::read::picture::{CLOSERS, OPENERS, has_word};
use crate::read::solutions::piece::{Form, Kind, Notation, Piece, shortest_list};
use crate::read::solutions::wording::{announces_a_board, wording};

patterns! {
    /// The text between two lists that stand side by side, such as `], [`.
    BETWEEN_LISTS = r"^\s*([\])}]\s*,\s*[\[({]|;)\s*$";
    /// Matches the text before the number in a column's name, as in `Row 1,Row 2`. Such a line is
    /// the header of a table, and not a list.
    END_OF_A_NAME = r"[\pL:][ _]*$";
    /// Four or more digits that end a line.
    TRAILING_DIGITS = r"(?:^|[\s:=?])([0-9]{4,})\s*$";
    /// Matches the text that can stand between a queen's row and its column: a comma, or a word
    /// such as `column`.
    BEFORE_A_COLUMN = r"(?i)^,$|col";
    /// A few cells of a picture: a queen beside free squares, or a run of `True` and `False`.
    SOME_CELLS = r#"(?x)
          ([._·□-] [\ ,|'"]*){3} [Q♛♕] \b
        | \b [Q♛♕] ([\ ,|'"]* [._·□-]){3}
        | [._·□] \ ? [Q♛♕] (\ ? [._·□]){2}
        | ((?i-u:true|false) \W+){4}"#;
    /// A line that announces a solution, and then has some numbers but too few for a board.
    SHORT_SOLUTION = r"(?x) \b(?i-u:solution|answer) (
          [\ \#]* \d* [\ :=]* \[ ([-\d\ ,]|None)* \]
        | ([\ \#]*\d+\ *[:=] | [\ :=]+\(?\d+[\ ,]) [\ (]* (-?\d|None) [-\d\ ,)?]* \s*$
    )";
    /// A letter, a digit or an empty list. A line with none of these is only decoration.
    CONTENT = r"[\pL\d]|[\[{(]\s*[\]})]";
}

pub fn pieces(line: Line) -> Vec<Piece> {
    let numbers = &Numbers::new(line.text);
    // Sentences often have four numbers that alternate by chance, and seldom six.
    let fewest_pairs = if has_word(line.text) { 3 } else { 2 };
    let groups = numbers.groups(shortest_list(line.size), fewest_pairs);
    let (Some(first), Some(last)) = (groups.first(), groups.last()) else {
        let few = || line.all_label(kind_of_few_numbers(line.text, numbers));
        return vec![labelled_digits(line, numbers).unwrap_or_else(few)];
    };
    let place = line.around(numbers.span(first.places.start..last.places.end));
    let mut pieces = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let kind = kind_of_group(line.text, numbers, &groups, index);
        let is_row = matches!(kind, Kind::Row(_));
        pieces.push(Piece { place: place.clone(), kind });
        if is_row {
            // As for drawn rows, the closing brackets show where one board ends.
            let closers = numbers.gap(group.places.end).matches(CLOSERS);
            pieces.extend(closers.map(|_| Piece::unplaced(Kind::Gap)));
        }
    }
    pieces
}

/// Decides what kind of piece a group of numbers is, from the numbers and from the text on both
/// sides of them. `index` says which group.
fn kind_of_group(text: &str, numbers: &Numbers, groups: &[Group], index: usize) -> Kind {
    let Group { ref places, is_pairs } = groups[index];
    let [before, divider, after] =
        [places.start, places.start + 1, places.end].map(|place| numbers.gap(place));
    // A *stray* is a neighbouring number that is in no group.
    let previous_end = index.checked_sub(1).map_or(0, |previous| groups[previous].places.end);
    let next_start = groups.get(index + 1).map_or(numbers.values.len(), |next| next.places.start);
    let has_stray_before = previous_end < places.start;
    let has_stray_after = places.end < next_start;

    // A list beside this one is a board too, however few numbers it has.
    let has_short_neighbour = has_stray_before && BETWEEN_LISTS.is_match(before)
        || has_stray_after && BETWEEN_LISTS.is_match(after)
        || [before, after].into_iter().any(has_empty_list);
    let lacks_a_bracket = groups.len() == 1 && text.contains('[') != text.contains(']');
    let values = numbers.values[places.clone()].to_vec();
    if has_short_neighbour || lacks_a_bracket || is_pairs && values.len() % 2 == 1 {
        return Kind::unclear("a list in it is cut short");
    } else if is_pairs {
        return Kind::Pairs(values, Notation::Pairs);
    } else if counts_up(values.iter().copied()) && END_OF_A_NAME.is_match(divider) {
        return Kind::Text;
    }

    let is_enclosed = before.contains(OPENERS) && after.contains([']', ')', '}', ';']);
    let form = if is_enclosed {
        Form::Closed
    } else if has_stray_after || has_stray_before && !before.contains([':', '=']) {
        Form::Ragged
    } else if divider.contains([',', ';', '\t']) {
        Form::Fields
    } else {
        Form::Spaced
    };
    Kind::list_or_row(values, form)
}

/// Whether the text beside a list has an empty list. Round brackets count only beside a comma, since
/// they also follow the name of a function.
fn has_empty_list(gap: &str) -> bool {
    gap.contains("[]") || gap.contains(',') && EMPTY_BRACKETS.is_match(gap)
}

/// Recognises bare digits after a label, such as `Solution 2: 3142` or `Size: 0100`.
fn labelled_digits(line: Line, numbers: &Numbers) -> Option<Piece> {
    let digits = TRAILING_DIGITS.captures(line.text)?.get(1)?;
    let place = line.around(digits.range());
    let is_binary = !digits.as_str().contains(|digit| digit > '1');
    let is_row = is_binary && numbers.values.len() == 1 && has_word(line.text);
    let has_board_length = line.size.map_or(digits.len() <= 10, |size| digits.len() == size);
    let is_list = has_board_length && announces_a_board(&wording(&place.label));
    (is_row || is_list).then(|| Piece { place, kind: Kind::from_digits(digits.as_str()) })
}

/// Decides what kind of piece a line is, if its numbers make neither a list nor a series of pairs.
fn kind_of_few_numbers(text: &str, numbers: &Numbers) -> Kind {
    let (values, len) = (&numbers.values, numbers.values.len());
    let real_numbers = values.iter().filter(|&&value| is_number(value)).count();
    let gaps: Vec<&str> = (1..len).map(|place| numbers.gap(place).trim()).collect();

    let is_board_size = len == 2 && values[0] == values[1] && ["x", "×"].contains(&gaps[0]);
    let is_pair = len == 2 && real_numbers > 0 && !is_board_size;
    // For example, `Queen 3: (2, 5)`.
    let is_numbered_pair = len == 3 && gaps[0] != gaps[1] && BEFORE_A_COLUMN.is_match(gaps[1]);
    let is_bare_numbers = real_numbers > 1 && !has_word(text) && !is_board_size;

    if SOME_CELLS.is_match(text) || SHORT_SOLUTION.is_match(text) {
        Kind::unclear("it may be part of a board")
    } else if is_pair || is_numbered_pair {
        Kind::Pairs(values[len - 2..].into(), Notation::Pairs)
    } else if is_bare_numbers || real_numbers > 2 && are_like_a_list(gaps) {
        Kind::unclear("it is no list and no pairs")
    } else if CONTENT.is_match(text) {
        Kind::Text
    } else {
        Kind::Gap
    }
}

/// Whether the gaps between some numbers suggest a damaged list: three numbers stand in a row, or
/// the same gap comes three times.
fn are_like_a_list(mut gaps: Vec<&str>) -> bool {
    let has_three_in_a_row = gaps.windows(2).any(|two| two == ["", ""] || two == [",", ","]);
    gaps.sort_unstable();
    has_three_in_a_row || gaps.windows(3).any(|three| three[0] == three[2])
}
