// Hearing what has changed.

#ifndef MAQUETTE_CHANGES_H
#define MAQUETTE_CHANGES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Another scene is open, or types have come or gone: read everything again. The lists are empty.
#define MQ_CHANGES_RESET (1 << 0)
#define MQ_CHANGES_SELECTION (1 << 1)

// A property that has a new value.
typedef struct MqChange {
    struct MqId id;
    // The property, or empty if any may have changed.
    struct MqText name;
} MqChange;

// All that has happened since the last call, whatever the cause, with each thing listed once.
typedef struct MqChanges {
    uint32_t size;
    // `MQ_CHANGES_` bits.
    uint32_t flags;
    struct MqIds created;
    struct MqIds deleted;
    // Objects with a new parent or a new place among their siblings.
    struct MqIds moved;
    const struct MqChange *changed;
    size_t changed_count;
} MqChanges;

// Hears of changes to the scene and the selection.
typedef struct MqListener {
    uint32_t size;
    void *user;
    // Called after edits, never during one. May not edit.
    MqStatus (*changed)(void *user, struct MqContext *ctx, const struct MqChanges *changes);
} MqListener;

#ifdef __cplusplus
}
#endif

#endif
