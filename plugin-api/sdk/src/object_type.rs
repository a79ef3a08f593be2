//! Declaring a type of object.

use std::any::Any;
use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, catch, colour_or_zero, put_value, sized, text};
use maquette_model::glam::DVec3;
use maquette_model::{Colour, Id, Property, Text, Value, names};

use crate::call::{Context, answer, keep, kept};
use crate::{Draw, Editor, Hit, Object, Result};

/// What a type's [`on_set`](ObjectType::on_set) did with a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Setting {
    /// Nothing: the editor should store it.
    Store,
    /// It stored whatever was needed.
    Handled,
}

type AddType = unsafe extern "C" fn(*mut MqContext, *const MqType) -> MqStatus;
type Open = dyn Fn(Object<'_>) -> Box<dyn Any>;
type Get = dyn Fn(Object<'_>, &str) -> Option<Value>;
type Set = dyn Fn(Object<'_>, &str, &Value) -> Result<Setting>;
type Visuals = dyn Fn(Object<'_>, Draw<'_>);
type Supports = dyn Fn(Object<'_>, &str) -> bool;
type Migrate = dyn Fn(Object<'_>, u32) -> Result;
type Dropped = dyn Fn(Object<'_>, &str, Hit) -> Result<bool>;

#[derive(Default)]
struct Hooks {
    open: Option<Box<Open>>,
    get: Option<Box<Get>>,
    set: Option<Box<Set>>,
    visuals: Option<Box<Visuals>>,
    supports: Option<Box<Supports>>,
    migrate: Option<Box<Migrate>>,
    dropped: Option<Box<Dropped>>,
}

/// A type or a component being declared. Every type has the property `name`.
#[derive(Default)]
pub struct ObjectType {
    id: Text,
    version: u32,
    former_ids: Vec<Text>,
    label: Text,
    icon: Text,
    colour: Option<Colour>,
    hidden: bool,
    properties: Vec<Property>,
    commands: Vec<Text>,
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

    /// Gives it `position`, `rotation` and `scale`, and the commands `move`, `rotate` and `scale`.
    pub fn placeable(&mut self) -> &mut Self {
        self.property(Property::vec3(names::POSITION, DVec3::ZERO).unit("m"))
            .property(Property::rotation(names::ROTATION))
            .property(Property::vec3(names::SCALE, DVec3::ONE))
            .command("move")
            .command("rotate")
            .command("scale")
    }

    /// Adds a property.
    pub fn property(&mut self, property: Property) -> &mut Self {
        self.properties.push(property);
        self
    }

    /// Says that its objects support a command.
    pub fn command(&mut self, command: &str) -> &mut Self {
        self.commands.push(command.into());
        self
    }

    /// Decides, object by object, which of the type's commands are supported.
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

    /// Supplies the properties that are declared as [`computed`](Property::computed).
    pub fn on_get(&mut self, get: impl Fn(Object<'_>, &str) -> Option<Value> + 'static) -> &mut Self {
        self.hooks.get = Some(Box::new(get));
        self
    }

    /// Sees each `set` first, in local space. An error vetoes it, and [`Object::store`] widens it.
    pub fn on_set(&mut self, set: impl Fn(Object<'_>, &str, &Value) -> Result<Setting> + 'static) -> &mut Self {
        self.hooks.set = Some(Box::new(set));
        self
    }

    /// Caches something costly for each object, which [`Object::view`] gives back. It is made on first need and
    /// dropped when the object changes or at any other time, so it must follow from the object's properties alone.
    pub fn view<T: Any>(&mut self, open: impl Fn(Object<'_>) -> T + 'static) -> &mut Self {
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
            icon: self.icon.lend(arena),
            colour: colour_or_zero(self.colour),
            properties: properties.as_ptr(),
            property_count: properties.len(),
            commands: self.commands.lend(arena),
            open: hooks.open.is_some().then_some(open),
            close: hooks.open.is_some().then_some(close),
            get: hooks.get.is_some().then_some(get),
            set: hooks.set.is_some().then_some(set),
            visuals: hooks.visuals.is_some().then_some(visuals),
            supports: hooks.supports.is_some().then_some(supports),
            migrate: hooks.migrate.is_some().then_some(migrate),
            dropped: hooks.dropped.is_some().then_some(dropped),
            user: keep(self.hooks),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { add(ctx.raw, &abi) })
    }
}

/// Answers a call to one of a type's functions.
unsafe fn hook(
    user: *mut c_void,
    ctx: *mut MqContext,
    abi: MqObject,
    body: impl FnOnce(&Hooks, Object<'_>) -> Result<bool>,
) -> MqStatus {
    // SAFETY: `user` is from `submit`, and `view` is null or from `open`.
    unsafe {
        answer(ctx, |ctx| {
            let mut object = Editor(ctx).object(Id::from_abi(&abi.id)?);
            object.view = abi.view.cast::<Box<dyn Any>>().as_ref().map(Box::as_ref);
            body(kept(user), object)
        })
    }
}

fn unopened(id: MqId) -> MqObject {
    MqObject { id, view: std::ptr::null_mut() }
}

unsafe extern "C" fn open(user: *mut c_void, ctx: *mut MqContext, id: MqId, view: *mut *mut c_void) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, unopened(id), |hooks, object| {
            Ok(hooks.open.as_ref().map(|open| *view = keep(open(object))).is_some())
        })
    }
}

unsafe extern "C" fn close(_: *mut c_void, view: *mut c_void) -> MqStatus {
    // SAFETY: `view` is from `open`, and is closed once.
    catch(|| drop(unsafe { Box::from_raw(view.cast::<Box<dyn Any>>()) })).map_or(MQ_PANICKED, |()| MQ_OK)
}

unsafe extern "C" fn get(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    name: MqText,
    sink: MqValueSink,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            let name = text(name)?;
            let value = hooks.get.as_ref().and_then(|get| get(object, name));
            Ok(value.map(|value| put_value(sink, &value)).is_some())
        })
    }
}

unsafe extern "C" fn set(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    name: MqText,
    value: *const MqValue,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| match (&hooks.set, Option::<Value>::from_abi(&value)?) {
            (Some(set), Some(value)) => Ok(set(object, text(name)?, &value)? == Setting::Handled),
            _ => Ok(false),
        })
    }
}

unsafe extern "C" fn visuals(user: *mut c_void, ctx: *mut MqContext, object: MqObject) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            Ok(hooks.visuals.as_ref().map(|visuals| visuals(object, Draw(object.editor().0))).is_some())
        })
    }
}

unsafe extern "C" fn supports(user: *mut c_void, ctx: *mut MqContext, object: MqObject, command: MqText) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            let command = text(command)?;
            Ok(hooks.supports.as_ref().is_none_or(|supports| supports(object, command)))
        })
    }
}

unsafe extern "C" fn migrate(user: *mut c_void, ctx: *mut MqContext, id: MqId, from_version: u32) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, unopened(id), |hooks, object| {
            Ok(hooks.migrate.as_ref().map(|migrate| migrate(object, from_version)).transpose()?.is_some())
        })
    }
}

unsafe extern "C" fn dropped(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    asset: MqText,
    hit: *const MqHit,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| match (&hooks.dropped, Hit::read(&sized(hit)?)) {
            (Some(dropped), Some(hit)) => dropped(object, text(asset)?, hit),
            _ => Ok(false),
        })
    }
}
