//! An editor with one small terrain, whose samples are a metre apart.

use std::sync::Arc;

use maquette_model::glam::DVec3;
use maquette_model::{Blob, Id, Space, Value};
use serde_json::{Value as Json, json};

use crate::blockout::bench::Bench;

pub const TERRAIN: &str = "terrain.heightfield";

pub struct Land {
    pub bench: Bench,
    pub id: Id,
}

impl Land {
    pub fn new(resolution: i64) -> Self {
        let (bench, size) = (Bench::default(), (resolution - 1) as f64);
        let id = bench.host.create(TERRAIN, None, &[("resolution", resolution.into()), ("size", size.into())]).unwrap();
        Self { bench, id }
    }

    pub fn hilly(resolution: i64) -> Self {
        let land = Self::new(resolution);
        land.bench.run("terrain.generate", json!({"seed": 3, "height": 8, "feature_size": 30}));
        land
    }

    #[track_caller]
    pub fn sculpt(&self, brush: &str, points: &[[f64; 2]], mut more: Json) {
        more["brush"] = brush.into();
        more["points"] = points.iter().map(|[x, z]| json!([x, 0, z])).collect();
        self.bench.run("terrain.sculpt", more);
    }

    pub fn ask(&self, query: &str, x: f64, z: f64) -> Option<Value> {
        self.bench.host.ask(self.id, query, &[("at", DVec3::new(x, 0.0, z).into())]).unwrap()
    }

    #[track_caller]
    pub fn height(&self, x: f64, z: f64) -> f64 {
        self.ask("height", x, z).unwrap().to().unwrap()
    }

    pub fn blob(&self, name: &str) -> Arc<Blob> {
        let Some(Value::Blob(blob)) = self.bench.host.get(self.id, name, Space::Local).unwrap() else { panic!() };
        blob
    }

    pub fn paint(&self, x: f64, z: f64) -> [u8; 4] {
        let (half, blob) = (self.bench.get(self.id, "size").as_f64().unwrap() / 2.0, self.blob("paint"));
        let cells = self.bench.get(self.id, "resolution").as_f64().unwrap() - 1.0;
        let [column, row] = [x, z].map(|metres| ((metres + half) / half / 2.0 * cells) as i32);
        maquette_terrain::gather(&|key| blob.chunks.get(&key).cloned(), &[column], &[row])[0]
    }
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
