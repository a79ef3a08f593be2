//! The resource browser.
