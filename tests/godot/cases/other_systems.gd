extends "../case.gd"
## What the addon does on Windows and macOS, as far as Linux can tell.

const Bridge := preload("res://addons/daisy/src/internal/protocol/bridge.gd")
const Launcher := preload("res://addons/daisy/src/internal/protocol/launcher.gd")
const PythonFinder := preload("res://addons/daisy/src/internal/protocol/python_finder.gd")


func test_a_real_python_is_tried_before_the_stub_of_the_store():
	var paths = PythonFinder.paths_of(["python3", "python"], "Windows", "C:/WindowsApps;C:/Python")
	expect_equal(
		Array(paths),
		[
			"C:/Python/python3.exe",
			"C:/Python/python.exe",
			"C:/WindowsApps/python3.exe",
			"C:/WindowsApps/python.exe"
		]
	)


func test_the_stub_of_macos_is_never_run():
	var search_path = "/usr/bin:/opt/bin"
	expect_equal(
		Array(PythonFinder.paths_of(["python3"], "macOS", search_path)), ["/opt/bin/python3"]
	)
	expect_equal(PythonFinder.paths_of(["python3"], "Linux", search_path).size(), 2)


func test_each_system_starts_the_program_that_its_export_has():
	expect_equal(Array(Launcher.program_names("Windows", "arm64")), ["daisy-server.exe"])
	expect_equal(
		Array(Launcher.program_names("macOS", "arm64")),
		["daisy-server.arm64", "daisy-server.x86_64"]
	)


func test_windows_does_not_sleep_for_less_than_it_can():
	expect_equal([Bridge.nap_usec(0.0, "Windows"), Bridge.nap_usec(0.0, "Linux")], [0, 50])
	expect_equal(Bridge.nap_usec(0.01, "Windows"), 2000)
