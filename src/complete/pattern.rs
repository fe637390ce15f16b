//! One solution of any empty board from size 4, with no search.

/// The classic staircase of knight's moves: the even columns, then the odd ones, counting from 1.
/// Where the size leaves 2 or 3 on division by 6, the two stairs would share diagonals, and a few
/// steps move to an end.
pub fn staircase(size: u32) -> Vec<u32> {
    let from = |first: u32| (first..=size).step_by(2);
    let mut columns = Vec::with_capacity(size as usize);
    match size % 6 {
        2 => columns.extend(from(2).chain([3, 1]).chain(from(7)).chain([5])),
        3 => columns.extend(from(4).chain([2]).chain(from(5)).chain([1, 3])),
        _ => columns.extend(from(2).chain(from(1))),
    }
    columns.iter_mut().for_each(|column| *column -= 1);
    columns
}
