// How a plugin describes a property.

#ifndef MAQUETTE_PROPERTY_H
#define MAQUETTE_PROPERTY_H

#include "base.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// The type's `get` supplies it, and it is never stored.
#define MQ_PROPERTY_COMPUTED (1 << 0)
// It is left out of the properties panel.
#define MQ_PROPERTY_HIDDEN (1 << 1)
// Dropping an asset of `asset_kind` into a viewport creates an object of this type with the asset here.
#define MQ_PROPERTY_TAKES_DROPS (1 << 2)
// `min` and `max` bound a number, or each number of a vector. Either may be infinite.
#define MQ_PROPERTY_RANGED (1 << 3)
// Set by the editor when it lists an object's properties: the object has a value of its own. On a part of a prefab,
// that is an override.
#define MQ_PROPERTY_STORED (1 << 4)
// Set by the editor when it lists an object's properties: the type does not declare this one.
#define MQ_PROPERTY_CUSTOM (1 << 5)
// Set by the editor when it lists an object's properties: this one marks a component, whose label is its `help` and
// whose members follow it.
#define MQ_PROPERTY_COMPONENT (1 << 6)
// Its text divides the type into classes, such as a volume's `trigger` and `water`, which are shown, hidden and
// grouped apart.
#define MQ_PROPERTY_CLASSIFIES (1 << 7)
// The objects that it refers to may be deleted, and the editor does not report that as a problem.
#define MQ_PROPERTY_WEAK (1 << 8)
// It refers to a sibling, and deleting that in the editor deletes this object too, as a node takes its wires.
#define MQ_PROPERTY_TIED (1 << 9)
// Other values are measured by it, as heights are by a resolution, and the type's `set` restates them. If one side of
// a merge changes it, the editor sets it on the other side too.
#define MQ_PROPERTY_MEASURES (1 << 10)
// It tells the object from its siblings of the same type. If both sides of a merge add one with the same values in all
// such properties, they have added the same object.
#define MQ_PROPERTY_IDENTIFIES (1 << 11)

// Declares a property of a type. It also serves for a setting, a pin or an option of an exporter.
typedef struct MqProperty {
    uint32_t size;
    // `MQ_PROPERTY_` bits.
    uint32_t flags;
    struct MqText name;
    // Its kind is the property's kind.
    struct MqValue default_value;
    struct MqText help;
    struct MqText unit;
    double min;
    double max;
    // If not empty, the only texts allowed.
    struct MqTexts choices;
    // For an asset, what it must be, such as `model`.
    struct MqText asset_kind;
    // The id of an `MqPropertyEditor` to use instead of the usual editor for its kind.
    struct MqText editor;
    // If not empty, the name of a text property of the same type. This one is hidden unless that is one of `shown_for`.
    struct MqText shown_when;
    struct MqTexts shown_for;
} MqProperty;

#ifdef __cplusplus
}
#endif

#endif
