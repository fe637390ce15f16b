use super::puzzle::{Text, Told};
use super::solutions::{self, Hints, Item, Notation};
use super::text::Lines;
use crate::board::{Clues, Puzzle, Square};
use crate::display::format::{Encoder, Format};
use crate::testing::{puzzles, random_solution, reference, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::io::Cursor;
use std::ops::ControlFlow::Continue;

const TEXT_FORMATS: [Format; 7] = [
    Format::Board,
    Format::Classic,
    Format::List,
    Format::Json,
    Format::Leetcode,
    Format::Algebraic,
    Format::Fen,
];

/// Pieces of every format, so that random text gets past the first check.
fn fragments() -> impl Strategy<Value = &'static str> {
    let all = "letting ~n~ = ~init~blocks~diags~numdiags~[~]~[[~(~)~{~}~,~ ~ ~\n~\r\n~\t~0~1~2~4~99999999999~Q~*~.~x~#~/~\"~'~|~♛~é~queen(~a1~Solution 1~:~\u{feff}~\x1b[1m~-~;~{\"a\":~None~1 2 3 4~\r~0100~2413~. Q . .~----~b4 d3 a2 c1~(1,2) ~{\"row\":~null~true~1.5~e-~:00~ 1 ~２~<~>";
    select(all.split('~').collect::<Vec<_>>())
}

fn lines(bytes: impl Into<Vec<u8>>) -> Lines {
    Lines::new(Cursor::new(bytes.into()))
}

fn read_puzzle(bytes: Vec<u8>, size: Option<usize>) -> anyhow::Result<Clues> {
    Text::read(lines(bytes))?.clues(Told { size, ..Told::default() })
}

fn squares(solution: &[u32]) -> Vec<Square> {
    (0..).zip(solution).map(|(row, &column)| Square { row, column }).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_reads_back(size in 4..70usize, seeds in vec(any::<u64>(), 1..4), format in select(&TEXT_FORMATS[..]), base in 0..2u32, color: bool) {
        let (puzzle, mut text) = (Puzzle::empty(size), Vec::new());
        let written: Vec<Vec<u32>> = seeds.iter().map(|&seed| random_solution(size, seed)).collect();
        written.iter().for_each(|solution| Encoder::new(format, &puzzle, base, color).encode(solution, &mut text));
        let mut read = Vec::new();
        let prose = solutions::read(lines(text), &Hints::default(), &mut |item| {
            read.push(match item {
                Item::Board(claim) => Some((claim.size, claim.queens)),
                _ => None,
            });
            Continue(())
        }).unwrap();
        prop_assert_eq!(prose, 0);
        prop_assert_eq!(read, written.iter().map(|solution| Some((size, squares(solution)))).collect::<Vec<_>>());
    }

    #[test]
    fn a_printed_board_reads_back_as_a_puzzle(puzzle in puzzles(1..=9), format in select(&TEXT_FORMATS[..])) {
        prop_assume!(puzzle.size() > 1 || format != Format::List);
        for solution in reference(&puzzle).iter().take(1) {
            let mut text = Vec::new();
            Encoder::new(format, &puzzle, 1, false).encode(solution, &mut text);
            let clues = read_puzzle(text, None).unwrap();
            let all = (0..puzzle.size()).flat_map(|row| (0..puzzle.size()).map(move |column| Square::new(row, column)));
            let blocked: Vec<Square> = all.filter(|&square| format == Format::Board && puzzle.is_blocked(square)).collect();
            prop_assert_eq!((clues.size, clues.queens, clues.blocked), (puzzle.size(), squares(solution), blocked));
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn random_input_is_refused_or_read_onto_the_board(
        bytes in prop_oneof![vec(any::<u8>(), 0..60), vec(fragments(), 0..25).prop_map(|text| text.concat().into())],
        size in proptest::option::of(1..6usize),
        notation in select(&[None, None, Some(Notation::List), Some(Notation::Pairs), Some(Notation::Picture)][..]),
    ) {
        let is_on = |size: usize, square: &Square| (square.row.max(square.column) as usize) < size;
        if let Ok(clues) = read_puzzle(bytes.clone(), size) {
            prop_assert!(clues.size > 0 && clues.queens.iter().chain(&clues.blocked).all(|square| is_on(clues.size, square)));
        }
        let mut boards = Vec::new();
        let _ = solutions::read(lines(bytes), &Hints { size, notation, ignored: Vec::new() }, &mut |item| {
            if let Item::Board(claim) = item {
                boards.push(Clues { blocked: claim.crosses, ..Clues::with_queens(claim.size, claim.queens) });
            }
            Continue(())
        });
        prop_assert!(boards.iter().all(|board| board.size > 0 && board.queens.iter().chain(&board.blocked).all(|square| is_on(board.size, square))));
    }
}
