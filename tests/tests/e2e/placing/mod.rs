//! Gizmos, snapping, arranging and the core objects.

mod arranging;
mod dragging;
mod objects;
mod reparenting;
mod steps;
mod yard;
