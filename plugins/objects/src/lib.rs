//! Groups, meshes, lights, cameras and volumes.
