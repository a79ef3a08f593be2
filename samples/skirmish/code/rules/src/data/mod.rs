//! The data files, read as one and checked against each other.

mod kinds;
mod source;
mod tables;

pub use kinds::{INSPECT_KEY, ORDER_KEYS};
use source::Source;
pub use source::{Link, Mistake, Table};
pub use tables::*;

/// The files, in the order that [`Rules::read`] takes their texts.
pub const FILES: [&str; 7] = [
    "data/units.toml",
    "data/buildings.toml",
    "data/resources.toml",
    "data/weapons.toml",
    "data/armour.toml",
    "data/abilities.toml",
    "data/ai.toml",
];

/// The assets that the data files name. An error says what is wrong with one.
pub trait Assets {
    /// Checks that a picture, or a model that does not move, is there.
    fn find(&mut self, asset: &str) -> Result<(), String>;
    /// The bones of a unit's model.
    fn bones(&mut self, model: &str) -> Result<Vec<String>, String>;
    /// The timing of a clip of such a model, and of a marker in it.
    fn timing(&mut self, model: &str, clip: &str, marker: Option<&str>) -> Result<Timing, String>;
}

/// All that the data files say. Every link in it is sound.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Units, then buildings, then resource sites.
    pub kinds: Table<Kind>,
    /// What units fight with.
    pub weapons: Table<Weapon>,
    /// What lessens damage.
    pub armour: Table<Armour>,
    /// What weapons do.
    pub abilities: Table<Ability>,
    /// The state machine. Each state's children are in order of priority.
    pub states: Table<State>,
}

impl Rules {
    /// Reads the texts of [`FILES`], up to the first mistake.
    pub fn read(texts: &[String; 7], assets: &mut dyn Assets) -> Result<Self, Mistake> {
        let [units, buildings, resources, weapons, armour, abilities, states] =
            std::array::from_fn(|at| Source { file: FILES[at], text: &texts[at] });
        let mut rules = Self {
            kinds: Table { names: Vec::new(), rows: Vec::new() },
            weapons: weapons.table()?,
            armour: armour.table()?,
            abilities: abilities.table()?,
            states: read_states(states)?,
        };
        let Table { names, rows } = &mut rules.abilities;
        abilities.resolve(rows.iter_mut().flat_map(|ability| &mut ability.then), names, "ability")?;
        weapons.resolve(rules.weapons.rows.iter_mut().map(|weapon| &mut weapon.ability), names, "ability")?;
        for Flight { model, .. } in rows.iter().flat_map(|ability| &ability.missile) {
            assets.find(&model.name).map_err(|cause| abilities.mistake(model.at, cause))?;
        }

        let (unit_names, building_names) = (units.table::<Kind>()?.names, buildings.table::<Kind>()?.names);
        for (source, role) in [(units, Role::Unit), (buildings, Role::Building), (resources, Role::Resource)] {
            let table = source.table::<Kind>()?;
            for (name, mut kind) in table.names.into_iter().zip(table.rows) {
                kind.role = role;
                if let Some(cause) = rules.fault_in(&name.name, &kind) {
                    return Err(source.mistake(name.at, cause));
                }
                kind.find_assets(source, assets)?;
                source.resolve(&mut kind.armour, &rules.armour.names, "armour")?;
                source.resolve(&mut kind.weapon, &rules.weapons.names, "weapon")?;
                source.resolve(&mut kind.brain, &rules.states.names, "state")?;
                if role == Role::Unit {
                    source.resolve(&mut kind.makes, &building_names, "building")?;
                    kind.makes.iter_mut().for_each(|building| building.index += unit_names.len());
                    rules.time(&name.name, &mut kind, [abilities, states], assets)?;
                } else {
                    source.resolve(&mut kind.makes, &unit_names, "unit")?;
                }
                rules.kinds.names.push(name);
                rules.kinds.rows.push(kind);
            }
        }
        rules.check_hotkeys(units, buildings).map(|()| rules)
    }

    /// Each kind of a role.
    pub fn kinds_of(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.kinds.rows.len()).filter(move |&kind| self.kinds[kind].role == role)
    }

    /// A kind's weapon.
    pub fn weapon_of(&self, kind: usize) -> Option<&Weapon> {
        self.kinds[kind].weapon.as_ref().map(|weapon| &self.weapons[weapon.index])
    }

    /// What is left of some damage after a kind's armour. A hit always does a little.
    pub fn damage_to(&self, kind: usize, damage: f64, harm: Harm) -> f64 {
        let Some(armour) = self.kinds[kind].armour.as_ref().map(|armour| &self.armour[armour.index]) else {
            return damage;
        };
        let stopped = [armour.blade, armour.arrow, armour.magic][harm as usize];
        ((damage - armour.blocks) * (1.0 - stopped)).max(damage.min(1.0))
    }

    /// Whether a battle under way can change to `other`: it has the same entries, and the same room is taken.
    pub fn is_retuning(&self, other: &Self) -> bool {
        let room = |kind: &Kind| (kind.role, kind.size);
        self.kinds.names().eq(other.kinds.names())
            && self.abilities.names().eq(other.abilities.names())
            && self.states.names().eq(other.states.names())
            && self.kinds.rows.iter().map(room).eq(other.kinds.rows.iter().map(room))
    }
}

fn read_states(source: Source<'_>) -> Result<Table<State>, Mistake> {
    let mut states = source.table::<State>()?;
    source.resolve(states.rows.iter_mut().flat_map(|state| &mut state.children), &states.names, "state")?;
    for (index, state) in states.rows.iter().enumerate() {
        if let Some(child) = state.children.iter().find(|child| within(&states, child.index).contains(&index)) {
            let cause = format!("{:?} would be inside itself, by way of {:?}", states.name(index), child.name);
            return Err(source.mistake(child.at, cause));
        }
    }
    let priorities: Vec<_> = states.rows.iter().map(|state| std::cmp::Reverse(state.priority)).collect();
    states.rows.iter_mut().for_each(|state| state.children.sort_by_key(|child| priorities[child.index]));
    Ok(states)
}

/// A state and all those inside it.
fn within(states: &Table<State>, top: usize) -> Vec<usize> {
    let (mut found, mut looked) = (vec![top], 0);
    while let Some(&state) = found.get(looked) {
        for child in &states[state].children {
            found.extend((!found.contains(&child.index)).then_some(child.index));
        }
        looked += 1;
    }
    found
}
