//! The one rule for the version of a file, whether it is a scene or not.

use crate::Cause;

/// Accepts the versions from 1 to `known`. Check it before the rest, since a newer file may hold anything.
pub fn check(found: u64, known: u32) -> Result<(), Cause> {
    match found {
        0 => Err(Cause::malformed("the format's version must be 1 or more")),
        _ if found > known.into() => Err(Cause::NewerVersion { found, known }),
        _ => Ok(()),
    }
}
