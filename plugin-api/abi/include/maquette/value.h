// Values that describe themselves.
//
// The kinds are those that scene files can hold, so there will be no others, and none of these structs will grow.
// What more there is to say about a value is said by its property.

#ifndef MAQUETTE_VALUE_H
#define MAQUETTE_VALUE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t MqKind;
// No value. Where a kind is asked for, any kind.
#define MQ_KIND_NONE 0
// In `whole`, as 0 or 1.
#define MQ_KIND_BOOL 1
// In `whole`.
#define MQ_KIND_INT 2
// In `numbers[0]`. Every number must be finite.
#define MQ_KIND_NUMBER 3
// In `text`.
#define MQ_KIND_TEXT 4
// In `numbers`: x, y.
#define MQ_KIND_VEC2 5
// In `numbers`: x, y, z.
#define MQ_KIND_VEC3 6
// In `numbers`: x, y, z, w.
#define MQ_KIND_QUAT 7
// In `numbers`: sRGB red, green, blue and alpha, from 0 to 1.
#define MQ_KIND_COLOUR 8
// In `path`: an object's id, then those of the parts inside it. Empty for no object.
#define MQ_KIND_OBJECT 9
// In `text`: a path relative to the scene's folder, or a name such as `builtin:cube`.
#define MQ_KIND_ASSET 10
// In `list`.
#define MQ_KIND_LIST 11
// In `map`.
#define MQ_KIND_MAP 12
// In `blob`.
#define MQ_KIND_BLOB 13

typedef struct MqValues {
    const struct MqValue *ptr;
    size_t len;
} MqValues;

// Entries with different names.
typedef struct MqEntries {
    const struct MqEntry *ptr;
    size_t len;
} MqEntries;

// A part of a blob, which is undone, merged and saved apart from the others. The key means what the type wants it to.
typedef struct MqChunk {
    int32_t key[3];
    struct MqBytes bytes;
} MqChunk;

// Bulk data: chunks with different keys, each a whole number of elements.
typedef struct MqBlob {
    const struct MqChunk *chunks;
    size_t len;
    // In bytes.
    uint32_t element_size;
} MqBlob;

typedef union MqData {
    double numbers[4];
    int64_t whole;
    struct MqText text;
    struct MqIds path;
    struct MqValues list;
    struct MqEntries map;
    struct MqBlob blob;
} MqData;

// `kind` says which member of `data` is set.
typedef struct MqValue {
    MqKind kind;
    union MqData data;
} MqValue;

// A named value: a property, or an item of a map.
typedef struct MqEntry {
    struct MqText name;
    struct MqValue value;
} MqEntry;

// Receives values. Each is valid only until `put` returns.
typedef struct MqValueSink {
    void *user;
    void (*put)(void *user, const struct MqValue *value);
} MqValueSink;

#ifdef __cplusplus
}
#endif

#endif
