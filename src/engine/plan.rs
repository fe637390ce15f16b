//! What the counting engines have in common: a count is cut into numbered units, each of which can
//! be counted alone, anywhere, in any order.

use crate::runtime::meter::Meter;
use crate::runtime::stop::Cancel;
use crate::simd::VectorPath;
use anyhow::Result;
use std::time::Duration;

/// A *plan* divides a count into numbered units, and says what each unit counts. For an empty
/// board, stored files depend on that, so a plan must never change.
pub trait Plan: Sync {
    /// The number of units.
    fn len(&self) -> u64;

    /// The number of steps that a unit is cut into. Threads can share the steps of a long unit, and
    /// a checkpoint can be saved between them.
    fn steps(&self, _unit: u64) -> u64 {
        1
    }

    /// Makes the function with which one thread counts steps. It keeps its buffers between calls
    /// only to save allocations, so a unit's sums never depend on what was counted before.
    fn counter<'a>(&'a self, workspace: Workspace<'a>) -> StepCounter<'a>;
}

/// One step of a unit. The unit has `of` steps, and `number` counts them from 0.
#[derive(Clone, Copy)]
pub struct UnitStep {
    pub unit: u64,
    pub number: u64,
    pub of: u64,
}

impl UnitStep {
    pub fn whole(unit: u64) -> Self {
        Self { unit, number: 0, of: 1 }
    }
}

pub type StepCounter<'a> = Box<dyn FnMut(UnitStep) -> Result<StepSums> + 'a>;

pub struct StepSums {
    pub sums: Sums,
    /// If the sums are only a forecast, this is the processor time that the whole unit would have
    /// taken.
    pub forecast_time: Option<Duration>,
}

impl From<Sums> for StepSums {
    fn from(sums: Sums) -> Self {
        Self { sums, forecast_time: None }
    }
}

/// How exact the sums of a unit must be. An engine may always give the exact sums.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Exact,
    /// A unit may stop early once its weighted sum reaches this number.
    UpTo(u128),
    /// An estimate will do. A long unit may count a random part of itself, and scale that up.
    Forecast,
}

/// What one thread may use.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub path: VectorPath,
    /// The memory that the thread may use, which is at least what the engine asks for. More memory
    /// changes the speed, but never a sum.
    pub bytes: u64,
    pub need: Need,
    pub cancel: &'a Cancel,
    /// The meter on which a long unit shows its progress.
    pub meter: &'a Meter,
}

/// The sums that a unit contributes to a count. They are only numbers of solutions once all the
/// units are added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// The unit's share of the total, multiplied by the plan's divisor so that it is a whole
    /// number.
    pub weighted: u128,
    /// The number of solutions that a half turn of the board leaves unchanged. `--unique` needs it.
    pub half_turn: u128,
    /// The number of solutions that a quarter turn of the board leaves unchanged.
    pub quarter_turn: u128,
}

impl Sums {
    /// The largest sum that a record may state. It is far above any real sum, and low enough that
    /// ten million parts can't overflow.
    pub const MAX: u128 = 1 << 96;

    pub fn of(weighted: u128) -> Self {
        Self { weighted, ..Self::default() }
    }
}

impl std::ops::AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.weighted += other.weighted;
        self.half_turn += other.half_turn;
        self.quarter_turn += other.quarter_turn;
    }
}

impl std::iter::Sum for Sums {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut total = Self::default();
        all.for_each(|sums| total += sums);
        total
    }
}

/// A permutation of a plan's units that mixes heavy and light ones. Any run of consecutive units is
/// then a fair sample of the whole count.
#[derive(Clone, Copy)]
pub struct Shuffle {
    len: u64,
    stride: u64,
}

impl Shuffle {
    /// The permutation multiplies by a stride near `len` divided by the golden ratio. That spreads
    /// any run of units evenly, whatever its length.
    pub fn new(len: u64) -> Self {
        fn gcd(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let near = ((u128::from(len) * 0x9e37_79b9_7f4a_7c15) >> 64) as u64;
        let stride = (near..).find(|&stride| gcd(stride, len) == 1).expect("len + 1 would do");
        Self { len, stride }
    }

    /// The index that a unit has in the plan's own order, before shuffling.
    pub fn place(self, unit: u64) -> u64 {
        (u128::from(unit) * u128::from(self.stride) % u128::from(self.len)) as u64
    }
}
