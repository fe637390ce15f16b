use super::joins::hooks::{IS_FAULTY, REPEATS};
use super::joins::method::{Choice, FORCED, Kernel};
use super::joins::sample::WalkExtent;
use super::plan::cuts::{self, Cut};
use super::plan::words::Width;
use super::plan::{RowSetPiece, reference, run_of};
use super::tables::filler::{Filler, Tables};
use super::tables::layout::Layout;
use super::tables::variance::may_hold_queens;
use super::*;
use crate::board::Square;
use crate::board::sets::{first, ones, subsets};
use crate::engine::plan::UnitStep;
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::VectorPath;
use crate::testing::{random_solution, seeded};
use fastrand::Rng;
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};

const ROOMY: u64 = 4 << 30;
const EVEN: u64 = 0x5555_5555_5555_5555;

/// The set of all the lines in an even word and an odd word.
fn lines(words: [u32; 2]) -> u64 {
    (0..2).flat_map(|side| ones(words[side]).map(move |line| 1 << (2 * line + side))).sum()
}

fn words(lines: u64) -> [u32; 2] {
    [0, 1].map(|side| ones(lines & EVEN << side).map(|line| 1 << (line / 2)).sum())
}

/// Plain backtracking on one parity. It calls `found` with the columns that each placement leaves
/// free.
fn backtrack(
    parity: usize,
    rows: u64,
    columns: u64,
    taken: [u128; 2],
    found: &mut impl FnMut(u64),
) {
    // Filling one side first prunes sooner.
    let Some(row) = ones(rows & EVEN).chain(ones(rows)).next() else { return found(columns) };
    let attacked = (taken[0] >> row | taken[1] >> (32 - row)) as u64;
    for column in ones(columns & EVEN << ((row + parity) % 2) & !attacked) {
        let taken = [taken[0] | 1 << (row + column), taken[1] | 1 << (32 + column - row)];
        backtrack(parity, rows ^ 1 << row, columns ^ 1 << column, taken, found);
    }
}

fn plain_cell(parity: usize, rows: u64, columns: u64) -> u32 {
    let mut count = 0;
    backtrack(parity, rows, columns, [0; 2], &mut |_| count += 1);
    count
}

fn plain_table(parity: usize, rows: u64, words: &[Vec<u32>; 2]) -> Vec<u32> {
    pairs(words).map(|columns| plain_cell(parity, rows, columns)).collect()
}

/// Forces each of some choices in turn on this thread, and then leaves the choice free again.
fn forcing(choices: impl IntoIterator<Item = Choice>) -> impl Iterator<Item = Choice> {
    choices.into_iter().map(Some).chain([None]).inspect(|&choice| FORCED.set(choice)).flatten()
}

/// Forces each kernel in turn, with a walk of this depth if the rows allow it.
fn every_join(depth: usize) -> impl Iterator<Item = Choice> {
    forcing([Kernel::Popcount, Kernel::Traced].map(|kernel| Choice { kernel, depth, splits: 1 }))
}

fn every_way(depth: usize) -> impl Iterator<Item = (VectorPath, Choice)> {
    VectorPath::all().flat_map(move |path| every_join(depth).map(move |join| (path, join)))
}

/// Fills one table for each set of rows, and returns the cells of each, sorted by their even words.
#[derive(Clone, Copy)]
struct Fill<'a> {
    size: usize,
    parity: usize,
    rows: &'a [u64],
    words: [&'a [u32]; 2],
    bytes: u64,
}

impl Vectorized for Fill<'_> {
    type Output = Vec<Vec<u32>>;

    fn run<V: Vector>(self) -> Self::Output {
        let cancel = Cancel::default();
        let mut filler = Filler::<V>::new(self.size, self.bytes, &cancel);
        let (mut tables, layout) = (Tables::default(), Layout::new(self.size, self.words));
        filler.lay_out(&mut tables, layout, self.parity, self.rows.iter().copied());
        let cells = |turn: usize| {
            filler.select(&mut tables, turn).unwrap();
            let [even, odd] = self.words.map(<[u32]>::len);
            (0..even * odd).map(|cell| tables.cell([cell / odd, cell % odd])).collect()
        };
        (0..self.rows.len()).map(cells).collect()
    }
}

/// Every column word that suits one parity's rows.
fn all_words(size: usize, parity: usize, rows: u64) -> [Vec<u32>; 2] {
    let widths = Width::of_board(size);
    [0, 1].map(|side| {
        subsets(widths[side].0, words(rows)[side ^ parity].count_ones() as usize).collect()
    })
}

fn pairs(words: &[Vec<u32>; 2]) -> impl Iterator<Item = u64> {
    words[0].iter().flat_map(|&even| words[1].iter().map(move |&odd| lines([even, odd])))
}

/// Random rows for one parity. The even queens take this many of the odd rows.
fn random_rows(size: usize, parity: usize, odd_rows: usize, rng: &mut Rng) -> u64 {
    let [even, odd] = Width::of_board(size);
    let mut word = |width: Width, members| {
        rng.choose_multiple(0..width.0, members).iter().map(|line| 1 << line).sum()
    };
    let rows = lines([word(even, odd_rows + size % 2), word(odd, odd_rows)]);
    if parity == 0 { rows } else { rows ^ u64::from(first(size)) }
}

/// A copy of `rows` in which one row of the walked side has moved to an unused row, if there is
/// one.
fn with_a_walked_row_moved(size: usize, parity: usize, rows: u64, rng: &mut Rng) -> u64 {
    let walked_side = u64::from(first(size)) & EVEN << (1 - parity);
    let mut any_of = |rows: u64| rng.choice(ones(rows & walked_side).collect::<Vec<_>>());
    match [any_of(rows), any_of(!rows)] {
        [Some(from), Some(to)] => rows ^ 1 << from ^ 1 << to,
        _ => rows,
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn whole_tables_agree_with_plain_backtracking(size in 1..=21usize, parity in 0..2usize, seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let odd_rows = rng.usize(..=size / 2);
        let first_rows = random_rows(size, parity, odd_rows, &mut rng);
        // The second and the third can often share the first one's walk, and the fourth seldom can.
        let second_rows = with_a_walked_row_moved(size, parity, first_rows, &mut rng);
        let third_rows = with_a_walked_row_moved(size, parity, second_rows, &mut rng);
        let rows = [first_rows, second_rows, third_rows, random_rows(size, parity, odd_rows, &mut rng)];
        prop_assume!(rows[0].count_ones() <= 12);
        let words = all_words(size, parity, rows[0]);
        let board = u64::from(first(size));
        let expected = rows.map(|rows| {
            let mut counts = HashMap::new();
            backtrack(parity, rows, board, [0; 2], &mut |left| *counts.entry(board ^ left).or_default() += 1);
            pairs(&words).map(|columns| counts.get(&columns).copied().unwrap_or(0)).collect::<Vec<u32>>()
        });
        let fill = Fill { size, parity, rows: &rows, words: [&words[0], &words[1]], bytes: ROOMY };
        for path in VectorPath::all() {
            let choices = [Kernel::Popcount, Kernel::Traced].map(|kernel| Choice { kernel, depth: rng.usize(..4), splits: rng.usize(..3) });
            for join in forcing(choices) {
                prop_assert!(path.run(fill) == expected, "{path}, {join:?}");
            }
            prop_assert!(path.run(fill) == expected, "{path}");
        }
    }
}

/// The rows of one parity after a turn, which moves the board's top two rows below its bottom one.
fn turned(size: usize, rows: u64) -> u64 {
    let widths = Width::of_board(size);
    lines([0, 1].map(|side| widths[side].rotate(words(rows)[side])))
}

/// Compares the cells of some columns, and of a few words that differ from theirs in one swap.
/// Returns the cell of those columns and the first rows.
fn check_cells(size: usize, parity: usize, rows: &[u64], columns: u64, others: usize) -> u32 {
    let widths = Width::of_board(size);
    let words = [0, 1].map(|side| {
        let word = words(columns)[side];
        let near = subsets(widths[side].0, word.count_ones() as usize);
        let near = near.filter(|other| (other ^ word).count_ones() == 2).step_by(7).take(others);
        [word].into_iter().chain(near).collect::<Vec<u32>>()
    });
    let expected: Vec<_> = rows.iter().map(|&rows| plain_table(parity, rows, &words)).collect();
    for (path, join) in every_way(size % 4) {
        let fill = Fill { size, parity, rows, words: [&words[0], &words[1]], bytes: ROOMY };
        assert_eq!(path.run(fill), expected, "size {size}, rows {rows:x?}, {path}, {join:?}");
    }
    expected[0][0]
}

#[test]
fn cells_of_large_boards_agree_with_plain_backtracking() {
    for (size, parity) in (23..=MAX_SIZE).flat_map(|size| [(size, 0), (size, 1)]) {
        let solution = random_solution(size, size as u64);
        let queens = (0..size).filter(|&row| (row + solution[row] as usize) % 2 == parity);
        let (rows, columns) = queens
            .fold((0, 0), |(rows, columns), row| (rows | 1 << row, columns | 1 << solution[row]));
        // The second has its top row below the bottom one, as an even board has after one turn.
        let rows = [
            rows,
            if size % 2 == 0 { rows & !1 | (rows & 1) << size } else { rows },
            turned(size, rows),
        ];
        assert!(check_cells(size, parity, &rows, columns, 2) > 0);
    }
}

/// The outermost lines for the even queens, with this many odd lines among them. They leave the
/// queens the most room.
fn outermost(size: usize, odd_lines: usize) -> u64 {
    let word =
        |width: Width, members: usize, low: usize| first(width.0) ^ first(width.0 - members) << low;
    let [even, odd] = Width::of_board(size);
    let members = odd_lines + size % 2;
    lines([word(even, members, members.div_ceil(2)), word(odd, odd_lines, odd_lines / 2)])
}

/// The rows and columns of this many even queens, which are dropped on random safe squares until
/// they all fit.
fn crowded(size: usize, queens: usize, rng: &mut Rng) -> [u64; 2] {
    let mut squares: Vec<Square> =
        (0..size * size).map(|place| Square::new(place / size, place % size)).collect();
    squares.retain(|square| (square.row + square.column).is_multiple_of(2));
    loop {
        rng.shuffle(&mut squares);
        let mut placed: Vec<Square> = Vec::new();
        for &square in &squares {
            if placed.len() < queens && !placed.iter().any(|queen| queen.attacks(square)) {
                placed.push(square);
            }
        }
        let lines = [|square: &Square| square.row, |square: &Square| square.column];
        let [rows, columns] =
            lines.map(|line| placed.iter().map(|queen| 1u64 << line(queen)).sum());
        let [even, odd] = words(rows).map(u32::count_ones);
        if placed.len() == queens && even == odd + size as u32 % 2 {
            return [rows, columns];
        }
    }
}

#[test]
fn cells_of_lopsided_rows_agree_with_plain_backtracking() {
    for size in 23..=MAX_SIZE {
        let [rows, columns] = crowded(size, size / 3 * 2 + size % 2, &mut Rng::with_seed(1));
        assert!(check_cells(size, 0, &[rows, turned(size, rows)], columns, 0) > 0, "size {size}");
    }
}

#[test]
fn the_longest_runs_fit_in_the_least_memory() {
    for size in 16..=MAX_SIZE {
        let all = (0..=size / 2).map(|odd_lines| outermost(size, odd_lines));
        let lines =
            all.filter(|&rows| may_hold_queens(size, rows)).max_by_key(|rows| rows.count_ones());
        let [even, odd] = words(lines.unwrap());
        // Only half of the least memory is given, since these lists are not proved to be the
        // longest.
        let bytes = least_bytes(size) / 2;
        let fill =
            Fill { size, parity: 0, rows: &[lines.unwrap()], words: [&[even], &[odd]], bytes };
        let roomy = VectorPath::PORTABLE.run(Fill { bytes: ROOMY, ..fill });
        assert_eq!(VectorPath::fastest().run(fill), roomy, "size {size}");
        for join in every_join(3) {
            assert_eq!(VectorPath::fastest().run(fill), roomy, "size {size}, {join:?}");
        }
    }
}

/// Checks cells that overflow the join's 8-bit and 16-bit counters. With no walk, all of a cell's
/// hits are added to one byte at once, and with a deeper walk they come a few at a time. No real
/// cell is known to overflow 16 bits, so each hit is counted a hundred times.
#[test]
fn sums_that_pass_a_byte_or_sixteen_bits_stay_exact() {
    let size = 30;
    let rows = lines([0b110_1000_0000_1011, 0b110_0100_0001_0011]);
    let words = [0b110_1000_0000_1011, 0b110_0100_0001_0011, 0b101_0010_0010_0101];
    let words = [words.to_vec(), words.to_vec()];
    REPEATS.set(100);
    let expected: Vec<u32> = plain_table(0, rows, &words).iter().map(|cell| 100 * cell).collect();
    assert!(expected.iter().any(|&cell| cell > u16::MAX.into()), "{expected:?}");
    for (path, join) in [0, 2].into_iter().flat_map(every_way) {
        let fill =
            Fill { size, parity: 0, rows: &[rows], words: [&words[0], &words[1]], bytes: ROOMY };
        assert_eq!(path.run(fill)[0], expected, "{path}, {join:?}");
    }
}

/// Checks tables in which some column sets have no placement at all. The rows are in the middle of
/// the board, so columns that are also near the middle leave the queens too few diagonals.
#[test]
fn empty_runs_give_zeros() {
    let (size, rows) = (20, u64::from(first(12)) << 4);
    for words in [
        [vec![0b1111_1100], vec![0b1111_1100]],
        all_words(size, 0, rows),
        [vec![0b11_1000_0111], vec![0b1111_1100]],
    ] {
        let expected = plain_table(0, rows, &words);
        assert!(expected.contains(&0));
        for (path, join) in [0, 2].into_iter().flat_map(every_way) {
            let fill = Fill {
                size,
                parity: 0,
                rows: &[rows],
                words: [&words[0], &words[1]],
                bytes: ROOMY,
            };
            assert!(path.run(fill)[0] == expected, "{path}, {join:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    /// Checks sizes from 23 up, whose lists are too long for a kernel to take all at once.
    #[test]
    fn the_joins_agree_on_sampled_cells_of_large_boards(size in 23..=MAX_SIZE, queens in 14..=16usize, seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let parity = size % 2 * (1 - queens % 2);
        let odd_rows = if parity == 0 { queens / 2 } else { size / 2 - queens / 2 };
        let rows = random_rows(size, parity, odd_rows, &mut rng);
        let words = all_words(size, parity, rows).map(|words| rng.choose_multiple(words, 40));
        let fill = Fill { size, parity, rows: &[rows], words: [&words[0], &words[1]], bytes: ROOMY };
        let tables: Vec<_> = every_way(2).flat_map(|(path, _)| path.run(fill)).collect();
        prop_assert!(tables.iter().all(|table| *table == tables[0]));
        let fullest = pairs(&words).zip(&tables[0]).max_by_key(|&(_, cell)| cell).unwrap();
        prop_assert_eq!(*fullest.1, plain_cell(parity, rows, fullest.0));
    }
}

fn parity_1(size: usize, unique: bool) -> ParityPlan {
    ParityPlan::new(PARITY_1, size, unique)
}

fn count(plan: &dyn Plan, unit: u64, path: VectorPath, bytes: u64, need: Need) -> Sums {
    plan.counter(Workspace {
        path,
        bytes,
        need,
        cancel: &Cancel::default(),
        meter: &Meter::default(),
    })(UnitStep::whole(unit))
    .unwrap()
    .sums
}

#[test]
fn the_tightest_memory_changes_no_sum() {
    for (size, unit) in [20, 21].into_iter().flat_map(|size| (1..5).map(move |unit| (size, unit))) {
        let plan = &parity_1(size, false);
        let whole = count(plan, unit, VectorPath::fastest(), ROOMY, Need::Exact);
        for join in every_join(1) {
            for bytes in [400_000, 1_500_000] {
                assert_eq!(
                    count(plan, unit, VectorPath::fastest(), bytes, Need::Exact),
                    whole,
                    "{join:?}"
                );
            }
        }
        let up_to = |enough| count(plan, unit, VectorPath::fastest(), ROOMY, Need::UpTo(enough));
        assert_eq!(up_to(whole.weighted), whole);
        assert!(whole.weighted < 100_000 || (1..whole.weighted).contains(&up_to(1).weighted));
    }
}

#[test]
fn lists_kept_from_other_units_change_no_sum() {
    for size in [19, 20] {
        let (plan, path) = (parity_1(size, false), VectorPath::fastest());
        let [roomy, tight] = [memory::useful_bytes(size), least_bytes(size)];
        let cancel = &Cancel::default();
        let meter = &Meter::default();
        let mut keeping =
            plan.counter(Workspace { path, bytes: roomy, need: Need::Exact, cancel, meter });
        for unit in 0..60 {
            assert_eq!(
                keeping(UnitStep::whole(unit)).unwrap().sums,
                count(&plan, unit, path, tight, Need::Exact)
            );
        }
    }
}

#[test]
fn the_reference_counts_each_unit_alike() {
    for (size, every) in (1..=14).map(|size| (size, 1)).chain([(17, 13), (18, 97), (20, 999)]) {
        let (fast, plain) = (parity_1(size, true), Reference(parity_1(size, true)));
        for unit in (0..fast.len()).step_by(every) {
            let sums =
                |plan: &dyn Plan| count(plan, unit, VectorPath::fastest(), ROOMY, Need::Exact);
            assert_eq!(sums(&fast), sums(&plain), "size {size}, unit {unit}");
        }
    }
}

struct CountPiece<'a>(RowSetPiece<'a>);

impl Vectorized for CountPiece<'_> {
    type Output = u128;

    fn run<V: Vector>(self) -> u128 {
        Multiplier::<V>::new(self.0.size, ROOMY, &Cancel::default())
            .count(Tile::new(self.0))
            .unwrap()
    }
}

/// The plan cuts only the largest sizes, so this cuts smaller ones in the same ways.
#[test]
fn narrow_pieces_agree_with_the_reference_and_add_up() {
    for (size, runs) in [(16, [3, 1]), (18, [4, 2]), (18, [1, 3]), (17, [2, 2])] {
        let plan = parity_1(size, false);
        let counted = |piece: &RowSetPiece| VectorPath::fastest().run(CountPiece(piece.clone()));
        let pieces = (0..plan.len()).filter_map(|unit| match plan.unit(unit) {
            Unit::Piece(piece) if piece.classes.iter().all(|side| side.len() >= 4) => Some(piece),
            _ => None,
        });
        let wholes: Vec<RowSetPiece> = pieces.filter(|piece| counted(piece) > 0).take(6).collect();
        assert_eq!(wholes.len(), 6);
        for whole in wholes {
            let sums = (0..runs[0] * runs[1]).map(|place| {
                let run = [place / runs[1], place % runs[1]];
                let classes = [0, 1].map(|side| run_of(whole.classes[side], run[side], runs[side]));
                let piece = RowSetPiece { classes, ..whole.clone() };
                let sum = counted(&piece);
                assert_eq!(
                    sum,
                    (0..reference::terms(&piece))
                        .map(|number| reference::term(&piece, number, &Cancel::default()).unwrap())
                        .sum()
                );
                sum
            });
            assert_eq!(sums.sum::<u128>(), counted(&whole), "size {size}");
        }
    }
}

/// Counts small boards whole, cut into pieces as the plans cut sizes 29 and 30. The totals are OEIS
/// A000170.
#[test]
fn whole_counts_in_forced_pieces_are_right() {
    const fn cut(size: usize, queens: usize, classes: [usize; 2]) -> Cut {
        Cut { size, queens: queens - size % 2..=queens, classes }
    }
    const CUTS: Cuts = &[
        cut(16, 8, [2, cuts::UNCUT]),
        cut(16, 10, [2, 2]),
        cut(17, 10, [3, 5]),
        cut(17, 12, [2, 3]),
        cut(18, 10, [4, 3]),
        cut(18, 12, [1, 2]),
    ];
    for (size, total) in [(16, 14_772_512), (17, 95_815_104), (18, 666_090_624)] {
        let plan = ParityPlan::new(CUTS, size, false);
        assert!(plan.len() > parity_1(size, false).len() * 3 / 2);
        for join in every_join(1) {
            let (path, cancel) = (VectorPath::fastest(), &Cancel::default());
            let meter = &Meter::default();
            let mut counter =
                plan.counter(Workspace { path, bytes: ROOMY, need: Need::Exact, cancel, meter });
            let sums =
                (0..plan.len()).map(|unit| counter(UnitStep::whole(unit)).unwrap().sums.weighted);
            assert_eq!(sums.sum::<u128>(), total, "size {size}, {join:?}");
        }
    }
}

/// As at size 30, the balanced row sets are cut on one side, and the lopsided ones on both.
#[test]
#[ignore = "takes minutes"]
fn more_of_the_whole_counts_in_forced_pieces_are_right() {
    const CUTS: Cuts = &[
        Cut { size: 22, queens: 12..=12, classes: [4, cuts::UNCUT] },
        Cut { size: 22, queens: 14..=14, classes: [3, 10] },
        Cut { size: 22, queens: 16..=16, classes: [2, 3] },
    ];
    let plan = ParityPlan::new(CUTS, 22, false);
    assert!(plan.len() > 3 * parity_1(22, false).len());
    let (path, cancel, meter) = (VectorPath::fastest(), &Cancel::default(), &Meter::default());
    let mut counter =
        plan.counter(Workspace { path, bytes: ROOMY, need: Need::Exact, cancel, meter });
    let sums = (0..plan.len()).map(|unit| counter(UnitStep::whole(unit)).unwrap().sums.weighted);
    assert_eq!(sums.sum::<u128>(), 2_691_008_701_644);
}

/// The mean of many forecasts of one piece's sum, each from a single branch of each walk.
struct MeanForecast<'a>(RowSetPiece<'a>);

impl Vectorized for MeanForecast<'_> {
    type Output = f64;

    fn run<V: Vector>(self) -> f64 {
        const FORECASTS: u32 = 2000;
        let cancel = Cancel::default();
        let mut multiplier = Multiplier::<V>::new(self.0.size, ROOMY, &cancel);
        let tile = Tile::new(self.0);
        let forecast = |_| multiplier.forecast(tile.clone(), WalkExtent::OneBranch).unwrap().sum;
        let sums: Vec<u128> = (0..FORECASTS).map(forecast).collect();
        // A forecast from whole walks could only give one value for each turn.
        assert!(sums.iter().collect::<HashSet<_>>().len() > tile.turns.len());
        sums.iter().sum::<u128>() as f64 / f64::from(FORECASTS)
    }
}

#[test]
fn forecasts_from_one_branch_are_right_on_average() {
    fastrand::seed(1);
    for size in [19, 20] {
        let (plan, path) = (parity_1(size, false), VectorPath::fastest());
        let pieces = (0..10).filter_map(|unit| match plan.unit(unit) {
            Unit::Piece(piece) => Some((path.run(CountPiece(piece.clone())), piece)),
            Unit::Symmetric(_) => None,
        });
        let (exact, piece) = pieces.max_by_key(|&(sum, _)| sum).unwrap();
        for join in every_join(2) {
            let ratio = path.run(MeanForecast(piece.clone())) / exact as f64;
            assert!((0.93..1.07).contains(&ratio), "size {size}, {join:?}: {ratio}");
        }
    }
}

/// A test case in which most cells are zero. It is the first turn of a unit of size 26 that has 18
/// queens on one parity.
struct SparseTile;

impl Vectorized for SparseTile {
    type Output = anyhow::Result<u128>;

    fn run<V: Vector>(self) -> Self::Output {
        let plan = parity_1(26, false);
        let tiles = (0..).filter_map(|unit| match plan.unit(unit) {
            Unit::Piece(piece)
                if piece.turns.first()?.rows.iter().any(|rows| rows.count_ones() == 18) =>
            {
                let classes = piece.classes.map(|classes| &classes[..classes.len().min(2)]);
                Some(Tile::new(RowSetPiece { classes, ..piece }))
            }
            _ => None,
        });
        let cancel = Cancel::default();
        for mut tile in tiles.take(40) {
            tile.turns.truncate(1);
            // A new multiplier has earned no time for checks yet, so it checks only the cells that
            // it must.
            match Multiplier::<V>::new(26, ROOMY, &cancel).count(tile) {
                Ok(0) => {}
                counted => return counted,
            }
        }
        Ok(0)
    }
}

#[test]
fn the_self_check_catches_a_fault_in_the_join() {
    assert!(VectorPath::fastest().run(SparseTile).unwrap() > 0);
    IS_FAULTY.set(true);
    for path in VectorPath::all() {
        assert!(path.run(SparseTile).unwrap_err().to_string().contains("the self-check failed"));
    }
    let plan = parity_1(18, false);
    for (path, join) in every_way(1) {
        let (cancel, meter) = (&Cancel::default(), &Meter::default());
        let mut counter =
            plan.counter(Workspace { path, bytes: ROOMY, need: Need::Exact, cancel, meter });
        let error = (0..plan.len()).find_map(|unit| counter(UnitStep::whole(unit)).err());
        assert!(
            format!("{:#}", error.unwrap()).contains("the self-check failed"),
            "{path}, {join:?}"
        );
    }
}

#[test]
fn a_cancelled_unit_has_no_sums() {
    let (plan, cancel) = (parity_1(30, false), &Cancel::default());
    cancel.raise();
    let path = VectorPath::fastest();
    let meter = &Meter::default();
    let mut counter =
        plan.counter(Workspace { path, bytes: ROOMY, need: Need::Exact, cancel, meter });
    assert!(
        (0..20)
            .any(|unit| counter(UnitStep::whole(unit)).is_err_and(|error| error.is::<Cancelled>()))
    );
}

#[test]
fn symmetric_solutions_match_the_published_counts() {
    // OEIS A032522 and A033148.
    for (size, half_turn, quarter_turn) in [(17, 8152, 128), (20, 144_620, 480), (21, 375_664, 704)]
    {
        let mut sums = Sums::default();
        for place in 0..size * size {
            sums +=
                symmetric::count(size, [place / size, place % size], &Cancel::default()).unwrap();
        }
        assert_eq!(sums, Sums { weighted: 0, half_turn, quarter_turn });
    }
}

/// A failure here means that stored checkpoints would change their meaning. The samples are from
/// the brute-force program beside them.
#[test]
fn the_plans_never_change() {
    check_samples(PARITY_1, include_str!("../../../tests/samples/plan-parity-1.txt"));
    check_samples(PARITY_2, include_str!("../../../tests/samples/plan-parity-2.txt"));
    check_samples(PARITY_3, include_str!("../../../tests/samples/plan-parity-3.txt"));
}

fn check_samples(cuts: Cuts, samples: &str) {
    assert!(samples.lines().any(|line| line.starts_with("unit")));
    for line in samples.lines() {
        let fields: Vec<&str> = line.split(' ').collect();
        let plan = &ParityPlan::new(cuts, fields[1].parse().unwrap(), fields[2] == "1");
        if fields[0] == "unit" {
            let sums =
                count(plan, fields[3].parse().unwrap(), VectorPath::fastest(), ROOMY, Need::Exact);
            assert_eq!(
                fields[4..],
                [sums.weighted, sums.half_turn, sums.quarter_turn].map(|sum| sum.to_string()),
                "{line}"
            );
            continue;
        }
        let describe = |step: u64| match plan.unit(step * plan.len() / 200) {
            Unit::Symmetric(columns) => columns.map(|column| column as u64).to_vec(),
            Unit::Piece(piece) => {
                let turns = piece.turns.iter().flat_map(|turn| [turn.rows[0], turn.weight.into()]);
                let words = piece.classes.into_iter().flatten().flat_map(|class| &class.words);
                let tie = piece.tie[0].map(u64::from);
                tie.into_iter().chain(turns).chain(words.map(|&word| word.into())).collect()
            }
        };
        let text: String = (0..200).flat_map(describe).map(|value| format!("{value} ")).collect();
        assert_eq!(
            fields[3..],
            [plan.len().to_string(), format!("{:08x}", crc32fast::hash(text.as_bytes()))],
            "{line}"
        );
    }
}

/// Computes from our tables one of the 4,096 partial sums that ColorSplit published for each of its
/// totals.
fn colorsplit_chunk(size: usize, chunk: u64) -> u64 {
    let board = u64::from(first(size));
    let reverse = |lines: u64| lines.reverse_bits() >> (64 - size);
    let odd = |lines: u64| lines & !EVEN;
    let key = |lines: u64| match size % 2 {
        1 => [lines, reverse(lines)]
            .map(|lines| [odd(lines), lines & EVEN])
            .into_iter()
            .min()
            .unwrap(),
        _ => {
            let [a, b] = [lines, reverse(lines)].map(|lines| odd(lines).min(odd(board ^ lines)));
            [a.min(b), a.max(b)]
        }
    };
    let sum = |rows: u64| {
        let mut images = vec![rows, reverse(rows)];
        images.extend(
            [board ^ rows, board ^ reverse(rows)].into_iter().filter(|_| size.is_multiple_of(2)),
        );
        images.sort_unstable();
        images.dedup();
        let [even_rows, odd_rows] = words(rows).map(|word| word.count_ones() as usize);
        let is_possible = [rows, board ^ rows].iter().all(|&rows| may_hold_queens(size, rows));
        if images[0] != rows || even_rows != odd_rows + size % 2 || !is_possible {
            return 0;
        }
        // A word can be left out if no key that it is part of reaches that of the rows.
        let mut words = all_words(size, 0, rows);
        let may_reach = |side: usize, word: u32| match (size % 2, side) {
            (1, 0) => true,
            (1, _) => key(lines([0, word]))[0] >= key(rows)[0],
            _ => key(lines([[word, 0], [0, word]][side]))[1] >= key(rows)[0],
        };
        (0..2).for_each(|side| words[side].retain(|&word| may_reach(side, word)));
        let table = |parity: usize| {
            let widths = Width::of_board(size);
            let own =
                |side: usize, word| if parity == 0 { word } else { widths[side].complement(word) };
            let [even, odd] = [0, 1]
                .map(|side| words[side].iter().map(|&word| own(side, word)).collect::<Vec<_>>());
            let rows = &[[rows, board ^ rows][parity]];
            VectorPath::fastest()
                .run(Fill { size, parity, rows, words: [&even, &odd], bytes: ROOMY })
                .remove(0)
        };
        let cells = table(0)
            .into_iter()
            .zip(table(1))
            .zip(pairs(&words))
            .filter(|((even, _), _)| *even > 0);
        let weight = |columns: u64| (key(columns).cmp(&key(rows)) as i64 + 1) as u64;
        let products =
            cells.map(|((even, odd), columns)| weight(columns) * u64::from(even) * u64::from(odd));
        images.len() as u64 * products.sum::<u64>()
    };
    (chunk << (size - 12)..(chunk + 1) << (size - 12)).map(sum).sum()
}

#[test]
fn tables_give_some_of_colorsplits_published_sums() {
    for (size, chunk, sum) in [(25, 4064, 5_169_944), (28, 2047, 1968)] {
        assert_eq!(colorsplit_chunk(size, chunk), sum);
    }
}

#[test]
#[ignore = "takes minutes"]
fn tables_give_more_of_colorsplits_published_sums() {
    for (size, chunk, sum) in [
        (25, 3967, 7_958_856),
        (25, 3999, 10_215_696),
        (25, 4040, 17_128_984),
        (27, 4079, 154_624),
        (27, 4086, 125_800),
        (27, 4088, 134_992),
        (28, 2045, 4_866_336),
        (28, 2046, 1_822_660),
    ] {
        assert_eq!(colorsplit_chunk(size, chunk), sum);
    }
}
