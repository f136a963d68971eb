#version 140

in mediump vec2 uv;

out mediump vec4 pixel;

uniform mediump sampler2D texture_sampler;

uniform fragment_constants
{
    // A script changes it with go.set("#sprite", "tint", vmath.vector4(1, 0, 0, 1)).
    mediump vec4 tint;
};

void main()
{
    pixel = texture(texture_sampler, uv);
    pixel.rgb *= tint.rgb;
    // Blending expects colours that are multiplied by alpha, so fading scales all four channels.
    pixel *= tint.a;
}
