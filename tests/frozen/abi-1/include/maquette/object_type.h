// How a plugin describes a type of object.

#ifndef MAQUETTE_OBJECT_TYPE_H
#define MAQUETTE_OBJECT_TYPE_H

#include "base.h"
#include "draw.h"
#include "property.h"
#include "space.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// An object, as its own type sees it.
typedef struct MqObject {
    struct MqId id;
    // What the type's `open` made for this object, or null.
    void *cache;
} MqObject;

// It is left out of the Create menu.
#define MQ_TYPE_HIDDEN (1 << 0)

// A type of object. Every function is optional.
typedef struct MqType {
    uint32_t size;
    // `MQ_TYPE_` bits.
    uint32_t flags;
    // Such as `dungeon.door`.
    struct MqText id;
    // From 1. Raise it when stored values need `migrate`.
    uint32_t version;
    // Ids that this type had before. Objects saved with one become this type.
    struct MqTexts former_ids;
    // Its name for people. If it is empty, `dungeon.trap_door` is `Trap door`.
    struct MqText label;
    // One sentence on what it is for.
    struct MqText help;
    // The name of a Phosphor icon.
    struct MqText icon;
    // sRGB and alpha, for the icon. All zero for the theme's colour.
    double colour[4];
    // In the order to show them. Every type also has `name`.
    const struct MqProperty *properties;
    size_t property_count;
    // What tools may do with its objects, such as `move`, `rotate` and `scale`. `docs/abi.md` lists those that the
    // stock tools ask for. Start one of your own with your plugin's id.
    struct MqTexts abilities;
    // The first argument of each function below.
    void *user;
    // Makes a cache of the type's own for an object, on first need. It is closed when the record changes, or at any
    // other time. Closing and reopening it must be unobservable. May not edit.
    MqStatus (*open)(void *user, struct MqContext *ctx, struct MqId id, void **cache);
    // Frees what `open` made.
    MqStatus (*close)(void *user, void *cache);
    // Gives a computed property. May not edit.
    MqStatus (*get)(void *user,
                    struct MqContext *ctx,
                    struct MqObject object,
                    struct MqText name,
                    struct MqValueSink sink);
    // Sees each `set`, with the value in local space and of the declared kind. `MQ_NOTHING` lets the editor store it,
    // a failure vetoes it, and `MQ_OK` says that the type has done the storing. Undo and loading never call it.
    MqStatus (*set)(void *user,
                    struct MqContext *ctx,
                    struct MqObject object,
                    struct MqText name,
                    const struct MqValue *value);
    // Describes the object through `mq.draw/1`, and may not edit. It is called again when one of its
    // properties changes, other than position, rotation and scale. If it reads another object, a list of children or
    // anything in world space, it is also called again when that changes or moves.
    MqStatus (*visuals)(void *user, struct MqContext *ctx, struct MqObject object);
    // Asked about each of `abilities`: `MQ_NOTHING` withholds it from this object. May not edit.
    MqStatus (*supports)(void *user, struct MqContext *ctx, struct MqObject object, struct MqText ability);
    // Brings an object saved at `from_version` up to date with `store`. Defaults that have changed since are already
    // stored on it. If this fails the object stays as it was saved, as a placeholder.
    MqStatus (*migrate)(void *user, struct MqContext *ctx, struct MqId id, uint32_t from_version);
    // Takes an asset, such as a material, that was dropped on the object at `hit`. With `MQ_NOTHING`, or without this
    // function, the asset goes to the object's first property of that kind of asset.
    MqStatus (*dropped)(void *user,
                        struct MqContext *ctx,
                        struct MqObject object,
                        struct MqText asset,
                        const struct MqHit *hit);
    // Describes what depends on the view, through `mq.draw/1` and mostly as pieces. A null `sight` asks for everything,
    // at full detail. It is called again as `visuals` is, and when the object or the view moves.
    // `MQ_NOTHING` says that what it has described is the same for every view. May not edit.
    MqStatus (*scenery)(void *user, struct MqContext *ctx, struct MqObject object, const struct MqSight *sight);
    // Writes the least and then the greatest corner of its scenery, in its own space. It is called with `visuals`.
    // Without it, all the scenery is built to be measured.
    MqStatus (*bounds)(void *user, struct MqContext *ctx, struct MqObject object, double *out);
    // Writes the first point of its scenery along a ray, and then the normal there, or gives `MQ_NOTHING`. `ray` is
    // an origin and then a direction. All are in its own space. Without it, all the scenery is built to be searched.
    MqStatus (*cast)(void *user, struct MqContext *ctx, struct MqObject object, const double *ray, double *out);
} MqType;

#ifdef __cplusplus
}
#endif

#endif
