// File formats: readers and writers of records.

#ifndef MAQUETTE_FORMAT_H
#define MAQUETTE_FORMAT_H

#include "base.h"
#include "property.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// What it writes reads back exactly, so a scene can be saved in it. Without this, a file opens as an untitled import.
#define MQ_FORMAT_LOSSLESS (1 << 0)
// It is offered first for a new file.
#define MQ_FORMAT_USUAL (1 << 1)
// Its `export_scene` needs only the objects' values. Nothing is asked what it looks like, so the export lists no
// models, lights or cameras, and costs no triangles.
#define MQ_FORMAT_VALUES_ONLY (1 << 2)
// Its files are for another editor, so a copy that `export_scene` writes keeps editor-only objects and values.
#define MQ_FORMAT_FOR_EDITORS (1 << 3)
// Its `export_scene` writes again what its `read` has read, so a merge of its files may be written in it, though it is
// not lossless for every scene.
#define MQ_FORMAT_WRITES_BACK (1 << 4)

// Its functions are optional, run on any thread, perhaps several at once, and cannot reach the open scene.
typedef struct MqFormat {
    uint32_t size;
    // `MQ_FORMAT_` bits.
    uint32_t flags;
    struct MqText id;
    struct MqText label;
    // How its files' names end, in lower case, such as `.mq.json`. The first is used for new files.
    struct MqTexts endings;
    void *user;
    // Turns the file's `bytes` into records. `path` is absolute. A failure should name the place in the file.
    MqStatus (*read)(void *user, struct MqContext *ctx, struct MqText path, struct MqBytes bytes);
    // Turns the scene into bytes. The editor puts them in place only if this succeeds.
    MqStatus (*write)(void *user, struct MqContext *ctx, struct MqText path);
    // Writes the scene for a game, from `mq.export/1`. Exports use it in place of `write`.
    MqStatus (*export_scene)(void *user, struct MqContext *ctx, struct MqText path);
    // What an export target may set for `export_scene`.
    const struct MqProperty *options;
    size_t option_count;
    // Empty, or the type of object that it exists to write. Among formats with the same ending, it is then the first
    // choice for exporting a scene that has such an object, and the last for any other.
    struct MqText for_type;
} MqFormat;

// A type, as a scene carries it.
typedef struct MqDeclaration {
    uint32_t size;
    uint32_t version;
    struct MqText type_id;
    struct MqEntries defaults;
    // Values by the name of a fact. `identifies`, `measures`, `tied` and `weak` each list the properties that have that
    // flag. More may come, of any kind, so a format keeps those that it does not know.
    struct MqEntries facts;
} MqDeclaration;

// One object as it is saved. Asset paths are relative to the file's folder.
typedef struct MqRecord {
    uint32_t size;
    // The version of the type.
    uint32_t version;
    struct MqId id;
    struct MqText type_id;
    struct MqId parent;
    // Siblings sort by these bytes, and then by id.
    struct MqText order;
    // Only the values that the object stores.
    struct MqEntries properties;
} MqRecord;

// Receives a scene. A failure ends the listing.
typedef struct MqSceneSink {
    void *user;
    // Called once and first, with the types in use, sorted by id.
    MqStatus (*declarations)(void *user, const struct MqDeclaration *declarations, size_t count);
    // Called with batches of records, sorted by id.
    MqStatus (*records)(void *user, const struct MqRecord *records, size_t count);
} MqSceneSink;

// `mq.format/1`. On the thread of a format's `read` or `write`.
typedef struct MqFormatTable {
    uint32_t size;
    // In `read`: adds a type's declaration.
    MqStatus (*declare)(struct MqContext *ctx, const struct MqDeclaration *declaration);
    // In `read`: adds records, in any order.
    MqStatus (*add_records)(struct MqContext *ctx, const struct MqRecord *records, size_t count);
    // In `write`: lists the scene. The sink may call `output`.
    MqStatus (*scene)(struct MqContext *ctx, struct MqSceneSink sink);
    // In `write` or `export_scene`: appends to the file.
    MqStatus (*output)(struct MqContext *ctx, struct MqBytes bytes);
} MqFormatTable;

#define MQ_FORMAT_TABLE "mq.format/1"

// That table, or null if the editor has none.
static inline const MqFormatTable *mq_format_table(MqContext *ctx) {
    MqText name = {MQ_FORMAT_TABLE, sizeof MQ_FORMAT_TABLE - 1};
    return (const MqFormatTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
