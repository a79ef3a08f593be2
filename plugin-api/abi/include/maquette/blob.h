// Reading and changing a blob a chunk at a time, at a cost that does not depend on its size.

#ifndef MAQUETTE_BLOB_H
#define MAQUETTE_BLOB_H

#include "base.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// A chunk's key, and a number that differs whenever its bytes do. It means nothing to another run of the editor.
typedef struct MqChunkStamp {
    int32_t key[3];
    uint64_t stamp;
} MqChunkStamp;

typedef struct MqChunkStampSink {
    void *user;
    void (*put)(void *user, const struct MqChunkStamp *stamps, size_t count);
} MqChunkStampSink;

// Receives a chunk, which is valid only until `put` returns.
typedef struct MqChunkSink {
    void *user;
    void (*put)(void *user, struct MqBytes bytes);
} MqChunkSink;

// `mq.blob/1`. Main thread. A key is three numbers. The functions that read give `MQ_NOTHING` if the object stores no
// blob called `name` and has no such default.
typedef struct MqBlobTable {
    uint32_t size;
    // Gives one chunk, or `MQ_NOTHING`.
    MqStatus (*chunk)(struct MqContext *ctx,
                      struct MqId id,
                      struct MqText name,
                      const int32_t *key,
                      struct MqChunkSink sink);
    // Gives the stamps of the chunks in an inclusive box of keys, in order.
    MqStatus (*chunk_stamps)(struct MqContext *ctx,
                             struct MqId id,
                             struct MqText name,
                             const int32_t *least,
                             const int32_t *most,
                             struct MqChunkStampSink sink);
    // Fills `stamp` with a number that differs whenever any chunk does.
    MqStatus (*stamp)(struct MqContext *ctx, struct MqId id, struct MqText name, uint64_t *stamp);
    // Replaces chunks, or removes those that are given with no bytes, straight in the record. In a context that may
    // edit.
    MqStatus (*store_chunks)(struct MqContext *ctx,
                             struct MqId id,
                             struct MqText name,
                             const struct MqChunk *chunks,
                             size_t count);
} MqBlobTable;

#define MQ_BLOB_TABLE "mq.blob/1"

// That table, or null if the editor has none.
static inline const MqBlobTable *mq_blob_table(MqContext *ctx) {
    MqText name = {MQ_BLOB_TABLE, sizeof MQ_BLOB_TABLE - 1};
    return (const MqBlobTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
