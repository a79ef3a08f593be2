// Running commands, settings, the paths of assets, and checks for problems.

#ifndef MAQUETTE_EDITOR_H
#define MAQUETTE_EDITOR_H

#include "base.h"
#include "log.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// Something wrong with the scene.
typedef struct MqProblem {
    uint32_t size;
    MqLevel level;
    // The object that it is about, if any.
    struct MqId object;
    // The id of the check that found it.
    struct MqText check;
    struct MqText message;
    // What would mend it, as a list of maps with `label`, `command` and `arguments`. Null or empty for nothing.
    const struct MqValue *fixes;
} MqProblem;

typedef struct MqProblemSink {
    void *user;
    void (*put)(void *user, const struct MqProblem *problem);
} MqProblemSink;

// Looks for problems, for the Problems panel and `maquette check`.
typedef struct MqCheck {
    uint32_t size;
    struct MqText id;
    // Looks at the scene and calls `report`. May not edit.
    struct MqCallback run;
} MqCheck;

// `mq.editor/1`. Main thread.
typedef struct MqEditorTable {
    uint32_t size;
    // Runs a command, such as `edit.delete` or `view.frame`. `arguments` is a map, or null. Needs a context that may
    // edit.
    MqStatus (*run_command)(struct MqContext *ctx, struct MqText id, const struct MqValue *arguments);
    // `MQ_OK` if there is a command with this id, and else `MQ_NOTHING`.
    MqStatus (*has_command)(struct MqContext *ctx, struct MqText id);
    // Gives one of the user's settings, which last between runs, or `MQ_NOTHING` if it is not set.
    MqStatus (*setting)(struct MqContext *ctx, struct MqText name, struct MqValueSink sink);
    // Stores a bool, a number, a text, or a list or map of those. Null removes the setting. One whose name starts
    // with `~` lasts only for this run, and may hold any value. Start your own names with your plugin's id.
    // `docs/abi.md` lists those that are shared, such as `~assets.chosen`.
    MqStatus (*set_setting)(struct MqContext *ctx, struct MqText name, const struct MqValue *value);
    // Gives the absolute path of the scene's file as text, or `MQ_NOTHING` while it is untitled.
    MqStatus (*scene_path)(struct MqContext *ctx, struct MqValueSink sink);
    // Gives the absolute path of the file that an asset reference names, or `MQ_NOTHING` if it names no file.
    MqStatus (*asset_path)(struct MqContext *ctx, struct MqText asset, struct MqValueSink sink);
    // Gives the kind of asset, such as `model`, that a file of this name is, or `MQ_NOTHING` if no plugin loads it.
    MqStatus (*asset_kind)(struct MqContext *ctx, struct MqText name, struct MqValueSink sink);
    // Gives each asset that needs no file, such as `builtin:cube`.
    MqStatus (*builtin_assets)(struct MqContext *ctx, struct MqValueSink sink);
    // Runs every check on the scene.
    MqStatus (*problems)(struct MqContext *ctx, struct MqProblemSink sink);
    // Reports a problem. Only in a check.
    MqStatus (*report)(struct MqContext *ctx, MqLevel level, struct MqId object, struct MqText message);
    // Offers a quick fix for the problem that was last reported: a command, and a map of arguments or null.
    MqStatus (*offer_fix)(struct MqContext *ctx,
                          struct MqText label,
                          struct MqText command,
                          const struct MqValue *arguments);
    // Gives the id of the modal tool that is in hand as text, or `MQ_NOTHING`.
    MqStatus (*active_tool)(struct MqContext *ctx, struct MqValueSink sink);
} MqEditorTable;

#define MQ_EDITOR_TABLE "mq.editor/1"

// That table, or null if the editor has none.
static inline const MqEditorTable *mq_editor_table(MqContext *ctx) {
    MqText name = {MQ_EDITOR_TABLE, sizeof MQ_EDITOR_TABLE - 1};
    return (const MqEditorTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
