//! Pictures of boards, drawn with shapes alone. The unit of length is one square.

mod art;
mod chart;
mod heat;
mod lettering;
mod moves;
mod sheet;
mod tree;

pub use art::pieces;
pub use chart::{Point, draw as chart};
pub use heat::draw as heat;
pub use moves::Moves;
pub use sheet::Sheet;
pub use tree::draw as tree;
