// Moves the puffs of plume_mesh.gd. UV.x is a puff's phase, and UV.y is a random number of its own.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 young_color : source_color;
uniform vec3 old_color : source_color;
/** 1 for flames, which shine by themselves, and 0 for smoke. */
uniform float shine : hint_range(0.0, 1.0);
/** Metres that a puff rises, and that it drifts along x. */
uniform vec2 travel;
/** Radius of the plume's foot, in metres. */
uniform float spread;
/** A puff's largest radius, across and upwards, in metres. */
uniform vec2 puff_size;
/** Seconds that a puff lasts. */
uniform float lifetime = 1.0;

varying float age;

void vertex() {
	age = fract(TIME / lifetime + UV.x);
	float angle = UV.x * 50.3;
	vec2 offset = vec2(cos(angle), sin(angle)) * spread * sqrt(UV.y) * (1.0 - age * shine * 0.8);
	float swell = sin(PI * pow(age, mix(0.9, 0.45, shine)));
	VERTEX *= puff_size.xyx * swell * (1.0 - 0.4 * UV.y);
	VERTEX += vec3(offset.x + travel.y * age * age, travel.x * age, offset.y);
}

void fragment() {
	vec3 color = mix(young_color, old_color, smoothstep(0.05, 0.7, age));
	ALBEDO = color * (1.0 - shine);
	EMISSION = color * shine * (0.85 + 0.15 * NORMAL.z);
}
