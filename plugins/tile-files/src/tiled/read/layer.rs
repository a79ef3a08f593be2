//! Layers of every kind.

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Content, ImageLayer, Layer, ObjectLayer, TileLayer};

use super::Reading;
use crate::tiled::element::{Element, excerpt};
use crate::tiled::{kept, words};

impl Reading<'_> {
    pub(super) fn layers(&mut self, parent: &Element<'_>) -> Result<Vec<Layer>> {
        parent.children.iter().filter_map(|child| self.layer(child).transpose()).collect()
    }

    fn layer(&mut self, element: &Element<'_>) -> Result<Option<Layer>> {
        // Old files place a layer by `x` and `y`, in cells unless it is an image.
        let mut step = self.grid.tile_size.as_dvec2();
        let content = match &*element.name {
            "layer" => Content::Tiles(self.tile_layer(element)?),
            "objectgroup" => Content::Objects(self.object_layer(element)?),
            "group" => Content::Group(self.layers(element)?),
            "imagelayer" => {
                step = DVec2::ONE;
                let picture = self.picture(element)?;
                let (repeat_x, repeat_y) = (element.flag("repeatx", false)?, element.flag("repeaty", false)?);
                let (image_size, image, transparent) = (picture.size(), picture.image, picture.transparent);
                Content::Image(ImageLayer { image, transparent, image_size, repeat_x, repeat_y })
            }
            "properties" | "tileset" | "editorsettings" => return Ok(None),
            other => {
                self.import.warn(format!("<{}> is not known, and is left out", excerpt(other)));
                return Ok(None);
            }
        };
        let mut about = self.about(element)?;
        about.extra.extend(element.whole::<u32>("id")?.map(|id| (kept::ID.into(), Value::Int(id.into()))));
        if let Some(mode) = element.get("mode").filter(|mode| *mode != "normal") {
            self.import.warn(format!("{}: its blend mode is kept, but is drawn as normal", element.title()));
            about.extra.insert(kept::MODE.into(), mode.into());
        }
        let mut tint = element.colour("tintcolor")?;
        if tint.take_if(|_| !element.word("tintcolor").contains('#')).is_some() {
            self.import.warn(format!("{}: its tint has no #, and is ignored as it is in Tiled", element.title()));
        }
        Ok(Some(Layer {
            about,
            content,
            visible: element.flag("visible", true)?,
            locked: element.flag("locked", false)?,
            opacity: element.number("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: tint.unwrap_or(Colour::WHITE),
            parallax: element.pair(["parallaxx", "parallaxy"], 1.0)?,
            offset: element.pair(["offsetx", "offsety"], 0.0)? + element.pair(["x", "y"], 0.0)? * step,
            ..Layer::default()
        }))
    }

    fn tile_layer(&mut self, element: &Element<'_>) -> Result<TileLayer> {
        let usual = self.grid.size;
        let size = UVec2::new(element.whole("width")?.unwrap_or(usual.x), element.whole("height")?.unwrap_or(usual.y));
        let cells = self.cells(element, size)?;
        let size = if self.grid.infinite || size == usual { UVec2::ZERO } else { size };
        Ok(TileLayer { cells, size, ..TileLayer::default() })
    }

    fn object_layer(&mut self, element: &Element<'_>) -> Result<ObjectLayer> {
        let objects = element.all("object").map(|object| self.placed_object(object)).collect::<Result<_>>()?;
        Ok(ObjectLayer {
            objects,
            colour: element.colour("color")?,
            draw_order: element.choice("draworder", &words::DRAW_ORDERS)?,
        })
    }
}
