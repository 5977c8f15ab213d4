// Bricks, tiles or planks. They are laid out in world space, so a box of any size needs no texture coordinates.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.5);
uniform vec2 piece_size = vec2(1.0);
uniform float stagger : hint_range(0.0, 1.0) = 0.5;
uniform float variation : hint_range(0.0, 1.0) = 0.2;
uniform float chequer : hint_range(0.0, 1.0) = 0.0;
uniform float joint_shade : hint_range(0.0, 1.0) = 0.35;
// The top of a wall is drawn flat, as on a plan, so that it is not taken for furniture.
uniform bool has_cut_top = false;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = abs(normalize(mat3(MODEL_MATRIX) * NORMAL));
}

void fragment() {
	vec2 grid = (facing.y > 0.5 ? place.xz : facing.x > 0.5 ? place.zy : place.xy) / piece_size;
	grid.x += stagger * floor(grid.y);
	vec2 piece = floor(grid);
	vec2 to_edge = (0.5 - abs(fract(grid) - 0.5)) * piece_size;
	float joint = 1.0 - smoothstep(0.005, 0.035, min(to_edge.x, to_edge.y));
	float chance = fract(sin(dot(piece, vec2(12.9898, 78.233))) * 43758.5453);
	float shade = (1.0 - variation * chance) * (1.0 - chequer * mod(piece.x + piece.y, 2.0));
	ALBEDO = color * shade * (1.0 - joint_shade * joint);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	if (has_cut_top && facing.y > 0.5) {
		ALBEDO = vec3(0.0);
		EMISSION = vec3(0.1, 0.1, 0.15);
	}
}
