//! Checks that the flags for listing, tracing or counting make sense together.

use super::board;
use super::flags::SolveFlags;
use super::values::Sizes;
use crate::board::{Puzzle, symmetry};
use crate::commands::{Command, Count, Listing, Look, Saving, Trace, View};
use crate::display::animation::Playback;
use crate::display::board::BoardStyle;
use crate::display::count::CountFormat;
use crate::display::format::Format;
use crate::engine::grid::{Strategy, TEXTBOOK_SIZE};
use crate::job::Counter;
use crate::runner::{Engine, MAX_COUNTED_SIZE, MAX_ORDERED_SIZE, Search};
use anyhow::{Result, bail, ensure};
use std::time::Duration;

const DEFAULT_DELAY: Duration = Duration::from_millis(200);
pub const DEFAULT_SAVE_INTERVAL: Duration = Duration::from_secs(30);

pub fn command(mut flags: SolveFlags) -> Result<Command> {
    flags.trace |= flags.calls;
    check_combinations(&flags)?;
    if flags.reference {
        (flags.engine, flags.count) = (Some(Engine::Counter(Counter::Reference)), true);
    }
    let seed = flags.seed.unwrap_or_else(|| fastrand::u64(..));
    if let Some(Strategy::MinConflicts { seed: its_seed }) = &mut flags.strategy {
        *its_seed = seed;
    }
    flags.engine = flags.strategy.map(|it| Engine::Search(Search::Grid(it))).or(flags.engine);
    let puzzle = |size| board::puzzle(size, &flags.clues, flags.zero_based);
    let (puzzle, last_size) = match flags.size.clone().or(flags.bare_size.clone()) {
        Some(Sizes::Range(sizes)) => {
            ensure!(flags.count, "a range of sizes is for counting; add --count, or give one size");
            check_size(&flags, &Puzzle::empty(*sizes.end()))?;
            (Puzzle::empty(*sizes.start()), Some(*sizes.end()))
        }
        Some(Sizes::One(size)) => (puzzle(Some(size))?, None),
        None => (puzzle(None)?, None),
    };
    check_size(&flags, &puzzle)?;
    let SolveFlags { unique, limit, engine, plan, part, .. } = flags;
    let look = Look::new(flags.zero_based);
    if counts(&flags) {
        let every = flags.checkpoint_every.unwrap_or(DEFAULT_SAVE_INTERVAL);
        let saving = flags.checkpoint.map(|path| Saving { path, every });
        let format = match flags.format {
            Some(Format::Csv) => CountFormat::Csv,
            Some(Format::Json) => CountFormat::Json,
            _ if last_size.is_some() => CountFormat::WithSize,
            _ => CountFormat::Bare,
        };
        let count = Count { puzzle, last_size, unique, limit, format, engine, plan, part, saving };
        return Ok(if flags.estimate { Command::Estimate(count) } else { Command::Count(count) });
    }
    if flags.trace {
        let view = if flags.format.is_some() {
            View::Picture { depth: flags.depth }
        } else {
            let playback = Playback {
                delay: flags.delay.unwrap_or(DEFAULT_DELAY),
                starts_paused: flags.paused,
            };
            View::Steps { playback, shows_calls: flags.calls }
        };
        let strategy = flags.strategy.unwrap_or(Strategy::Textbook);
        return Ok(Command::Trace(Trace { puzzle, strategy, limit, view, look }));
    }
    let format = flags.format.unwrap_or(Format::Board);
    let is_plain = !unique && !flags.random && !flags.stats && limit.is_none() && engine.is_none();
    let style = match format {
        Format::Board if look.color => Some(BoardStyle::Colored { given: &[], attacking: &[] }),
        Format::Board => Some(BoardStyle::Plain),
        Format::Classic => Some(BoardStyle::Classic),
        _ => None,
    };
    if let Some(style) = style
        && is_plain
        && puzzle.is_empty()
        && puzzle.size() <= TEXTBOOK_SIZE
    {
        return Ok(Command::Textbook { size: puzzle.size(), style });
    }
    let list = Listing { puzzle, unique, limit, engine, format, look };
    Ok(Command::Listing(if flags.random {
        Listing {
            engine: Some(Engine::Search(Search::Random { seed })),
            limit: limit.or(Some(1)),
            ..list
        }
    } else {
        list
    }))
}

fn counts(flags: &SolveFlags) -> bool {
    flags.count || flags.checkpoint.is_some() || flags.part.is_some() || flags.estimate
}

/// The name of an option if the user gave it, and otherwise `None`.
type Given = Option<&'static str>;

fn check_combinations(flags: &SolveFlags) -> Result<()> {
    let given = |is_given: bool, name| is_given.then_some(name);
    let estimate = given(flags.estimate, "--estimate");
    let random = given(flags.random, "--random");
    let calls = given(flags.calls, "--calls");
    let trace = calls.or(given(flags.trace, "--trace"));
    let depth = given(flags.depth.is_some(), "--depth");
    let playback = given(flags.delay.is_some(), "--delay").or(given(flags.paused, "--paused"));
    let is_table = matches!(flags.format, Some(Format::Csv | Format::Json));
    let unique = given(flags.unique, "--unique");
    let format = given(flags.format.is_some(), "--format");
    let stored =
        given(flags.checkpoint.is_some(), "--checkpoint").or(given(flags.part.is_some(), "--part"));
    let long_count = stored.or(estimate);
    let reference = given(flags.reference, "--reference");
    let count = long_count.or(given(flags.count, "--count")).or(reference);
    let range = given(
        matches!(flags.size.as_ref().or(flags.bare_size.as_ref()), Some(Sizes::Range(_))),
        "a range of sizes",
    );
    let puzzle = given(flags.clues.puzzle.is_some(), "--puzzle")
        .or(given(!flags.clues.queen.is_empty(), "--queen"))
        .or(given(!flags.clues.block.is_empty(), "--block"));
    let [grid, bits, halves, parity] = [
        (Engine::TEXTBOOK, "--engine grid"),
        (Engine::BITS, "--engine bits"),
        (Engine::Counter(Counter::Halves), "--engine halves"),
        (Engine::Counter(Counter::Parity), "--engine parity"),
    ]
    .map(|(engine, name)| given(flags.engine == Some(engine), name));

    let strategy = given(flags.strategy.is_some(), "--strategy");
    let repairs = given(
        matches!(flags.strategy, Some(Strategy::MinConflicts { .. })),
        "--strategy min-conflicts",
    );
    let several = given(flags.limit.is_some_and(|limit| limit > 1), "--limit above 1");
    let plan = given(flags.plan.is_some(), "--plan");
    let join = halves.or(parity).or(plan);
    let engine = grid.or(bits).or(halves).or(parity);
    let is_foreign = flags.plan.is_some_and(|plan| match flags.engine {
        _ if flags.reference => !Counter::Reference.can_count(plan),
        Some(Engine::Counter(counter)) => !counter.can_count(plan),
        other => other.is_some(),
    });

    let conflicts: [(Given, Given, &str); 23] = [
        (
            strategy,
            bits.or(join).or(reference).or(long_count),
            "the teaching strategies are plain searches on a grid",
        ),
        (strategy, random, "random solutions have a search of their own"),
        (repairs, count.or(unique).or(several), "min-conflicts finds only one solution"),
        (repairs, calls.or(depth), "min-conflicts makes no recursive calls, and so has no tree"),
        (
            count,
            format.filter(|_| !is_table),
            "a count can only be written as a number, as csv or as json",
        ),
        (
            estimate.or(given(flags.part.is_some(), "--part")),
            format,
            "a forecast and a part's record each have only one format",
        ),
        (calls, format, "the calls are printed as lines of text"),
        (count, random.or(trace), "a count shows no solutions"),
        (unique, puzzle, "a rotated or reflected solution may not fit the puzzle"),
        (
            unique,
            random,
            "--unique takes the first of each group of symmetric solutions, not a random one",
        ),
        (trace, unique.or(random), "a trace shows every step of the plain search"),
        (
            trace,
            format.filter(|_| flags.format != Some(Format::Svg)),
            "only svg can draw the tree of a trace",
        ),
        (trace.and(playback), format, "a picture is not animated"),
        (trace, bits.or(join), "only the grid engine can be traced"),
        (random, grid.or(bits).or(join), "random solutions have a search of their own"),
        (parity.or(reference).or(plan), puzzle, "that method counts only empty boards"),
        (reference, grid.or(bits).or(halves), "--reference only checks the parity engine"),
        (plan.filter(|_| is_foreign), reference.or(engine), "that plan belongs to another engine"),
        (reference, estimate, "--reference is too slow to be sampled"),
        (range, puzzle, "a puzzle has one size"),
        (
            long_count,
            range.or(puzzle).or(given(flags.limit.is_some(), "--limit")),
            "such a count must cover all the solutions of one empty board",
        ),
        (
            long_count,
            grid.or(bits),
            "only the halves and parity engines can split or sample a count",
        ),
        (estimate, given(flags.checkpoint.is_some(), "--checkpoint"), "an estimate stores nothing"),
    ];
    for (first, second, reason) in conflicts {
        if let (Some(first), Some(second)) = (first, second) {
            bail!("{first} doesn't go with {second}: {reason}; leave one of them out");
        }
    }
    let needs: [(Given, bool, &str); 6] = [
        (
            given(flags.seed.is_some(), "--seed"),
            flags.random || repairs.is_some(),
            "--random or --strategy min-conflicts",
        ),
        (playback, flags.trace, "--trace"),
        (depth, flags.trace && flags.format.is_some(), "--trace -f svg"),
        (
            given(flags.checkpoint_every.is_some(), "--checkpoint-every"),
            flags.checkpoint.is_some(),
            "--checkpoint FILE",
        ),
        (given(flags.memory.is_some(), "--memory").or(join), count.is_some(), "--count"),
        (
            given(flags.clues.diagonals.is_some(), "--diagonals"),
            flags.clues.puzzle.is_some(),
            "--puzzle FILE",
        ),
    ];
    match needs
        .into_iter()
        .find_map(|(flag, is_met, need)| flag.filter(|_| !is_met).zip(Some(need)))
    {
        Some((flag, need)) => bail!("{flag} works only with {need}; add that, or leave out {flag}"),
        None => Ok(()),
    }
}

fn check_size(flags: &SolveFlags, puzzle: &Puzzle) -> Result<()> {
    let counts = counts(flags);
    let picture =
        flags.format.unwrap_or(Format::Board).max_size().filter(|_| !counts && !flags.trace);
    let up_to = |applies: bool, most: usize| applies.then_some(most);
    let limits = [
        (
            up_to(counts && puzzle.is_empty() && flags.limit.is_none(), MAX_COUNTED_SIZE),
            "counting a whole board",
            "use a smaller size, or --count with --limit",
        ),
        (up_to(flags.reference, MAX_COUNTED_SIZE), "--reference", "leave it out"),
        (
            up_to(matches!(flags.engine, Some(Engine::Counter(_))), MAX_COUNTED_SIZE),
            "this engine",
            "leave out --engine",
        ),
        (up_to(flags.strategy.is_some(), MAX_ORDERED_SIZE), "--strategy", "leave it out"),
        (up_to(flags.engine.is_some(), MAX_ORDERED_SIZE), "this engine", "leave out --engine"),
        (up_to(flags.trace, MAX_ORDERED_SIZE), "--trace", "use a smaller size"),
        (up_to(flags.unique, symmetry::MAX_SIZE), "--unique", "leave it out"),
        (picture, "this format", "use --format list"),
    ];
    let size = puzzle.size();
    if let Some(plan) = flags.plan.filter(|plan| !plan.sizes().contains(&size)) {
        let (name, (first, last)) = (plan.as_str(), plan.sizes().into_inner());
        bail!(
            "the plan {name} is for sizes {first} to {last}, not {size}; leave out --plan, or name another"
        );
    }
    match limits.into_iter().find(|(most, ..)| most.is_some_and(|most| size > most)) {
        Some((Some(most), what, fix)) => bail!("{what} goes up to size {most}, not {size}; {fix}"),
        _ => Ok(()),
    }
}
