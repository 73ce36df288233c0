// Colours and animates walker_mesh.gd. A crowd's instances change places in their buffer, so the
// tunic's colour, and not the instance's index, chooses the skin, the hair and the step's phase.
shader_type spatial;
render_mode specular_disabled;

/** Steps a second. With 0, everybody stands in mid-stride. */
uniform float step_rate = 2.0;

varying vec3 color;

void vertex() {
	vec3 own = fract(COLOR.rgb * 17.3 + COLOR.gbr * 7.1);
	float swing = sin(TIME * step_rate * PI + own.z * TAU) * COLOR.a;
	float angle = swing * 0.5 * sign(UV.y);
	mat2 turn = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle)));
	vec2 joint = vec2(abs(UV.y), 0.0);
	VERTEX.yz = turn * (VERTEX.yz - joint) + joint;
	NORMAL.yz = turn * NORMAL.yz;
	VERTEX.y -= abs(swing) * 0.05;
	vec3 trousers = mix(vec3(0.18, 0.23, 0.34), vec3(0.38, 0.3, 0.24), own.y);
	vec3 skin = mix(vec3(0.93, 0.76, 0.62), vec3(0.5, 0.33, 0.22), own.x * own.x);
	vec3 hair = mix(vec3(0.16, 0.12, 0.1), vec3(0.72, 0.52, 0.26), own.y * own.y);
	color = UV.x < 0.5 ? COLOR.rgb : (UV.x < 1.5 ? trousers : (UV.x < 2.5 ? skin : hair));
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? color : pow(color, vec3(2.2));
}
