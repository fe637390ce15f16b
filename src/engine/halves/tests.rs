use super::geometry::{Diagonal, coordinate, lines};
use super::half::HalfBatch;
use super::join::HalfJoin;
use super::masks::MaskList;
use super::plan::{BoardSide, BondTile, DiagonalShare, HalvesUnit, Rule};
use super::*;
use crate::board::{Allowed, symmetry};
use crate::engine::plan::Sums;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::{Vector, VectorPath, Vectorized};
use crate::testing::{puzzles, random_solution, reference, seeded};
use fastrand::Rng;
use proptest::prelude::*;
use std::collections::BTreeMap;

struct RunUnits<'a> {
    plan: &'a HalvesPlan,
    units: &'a [HalvesUnit<'a>],
    batch_limit: usize,
    cancel: &'a Cancel,
}

impl Vectorized for RunUnits<'_> {
    type Output = Result<Sums, Cancelled>;

    fn run<V: Vector>(self) -> Self::Output {
        let (mut counter, mut sums) =
            (Joiner::<V>::new(self.plan, self.batch_limit, self.cancel), Sums::default());
        self.units.iter().try_for_each(|unit| counter.run(unit).map(|more| sums += more))?;
        Ok(sums)
    }
}

fn sums(plan: &HalvesPlan, units: &[HalvesUnit], batch_limit: usize, path: VectorPath) -> Sums {
    path.run(RunUnits { plan, units, batch_limit, cancel: &Cancel::default() }).unwrap()
}

fn all_units(plan: &HalvesPlan) -> Vec<HalvesUnit<'_>> {
    (0..plan.len()).map(|number| plan.unit(number)).collect()
}

/// The two sides of a join. Each has a list of masks that rank higher, and a list of masks that
/// tie.
struct JoinLists<'a>(&'a [[Vec<u64>; 2]; 2]);

impl Vectorized for JoinLists<'_> {
    type Output = [u64; 3];

    fn run<V: Vector>(self) -> [u64; 3] {
        let [mut a, mut b] = self
            .0
            .clone()
            .map(|side| side.map(MaskList::from_iter))
            .map(|[above, tied]| HalfBatch { above, tied });
        let [in_a, in_b] =
            self.0.each_ref().map(|side| side.iter().flatten().fold(0, |all, mask| all | mask));
        HalfJoin::<V>::new(0, &Cancel::default())
            .count_by_ties(&mut a, &mut b, in_a & in_b)
            .unwrap()
    }
}

/// Masks over `width` random bits. A few bits are dense, so that the sieve has work, and the rest
/// are sparse, so that some pairs are disjoint.
fn random_sides(
    width: usize,
    lens: [[usize; 2]; 2],
    index_bits_first: bool,
    rng: &mut Rng,
) -> [[Vec<u64>; 2]; 2] {
    let mut positions: Vec<u32> = (0..64).collect();
    rng.shuffle(&mut positions);
    positions.sort_by_key(|position| index_bits_first && position % 8 < 2);
    let densities: Vec<(u32, u8)> = positions[..width]
        .iter()
        .enumerate()
        .map(|(i, &bit)| (bit, if i < 9 { 140 } else { 30 }))
        .collect();
    let mut mask =
        || densities.iter().map(|&(bit, density)| u64::from(rng.u8(..) < density) << bit).sum();
    lens.map(|side| side.map(|len| (0..len).map(|_| mask()).collect()))
}

#[test]
fn the_join_agrees_with_a_double_loop_at_every_width() {
    let mut rng = Rng::with_seed(1);
    for (width, index_bits_first) in (0..=64).flat_map(|width| [(width, false), (width, true)]) {
        let most = if width % 8 == 0 { 14_000 } else { 3000 };
        let mut len = |most: usize| {
            [rng.usize(..20), rng.usize(..most / 4), rng.usize(most / 2..most), most]
                [rng.usize(..4)]
        };
        let lens = [[len(most), len(600)], [len(most), len(600)]];
        let sides = random_sides(width, lens, index_bits_first, &mut rng);
        let pairs = |i: usize, j: usize| {
            sides[0][i]
                .iter()
                .map(|a| sides[1][j].iter().filter(|&b| a & b == 0).count() as u64)
                .sum::<u64>()
        };
        let expected = [pairs(0, 0), pairs(0, 1) + pairs(1, 0), pairs(1, 1)];
        for path in VectorPath::all() {
            assert_eq!(path.run(JoinLists(&sides)), expected, "width {width}, {lens:?}, {path}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn puzzles_count_as_on_the_grid_in_batches_of_any_size(puzzle in puzzles(1..=11), batch_limit in 1..100usize) {
        let plan = HalvesPlan::puzzle(Allowed::by(&puzzle));
        for path in VectorPath::all() {
            prop_assert_eq!(sums(&plan, &all_units(&plan), batch_limit, path).weighted, 3 * reference(&puzzle).len() as u128);
        }
    }
}

#[test]
fn symmetric_solutions_match_the_published_counts() {
    // OEIS A032522 and A033148.
    for (size, half_turn, quarter_turn) in
        [(17, 8152, 128), (18, 18_104, 0), (20, 144_620, 480), (21, 375_664, 704)]
    {
        let plan = HalvesPlan::empty_board(size, true);
        let mut units = all_units(&plan);
        units.retain(|unit| matches!(unit, HalvesUnit::Symmetric { .. }));
        assert_eq!(
            sums(&plan, &units, 1, VectorPath::fastest()),
            Sums { weighted: 0, half_turn, quarter_turn }
        );
    }
}

#[test]
fn a_cancelled_unit_has_no_sums() {
    let (plan, cancel) = (HalvesPlan::empty_board(30, false), Cancel::default());
    cancel.raise();
    let run =
        RunUnits { plan: &plan, units: &[plan.unit(1)], batch_limit: 1 << 20, cancel: &cancel };
    assert_eq!(VectorPath::fastest().run(run), Err(Cancelled));
}

/// A failure here means that stored checkpoints would change their meaning.
#[test]
fn the_numbering_of_units_never_changes() {
    let mut described = String::new();
    for (size, unique) in (1..=MAX_SIZE).flat_map(|size| [(size, false), (size, true)]) {
        let (plan, mut digest) = (HalvesPlan::empty_board(size, unique), crc32fast::Hasher::new());
        for number in (0..1000).map(|step| step * plan.len() / 1000) {
            let numbers: Vec<i64> = match plan.unit(number) {
                HalvesUnit::Symmetric { north } => vec![north.into()],
                HalvesUnit::Join(BondTile { rule, norths, souths, piece }) => {
                    let cuts = piece.cuts.iter().flat_map(|&(cut, side)| {
                        [
                            matches!(cut, Diagonal::Up(_)).into(),
                            cut.offset().into(),
                            side.map_or(0, |side| 1 + side as i64),
                        ]
                    });
                    let bonds = norths
                        .iter()
                        .chain(souths)
                        .flat_map(|&bond| [bond.into(), plan.ranks.of(bond).into()]);
                    [rule as i64, norths.len() as i64]
                        .into_iter()
                        .chain(bonds)
                        .chain(cuts)
                        .collect()
                }
            };
            numbers.iter().for_each(|number| digest.update(&number.to_le_bytes()));
        }
        described += &format!("{size} {unique} {} {:08x}\n", plan.len(), digest.finalize());
    }
    assert_eq!(
        described,
        include_str!("../../../tests/samples/plan-halves-1.txt").replace('\r', "")
    );
}

/// A half board in plain form, for comparing with the engine's: the columns of its northern queens,
/// and all its diagonals in each direction.
#[derive(Clone, Copy, Default)]
struct FullHalf {
    bond: u32,
    down: u64,
    up: u64,
}

/// Plain backtracking over `rows`, on the squares of one side that `allowed` leaves.
fn full_halves(
    allowed: &Allowed,
    east: bool,
    rows: &[usize],
    free: u32,
    half: FullHalf,
    out: &mut Vec<FullHalf>,
) {
    let size = allowed.size();
    let Some((&row, below)) = rows.split_first() else { return out.push(half) };
    for line in crate::board::sets::ones(free) {
        let column = coordinate(size, east, line);
        let (down, up) = (1 << (size - 1 + row - column), 1 << (row + column));
        if allowed.contains(row, column) && half.down & down == 0 && half.up & up == 0 {
            let bond = half.bond | u32::from(row < lines(size, false)) << line;
            full_halves(
                allowed,
                east,
                below,
                free ^ 1 << line,
                FullHalf { bond, down: half.down | down, up: half.up | up },
                out,
            );
        }
    }
}

/// The symmetry rule and the northern and southern row sets under which the plan counts a solution.
/// It is `None` if the plan counts a symmetric image instead.
fn task_of(solution: &[u32], plan: &HalvesPlan) -> Option<(Rule, u32, u32)> {
    let (size, near) = (plan.size(), lines(plan.size(), false));
    let bond = |far, test: &dyn Fn(usize) -> bool| {
        (0..lines(size, far))
            .map(|line| u32::from(test(coordinate(size, far, line))) << line)
            .sum::<u32>()
    };
    let [north, south] = [false, true].map(|far| bond(far, &|row| (solution[row] as usize) < near));
    let [west, east] =
        [false, true].map(|far| bond(far, &|column| solution[..near].contains(&(column as u32))));
    let is_below = |other| plan.ranks.of(north) <= plan.ranks.of(other);
    if size % 2 == 1 && solution[size / 2] as usize != size / 2 {
        ((north & west) >> (size / 2) == 1 && is_below(west)).then_some((
            Rule::NorthBelowWest,
            north,
            south,
        ))
    } else {
        (north >> (size / 2 - 1) & 1 == 0 && [south, west, east].into_iter().all(is_below))
            .then_some((Rule::NorthLeast, north, south))
    }
}

/// A random puzzle that a solution still solves. It keeps about `density` of the squares, and holds
/// most columns to the quadrants that they have in that solution.
fn thinned_around(solution: &[u32], density: f64, rng: &mut Rng) -> Allowed {
    let (size, near) = (solution.len(), lines(solution.len(), false));
    let kept: Vec<bool> = (0..size * size).map(|_| rng.f64() < density).collect();
    Allowed::all(size).filter(|row, column| {
        let goes_north = solution[..near].contains(&(column as u32));
        let is_middle = size % 2 == 1 && (row == size / 2 || column == size / 2);
        solution[row] as usize == column
            || !is_middle
                && kept[row * size + column]
                && (goes_north == (row < near) || column % 6 == 0)
    })
}

#[test]
fn slices_of_large_tasks_agree_with_pairs_of_full_boards() {
    let mut rng = Rng::with_seed(2);
    for (size, wants_centre) in
        (23..=MAX_SIZE).flat_map(|size| [(size, false), (size, size % 2 == 1)])
    {
        let mut plan = HalvesPlan::empty_board(size, false);
        let boards = std::iter::repeat_with(|| random_solution(size, rng.u64(..)));
        let boards =
            boards.filter(|solution| !wants_centre || solution[size / 2] as usize == size / 2);
        let mut images = boards.flat_map(|solution| {
            (0..symmetry::IMAGES).map(move |image| symmetry::image(&solution, image))
        });
        let (solution, (rule, north, south)) =
            images.find_map(|image| task_of(&image, &plan).map(|task| (image, task))).unwrap();
        drop(images);

        // Thick enough for thousands of halves on each side, and so for several blocks.
        let (wests, easts) = (20..=100)
            .map(|percent| f64::from(percent) / 100.0)
            .find_map(|density| {
                plan.allowed = thinned_around(&solution, density, &mut rng.clone());
                let [wests, easts] = [false, true].map(|east| {
                    let rows: Vec<usize> = (0..size)
                        .filter(|&row| (solution[row] as usize >= lines(size, false)) == east)
                        .collect();
                    let mut halves = Vec::new();
                    full_halves(
                        &plan.allowed,
                        east,
                        &rows,
                        crate::board::sets::first(lines(size, east)),
                        FullHalf::default(),
                        &mut halves,
                    );
                    halves
                });
                (wests.len() * easts.len() > 200_000_000 || density == 1.0)
                    .then_some((wests, easts))
            })
            .unwrap();

        let HalvesUnit::Join(BondTile { piece, .. }) = plan.unit(0) else {
            panic!("the plan has only joins")
        };
        let mut expected: BTreeMap<Vec<u8>, u128> =
            BTreeMap::from([(vec![0; piece.cuts.len()], 0), (vec![1; piece.cuts.len()], 0)]);
        for west in &wests {
            for east in easts.iter().filter(|east| west.down & east.down | west.up & east.up == 0) {
                let rivals = if rule == Rule::NorthLeast {
                    vec![south, west.bond, east.bond]
                } else {
                    vec![west.bond]
                };
                if rivals.iter().all(|&bond| plan.ranks.of(bond) >= plan.ranks.of(north)) {
                    let ties = rivals
                        .iter()
                        .filter(|&&bond| plan.ranks.of(bond) == plan.ranks.of(north))
                        .count();
                    let takes = |half: &FullHalf, cut: Diagonal| {
                        let diagonals =
                            if matches!(cut, Diagonal::Down(_)) { half.down } else { half.up };
                        (diagonals >> (size as i32 - 1 + cut.offset()) & 1) as u8
                    };
                    let takers =
                        piece.cuts.iter().map(|&(cut, _)| takes(west, cut) + 2 * takes(east, cut));
                    *expected.entry(takers.collect()).or_default() += 24 / (1 + ties as u128);
                }
            }
        }
        assert!(
            expected.values().sum::<u128>() > 0,
            "the slice holds at least the solution that it was built around"
        );
        for (takers, expected) in expected {
            let sides = takers.iter().map(|&taker| {
                [None, Some(BoardSide::West), Some(BoardSide::East)][usize::from(taker)]
            });
            let piece =
                DiagonalShare { cuts: piece.cuts.iter().map(|&(cut, _)| cut).zip(sides).collect() };
            let unit =
                [HalvesUnit::Join(BondTile { rule, norths: &[north], souths: &[south], piece })];
            for (path, batch_limit) in VectorPath::all().zip([1 << 20, 3000].into_iter().cycle()) {
                assert_eq!(
                    sums(&plan, &unit, batch_limit, path).weighted,
                    expected,
                    "size {size}, {unit:?}, {path}"
                );
            }
        }
    }
}
