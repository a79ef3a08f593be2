//! The three types, and reading and writing their points.

use maquette_drafting::tidy;
use maquette_sdk::model::Argument;
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::visual::{Lines, ModelVisual};
use maquette_sdk::prelude::*;

pub const POINTS: &str = "points";
pub const CLOSED: &str = "closed";
/// Metres by which an area is drawn above its plane, clear of the floor that it lies on.
const LIFT: f64 = 0.01;
/// The width in metres of the strip by which a path is picked.
const RIBBON: f64 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Figure {
    Path,
    Polygon,
    Rectangle,
}

impl Figure {
    pub const ALL: [Self; 3] = [Self::Path, Self::Polygon, Self::Rectangle];

    pub fn name(self) -> &'static str {
        ["path", "polygon", "rectangle"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Path", "Polygon", "Rectangle"][self as usize]
    }

    pub fn icon(self) -> &'static str {
        ["line-segments", "polygon", "rectangle"][self as usize]
    }

    pub fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|figure| figure.name() == name).unwrap_or(Self::Path)
    }

    fn colour(self) -> Colour {
        Colour::hex([0xffd166, 0xb794f6, 0x7ddc9a][self as usize])
    }

    /// Adds one through points of the world, and selects it. Its origin is the first. A rectangle has its first and
    /// last as opposite corners.
    pub fn add(self, editor: Editor<'_>, rotation: DQuat, points: &[DVec3]) -> Result<Id> {
        let origin = *points.first().ok_or_else(|| Error::new("there are no points"))?;
        let local: Vec<DVec3> = points.iter().map(|&point| (rotation.inverse() * (point - origin)).map(tidy)).collect();
        let Pose { rotation, .. } = Pose { rotation, ..Pose::IDENTITY }.tidied();
        let properties =
            [(names::NAME, self.label().into()), (names::POSITION, origin.into()), (names::ROTATION, rotation.into())];
        let id = editor.create(&format!("paths.{}", self.name()), None, &properties)?;
        match self {
            Self::Rectangle => span(editor.object(id), DVec3::ZERO, local[local.len() - 1])?,
            _ => editor.object(id).set(POINTS, Value::list(local))?,
        }
        editor.select(&[id]).map(|()| id)
    }
}

/// In the object's own space.
pub fn points(object: Object<'_>) -> Vec<DVec3> {
    object.value(POINTS).as_ref().and_then(Vec::read).unwrap_or_default()
}

pub fn is_closed(object: Object<'_>) -> bool {
    object.get(CLOSED).unwrap_or(false)
}

/// Each segment's two ends.
pub fn segments(points: &[DVec3], closed: bool) -> impl Iterator<Item = [DVec3; 2]> {
    let count = if closed && points.len() > 2 { points.len() } else { points.len().saturating_sub(1) };
    (0..count).map(|index| [points[index], points[(index + 1) % points.len()]])
}

pub fn register(plugin: &mut Plugin) {
    let listed = |points: &[[f64; 2]]| {
        Property::new(POINTS, Value::list(points.iter().map(|&[x, z]| DVec3::new(x, 0.0, z))))
            .unit("m")
            .help("In its own space")
    };
    let always_closed = || Property::bool(CLOSED, true).computed().hidden();
    for figure in Figure::ALL {
        let kind = plugin.object_type(&format!("paths.{}", figure.name())).help(match figure {
            Figure::Path => "A line through points, for things to follow",
            Figure::Polygon => "A flat area with any number of corners",
            Figure::Rectangle => "A flat area with four square corners",
        });
        kind.icon(figure.icon()).colour(figure.colour()).placeable().ability(abilities::MOVE_POINTS);
        kind.property(
            Property::colour("colour", figure.colour()).help("How the editor shows it. It is left out of renders"),
        );
        kind.visuals(move |object, draw| describe(figure, object, draw)).on_get(computed);
        match figure {
            Figure::Path => kind
                .ability(abilities::ADD_POINTS)
                .property(Property::bool(CLOSED, false).help("Joins the last point to the first"))
                .property(listed(&[[0.0, 0.0], [2.0, 0.0], [2.0, -2.0]])),
            Figure::Polygon => kind
                .ability(abilities::ADD_POINTS)
                .ability(abilities::FLAT_POINTS)
                .property(always_closed())
                .property(listed(&[[0.0, 0.0], [2.0, 0.0], [1.0, -2.0]])),
            Figure::Rectangle => kind
                .ability(abilities::FLAT_POINTS)
                .property(
                    Property::new("size", DVec2::splat(2.0)).at_least(0.0).unit("m").help("Along its own X and Z"),
                )
                .property(always_closed())
                .property(listed(&[]).computed().hidden()),
        };
        kind.on_set(
            move |object, name, value| {
                if name == POINTS { set_points(figure, object, value) } else { Ok(OnSet::Store) }
            },
        );
    }
}

fn corners(rectangle: Object<'_>) -> [DVec3; 4] {
    let DVec2 { x, y: z } = rectangle.get("size").unwrap_or_default();
    [[0.0, 0.0, 0.0], [0.0, 0.0, z], [x, 0.0, z], [x, 0.0, 0.0]].map(DVec3::from)
}

fn computed(object: Object<'_>, name: &str) -> Option<Value> {
    Some(if name == CLOSED { true.into() } else { Value::list(corners(object)) })
}

fn set_points(figure: Figure, object: Object<'_>, value: &Value) -> Result<OnSet> {
    let wrong = || Error::new(format!("`points` must be {}", Vec::<DVec3>::wanted()));
    let mut points = Vec::<DVec3>::read(value).ok_or_else(wrong)?;
    if figure != Figure::Path {
        points.iter_mut().for_each(|point| point.y = 0.0);
    }
    match (figure, points.len()) {
        (Figure::Rectangle, 4) => {
            // The corner that has moved, and the one across from it, say where the other two go.
            let moved = corners(object).iter().zip(&points).position(|(old, new)| old != new).unwrap_or(0);
            span(object, points[moved], points[(moved + 2) % 4])?;
        }
        (Figure::Rectangle, _) => return Err(Error::new("a rectangle has four points")),
        (Figure::Polygon, ..3) => return Err(Error::new("a polygon needs at least three points")),
        (Figure::Path, ..2) => return Err(Error::new("a path needs at least two points")),
        _ => object.store(POINTS, Some(Value::list(points)))?,
    }
    Ok(OnSet::Handled)
}

/// Puts a rectangle between two points of its own space. What is inside it stays where it is.
fn span(rectangle: Object<'_>, from: DVec3, to: DVec3) -> Result {
    let (editor, origin, size) = (rectangle.editor(), from.min(to).with_y(0.0), (to - from).abs().map(tidy));
    for child in editor.children(Some(rectangle.id())).into_iter().map(|id| editor.object(id)) {
        if let Some(position) = child.get::<DVec3>(names::POSITION) {
            child.set(names::POSITION, (position - origin).map(tidy))?;
        }
    }
    rectangle.store(
        names::POSITION,
        Some(rectangle.pose(Space::Local).to_affine().transform_point3(origin).map(tidy).into()),
    )?;
    rectangle.store("size", Some(DVec2::new(size.x, size.z).into()))
}

fn describe(figure: Figure, object: Object<'_>, draw: Draw<'_>) {
    let colour = object.get("colour").unwrap_or(figure.colour());
    let points = if figure == Figure::Rectangle { corners(object).into() } else { points(object) };
    let points: Vec<DVec3> = points.into_iter().map(|point| point + DVec3::Y * LIFT).collect();
    let mut lines: Vec<[DVec3; 2]> = segments(&points, figure != Figure::Path || is_closed(object)).collect();
    if figure == Figure::Path {
        let quads = (0..lines.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner));
        sheet(draw, lines.iter().copied().flat_map(ribbon), quads.collect(), colour);
        lines.extend(lines.clone().into_iter().flat_map(arrow));
        draw.sprite(figure.icon(), colour);
    } else {
        let mut indices = Vec::new();
        earcut::Earcut::new().earcut(points.iter().map(|point| [point.x, point.z]), &[], &mut indices);
        sheet(draw, points.into_iter(), indices, colour);
    }
    draw.lines(&Lines::new(lines, colour));
}

/// Translucent triangles that are seen, and picked, from both sides.
fn sheet(draw: Draw<'_>, corners: impl Iterator<Item = DVec3>, mut indices: Vec<u32>, colour: Colour) {
    if !indices.is_empty() {
        indices.extend(indices.clone().into_iter().rev());
        let mesh =
            Mesh { positions: corners.map(|corner| corner.as_vec3().into()).collect(), indices, ..Mesh::default() };
        let tint = colour.with_alpha(colour.0[3] * 0.2);
        draw.triangles(&mesh, &ModelVisual { tint, guide: true, ..ModelVisual::new("") });
    }
}

/// A line cannot be clicked, so a strip lies along it.
fn ribbon([from, to]: [DVec3; 2]) -> [DVec3; 4] {
    let side = (to - from).cross(DVec3::Y).normalize_or(DVec3::X) * RIBBON / 2.0;
    [from - side, from + side, to + side, to - side]
}

/// Shows which way a segment goes.
fn arrow([from, to]: [DVec3; 2]) -> [[DVec3; 2]; 2] {
    let (tip, back) = (from.lerp(to, 0.7), (from - to).clamp_length_max(2.0) / 8.0);
    let side = back.cross(DVec3::Y).normalize_or(DVec3::X) * back.length() / 2.0;
    [[tip, tip + back + side], [tip, tip + back - side]]
}
