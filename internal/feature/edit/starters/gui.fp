#version 140

in mediump vec2 uv;
in mediump vec4 node_color;

out mediump vec4 pixel;

// It is plain white for a node that has no texture.
uniform mediump sampler2D texture_sampler;

void main()
{
    pixel = texture(texture_sampler, uv);
    pixel.rgb *= node_color.rgb;
    // Blending expects colours that are multiplied by alpha, so fading scales all four channels.
    pixel *= node_color.a;
}
