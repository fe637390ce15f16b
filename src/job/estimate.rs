//! Forecasts a count from a sample of its units.

use super::Job;
use super::supervisor::FinishedStep;
use crate::engine::plan::Sums;

/// A forecast: the `likely` value, and a `margin` of two standard errors.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub likely: f64,
    pub margin: f64,
}

impl Estimate {
    pub fn times(self, factor: f64) -> Self {
        Self { likely: self.likely * factor, margin: self.margin * factor }
    }

    /// The low and the high end of the forecast's range. The margin is applied on a logarithmic
    /// scale, because a few long units make up much of a total. A sample that misses those units is
    /// far too low, while no total can be below zero.
    pub fn bounds(self) -> [f64; 2] {
        let factor = if self.margin > 0.0 { (self.margin / self.likely).exp() } else { 1.0 };
        [self.likely / factor, self.likely * factor]
    }
}

pub struct Sample {
    plan_len: u64,
    job: Job,
    counts: Vec<f64>,
    seconds: Vec<f64>,
    /// The exact sums of the sample. They are `None` once any unit has only been forecast.
    sums: Option<Sums>,
}

impl Sample {
    /// The fewest units in a useful sample. Units vary by about as much as their mean, so fewer
    /// would not even give a reliable margin.
    pub const LEAST_UNITS: u64 = 30;

    pub fn new(job: Job, plan_len: u64) -> Self {
        Self { plan_len, job, counts: Vec::new(), seconds: Vec::new(), sums: Some(Sums::default()) }
    }

    pub fn add(&mut self, finished: &FinishedStep) {
        let (numerator, denominator) = self.job.share(finished.sums);
        self.sums = self.sums.filter(|_| !finished.is_forecast);
        self.sums.iter_mut().for_each(|sums| *sums += finished.sums);
        self.counts.push(numerator as f64 / denominator as f64);
        self.seconds.push(finished.took.as_secs_f64());
    }

    pub fn len(&self) -> u64 {
        self.counts.len() as u64
    }

    /// The sums of the whole plan, if the sample has counted every unit exactly.
    pub fn exact_sums(&self) -> Option<Sums> {
        self.sums.filter(|_| self.len() == self.plan_len)
    }

    pub fn count(&self) -> Estimate {
        self.scale_up(&self.counts)
    }

    pub fn core_seconds(&self) -> Estimate {
        self.scale_up(&self.seconds)
    }

    /// Scales a sample's values up to the whole plan. The margin is two standard errors, and
    /// shrinks to zero as the sample nears the whole plan.
    fn scale_up(&self, values: &[f64]) -> Estimate {
        let (taken, all) = (values.len() as f64, self.plan_len as f64);
        let mean = values.iter().sum::<f64>() / taken;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (taken - 1.0).max(1.0);
        Estimate {
            likely: all * mean,
            margin: 2.0 * all * (variance / taken * (1.0 - taken / all)).sqrt(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn a_range_is_near_its_margin_and_never_reaches_zero() {
        let rounded = |likely, margin| Estimate { likely, margin }.bounds().map(f64::round);
        assert_eq!(rounded(100.0, 5.0), [95.0, 105.0]);
        assert_eq!(rounded(100.0, 120.0), [30.0, 332.0]);
        assert_eq!(rounded(0.0, 0.0), [0.0, 0.0]);
    }
}
