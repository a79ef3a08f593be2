//! The command line, calls and files.
