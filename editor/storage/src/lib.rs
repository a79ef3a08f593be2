//! Keeps work safe on disk: atomic writes, backups and the crash journal.
