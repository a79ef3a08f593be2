//! Ticks, actors, messages and the logic interpreter.
