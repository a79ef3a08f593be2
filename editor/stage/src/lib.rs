//! What a scene looks like, with no GL.
