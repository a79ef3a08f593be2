// The plugin's descriptor, contexts, statuses, text and ids.

#ifndef MAQUETTE_BASE_H
#define MAQUETTE_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Changes only if old plugins could no longer work.
#define MQ_ABI_VERSION 1

// How a call went. Negative is a failure, whose message the context holds.
typedef int32_t MqStatus;
// Done, or yes.
#define MQ_OK 0
// No failure, but nothing to give: no such property, no hit, not handled, or no.
#define MQ_NOTHING 1
// It could not be done.
#define MQ_FAILED -1
// The call broke a rule of the ABI: a null pointer, bad UTF-8, or a function that this context does not allow.
#define MQ_MISUSE -2
// The callee caught a panic or an exception. A plugin that returns this is quarantined.
#define MQ_PANICKED -3

// UTF-8, not terminated.
typedef struct MqText {
    const char *ptr;
    size_t len;
} MqText;

// An array of texts. Here and in the other slices, `len` counts items.
typedef struct MqTexts {
    const struct MqText *ptr;
    size_t len;
} MqTexts;

typedef struct MqBytes {
    const uint8_t *ptr;
    size_t len;
} MqBytes;

// Names an object. A `run` of zero means no object, or the root of the scene.
typedef struct MqId {
    uint64_t run;
    uint64_t serial;
} MqId;

typedef struct MqIds {
    const struct MqId *ptr;
    size_t len;
} MqIds;

// Receives ids, in one or more batches.
typedef struct MqIdSink {
    void *user;
    void (*put)(void *user, struct MqIds ids);
} MqIdSink;

// The first argument of every function in a table. Only the editor makes one.
typedef struct MqContext {
    // The table with this name, such as `mq.objects/1`, or null if this editor has none. Any thread.
    const void *(*table)(struct MqContext *ctx, struct MqText name);
} MqContext;

// A function of the plugin's that takes only a context.
typedef struct MqCallback {
    void *user;
    MqStatus (*call)(void *user, struct MqContext *ctx);
} MqCallback;

// What a library's `maquette_plugin` function returns. It must stay valid while the library is loaded.
typedef struct MqPlugin {
    uint32_t size;
    // `MQ_ABI_VERSION`.
    uint32_t abi_version;
    // Unique among plugins, such as `dungeon` or `core.objects`.
    struct MqText id;
    // For people, such as `1.2.0`.
    struct MqText version;
    // The ids of plugins that must be started first.
    struct MqTexts dependencies;
    // Says what the plugin adds, through `mq.registry/1`. If it fails, nothing is added.
    MqStatus (*start)(struct MqContext *ctx);
} MqPlugin;

#ifdef __cplusplus
}
#endif

#endif
