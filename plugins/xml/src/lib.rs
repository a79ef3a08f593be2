//! Scenes as XML.
