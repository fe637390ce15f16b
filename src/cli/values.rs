//! Parsers for the values of flags. Each error says what to type instead.

use crate::board::MAX_SIZE;
use crate::display::animation::LONGEST_DELAY;
use crate::display::svg::Sheet;
use crate::job::Part;
use crate::runtime::memory::Bytes;
use anyhow::{Context, Result, ensure};

use std::ops::RangeInclusive;
use std::time::Duration;

pub const MAX_THREADS: u64 = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sizes {
    One(usize),
    Range(RangeInclusive<usize>),
}

/// Parses a whole number that is written as `1000`, `1_000`, `1e3` or `2.5e3`.
fn whole_number(text: &str) -> Option<u64> {
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let Some((mantissa, exponent)) = text.split_once('e') else { return text.parse().ok() };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

fn within(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let number = whole_number(text).filter(|number| range.contains(number));
    number.with_context(|| format!("use a whole number from {} to {}", range.start(), range.end()))
}

pub fn size(text: &str) -> Result<usize> {
    Ok(within(text, 1..=MAX_SIZE as u64)? as usize)
}

pub fn sizes(text: &str) -> Result<Sizes> {
    let Some((first, last)) = text.split_once("..") else { return size(text).map(Sizes::One) };
    let (first, last) = (size(first)?, size(last)?);
    ensure!(first <= last, "a range goes upwards; use {last}..{first}");
    Ok(Sizes::Range(first..=last))
}

pub fn limit(text: &str) -> Result<u64> {
    within(text, 1..=u64::MAX)
}

pub fn seed(text: &str) -> Result<u64> {
    within(text, 0..=u64::MAX)
}

pub fn diagonals(text: &str) -> Result<usize> {
    Ok(within(text, 0..=u32::MAX.into())? as usize)
}

pub fn depth(text: &str) -> Result<usize> {
    Ok(within(text, 0..=MAX_SIZE as u64)? as usize)
}

pub fn draws(text: &str) -> Result<usize> {
    Ok(within(text, 1..=100_000)? as usize)
}

pub fn puzzles(text: &str) -> Result<usize> {
    Ok(within(text, 1..=Sheet::MAX_BOARDS as u64)? as usize)
}

pub fn threads(text: &str) -> Result<usize> {
    Ok(within(text, 1..=MAX_THREADS)? as usize)
}

pub fn delay(text: &str) -> Result<Duration> {
    within(text, 0..=LONGEST_DELAY.as_millis() as u64).map(Duration::from_millis)
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .context("use a number of seconds above 0, such as 30 or 0.5")
}

pub fn unit(text: &str) -> Result<u64> {
    within(text, 0..=u64::MAX)
}

pub fn part(text: &str) -> Result<Part> {
    let (number, of) = text.split_once('/').context("write K/M for part K of M, such as 3/16")?;
    let of = within(of, 1..=Part::MAX.into()).map_err(|error| anyhow::anyhow!("for M, {error}"))?;
    let number = within(number, 1..=of).map_err(|error| anyhow::anyhow!("for K, {error}"))?;
    Ok(Part { number: number as u32, of: of as u32 })
}

/// Parses an amount of memory, such as `512M`. The units are powers of 1024, as in Slurm and
/// Docker, and a bare number means bytes.
pub fn memory(text: &str) -> Result<Bytes> {
    let text = text.trim().to_ascii_uppercase();
    let (amount, unit) =
        text.split_at(text.find(|c: char| c.is_alphabetic()).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    let amount = amount.trim().parse::<f64>().ok().filter(|&amount| amount >= 0.0);
    let (amount, power) = amount.zip(power).context("use a size such as 512M or 4G")?;
    Ok(Bytes((amount * 1024f64.powi(power as i32)) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly_or_not_at_all() {
        for (text, number) in [("1e6", 1_000_000), ("1_000", 1000), ("2.50E1", 25), ("007", 7)] {
            assert_eq!(whole_number(text), Some(number), "{text}");
        }
        for text in ["", "e3", "1e", "1.5", "1.25e1", "1e-1", "-4", "1e30", "0x10", "1,000"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }

    #[test]
    fn memory_takes_the_usual_spellings() {
        for text in ["1536M", "1.5G", "1.5gb", "1.5 GiB", "1610612736"] {
            assert_eq!(memory(text).unwrap(), Bytes(1536 << 20), "{text}");
        }
        for text in ["", "G", "-1G", "4X", "nan", "inf"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
