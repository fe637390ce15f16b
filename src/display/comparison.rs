//! The queens that each backtracking strategy places, by size.

use super::{TableFormat, svg};
use crate::console::words::aligned;
use crate::engine::grid::Strategy;

#[derive(Clone, Copy)]
pub enum QueensPlaced {
    Exactly(u64),
    MoreThan(u64),
}

pub struct Comparison {
    /// A size, and the strategies in their usual order.
    pub rows: Vec<(usize, [QueensPlaced; Strategy::BACKTRACKING.len()])>,
    /// Of the solutions.
    pub limit: Option<u64>,
}

impl Comparison {
    pub fn write(&self, table: TableFormat) -> String {
        let cell = |placed| match (placed, table) {
            (QueensPlaced::Exactly(queens), _) => queens.to_string(),
            (QueensPlaced::MoreThan(queens), TableFormat::Text) => format!("more than {queens}"),
            (QueensPlaced::MoreThan(queens), TableFormat::Json) => format!(r#"">{queens}""#),
            (QueensPlaced::MoreThan(queens), _) => format!(">{queens}"),
        };
        let names = Strategy::BACKTRACKING.map(Strategy::name);
        let mut lines: Vec<Vec<String>> =
            vec![["size"].into_iter().chain(names).map(String::from).collect()];
        for (size, placed) in &self.rows {
            lines.push([size.to_string()].into_iter().chain(placed.map(cell)).collect());
        }
        let object = |line: &Vec<String>| {
            let fields =
                lines[0].iter().zip(line).map(|(name, cell)| format!(r#""{name}":{cell}"#));
            format!("{{{}}}\n", fields.collect::<Vec<_>>().join(","))
        };
        match table {
            TableFormat::Text => aligned(&lines, "  "),
            TableFormat::Csv => lines.iter().map(|line| line.join(",") + "\n").collect(),
            TableFormat::Json => lines[1..].iter().map(object).collect(),
            TableFormat::Svg => self.chart(),
        }
    }

    fn chart(&self) -> String {
        let goal = match self.limit {
            None => "all solutions".into(),
            Some(1) => "the first solution".into(),
            Some(limit) => format!("the first {limit} solutions"),
        };
        let series = |(place, strategy): (usize, Strategy)| {
            let point = |&(size, placed): &(usize, [QueensPlaced; 3])| match placed[place] {
                QueensPlaced::Exactly(value) => svg::Point { size, value, is_more: false },
                QueensPlaced::MoreThan(value) => svg::Point { size, value, is_more: true },
            };
            (strategy.name(), self.rows.iter().map(point).collect())
        };
        let series: Vec<_> = Strategy::BACKTRACKING.into_iter().enumerate().map(series).collect();
        svg::chart(&format!("queens placed to find {goal}"), &series)
    }
}
