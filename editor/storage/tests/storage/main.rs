//! Saving, backups and the crash journal, on real files.
#![cfg(test)]

mod backups;
mod journal;
mod replay;
mod saving;
