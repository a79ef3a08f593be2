// Thin lines of plain colour.

PASSED vec4 v_colour;

#ifdef VERTEX

uniform mat4 clip_from_relative;
uniform vec4 origin;
uniform vec4 nearer; // A shift and a scale that change only the depth.
layout(location = 0) in vec3 position;
layout(location = 3) in vec4 colour;

void main() {
    v_colour = colour;
    gl_Position = clip_from_relative * vec4((position + origin.xyz) * nearer.w + nearer.xyz, 1.0);
}

#else

out vec4 pixel;

void main() {
    pixel = v_colour;
}

#endif
