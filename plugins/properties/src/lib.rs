//! The properties panel.
