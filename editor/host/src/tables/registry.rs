//! `mq.registry/1`.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{FromAbi, Misuse, put_value, sized, text};
use maquette_model::{Property, Text, asset};

use crate::assets::Loader;
use crate::call::Call;
use crate::commands::edit::create_command;
use crate::objects::components::add_component_command;
use crate::plugins::registry::{Hook, Registry, add_once};
use crate::watch::Stamp;
use crate::{Command, Error, Format, ObjectType, Result, Window, paths, table};

table! {
    pub(super) static TABLE: MqRegistryTable {
        fn add_type(call, abi: *const MqType) {
            let object_type = ObjectType::new(call.plugin.clone(), sized(abi)?, false)?;
            if !object_type.hidden {
                push_command(call, create_command(&object_type))?;
            }
            add_once(&mut call.scope::<RefCell<Registry>>()?.borrow_mut().types, object_type).map(|()| true)
        }
        fn add_command(call, abi: *const MqCommand) {
            push_command(call, Command::from_plugin(call.plugin, sized(abi)?)?)
        }
        fn add_window(call, abi: *const MqWindow) {
            let abi = sized(abi)?;
            let window = Window {
                plugin: call.plugin.clone(),
                id: named(Text::from_abi(&abi.id)?)?,
                title: Text::from_abi(&abi.title)?,
                icon: Text::from_abi(&abi.icon)?,
                place: abi.place,
                closed: abi.flags & MQ_WINDOW_CLOSED != 0,
                in_front: abi.flags & MQ_WINDOW_IN_FRONT != 0,
                occasions: Vec::from_abi(&abi.occasions)?,
                draw: abi.draw,
            };
            add(call, |registry| registry.windows.push(Rc::new(window)))
        }
        fn add_tool(call, abi: *const MqTool) {
            let abi = sized(abi)?;
            let tool = Hook { plugin: call.plugin.clone(), id: named(Text::from_abi(&abi.id)?)?, abi };
            if abi.flags & MQ_TOOL_MODAL != 0 {
                let [label, icon, shortcut, help] = [abi.label, abi.icon, abi.shortcut, abi.help].map(|one| text(one));
                let command = crate::tools::tool_command(&tool.id, label?).listed("Tools", "tools", icon?, shortcut?);
                push_command(call, command.with_help(help?).owned_by(call.plugin))?;
            }
            add(call, |registry| registry.tools.push(tool))
        }
        fn add_format(call, abi: *const MqFormat) {
            let abi = sized(abi)?;
            let format = Format {
                plugin: call.plugin.clone(),
                id: named(Text::from_abi(&abi.id)?)?,
                label: Text::from_abi(&abi.label)?,
                endings: Vec::from_abi(&abi.endings)?,
                options: maquette_marshal::sized_array(abi.options, abi.option_count)
                    .map(|option| maquette_model::Property::from_abi(&option?))
                    .collect::<Result<_, Misuse>>()?,
                for_type: Text::from_abi(&abi.for_type)?,
                hooks: abi,
            };
            if format.endings.is_empty() {
                return Err(Misuse("a format has no file ending").into());
            }
            add(call, |registry| registry.formats.push(Arc::new(format)))
        }
        fn add_loader(call, abi: *const MqLoader) {
            let abi = sized(abi)?;
            let loader = Loader {
                plugin: call.plugin.clone(),
                id: named(Text::from_abi(&abi.id)?)?,
                endings: Vec::from_abi(&abi.endings)?,
                builtins: Vec::from_abi(&abi.builtins)?,
                kind: match text(abi.asset_kind)? {
                    "" | asset::MODEL => asset::MODEL,
                    asset::MATERIAL => asset::MATERIAL,
                    asset::IMAGE => asset::IMAGE,
                    _ => return Err(Misuse("a loader reads models, materials or images").into()),
                },
                hooks: abi,
            };
            add(call, |registry| registry.loaders.push(Arc::new(loader)))
        }
        fn add_listener(call, abi: *const MqListener) {
            let listener = Hook { plugin: call.plugin.clone(), id: Text::default(), abi: sized(abi)? };
            add(call, |registry| registry.listeners.push(listener))
        }
        fn add_check(call, abi: *const MqCheck) {
            let abi = sized(abi)?;
            let check = Hook { plugin: call.plugin.clone(), id: named(Text::from_abi(&abi.id)?)?, abi: abi.run };
            add(call, |registry| registry.checks.push(check))
        }
        fn add_component(call, abi: *const MqType) {
            let component = ObjectType::new(call.plugin.clone(), sized(abi)?, true)?;
            push_command(call, add_component_command(&component))?;
            add_once(&mut call.scope::<RefCell<Registry>>()?.borrow_mut().components, component).map(|()| true)
        }
        fn add_property_editor(call, abi: *const MqPropertyEditor) {
            let abi = sized(abi)?;
            let editor = Hook { plugin: call.plugin.clone(), id: named(Text::from_abi(&abi.id)?)?, abi };
            add(call, |registry| registry.editors.push(editor))
        }
        fn add_setting(call, abi: *const MqProperty) {
            let setting = Property::from_abi(&sized(abi)?)?;
            setting.default.validate().map_err(|cause| Error::refused(format!("setting {:?}: {cause}", setting.name)))?;
            let setting = Hook { plugin: call.plugin.clone(), id: named(setting.name.as_str().into())?, abi: setting };
            add(call, |registry| registry.settings.push(setting))
        }
        fn project_folder(call, sink: MqValueSink) {
            add(call, |_| call.plugin.status().follows_project = true)?;
            Ok(call.host()?.project_folder().map(|folder| put_value(sink, &folder.to_string_lossy().as_ref().into())).is_some())
        }
        fn settings_folder(call, sink: MqValueSink) {
            put_value(sink, &call.host()?.options.folders.config.to_string_lossy().as_ref().into());
            Ok(true)
        }
        fn restart_on_change(call, path: MqText) {
            let (path, host) = (paths::locate(text(path)?.as_ref())?, call.host()?);
            path.parent().inspect(|folder| host.watch_folder(folder));
            add(call, |_| call.plugin.status().follows_files.push((path.clone(), Stamp::of(&path))))
        }
        fn add_system(call, abi: *const MqSystem) {
            let abi = sized(abi)?;
            let system = Hook { plugin: call.plugin.clone(), id: named(Text::from_abi(&abi.id)?)?, abi };
            add(call, |registry| registry.systems.push(system))
        }
        fn add_pack(call, pack: *const MqPack) {
            let types = maquette_pack::abi::import(pack)?;
            crate::plugins::packs::add(&mut call.scope::<RefCell<Registry>>()?.borrow_mut(), call.plugin, types)?;
            Ok(true)
        }
        fn on_stop(call, stop: MqCallback) {
            add(call, |registry| registry.stops.push(Hook { plugin: call.plugin.clone(), id: Text::default(), abi: stop }))
        }
    }
}

fn named(id: Text) -> Result<Text, Misuse> {
    if id.is_empty() { Err(Misuse("an id is empty")) } else { Ok(id) }
}

fn add(call: &Call<'_>, add: impl FnOnce(&mut Registry)) -> Result<bool> {
    add(&mut call.scope::<RefCell<Registry>>()?.borrow_mut());
    Ok(true)
}

fn push_command(call: &Call<'_>, command: Command) -> Result<bool> {
    let id = named(command.id.clone())?;
    match call.scope::<RefCell<Registry>>()?.borrow_mut().commands.insert(id.clone(), Rc::new(command)) {
        Some(_) => Err(Error::refused(format!("it adds {id:?} twice"))),
        None => Ok(true),
    }
}
