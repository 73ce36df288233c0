// Level ground in triangles of varied colour, with paths of bare earth. The pattern is in world space.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 color : source_color = vec3(0.36, 0.54, 0.28);
uniform vec3 patch_color : source_color = vec3(0.47, 0.6, 0.29);
uniform vec3 path_color : source_color = vec3(0.66, 0.55, 0.38);
/** Side of a triangle, in metres. */
uniform float facet_size = 1.8;
/** Number of entries of paths and path_widths that are drawn. */
uniform int path_count : hint_range(0, 16) = 0;
/** Each path's start and end, as x, z, x, z. A path of no length is a round clearing. */
uniform vec4 paths[16];
/** Each path's width, in metres. */
uniform float path_widths[16];

varying vec2 place;

float hash(vec2 cell) {
	vec3 mixed = fract(cell.xyx * vec3(0.1372, 0.2171, 0.1733));
	mixed += dot(mixed, mixed.yzx + 19.7);
	return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 point) {
	vec2 cell = floor(point);
	vec2 blend = smoothstep(0.0, 1.0, fract(point));
	float near = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), blend.x);
	float far = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), blend.x);
	return mix(near, far, blend.y);
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 grid = mat2(vec2(0.95, 0.3), vec2(0.25, 1.12)) * place / facet_size;
	vec2 facet = floor(grid) + (fract(grid.x) + fract(grid.y) > 1.0 ? 0.67 : 0.33);
	float shade = 0.975 + 0.05 * hash(facet * 3.0);
	float outside = 1000.0;
	for (int index = 0; index < path_count; index++) {
		vec2 way = paths[index].zw - paths[index].xy;
		vec2 offset = place - paths[index].xy;
		float along = clamp(dot(offset, way) / max(dot(way, way), 0.001), 0.0, 1.0);
		outside = min(outside, length(offset - way * along) - path_widths[index] / 2.0);
	}
	outside += (noise(place * 1.1) - 0.5) * 0.5;
	vec3 grass = mix(color, patch_color, noise(facet * 0.22));
	vec3 earth = path_color * (0.93 + 0.07 * smoothstep(0.1, 0.5, -outside));
	ALBEDO = mix(earth, grass, smoothstep(-0.04, 0.04, outside)) * shade;
}
