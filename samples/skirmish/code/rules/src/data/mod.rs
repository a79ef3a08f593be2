//! The data files, read as one and checked against each other.

mod source;
mod tables;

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

/// Gives the timing of a model's clip and of a marker in it, or says why it cannot.
pub type Clips<'a> = dyn FnMut(&str, &str, Option<&str>) -> Result<Timing, String> + 'a;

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
    pub fn read(texts: &[String; 7], clips: &mut Clips<'_>) -> Result<Self, Mistake> {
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

        let (unit_names, building_names) = (units.table::<Kind>()?.names, buildings.table::<Kind>()?.names);
        for (source, role) in [(units, Role::Unit), (buildings, Role::Building), (resources, Role::Resource)] {
            let table = source.table::<Kind>()?;
            for (name, mut kind) in table.names.into_iter().zip(table.rows) {
                kind.role = role;
                if let Some(cause) = rules.fault_in(&name.name, &kind) {
                    return Err(source.mistake(name.at, cause));
                }
                source.resolve(&mut kind.armour, &rules.armour.names, "armour")?;
                source.resolve(&mut kind.weapon, &rules.weapons.names, "weapon")?;
                source.resolve(&mut kind.brain, &rules.states.names, "state")?;
                if role == Role::Unit {
                    source.resolve(&mut kind.makes, &building_names, "building")?;
                    kind.makes.iter_mut().for_each(|building| building.index += unit_names.len());
                    rules.time(&name.name, &mut kind, [abilities, states], clips)?;
                } else {
                    source.resolve(&mut kind.makes, &unit_names, "unit")?;
                }
                rules.kinds.names.push(name);
                rules.kinds.rows.push(kind);
            }
        }
        Ok(rules)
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

    fn fault_in(&self, name: &str, kind: &Kind) -> Option<String> {
        let is_unit = kind.role == Role::Unit;
        let faults = [
            (self.kinds.find(name).is_some(), "has the name of something in another file"),
            (is_unit && kind.brain.is_none(), "needs a `brain`"),
            (is_unit && kind.radius == 0.0, "needs a `radius`"),
            (is_unit && kind.speed == 0.0, "needs a `speed`"),
            (is_unit && kind.size > 0, "is a unit, so it has a `radius` and no `size`"),
            (!is_unit && !(1..=16).contains(&kind.size), "needs a `size` from 1 to 16"),
            (!is_unit && (kind.weapon.is_some() || kind.brain.is_some()), "is no unit, so has no `weapon` or `brain`"),
        ];
        faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, fault)| format!("{name:?} {fault}"))
    }

    /// Times a unit's abilities by its model, and checks that the model has the clips of its states.
    fn time(
        &self,
        name: &str,
        kind: &mut Kind,
        sources: [Source<'_>; 2],
        clips: &mut Clips<'_>,
    ) -> Result<(), Mistake> {
        let ([abilities, states], model) = (sources, kind.model.name.as_str());
        let mut find = |source: Source<'_>, clip: &Link, marker| {
            clips(model, &clip.name, marker).map_err(|cause| source.mistake(clip.at, format!("for {name:?}: {cause}")))
        };
        let mut next = kind.weapon.as_ref().map(|weapon| self.weapons[weapon.index].ability.index);
        while let Some(index) = next.filter(|index| !kind.timings.contains_key(index)) {
            let ability = &self.abilities[index];
            kind.timings.insert(index, find(abilities, &ability.clip, Some(ability.marker.as_str()))?);
            next = ability.then.as_ref().map(|then| then.index);
        }
        let mut inside = kind.brain.iter().flat_map(|brain| within(&self.states, brain.index));
        inside.try_for_each(|state| {
            self.states[state].clip.iter().try_for_each(|clip| find(states, clip, None).map(drop))
        })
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
