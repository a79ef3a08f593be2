//! The node-graph widget.
