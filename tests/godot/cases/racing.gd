extends "../fighting.gd"
## On the circuit of scenes/kits, with only the cars that a case names.
## The rules of overtaking and rubber-banding are tested in tests/kits/test_racing.py.

const Core := preload("res://addons/daisy/src/internal/runtime/core.gd")

const CARS := ["Yellow", "Green", "Blue", "Red"]

var track


func circuit(cars):
	open("res://scenes/kits/circuit.tscn").set_physics_process(false)
	track = level.get_node("Track")
	var drivers = []
	for title in CARS:
		if title not in cars:
			level.get_node(title).free()
			continue
		var driver = level.get_node(title + "/Driver")
		driver.lap_completed.connect(func(_lap, time): news.append([driver, &"lap", time, 0]))
		driver.overtake_started.connect(func(other): news.append([driver, &"pass", other, 0]))
		driver.stuck.connect(func(): news.append([driver, &"stuck", null, 0]))
		for figure in cars[title]:
			driver.set(figure, cars[title][figure])
		drivers.append(driver)
	return drivers


## Everything that the driver says in that time.
func reasons(driver, time):
	var found = {}
	for step in time * 10:
		await ticks(6)
		found[driver.explain()] = true
	return " ".join(found.keys())


func off_line(driver):
	var line = Curve3D.new()
	for point in track.get_line() + track.get_line().slice(0, 1):
		line.add_point(point)
	var total = 0.0
	for step in 200:
		await ticks(6)
		var place = driver.get_parent().position
		total += across(place, line.get_closest_point(place))
	return total / 200


# each: engine
func test_the_line_is_faster_than_the_middle_and_skill_keeps_to_it():
	var red = circuit({"Red": {"skill": 0.0}})[0]
	await soon(func(): return red.laps == 1, 40)
	var clumsy = await off_line(red)
	await soon(func(): return red.laps == 2, 20)
	red.skill = 1.0
	var skilled = await off_line(red)
	await soon(func(): return red.laps == 3, 20)
	var laps = said(red, &"lap")
	expect_between(laps[2] / laps[1], 0.6, 0.92)
	expect(skilled < 0.8 and clumsy > 2.0, [skilled, clumsy])


func test_the_profile_brakes_for_corners_and_follows_the_car():
	var red = circuit({"Red": {}})[0]
	var speeds = Array(red.get_speed_profile())
	var line = track.get_line()
	expect(speeds.max() <= red.top_speed and speeds.min() < 0.7 * speeds.max())
	for index in speeds.size():
		var most = 2.0 * red.braking * line[index].distance_to(line[index - 1])
		expect(speeds[index - 1] ** 2 - speeds[index] ** 2 <= most + 0.01, "time to brake")
		expect_between(across(line[index], track.curve.get_closest_point(line[index])), 0, 4.05)
	red.grip /= 4.0
	expect_near(Array(red.get_speed_profile()).min(), speeds.min() / 2.0, 0.01)


func test_a_faster_car_waits_for_room_and_gets_past():
	var drivers = circuit({"Yellow": {}, "Blue": {"overtakes": false}})
	expect("Overtakes is off" in await reasons(drivers[1], 12))
	drivers[1].overtakes = true
	track.margin = 5.5
	expect("too narrow" in await reasons(drivers[1], 12))
	expect_equal([track.get_standings(), said(drivers[1], &"pass")], [drivers, []])
	track.margin = 2.0
	await soon(func(): return drivers[1].distance > drivers[0].distance + 20.0, 40)
	expect_equal([track.get_standings()[0], said(drivers[1], &"pass")[0]], [drivers[1], drivers[0]])


func test_it_says_why_it_stays_behind():
	var blue = circuit({"Yellow": {}, "Blue": {"top_speed": 22.0, "grip": 7.0, "skill": 0.5}})[1]
	expect("stays behind Yellow, since the race has only begun" in await reasons(blue, 2))
	blue.overtakes = false
	await soon(func(): return blue.distance > 110.0, 15)
	expect_equal(said(blue, &"pass"), [])
	blue.overtakes = true
	var said_so_far = await reasons(blue, 25)
	for reason in ["m/s faster", "comes before it could draw level"]:
		expect(reason in said_so_far, reason)


func test_without_a_server_cars_keep_to_the_line_in_single_file():
	var drivers = circuit({"Yellow": {}, "Green": {}, "Blue": {}, "Red": {}})
	var bumps = []
	for driver in drivers:
		driver.get_parent().contact_monitor = true
		driver.get_parent().max_contacts_reported = 4
		driver.get_parent().body_entered.connect(bumps.append)
	Core.current.bridge.stop()
	while drivers.any(func(each): return each.laps == 0):
		await ticks(6)
		for driver in drivers:
			var place = driver.get_parent().position
			expect_between(across(place, track.curve.get_closest_point(place)), 0, track.width / 2)
	expect_equal(bumps.filter(func(each): return each is VehicleBody3D), [])
	expect("no plan from the server" in drivers[3].explain())
	expect_equal(said(drivers[3], &"pass"), [])
	Daisy.restart_server()
	await soon(func(): return said(drivers[3], &"pass"), 30)


func test_rubber_banding_slows_the_leader_and_hurries_the_last():
	var drivers = circuit({"Yellow": {"is_player": true}, "Red": {"top_speed": 10.0}})
	var player = drivers[0].get_parent()
	player.collision_layer = 0
	player.freeze = true
	await seconds(4)
	for row in [[5, 1.0], [17, 1.1], [110, 1.2], [-17, 0.95], [-110, 0.85], [-110, 1.0]]:
		drivers[1].rubber_banding = row != [-110, 1.0]
		for tick in 90:
			var metres = fposmod(drivers[1].distance + row[0], track.get_length())
			player.position = track.curve.sample_baked(metres) + Vector3.DOWN * 20.0
			await ticks(1)
		expect_near(drivers[1].target_speed / 10.0, row[1], 0.012)
		expect_near(drivers[1].speed / 10.0, row[1], 0.06)


func test_it_drives_any_vehicle_by_its_controls():
	var driver = circuit({"Blue": {"top_speed": 20.0}})[0]
	var kart = marker(Vector3(-35, 0, 45))
	kart.rotation.y = -PI / 2.0
	driver.reparent(kart)
	var speed = 0.0
	while driver.laps == 0:
		await ticks(1)
		speed += (driver.throttle * 6.0 - driver.brake * 10.0) / 60.0
		kart.rotate_y(speed / 60.0 * tan(driver.steering * deg_to_rad(30)) / driver.wheelbase)
		kart.position -= kart.basis.z * speed / 60.0
		expect_between(across(kart.position, track.curve.get_closest_point(kart.position)), 0, 6)


func test_it_holds_on_the_grid_and_reports_being_boxed_in():
	var red = circuit({"Red": {"enabled": false}})[0]
	await seconds(3)
	expect_near(red.get_parent().position.x, -54, 0.2)
	block(Vector3(-50, 1, 47), Vector3(1, 3, 30))
	block(Vector3(-58, 1, 47), Vector3(1, 3, 30))
	red.enabled = true
	expect("reversing" in await reasons(red, 6))
	await soon(func(): return said(red, &"stuck"), 30)


func test_a_save_has_the_race_and_restart_begins_anew():
	var red = circuit({"Red": {}})[0]
	await soon(func(): return red.laps == 1, 40)
	var bytes = await Daisy.save_state()
	red.restart()
	await ticks(2)
	expect(red.laps == 0 and red.distance < 10.0)
	expect_equal(await Daisy.load_state(bytes), OK)
	expect_equal(red.laps, 1)
	expect_near(red.distance, track.get_length(), 15)


# error: It is no circuit
# error: It has nowhere to race
# error: skill.*2
func test_mistakes_are_named():
	add_child(DaisyTrack.new())
	var driver = DaisyDriver.new()
	add_child(driver)
	driver.skill = 2.0
	await ticks(2)
	expect_equal([driver.skill, driver.throttle], [0.9, 0.0])


# error: Switch Use As Traction on for a wheel
# error: Switch Use As Steering on for a wheel
# error: Put it right under the VehicleBody3D
func test_a_car_that_cannot_be_driven_is_named():
	circuit({})
	var car = VehicleBody3D.new()
	car.add_child(Node3D.new())
	for parent in [car, car.get_child(0)]:
		var driver = DaisyDriver.new()
		driver.track = track
		parent.add_child(driver)
	add_child(car)
	expect_equal(car.get_child(1)._get_configuration_warnings().size(), 2)


func test_it_lets_go_for_the_player_and_without_a_track():
	var drivers = circuit({"Yellow": {}, "Red": {}})
	await seconds(1)
	var forces = func(): return drivers.map(func(each): return each.get_parent().engine_force)
	expect(forces.call().min() > 0)
	drivers[0].is_player = true
	drivers[0].get_parent().steering = 0.25
	track.free()
	await ticks(2)
	expect_equal([forces.call(), drivers[0].get_parent().steering], [[0.0, 0.0], 0.25])
	expect("not being driven" in drivers[1].explain())


func ten_laps():
	var drivers = circuit({"Yellow": {}, "Green": {}, "Blue": {}, "Red": {}})
	for driver in drivers:
		driver.lap_completed.connect(
			func(_lap, time): note("lap", [driver.get_parent().name, time])
		)
	while drivers[0].laps < 10:
		await ticks(6)
		for driver in drivers:
			var place = driver.get_parent().position
			expect_between(across(place, track.curve.get_closest_point(place)), 0, track.width / 2)
