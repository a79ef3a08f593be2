//! A plugin's type, and calls to its functions.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, colour_or_none, sized_array, text, value_sink};
use maquette_model::glam::DVec3;
use maquette_model::visual::{Sight, Visual};
use maquette_model::{Colour, Declaration, Id, Key, Property, Record, Text, Value, World, component, names};
use maquette_stage::Bounds;

use crate::call::Call;
use crate::{Error, Host, Plugin, Result};

/// How deep types' functions may call each other. It is well short of the end of the stack.
const MAX_DEPTH: usize = 32;

thread_local! {
    static DEPTH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// A type or a component that a running plugin declares.
pub struct ObjectType {
    pub(crate) plugin: Arc<Plugin>,
    /// Such as `core.mesh`.
    pub id: Key,
    /// From 1.
    pub version: u32,
    /// Its name for people.
    pub label: Text,
    /// A sentence on what it is for, or nothing.
    pub help: Text,
    /// The name of a Phosphor icon.
    pub icon: Text,
    /// The icon's colour, if it has its own.
    pub colour: Option<Colour>,
    /// In the order to show them, starting with a type's `name`. A component's have their full names.
    pub properties: Vec<Property>,
    pub(crate) former_ids: Vec<Text>,
    pub(crate) abilities: Vec<Text>,
    pub(crate) hidden: bool,
    /// Only its `user` and its functions are still valid.
    hooks: MqType,
}

/// What a type's `open` made for one object.
pub(crate) struct Cache {
    object_type: Rc<ObjectType>,
    pointer: *mut c_void,
}

impl Drop for Cache {
    fn drop(&mut self) {
        let ObjectType { plugin, hooks, .. } = &*self.object_type;
        let Some(close) = hooks.close.filter(|_| plugin.is_running()) else { return };
        // SAFETY: the pointer is from this type's `open`, and is closed once.
        if plugin.note.blame(|| unsafe { close(hooks.user, self.pointer) }) == MQ_PANICKED {
            plugin.stop("it panicked while closing an object".into());
        }
    }
}

impl ObjectType {
    /// # Safety
    ///
    /// As for [`FromAbi::from_abi`].
    pub(crate) unsafe fn new(plugin: Arc<Plugin>, abi: MqType, is_component: bool) -> Result<Self> {
        // SAFETY: promised by the caller.
        let mut new = unsafe {
            let properties = sized_array(abi.properties, abi.property_count).map(|abi| Property::from_abi(&abi?));
            Self {
                plugin,
                id: text(abi.id)?.into(),
                version: abi.version.max(1),
                label: Text::from_abi(&abi.label)?,
                help: Text::from_abi(&abi.help)?,
                icon: Some(Text::from_abi(&abi.icon)?).filter(|icon| !icon.is_empty()).unwrap_or("cube".into()),
                colour: colour_or_none(abi.colour),
                properties: properties.collect::<Result<_, _>>()?,
                former_ids: Vec::from_abi(&abi.former_ids)?,
                abilities: Vec::from_abi(&abi.abilities)?,
                hidden: abi.flags & MQ_TYPE_HIDDEN != 0,
                hooks: abi,
            }
        };
        if new.label.is_empty() {
            new.label = Property::bool(new.id.rsplit('.').next().unwrap_or_default(), false).label().into();
        }
        if is_component {
            if new.id.contains('/') {
                return Err(Error::refused(format!("component {:?}: its id may not have a slash", new.id)));
            }
            new.properties.iter_mut().for_each(|one| one.name = component::member(&new.id, &one.name).as_str().into());
        } else if new.property(names::NAME).is_none() {
            new.properties.insert(0, Property::text(names::NAME, ""));
        }
        let invalid = |cause: &dyn std::fmt::Display| Error::refused(format!("type {:?}: {cause}", new.id));
        if let Some(Property { name, .. }) =
            new.properties.iter().find(|one| one.name.starts_with(names::RESERVED_PREFIX))
        {
            return Err(invalid(&format!("{name:?}: {}", crate::objects::reserved())));
        }
        let all = new.properties.iter().map(|property| (property.name, property.default.clone())).collect();
        let properties = maquette_model::Properties::from_entries(all);
        let properties = properties.map_err(|name| invalid(&format!("it has two properties called {name:?}")))?;
        let sample = Record { properties, ..Record::new(Id::derived(&[], 0), new.id) };
        sample.validate().map_err(|error| invalid(&error))?;
        for property in new.properties.iter().filter(|property| !property.computed) {
            let fits = crate::objects::allowed(Some(property), &property.default);
            fits.map_err(|cause| invalid(&format!("the default of {:?} is not allowed: {cause}", property.name)))?;
        }
        Ok(new)
    }

    /// The property called `name`.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name.is(name))
    }

    /// What `world` is to carry about this type.
    pub(crate) fn declaration(&self, world: &World) -> Declaration {
        let mut declaration = Declaration::of(self.id, self.version, &self.properties);
        if let Some(saved) = world.declaration(self.id) {
            declaration.keep_later_facts(saved);
        }
        declaration
    }

    pub(crate) fn get(self: &Rc<Self>, host: &Host, id: Id, name: &str) -> Result<Option<Value>> {
        let Some(get) = self.hooks.get else { return Ok(None) };
        let (name, mut value) = (name.lend(&mut Arena::default()), None);
        let mut receive = |received| value = Some(received);
        let sink = value_sink(&mut receive);
        // SAFETY: the function is the plugin's, and the arguments outlast the call.
        self.call(Call::reading(host, &self.plugin), id, |ctx, object| unsafe {
            get(self.hooks.user, ctx, object, name, sink)
        })?;
        Ok(value.transpose()?)
    }

    /// Whether the type has handled the value itself.
    pub(crate) fn set(self: &Rc<Self>, host: &Host, id: Id, name: &str, value: &Value) -> Result<bool> {
        let Some(set) = self.hooks.set else { return Ok(false) };
        let arena = &mut Arena::default();
        let (name, value) = (name.lend(arena), value.lend(arena));
        // SAFETY: as above.
        self.call(Call::editing(host, &self.plugin), id, |ctx, object| unsafe {
            set(self.hooks.user, ctx, object, name, &value)
        })
    }

    pub(crate) fn visuals(self: &Rc<Self>, host: &Host, id: Id) -> Result<Vec<Visual>> {
        let list: RefCell<Vec<Visual>> = RefCell::default();
        if let Some(visuals) = self.hooks.visuals {
            let call = Call::reading(host, &self.plugin);
            // SAFETY: as above.
            self.call(call.within(&list), id, |ctx, object| unsafe { visuals(self.hooks.user, ctx, object) })?;
        }
        Ok(list.into_inner())
    }

    pub(crate) fn has_scenery(&self) -> bool {
        self.hooks.scenery.is_some()
    }

    /// The visuals that are in no piece.
    pub(crate) fn scenery(self: &Rc<Self>, host: &Host, id: Id, sight: Option<&Sight>) -> Result<Vec<Visual>> {
        let list: RefCell<Vec<Visual>> = RefCell::default();
        if let Some(scenery) = self.hooks.scenery {
            let (call, sight) = (Call::reading(host, &self.plugin), sight.map(|one| one.lend(&mut Arena::default())));
            let sight = sight.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
            // SAFETY: as above.
            let run = |ctx, object| unsafe { scenery(self.hooks.user, ctx, object, sight) };
            self.call(call.within(&list), id, run)?.then(|| host.listings.has_looked.set(true));
        }
        Ok(list.into_inner())
    }

    /// `None` if the type has no such function.
    pub(crate) fn bounds(self: &Rc<Self>, host: &Host, id: Id) -> Option<Result<Option<Bounds>>> {
        let (bounds, mut out) = (self.hooks.bounds?, [DVec3::ZERO; 2]);
        // SAFETY: as above, and two `DVec3`s are six numbers.
        let found = self.call(Call::reading(host, &self.plugin), id, |ctx, object| unsafe {
            bounds(self.hooks.user, ctx, object, out.as_mut_ptr().cast())
        });
        Some(found.map(|found| Bounds::around(out).filter(|_| found)))
    }

    pub(crate) fn casts(&self) -> bool {
        self.hooks.cast.is_some()
    }

    /// From an origin and a direction, a point and a normal.
    pub(crate) fn cast(self: &Rc<Self>, host: &Host, id: Id, ray: [DVec3; 2]) -> Result<Option<[DVec3; 2]>> {
        let (Some(cast), mut out) = (self.hooks.cast, [DVec3::ZERO; 2]) else { return Ok(None) };
        // SAFETY: as above.
        let found = self.call(Call::reading(host, &self.plugin), id, |ctx, object| unsafe {
            cast(self.hooks.user, ctx, object, ray.as_ptr().cast(), out.as_mut_ptr().cast())
        })?;
        Ok(found.then_some(out))
    }

    pub(crate) fn supports(self: &Rc<Self>, host: &Host, id: Id, ability: &str) -> Result<bool> {
        let declared = self.abilities.iter().any(|declared| declared == ability);
        let Some(supports) = self.hooks.supports.filter(|_| declared) else { return Ok(declared) };
        let (call, ability) = (Call::reading(host, &self.plugin), ability.lend(&mut Arena::default()));
        // SAFETY: as above.
        self.call(call, id, |ctx, object| unsafe { supports(self.hooks.user, ctx, object, ability) })
    }

    pub(crate) fn dropped(self: &Rc<Self>, host: &Host, hit: &maquette_stage::Hit, asset: &str) -> Result<bool> {
        let Some(dropped) = self.hooks.dropped else { return Ok(false) };
        let (asset, abi) = (asset.lend(&mut Arena::default()), crate::tables::lend_hit(hit));
        // SAFETY: as above.
        self.call(Call::editing(host, &self.plugin), hit.id, |ctx, object| unsafe {
            dropped(self.hooks.user, ctx, object, asset, &abi)
        })
    }

    pub(crate) fn migrate(&self, host: &Host, id: Id, from_version: u32) -> Result {
        let Some(migrate) = self.hooks.migrate else { return Ok(()) };
        let id = Some(id).lend(&mut Arena::default());
        // SAFETY: as above.
        Call::editing(host, &self.plugin)
            .invoke(|ctx| unsafe { migrate(self.hooks.user, ctx, id, from_version) })
            .map(drop)
    }

    /// Calls one of the type's functions on an object, with its cache open until the function returns.
    fn call(
        self: &Rc<Self>,
        call: Call<'_>,
        id: Id,
        function: impl FnOnce(*mut MqContext, MqObject) -> MqStatus,
    ) -> Result<bool> {
        let depth = DEPTH.get();
        if depth >= MAX_DEPTH {
            return Err(Error::refused(format!(
                "the functions of {} call each other without end. Inside a type's own `set`, write with `store`",
                self.id
            )));
        }
        DEPTH.set(depth + 1);
        let result = call.host().and_then(|host| self.cache(host, id)).and_then(|cache| {
            let pointer = cache.as_ref().map_or(std::ptr::null_mut(), |cache| cache.pointer);
            call.invoke(|ctx| function(ctx, MqObject { id: Some(id).lend(&mut Arena::default()), cache: pointer }))
        });
        DEPTH.set(depth);
        result
    }

    fn cache(self: &Rc<Self>, host: &Host, id: Id) -> Result<Option<Rc<Cache>>> {
        let Some(open) = self.hooks.open else { return Ok(None) };
        if let Some(cache) =
            host.caches.borrow().get(&id).into_iter().flatten().find(|one| Rc::ptr_eq(&one.object_type, self))
        {
            return Ok(Some(cache.clone()));
        }
        let (abi, mut pointer) = (Some(id).lend(&mut Arena::default()), std::ptr::null_mut());
        // SAFETY: the function is the plugin's, and the pointer outlasts the call.
        if !Call::reading(host, &self.plugin).invoke(|ctx| unsafe { open(self.hooks.user, ctx, abi, &mut pointer) })? {
            return Ok(None);
        }
        let cache = Rc::new(Cache { object_type: self.clone(), pointer });
        host.caches.borrow_mut().entry(id).or_default().push(cache.clone());
        Ok(Some(cache))
    }
}
