//! The loader in C++, whose models are counted, drawn and picked with no help from it.

use std::path::{Path, PathBuf};

use maquette_host::PropState;
use maquette_model::glam::DVec3;
use maquette_stage::Ray;
use maquette_tests::{Run, Sandbox, workspace};
use serde_json::json;

use super::toolchain::{host_with, library_name, validated};

fn sample() -> PathBuf {
    workspace().join("samples/cpp-loader")
}

/// One test, since the build is most of its cost.
#[test]
fn a_studio_mesh_is_counted_drawn_and_picked_and_a_damaged_one_is_explained() {
    let sandbox = Sandbox::default();
    Run::of(sandbox.command("cmake").arg("-S").arg(sample()).args(["-B", "build", "-DCMAKE_CXX_FLAGS=-Werror"]))
        .exits(0);
    Run::of(sandbox.command("cmake").args(["--build", "build"])).exits(0);
    for file in ["crate.smesh", "crate.png"] {
        sandbox.write(Path::new("kit").join(file), std::fs::read(sample().join("models").join(file)).unwrap());
    }
    validated(&sandbox, &sandbox.path("build").join(library_name("studio_mesh")));
    count(&sandbox);
    pick(&sandbox);
    damage(&sandbox);
    draw(&sandbox);
}

fn count(sandbox: &Sandbox) {
    let info = sandbox.run(["--plugin-dir", "build", "info", "kit/crate.smesh", "--json"]).exits(0).json();
    assert_eq!((&info["triangles"], &info["warnings"]), (&json!(108), &json!([])));
    assert_eq!(info["bounds"], json!({ "min": [-0.5, 0.0, -0.5], "max": [0.5, 1.0, 0.5] }));
}

fn pick(sandbox: &Sandbox) {
    let host = host_with(sandbox, &sandbox.path("build"));
    let id = host.create_from_asset(sandbox.path("kit/crate.smesh").to_str().unwrap(), None).unwrap();
    let from_above = |x| {
        let ray = Ray { origin: DVec3::new(x, 5.0, 0.4), direction: DVec3::NEG_Y };
        host.stage().pick(ray, &|_| true).map(|hit| (hit.id, (hit.point.y * 1000.0).round()))
    };
    // The lid, an iron corner that stands proud of it, and a miss.
    assert_eq!([0.1, 0.45, 0.6].map(from_above), [Some((id, 984.0)), Some((id, 1000.0)), None]);
}

fn damage(sandbox: &Sandbox) {
    let (host, whole) = (host_with(sandbox, &sandbox.path("build")), sandbox.read("kit/crate.smesh"));
    let mut serial = 0..;
    let mut failure = |bytes: &[u8]| {
        let path = sandbox.write(format!("kit/{}.smesh", serial.next().unwrap()), bytes);
        let PropState::Failed(cause) = host.prop(path.to_str().unwrap()) else { panic!("{path:?} loaded") };
        cause
    };
    let patched = |at: usize, bytes: [u8; 4]| [&whole[..at], &bytes, &whole[at + 4..]].concat();
    let last = whole.len() - 4;
    for (bytes, expected) in [
        (patched(0, *b"GLTF"), "byte 0: this is not a studio mesh".into()),
        (patched(4, [2, 0, 0, 0]), "byte 4: this is version 2".into()),
        (patched(8, [255; 4]), "byte 8: the file is too short for 4294967295 parts".into()),
        (patched(41, [255; 4]), "byte 41: the file is too short for 4294967295 vertices".into()),
        (patched(45, f32::NAN.to_le_bytes()), "byte 45: a number is not finite".into()),
        (patched(16, [255; 4]), "not UTF-8".into()),
        (patched(last, [192, 0, 0, 0]), format!("byte {last}: a triangle uses vertex 192")),
        ([&whole[..], &[0]].concat(), format!("byte {}: there is more", whole.len())),
    ] {
        let cause = failure(&bytes);
        assert!(cause.contains(&expected), "{cause}");
    }
    for length in (1..whole.len()).step_by(61) {
        assert!(failure(&whole[..length]).contains(".smesh: byte "));
    }
    assert!(host.plugins().iter().all(|plugin| plugin.is_running()));
}

fn draw(sandbox: &Sandbox) {
    let wooden_pixels = || {
        let arguments = ["--plugin-dir", "build", "render", "kit/crate.smesh", "crate.png", "--size", "160x120"];
        let run = sandbox.run(arguments).exits(0);
        let picture = image::open(sandbox.path("crate.png")).unwrap().into_rgb8();
        let is_wood = |[red, green, blue]: [u8; 3]| red > green && green > blue && red - blue > 30;
        (picture.pixels().filter(|pixel| is_wood(pixel.0)).count(), run.stderr)
    };
    let (textured, stderr) = wooden_pixels();
    assert!(textured > 1000 && stderr.is_empty(), "{textured} {stderr}");
    std::fs::remove_file(sandbox.path("kit/crate.png")).unwrap();
    let (bare, stderr) = wooden_pixels();
    assert!(bare < textured / 10 && stderr.contains("crate.png"), "{bare} {stderr}");
}
