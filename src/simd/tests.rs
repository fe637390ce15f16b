use super::{EightLanes, MAX_LANES, Vector, VectorPath, Vectorized};
use crate::board::sets::ones;
use fastrand::Rng;

struct AgreesWithScalars;

impl Vectorized for AgreesWithScalars {
    type Output = ();

    fn run<V: Vector>(self) {
        let mut rng = Rng::with_seed(1);
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| random_lanes::<V>(&mut rng));
            check_lanes::<V>(&a, &b, rng.u32(..32), rng.u32(..=V::ALL_LANES));
            check_square::<V>(
                &(0..MAX_LANES).map(|_| random_lanes::<V>(&mut rng)).collect::<Vec<_>>(),
            );
            check_eight::<V::Eight>(&a[..8], rng.u32(..256));
        }
    }
}

fn random_lanes<V: Vector>(rng: &mut Rng) -> Vec<u32> {
    (0..V::LANES).map(|_| [0, !0, rng.u32(..), rng.u32(..)][rng.usize(..4)]).collect()
}

fn check_square<V: Vector>(rows: &[Vec<u32>]) {
    let mut square: [V; MAX_LANES] = std::array::from_fn(|row| V::read(&rows[row]));
    let majority = square[0].majority(square[1], square[2]);
    for (lane, bit) in (0..V::LANES).flat_map(|lane| (0..32).map(move |bit| (lane, bit))) {
        let ones: u32 = rows[..3].iter().map(|row| row[lane] >> bit & 1).sum();
        assert_eq!(majority.lanes().as_ref()[lane] >> bit & 1, ones / 2);
    }
    let mut sections = [square[0], square[1], square[2], square[3]];
    V::transpose_sections(&mut sections);
    for (section, vector) in sections[..V::LANES / 4].iter().enumerate() {
        let expected = rows[..V::LANES / 4].iter().flat_map(|row| &row[4 * section..][..4]);
        assert!(expected.eq(vector.lanes().as_ref()));
    }
    V::transpose(&mut square);
    for (lane, vector) in square[..V::LANES].iter().enumerate() {
        assert!(rows[..V::LANES].iter().map(|row| &row[lane]).eq(vector.lanes().as_ref()));
    }
}

fn check_lanes<V: Vector>(a: &[u32], b: &[u32], bits: u32, chosen: u32) {
    let check = |vector: V, scalar: &dyn Fn(u32, u32) -> u32| {
        let expected: Vec<u32> = a.iter().zip(b).map(|(&a, &b)| scalar(a, b)).collect();
        assert_eq!(vector.lanes().as_ref(), expected);
    };
    let set = |test: fn(u32) -> bool| (0..a.len()).map(|i| u32::from(test(a[i])) << i).sum::<u32>();
    let [x, y] = [a, b].map(V::read);
    check(x & y, &|a, b| a & b);
    check(x | y, &|a, b| a | b);
    check(x ^ y, &|a, b| a ^ b);
    check(x.and_not(y), &|a, b| a & !b);
    check(x.wrapping_add(y), &u32::wrapping_add);
    check(x.saturating_add_bytes(y), &|a, b| {
        let sum = |byte: usize| a.to_le_bytes()[byte].saturating_add(b.to_le_bytes()[byte]);
        u32::from_le_bytes([0, 1, 2, 3].map(sum))
    });
    check(x.ones_in_bytes(), &|a, _| {
        u32::from_le_bytes(a.to_le_bytes().map(|byte| byte.count_ones() as u8))
    });
    let bytes = |vector: V| -> Vec<u8> {
        vector.lanes().as_ref().iter().flat_map(|lane| lane.to_le_bytes()).collect()
    };
    for (half, zipped) in x.zip_bytes(y).into_iter().enumerate() {
        for (place, byte) in bytes(zipped).into_iter().enumerate() {
            assert_eq!(byte, bytes([x, y][place % 2])[place / 16 * 16 + 8 * half + place % 16 / 2]);
        }
    }
    check(x.wrapping_sub(y), &u32::wrapping_sub);
    check(x.shift_each_left(y & V::splat(31)), &|a, b| a << (b % 32));
    check(x.min(y), &u32::min);
    check(x.shift_left(bits), &|a, _| a << bits);
    check(x.shift_right(bits), &|a, _| a >> bits);
    check(V::splat(1 << bits).bit_number(), &|_, _| bits);
    check(V::splat(bits), &|_, _| bits);
    assert_eq!(x.top_bits(), set(|lane| lane >> 31 == 1));
    assert_eq!(x.zeros(), set(|lane| lane == 0));
    assert_eq!(
        x.count_ones().sum(),
        a.iter().map(|lane| u64::from(lane.count_ones())).sum::<u64>()
    );
    let kept: Vec<u32> = ones(chosen).map(|lane| a[lane]).collect();
    assert!(x.compress(chosen).lanes().as_ref().starts_with(&kept));
}

fn check_eight<V: EightLanes>(a: &[u32], chosen: u32) {
    let parted: Vec<u32> = ones(chosen).chain(ones(chosen ^ 0xff)).map(|lane| a[lane]).collect();
    assert_eq!(V::read(a).partition(chosen).lanes()[..], parted);
}

#[test]
fn every_back_end_agrees_with_scalar_code() {
    VectorPath::all().for_each(|path| path.run_with_popcount(AgreesWithScalars));
}
