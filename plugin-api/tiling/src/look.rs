//! What an object takes from the layers and the map that it is in.

use maquette_sdk::Bounds;
use maquette_sdk::model::visual::{Flat, ModelVisual, Sight};
use maquette_sdk::prelude::*;
use maquette_tiles::{Grid, Layer, Map, Source, schema};

use crate::Scene;

/// The product of the layers around an object, its own among them.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// The map.
    pub map: Option<Id>,
    /// The nearest layer.
    pub layer: Option<Id>,
    /// Its grid, or the layer's own.
    pub grid: Grid,
    /// Whether every layer is.
    pub visible: bool,
    /// Its alpha includes the opacity.
    pub tint: Colour,
    /// One while parallax is not shown.
    parallax: DVec2,
    parallax_origin: DVec2,
}

/// One colour tinted by another.
pub fn times(a: Colour, b: Colour) -> Colour {
    Colour(std::array::from_fn(|channel| a.0[channel] * b.0[channel]))
}

/// A colour with its alpha multiplied.
pub fn faded(colour: Colour, opacity: f64) -> Colour {
    colour.with_alpha(colour.0[3] * opacity.clamp(0.0, 1.0))
}

/// A picture of a whole map at some time is taken in play too, but has no camera for layers to follow.
fn is_played(editor: Editor<'_>) -> bool {
    editor.play_status().is_some_and(|status| status.watched || status.player.is_some())
}

impl Look {
    /// Reads it.
    pub fn of(object: Object<'_>) -> Self {
        let scene = Scene(object.editor());
        let (grid, parallax_origin) = (scene.grid_of(object.id()), DVec2::ZERO);
        let mut look = Self {
            map: None,
            layer: None,
            grid,
            visible: true,
            tint: Colour::WHITE,
            parallax: DVec2::ONE,
            parallax_origin,
        };
        let (mut next, mut parallax) = (Some(object.id()), DVec2::ONE);
        while let Some((id, info)) = next.and_then(|id| Some((id, scene.0.object(id).info()?))) {
            if schema::LAYERS.contains(&info.type_id.as_str()) {
                let layer: Layer = scene.stored(id);
                (look.layer, look.visible) = (look.layer.or(Some(id)), look.visible && layer.visible);
                (look.tint, parallax) = (times(look.tint, faded(layer.tint, layer.opacity)), parallax * layer.parallax);
            } else if info.type_id == schema::MAP {
                look.map = Some(id);
                let map: Option<Map> = (parallax != DVec2::ONE).then(|| scene.stored(id));
                if let Some(map) = map.filter(|map| map.preview_parallax || is_played(scene.0)) {
                    (look.parallax, look.parallax_origin) = (parallax, map.parallax_origin + grid.picture_origin());
                }
                break;
            }
            next = info.parent;
        }
        look
    }

    /// Whether where it is drawn depends on the view.
    pub fn scrolls(&self) -> bool {
        self.parallax != DVec2::ONE
    }

    /// How far parallax moves an object, in its own space.
    pub fn scroll(&self, object: Object<'_>, sight: Option<&Sight>) -> DVec3 {
        self.scroll_for(object, sight.filter(|_| self.scrolls()).and_then(Sight::centre_on_plane))
    }

    /// The same, when `centre` of its plane is in the middle of the view.
    pub(crate) fn scroll_for(&self, object: Object<'_>, centre: Option<DVec2>) -> DVec3 {
        let Some((centre, map)) = centre.zip(self.map) else { return DVec3::ZERO };
        let world_from = |object: Object<'_>| object.pose(Space::World).to_affine();
        let map_from_object = world_from(object.editor().object(map)).inverse() * world_from(object);
        let centre = self.grid.to_pixels(map_from_object.transform_point3(centre.extend(0.0)));
        let shift = self.grid.to_metres((DVec2::ONE - self.parallax) * (centre - self.parallax_origin));
        Some(map_from_object.inverse().transform_vector3(shift)).filter(|shift| shift.is_finite()).unwrap_or_default()
    }

    /// A flat picture in these colours.
    pub fn visual(&self) -> ModelVisual {
        ModelVisual { tint: self.tint, flat: Some(Flat::default()), ..ModelVisual::new("") }
    }

    /// The box around pixels, in the object's space.
    pub fn bounds(&self, (least, most): (DVec2, DVec2)) -> Bounds {
        let [a, b] = [least, most].map(|corner| self.grid.to_metres(corner));
        Bounds { min: a.min(b), max: a.max(b) }
    }

    /// The box of pixels that is in sight, of an object that has been moved by `scroll`.
    pub fn in_sight(&self, sight: &Sight, scroll: DVec3) -> Option<(DVec2, DVec2)> {
        let [a, b] = sight.on_plane()?.map(|corner| self.grid.to_pixels(corner.extend(0.0) - scroll));
        Some((a.min(b), a.max(b)))
    }
}
