@tool
extends RefCounted
## Reads what Daisy needs to know of an export preset.

const Schema := preload("../../src/internal/protocol/schema.gd")

const SANDBOX := "codesign/entitlements/app_sandbox/"
## The preset's options that matter to the server, with the entitlements that they stand for.
const ENTITLEMENTS: Dictionary[String, String] = {
	SANDBOX + "enabled": "com.apple.security.app-sandbox",
	SANDBOX + "network_server": "com.apple.security.network.server",
	SANDBOX + "network_client": "com.apple.security.network.client",
}


static func has_whole_addon(preset: EditorExportPreset) -> bool:
	var core := "addons/daisy/src/internal/runtime/core.gd"
	var selective := [preset.EXPORT_SELECTED_SCENES, preset.EXPORT_SELECTED_RESOURCES]
	for pattern in preset.get_include_filter().split(",", false):
		if core.matchn(pattern.strip_edges().trim_prefix("res://")):
			return true
	return preset.get_export_filter() not in selective or preset.has_export_file("res://" + core)


## Returns the options that decide which server the game gets, and how it is signed.
static func describe(preset: EditorExportPreset, system: String) -> Dictionary:
	var oldest_macos := {}
	for processor: String in ["arm64", "x86_64"]:
		oldest_macos[processor] = read(preset, "application/min_macos_version_" + processor)
	return {
		"system": system,
		"processor": read(preset, "binary_format/architecture"),
		"oldest_macos": oldest_macos,
		"signs_for_windows": system == "Windows" and preset.get("codesign/enable"),
		"macos_signing": _macos_signing(preset) if system == "macOS" else {},
	}


## Returns the environment variables for what must not be written to a file.
static func secrets(preset: EditorExportPreset) -> Dictionary[String, String]:
	var variable := Schema.SIGNING_PASSWORD_VARIABLE
	var found: Dictionary[String, String] = {}
	if preset.has("codesign/certificate_password"):
		found[variable] = preset.get_or_env("codesign/certificate_password", variable)
	return found


## Returns "" for an option that the preset's platform lacks.
static func read(preset: EditorExportPreset, option: String) -> String:
	return str(preset.get(option)) if preset.has(option) else ""


## Returns the fields of [code]Signer[/code] in the server's [code]signing.py[/code].
static func _macos_signing(preset: EditorExportPreset) -> Dictionary:
	var entitlements := read(preset, "codesign/entitlements/additional")
	for option in ENTITLEMENTS:
		if preset.get(option):
			entitlements += "<key>%s</key>" % ENTITLEMENTS[option]
	var certificate: String = preset.get_or_env(
		"codesign/certificate_file", "GODOT_MACOS_CODESIGN_CERTIFICATE_FILE"
	)
	return {
		"tool": preset.get("codesign/codesign"),
		"rcodesign": EditorInterface.get_editor_settings().get_setting("export/macos/rcodesign"),
		"certificate": certificate,
		"identity": read(preset, "codesign/identity"),
		"options": preset.get("codesign/custom_options"),
		"bundle_identifier": read(preset, "application/bundle_identifier"),
		"entitlements_file":
		ProjectSettings.globalize_path(read(preset, "codesign/entitlements/custom_file")),
		"entitlements": entitlements,
	}
