//! The occasions on which the editor brings a window to the front, if that has asked.

/// A scene with merge conflicts is opened, or a merge makes some.
pub const CONFLICTS: &str = "conflicts";
/// Play stops at a breakpoint, or the designer asks to watch the logic.
pub const BREAKPOINT: &str = "breakpoint";
/// A level test that is being watched fails.
pub const FAILED_TEST: &str = "failed_test";
