//! Draws the Tidewater sample's art, and holds the committed images to it.

mod canvas;
mod ground;
mod things;

use image::RgbaImage;
use maquette_tests::workspace;

#[test]
fn the_samples_art_is_what_this_draws() {
    for (name, canvas) in [
        ("isle", ground::isle()),
        ("cliffs", ground::cliffs()),
        ("sky", ground::sky()),
        ("hills", ground::hills()),
        ("hero", things::hero()),
        ("coin", things::coin()),
        ("props", things::props()),
        ("landmarks", things::landmarks()),
    ] {
        let path = workspace().join(format!("samples/tidewater/art/{name}.png"));
        let drawn = RgbaImage::from_raw(canvas.width as u32, canvas.height as u32, canvas.rgba()).unwrap();
        if std::env::var_os("MAQUETTE_BLESS").is_some() {
            drawn.save(&path).unwrap();
        }
        assert!(image::open(&path).unwrap().to_rgba8() == drawn, "{name}.png is stale: set MAQUETTE_BLESS=1");
    }
}
