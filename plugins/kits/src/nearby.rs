//! Finding what is near a place among very many things.

use std::collections::HashMap;

use maquette_sdk::prelude::*;

/// Things by the cube of space that they are in.
pub struct Nearby<T> {
    reach: f64,
    cubes: HashMap<[i64; 3], Vec<T>>,
}

impl<T> Nearby<T> {
    /// For questions about what is within `reach` metres.
    pub fn new(reach: f64) -> Self {
        Self { reach: reach.max(1e-3), cubes: HashMap::new() }
    }

    pub fn add(&mut self, place: DVec3, thing: T) {
        self.cubes.entry(self.cube(place)).or_default().push(thing);
    }

    /// Takes out what was added at `place` and is `unwanted`.
    pub fn remove(&mut self, place: DVec3, unwanted: impl Fn(&T) -> bool) {
        self.cubes.entry(self.cube(place)).or_default().retain(|thing| !unwanted(thing));
    }

    /// All that is within reach, and some more.
    pub fn around(&self, place: DVec3) -> impl Iterator<Item = &T> {
        let [x, y, z] = self.cube(place);
        let cubes =
            (0..27).map(move |n| [x.wrapping_add(n % 3 - 1), y.wrapping_add(n / 3 % 3 - 1), z.wrapping_add(n / 9 - 1)]);
        cubes.filter_map(|cube| self.cubes.get(&cube)).flatten()
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.cubes.values().flatten()
    }

    fn cube(&self, place: DVec3) -> [i64; 3] {
        (place / self.reach).floor().to_array().map(|index| index as i64)
    }
}
