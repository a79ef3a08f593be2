//! Asking objects questions, from plugins, logic and games.
