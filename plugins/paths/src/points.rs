//! Editing the points of any object that supports it, and the commands that do so for a script.

use maquette_drafting::{Options, tidy};
use maquette_sdk::prelude::*;

use crate::figure::{self, CLOSED, Figure, POINTS};

/// A change to the point with this index. Places are in the world.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Edit {
    Move(usize, DVec3),
    Insert(usize, DVec3),
    Remove(usize),
}

impl Edit {
    pub fn apply(self, object: Object<'_>) -> Result {
        let (mut points, name) = (figure::points(object), object.name());
        let (Self::Move(index, _) | Self::Insert(index, _) | Self::Remove(index)) = self;
        if !object.supports(if let Self::Move(..) = self { abilities::MOVE_POINTS } else { abilities::ADD_POINTS }) {
            return Err(Error::new(format!("{name:?} has no points that can be changed in this way")));
        }
        if index >= points.len() + usize::from(matches!(self, Self::Insert(..))) {
            return Err(Error::new(format!(
                "{name:?} has {} points, counted from 0, so {index} is too far",
                points.len()
            )));
        }
        let local = |place| object.pose(Space::World).to_affine().inverse().transform_point3(place).map(tidy);
        match self {
            Self::Move(_, place) => points[index] = local(place),
            Self::Insert(_, place) => points.insert(index, local(place)),
            Self::Remove(_) => drop(points.remove(index)),
        }
        object.set(POINTS, Value::list(points))
    }
}

pub fn options() -> Options {
    Options::new([Property::choice("shape", &Figure::ALL.map(Figure::name))])
}

pub fn register(plugin: &mut Plugin) {
    plugin
        .command("paths.add", "Add path", add)
        .takes([POINTS, CLOSED, names::NAME])
        .takes(options().names())
        .needs_arguments();
    let mut command = |id: &str, label, edit: fn(usize, Arguments<'_>) -> Result<Edit>| {
        let run = move |editor: Editor<'_>, arguments: &Value| {
            let arguments = Arguments::of(arguments);
            let index =
                usize::try_from(arguments.required::<i64>("index")?).map_err(|_| Error::new("`index` is negative"))?;
            edit(index, arguments)?.apply(meant(editor, arguments)?)
        };
        plugin
            .command(id, label, run)
            .takes(["id", "index"])
            .takes((id != "paths.remove_point").then_some("point"))
            .needs_arguments();
    };
    command("paths.move_point", "Move point", |index, arguments| Ok(Edit::Move(index, arguments.required("point")?)));
    command("paths.insert_point", "Insert point", |index, arguments| {
        Ok(Edit::Insert(index, arguments.required("point")?))
    });
    command("paths.remove_point", "Remove point", |index, _| Ok(Edit::Remove(index)));
    plugin
        .command("paths.reverse", "Reverse path", reverse)
        .takes(["id"])
        .help("Makes the selected path run the other way")
        .menu("Tools/Paths")
        .icon("arrows-left-right");
}

fn meant<'a>(editor: Editor<'a>, arguments: Arguments<'_>) -> Result<Object<'a>> {
    let id = arguments.optional("id")?.or_else(|| editor.selection().last().copied());
    let object = id.map(|id| editor.object(id)).filter(|object| object.supports(abilities::MOVE_POINTS));
    object.ok_or_else(|| Error::new("select a path, a polygon or a rectangle, or give its `id`"))
}

fn add(editor: Editor<'_>, arguments: &Value) -> Result {
    let options = options();
    let arguments = Arguments::of(arguments);
    options.take(arguments)?;
    let (figure, points) = (Figure::named(&options.get::<Text>("shape")), arguments.required::<Vec<DVec3>>(POINTS)?);
    if figure == Figure::Rectangle && points.len() != 2 {
        return Err(Error::new("the `points` of a rectangle are two opposite corners"));
    }
    let new = editor.object(figure.add(editor, DQuat::IDENTITY, &points)?);
    arguments
        .optional::<bool>(CLOSED)?
        .filter(|_| figure == Figure::Path)
        .map_or(Ok(()), |closed| new.set(CLOSED, closed))?;
    arguments.optional::<Text>(names::NAME)?.map_or(Ok(()), |name| new.set(names::NAME, name))
}

fn reverse(editor: Editor<'_>, arguments: &Value) -> Result {
    let object = meant(editor, Arguments::of(arguments))?;
    if !object.supports(abilities::ADD_POINTS) {
        return Err(Error::new(format!("the points of {:?} have a fixed order", object.name())));
    }
    object.set(POINTS, Value::list(figure::points(object).into_iter().rev()))
}
