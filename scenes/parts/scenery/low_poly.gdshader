// Draws vertex colours. Faces whose colour has an alpha of 0 are windows and lamps.
shader_type spatial;
render_mode specular_disabled;

/** How brightly windows and lamps shine. */
uniform float glow : hint_range(0.0, 1.0) = 0.0;
uniform vec3 glow_color : source_color = vec3(1.0, 0.76, 0.36);

void fragment() {
	float shine = glow * (1.0 - COLOR.a);
	ALBEDO = (OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2))) * (1.0 - shine);
	EMISSION = glow_color * shine * 1.2;
}
