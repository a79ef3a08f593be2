//! The type of a shape, and adding one.

use maquette_drafting::{Census, tidy};
use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

use crate::face::Face;
use crate::form::{Figure, LEAST, MOST, SIDES};
use crate::{cutting, look, paint};

const TYPE: &str = "blockout.shape";
/// The ability by which the tools know a shape.
const SHAPE: &str = "blockout.reshape";
pub const MATERIAL: &str = "material";
pub const ROLE: &str = "role";
pub const CUTTER: &str = "cutter";

pub fn is_shape(object: Object<'_>) -> bool {
    object.supports(SHAPE)
}

pub fn is_cutter(object: Object<'_>) -> bool {
    object.text(ROLE) == CUTTER && is_shape(object)
}

pub fn is_editable(object: Object<'_>) -> bool {
    is_shape(object) && object.info().is_some_and(|info| !info.locked && !info.hidden)
}

pub fn world_from(object: Object<'_>) -> DAffine3 {
    object.pose(Space::World).to_affine()
}

/// The shapes that an argument lists, or else those that are selected.
pub fn meant(editor: Editor<'_>, arguments: Arguments<'_>, name: &str) -> Result<Vec<Id>> {
    let Some(ids) = arguments.optional::<Vec<Id>>(name)? else {
        let selected: Vec<Id> = editor.selection().into_iter().filter(|&id| is_shape(editor.object(id))).collect();
        return if selected.is_empty() { Err(Error::new("select a blockout shape first")) } else { Ok(selected) };
    };
    match ids.iter().find(|&&id| !is_shape(editor.object(id))) {
        Some(id) => Err(Error::new(format!("`{name}`: {id} is not a blockout shape"))),
        None => Ok(ids),
    }
}

/// A shape that is about to be added.
#[derive(Clone, PartialEq, Debug)]
pub struct Plan {
    pub figure: Figure,
    pub position: DVec3,
    pub rotation: DQuat,
    pub size: DVec3,
    pub cuts: bool,
    /// What it should cut first, and so belong to.
    pub surface: Option<Id>,
}

impl Plan {
    /// It fills the box between two corners in the space `frame`, in which it is turned by right angles by `turn`.
    pub fn filling(figure: Figure, frame: (DVec3, DQuat), [from, to]: [DVec3; 2], turn: DQuat) -> Self {
        let size = (turn.inverse() * (to - from)).abs();
        let position = frame.0 + frame.1 * (from.midpoint(to) - turn * size / 2.0);
        let Pose { rotation, .. } = Pose { rotation: frame.1 * turn, ..Pose::IDENTITY }.tidied();
        Self { figure, position: position.map(tidy), rotation, size: size.map(tidy), cuts: false, surface: None }
    }

    /// Adds it and selects it. A cutter cuts all that it overlaps.
    pub fn add(&self, editor: Editor<'_>, shapes: &Census) -> Result<Id> {
        let name = if self.cuts { format!("{} cutter", self.figure.label()) } else { self.figure.label().into() };
        let properties = [
            (names::NAME, name.into()),
            (names::POSITION, self.position.into()),
            (names::ROTATION, self.rotation.into()),
            ("shape", self.figure.name().into()),
            ("size", self.size.into()),
        ];
        let id = editor.create(TYPE, None, &properties)?;
        if self.cuts {
            let mut targets = cutting::overlapped(editor.object(id), &shapes.find(editor, |_| true));
            targets.sort_by_key(|&target| Some(target) != self.surface);
            cutting::cut(editor.object(id), &targets)?;
        }
        shapes.note(id);
        editor.select(&[id]).map(|()| id)
    }
}

pub fn register(plugin: &mut Plugin, shapes: &Census) {
    let length = |name, default| Property::number(name, default).range(LEAST..=MOST).unit("m");
    let shape = plugin
        .object_type(TYPE)
        .help("A box, ramp, stairs, cylinder, arch or room, whose faces can be pushed and painted")
        .label("Blockout shape")
        .icon("wall")
        .colour(Colour::hex(0xe3a857))
        .placeable()
        .ability(SHAPE)
        .property(Property::choice("shape", &Figure::ALL.map(Figure::name)).help("Ramps and stairs rise towards -Z"))
        .property(
            Property::vec3("size", DVec3::splat(2.0))
                .range(LEAST..=MOST)
                .unit("m")
                .help("From its origin, which is a corner"),
        )
        .property(
            length("step_height", 0.25)
                .shown_when("shape", &["stairs"])
                .help("The steps are even, and as near to this as fits"),
        )
        .property(
            Property::int("sides", 16)
                .range(SIDES)
                .shown_when("shape", &["cylinder", "arch"])
                .help("How many a whole circle has"),
        )
        .property(length("thickness", 0.5).shown_when("shape", &["arch", "room"]).help("Of its walls"))
        .property(Property::bool("roof", false).shown_when("shape", &["room"]).help("Closes the top"))
        .property(
            Property::choice(ROLE, &["solid", CUTTER])
                .classifies()
                .help("A cutter takes its space out of the shape that it is inside"),
        )
        .property(
            Property::new(cutting::CUT_BY, Kind::List.blank())
                .weak()
                .help("Cutters that are not inside it. Ctrl+K adds to this"),
        )
        .property(Property::colour("colour", Colour::hex(0xc9c5bd)).help("Of the faces that have no material"))
        .property(length("texture_size", 1.0).help("How far a material's texture goes before it repeats"))
        .property(Property::asset(MATERIAL, asset::MATERIAL, "").help("For each face that has none of its own"))
        .visuals(look::describe)
        .on_drop(paint::dropped);
    for face in Face::ALL {
        let figures: Vec<_> = Figure::ALL.into_iter().filter(|figure| figure.has(face)).map(Figure::name).collect();
        shape.property(Property::asset(&face.property(), asset::MATERIAL, "").shown_when("shape", &figures));
    }

    let shapes = shapes.clone();
    plugin
        .command("blockout.add", "Add blockout shape", move |editor, arguments| add(editor, arguments, &shapes))
        .takes(["from", "to", "turns", "shape", "cut", "name"])
        .needs_arguments();
}

fn add(editor: Editor<'_>, arguments: &Value, shapes: &Census) -> Result {
    let options = crate::draw::options();
    let arguments = Arguments::of(arguments);
    options.take(arguments)?;
    let corners = [arguments.required("from")?, arguments.required("to")?];
    let turns = arguments.optional::<i64>("turns")?.unwrap_or(0).rem_euclid(4);
    let turn = DQuat::from_rotation_y(turns as f64 * std::f64::consts::FRAC_PI_2);
    let plan =
        Plan::filling(Figure::named(&options.get::<Text>("shape")), (DVec3::ZERO, DQuat::IDENTITY), corners, turn);
    if plan.size.min_element() < LEAST {
        return Err(Error::new(format!("`from` and `to` must be at least {LEAST} m apart on every axis")));
    }
    let id = Plan { cuts: options.get("cut"), ..plan }.add(editor, shapes)?;
    arguments.optional::<Text>("name")?.map_or(Ok(()), |name| editor.object(id).set(names::NAME, name))
}
