// How light falls on a point, and how it becomes a pixel. Positions are relative to the eye.

// Light up to here is shown as it is. Above, it nears white and never clips.
const float SHOULDER = 0.75;

uniform vec4 ambient_light[2]; // From above and from below.
uniform vec4 eye; // Homogeneous: a place in perspective, or else a direction.
#if SUNS > 0
uniform vec4 suns[SUNS * 2];
#endif
#if LAMPS > 0
uniform vec4 lamps[LAMPS * 3];
#endif
#if TILED
uniform isampler2D tile_lists;
uniform sampler2D tile_lamps;
uniform vec4 tile_layout;
#endif
#if SHADOWS
uniform sampler2DShadow shadow_map;
uniform mat4 shadow_from_relative;
uniform vec4 shadow_texel; // Its side in the map, and in metres.
#endif

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// This and the next are least-squares fits to the sRGB curves, good to a quarter of a level in 255 and free of pow.
vec3 from_srgb(vec3 c) {
    vec3 curve = 0.001123 + c * (0.026782 + c * (0.568431 + c * (0.513763 - c * 0.110721)));
    return mix(curve, c / 12.92, lessThan(c, vec3(0.04045)));
}

vec3 to_srgb(vec3 c) {
    vec3 root = sqrt(c);
    vec3 curve = 0.30952 * sqrt(root) + 0.820488 * root - 0.051063 * c - 0.079376;
    return mix(curve, c * 12.92, lessThan(c, vec3(0.0031308)));
}

vec3 exposed(vec3 light) {
    vec3 over = clamp(light - SHOULDER, 0.0, 1e6);
    return to_srgb(min(light, SHOULDER) + over * (1.0 - SHOULDER) / (over + (1.0 - SHOULDER)));
}

struct Point {
    vec3 place;
    vec3 normal;
    vec3 to_eye;
    float roughness;
    // The light so far that it scatters, and that it reflects.
    vec3 scattered;
    vec3 reflected;
};

void receive(inout Point point, vec3 to_light, vec3 colour, float strength) {
    float facing = dot(point.normal, to_light);
    strength *= max(facing, 0.0);
    point.scattered += colour * strength;
#if GLOSSY
    // GGX, with one smooth term standing for masking and Fresnel. The half vector's cosines follow from the others.
    float spread = point.roughness * point.roughness;
    spread *= spread;
    float between = max(1.0 + dot(to_light, point.to_eye), 1e-4);
    float aligned = facing + dot(point.normal, point.to_eye);
    float lobe = min(aligned * aligned / (2.0 * between), 1.0) * (spread - 1.0) + 1.0;
    point.reflected += colour * (strength * spread / (lobe * lobe * max(between, 0.3) * (1.5 + point.roughness)));
#endif
}

void receive_lamp(inout Point point, vec4 place, vec4 colour, vec4 cone) {
    vec3 to_light = place.xyz - point.place;
    float squared = max(dot(to_light, to_light), 1e-8);
    float nearness = inversesqrt(squared);
    to_light *= nearness;
    float spent = squared * place.w;
    float strength = max(1.0 - spent * spent, 0.0) * nearness;
#if CONES
    strength *= clamp(colour.w - dot(cone.xyz, to_light), 0.0, 1.0);
#endif
    receive(point, to_light, colour.rgb, strength * strength);
}

#if SHADOWS
float sunlit(vec3 place, vec3 normal) {
    vec3 at = (shadow_from_relative * vec4(place + normal * (shadow_texel.y * 1.8), 1.0)).xyz;
#if SOFT
    vec2 apart = vec2(1.1, 0.45) * shadow_texel.x;
    float lit = texture(shadow_map, at + vec3(apart.x, apart.y, 0.0))
        + texture(shadow_map, at + vec3(-apart.y, apart.x, 0.0))
        + texture(shadow_map, at + vec3(-apart.x, -apart.y, 0.0))
        + texture(shadow_map, at + vec3(apart.y, -apart.x, 0.0));
    lit *= 0.25;
#else
    float lit = texture(shadow_map, at);
#endif
    vec2 out_from_middle = abs(at.xy - 0.5);
    return mix(lit, 1.0, clamp((max(out_from_middle.x, out_from_middle.y) - 0.45) * 20.0, 0.0, 1.0));
}
#endif

#if TILED
ivec2 place_of(int index) {
    return ivec2(index & 1023, index >> 10);
}
#endif

// The light that leaves a surface for the eye. `sun` is how much of the first sun's arrives.
vec3 shaded(vec3 place, vec3 normal, vec3 albedo, float metallic, float roughness, float sun) {
    vec3 ambient = mix(ambient_light[1].rgb, ambient_light[0].rgb, normal.y * 0.5 + 0.5);
    Point point = Point(place, normal, unit(eye.xyz - place * eye.w), max(roughness, 0.08), ambient, vec3(0.0));
#if SUNS > 0
    for (int i = 0; i < SUNS; i++) {
        receive(point, suns[i * 2].xyz, suns[i * 2 + 1].rgb, i == 0 ? sun : 1.0);
    }
#endif
#if LAMPS > 0
    // Written out, since a software rasteriser indexes uniforms one pixel at a time.
#define LAMP(i) receive_lamp(point, lamps[i * 3], lamps[i * 3 + 1], lamps[i * 3 + 2]);
    LAMP(0)
#if LAMPS > 1
    LAMP(1)
#endif
#if LAMPS > 2
    LAMP(2)
#endif
#if LAMPS > 3
    LAMP(3)
#endif
#if LAMPS > 4
    LAMP(4) LAMP(5)
#endif
#if LAMPS > 6
    LAMP(6) LAMP(7)
#endif
#endif
#if TILED && defined(FRAGMENT)
    ivec2 cell = ivec2(gl_FragCoord.xy * tile_layout.x);
    int tile = cell.y * int(tile_layout.y) + cell.x;
    int end = texelFetch(tile_lists, place_of(tile + 1), 0).r;
    for (int entry = texelFetch(tile_lists, place_of(tile), 0).r; entry < end; entry++) {
        ivec2 at = place_of(texelFetch(tile_lists, place_of(entry), 0).r);
        receive_lamp(point, texelFetch(tile_lamps, at, 0), texelFetch(tile_lamps, at + ivec2(1, 0), 0),
            texelFetch(tile_lamps, at + ivec2(2, 0), 0));
    }
#endif
#if GLOSSY
    // A bright sky over dark ground, whose horizon blurs with roughness, gives metal something to mirror.
    float head_on = max(dot(normal, point.to_eye), 0.0);
    float rise = 2.0 * head_on * normal.y - point.to_eye.y;
    float sky = clamp(0.5 + rise / (0.15 + 2.0 * roughness), 0.0, 1.0);
    vec3 surroundings = mix(ambient_light[1].rgb * 1.6, ambient_light[0].rgb * 2.2, sky);
    float grazing = (1.0 - head_on) * (1.0 - head_on);
    float polish = clamp((0.9 - roughness) * 4.0, 0.0, 1.0);
    vec3 mirrored = (point.reflected + surroundings) * mix(vec3(0.04 * polish), albedo, metallic);
    mirrored += surroundings * (grazing * grazing * polish * (1.0 - roughness) * 0.3);
    return albedo * point.scattered * (1.0 - metallic) + mirrored;
#else
    return albedo * point.scattered;
#endif
}
