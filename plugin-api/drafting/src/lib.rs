//! What tools that draw in a viewport have in common, over the SDK alone.

mod census;
mod options;
pub mod overlay;
mod plane;
mod snap;
mod trial;

pub use census::Census;
pub use options::{Options, number};
pub use plane::{WorkPlane, along_line, facing_axis, meet_plane};
pub use snap::{Snap, tidy};
pub use trial::Trial;

use maquette_sdk::prelude::*;

/// Takes up a modal tool, unless it is in hand already.
pub fn take_up(editor: Editor<'_>, tool: &str) -> Result {
    editor.run_command(&format!("tool.{tool}"), &[("on", true.into())])
}
