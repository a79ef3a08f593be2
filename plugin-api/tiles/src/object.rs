//! Objects: shapes, sprites and text, on a layer or as a tile's collision.

use maquette_model::glam::DVec2;
use maquette_model::{Colour, Text, Value};

use crate::field::{choice, stored};
use crate::{About, Cell, Field, Stored, Values};

stored! {
    /// Something placed freely.
    Object {
        /// Its width and height. A sprite with none has its tile's.
        size: DVec2 = DVec2::ZERO => .at_least(0.0).unit("px"),
        /// Whether the game draws it.
        visible: bool = true,
        /// How solid it looks.
        opacity: f64 = 1.0 => .range(0.0..=1.0),
        ;
        /// Its name and properties.
        about: About,
        /// In [object coordinates](crate::Grid::pixels_from_object): its top left, or a sprite's anchor.
        position: DVec2,
        /// In degrees clockwise, about its position.
        rotation: f64,
        /// It is in front of any sprite of its layer that has a lower one.
        order: i32,
        /// What it is.
        shape: Shape,
    }
}

/// What an object is.
#[derive(Clone, PartialEq, Debug, Default)]
pub enum Shape {
    /// A box of its size.
    #[default]
    Rectangle,
    /// An ellipse in that box.
    Ellipse,
    /// That box with round ends.
    Capsule,
    /// A place.
    Point,
    /// A closed line through points, from its position.
    Polygon(Vec<DVec2>),
    /// An open one.
    Polyline(Vec<DVec2>),
    /// Words in its box.
    Text(Box<Lettering>),
    /// A sprite.
    Tile(Cell),
}

choice! {
    /// Where lines of text sit between the sides of their box.
    Across {
        /// At the left.
        Left = "left",
        /// In the middle.
        Centre = "centre",
        /// At the right.
        Right = "right",
        /// Spread to both sides.
        Justify = "justify",
    }
}

choice! {
    /// Where text sits between the top and bottom of its box.
    Down {
        /// At the top.
        Top = "top",
        /// In the middle.
        Centre = "centre",
        /// At the bottom.
        Bottom = "bottom",
    }
}

stored! {
    /// The words of a text object, and how they are set.
    Lettering {
        /// What it says.
        text: Text = Text::default(),
        /// The family that the game should use. The editor shows DejaVu Sans.
        font: Text = "sans-serif".into(),
        /// The height of the letters.
        font_size: u32 = 16 => .range(1.0..=1024.0).unit("px"),
        /// The colour of the letters.
        colour: Colour = Colour::hex(0),
        /// Lines break at the side of the box.
        wrap: bool = false,
        /// Where lines sit between the sides of the box.
        across: Across = Across::Left,
        /// Where the text sits between its top and bottom.
        down: Down = Down::Top,
        /// Heavy letters.
        bold: bool = false,
        /// Slanted letters.
        italic: bool = false,
        /// A line under the letters.
        underline: bool = false,
        /// A line through them.
        strikeout: bool = false,
        /// Pairs of letters are drawn closer where they fit.
        kerning: bool = true,
    }
}

impl Shape {
    /// The choices of a shape record's `shape`.
    pub const NAMES: [&str; 6] = ["rectangle", "ellipse", "capsule", "point", "polygon", "polyline"];

    /// Reads `shape`, and `points` if they are in pixels.
    pub(crate) fn read(get: &dyn Fn(&str) -> Option<Value>) -> Self {
        let points = || get("points").and_then(|points| Field::from_value(&points)).unwrap_or_default();
        match get("shape").as_ref().and_then(Value::as_str) {
            Some("ellipse") => Self::Ellipse,
            Some("capsule") => Self::Capsule,
            Some("point") => Self::Point,
            Some("polygon") => Self::Polygon(points()),
            Some("polyline") => Self::Polyline(points()),
            _ => Self::Rectangle,
        }
    }

    /// Writes `shape` and `points`. Text and sprites have neither.
    pub(crate) fn write(&self, values: &mut Values) {
        let (name, points) = match self {
            Self::Rectangle | Self::Text(_) | Self::Tile(_) => return,
            Self::Ellipse => ("ellipse", None),
            Self::Capsule => ("capsule", None),
            Self::Point => ("point", None),
            Self::Polygon(points) => ("polygon", Some(points)),
            Self::Polyline(points) => ("polyline", Some(points)),
        };
        values.insert("shape".into(), name.into());
        values.extend(points.filter(|points| !points.is_empty()).map(|points| ("points".into(), points.to_value())));
    }
}

impl Object {
    /// The line around or along it, from its position and before it is turned. Curves have 24 sides.
    /// A sprite's is placed by [`Tileset::sprite_from_tile`](crate::Tileset::sprite_from_tile) instead.
    pub fn outline(&self) -> Vec<DVec2> {
        let half = self.size / 2.0;
        let rounded = |radii: DVec2| {
            let quarters =
                [DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)].into_iter().zip(0..);
            let mut points: Vec<DVec2> = quarters
                .flat_map(|(side, quarter)| (0..=6).map(move |step| (side, f64::from(quarter * 6 + step))))
                .map(|(side, step)| {
                    half + side * (half - radii) + radii * DVec2::from_angle((step * 15.0).to_radians())
                })
                .collect();
            points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-9));
            if points.len() > 1 && points[0].abs_diff_eq(points[points.len() - 1], 1e-9) {
                points.pop();
            }
            points
        };
        match &self.shape {
            Shape::Point => vec![DVec2::ZERO],
            Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
            Shape::Ellipse => rounded(half),
            Shape::Capsule => rounded(DVec2::splat(half.min_element())),
            _ => vec![DVec2::ZERO, self.size * DVec2::X, self.size, self.size * DVec2::Y],
        }
    }

    /// Its [`outline`](Self::outline), turned and moved into place.
    pub fn placed_outline(&self) -> Vec<DVec2> {
        let turn = DVec2::from_angle(self.rotation.to_radians());
        self.outline().into_iter().map(|point| self.position + turn.rotate(point)).collect()
    }
}

/// A collision shape is a map of the properties that are not as usual.
impl Field for Object {
    fn to_value(&self) -> Value {
        let mut values = Values::from([("position".into(), self.position.into())]);
        self.write(&mut values);
        self.shape.write(&mut values);
        self.about.write(&mut values);
        values.extend((self.rotation != 0.0).then(|| ("rotation".into(), self.rotation.into())));
        let own = &self.about.properties;
        values.extend((!own.is_empty()).then(|| ("properties".into(), own.to_value())));
        Value::map(values)
    }

    fn from_value(value: &Value) -> Option<Self> {
        let get = &|name: &str| value.entry(name).cloned();
        let properties = get("properties").and_then(|own| Field::from_value(&own)).unwrap_or_default();
        Some(Self {
            about: About { properties, ..About::read(get) },
            position: get("position").and_then(|position| position.to()).unwrap_or_default(),
            rotation: get("rotation").and_then(|rotation| rotation.to()).unwrap_or_default(),
            shape: Shape::read(get),
            ..Self::read(get)
        })
    }
}
