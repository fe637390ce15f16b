//! Checks that the flags for listing, tracing or counting make sense together.

use super::board;
use super::flags::{Engine, SolveFlags};
use super::values::Sizes;
use crate::board::{Puzzle, symmetry};
use crate::commands::{self, Command, Count, LongCount, Look, Saving};
use crate::display::console::When;
use crate::display::format::Format;
use crate::display::{is_dumb_terminal, output};
use crate::job::{Job, Part};
use crate::search::{Method, Search};
use crate::{count, list};
use anyhow::{Result, bail, ensure};
use std::time::Duration;

const DEFAULT_DELAY: Duration = Duration::from_millis(200);
const DEFAULT_SAVE_INTERVAL: Duration = Duration::from_secs(30);

pub fn command(flags: SolveFlags) -> Result<Command> {
    check_combinations(&flags)?;
    let size = match flags.size.clone().or(flags.bare_size.clone()) {
        Some(Sizes::Range(sizes)) => {
            ensure!(flags.count, "a range of sizes is for counting; add --count, or give one size");
            check_size(&flags, &Puzzle::empty(*sizes.end()))?;
            return Ok(Command::Count(count_command(
                &flags,
                Puzzle::empty(*sizes.start()),
                Some(*sizes.end()),
            )));
        }
        Some(Sizes::One(size)) => Some(size),
        None => None,
    };
    let puzzle = board::puzzle(size, &flags)?;
    check_size(&flags, &puzzle)?;
    let look = Look { base: (!flags.zero_based).into(), color: wants_color(flags.color) };
    let job =
        Job { size: puzzle.size(), unique: flags.unique, part: flags.part.unwrap_or(Part::WHOLE) };
    Ok(if flags.estimate {
        Command::Estimate { job, memory: flags.memory }
    } else if is_long_count(&flags) {
        let every = flags.checkpoint_every.unwrap_or(DEFAULT_SAVE_INTERVAL);
        let saving = flags.checkpoint.map(|path| Saving { path, every });
        Command::LongCount(LongCount {
            job,
            prints_record: flags.part.is_some(),
            saving,
            memory: flags.memory,
        })
    } else if flags.count {
        Command::Count(count_command(&flags, puzzle, None))
    } else if flags.trace {
        Command::Trace {
            puzzle,
            limit: flags.limit,
            delay: flags.delay.unwrap_or(DEFAULT_DELAY),
            look,
        }
    } else {
        let random = flags
            .random
            .then(|| Method::Random { seed: flags.seed.unwrap_or_else(|| fastrand::u64(..)) });
        let method = random.or(method(flags.engine)).unwrap_or_else(|| Method::best_for(&puzzle));
        let limit = flags.limit.or(flags.random.then_some(1));
        Command::List {
            search: Search { puzzle, unique: flags.unique, method },
            limit,
            format: flags.format.unwrap_or(Format::Board),
            look,
        }
    })
}

fn count_command(flags: &SolveFlags, puzzle: Puzzle, last_size: Option<usize>) -> Count {
    let SolveFlags { unique, limit, memory, engine, .. } = *flags;
    let engine = method(engine)
        .map(commands::Engine::OneByOne)
        .or((engine == Engine::Halves).then_some(commands::Engine::Halves));
    Count { puzzle, last_size, unique, limit, engine, memory }
}

fn method(engine: Engine) -> Option<Method> {
    match engine {
        Engine::Grid => Some(Method::Grid),
        Engine::Bits => Some(Method::Bits),
        Engine::Auto | Engine::Halves => None,
    }
}

fn is_long_count(flags: &SolveFlags) -> bool {
    flags.checkpoint.is_some() || flags.part.is_some() || flags.estimate
}

fn wants_color(when: When) -> bool {
    let is_declined =
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) || is_dumb_terminal();
    when == When::Always || when == When::Auto && output::is_terminal() && !is_declined
}

/// A flag's name, if it was given.
type Given = Option<&'static str>;

fn check_combinations(flags: &SolveFlags) -> Result<()> {
    let given = |is_given: bool, name| is_given.then_some(name);
    let (estimate, random, trace) = (
        given(flags.estimate, "--estimate"),
        given(flags.random, "--random"),
        given(flags.trace, "--trace"),
    );
    let (unique, format) =
        (given(flags.unique, "--unique"), given(flags.format.is_some(), "--format"));
    let stored =
        given(flags.checkpoint.is_some(), "--checkpoint").or(given(flags.part.is_some(), "--part"));
    let long_count = stored.or(estimate);
    let count = long_count.or(given(flags.count, "--count"));
    let range = given(
        matches!(flags.size.as_ref().or(flags.bare_size.as_ref()), Some(Sizes::Range(_))),
        "a range of sizes",
    );
    let puzzle = given(flags.file.puzzle.is_some(), "--puzzle")
        .or(given(!flags.queen.is_empty(), "--queen"))
        .or(given(!flags.block.is_empty(), "--block"));
    let [grid, bits, halves] = [
        (Engine::Grid, "--engine grid"),
        (Engine::Bits, "--engine bits"),
        (Engine::Halves, "--engine halves"),
    ]
    .map(|(engine, name)| given(flags.engine == engine, name));

    let conflicts: [(Given, Given, &str); 11] = [
        (count, format, "a count is only a number"),
        (count, random.or(trace), "a count shows no solutions"),
        (unique, puzzle, "a puzzle need not be symmetric"),
        (unique, random, "a class stands by its least solution, not a random one"),
        (trace, format.or(unique).or(random), "a trace shows every step of the plain search"),
        (trace, bits.or(halves), "a trace follows the grid engine"),
        (random, grid.or(bits).or(halves), "random solutions have a search of their own"),
        (range, puzzle, "a puzzle has one size"),
        (
            long_count,
            range.or(puzzle).or(given(flags.limit.is_some(), "--limit")),
            "it is for all the solutions of one empty board",
        ),
        (long_count, grid.or(bits), "it works with the halves engine only"),
        (estimate, stored, "an estimate is of a whole count, and stores nothing"),
    ];
    for (first, second, reason) in conflicts {
        if let (Some(first), Some(second)) = (first, second) {
            bail!("{first} doesn't go with {second}: {reason}; leave one of them out");
        }
    }
    let needs: [(Given, bool, &str); 5] = [
        (given(flags.seed.is_some(), "--seed"), flags.random, "--random"),
        (given(flags.delay.is_some(), "--delay"), flags.trace, "--trace"),
        (
            given(flags.checkpoint_every.is_some(), "--checkpoint-every"),
            flags.checkpoint.is_some(),
            "--checkpoint FILE",
        ),
        (given(flags.memory.is_some(), "--memory").or(halves), count.is_some(), "--count"),
        (
            given(flags.file.diagonals.is_some(), "--diagonals"),
            flags.file.puzzle.is_some(),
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
    let counts = flags.count || is_long_count(flags);
    let picture =
        flags.format.unwrap_or(Format::Board).max_size().filter(|_| !counts && !flags.trace);
    let up_to = |applies: bool, most: usize| applies.then_some(most);
    let limits = [
        (
            up_to(counts && puzzle.is_empty() && flags.limit.is_none(), count::MAX_SIZE),
            "counting a whole board",
            "use a smaller size, or --count with --limit",
        ),
        (up_to(flags.engine == Engine::Halves, count::MAX_SIZE), "--engine halves", "leave it out"),
        (
            up_to(method(flags.engine).is_some(), list::MAX_SIZE),
            "this engine",
            "leave out --engine",
        ),
        (up_to(flags.trace, list::MAX_SIZE), "--trace", "use a smaller size"),
        (up_to(flags.unique, symmetry::MAX_SIZE), "--unique", "leave it out"),
        (picture, "this format", "use --format list"),
    ];
    let size = puzzle.size();
    match limits.into_iter().find(|(most, ..)| most.is_some_and(|most| size > most)) {
        Some((Some(most), what, fix)) => bail!("{what} goes up to size {most}, not {size}; {fix}"),
        _ => Ok(()),
    }
}
