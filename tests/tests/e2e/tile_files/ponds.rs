//! One small map, written in each tool's format.
//!
//! It is 3 by 2 cells of four plain tiles, of which the last two swap every 100 ms, with a guard at (16, 16).

use std::io::Write;

use base64::Engine;
use flate2::write::ZlibEncoder;
use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

pub const COLOURS: [[u8; 4]; 4] = [[248, 0, 0, 255], [0, 252, 0, 255], [0, 0, 248, 255], [248, 252, 0, 255]];
pub const CELLS: [u32; 6] = [0, 1, 2, 1, 2, 2];
pub const NAMES: [&str; 6] = ["pond.tmx", "pond.tmj", "pond.ldtk", "pond.map", "pond.rmp", "pond.ika-map"];

/// Little-endian fields.
#[derive(Default, Clone)]
pub struct File(pub Vec<u8>);

impl File {
    pub fn bytes(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.extend_from_slice(bytes.as_ref());
        self
    }

    pub fn zeros(self, count: usize) -> Self {
        self.bytes(vec![0; count])
    }

    pub fn u16s(self, numbers: &[u16]) -> Self {
        numbers.iter().fold(self, |file, number| file.bytes(number.to_le_bytes()))
    }

    pub fn u32s(self, numbers: &[u32]) -> Self {
        numbers.iter().fold(self, |file, number| file.bytes(number.to_le_bytes()))
    }

    pub fn str256(self, texts: &[&str]) -> Self {
        texts.iter().fold(self, |file, text| file.bytes(text).zeros(256 - text.len()))
    }

    pub fn strings(self, texts: &[&str]) -> Self {
        texts.iter().fold(self, |file, text| file.u16s(&[text.len() as u16]).bytes(text))
    }

    pub fn sized(self, bytes: &[u8]) -> Self {
        self.u32s(&[bytes.len() as u32]).bytes(bytes)
    }

    pub fn zblock(self, bytes: &[u8]) -> Self {
        self.u32s(&[bytes.len() as u32]).sized(&zlib(bytes))
    }
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory takes any bytes")
}

/// Flushed and never finished, as ika writes it.
pub fn open_zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).and_then(|()| packer.flush()).expect("memory takes any bytes");
    packer.get_ref().clone()
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

/// RGBA, tile after tile.
pub fn pixels() -> Vec<u8> {
    COLOURS.iter().flat_map(|colour| colour.repeat(256)).collect()
}

pub fn tmx(data: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="pond" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<image source="pond.png" width="64" height="16"/>
<tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="100"/></animation></tile>
</tileset>
<layer name="Ground" width="3" height="2">{data}</layer>
<objectgroup name="People"><object id="1" name="Guard" x="16" y="16"><point/></object></objectgroup>
</map>"#
    )
}

pub fn tmj() -> Json {
    let frames = [2, 3].map(|tile| json!({ "tileid": tile, "duration": 100 }));
    json!({ "type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "name": "pond", "tilewidth": 16, "tileheight": 16, "image": "pond.png",
            "tiles": [{ "id": 2, "animation": frames }] }],
        "layers": [
            { "type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": CELLS.map(|tile| tile + 1) },
            { "type": "objectgroup", "name": "People",
                "objects": [{ "id": 1, "name": "Guard", "x": 16, "y": 16, "point": true }] }] })
}

pub fn ldtk_layer(name: &str, kind: &str) -> Json {
    json!({ "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 16, "__tilesetDefUid": 1,
        "layerDefUid": 2 })
}

pub fn ldtk() -> Json {
    let (mut people, mut ground) = (ldtk_layer("People", "Entities"), ldtk_layer("Ground", "Tiles"));
    people["entityInstances"] = json!([{ "__identifier": "Guard", "iid": "g", "px": [24, 32], "__pivot": [0.5, 1],
        "width": 16, "height": 16 }]);
    let tile = |(at, tile): (u32, u32)| json!({ "px": [at % 3 * 16, at / 3 * 16], "src": [tile * 16, 0] });
    ground["gridTiles"] = (0..).zip(CELLS).map(tile).collect();
    let tileset =
        json!({ "uid": 1, "identifier": "pond", "relPath": "pond.png", "pxWid": 64, "pxHei": 16, "tileGridSize": 16 });
    json!({ "worldLayout": "Free", "defs": { "tilesets": [tileset], "layers": [{ "uid": 2 }] },
        "levels": [{ "identifier": "Pond", "pxWid": 48, "pxHei": 32, "layerInstances": [people, ground] }] })
}

/// Each animation is its start, finish, delay and mode. Obstruction tile 1 is an L.
pub fn verge_tiles(rgba: &[u8], animations: &[[u32; 4]]) -> Vec<u8> {
    let rgb: Vec<u8> = rgba.chunks(4).flat_map(|pixel| pixel[..3].to_vec()).collect();
    let file = File::default().bytes(b"VSP\0").u32s(&[6, 16, 1, rgba.len() as u32 / 1024, 1]).zblock(&rgb);
    let file =
        animations.iter().fold(file.u32s(&[animations.len() as u32]), |file, one| file.str256(&["Water"]).u32s(one));
    let masks: Vec<u8> = (0..512).map(|at| u8::from(at >= 256 && (at % 16 < 4 || at >= 480))).collect();
    file.u32s(&[2]).zblock(&masks).0
}

/// Each layer is its name, its translucency and its cells.
pub fn verge_map(render: &str, layers: &[(&str, u8, [u32; 6])]) -> Vec<u8> {
    let mut file =
        File::default().bytes(b"V3MAP\0").u32s(&[2, 0]).str256(&["The pond", "POND.VSP", "calm.it", render, "begin"]);
    file = file.u16s(&[2, 1]).u32s(&[layers.len() as u32]);
    for (name, translucency, cells) in layers {
        file = file.str256(&[name]).bytes(1_f64.to_le_bytes()).bytes(1_f64.to_le_bytes()).u16s(&[3, 2]);
        file = file.bytes([*translucency]).zblock(&File::default().u16s(&cells.map(|tile| tile as u16)).0);
    }
    file = file.zblock(&[0, 0, 1, 0, 0, 0]).zblock(&File::default().u16s(&[0, 0, 0, 1, 0, 0]).0);
    file = file.u32s(&[2]).str256(&["", ""]).zeros(3).str256(&["Shore", "splash"]).bytes([128, 3, 1]);
    file =
        file.u32s(&[1]).u16s(&[1, 1]).bytes([3, 1, 0, 1]).u16s(&[100]).bytes([0, 2]).u16s(&[0, 0, 2, 1, 75]).zeros(4);
    file.str256(&["U1D1", "guard.chr", "Guard", "talk"]).zeros(4).0
}

/// Each link is a tile's next tile and its delay. Tile 0 has a segment, and tile 1 a mask of its top half.
pub fn sphere_tiles(links: [Option<[u16; 2]>; 4]) -> Vec<u8> {
    let mut file = File::default().bytes(b".rts").u16s(&[1, 4, 16, 16, 32]).bytes([0, 1]).zeros(240).bytes(pixels());
    for (tile, link) in links.into_iter().enumerate() {
        let (name, kind) = (["grass", "", "", ""][tile], [2, 1, 0, 0][tile]);
        file = file.bytes([0, link.is_some().into()]).u16s(&link.unwrap_or_default()).bytes([0, kind]);
        file = file.u16s(&[(kind == 2).into(), name.len() as u16]).zeros(20).bytes(name);
        file = match kind {
            2 => file.u16s(&[0, 15, 15, 0]),
            1 => file.bytes([1; 128]).zeros(128),
            _ => file,
        };
    }
    file.0
}

/// The tileset follows it if it names none.
pub fn sphere_map(tileset: &str, cells: [u32; 6]) -> Vec<u8> {
    let mut file = File::default().bytes(b".rmp").u16s(&[1]).bytes([0, 1, 0]).u16s(&[2, 40, 8]).bytes([0, 2]);
    file = file.u16s(&[5, 1]).zeros(235).strings(&[tileset, "calm.ogg", "", "Enter();", ""]);
    file = file.u16s(&[3, 2, 0]).zeros(16).u32s(&[1]).zeros(4).strings(&["Ground"]);
    file = file.u16s(&cells.map(|tile| tile as u16)).u32s(&[0, 0, 48, 4]);
    file = file.u16s(&[16, 16, 0, 1]).zeros(8).strings(&["Guard", "guard.rss"]).u16s(&[5]);
    file = file.strings(&["", "", "", "Talk();", ""]).zeros(16).u16s(&[8, 24, 0, 2]).zeros(8).strings(&["Trap();"]);
    file = file.u16s(&[0, 16, 16, 32, 0, 8]).zeros(4).strings(&["Splash();"]);
    file.bytes(if tileset.is_empty() { sphere_tiles([None, None, Some([3, 6]), Some([2, 6])]) } else { Vec::new() }).0
}

/// The hundred slots that end every binary ika tileset.
pub fn ika_slots(file: File, animations: &[[u16; 4]]) -> Vec<u8> {
    file.u16s(animations.as_flattened()).zeros(800 - 8 * animations.len()).0
}

pub fn ika_tiles(animations: &[[u16; 4]]) -> Vec<u8> {
    let file = File::default().u16s(&[6]).bytes([4]).u16s(&[16, 16]).u32s(&[4]).zeros(64);
    ika_slots(file.sized(&open_zlib(&pixels())), animations)
}

pub fn ika_map(version: &str, cells: &[u32]) -> String {
    let (data, obstructions) =
        (base64(&open_zlib(&File::default().u32s(cells).0)), base64(&open_zlib(&[0, 0, 9, 0, 0, 0])));
    let data = format!("{}\n\t\t{}", &data[..10], data[10..].trim_end_matches('='));
    format!(
        r"(ika-map (version {version})
 (information (title 'The pond\'s (north) end') (meta (music calm tune.ogg) (empty )))
 (header (dimensions (width 48) (height 32)) (tileset ika.vsp))
 (zones (zone (label Shore) (script splash)))
 (waypoints (waypoint (label Jetty) (x 40) (y 8)))
 (layers (layer (label Ground) (dimensions (width 3) (height 2)) (position (x 0) (y 0))
  (parallax (mulx 1) (muly 1) (divx 1) (divy 1)) (wrap (x false) (y false))
  (data (format zlib) {data})
  (obstructions (format tile) '{obstructions}')
  (entities (entity (label Guard) (x 16) (y 16) (sprite guard.ika-sprite) (speed 100) (direction up-left)
   (move_script ) (activate_script talk) (obstructs_entities true) (obstructed_by_map false)))
  (zones (zone (label Shore) (x 0) (y 16) (width 16) (height 16))))))"
    )
}

/// Every file of every pond, except the PNG.
pub fn files() -> [(&'static str, Vec<u8>); 8] {
    [
        ("pond.tmx", tmx(r#"<data encoding="csv">1,2,3,2,3,3</data>"#).into()),
        ("pond.tmj", tmj().to_string().into()),
        ("pond.ldtk", ldtk().to_string().into()),
        ("pond.map", verge_map("1,E,R", &[("Ground", 0, CELLS)])),
        ("pond.vsp", verge_tiles(&pixels(), &[[2, 3, 9, 0]])),
        ("pond.rmp", sphere_map("", CELLS)),
        ("pond.ika-map", ika_map("1.1", &CELLS).into()),
        ("ika.vsp", ika_tiles(&[[2, 3, 10, 0]])),
    ]
}

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::default();
    files().iter().for_each(|(name, bytes)| drop(sandbox.write(name, bytes)));
    let sheet = image::RgbaImage::from_fn(64, 16, |x, _| COLOURS[x as usize / 16].into());
    sheet.save(sandbox.path("pond.png")).expect("the sandbox is writable");
    sandbox
}
