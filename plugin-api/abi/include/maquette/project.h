// The project's folders and assets.

#ifndef MAQUETTE_PROJECT_H
#define MAQUETTE_PROJECT_H

#include "base.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// `mq.project/1`. Main thread. Every path is absolute.
typedef struct MqProjectTable {
    uint32_t size;
    // Gives each folder that assets are looked for in, as text. The first is the project's, or the scene's if it is
    // in no project. An untitled scene in no project has none.
    MqStatus (*folders)(struct MqContext *ctx, struct MqValueSink sink);
    // Gives each asset of a kind, such as `model`, or of every kind for empty text: the built-in ones, and then those
    // in the folders.
    MqStatus (*assets)(struct MqContext *ctx, struct MqText kind, struct MqValueSink sink);
    // Fills `revision` with a number that changes whenever an asset, or what a watched folder holds, may have.
    MqStatus (*revision)(struct MqContext *ctx, uint64_t *revision);
    // Watches what is directly in a folder, until the revision next changes.
    MqStatus (*watch)(struct MqContext *ctx, struct MqText folder);
    // Gives each piece of a model that can be placed by itself, as a map with `asset` and `label`. `MQ_NOTHING` while
    // the model loads; a window is drawn again when it has.
    MqStatus (*pieces)(struct MqContext *ctx, struct MqText asset, struct MqValueSink sink);
} MqProjectTable;

#define MQ_PROJECT_TABLE "mq.project/1"

// That table, or null if the editor has none.
static inline const MqProjectTable *mq_project_table(MqContext *ctx) {
    MqText name = {MQ_PROJECT_TABLE, sizeof MQ_PROJECT_TABLE - 1};
    return (const MqProjectTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
