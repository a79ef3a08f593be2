//! The parts of LDtk's JSON that are read.

use serde::Deserialize;
use serde_json::Value as Json;

fn one() -> f64 {
    1.0
}

#[derive(Deserialize)]
pub struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
    /// In place of `levels`, when the project has several.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntValue>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct IntValue {
    /// The oldest files count them instead.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u16,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default)]
    pub custom_data: Vec<TileData>,
    #[serde(default)]
    pub enum_tags: Vec<TileTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub iid: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    #[serde(rename = "__bgColor")]
    pub colour: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub backdrop: Option<Backdrop>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The top one first. `None` if they are in a file of their own.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Backdrop {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid: std::num::NonZeroU16,
    #[serde(rename = "__opacity", default = "one")]
    pub opacity: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// What files before 0.8 have in place of `int_grid_csv`.
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldValue {
    pub coord_id: u32,
    /// From 0.
    pub v: u16,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    /// 1 mirrors it left to right, and 2 top to bottom.
    #[serde(default)]
    pub f: u8,
    #[serde(default = "one")]
    pub a: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    pub iid: Option<String>,
    pub px: [i32; 2],
    pub width: Option<u32>,
    pub height: Option<u32>,
    #[serde(rename = "__pivot", default)]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileBox>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct TileBox {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
    /// What files before 1.0 have in place of the four numbers.
    pub src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", default)]
    pub value: Json,
}
