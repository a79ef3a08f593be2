// Meshes, materials and images, as loaders give them and exporters take them.

#ifndef MAQUETTE_GEOMETRY_H
#define MAQUETTE_GEOMETRY_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// A file at the absolute `path`; or else `bytes`, which are RGBA rows from the top if `width` is not 0, and the
// contents of a PNG, JPEG, TGA, BMP or WebP file if it is.
typedef struct MqImage {
    uint32_t size;
    uint32_t width;
    struct MqText path;
    struct MqBytes bytes;
} MqImage;

typedef uint32_t MqWrap;
#define MQ_WRAP_REPEAT 0
#define MQ_WRAP_CLAMP 1
#define MQ_WRAP_MIRROR 2

typedef struct MqTexture {
    // The number of an image, or 0 for no texture.
    uint32_t image;
    MqWrap wrap_u;
    MqWrap wrap_v;
    // 1 if magnified pixels stay crisp.
    uint32_t nearest;
} MqTexture;

#define MQ_MATERIAL_DOUBLE_SIDED (1 << 0)
#define MQ_MATERIAL_UNLIT (1 << 1)
// Nothing is drawn where alpha is below `alpha_cutoff`.
#define MQ_MATERIAL_MASK (1 << 2)
#define MQ_MATERIAL_BLEND (1 << 3)
// A team's colour tints it.
#define MQ_MATERIAL_TEAM (1 << 4)

// Metallic-roughness, as in glTF. Colours are linear.
typedef struct MqMaterial {
    uint32_t size;
    // `MQ_MATERIAL_` bits.
    uint32_t flags;
    float base_colour[4];
    float emissive[3];
    float metallic;
    float roughness;
    float alpha_cutoff;
    struct MqTexture base_texture;
    struct MqTexture emissive_texture;
    struct MqTexture normal_texture;
    struct MqTexture metallic_roughness_texture;
    // How often its images repeat in one unit of a mesh's U and V. 0 means 1.
    float repeat[2];
} MqMaterial;

// Triangles with one material, anticlockwise from the front.
typedef struct MqMesh {
    uint32_t size;
    // The number of a material, or 0 for plain white.
    uint32_t material;
    size_t vertex_count;
    // Three for each vertex.
    const float *positions;
    // Three for each vertex, or null for flat shading.
    const float *normals;
    // Two for each vertex, from the image's top left, or null.
    const float *uvs;
    // Linear RGBA for each vertex, or null.
    const float *colours;
    // Three for each triangle.
    const uint32_t *indices;
    size_t index_count;
    // Four for each vertex, each a place in a skin's list of joints from 0, or null.
    const uint16_t *joints;
    // The share of each of those, or null.
    const float *weights;
} MqMesh;

#ifdef __cplusplus
}
#endif

#endif
