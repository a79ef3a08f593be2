// Macros and functions that save typing. They are compiled into the plugin, and are no part of the ABI.

#ifndef MAQUETTE_CONVENIENCES_H
#define MAQUETTE_CONVENIENCES_H

#include <stdbool.h>
#include <string.h>

#include "log.h"
#include "objects.h"

// Goes before the entry point: MQ_EXPORT const MqPlugin *maquette_plugin(void) { return &descriptor; }
#ifdef __cplusplus
#define MQ_C_LINKAGE extern "C"
#else
#define MQ_C_LINKAGE
#endif
#ifdef _WIN32
#define MQ_EXPORT MQ_C_LINKAGE __declspec(dllexport)
#else
#define MQ_EXPORT MQ_C_LINKAGE __attribute__((visibility("default")))
#endif

// Whether the running editor's table is new enough to have a function: MQ_HAS(MqUiTable, ui, preview).
#define MQ_HAS(Table, table, function) ((table)->size > offsetof(Table, function))

#define MQ_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Initialisers, which may be static: an MqText from a string literal, and an MqTexts from an array of those.
#define MQ_TEXT(literal) {"" literal, sizeof(literal) - 1}
#define MQ_TEXTS(array) {array, MQ_COUNT(array)}

#ifndef __cplusplus
// Initialisers for an MqValue. As an argument, write &(MqValue)MQ_NUMBER(2.5).
#define MQ_BOOL(yes) {MQ_KIND_BOOL, {.whole = (yes) ? 1 : 0}}
#define MQ_INT(n) {MQ_KIND_INT, {.whole = (n)}}
#define MQ_NUMBER(n) {MQ_KIND_NUMBER, {.numbers = {(n)}}}
#define MQ_TEXT_VALUE(literal) {MQ_KIND_TEXT, {.text = MQ_TEXT(literal)}}
#define MQ_VEC2(x, y) {MQ_KIND_VEC2, {.numbers = {(x), (y)}}}
#define MQ_VEC3(x, y, z) {MQ_KIND_VEC3, {.numbers = {(x), (y), (z)}}}
#define MQ_QUAT(x, y, z, w) {MQ_KIND_QUAT, {.numbers = {(x), (y), (z), (w)}}}
#define MQ_COLOUR(r, g, b, a) {MQ_KIND_COLOUR, {.numbers = {(r), (g), (b), (a)}}}
#define MQ_NO_OBJECT {MQ_KIND_OBJECT, {.path = {NULL, 0}}}
#define MQ_ASSET(literal) {MQ_KIND_ASSET, {.text = MQ_TEXT(literal)}}

// An initialiser for an MqProperty: its name, its default, and then any other fields by name.
#define MQ_PROPERTY(literal, ...) {.size = sizeof(MqProperty), .name = MQ_TEXT(literal), .default_value = __VA_ARGS__}

// What a type lists among its properties and its abilities for its objects to be placed with the gizmo.
#define MQ_POSE_PROPERTIES \
    MQ_PROPERTY("position", MQ_VEC3(0, 0, 0), .unit = MQ_TEXT("m")), \
    MQ_PROPERTY("rotation", MQ_QUAT(0, 0, 0, 1)), \
    MQ_PROPERTY("scale", MQ_VEC3(1, 1, 1))
#define MQ_POSE_ABILITIES MQ_TEXT("move"), MQ_TEXT("rotate"), MQ_TEXT("scale")
#endif

// An item of an array from the editor whose structs start with `size`: MQ_AT(MqRecord, records, i)->id.
#define MQ_AT(Struct, array, index) ((const Struct *)((const char *)(array) + (size_t)(index) * (array)->size))

// Borrows a terminated string.
static inline MqText mq_text(const char *string) {
    MqText text = {string, strlen(string)};
    return text;
}

static inline bool mq_text_is(MqText text, const char *string) {
    return text.len == strlen(string) && (text.len == 0 || memcmp(text.ptr, string, text.len) == 0);
}

// The value of the entry with this name, or null.
static inline const MqValue *mq_entry(MqEntries entries, const char *name) {
    for (size_t i = 0; i < entries.len; i++) {
        if (mq_text_is(entries.ptr[i].name, name)) return &entries.ptr[i].value;
    }
    return NULL;
}

// Gives the reason for a failure: return mq_fail(ctx, "a door needs a hinge");
static inline MqStatus mq_fail(MqContext *ctx, const char *message) {
    return mq_log_table(ctx)->fail(ctx, mq_text(message));
}

static inline void mq_copy_plain_value(void *user, const MqValue *value) {
    if (value->kind != MQ_KIND_TEXT && value->kind <= MQ_KIND_COLOUR) *(MqValue *)user = *value;
}

// A bool, int, number, vector, quaternion or colour property in local space, or else zeroes of MQ_KIND_NONE. Other
// kinds point at memory that is only lent, so they need a sink of your own.
static inline MqValue mq_get(MqContext *ctx, MqId id, const char *name) {
    MqValue value = {MQ_KIND_NONE, {{0, 0, 0, 0}}};
    MqValueSink sink = {&value, mq_copy_plain_value};
    mq_objects_table(ctx)->get(ctx, id, mq_text(name), MQ_KIND_NONE, MQ_SPACE_LOCAL, sink);
    return value;
}

#endif
