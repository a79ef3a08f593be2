//! The EditorObject: any object, seen only through get and set.

use std::any::Any;
use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, abi_kind, colour_or_none, sized, typed_sink};
use maquette_model::{Colour, Id, Kind, Pose, Property, Space, Text, Value, component, names};

use crate::call::{lend, tables};
use crate::{Editor, Result};

/// What any object can say about itself besides its properties.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct ObjectInfo {
    /// Such as `core.mesh`. For grouping and filtering, not for deciding what to do.
    pub type_id: Text,
    /// The type's name for people.
    pub type_label: Text,
    /// The name of a Phosphor icon.
    pub icon: Text,
    /// The icon's colour, if it has its own.
    pub colour: Option<Colour>,
    /// `None` at the root.
    pub parent: Option<Id>,
    /// How many children it has.
    pub child_count: usize,
    /// Whether it is selected.
    pub selected: bool,
    /// Whether no running plugin understands it. Its values are kept as they are.
    pub placeholder: bool,
    /// Whether it is not drawn, for its own sake or that of a parent, its layer, its class or isolation.
    pub hidden: bool,
    /// Whether it, a parent or its layer is locked.
    pub locked: bool,
    /// Whether it shows a prefab.
    pub instance: bool,
    /// Whether it comes from a prefab. Setting a property overrides it, and resetting reverts it.
    pub part: bool,
    /// Whether it is a part with an override, or an instance with such a part.
    pub overridden: bool,
    /// The value of its property that [classifies](Property::classifies), or nothing.
    pub class: Text,
}

pub(crate) fn info_sink<T: Extend<ObjectInfo>>(list: &mut T) -> MqObjectInfoSink {
    unsafe extern "C" fn put<T: Extend<ObjectInfo>>(user: *mut c_void, info: *const MqObjectInfo) {
        // SAFETY: `user` is the list below, and the editor promises the info.
        unsafe {
            (*user.cast::<T>()).extend(sized(info).ok().map(|info| ObjectInfo {
                type_id: Text::from_abi(&info.type_id).unwrap_or_default(),
                type_label: Text::from_abi(&info.type_label).unwrap_or_default(),
                icon: Text::from_abi(&info.icon).unwrap_or_default(),
                colour: colour_or_none(info.colour),
                parent: Id::new(info.parent.run, info.parent.serial),
                child_count: info.child_count,
                selected: info.flags & MQ_OBJECT_SELECTED != 0,
                placeholder: info.flags & MQ_OBJECT_PLACEHOLDER != 0,
                hidden: info.flags & MQ_OBJECT_HIDDEN != 0,
                locked: info.flags & MQ_OBJECT_LOCKED != 0,
                instance: info.flags & MQ_OBJECT_INSTANCE != 0,
                part: info.flags & MQ_OBJECT_PART != 0,
                overridden: info.flags & MQ_OBJECT_OVERRIDDEN != 0,
                class: Text::from_abi(&info.class_name).unwrap_or_default(),
            }));
        }
    }
    MqObjectInfoSink { user: std::ptr::from_mut(list).cast(), put: Some(put::<T>) }
}

/// One property of one object.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct PropertyInfo {
    /// Its declaration. A custom property has one made up from its kind.
    pub property: Property,
    /// Whether the object has a value of its own, rather than the default. On a part, that is an override.
    pub stored: bool,
    /// Whether the type does not declare it.
    pub custom: bool,
    /// Whether it marks a component, whose label is the property's `help` and whose members follow it. Resetting it
    /// removes the component.
    pub component: bool,
}

/// One object in the open scene, of any type.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    editor: Editor<'a>,
    id: Id,
    pub(crate) cache: Option<&'a dyn Any>,
}

impl<'a> Object<'a> {
    pub(crate) fn new(editor: Editor<'a>, id: Id) -> Self {
        Self { editor, id, cache: None }
    }

    /// Its id.
    pub fn id(self) -> Id {
        self.id
    }

    /// The editor that it is in.
    pub fn editor(self) -> Editor<'a> {
        self.editor
    }

    /// A property as a Rust type, or `None` if it has none of that name and kind: `door.get::<f64>("travel_time")`.
    #[inline]
    pub fn get<T: for<'v> TryFrom<&'v Value>>(self, name: &str) -> Option<T> {
        let (ctx, mut found) = (self.editor.0, None);
        let sink = typed_sink(&mut found);
        // SAFETY: the context is valid, and the sink outlasts the call.
        let status =
            unsafe { (tables().objects.get)(ctx.raw, self.abi(), lend(name), MQ_KIND_NONE, MQ_SPACE_LOCAL, sink) };
        if status < MQ_OK {
            ctx.or_log(status);
        }
        found
    }

    /// A property of any kind, in local space.
    #[inline]
    pub fn value(self, name: &str) -> Option<Value> {
        self.value_in(name, None, Space::Local)
    }

    /// A property, if it is of `kind` or no kind is given, in either space.
    #[inline]
    pub fn value_in(self, name: &str, kind: Option<Kind>, space: Space) -> Option<Value> {
        let (ctx, kind) = (self.editor.0.raw, kind.map_or(MQ_KIND_NONE, abi_kind));
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.editor.value(|sink| unsafe { (tables().objects.get)(ctx, self.abi(), lend(name), kind, space as _, sink) })
    }

    /// A text or asset property, or empty text if it has none.
    pub fn text(self, name: &str) -> Text {
        match self.value(name) {
            Some(Value::Text(text) | Value::Asset(text)) => text,
            _ => Text::default(),
        }
    }

    /// Its name, which may be empty.
    pub fn name(self) -> Text {
        self.text(names::NAME)
    }

    /// Its position, rotation and scale, with the identity's for any that it lacks.
    pub fn pose(self, space: Space) -> Pose {
        let value = |name| self.value_in(name, None, space);
        Pose {
            position: value(names::POSITION).and_then(|value| value.to()).unwrap_or(Pose::IDENTITY.position),
            rotation: value(names::ROTATION).and_then(|value| value.to()).unwrap_or(Pose::IDENTITY.rotation),
            scale: value(names::SCALE).and_then(|value| value.to()).unwrap_or(Pose::IDENTITY.scale),
        }
    }

    /// Sets a property in local space, by way of the object's type.
    pub fn set(self, name: &str, value: impl Into<Value>) -> Result {
        self.editor.set(&[self.id], name, value, Space::Local)
    }

    /// Writes straight to the record, or removes the value for `None`. For a type's `on_set` and `migrate`.
    pub fn store(self, name: &str, value: Option<Value>) -> Result {
        let (ctx, arena) = (self.editor.0, &mut Arena::default());
        // SAFETY: the context is valid, and the arena outlasts the call.
        ctx.done(unsafe { (tables().edit.store)(ctx.raw, self.abi(), lend(name), arena.optional(value.as_ref())) })
    }

    /// Moves a stored value to a new name. For a type's `migrate`.
    pub fn rename_property(self, old: &str, new: &str) -> Result {
        match self.value(old) {
            Some(value) => self.store(old, None).and_then(|()| self.store(new, Some(value))),
            None => Ok(()),
        }
    }

    /// Whether it has a component.
    pub fn has_component(self, id: &str) -> bool {
        self.value(&component::marker(id)).is_some()
    }

    /// Adds a component with its defaults, unless it has it already.
    pub fn add_component(self, id: &str) -> Result {
        self.set(&component::marker(id), true)
    }

    /// Removes a component and its values.
    pub fn remove_component(self, id: &str) -> Result {
        self.editor.reset(&[self.id], &component::marker(id))
    }

    /// Changes its type and keeps its values.
    pub fn retype(self, type_id: &str, version: u32) -> Result {
        let ctx = self.editor.0;
        // SAFETY: the context is valid.
        ctx.done(unsafe { (tables().edit.retype)(ctx.raw, self.abi(), lend(type_id), version) })
    }

    /// Whether it has an ability, such as one of [`abilities`](crate::model::abilities).
    pub fn supports(self, ability: &str) -> bool {
        let ctx = self.editor.0;
        // SAFETY: the context is valid.
        ctx.or_log(unsafe { (tables().objects.supports)(ctx.raw, self.abi(), lend(ability)) })
    }

    /// What its type's [`cache`](crate::ObjectType::cache) made. Only in that type's own functions.
    pub fn cache<T: Any>(self) -> Option<&'a T> {
        self.cache?.downcast_ref()
    }

    /// Its type and its place in the tree, or `None` if it does not exist.
    pub fn info(self) -> Option<ObjectInfo> {
        let (ctx, mut infos) = (self.editor.0, Vec::new());
        // SAFETY: the context is valid, and the sink outlasts the call.
        ctx.or_log(unsafe { (tables().objects.info)(ctx.raw, self.abi(), info_sink(&mut infos)) });
        infos.pop()
    }

    /// The values that it has other than its type's defaults, as a map. Much quicker than [`Self::properties`].
    pub fn stored_values(self) -> Option<Value> {
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.editor.value(|sink| unsafe { (tables().objects.stored_values)(self.editor.0.raw, self.abi(), sink) })
    }

    /// A number that differs whenever it, anything inside it or an image file does, for keeping what was read from it.
    pub fn revision(self) -> Option<u64> {
        let (ctx, mut revision) = (self.editor.0, 0);
        // SAFETY: the context is valid.
        ctx.or_log(unsafe { (tables().objects.revision)(ctx.raw, self.abi(), &mut revision) }).then_some(revision)
    }

    /// Its declared properties in their order, then each component with its members, then its custom properties.
    pub fn properties(self) -> Vec<PropertyInfo> {
        unsafe extern "C" fn put(user: *mut c_void, property: *const MqProperty) {
            // SAFETY: `user` is the list below, and the editor promises the property.
            unsafe {
                let Ok(abi) = sized(property) else { return };
                let (stored, custom) = (abi.flags & MQ_PROPERTY_STORED != 0, abi.flags & MQ_PROPERTY_CUSTOM != 0);
                let component = abi.flags & MQ_PROPERTY_COMPONENT != 0;
                let info =
                    Property::from_abi(&abi).map(|property| PropertyInfo { property, stored, custom, component });
                (*user.cast::<Vec<PropertyInfo>>()).extend(info);
            }
        }
        let (ctx, mut properties) = (self.editor.0, Vec::<PropertyInfo>::new());
        let sink = MqPropertySink { user: (&raw mut properties).cast(), put: Some(put) };
        // SAFETY: the context is valid, and the sink outlasts the call.
        ctx.or_log(unsafe { (tables().objects.properties)(ctx.raw, self.abi(), sink) });
        properties
    }

    #[inline]
    fn abi(self) -> MqId {
        Some(self.id).lend(&mut Arena::default())
    }
}
