//! Pictures of boards, drawn with shapes alone. The unit of length is one square.

mod art;
mod lettering;
mod sheet;

pub use art::pieces;
pub use sheet::Sheet;
