// A mesh's surface, in every pass. The switches are those of `Variant`.

#define MAPPED (BASE_MAP + EMISSIVE_MAP + NORMAL_MAP + METALLIC_ROUGHNESS_MAP + WEIGHT_MAP > 0)
#define PLACED (PER_PIXEL + OVERLAYS > 0)
#define COLOURED (UNLIT + PER_PIXEL + MASKED > 0)

uniform vec4 base_colour;
uniform vec4 emissive;
uniform vec4 finish; // Metallic, roughness, the mask's cut-off, and whether the material's own alpha blends.

#if PER_VERTEX
PASSED vec3 v_pixel;
#endif
#if PLACED
PASSED vec3 v_place;
#endif
#if PER_PIXEL
PASSED vec3 v_normal;
#endif
#if LAYERS
PASSED vec3 v_ground; // U, height and V.
PASSED vec3 v_slope;
PASSED vec4 v_shares;
#endif
#if COLOURED
PASSED vec4 v_colour;
#endif
#if BLENDED
flat PASSED float v_opacity;
#endif
#if MAPPED
PASSED vec2 v_uv;
#endif

#ifdef VERTEX

uniform mat4 clip_from_relative;
uniform vec4 origin;
uniform vec4 image_from_uv[2]; // Rows.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
#if MERGED
uniform vec4 tint;
const vec4 colour = vec4(1.0);
#else
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 row_x;
layout(location = 5) in vec4 row_y;
layout(location = 6) in vec4 row_z;
layout(location = 7) in vec4 tint;
#endif

#if POSED
uniform sampler2D palette; // Three rows for each joint of each instance, 256 joints across.
uniform vec4 palette_layout; // The first instance, and the joints in each.
layout(location = 8) in vec4 joints;
layout(location = 9) in vec4 weights;

// Its columns are the rows of the blend of the vertex's joints.
mat3x4 bend() {
    int count = int(palette_layout.y), first = (int(palette_layout.x) + gl_InstanceID) * count;
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int joint = first + min(int(joints[i]), count - 1);
        ivec2 at = ivec2((joint & 255) * 3, joint >> 8);
        sum += weights[i] * mat3x4(
            texelFetch(palette, at, 0), texelFetch(palette, at + ivec2(1, 0), 0), texelFetch(palette, at + ivec2(2, 0), 0));
    }
    return sum;
}
#endif

void main() {
#if MERGED
    vec3 place = position + origin.xyz;
    vec3 turned = normal;
#else
    vec4 point = vec4(position, 1.0);
    vec3 facing = normal;
#if POSED
    mat3x4 bent = bend();
    point.xyz = point * bent;
    facing = vec4(normal, 0.0) * bent;
#endif
    vec3 place = vec3(dot(row_x, point), dot(row_y, point), dot(row_z, point)) + origin.xyz;
    // Cofactors keep normals square to a stretched surface, but turn them inwards on a mirrored one.
    vec3 first = cross(row_y.xyz, row_z.xyz);
    vec3 turned = facing * mat3(first, cross(row_z.xyz, row_x.xyz), cross(row_x.xyz, row_y.xyz));
    turned *= dot(first, row_x.xyz) < 0.0 ? -1.0 : 1.0;
#endif
    gl_Position = clip_from_relative * vec4(place, 1.0);
#if PER_VERTEX
    v_pixel = exposed(shaded(place, unit(turned), base_colour.rgb * tint.rgb, finish.x, finish.y, 1.0) + emissive.rgb);
#endif
#if PLACED
    v_place = place;
#endif
#if PER_PIXEL
    v_normal = unit(turned);
#endif
#if LAYERS
    v_ground = vec3(uv.x, position.y, uv.y);
    v_slope = normal;
    v_shares = colour;
#endif
#if LAYERS && !WEIGHT_MAP
    v_colour = base_colour * vec4(tint.rgb, 1.0);
#elif COLOURED
    v_colour = base_colour * colour * vec4(tint.rgb, 1.0);
#endif
#if BLENDED
    v_opacity = tint.a;
#endif
#if MAPPED
    v_uv = vec2(dot(image_from_uv[0].xyz, vec3(uv, 1.0)), dot(image_from_uv[1].xyz, vec3(uv, 1.0)));
#endif
}

#else

uniform sampler2D base_map;
uniform sampler2D emissive_map;
uniform sampler2D normal_map;
uniform sampler2D metallic_roughness_map;
uniform sampler2D scene_depth;
uniform vec4 plain;
uniform vec4 haze; // Its colour, and one over its range.
out vec4 pixel;

#if LAYERS
uniform vec4 layers[LAYERS]; // Tint, and how often it repeats.
uniform sampler2D layer_0, layer_1, layer_2, layer_3, layer_4, weight_map;

// How much is seen along X, Y and Z. A cliff would stretch a texture that was only laid from above.
vec3 sides() {
    vec3 slope = abs(unit(v_slope));
    float steep = (1.0 - smoothstep(0.55, 0.72, slope.y)) * step(1e-4, slope.y);
    float across = smoothstep(-0.25, 0.25, slope.x - slope.z);
    return vec3(steep * across, 1.0 - steep, steep * (1.0 - across));
}

vec3 layer(sampler2D image, vec4 look, vec3 sides) {
    vec3 at = v_ground * vec3(look.w, -look.w, look.w);
    vec3 colour = texture(image, at.xz).rgb * sides.y;
    if (sides.y < 1.0) {
        colour += texture(image, at.zy).rgb * sides.x + texture(image, at.xy).rgb * sides.z;
    }
    return from_srgb(colour) * look.rgb;
}

vec3 ground() {
#if WEIGHT_MAP
    vec4 shares = texture(weight_map, v_uv);
#else
    vec4 shares = max(v_shares, 0.0);
#endif
    shares *= step(vec4(2.0, 3.0, 4.0, 5.0), vec4(LAYERS));
    float taken = dot(shares, vec4(1.0));
    vec3 seen = sides();
    vec3 sum = layer(layer_0, layers[0], seen) * max(1.0 - taken, 0.0);
#if LAYERS > 1
    sum += layer(layer_1, layers[1], seen) * shares.x;
#endif
#if LAYERS > 2
    sum += layer(layer_2, layers[2], seen) * shares.y;
#endif
#if LAYERS > 3
    sum += layer(layer_3, layers[3], seen) * shares.z;
#endif
#if LAYERS > 4
    sum += layer(layer_4, layers[4], seen) * shares.w;
#endif
    return sum / max(taken, 1.0);
}
#endif

#if OVERLAYS
uniform vec4 overlays[OVERLAYS * 3]; // The rows that give U and V, and the tint.
uniform sampler2D overlay_0, overlay_1, overlay_2;

vec3 overlaid(vec3 under, sampler2D image, int first) {
    vec2 uv = vec4(v_place, 1.0) * mat2x4(overlays[first], overlays[first + 1]);
    vec4 over = texture(image, uv) * overlays[first + 2];
    vec2 inside = step(abs(uv - 0.5), vec2(0.5));
    return mix(under, over.rgb, over.a * inside.x * inside.y);
}
#endif

#if NORMAL_MAP
// The tangents come from how the texture lies across the pixel. Green points up the image, against V.
vec3 bumped(vec3 normal, float side) {
    vec2 across = dFdx(v_uv), up = dFdy(v_uv);
    float handed = across.x * up.y < across.y * up.x ? -side : side;
    vec3 along_u = dFdx(v_place) * up.y - dFdy(v_place) * across.y;
    vec3 along_v = dFdy(v_place) * across.x - dFdx(v_place) * up.x;
    along_u = unit(along_u - normal * dot(normal, along_u));
    along_v = unit(along_v - normal * dot(normal, along_v));
    vec3 bump = texture(normal_map, v_uv).xyz * 2.0 - 1.0;
    return unit((along_u * bump.x - along_v * bump.y) * handed + normal * max(bump.z, 0.01));
}
#endif

void main() {
    pixel = vec4(1.0);
#if COLOURED
    vec4 base = max(v_colour, 0.0);
#if BASE_MAP
    vec4 texel = texture(base_map, v_uv);
    base *= vec4(from_srgb(texel.rgb), texel.a);
#endif
#if LAYERS
    base.rgb *= ground();
#endif
#endif

#if PER_VERTEX
    pixel.rgb = v_pixel;
#elif PLAIN
    pixel = plain;
#elif UNLIT
    pixel.rgb = to_srgb(min(base.rgb, 1.0));
#elif PER_PIXEL
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 face = cross(dFdx(v_place), dFdy(v_place));
    vec3 normal = unit(dot(v_normal, v_normal) > 1e-6 ? v_normal * side : face);
    float sun = 1.0;
#if SHADOWS
    sun = sunlit(v_place, normal);
#endif
#if NORMAL_MAP
    normal = bumped(normal, side);
#endif
    vec2 polish = finish.xy;
#if METALLIC_ROUGHNESS_MAP
    polish *= texture(metallic_roughness_map, v_uv).bg;
#endif
    vec3 glow = emissive.rgb;
#if EMISSIVE_MAP
    glow *= from_srgb(texture(emissive_map, v_uv).rgb);
#endif
    pixel.rgb = exposed(shaded(v_place, normal, base.rgb, polish.x, polish.y, sun) + glow);
#elif SILHOUETTE
    // An anti-aliased picture's depth was taken up to a pixel away.
    float depth = gl_FragCoord.z - fwidth(gl_FragCoord.z) - 4e-7;
    pixel.g = float(depth <= texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
#endif

#if HAZY
    pixel.rgb = mix(haze.rgb, pixel.rgb, exp(-3.0 * pow(length(v_place) * haze.w, 1.5)));
#endif
#if OVERLAYS
    pixel.rgb = overlaid(pixel.rgb, overlay_0, 0);
#endif
#if OVERLAYS > 1
    pixel.rgb = overlaid(pixel.rgb, overlay_1, 3);
#endif
#if OVERLAYS > 2
    pixel.rgb = overlaid(pixel.rgb, overlay_2, 6);
#endif
#if BLENDED
    pixel.a = v_opacity * mix(1.0, base.a, finish.w);
#endif
#if MASKED
    if (base.a < finish.z) discard;
#endif
}

#endif
