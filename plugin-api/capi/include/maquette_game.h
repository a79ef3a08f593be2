// Loads a Maquette level into a game and runs its logic, for C11, C++17 and LuaJIT. Licence: MIT OR Apache-2.0.
// It is generated from the crate maquette-capi, so do not edit it.
//
// The rules, which hold for everything here:
//
// - A function that fails returns a negative status or null, and `mqg_error` says why. A null pointer is such a
//   failure, unless the function allows it. Nothing unwinds into the game.
// - Text is UTF-8 and ends with a zero byte. What the game passes in is copied before the call returns.
// - What a game's functions give out stays valid until its next `mqg_due`, `mqg_tick` or `mqg_close`.
// - A struct that starts with `size` may grow at its end. Zero it and set `size`, even if the library is to fill it.
// - Later versions may add kinds of event, statuses and flags. Pass over those that you do not know.
// - Space is right-handed with Y up, in metres.
// - A game may be used by any thread, but by one at a time.

#ifndef MAQUETTE_GAME_H
#define MAQUETTE_GAME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// BEGIN: from here to the line that starts with END there is no macro, so `ffi.cdef` can read it.

// A file that the game's reader is filling.
typedef struct MqgFile MqgFile;

// A level that is running.
typedef struct MqgGame MqgGame;

// How a call went. Negative is a failure.
typedef int32_t MqgStatus;
enum {
    // Done, or yes.
    MQG_OK = 0,
    // No failure, but nothing to give: no such object or property, or no more events.
    MQG_NOTHING = 1,
    // The call broke a rule: a null pointer, bad UTF-8, an unknown kind, or a `size` that is not set.
    MQG_MISUSE = -1,
    // A file is missing, or could not be read.
    MQG_UNREADABLE = -2,
    // A file is damaged, past a limit, or not what it should be.
    MQG_BAD_FILE = -3,
    // A file is in a newer version of its format.
    MQG_NEWER_FILE = -4,
    // A pack of nodes could not be added.
    MQG_BAD_PACK = -5,
    // The object has gone, or its property cannot hold the value.
    MQG_REFUSED = -6,
    // The library has a bug. The game that it happened in can only be closed.
    MQG_PANICKED = -7,
};

// What has happened.
typedef uint32_t MqgEventKind;
enum {
    // A level has begun, so forget every object. Each of the new level's follows as created.
    MQG_EVENT_STARTED = 1,
    // `object` has appeared. A parent comes before its children.
    MQG_EVENT_CREATED = 2,
    // `object` has gone. Children come before their parent.
    MQG_EVENT_REMOVED = 3,
    // Logic, or the live link, has changed the property `name` of `object`.
    MQG_EVENT_CHANGED = 4,
    // The same, where only the game or a recording has.
    MQG_EVENT_WRITTEN = 5,
    // The node `object` asks for the effect `name`, such as `sound`. `value` is a map of its details.
    MQG_EVENT_EFFECT = 6,
    // Something is wrong with the level, and the game goes on. `value` is the message, and `object` is at fault, or none.
    MQG_EVENT_PROBLEM = 7,
};

// Names an object, in the editor and in the game alike. A `run` of zero means no object.
typedef struct MqgId {
    uint64_t run;
    uint64_t serial;
} MqgId;

// What a value holds, and in which of its fields.
typedef uint32_t MqgKind;
enum {
    // No value.
    MQG_KIND_NONE = 0,
    // In `whole`, as 0 or 1. The library gives it in `numbers[0]` too.
    MQG_KIND_BOOL = 1,
    // In `whole`. The library gives it in `numbers[0]` too.
    MQG_KIND_INT = 2,
    // In `numbers[0]`. Every number is finite.
    MQG_KIND_NUMBER = 3,
    // In `text`, of `length` bytes. Coming from the game, a `length` of zero means up to the zero byte.
    MQG_KIND_TEXT = 4,
    // In `numbers`: x, y.
    MQG_KIND_VEC2 = 5,
    // In `numbers`: x, y, z.
    MQG_KIND_VEC3 = 6,
    // In `numbers`: x, y, z, w.
    MQG_KIND_QUAT = 7,
    // In `numbers`: sRGB red, green, blue and alpha, from 0 to 1.
    MQG_KIND_COLOUR = 8,
    // In `object`, which may be none.
    MQG_KIND_OBJECT = 9,
    // As text is: a file for `mqg_asset_path`, a name such as `builtin:cube`, or empty for none.
    MQG_KIND_ASSET = 10,
    // In `items`, of which there are `length`.
    MQG_KIND_LIST = 11,
    // As a list is, and each item has a `name`.
    MQG_KIND_MAP = 12,
    // Bulk data, which the game can only read. `whole` is its element size, and each of its `items` is a chunk: `length`
    // bytes in `text`, at the place in `numbers`.
    MQG_KIND_BLOB = 13,
};

// A value of any kind. In one from the library, `text` and `name` are never null, and unused numbers are zero.
// There will be no other kinds, so it has no `size`.
typedef struct MqgValue {
    MqgKind kind;
    int64_t whole;
    double numbers[4];
    struct MqgId object;
    const char *text;
    const struct MqgValue *items;
    size_t length;
    // Of an item of a map.
    const char *name;
} MqgValue;

// Something for the game to act on. Its object may have been removed since.
typedef struct MqgEvent {
    uint32_t size;
    MqgEventKind kind;
    struct MqgId object;
    // Never null.
    const char *name;
    struct MqgValue value;
} MqgEvent;

// What the game has to tell.
typedef uint32_t MqgInputKind;
enum {
    // The key `name` went down. Keys are named as `W`, `1`, `Space`, `Enter` and `ArrowUp` are, in any case.
    MQG_INPUT_PRESS = 1,
    // The key `name` came up.
    MQG_INPUT_RELEASE = 2,
    // The control `name`, such as a stick, is at `value.numbers[0]` until the next.
    MQG_INPUT_AXIS = 3,
    // `other` entered the trigger `object`.
    MQG_INPUT_ENTER = 4,
    // `other` left the trigger `object`.
    MQG_INPUT_LEAVE = 5,
    // `object` was used by `other`, which may be none.
    MQG_INPUT_USE = 6,
    // The HUD button `object` was clicked.
    MQG_INPUT_CLICK = 7,
    // The game has removed `object`.
    MQG_INPUT_REMOVE = 8,
    // The message `name`, for `object` or else for everyone, from `other` or nobody. With no `value` it carries true.
    MQG_INPUT_MESSAGE = 9,
    // Time and timers are to stop.
    MQG_INPUT_PAUSE = 10,
    // They are to go on.
    MQG_INPUT_RESUME = 11,
};

// Something for logic to hear. Its kind says which fields count.
typedef struct MqgInput {
    uint32_t size;
    MqgInputKind kind;
    struct MqgId object;
    struct MqgId other;
    const char *name;
    struct MqgValue value;
} MqgInput;

// What `mqg_object` gives. Its pose is in the world, whatever it is inside.
typedef struct MqgObject {
    uint32_t size;
    // The version of its type.
    uint32_t version;
    // Such as `core.mesh`.
    const char *type_id;
    // It may be empty.
    const char *name;
    struct MqgId parent;
    double position[3];
    // x, y, z, w.
    double rotation[4];
    double scale[3];
} MqgObject;

// What a game keeps as it runs.
typedef uint32_t MqgOpenFlags;
enum {
    // A trace, for `mqg_take_trace`.
    MQG_OPEN_TRACE = 1,
    // All that comes in, for `mqg_recording`. A recording is of one level, so leaving that ends the game.
    MQG_OPEN_RECORD = 2,
    // A live link to the editor, if that is what started the game. `mqg_due` and `mqg_tick` take its edits, which come as
    // ordinary events. Without this the library never opens a socket, so leave it out of a game that you ship.
    MQG_OPEN_LIVE_LINK = 4,
};

// How to open a level. Zero is the default for everything but `size`.
typedef struct MqgOptions {
    uint32_t size;
    MqgOpenFlags flags;
    // Where logic's random numbers start.
    uint64_t seed;
    // A recording's file to replay, with its own seed, as `maquette play --inputs` does.
    const char *replay;
    // The paths of plugins' libraries, to take nodes and actors from. They are the files that the editor loads.
    const char *const *packs;
    size_t pack_count;
    // The same for plugins that are linked into the game: what each one's `maquette_plugin` function returns.
    const void *const *plugins;
    size_t plugin_count;
    // Reads scenes, prefabs, recordings and the files that nodes ask for, in place of the disk, until the game is
    // closed. It gives the file to `mqg_file_append` and returns `MQG_OK`, or else returns `MQG_UNREADABLE`. It may call
    // nothing else here.
    MqgStatus (*read)(void *user, const char *path, struct MqgFile *file);
    // The first argument of `read`.
    void *user;
} MqgOptions;

// How a game stands.
typedef uint32_t MqgStateFlags;
enum {
    // Logic has ended it, so a tick does nothing.
    MQG_STATE_OVER = 1,
    // Time and timers have stopped, and so should the game's physics. Keys, clicks and messages still arrive.
    MQG_STATE_PAUSED = 2,
    // A recording is being fed in.
    MQG_STATE_REPLAYING = 4,
    // That recording stands in for the player and for physics, so the game's own inputs and writes are dropped.
    MQG_STATE_RECORDING_IN_CHARGE = 8,
    // The live link is open.
    MQG_STATE_LINKED = 16,
};

// What `mqg_state` gives.
typedef struct MqgState {
    uint32_t size;
    MqgStateFlags flags;
    // Since the level began.
    uint64_t ticks;
    // The same in seconds, without pauses.
    double time;
    // The level's player start. If it has none, one is added at the origin, except for a replay.
    struct MqgId player;
} MqgState;

// Takes the oldest event, or returns `MQG_NOTHING`. Events wait until they are taken, so take them all on each frame.
MqgStatus mqg_next_event(struct MqgGame *game, struct MqgEvent *event);

// Queues an input for the next tick.
MqgStatus mqg_input(struct MqgGame *game, const struct MqgInput *input);

// Gives 1 for a key that is down, or else the value of the axis of that name, or 0. Drive the character from these,
// and a recording of the controls drives it too.
MqgStatus mqg_control(struct MqgGame *game, const char *name, double *value);

// Gives every object inside one, or in the level if `inside` is none. Each comes before its children.
MqgStatus mqg_objects(struct MqgGame *game, struct MqgId inside, const struct MqgId **ids, size_t *count);

// Gives the first object of this name, or returns `MQG_NOTHING`.
MqgStatus mqg_find(struct MqgGame *game, const char *name, struct MqgId *id);

// Describes an object, or returns `MQG_NOTHING` if it has gone.
MqgStatus mqg_object(struct MqgGame *game, struct MqgId id, struct MqgObject *object);

// Gives a property, or its type's default. Where there is neither, it gives no value and returns `MQG_NOTHING`.
MqgStatus mqg_get(struct MqgGame *game, struct MqgId id, const char *name, struct MqgValue *value);

// Gives all of an object's properties as a map, defaults included, or returns `MQG_NOTHING` if it has gone.
MqgStatus mqg_properties(struct MqgGame *game, struct MqgId id, struct MqgValue *map);

// Writes a property at once, or adds it. `position`, `rotation` and `scale` are relative to the parent.
MqgStatus mqg_set(struct MqgGame *game, struct MqgId id, const char *name, const struct MqgValue *value);

// Puts an object at a place in the world, whatever it is inside.
MqgStatus mqg_move_to(struct MqgGame *game, struct MqgId id, double x, double y, double z);

// Asks a query about an object, such as the `height` of terrain. `arguments` is a map, or null. Where nothing answers,
// or there is nothing to say, it gives no value and returns `MQG_NOTHING`.
MqgStatus mqg_ask(struct MqgGame *game,
                  struct MqgId id,
                  const char *query,
                  const struct MqgValue *arguments,
                  struct MqgValue *answer);

// Loads a level in any of the three formats, with its prefabs, and starts its logic. `options` may be null.
MqgStatus mqg_open(const char *path, const struct MqgOptions *options, struct MqgGame **game);

// Ends a game, and frees all that it has given out. `game` may be null.
MqgStatus mqg_close(struct MqgGame *game);

// Adds bytes to the end of the file that `read` was asked for.
MqgStatus mqg_file_append(struct MqgFile *file, const void *bytes, size_t length);

// How many times to call `mqg_tick`, now that `seconds` more have passed, or a negative status. It catches up on at
// most a quarter of a second.
int32_t mqg_due(struct MqgGame *game, double seconds);

// Runs logic for a sixtieth of a second.
MqgStatus mqg_tick(struct MqgGame *game);

// Says how a game stands.
MqgStatus mqg_state(struct MqgGame *game, struct MqgState *state);

// The lines of the trace since the last call, with `MQG_OPEN_TRACE`.
const char *mqg_take_trace(struct MqgGame *game);

// The text of a recording of the run so far, with `MQG_OPEN_RECORD`.
const char *mqg_recording(struct MqgGame *game);

// The file that an asset names, without any fragment. It is empty for no asset, or one such as `builtin:cube`.
const char *mqg_asset_path(struct MqgGame *game, const char *asset);

// Why this thread's last failure happened. It is never null, and is valid until the next failure.
const char *mqg_error(void);

// The library's version of this header: 1, and one more whenever something is added.
uint32_t mqg_version(void);

// The item of a map that has this name. It is never null: where there is none, it is a value of no kind.
const struct MqgValue *mqg_entry(const struct MqgValue *map, const char *name);

// END

#ifdef __cplusplus
}
#endif

#endif
