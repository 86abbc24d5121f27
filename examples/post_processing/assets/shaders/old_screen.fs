#version 330
// The glass of an old television: bent, with lines, and darker at the edges.

in vec2 fragTexCoord;
out vec4 finalColor;

uniform sampler2D texture0;
uniform float lines; // from top to bottom

void main() {
    vec2 from_centre = fragTexCoord * 2.0 - 1.0;
    from_centre *= 1.0 + 0.06 * from_centre.yx * from_centre.yx;
    vec2 at = from_centre * 0.5 + 0.5;

    vec2 inside = 1.0 - smoothstep(0.985, 1.0, abs(from_centre));
    float line = 0.8 + 0.2 * cos(at.y * lines * 6.2832);
    float vignette = 1.15 - 0.25 * dot(from_centre, from_centre);
    finalColor = vec4(texture(texture0, at).rgb * inside.x * inside.y * line * vignette, 1.0);
}
