//! Portraits, each rendered by the editor from a scene of one piece and a camera.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use glam::{DQuat, DVec3};
use serde_json::{Value, json};

/// Each kind, its type, the height to look at, and how far away to stand.
const SITTERS: [(&str, &str, f64, f64); 9] = [
    ("worker", "unit", 1.42, 2.1),
    ("swordsman", "unit", 1.42, 2.1),
    ("archer", "unit", 1.42, 2.1),
    ("magician", "unit", 1.55, 2.4),
    ("giant", "unit", 2.3, 6.0),
    ("hall", "building", 2.7, 13.5),
    ("barracks", "building", 1.7, 10.5),
    ("house", "building", 1.4, 7.5),
    ("grove", "site", 2.1, 10.0),
];

pub fn render(project: &Path) -> Result<(), Box<dyn Error>> {
    // Examples are built one folder below the editor.
    let editor = std::env::current_exe()?.with_file_name(format!("../maquette{}", std::env::consts::EXE_SUFFIX));
    let sitting = project.join("sitting.mq.json");
    std::fs::create_dir_all(project.join("portraits"))?;
    for (kind, type_name, height, distance) in SITTERS {
        std::fs::write(&sitting, scene(kind, type_name, height, distance).to_string())?;
        let picture = project.join(format!("portraits/{kind}.png"));
        let status = Command::new(&editor).arg("render").arg(&sitting).arg(picture).args(["--size", "96x96"]).status();
        std::fs::remove_file(&sitting)?;
        if !status?.success() {
            return Err(format!("the portrait of {kind} could not be rendered").into());
        }
    }
    Ok(())
}

fn scene(kind: &str, type_name: &str, height: f64, distance: f64) -> Value {
    let front = if type_name == "unit" { std::f64::consts::PI } else { 0.0 };
    let turned = |yaw: f64, pitch: f64| DQuat::from_rotation_y(front + yaw) * DQuat::from_rotation_x(pitch);
    let (view, sun) = (turned(0.45, if type_name == "unit" { -0.05 } else { -0.35 }), turned(-0.4, -0.7));
    let backdrop = json!({ "colour": [0.27, 0.25, 0.22, 1.0] });
    let mut objects = [
        json!({ "@type": format!("skirmish.{type_name}"), "kind": kind }),
        json!({
            "@type": "core.camera", "field_of_view": 30.0, "rotation": { "quat": view.to_array() },
            "position": (DVec3::Y * height + view * DVec3::Z * distance).to_array(),
        }),
        json!({
            "@type": "core.light", "kind": "directional", "intensity": 1.0, "shadows": false,
            "rotation": { "quat": sun.to_array() },
        }),
        json!({
            "@type": "core.environment", "ambient_level": 0.6,
            "sky_colour": backdrop, "horizon_colour": backdrop, "ground_colour": backdrop,
        }),
    ];
    for (number, object) in (1..).zip(&mut objects) {
        object["@id"] = format!("0000000000000001-{number}").into();
        object["@order"] = format!("a{number}").into();
    }
    json!({ "format": "maquette-scene", "version": 1, "objects": objects })
}
