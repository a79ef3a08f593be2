//! The project's folders and assets.
