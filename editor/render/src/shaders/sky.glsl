// A gradient at the far plane.

PASSED vec3 v_ray;

#ifdef VERTEX

uniform vec4 rays[3];
layout(location = 0) in vec3 position;

void main() {
    v_ray = rays[gl_VertexID].xyz;
    gl_Position = vec4(position.xy, 1.0, 1.0);
}

#else

uniform vec4 colours[3]; // Overhead, at the horizon and underfoot.
out vec4 pixel;

void main() {
    float rise = v_ray.y * inversesqrt(dot(v_ray, v_ray));
    float haze = 1.0 - abs(rise);
    haze *= haze;
    haze *= rise < 0.0 ? haze : 1.0;
    // Under one level of noise hides the bands of so slow a gradient.
    float noise = (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
    pixel = vec4(mix(rise < 0.0 ? colours[2].rgb : colours[0].rgb, colours[1].rgb, haze) + noise, 1.0);
}

#endif
