//! The names of the values that flags take.

use crate::console::When;
use crate::display::TableFormat;
use crate::display::format::Format;
use crate::display::verdict::VerdictFormat;
use crate::engine::grid::Strategy;
use crate::job::{Counter, PlanName};
use crate::read::solutions::Notation;
use crate::runner::Engine;
use crate::setting::setter::ClueKind;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// The parser for `--engine`. It gives `None` for `auto`.
pub fn engines() -> impl TypedValueParser<Value = Asked> {
    const NAMED: [Engine; 4] = [
        Engine::TEXTBOOK,
        Engine::BITS,
        Engine::Counter(Counter::Halves),
        Engine::Counter(Counter::Parity),
    ];
    PossibleValuesParser::new(["auto"].into_iter().chain(NAMED.map(Engine::name)))
        .map(|name| NAMED.into_iter().find(|engine| engine.name() == name))
}

/// The value of `--engine`. It needs an alias, because clap treats a field of a plain `Option` type
/// as an option that may be absent.
pub type Asked = Option<Engine>;

/// Gives command-line names to the variants of an enum. clap could derive them, but the enums live
/// in modules that must not depend on clap.
macro_rules! value_names {
    ($type:ident: $($variant:ident $name:literal $(or $alias:literal)*),+) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name)$(.alias($alias))*),+
                })
            }
        }
    };
}

impl ValueEnum for PlanName {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()))
    }
}

/// The seed of min-conflicts is a placeholder here. `solve.rs` fills in the real one.
impl ValueEnum for Strategy {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Textbook, Self::ForwardChecking, Self::FewestFirst, Self::MinConflicts { seed: 0 }]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

value_names!(TableFormat: Text "text" or "table", Csv "csv", Json "json", Svg "svg");
value_names!(ClueKind: Queens "queens", Blocks "blocks");
value_names!(When: Auto "auto", Always "always", Never "never");
value_names!(VerdictFormat: Text "text", Json "json");
value_names!(Format:
    Board "board", Classic "classic", List "list", Csv "csv", Json "json",
    Leetcode "leetcode", Algebraic "algebraic", Fen "fen", Svg "svg");
value_names!(Notation:
    List "list" or "csv" or "json" or "digits" or "minizinc",
    Pairs "pairs" or "clingo",
    Picture "picture" or "matrix" or "board" or "classic" or "leetcode" or "or-tools",
    Algebraic "algebraic", Fen "fen");
