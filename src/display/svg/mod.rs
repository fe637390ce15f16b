//! Pictures of boards, drawn with shapes alone. The unit of length is one square.

mod art;
mod lettering;
mod sheet;
mod tree;

pub use art::pieces;
pub use sheet::Sheet;
pub use tree::{MAX_NODES, draw as tree};
