// What a plugin adds to the editor when it starts.

#ifndef MAQUETTE_REGISTRY_H
#define MAQUETTE_REGISTRY_H

#include "base.h"
#include "changes.h"
#include "command.h"
#include "editor.h"
#include "format.h"
#include "loader.h"
#include "object_type.h"
#include "pack.h"
#include "play.h"
#include "property.h"
#include "tool.h"
#include "ui.h"
#include "value.h"
#include "window.h"

#ifdef __cplusplus
extern "C" {
#endif

// `mq.registry/1`. Only in a plugin's `start`. The editor copies each struct and its texts, and keeps `user`.
typedef struct MqRegistryTable {
    uint32_t size;
    MqStatus (*add_type)(struct MqContext *ctx, const struct MqType *object_type);
    MqStatus (*add_command)(struct MqContext *ctx, const struct MqCommand *command);
    MqStatus (*add_window)(struct MqContext *ctx, const struct MqWindow *window);
    MqStatus (*add_tool)(struct MqContext *ctx, const struct MqTool *tool);
    MqStatus (*add_format)(struct MqContext *ctx, const struct MqFormat *format);
    MqStatus (*add_loader)(struct MqContext *ctx, const struct MqLoader *loader);
    MqStatus (*add_listener)(struct MqContext *ctx, const struct MqListener *listener);
    MqStatus (*add_check)(struct MqContext *ctx, const struct MqCheck *check);
    // Adds a group of properties that a designer can add to any object. It is described as a type is, and its
    // functions are called for each object that has it. On an object, and in those functions, its property `max` is
    // called `ID/max`. Setting the property `+ID` adds it to an object, and resetting that removes it.
    MqStatus (*add_component)(struct MqContext *ctx, const struct MqType *component);
    MqStatus (*add_property_editor)(struct MqContext *ctx, const struct MqPropertyEditor *editor);
    // Puts a setting, such as `dungeon.show_hints`, on the options page, and gives it a kind and a default.
    MqStatus (*add_setting)(struct MqContext *ctx, const struct MqProperty *setting);
    // Gives the absolute path of the project's folder as text, or `MQ_NOTHING` outside a project. A plugin that asks
    // is started again for each project.
    MqStatus (*project_folder)(struct MqContext *ctx, struct MqValueSink sink);
    // Has the plugin started again when a file changes, appears or goes. If that fails, what it added before stays.
    MqStatus (*restart_on_change)(struct MqContext *ctx, struct MqText path);
    // Calls `stop` when what this `start` added is unloaded or replaced, which is the time to end any thread. When
    // it is replaced, its successor has already started. May not edit.
    MqStatus (*on_stop)(struct MqContext *ctx, struct MqCallback stop);
    // Gives the absolute path of the folder of the user's settings as text. The folder may not exist yet.
    MqStatus (*settings_folder)(struct MqContext *ctx, struct MqValueSink sink);
    // Adds a system to play mode.
    MqStatus (*add_system)(struct MqContext *ctx, const struct MqSystem *system);
    // Adds nodes and actors to logic. Each node is also a type of object, whose properties are its inputs.
    MqStatus (*add_pack)(struct MqContext *ctx, const struct MqPack *pack);
} MqRegistryTable;

#define MQ_REGISTRY_TABLE "mq.registry/1"

// That table, or null if the editor has none.
static inline const MqRegistryTable *mq_registry_table(MqContext *ctx) {
    MqText name = {MQ_REGISTRY_TABLE, sizeof MQ_REGISTRY_TABLE - 1};
    return (const MqRegistryTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
