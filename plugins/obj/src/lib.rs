//! Reads Wavefront OBJ models and their MTL materials.
