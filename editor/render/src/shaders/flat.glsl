// A flat picture. Colours are sRGB throughout, and leave multiplied by their alpha.

PASSED vec2 v_uv;
PASSED vec4 v_colour;
flat PASSED vec4 v_cell; // The least and most of the image that the triangle may show.

#ifdef VERTEX

uniform mat4 clip_from_mesh;
uniform vec4 image_from_uv[2]; // Rows.
uniform vec4 tint;
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 8) in vec4 cell;

vec2 mapped(vec2 uv) {
    return vec2(dot(image_from_uv[0].xyz, vec3(uv, 1.0)), dot(image_from_uv[1].xyz, vec3(uv, 1.0)));
}

void main() {
    gl_Position = clip_from_mesh * vec4(position, 1.0);
    v_uv = mapped(uv);
    vec2 a = mapped(cell.xy), b = mapped(cell.zw), c = mapped(cell.xw), d = mapped(cell.zy);
    v_cell = vec4(min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
    vec3 curve = 1.055 * pow(max(colour.rgb, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    v_colour = vec4(mix(curve, colour.rgb * 12.92, lessThan(colour.rgb, vec3(0.0031308))), colour.a) * tint;
}

#else

uniform sampler2D image;
uniform vec4 manner; // The image's width and height, and whether it hides what is behind it.
out vec4 pixel;

// In texels: far more than the error in a coordinate, and far less than can be seen.
const float SLACK = 1.0 / 128.0;

void main() {
    vec2 size = manner.xy;
#if SMOOTH
    vec2 inset = min(0.5 / size, (v_cell.zw - v_cell.xy) * 0.5);
    vec4 texel = texture(image, clamp(v_uv, v_cell.xy + inset, v_cell.zw - inset));
#else
    vec2 first = floor(v_cell.xy * size + SLACK), last = max(ceil(v_cell.zw * size - SLACK) - 1.0, first);
    vec2 place = clamp(floor(v_uv * size + SLACK), first, last) + 0.5;
    vec4 texel = texelFetch(image, ivec2(mod(place, size)), 0);
#endif
    vec4 colour = clamp(texel * v_colour, 0.0, 1.0);
#if SILHOUETTE
    pixel = vec4(step(0.06, colour.a));
#else
    pixel = vec4(colour.rgb, manner.z) * colour.a;
#endif
}

#endif
