//! The table or chart of `nqueens compare`: the queens that each backtracking strategy places, for
//! each size.

use super::{TableFormat, svg};
use crate::engine::grid::{BUDGET, Strategy};

/// How many queens one search placed.
#[derive(Clone, Copy)]
pub enum QueensPlaced {
    Exactly(u64),
    /// The search was given up after [`BUDGET`] queens.
    OverBudget,
}

/// The results for one size.
pub struct SizeResults {
    pub size: usize,
    /// One result for each strategy of [`Strategy::BACKTRACKING`], in that order.
    pub placed: [QueensPlaced; Strategy::BACKTRACKING.len()],
}

/// Writes a comparison piece by piece, so that each line can be printed as soon as it is known.
pub struct Comparison {
    format: TableFormat,
    /// The number of solutions after which each search stops, if it doesn't find them all.
    limit: Option<u64>,
    rows: Vec<SizeResults>,
}

impl Comparison {
    pub fn new(format: TableFormat, limit: Option<u64>) -> Self {
        Self { format, limit, rows: Vec::new() }
    }

    /// The text that comes before the first size: the table's header, if the format has one.
    pub fn start(&self) -> String {
        match self.format {
            TableFormat::Json => String::new(),
            _ => self.line("size", Strategy::BACKTRACKING.map(|it| it.name().to_owned())),
        }
    }

    /// Adds the results for one size, and returns their line of the table.
    pub fn add(&mut self, row: SizeResults) -> String {
        let line = self.line(&row.size.to_string(), row.placed.map(|placed| self.cell(placed)));
        self.rows.push(row);
        line
    }

    /// The text that comes after the last size. Only a chart has any, since it needs every size.
    pub fn finish(&self) -> String {
        if self.format == TableFormat::Svg { self.chart() } else { String::new() }
    }

    fn cell(&self, placed: QueensPlaced) -> String {
        match (placed, self.format) {
            (QueensPlaced::Exactly(queens), _) => queens.to_string(),
            (QueensPlaced::OverBudget, TableFormat::Text) => format!("more than {BUDGET}"),
            (QueensPlaced::OverBudget, TableFormat::Json) => "null".into(),
            (QueensPlaced::OverBudget, _) => String::new(),
        }
    }

    fn line(&self, size: &str, cells: [String; Strategy::BACKTRACKING.len()]) -> String {
        match self.format {
            TableFormat::Text => {
                // The later lines are not known yet, so every column has room for the widest cell.
                let width = self.cell(QueensPlaced::OverBudget).len();
                format!("{size:>4}{}\n", cells.map(|cell| format!("  {cell:>width$}")).concat())
            }
            TableFormat::Csv => format!("{size},{}\n", cells.join(",")),
            TableFormat::Json => {
                let named = Strategy::BACKTRACKING.iter().zip(cells);
                let fields = named.map(|(it, cell)| format!(r#","{}":{cell}"#, it.name()));
                format!("{{\"size\":{size}{}}}\n", fields.collect::<String>())
            }
            TableFormat::Svg => String::new(),
        }
    }

    fn chart(&self) -> String {
        let goal = match self.limit {
            None => "all solutions".into(),
            Some(1) => "the first solution".into(),
            Some(limit) => format!("the first {limit} solutions"),
        };
        let series = |(index, strategy): (usize, Strategy)| {
            let point = |&SizeResults { size, placed }: &SizeResults| match placed[index] {
                QueensPlaced::Exactly(value) => svg::Point { size, value, is_more: false },
                QueensPlaced::OverBudget => svg::Point { size, value: BUDGET, is_more: true },
            };
            (strategy.name(), self.rows.iter().map(point).collect())
        };
        let series: Vec<_> = Strategy::BACKTRACKING.into_iter().enumerate().map(series).collect();
        svg::chart(&format!("queens placed to find {goal}"), &series)
    }
}
