//! The reader's promises, over many ways in which people print a board.

use super::{Hints, is_solution, read};
use crate::read::text::Lines;
use crate::testing::{random_solution, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use std::io::Cursor;

/// `K` is the board's number. The rest is for each row, in which `R` and `C` are the queen's row and
/// column, `F` and `V` her file and rank, and `<q|e|d>` the cells: the queen, the others, and what
/// divides them.
#[derive(Clone, Copy, Debug)]
struct Way {
    before: &'static str,
    row: &'static str,
    between: &'static str,
    after: &'static str,
}

const fn way(
    before: &'static str,
    row: &'static str,
    between: &'static str,
    after: &'static str,
) -> Way {
    Way { before, row, between, after }
}

#[rustfmt::skip]
const WAYS: &[Way] = &[
    way("", "C", " ", "\n"), way("[", "C", ", ", "]\n"), way("", "C", "-", "\n"), way("\"", "C", "\";\"", "\"\n"),
    way("| ", "C", " | ", " |\n"), way("K,", "C", ",", "\n"), way("#K (", "C", " ", ")\n"), way("", "C", "\n", "\n\n"),
    way("Solution K: ", "C", " ", " (0.5 s)\n"), way("found a board ", "C", " ", " at last\n"),
    way("2026-01-02 10:15:30 [", "np.int64(C)", ", ", "]\n"), way("[\n", "  C", ",\n", "\n]\n"),
    way("", "(R, C)", "", "\n"), way("{", "R: C", ", ", "}\n"), way("[", "R/C", ",", "]\n"), way("", "R,C", " ", "\n"),
    way("Answer: K\n", "queen(R,C)", " ", "\n"), way("Answer: K\n", "queen(R,C)", "\n", "\n"), way("", "R C", "\n", "\n"),
    way("", "x[R] = C", ", ", "\n"), way("", "row R has its queen in column C", "\n", "\n\n"),
    way("", "FV", " ", "\n"), way("", "FV", "", "\n"), way("", "FV", "\n", "\n\n"),
    way("{\"id\": K, \"queens\": [", "{\"row\": R, \"col\": C}", ", ", "], \"ms\": [120, 450, 7.5]}\n"),
    way("[{\n\"board\": [\n", "\"<Q|.|>\"", ",\n", "]}]\n"), way("{\"board\": \"", "<♛|·| >", "\\n", "\"}\n"),
    way("", "<Q|.| >", "\n", "\n"), way("--- K ---\n", "<●|□|>", "\n", "\n"), way("", "<O|-|\t>", "\n\n", "\n\n"),
    way("", "<1|0| >", "\n", "\n\n"), way("", "<7|0| >", "\n", "\n\n"), way("", "<1|0| >", " ", "\n"), way("", "<Q||,>", "\n", "\n"),
    way("[", "[<True|False|, >]", ", ", "]\n"), way("", "<[Q]|[ ]|>", "\n", "\n"), way("", "<Q|[]| >", "\n", "\n"),
    way("+---+---+\n", "R| <X| | ! > |", "\n+---+---+\n", "\n"), way("", "<Q|.|>", "/", "\n"), way("", "Row R: <Q|_| >", "\n", "\n"),
];

fn write(
    Way { before, row, between, after }: Way,
    number: usize,
    columns: &[u32],
    base: u32,
) -> String {
    let row = |(place, &column): (u32, &u32)| {
        let row = row
            .replace("Row", "row")
            .replace("False", "false")
            .replace('R', &(place + base).to_string())
            .replace('C', &(column + base).to_string())
            .replace('V', &(columns.len() as u32 - place).to_string())
            .replace('F', &char::from(b'a' + column as u8).to_string());
        let Some((start, (cells, end))) =
            row.split_once('<').and_then(|(start, rest)| Some((start, rest.split_once('>')?)))
        else {
            return row;
        };
        let marks: Vec<&str> = cells.split('|').collect();
        let cells: Vec<&str> =
            (0..columns.len() as u32).map(|other| marks[usize::from(other != column)]).collect();
        [start, &cells.join(&marks[2].replace('!', "|")), end].concat()
    };
    let rows: Vec<String> = (0..).zip(columns).map(row).collect();
    [&before.replace('K', &number.to_string()), &rows.join(between), after].concat()
}

/// The solutions that it finds, unless it finds a wrong board or is in doubt.
fn solutions(text: &str, hints: Hints) -> Option<Vec<Vec<u32>>> {
    let mut found = Vec::new();
    let all = read(Lines::new(Cursor::new(text.to_owned())), hints, &mut |claim| {
        let board = claim
            .board
            .ok()
            .filter(|board| is_solution(board) && hints.size.unwrap_or(board.size) == board.size);
        let mut queens = board.ok_or(std::fmt::Error)?.queens;
        queens.sort();
        found.push(queens.iter().map(|queen| queen.column).collect());
        Ok(())
    });
    all.ok().map(|_| found)
}

/// Moves a queen along her row, or swaps two rows so that two queens share a diagonal.
fn spoilt(solution: &[u32], rng: &mut fastrand::Rng) -> Vec<u32> {
    let mut columns = solution.to_vec();
    let (size, row) = (columns.len() as u32, rng.usize(1..columns.len()));
    let neighbour = columns.iter().position(|column| column.abs_diff(columns[row - 1]) == 1);
    match rng.u8(..3) {
        0 => columns[row] = (columns[row] + rng.u32(1..size)) % size,
        1 => columns.swap(row, neighbour.unwrap_or(0)),
        _ => columns.sort(),
    }
    columns
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_file_with_a_wrong_board_never_passes(way in select(WAYS), other in select(WAYS), size in 4..=13usize, base in 0..2u32, has_size: bool, seed: u64) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let boards: Vec<Vec<u32>> = (0..rng.usize(2..5)).map(|_| random_solution(size, rng.u64(..))).collect();
        let mut texts: Vec<String> = (1..).zip(&boards).map(|(number, board)| write(way, number, board, base)).collect();
        let hints = Hints { size: has_size.then_some(size), ..Hints::default() };
        prop_assert_eq!(solutions(&texts.concat(), hints), Some(boards.clone()), "{}", texts.concat());

        let (place, wrong) = (rng.usize(..boards.len()), spoilt(&boards[0], rng));
        let mut added = texts.clone();
        added.insert(place + rng.usize(..2), write(other, place + 1, &wrong, base));
        texts[place] = write(way, place + 1, &wrong, base);
        for text in [texts.concat(), added.concat()] {
            prop_assert_eq!(solutions(&text, hints), None, "{}", text);
        }
    }

    #[test]
    fn a_slip_of_one_character_never_hides_a_board(way in select(WAYS), size in 5..=9usize, seed: u64, slip in select(&["", "0", "7", "?", "Q", "z", " ", "-", "\n", "]"][..])) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let boards = [(); 3].map(|()| random_solution(size, rng.u64(..)));
        let mut texts = [0, 1, 2].map(|place| write(way, place + 1, &boards[place], 1));
        let text = &mut texts[rng.usize(..3)];
        let (at, character) = rng.choice(text.char_indices().collect::<Vec<_>>()).unwrap();
        text.replace_range(at..at + character.len_utf8() * rng.usize(..2), slip);
        let found = solutions(&texts.concat(), Hints { size: Some(size), ..Hints::default() });
        prop_assert!(found.is_none_or(|found| found.len() == 3), "{}", texts.concat());
    }
}
