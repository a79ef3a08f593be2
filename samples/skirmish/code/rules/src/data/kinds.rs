//! What has to be true of a unit, a building or a resource site: its keys, its assets and its hotkey.

use super::source::Source;
use super::{Assets, Attachment, Kind, Link, Mistake, Role, Rules, within};

/// Those of move, attack, stop, patrol, and search and destroy, which share a sheet with what a unit builds.
pub const ORDER_KEYS: [&str; 5] = ["M", "A", "S", "P", "D"];
/// It shows debug shapes, whatever is selected.
pub const INSPECT_KEY: &str = "I";

impl Kind {
    /// The capital letter that trains or builds it, or nothing.
    pub fn key(&self) -> String {
        self.hotkey.as_ref().map(|key| key.name.to_ascii_uppercase()).unwrap_or_default()
    }

    pub(super) fn find_assets(&self, source: Source<'_>, assets: &mut dyn Assets) -> Result<(), Mistake> {
        let worn = self.attachments.iter().map(|attachment| &attachment.model);
        for asset in [&self.model].into_iter().chain(&self.portrait).chain(worn) {
            assets.find(&asset.name).map_err(|cause| source.mistake(asset.at, cause))?;
        }
        if self.role != Role::Unit && self.attachments.is_empty() {
            return Ok(());
        }
        let bones = assets.bones(&self.model.name).map_err(|cause| source.mistake(self.model.at, cause))?;
        match self.attachments.iter().find(|one| !one.bone.name.is_empty() && !bones.contains(&one.bone.name)) {
            Some(Attachment { bone, .. }) => {
                let cause = format!("{} has no bone {:?}. There are: {}", self.model.name, bone.name, bones.join(", "));
                Err(source.mistake(bone.at, cause))
            }
            None => Ok(()),
        }
    }
}

impl Rules {
    pub(super) fn fault_in(&self, name: &str, kind: &Kind) -> Option<String> {
        let (is_unit, is_site) = (kind.role == Role::Unit, kind.role == Role::Resource);
        let faults = [
            (self.kinds.find(name).is_some(), "has the name of something in another file"),
            (is_unit && kind.brain.is_none(), "needs a `brain`"),
            (is_unit && kind.radius == 0.0, "needs a `radius`"),
            (is_unit && kind.speed == 0.0, "needs a `speed`"),
            (is_unit && kind.size > 0, "is a unit, so it has a `radius` and no `size`"),
            (!is_site && kind.health == 0.0, "needs some `health`"),
            (is_site && kind.wood == 0, "needs some `wood`"),
            (!is_unit && !(1..=16).contains(&kind.size), "needs a `size` from 1 to 16"),
            (!is_unit && (kind.weapon.is_some() || kind.brain.is_some()), "is no unit, so has no `weapon` or `brain`"),
        ];
        faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, fault)| format!("{name:?} {fault}"))
    }

    /// Times a unit's abilities by its model, and checks that the model has the clips of its states.
    pub(super) fn time(
        &self,
        name: &str,
        kind: &mut Kind,
        [abilities, states]: [Source<'_>; 2],
        assets: &mut dyn Assets,
    ) -> Result<(), Mistake> {
        let model = kind.model.name.as_str();
        let mut find = |source: Source<'_>, clip: &Link, marker| {
            let timing = assets.timing(model, &clip.name, marker);
            timing.map_err(|cause| source.mistake(clip.at, format!("for {name:?}: {cause}")))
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

    /// No key may do two things on one action sheet.
    pub(super) fn check_hotkeys(&self, units: Source<'_>, buildings: Source<'_>) -> Result<(), Mistake> {
        for maker in &self.kinds.rows {
            let (source, orders) =
                if maker.role == Role::Unit { (buildings, &ORDER_KEYS[..]) } else { (units, &[][..]) };
            for (place, made) in maker.makes.iter().enumerate() {
                let (Some(hotkey), key) = (&self.kinds[made.index].hotkey, self.kinds[made.index].key()) else {
                    continue;
                };
                let rival = maker.makes[..place].iter().find(|other| self.kinds[other.index].key() == key);
                let fault = match rival {
                    _ if !matches!(key.as_bytes(), [b'A'..=b'Z']) => "is not one letter from A to Z".into(),
                    _ if key == INSPECT_KEY || orders.contains(&key.as_str()) => "is one of the game's own".into(),
                    Some(rival) => format!("is also that of {:?}, on the same action sheet", rival.name),
                    None => continue,
                };
                return Err(source.mistake(hotkey.at, format!("the hotkey {:?} {fault}", hotkey.name)));
            }
        }
        Ok(())
    }
}
