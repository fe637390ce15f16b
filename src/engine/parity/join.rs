//! Given two lists, fills a table, by whichever join suits them.

use super::lanes::{self, LaneJoin};
use super::layout::{HELD, STREAMED};
use super::memory::{Allowance, Halt};
use super::source::{Source, Target};
use super::traced::TracedJoin;
use crate::runtime::stop::Cancel;
use crate::simd::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Lanes,
    Traced,
}

// These come from some 200 tables of sizes 22 to 30, each filled by both joins.

/// With fewer cells, the lists are too short for the traced join's sieve to pay, whatever the hits.
const LEAST_CELLS: f32 = 100_000.0;
/// Each doubling of the cells from there pays for tracing so many more hits in a cell, for each
/// placement of a run.
const HITS_PER_DOUBLING: f32 = 0.02;
/// With shorter runs, the lane join is quick anyway.
const SHORTEST_RUN: f32 = 200.0;
/// So many placements of each list make some hundreds of hits, where the choice is close.
const SAMPLE: usize = 1500;

fn choose<V: Vector>(sources: [Source; 2]) -> Join {
    if sources.iter().any(|source| source.squares.rows > lanes::MOST_ROWS) {
        return Join::Traced;
    }
    #[cfg(test)]
    if let Some(join) = FORCED.get() {
        return join;
    }
    let cells = (sources[HELD].words.len() * sources[STREAMED].words.len()) as f32;
    let run = (sources[HELD].len() as f32 * sources[STREAMED].len() as f32 / cells).sqrt();
    if cells < LEAST_CELLS || run < SHORTEST_RUN {
        return Join::Lanes;
    }
    let hits = run * run * share_that_fits::<V>(sources);
    let affordable = run * HITS_PER_DOUBLING * (cells / LEAST_CELLS).log2();
    if hits < affordable { Join::Traced } else { Join::Lanes }
}

/// Of all pairs, by a sample.
fn share_that_fits<V: Vector>(sources: [Source; 2]) -> f32 {
    let [held, streamed] = sources.map(|source| source.sample(SAMPLE));
    let hits = V::enter(
        #[inline(always)]
        || {
            let mut hits = 0;
            for ours in &held {
                hits += streamed.iter().filter(|&theirs| ours & theirs == 0).count();
            }
            hits
        },
    );
    hits as f32 / (held.len() * streamed.len()) as f32
}

#[cfg(test)]
thread_local! {
    /// Overrules the choice, where either join can take the lists.
    pub static FORCED: std::cell::Cell<Option<Join>> = const { std::cell::Cell::new(None) };
}

pub struct Joins<'a, V> {
    lanes: LaneJoin<'a, V>,
    /// Small boards never need its buffers.
    traced: Option<TracedJoin<'a, V>>,
    cancel: &'a Cancel,
}

impl<'a, V: Vector> Joins<'a, V> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { lanes: LaneJoin::new(cancel), traced: None, cancel }
    }

    /// Adds to each cell the pairs from its two runs that share no diagonal. Says which join did.
    pub fn fill(
        &mut self,
        sources: [Source; 2],
        target: &mut Target,
        allowance: &mut Allowance,
    ) -> Result<Join, Halt> {
        let join = choose::<V>(sources);
        match join {
            Join::Lanes => self.lanes.fill(sources, target, allowance)?,
            Join::Traced => {
                let traced = self.traced.get_or_insert_with(|| TracedJoin::new(self.cancel));
                traced.fill(sources, target, allowance)?
            }
        }
        Ok(join)
    }
}
