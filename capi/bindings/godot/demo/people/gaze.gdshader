// A fan on the floor, which points along -z and fades with distance.
shader_type spatial;
render_mode unshaded, depth_draw_never;

uniform vec3 color : source_color = vec3(1.0);

void fragment() {
	vec2 offset = 2.0 * UV - 1.0;
	float ahead = smoothstep(0.6, 0.72, -normalize(offset).y);
	ALBEDO = color;
	ALPHA = 0.4 * ahead * (1.0 - smoothstep(0.1, 1.0, length(offset)));
}
