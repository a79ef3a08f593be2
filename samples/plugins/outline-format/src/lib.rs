//! A sample plugin with a file format of its own.
