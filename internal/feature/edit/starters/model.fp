#version 140

in mediump vec2 uv;
in mediump vec3 facing;
in mediump vec3 to_light;

out mediump vec4 pixel;

uniform mediump sampler2D tex0;

uniform fragment_constants
{
    // A script changes it with go.set("#model", "tint", vmath.vector4(1, 0, 0, 1)).
    mediump vec4 tint;
};

// How bright a side is that faces away from the light.
const mediump float SHADE = 0.3;

void main()
{
    mediump float lit = max(dot(normalize(facing), normalize(to_light)), 0.0);
    pixel = texture(tex0, uv);
    pixel.rgb *= tint.rgb * mix(SHADE, 1.0, lit);
    // Blending expects colours that are multiplied by alpha, so fading scales all four channels.
    pixel *= tint.a;
}
