//! Pictures of boards, trees and charts. The unit of length is one square. Start with `art.rs`, which
//! has the parts that the other files put together.

mod art;
mod chart;
mod heat;
mod moves;
mod sheet;
mod tree;
mod worksheet;

pub use art::pieces;
pub use chart::{Point, draw as chart};
pub use heat::draw as heat;
pub use moves::Moves;
pub use sheet::Sheet;
pub use tree::draw as tree;
pub use worksheet::Worksheet;
