// The edge of a silhouette whose red is the highlighted objects, and whose green is the part that nothing hides.

#ifdef VERTEX

layout(location = 0) in vec3 position;

void main() {
    gl_Position = vec4(position, 1.0);
}

#else

const vec3 ACCENT = vec3(255.0, 165.0, 61.0) / 255.0;
const float HIDDEN = 0.4;

uniform sampler2D silhouette;
uniform vec4 pixel;
out vec4 colour;

vec2 tap(float x, float y) {
    return texture(silhouette, (gl_FragCoord.xy + vec2(x, y)) * pixel.xy).rg;
}

void main() {
    // Each tap falls between four pixels, so these average the sixteen around this one.
    vec2 around = (tap(1.5, 0.5) + tap(-0.5, 1.5) + tap(-1.5, -0.5) + tap(0.5, -1.5)) * 0.25;
    // Corners that stick out are covered in part, which smooths the line's inner edge as well.
    bool inside = texelFetch(silhouette, ivec2(gl_FragCoord.xy), 0).r > 0.5;
    float cover = clamp(inside ? (0.72 - around.r) * 3.5 : around.r * 6.0, 0.0, 1.0);
    colour = vec4(ACCENT, cover * mix(HIDDEN, 1.0, min(around.g * 2.0 / max(around.r, 0.01), 1.0)));
}

#endif
