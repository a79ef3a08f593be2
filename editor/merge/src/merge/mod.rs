//! Three-way merge. The declarations come first, then the tree, then each object in the place that the tree gives it.

mod declarations;
mod keys;
mod object;
mod pose;
mod properties;
mod references;
mod spared;
mod tree;
mod unpacked;
mod value;

use foldhash::HashSet;
use maquette_model::conflict::{Conflict, Side};
use maquette_model::{EditError, Id, World, WorldBuilder};

use declarations::Declarations;
use references::Removals;

/// The result of [`merge`].
#[derive(Clone, Debug)]
pub struct Merged {
    /// A valid scene. Each object's conflicts, new or inherited, are in its `conflict::PROPERTY`.
    pub world: World,
    /// The conflicts that this merge found, by object id. Those that an input already held are not repeated here.
    pub conflicts: Vec<(Id, Conflict)>,
}

/// Combines what `ours` and `theirs` each did to `base`.
///
/// Where they disagree, ours is the working value. A conflict's position, rotation or scale is relative to the
/// object's working parent, and its blob or map includes whatever parts merged cleanly.
///
/// It fails only if the two together pass one of the model's limits.
pub fn merge(base: &World, ours: &World, theirs: &World) -> Result<Merged, EditError> {
    let joined = keys::join(base, ours, theirs)?;
    let (base, theirs) = joined.as_ref().map_or((base, theirs), |[base, theirs]| (base, theirs));
    let mut overrides = foldhash::HashMap::default();
    let lifted_ours = unpacked::lift(Side::Ours, [base, ours, theirs], &mut overrides)?;
    let (ours, theirs) = (&*lifted_ours, &*unpacked::lift(Side::Theirs, [base, theirs, ours], &mut overrides)?);
    let unsettled = crate::units::unsettled([base, ours, theirs]);
    let inputs = Inputs { base, ours, theirs, declarations: Declarations::merge(base, ours, theirs), unsettled };
    let removals = Removals::of(&inputs);
    let contested = removals.each_ref().map(Removals::contested);
    let (mut builder, mut conflicts) = (WorldBuilder::default(), Vec::new());
    inputs.declarations.all().try_for_each(|declaration| builder.declare(declaration.clone()))?;
    let places = tree::merge(&inputs, &removals);
    let mut spared = spared::find(&inputs, &places);
    for (id, place) in places {
        let spared = spared.remove(&id).unwrap_or_default();
        let (mut record, mut found) = object::merge(&inputs, id, place, spared).ok_or(EditError::NoObject(id))?;
        for edit in overrides.remove(&id).unwrap_or_default() {
            let default = inputs.declarations.defaults(record.type_id).and_then(|all| all.get(&edit.name()));
            found.extend(edit.make(&mut record, default));
        }
        for (removals, contested) in removals.iter().zip(&contested) {
            let own = contested[contested.partition_point(|one| one.0 < id)..].iter().take_while(|one| one.0 == id);
            found.extend(own.map(|&(_, name)| removals.restore(&mut record, name)));
        }
        object::hold(&mut record, &found);
        builder.add(record)?;
        conflicts.extend(found.into_iter().map(|conflict| (id, conflict)));
    }
    let (world, repairs) = builder.finish()?;
    debug_assert_eq!(repairs, [], "the merged tree is sound");
    conflicts.sort_by_key(|(id, _)| *id);
    Ok(Merged { world, conflicts })
}

struct Inputs<'a> {
    base: &'a World,
    ours: &'a World,
    theirs: &'a World,
    declarations: Declarations,
    /// The objects whose two sides are not in the same units.
    unsettled: HashSet<Id>,
}

/// Whichever side changed, or `None` if both did and differently.
fn three_way<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
    if ours == theirs || theirs == base { Some(ours) } else { (ours == base).then_some(theirs) }
}
