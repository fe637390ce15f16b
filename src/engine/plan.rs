//! What the counting engines have in common: a count is cut into numbered units, each of which can
//! be counted alone, anywhere, in any order.

use crate::runtime::meter::Meter;
use crate::runtime::stop::Cancel;
use crate::simd::VectorPath;
use anyhow::Result;
use std::time::Duration;

/// Says what each unit counts. For an empty board that is a file format, which must never change.
pub trait Plan: Sync {
    /// The number of units.
    fn len(&self) -> u64;

    /// How many steps a unit is cut into, so that threads can share it, and saves can fall within it.
    fn steps(&self, _unit: u64) -> u64 {
        1
    }

    /// One thread's buffers. They only spare allocations: a unit's sums depend on the unit alone.
    fn counter<'a>(&'a self, workspace: Workspace<'a>) -> StepCounter<'a>;
}

/// One step of a unit: step `number` of `of`, from 0.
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
    /// If the sums are only a forecast: the processor time that the whole unit would have taken.
    pub forecast_time: Option<Duration>,
}

impl From<Sums> for StepSums {
    fn from(sums: Sums) -> Self {
        Self { sums, forecast_time: None }
    }
}

/// What the sums are wanted for. An engine may always give the exact ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Exact,
    /// A unit may stop once its weighted sum reaches this.
    UpTo(u128),
    /// A random slice of a long unit will do, scaled up.
    Forecast,
}

/// What one thread may use.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub path: VectorPath,
    /// At least what the engine asks for. More changes the speed, never a sum.
    pub bytes: u64,
    pub need: Need,
    pub cancel: &'a Cancel,
    /// For how far a long unit has come.
    pub meter: &'a Meter,
}

/// What units add up. Only the sums of a whole plan mean anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// A share of the total, times a weight that makes it a whole number.
    pub weighted: u128,
    /// Solutions that a half turn leaves unchanged, and of those, the ones that a quarter does.
    pub half_turn: u128,
    pub quarter_turn: u128,
}

impl Sums {
    /// Far above any real sum, and low enough that ten million parts can't overflow.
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

/// Mixes heavy and light work, so that any run of consecutive units is a fair sample of the whole.
#[derive(Clone, Copy)]
pub struct Shuffle {
    len: u64,
    stride: u64,
}

impl Shuffle {
    /// A step near `len / φ` spreads its visits evenly at every scale.
    pub fn new(len: u64) -> Self {
        fn gcd(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let near = ((u128::from(len) * 0x9e37_79b9_7f4a_7c15) >> 64) as u64;
        let stride = (near..).find(|&stride| gcd(stride, len) == 1).expect("len + 1 would do");
        Self { len, stride }
    }

    /// Where a unit stands in the plan's own order.
    pub fn place(self, unit: u64) -> u64 {
        (u128::from(unit) * u128::from(self.stride) % u128::from(self.len)) as u64
    }
}
