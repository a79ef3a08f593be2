//! The window, driven as a designer would drive it.
