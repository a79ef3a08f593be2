//! Particle emitters.
