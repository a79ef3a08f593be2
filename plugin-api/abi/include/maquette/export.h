// Exporters: formats that write a scene as a game needs it, with nothing left to resolve.

#ifndef MAQUETTE_EXPORT_H
#define MAQUETTE_EXPORT_H

#include "base.h"
#include "draw.h"
#include "format.h"
#include "geometry.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// The scene as a whole. Objects, models, meshes, materials and images are each numbered from 1 to their count.
typedef struct MqExportScene {
    uint32_t size;
    // 1 if Z is up, and 0 if Y is. Everything listed is already in this space.
    uint32_t z_up;
    // 1 or 0.
    uint32_t left_handed;
    // How long one unit is, in metres.
    double unit;
    // Its file's name, with no ending.
    struct MqText name;
    // A value for each of the format's options. An asset is an absolute path, or empty.
    struct MqEntries options;
    uint32_t object_count;
    uint32_t model_count;
    uint32_t mesh_count;
    uint32_t material_count;
    uint32_t image_count;
} MqExportScene;

// One use of a model.
typedef struct MqExportPlacement {
    uint32_t size;
    // The number of a model.
    uint32_t model;
    // The X, Y and Z axes and then the translation.
    double object_from_model[12];
} MqExportPlacement;

// An object. They are numbered in the order of the scene tree, each before its children.
typedef struct MqExportObject {
    uint32_t size;
    // The number of its parent, or 0 at the root.
    uint32_t parent;
    // With every default filled in. Each reference is one id, of an object that is listed.
    const struct MqRecord *record;
    // The name of the prefab whose objects are its children, or empty.
    struct MqText prefab;
    // The X, Y and Z axes and then the translation.
    double world_from_object[12];
    const struct MqExportPlacement *placements;
    size_t placement_count;
    // Lights and cameras face what -Z has become: +Z if left-handed with Y up, +Y if right-handed with Z up, and -Y
    // if left-handed with Z up.
    const struct MqLight *lights;
    size_t light_count;
    const struct MqCamera *cameras;
    size_t camera_count;
} MqExportObject;

// One use of a mesh.
typedef struct MqExportPiece {
    uint32_t size;
    // The number of a mesh.
    uint32_t mesh;
    // The number of a material.
    uint32_t material;
    // The X, Y and Z axes and then the translation.
    double model_from_mesh[12];
} MqExportPiece;

// Triangles that any number of objects draw.
typedef struct MqExportModel {
    uint32_t size;
    // Where it came from, spelled as in records. Empty for triangles that a plugin has made.
    struct MqText asset;
    // None if the asset could not be read.
    const struct MqExportPiece *pieces;
    size_t piece_count;
    // The same reference with an absolute path, for an exporter that reads more from the file, such as its clips. A
    // model with bones is given as it rests.
    struct MqText source;
} MqExportModel;

typedef struct MqExportImage {
    uint32_t size;
    // A name for its file that follows from its bytes, and ends in `.png` or `.jpg`.
    struct MqText name;
    // The contents of that file.
    struct MqBytes bytes;
} MqExportImage;

// `mq.export/1`. On the thread of a format's `export_scene`, which writes its file with `mq.format/1`'s `output` and
// logs a warning for whatever it cannot hold. Set `size` in each `out`. What a function puts there is valid until
// that same function is next called.
typedef struct MqExportTable {
    uint32_t size;
    MqStatus (*scene)(struct MqContext *ctx, struct MqExportScene *out);
    MqStatus (*object)(struct MqContext *ctx, uint32_t number, struct MqExportObject *out);
    MqStatus (*model)(struct MqContext *ctx, uint32_t number, struct MqExportModel *out);
    // No two meshes are equal. A mesh's `material` is 0, since each piece gives it one.
    MqStatus (*mesh)(struct MqContext *ctx, uint32_t number, struct MqMesh *out);
    // Tints are in the materials already, and repeats and mappings in the meshes' texture coordinates.
    MqStatus (*material)(struct MqContext *ctx, uint32_t number, struct MqMaterial *out);
    MqStatus (*image)(struct MqContext *ctx, uint32_t number, struct MqExportImage *out);
    // Writes a companion file. `name` is relative to the main file's folder, with `/` and no `..`.
    MqStatus (*add_file)(struct MqContext *ctx, struct MqText name, struct MqBytes bytes);
} MqExportTable;

#define MQ_EXPORT_TABLE "mq.export/1"

// That table, or null if the editor has none.
static inline const MqExportTable *mq_export_table(MqContext *ctx) {
    MqText name = {MQ_EXPORT_TABLE, sizeof MQ_EXPORT_TABLE - 1};
    return (const MqExportTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
