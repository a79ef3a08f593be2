//! Asking where the scene's triangles are, in world space. What is hidden or still loading takes no room.

use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, slice};
use maquette_model::Id;
use maquette_model::glam::DVec3;

use crate::call::{lend, tables};
use crate::{Editor, Hit};

/// A box along the axes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Bounds {
    /// Its least corner.
    pub min: DVec3,
    /// Its greatest corner.
    pub max: DVec3,
}

impl Bounds {
    /// Its middle.
    pub fn centre(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Its length along each axis.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }
}

impl Editor<'_> {
    /// The box around objects and everything inside them.
    pub fn bounds(self, ids: &[Id]) -> Option<Bounds> {
        let arena = &mut Arena::default();
        // SAFETY: the context is valid, and there is room for six numbers.
        self.read_bounds(|out| unsafe { (tables().space.bounds)(self.0.raw, ids.lend(arena), out) })
    }

    /// The box around a model or prefab, in its own space.
    pub fn asset_bounds(self, asset: &str) -> Option<Bounds> {
        // SAFETY: as above.
        self.read_bounds(|out| unsafe { (tables().space.asset_bounds)(self.0.raw, lend(asset), out) })
    }

    /// The first solid triangle along a ray, through the objects in `ignored` and everything inside them.
    pub fn cast(self, origin: DVec3, direction: DVec3, ignored: &[Id]) -> Option<Hit> {
        let (origin, direction, arena) = (origin.to_array(), direction.to_array(), &mut Arena::default());
        // SAFETY: the context is valid, and the arrays outlast the call.
        Hit::find(self.0, |hit| unsafe {
            (tables().space.cast)(self.0.raw, origin.as_ptr(), direction.as_ptr(), ignored.lend(arena), hit)
        })
    }

    /// One object's own triangles, other than those of guides, anticlockwise from the front.
    pub fn triangles(self, id: Id) -> Vec<[DVec3; 3]> {
        unsafe extern "C" fn put(user: *mut c_void, corners: *const f64, count: usize) {
            // SAFETY: `user` is the list below, the editor promises the corners, and a `DVec3` is three `f64`s.
            unsafe { (*user.cast::<Vec<[DVec3; 3]>>()).extend_from_slice(slice(corners.cast(), count).unwrap_or(&[])) }
        }
        let mut triangles: Vec<[DVec3; 3]> = Vec::new();
        let sink = MqTriangleSink { user: (&raw mut triangles).cast(), put: Some(put) };
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.0.or_log(unsafe { (tables().space.triangles)(self.0.raw, Some(id).lend(&mut Arena::default()), sink) });
        triangles
    }

    /// The first triangle along a ray that a click could select: a guide's too, but not a locked object's.
    pub fn touch(self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        let (origin, direction) = (origin.to_array(), direction.to_array());
        // SAFETY: the context is valid, and the arrays outlast the call.
        Hit::find(self.0, |hit| unsafe { (tables().space.touch)(self.0.raw, origin.as_ptr(), direction.as_ptr(), hit) })
    }

    /// The objects that are shown as a sprite, which no ray can hit, and are not locked.
    pub fn sprites(self) -> Vec<Id> {
        let mut ids = Vec::new();
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.0.or_log(unsafe { (tables().space.sprites)(self.0.raw, maquette_marshal::id_sink(&mut ids)) });
        ids
    }

    /// Where the designer is looking, which is where the Create menu puts things.
    pub fn focus(self) -> DVec3 {
        let mut point = [0.0; 3];
        // SAFETY: the context is valid, and there is room for three numbers.
        self.0.or_log(unsafe { (tables().space.focus)(self.0.raw, point.as_mut_ptr()) });
        point.into()
    }

    fn read_bounds(self, fill: impl FnOnce(*mut f64) -> MqStatus) -> Option<Bounds> {
        let mut corners = [[0.0; 3]; 2];
        let found = self.0.or_log(fill(corners.as_mut_ptr().cast()));
        found.then(|| Bounds { min: corners[0].into(), max: corners[1].into() })
    }
}
