// Commands.

#ifndef MAQUETTE_COMMAND_H
#define MAQUETTE_COMMAND_H

#include "base.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// It also has a button above the viewport.
#define MQ_COMMAND_TOOLBAR (1 << 0)
// Run from the window with no arguments, it first asks for a folder, and gets it as the argument `path`.
#define MQ_COMMAND_ASKS_FOLDER (1 << 1)
// The same, for a file to read.
#define MQ_COMMAND_ASKS_FILE (1 << 2)
// As `MQ_COMMAND_ASKS_FILE`, for a file to write. The designer has agreed to replace one that exists.
#define MQ_COMMAND_ASKS_NEW_FILE (1 << 3)
// It builds the scene that the window starts with when it is given no file.
#define MQ_COMMAND_STARTUP (1 << 4)
// It does nothing without arguments, so it is left out of the palette and can have no shortcut.
#define MQ_COMMAND_NEEDS_ARGUMENTS (1 << 5)
// While it is enabled its shortcut comes before any other's, but for those of the tool in hand.
#define MQ_COMMAND_BORROWS_SHORTCUT (1 << 6)
// The editor opens an untitled scene, and runs it in that.
#define MQ_COMMAND_STARTS_SCENE (1 << 7)
// It is a template for new projects. The editor makes the folder in the argument `path` a project, runs it in the
// first scene, and saves that. The window asks for the folder, and offers the command on its welcome screen.
#define MQ_COMMAND_STARTS_PROJECT (1 << 8)

#define MQ_COMMAND_STATE_DISABLED (1 << 0)
#define MQ_COMMAND_STATE_CHECKED (1 << 1)

// Something that the designer, a script or another plugin can run, by its id.
typedef struct MqCommand {
    uint32_t size;
    // `MQ_COMMAND_` bits.
    uint32_t flags;
    // Such as `dungeon.add_torches`.
    struct MqText id;
    struct MqText label;
    // Where it is listed, such as `Edit` or `Create/Lights`. Empty for nowhere.
    struct MqText menu;
    // The name of a Phosphor icon.
    struct MqText icon;
    // Such as `W` or `Ctrl+Shift+D`. Ctrl is Cmd on a Mac.
    struct MqText shortcut;
    struct MqText help;
    void *user;
    // Runs as one transaction. `arguments` is a map, which may be empty.
    MqStatus (*run)(void *user, struct MqContext *ctx, const struct MqValue *arguments);
    // Optional. Sets `MQ_COMMAND_STATE_` bits, whenever the command is shown. May not edit.
    MqStatus (*state)(void *user, struct MqContext *ctx, uint32_t *state);
    // If not empty, the id of a modal tool. The command is enabled only while that is in hand, and then its shortcut
    // comes before any other's.
    struct MqText tool;
    // Its group in the menu, such as `selection`, which other plugins may share. Empty for the plugin's own.
    struct MqText section;
    // What it takes to enable it, such as `two selected objects`. It is shown after `Needs` while it is disabled.
    struct MqText needs;
} MqCommand;

#ifdef __cplusplus
}
#endif

#endif
