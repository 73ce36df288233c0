// The city's ground, in world space: cobbled streets with pavements, and a ring road for the cars.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 pavement_color : source_color = vec3(0.72, 0.69, 0.63);
uniform vec3 cobble_color : source_color = vec3(0.58, 0.53, 0.48);
uniform vec3 asphalt_color : source_color = vec3(0.28, 0.3, 0.34);
uniform vec3 paint_color : source_color = vec3(0.88, 0.87, 0.82);
/** Metres from one street to the next. */
uniform float pitch = 16.0;
/** The ring road is a square: its centre's x and z, and half its side. */
uniform vec3 ring = vec3(96.0, 96.0, 32.0);
/** Metres from the middle of a street to its kerb. */
uniform float half_width = 2.1;

varying vec2 place;

// Returns 1 where `value` is below `limit`, with a soft edge of one pixel.
float below(float value, float limit) {
	return clamp((limit - value) / max(fwidth(value), 0.0001) + 0.5, 0.0, 1.0);
}

// Returns the brightness of paving stones, which fades to even where they are too small to see.
float stones(vec2 size, float contrast) {
	vec2 grid = place / size;
	float sharpness = 1.0 - smoothstep(0.1, 0.5, length(fwidth(grid)));
	grid.x += floor(grid.y) * 0.5;
	vec2 edge = abs(fract(grid) - 0.5);
	float own = fract(sin(dot(floor(grid), vec2(3.17, 7.43))) * 91.3) - 0.5;
	return 1.0 + (own - smoothstep(0.43, 0.5, max(edge.x, edge.y))) * contrast * sharpness;
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 to_street = abs(fract(place / pitch + 0.5) - 0.5) * pitch;
	float across = min(to_street.x, to_street.y);
	float along = max(to_street.x, to_street.y);
	vec2 from_centre = abs(place - ring.xy);
	float to_ring = abs(max(from_centre.x, from_centre.y) - ring.z);

	vec3 color = pavement_color * stones(vec2(1.0), 0.07);
	color = mix(color, paint_color * 0.92, below(across, half_width + 0.2));
	color = mix(color, cobble_color * stones(vec2(0.5, 0.35), 0.14), below(across, half_width));
	float dashes = below(across, 0.07) * below(abs(fract(along / 2.0 + 0.5) - 0.5), 0.25) * below(5.0, along);
	float zebra = below(abs(along - 3.5), 0.9) * below(abs(fract(across / 0.8 + 0.5) - 0.5), 0.25);
	ALBEDO = mix(color, mix(asphalt_color, paint_color, max(dashes, zebra)), below(to_ring, half_width));
}
