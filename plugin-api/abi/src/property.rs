//! How a plugin describes a property.

use crate::{MqText, MqTexts, MqValue};

/// The type's `get` supplies it, and it is never stored.
pub const MQ_PROPERTY_COMPUTED: u32 = 1 << 0;
/// It is left out of the properties panel.
pub const MQ_PROPERTY_HIDDEN: u32 = 1 << 1;
/// Dropping an asset of `asset_kind` into a viewport creates an object of this type with the asset here.
pub const MQ_PROPERTY_TAKES_DROPS: u32 = 1 << 2;
/// `min` and `max` bound a number, or each number of a vector. Either may be infinite.
pub const MQ_PROPERTY_RANGED: u32 = 1 << 3;
/// Set by the editor when it lists an object's properties: the object has a value of its own. On a part of a prefab,
/// that is an override.
pub const MQ_PROPERTY_STORED: u32 = 1 << 4;
/// Set by the editor when it lists an object's properties: the type does not declare this one.
pub const MQ_PROPERTY_CUSTOM: u32 = 1 << 5;
/// Set by the editor when it lists an object's properties: this one marks a component, whose label is its `help` and
/// whose members follow it.
pub const MQ_PROPERTY_COMPONENT: u32 = 1 << 6;
/// Its text divides the type into classes, such as a volume's `trigger` and `water`, which are shown, hidden and
/// grouped apart.
pub const MQ_PROPERTY_CLASSIFIES: u32 = 1 << 7;
/// The objects that it refers to may be deleted, and the editor does not report that as a problem.
pub const MQ_PROPERTY_WEAK: u32 = 1 << 8;
/// It refers to a sibling, and deleting that in the editor deletes this object too, as a node takes its wires.
pub const MQ_PROPERTY_TIED: u32 = 1 << 9;
/// Other values are measured by it, as heights are by a resolution, and the type's `set` restates them. If one side of
/// a merge changes it, the editor sets it on the other side too.
pub const MQ_PROPERTY_MEASURES: u32 = 1 << 10;
/// It tells the object from its siblings of the same type. If both sides of a merge add one with the same values in all
/// such properties, they have added the same object.
pub const MQ_PROPERTY_IDENTIFIES: u32 = 1 << 11;

/// Declares a property of a type. It also serves for a setting, a pin or an option of an exporter.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqProperty {
    pub size: u32,
    /// `MQ_PROPERTY_` bits.
    pub flags: u32,
    pub name: MqText,
    /// Its kind is the property's kind.
    pub default_value: MqValue,
    pub help: MqText,
    pub unit: MqText,
    pub min: f64,
    pub max: f64,
    /// If not empty, the only texts allowed.
    pub choices: MqTexts,
    /// For an asset, what it must be, such as `model`.
    pub asset_kind: MqText,
    /// The id of an `MqPropertyEditor` to use instead of the usual editor for its kind.
    pub editor: MqText,
    /// If not empty, the name of a text property of the same type. This one is hidden unless that is one of `shown_for`.
    pub shown_when: MqText,
    pub shown_for: MqTexts,
}
