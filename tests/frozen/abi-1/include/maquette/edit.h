// Changing the open scene.

#ifndef MAQUETTE_EDIT_H
#define MAQUETTE_EDIT_H

#include "base.h"
#include "objects.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// Names a drag, stroke or slide in progress. Never zero.
typedef uint64_t MqGesture;

// `mq.edit/1`. Main thread, in a context that may edit. Outside a transaction each call is one undo step. A call
// that fails changes nothing.
typedef struct MqEditTable {
    uint32_t size;
    // Sets a property on each object, by way of its type. A property that the type does not declare becomes a
    // custom one. A null `value` resets the property to its default, or removes a custom one. An asset may be given
    // as an absolute path.
    MqStatus (*set)(struct MqContext *ctx,
                    struct MqIds ids,
                    struct MqText name,
                    const struct MqValue *value,
                    MqSpace space);
    // Writes straight to the record, or removes the value if `value` is null. For a type's `set` and `migrate`.
    MqStatus (*store)(struct MqContext *ctx, struct MqId id, struct MqText name, const struct MqValue *value);
    // Adds an object as the last child of `parent`, and sets `properties` on it. `id` may be null.
    MqStatus (*create)(struct MqContext *ctx,
                       struct MqText type_id,
                       struct MqId parent,
                       struct MqEntries properties,
                       struct MqId *id);
    // Deletes objects and everything inside them. (`delete` is a word of C++.)
    MqStatus (*remove)(struct MqContext *ctx, struct MqIds ids);
    // Copies objects and everything inside them, and gives the copies' ids in the same order. A copy that has a
    // position gets a numbered name, such as `Crate 2`.
    MqStatus (*duplicate)(struct MqContext *ctx, struct MqIds ids, struct MqIdSink sink);
    // Moves objects into `parent`, ahead of its child `before` or else last. They keep their place in the world.
    MqStatus (*reparent)(struct MqContext *ctx, struct MqIds ids, struct MqId parent, struct MqId before);
    // Changes an object's type and keeps its values.
    MqStatus (*retype)(struct MqContext *ctx, struct MqId id, struct MqText type_id, uint32_t version);
    // Replaces the selection. By itself this is no undo step.
    MqStatus (*select)(struct MqContext *ctx, struct MqIds ids);
    // Runs `body` as one undo step, and rolls all of it back if it fails. Transactions nest.
    MqStatus (*transact)(struct MqContext *ctx, struct MqText label, struct MqCallback body);
    // Starts an undo step that lasts many frames. Esc and undo cancel it, and any other edit commits it.
    MqStatus (*begin_gesture)(struct MqContext *ctx, struct MqText label, MqGesture *gesture);
    // Runs `body` as part of the gesture, or gives `MQ_NOTHING` if the gesture is over.
    MqStatus (*update_gesture)(struct MqContext *ctx, MqGesture gesture, struct MqCallback body);
    // Commits the gesture, or cancels it if `commit` is 0. `MQ_NOTHING` if it was already over.
    MqStatus (*end_gesture)(struct MqContext *ctx, MqGesture gesture, uint32_t commit);
    // Adds an object that shows an asset, of whichever type takes drops of its kind. `id` may be null.
    MqStatus (*create_from_asset)(struct MqContext *ctx, struct MqText asset, struct MqId parent, struct MqId *id);
    // Replaces or makes the file at an absolute path, at once and atomically, as part of the undo step. Null `bytes`
    // delete it. Undo leaves a file alone if someone else has changed it since.
    MqStatus (*write_file)(struct MqContext *ctx, struct MqText path, const struct MqBytes *bytes);
    // Says which command, with which map of arguments, would do the last step again. Call it when a gesture ends. A
    // command that edits is remembered without this.
    MqStatus (*set_repeat)(struct MqContext *ctx, struct MqText command, const struct MqValue *arguments);
} MqEditTable;

#define MQ_EDIT_TABLE "mq.edit/1"

// That table, or null if the editor has none.
static inline const MqEditTable *mq_edit_table(MqContext *ctx) {
    MqText name = {MQ_EDIT_TABLE, sizeof MQ_EDIT_TABLE - 1};
    return (const MqEditTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
