// The grid: three sizes of cell and the two axes. Lengths are in the finest cells.

PASSED vec3 v_ground; // Homogeneous, from the middle.

#ifdef VERTEX

uniform vec4 corners[3];
layout(location = 0) in vec3 position;

void main() {
    v_ground = corners[gl_VertexID].xyz;
    gl_Position = vec4(position.xy, corners[gl_VertexID].w, 1.0);
}

#else

const vec3 LINE = vec3(0.72, 0.76, 0.84);
const float MINOR = 0.13;
const float MAJOR = 0.28;

uniform vec4 middle; // Its place within the coarsest cell, and from the world's origin.
// How far the finest lines have given way, one over the distance at which all have, the cells in a coarser one,
// and how strongly it all shows.
uniform vec4 fade;
uniform vec4 axis_colours[2];
out vec4 pixel;

// Lines a pixel wide at each whole number, which fade as they crowd together. `apart` is in pixels.
float ruled(vec2 at, vec2 apart) {
    vec2 cover = max(1.0 - abs(at - roundEven(at)) * apart, 0.0) * clamp(apart * 0.09 - 0.2, 0.0, 1.0);
    return max(cover.x, cover.y);
}

void main() {
    vec2 at = v_ground.xy / max(v_ground.z, 1e-20);
    vec2 across = dFdx(at), up = dFdy(at);
    vec2 apart = inversesqrt(max(across * across + up * up, 1e-30));
    vec2 phase = at + middle.xy;
    float alpha = ruled(phase, apart) * MINOR * (1.0 - fade.x);
    alpha = max(alpha, ruled(phase / fade.z, apart * fade.z) * mix(MAJOR, MINOR, fade.x));
    alpha = max(alpha, ruled(phase / (fade.z * fade.z), apart * fade.z * fade.z) * MAJOR);

    vec2 axes = clamp(1.25 - abs(at + middle.zw) * apart, 0.0, 1.0);
    float axis = max(axes.x, axes.y);
    vec3 colour = mix(LINE, axes.x > axes.y ? axis_colours[1].rgb : axis_colours[0].rgb, min(axis * 4.0, 1.0));
    float near = max(1.0 - length(at) * fade.y, 0.0);
    pixel = vec4(colour, v_ground.z > 0.0 && near > 0.0 ? max(alpha, axis * 0.85) * near * near * fade.w : 0.0);
}

#endif
