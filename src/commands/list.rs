//! Prints solutions.

use super::{Answer, Context, Look};
use crate::board::Puzzle;
use crate::display::console::Stats;
use crate::display::counted;
use crate::display::format::{Encoder, Format};
use crate::display::output::{self, Document};
use crate::display::progress::{Progress, Watch};
use crate::runtime::meter::Meter;
use crate::search::{Batch, Encode, Method, Resources, Search, Sink};
use anyhow::Result;
use std::ops::ControlFlow;
use std::time::Instant;

pub fn run(
    search: &Search,
    limit: Option<u64>,
    format: Format,
    look: Look,
    context: &Context,
) -> Result<Answer> {
    let (start, puzzle) = (Instant::now(), &search.puzzle);
    let encoder = Encoder::new(format, puzzle, look.base, look.color);
    let found = Progress::during(
        &context.console,
        "searching",
        watch_for(puzzle),
        |progress| -> Result<u64> {
            let mut document = Document::new(format, puzzle, progress);
            let encode = &|solution: &_, out: &mut _| encoder.encode(solution, out);
            let found = take(search, limit, context.resources(progress), encode, |batch| {
                document.add(batch)
            })?;
            document.finish()?;
            Ok(found)
        },
    )?;
    if found > 0 && output::is_terminal() {
        let kind = if search.unique { "unique solution" } else { "solution" };
        let is_cut_short = limit == Some(found) && !matches!(search.method, Method::Random { .. });
        context.console.note(
            &(counted(found.into(), kind) + if is_cut_short { ", stopped by --limit" } else { "" }),
        );
    }
    let answer = answer(puzzle, found, context);
    context.console.report(stats(search.method, found.into(), start, context));
    Ok(answer)
}

/// Hands `write` up to `limit` solutions, and returns how many there were.
pub fn take(
    search: &Search,
    limit: Option<u64>,
    resources: Resources,
    encode: Encode,
    mut write: impl FnMut(&Batch) -> Result<()>,
) -> Result<u64> {
    let (mut found, mut written) = (0, Ok(()));
    // Under a limit the work ends when the limit is reached, so the engine's own measure misleads.
    let (meter, unseen) = (resources.meter, Meter::default());
    let resources = Resources { meter: if limit.is_some() { &unseen } else { meter }, ..resources };
    let consume = &mut |mut batch: Batch| {
        if let Some(limit) = limit {
            batch.truncate((limit - found).try_into().unwrap_or(usize::MAX));
            let searched = unseen.read().map_or(0.0, |(_, done)| done);
            meter.set(searched.max(found as f64 / limit as f64));
        }
        found += batch.len() as u64;
        written = write(&batch);
        if written.is_err() || limit == Some(found) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    search.run(resources, &mut Sink { encode, consume })?;
    written.map(|()| found)
}

pub fn watch_for(puzzle: &Puzzle) -> Watch {
    if puzzle.size() <= Method::TEXTBOOK_SIZE { Watch::Nothing } else { Watch::ProgressAndReader }
}

/// Says so if a whole search found nothing.
pub fn answer(puzzle: &Puzzle, found: u64, context: &Context) -> Answer {
    if found > 0 {
        return Answer::Done;
    }
    context.console.note(&match puzzle.contradiction() {
        Some(reason) => format!("no solution: {reason}"),
        None if puzzle.is_empty() => format!("no solution for size {}", puzzle.size()),
        None => "no solution for this puzzle".into(),
    });
    Answer::No
}

pub fn stats(method: Method, found: u128, start: Instant, context: &Context) -> Stats {
    let mut results = vec![("solutions", found.to_string())];
    if let Method::Random { seed } = method {
        results.push(("seed", seed.to_string()));
    }
    let threads = if method == Method::Grid { 1 } else { context.threads };
    Stats {
        engine: method.name(),
        path: (method == Method::Bits).then_some(context.path),
        threads,
        start,
        results,
    }
}
