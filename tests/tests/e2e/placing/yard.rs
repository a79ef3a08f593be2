//! A scene in a host with no window, and short ways to fill it and look at it.

use maquette_host::{Host, Options};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};
use maquette_tests::Sandbox;

pub struct Yard {
    pub host: Host,
    _sandbox: Sandbox,
}

impl Yard {
    pub fn new() -> Self {
        let sandbox = Sandbox::default();
        Self { host: Host::new(&Options { safeguards: true, ..sandbox.options() }).unwrap(), _sandbox: sandbox }
    }

    pub fn add(&self, type_id: &str, position: [f64; 3]) -> Id {
        self.host.create(type_id, None, &[("position", DVec3::from(position).into())]).unwrap()
    }

    pub fn cube(&self, position: [f64; 3]) -> Id {
        self.add("core.mesh", position)
    }

    pub fn slab(&self, position: [f64; 3], size: [f64; 3]) -> Id {
        let id = self.cube(position);
        self.set(id, "scale", DVec3::from(size));
        id
    }

    pub fn set(&self, id: Id, name: &str, value: impl Into<Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
    }

    /// In world space.
    pub fn get<T: for<'a> TryFrom<&'a Value>>(&self, id: Id, name: &str) -> T {
        self.host.get(id, name, Space::World).unwrap().unwrap().to().unwrap()
    }

    pub fn position(&self, id: Id) -> [f64; 3] {
        self.get::<DVec3>(id, "position").into()
    }

    pub fn children(&self, parent: Option<Id>) -> Vec<Id> {
        self.host.document().world().children(parent).map(|record| record.id).collect()
    }

    /// Runs a command on these objects, and gives what is selected afterwards.
    #[track_caller]
    pub fn run(&self, command: &str, ids: &[Id]) -> Vec<Id> {
        self.host.select(ids);
        self.host.run_command(command, None).unwrap();
        self.host.selection()
    }

    #[track_caller]
    pub fn refusal(&self, command: &str, ids: &[Id]) -> String {
        self.host.select(ids);
        self.host.run_command(command, None).unwrap_err().to_string()
    }

    pub fn undo(&self) {
        self.host.run_command("edit.undo", None).unwrap();
    }
}
