//! Move, rotate and scale gizmos.
