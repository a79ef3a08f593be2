// Reading the open scene.

#ifndef MAQUETTE_OBJECTS_H
#define MAQUETTE_OBJECTS_H

#include "base.h"
#include "property.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// What `position`, `rotation` and `scale` are relative to. Other properties are the same in both.
typedef uint32_t MqSpace;
#define MQ_SPACE_LOCAL 0
#define MQ_SPACE_WORLD 1

#define MQ_OBJECT_SELECTED (1 << 0)
// No running plugin understands it. Its values are kept as they are.
#define MQ_OBJECT_PLACEHOLDER (1 << 1)
// It is not drawn: it, a parent or its layer has `editor_hidden`, or its class is hidden, or others are isolated.
#define MQ_OBJECT_HIDDEN (1 << 2)
// It cannot be picked or moved: it, a parent or its layer has `editor_locked`.
#define MQ_OBJECT_LOCKED (1 << 3)
// It shows the prefab that its `instance_of` names.
#define MQ_OBJECT_INSTANCE (1 << 4)
// It comes from a prefab. Setting a property overrides it, and resetting reverts it. It cannot be moved in the tree,
// duplicated, retyped or given children.
#define MQ_OBJECT_PART (1 << 5)
// It is a part with an override, or an instance with such a part.
#define MQ_OBJECT_OVERRIDDEN (1 << 6)

typedef struct MqObjectInfo {
    uint32_t size;
    // `MQ_OBJECT_` bits.
    uint32_t flags;
    struct MqText type_id;
    struct MqText type_label;
    struct MqText icon;
    // All zero for the theme's colour.
    double colour[4];
    struct MqId parent;
    size_t child_count;
    // The value of its property that has `MQ_PROPERTY_CLASSIFIES`, or empty.
    struct MqText class_name;
} MqObjectInfo;

typedef struct MqObjectInfoSink {
    void *user;
    void (*put)(void *user, const struct MqObjectInfo *info);
} MqObjectInfoSink;

typedef struct MqPropertySink {
    void *user;
    void (*put)(void *user, const struct MqProperty *property);
} MqPropertySink;

// `mq.objects/1`. Main thread. Each function gives `MQ_NOTHING` for an object that does not exist.
typedef struct MqObjectsTable {
    uint32_t size;
    // Gives a property's value, or `MQ_NOTHING` if the object has none of that name and kind.
    MqStatus (*get)(struct MqContext *ctx,
                    struct MqId id,
                    struct MqText name,
                    MqKind kind,
                    MqSpace space,
                    struct MqValueSink sink);
    // Gives its type, its place in the tree and its state.
    MqStatus (*info)(struct MqContext *ctx, struct MqId id, struct MqObjectInfoSink sink);
    // Lists the declared properties in their order, then each component with its members, then the custom ones.
    MqStatus (*properties)(struct MqContext *ctx, struct MqId id, struct MqPropertySink sink);
    // `MQ_OK` if the object has an ability, such as `move`.
    MqStatus (*supports)(struct MqContext *ctx, struct MqId id, struct MqText ability);
    // The children of an object or of the root, in order.
    MqStatus (*children)(struct MqContext *ctx, struct MqId parent, struct MqIdSink sink);
    // Everything inside an object or the root, each before its children.
    MqStatus (*descendants)(struct MqContext *ctx, struct MqId parent, struct MqIdSink sink);
    // The selected objects, with the most recently selected last.
    MqStatus (*selection)(struct MqContext *ctx, struct MqIdSink sink);
    // The selected objects that are not inside another selected one: those that a gizmo moves.
    MqStatus (*selection_roots)(struct MqContext *ctx, struct MqIdSink sink);
    // Gives the values that the object has other than its type's defaults, as one map. It asks no plugin.
    MqStatus (*stored_values)(struct MqContext *ctx, struct MqId id, struct MqValueSink sink);
    // Describes each type that the Create menu lists, as an object of it would be.
    MqStatus (*types)(struct MqContext *ctx, struct MqObjectInfoSink sink);
    // Fills `revision` with a number that differs whenever the object, anything inside it or an image file does. It
    // is never used again, so what was read from the object can be kept under it.
    MqStatus (*revision)(struct MqContext *ctx, struct MqId id, uint64_t *revision);
} MqObjectsTable;

#define MQ_OBJECTS_TABLE "mq.objects/1"

// That table, or null if the editor has none.
static inline const MqObjectsTable *mq_objects_table(MqContext *ctx) {
    MqText name = {MQ_OBJECTS_TABLE, sizeof MQ_OBJECTS_TABLE - 1};
    return (const MqObjectsTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
