//! Declaring a type of object.

mod hooks;

use std::any::Any;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, colour_or_zero};
use maquette_model::glam::DVec3;
use maquette_model::{Colour, Property, Text, Value, abilities, names};

use crate::call::{Context, keep};
use crate::draw::{Scenery, Touch};
use crate::{Bounds, Draw, Hit, Object, Result};

/// What a type's [`on_set`](ObjectType::on_set) did with a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum OnSet {
    /// Nothing: the editor should store it.
    Store,
    /// It stored whatever was needed.
    Handled,
}

type AddType = unsafe extern "C" fn(*mut MqContext, *const MqType) -> MqStatus;
type Open = dyn Fn(Object<'_>) -> Box<dyn Any>;
type Get = dyn Fn(Object<'_>, &str) -> Option<Value>;
type Set = dyn Fn(Object<'_>, &str, &Value) -> Result<OnSet>;
type Visuals = dyn Fn(Object<'_>, Draw<'_>);
type Supports = dyn Fn(Object<'_>, &str) -> bool;
type Migrate = dyn Fn(Object<'_>, u32) -> Result;
type Dropped = dyn Fn(Object<'_>, &str, Hit) -> Result<bool>;
type List = dyn Fn(Object<'_>, Scenery<'_>);
type Measure = dyn Fn(Object<'_>) -> Option<Bounds>;
type Cast = dyn Fn(Object<'_>, DVec3, DVec3) -> Option<Touch>;

#[derive(Default)]
struct Hooks {
    open: Option<Box<Open>>,
    get: Option<Box<Get>>,
    set: Option<Box<Set>>,
    visuals: Option<Box<Visuals>>,
    supports: Option<Box<Supports>>,
    migrate: Option<Box<Migrate>>,
    dropped: Option<Box<Dropped>>,
    scenery: Option<Box<List>>,
    bounds: Option<Box<Measure>>,
    cast: Option<Box<Cast>>,
}

/// A type or a component being declared. Every type has the property `name`.
#[derive(Default)]
pub struct ObjectType {
    id: Text,
    version: u32,
    former_ids: Vec<Text>,
    label: Text,
    help: Text,
    icon: Text,
    colour: Option<Colour>,
    hidden: bool,
    properties: Vec<Property>,
    abilities: Vec<Text>,
    hooks: Hooks,
}

impl ObjectType {
    pub(crate) fn new(id: &str) -> Self {
        Self { id: id.into(), version: 1, ..Self::default() }
    }

    /// Its name for people. Without this, `dungeon.trap_door` is `Trap door`.
    pub fn label(&mut self, label: &str) -> &mut Self {
        self.label = label.into();
        self
    }

    /// A sentence on what it is for, which menus show as a tooltip.
    pub fn help(&mut self, help: &str) -> &mut Self {
        self.help = help.into();
        self
    }

    /// Its icon, by the name of a Phosphor icon.
    pub fn icon(&mut self, icon: &str) -> &mut Self {
        self.icon = icon.into();
        self
    }

    /// Its icon's colour.
    pub fn colour(&mut self, colour: Colour) -> &mut Self {
        self.colour = Some(colour);
        self
    }

    /// Has exports leave its objects out, as they do layers and comments.
    pub fn editor_only(&mut self) -> &mut Self {
        self.property(Property::bool(names::EDITOR_ONLY, true).hidden())
    }

    /// Leaves it out of the Create menu.
    pub fn hidden(&mut self) -> &mut Self {
        self.hidden = true;
        self
    }

    /// Gives it `position`, `rotation` and `scale`, and the abilities `move`, `rotate` and `scale`.
    pub fn placeable(&mut self) -> &mut Self {
        self.property(Property::vec3(names::POSITION, DVec3::ZERO).unit("m"))
            .property(Property::rotation(names::ROTATION))
            .property(Property::vec3(names::SCALE, DVec3::ONE))
            .ability(abilities::MOVE)
            .ability(abilities::ROTATE)
            .ability(abilities::SCALE)
    }

    /// Adds a property.
    pub fn property(&mut self, property: Property) -> &mut Self {
        self.properties.push(property);
        self
    }

    /// Gives its objects an ability: one of [`abilities`], or one of your own that starts with your plugin's id.
    pub fn ability(&mut self, ability: &str) -> &mut Self {
        self.abilities.push(ability.into());
        self
    }

    /// Decides, object by object, which of the type's abilities are supported.
    pub fn supports(&mut self, supports: impl Fn(Object<'_>, &str) -> bool + 'static) -> &mut Self {
        self.hooks.supports = Some(Box::new(supports));
        self
    }

    /// Describes an object from its properties. It is called again when one changes, other than its pose. If it reads
    /// another object, a list of children or anything in world space, it is also called when that changes or moves.
    pub fn visuals(&mut self, visuals: impl Fn(Object<'_>, Draw<'_>) + 'static) -> &mut Self {
        self.hooks.visuals = Some(Box::new(visuals));
        self
    }

    /// Describes what depends on the view, mostly as pieces that the editor keeps. It is called again as
    /// [`visuals`](Self::visuals) is, and when the object or the view moves.
    pub fn scenery(&mut self, scenery: impl Fn(Object<'_>, Scenery<'_>) + 'static) -> &mut Self {
        self.hooks.scenery = Some(Box::new(scenery));
        self
    }

    /// Gives the box around an object's scenery, in its own space, after each edit. Without this, all the scenery is
    /// built to be measured.
    pub fn bounds(&mut self, bounds: impl Fn(Object<'_>) -> Option<Bounds> + 'static) -> &mut Self {
        self.hooks.bounds = Some(Box::new(bounds));
        self
    }

    /// Finds the first point of an object's scenery along a ray, from its origin and direction in the object's own
    /// space. Without this, all the scenery is built to be searched.
    pub fn cast(&mut self, cast: impl Fn(Object<'_>, DVec3, DVec3) -> Option<Touch> + 'static) -> &mut Self {
        self.hooks.cast = Some(Box::new(cast));
        self
    }

    /// Supplies the properties that are declared as [`computed`](Property::computed).
    pub fn on_get(&mut self, get: impl Fn(Object<'_>, &str) -> Option<Value> + 'static) -> &mut Self {
        self.hooks.get = Some(Box::new(get));
        self
    }

    /// Sees each `set` first, in local space. An error vetoes it, and [`Object::store`] widens it.
    pub fn on_set(&mut self, set: impl Fn(Object<'_>, &str, &Value) -> Result<OnSet> + 'static) -> &mut Self {
        self.hooks.set = Some(Box::new(set));
        self
    }

    /// Caches something costly for each object, which [`Object::cache`] gives back. It is made on first need and
    /// dropped when the object changes or at any other time, so it must follow from the object's properties alone.
    pub fn cache<T: Any>(&mut self, open: impl Fn(Object<'_>) -> T + 'static) -> &mut Self {
        self.hooks.open = Some(Box::new(move |object| Box::new(open(object))));
        self
    }

    /// Sets the type's version, and how to bring an object saved at an earlier one up to date.
    pub fn migrate(&mut self, version: u32, migrate: impl Fn(Object<'_>, u32) -> Result + 'static) -> &mut Self {
        self.version = version;
        self.hooks.migrate = Some(Box::new(migrate));
        self
    }

    /// Takes an asset that was dropped on an object, and says whether it did. If not, the asset goes to the object's
    /// first property of that kind of asset.
    pub fn on_drop(&mut self, dropped: impl Fn(Object<'_>, &str, Hit) -> Result<bool> + 'static) -> &mut Self {
        self.hooks.dropped = Some(Box::new(dropped));
        self
    }

    /// Says that the type once had another id. Objects saved with it become this type.
    pub fn formerly(&mut self, id: &str) -> &mut Self {
        self.former_ids.push(id.into());
        self
    }

    pub(crate) fn submit(self, ctx: Context<'_>, add: AddType) -> Result {
        let arena = &mut Arena::default();
        let properties: Vec<MqProperty> = self.properties.iter().map(|property| property.lend(arena)).collect();
        let hooks = &self.hooks;
        let abi = MqType {
            size: size_of::<MqType>() as u32,
            flags: u32::from(self.hidden) * MQ_TYPE_HIDDEN,
            id: self.id.lend(arena),
            version: self.version,
            former_ids: self.former_ids.lend(arena),
            label: self.label.lend(arena),
            help: self.help.lend(arena),
            icon: self.icon.lend(arena),
            colour: colour_or_zero(self.colour),
            properties: properties.as_ptr(),
            property_count: properties.len(),
            abilities: self.abilities.lend(arena),
            open: hooks.open.is_some().then_some(hooks::open),
            close: hooks.open.is_some().then_some(hooks::close),
            get: hooks.get.is_some().then_some(hooks::get),
            set: hooks.set.is_some().then_some(hooks::set),
            visuals: hooks.visuals.is_some().then_some(hooks::visuals),
            supports: hooks.supports.is_some().then_some(hooks::supports),
            migrate: hooks.migrate.is_some().then_some(hooks::migrate),
            dropped: hooks.dropped.is_some().then_some(hooks::dropped),
            scenery: hooks.scenery.is_some().then_some(hooks::scenery),
            bounds: hooks.bounds.is_some().then_some(hooks::bounds),
            cast: hooks.cast.is_some().then_some(hooks::cast),
            user: keep(self.hooks),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { add(ctx.raw, &abi) })
    }
}
