//! Skins, clips and what is attached to them.
