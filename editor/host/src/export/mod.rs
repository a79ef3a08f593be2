//! Exports: scenes as games need them, one file at a time or a whole project's targets.

mod child;
mod copy;
mod folder;
mod ledger;
mod listing;
mod live;
mod looks;
mod places;
mod project;
mod resolve;
mod settings;
mod space;
mod table;
mod target;

pub use child::ProjectExport;
pub use copy::CopyExport;
pub(crate) use ledger::LEDGER;
pub use listing::TargetFormat;
pub use project::{ExportEvent, TargetReport};
pub use settings::TargetSettings;
pub(crate) use table::{Exporting, TABLE};
pub use target::Target;
pub(crate) use target::TargetTable;
