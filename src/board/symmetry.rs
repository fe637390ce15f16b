//! The eight rotations and reflections of a solution.

use super::Solution;
use std::array::from_fn;

/// The largest board whose classes can be told apart.
pub const MAX_SIZE: usize = 32;

/// The lexicographically least image of `solution`, followed by zeros.
pub fn least_image(solution: &Solution) -> [u32; MAX_SIZE] {
    let last = solution.len() - 1;
    let mut transposed = [0; MAX_SIZE];
    for (row, &column) in solution.iter().enumerate() {
        transposed[column as usize] = row as u32;
    }
    let column = |image: usize, row: usize| {
        let columns = if image & 1 == 0 { solution } else { &transposed };
        let column = columns[if image & 2 == 0 { row } else { last - row }];
        if image & 4 == 0 { column } else { last as u32 - column }
    };
    let columns = |image| (0..=last).map(move |row| column(image, row));
    let least = (0..8).min_by(|&a, &b| columns(a).cmp(columns(b))).unwrap_or_default();
    from_fn(|row| if row <= last { column(least, row) } else { 0 })
}

/// Whether `solution` is the one that stands for its class.
pub fn is_least(solution: &Solution) -> bool {
    least_image(solution).starts_with(solution)
}
