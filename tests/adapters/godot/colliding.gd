extends "suite.gd"
## Collision with what the scene has.

const DROP := "rate = 30\nlife = 1\nspeed = 300\ndirection = 90\ncollision.type = 'die'\n"
const SQUARE: Array[Vector2] = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
const RISE := "rate = 30\nlife = 1\nspeed = 300\ndirection = 270\ncollision.type = 'die'\n"
const WATER := "rate = 120\nduration = 0.5\nlife = 99\nspeed = 40\ngravity.y = 500\nmatter.viscosity = 0.2\n"
const MOTE := "bursts = [{ count = 1 }]\nevents.death = true\nlife = 1\nspeed = 0\n"
const BALL := MOTE + "collision = { bounce = 0.5, friction = 0 }\n"
const CRUMB := "bursts = [{ count = 1 }]\nevents.death = true\nlife = 2\nspeed = 0\ngravity.y = 400\ncollision = { bounce = 0, friction = 1 }\n"


func body_of(shape: Shape2D, properties := {}) -> StaticBody2D:
	var body := add(StaticBody2D.new(), {position = Vector2(0, 100)}.merged(properties, true))
	add(CollisionShape2D.new(), {shape = shape}, body)
	return body


func shaped(shape: Shape2D, properties: Dictionary) -> Shape2D:
	for key: String in properties:
		shape.set(key, properties[key])
	return shape


## The hits of drops that fall from a place.
func drops_on(target: Node, from := Vector2(), properties := {}, keys := DROP) -> Array:
	var node := particles(keys, {position = from}.merged(properties))
	node.colliders = [node.get_path_to(target)]
	return record(node.particle_hit)


## The place and velocity with which each particle dies.
func ends_among(target: Node, from: Vector2, keys: String, properties := {}) -> Array:
	var node := particles(keys, {position = from}.merged(properties))
	node.colliders = [node.get_path_to(target)]
	return record(node.particle_died)


func box_on(body: Node, size: Vector2) -> Node:
	add(CollisionShape2D.new(), {shape = shaped(RectangleShape2D.new(), {size = size})}, body)
	return body


func polygon_on(body: Node, corners: PackedVector2Array, properties := {}) -> Node:
	add(CollisionPolygon2D.new(), {polygon = corners}.merged(properties), body)
	return body


## Calls `move` with the seconds so far, at each of so many beats.
func drive(beat: Signal, count: int, move: Callable, rate := 60.0) -> void:
	await frames(3)
	for i in count:
		await beat
		move.call((i + 1) / rate)


func ray_hit(from: Vector2, to: Vector2) -> Dictionary:
	return scene.get_world_2d().direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(from, to))


## Its tiles are a block, a slope that rises to the right, a one-way plank, and one with no collision.
func tile_layer() -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create_empty(64, 16, false, Image.FORMAT_RGBA8))
	tile_set.add_source(source)
	var outlines := [SQUARE, SQUARE.slice(1), [SQUARE[0], SQUARE[1], Vector2(8, -4), Vector2(-8, -4)]]
	for i in 4:
		source.create_tile(Vector2i(i, 0))
		if i < 3:
			var data := source.get_tile_data(Vector2i(i, 0), 0)
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, outlines[i])
			data.set_collision_polygon_one_way(0, 0, i == 2)
	return add(TileMapLayer.new(), {tile_set = tile_set})


func test_each_shape_is_hit_where_godots_own_ray_hits_it() -> void:
	await hit_each_shape({scale = Vector2(1.5, 1.5)}, Vector2(2, 2), 0.1, 0.01)


## A round shape then has 48 sides, each of which is turned by up to 4 degrees before it is stretched.
func test_so_it_is_if_it_or_the_node_is_stretched() -> void:
	await hit_each_shape({scale = Vector2(2, 0.8)}, Vector2(1, 1), 0.2, 0.07)
	await hit_each_shape({skew = 0.5}, Vector2(-1, 1), 0.2, 0.1)
	await hit_each_shape({}, Vector2(0.5, 2), 0.2, 0.07)


func hit_each_shape(placing: Dictionary, node_scale: Vector2, place_error: float, normal_error: float) -> void:
	var wedge := PackedVector2Array([Vector2(-30, 10), Vector2(20, -15), Vector2(30, 20)])
	var shapes: Array[Shape2D] = [
		shaped(RectangleShape2D.new(), {size = Vector2(60, 20)}),
		shaped(CircleShape2D.new(), {radius = 25}),
		shaped(CapsuleShape2D.new(), {radius = 15, height = 70}),
		shaped(SegmentShape2D.new(), {a = wedge[0], b = wedge[1]}),
		shaped(WorldBoundaryShape2D.new(), {normal = Vector2(0.6, -0.8), distance = 7}),
		shaped(ConvexPolygonShape2D.new(), {points = wedge}),
		shaped(ConcavePolygonShape2D.new(), {segments = wedge.slice(0, 2)}),
		null,
	]
	for shape in shapes:
		var body := body_of(shape, {rotation = 0.3}.merged(placing))
		if shape == null:
			add(CollisionPolygon2D.new(), {polygon = wedge}, body)
		var both := [drops_on(body, Vector2(9, 0)), drops_on(body, Vector2(9, 0), {local_coords = true, scale = node_scale})]
		await frames(30)
		var wanted := ray_hit(Vector2(9, 0), Vector2(9, 300))
		for hits: Array in both:
			check_near(hits[0][0], wanted.position, place_error, str(shape))
			check_near(hits[0][1], wanted.normal, normal_error, str(shape))
			check(hits[0][3] == body and hits[0][4] == "it")
		body.free()


func test_tiles_are_hit_where_godots_own_ray_hits_them() -> void:
	var layer := tile_layer()
	var flips := [0, 0, TileSetAtlasSource.TRANSFORM_FLIP_H, 0, 0]
	for i in 5:
		layer.set_cell(Vector2i(i - 2, 4), 0, Vector2i([0, 1, 1, 2, 3][i], 0), flips[i])
		layer.set_cell(Vector2i(i - 2, 6), 0, Vector2i())
	for place: Transform2D in [Transform2D(0, Vector2(2, 2), 0, Vector2(3, 5)), Transform2D(0.05, Vector2(2, 5))]:
		layer.transform = place
		var all := {}
		for i in 5:
			var from := Vector2(layer.to_global(Vector2(16 * i - 27, 72)).x, 0)
			all[from] = drops_on(layer, from)
		await frames(50)
		for from: Vector2 in all:
			check_near(all[from][0][0], ray_hit(from, from + Vector2(0, 300)).position, 0.1)
			check(all[from][0][3] == layer)


func test_the_older_tile_map_is_hit_too() -> void:
	var map: Node = add(ClassDB.instantiate("TileMap"), {tile_set = tile_layer().tile_set})
	map.set_cell(0, Vector2i(0, 4), 0, Vector2i())
	var hits := drops_on(map, Vector2(8, 0))
	await frames(30)
	check_near(hits[0][0], Vector2(8, 64), 0.1)


func test_a_one_way_tile_lets_particles_up() -> void:
	var layer := tile_layer()
	layer.set_cell(Vector2i(0, -3), 0, Vector2i(2, 0))
	layer.set_cell(Vector2i(0, -6), 0, Vector2i())
	var hits := drops_on(layer, Vector2(8, 0), {}, RISE)
	await frames(30)
	check_near(hits[0][0], Vector2(8, -80), 0.1)


func test_changes_to_the_scene_need_no_call() -> void:
	var layer := tile_layer()
	layer.set_cell(Vector2i(0, 12), 0, Vector2i())
	var hits := drops_on(scene, Vector2(8, 0))
	var lands_at := func(y: float, what: String) -> void:
		await frames(50)
		check_near(hits[-1][0].y, y, 0.1, what)
	await lands_at.call(192, "at first")
	layer.set_cell(Vector2i(0, 10), 0, Vector2i())
	await lands_at.call(160, "a new tile")
	layer.tile_set.get_source(0).get_tile_data(Vector2i(), 0).set_collision_polygon_points(0, 0, SQUARE.slice(1))
	await lands_at.call(168, "a change to the tile set")
	var body := body_of(shaped(CircleShape2D.new(), {radius = 10}), {position = Vector2(8, 100)})
	await lands_at.call(90, "a new body")
	body.position.y = 120
	body.get_child(0).shape.radius = 20
	await lands_at.call(100, "moved and grown")
	body.get_child(0).disabled = true
	await lands_at.call(168, "disabled")
	body.get_child(0).disabled = false
	await lands_at.call(100, "enabled")
	for off: Array in [["process_mode", Node.PROCESS_MODE_DISABLED], ["collision_layer", 0]]:
		var usual: int = body.get(off[0])
		body.set(off[0], off[1])
		await lands_at.call(168, off[0])
		body.set(off[0], usual)
	body.free()
	layer.erase_cell(Vector2i(0, 10))
	await lands_at.call(200, "freed and erased")
	layer.free()
	await frames(2)
	hits.clear()
	await frames(50)
	check(hits.is_empty())


func test_each_node_meets_only_what_it_names_and_its_mask_allows() -> void:
	var upper := body_of(WorldBoundaryShape2D.new(), {position = Vector2(0, 50), collision_layer = 2})
	var lower := body_of(WorldBoundaryShape2D.new())
	add(CollisionShape2D.new(), {shape = CircleShape2D.new()}, add(Area2D.new(), {position = Vector2(0, 20)}))
	var hits := [drops_on(scene), drops_on(lower), drops_on(scene, Vector2(), {}, DROP + "collision.mask = 1")]
	var unnamed := record(particles(DROP).particle_hit)
	await frames(40)
	check([hits[0][0][3], hits[1][0][3], hits[2][0][3]] == [upper, lower, lower] and unnamed.is_empty())


func test_a_built_in_effect_reports_its_hits() -> void:
	var node := MotesParticles2D.spawn(MotesEffect.builtin("sparks"), scene, Vector2(0, 80))
	node.colliders.append(body_of(WorldBoundaryShape2D.new()))
	var hits := record(node.particle_hit)
	await frames(90)
	check(hits.size() > 3 and hits.all(func(it): return is_equal_approx(roundf(it[0].y), 100)))


func test_each_kind_of_body_bats_a_particle_at_its_speed_and_the_bounce() -> void:
	for type: String in ["StaticBody2D", "AnimatableBody2D", "CharacterBody2D", "RigidBody2D", "TileMapLayer"]:
		for beat: Signal in [physics_frame, process_frame]:
			var body: Node2D = tile_layer() if type == "TileMapLayer" else add(ClassDB.instantiate(type))
			if body is TileMapLayer:
				body.set_cell(Vector2i(), 0, Vector2i())
			else:
				polygon_on(body, SQUARE)
			if body is RigidBody2D:
				body.gravity_scale = 0
				body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
			var ends := ends_among(body, Vector2(250, 4), BALL)
			# Each step is longer than the body, and none ends on the particle.
			await drive(beat, 65, func(time: float) -> void:
				if body is RigidBody2D:
					body.linear_velocity.x = 2400
				else:
					body.position.x = 2400 * time)
			check_near(ends[0][1], Vector2(3600, 0), 4, type)
			body.free()


func test_a_platform_carries_what_lies_on_it() -> void:
	var platform := box_on(add(AnimatableBody2D.new(), {position = Vector2(0, 4.1)}), Vector2(400, 8))
	var ends := ends_among(platform, Vector2(), CRUMB)
	await frames(20)
	await drive(physics_frame, 60, func(time: float) -> void: platform.position = Vector2(60, -30) * time + Vector2(0, 4.1))
	await frames(50)
	# It slips back as the platform starts, and as far forward at the end. As the platform stops, it also hops.
	check_near(ends[0][0], Vector2(60 + 60 * 2 * 30 / 400.0, -30), 1)
	check_near(ends[0][1], Vector2(), 0.01)


func test_a_stretched_body_that_turns_takes_round_what_is_stuck_to_it() -> void:
	for placing: Dictionary in [{scale = Vector2(1.7, 0.3)}, {scale = Vector2(-3, 1.1)}, {scale = Vector2(2, 1), skew = 0.3}]:
		for shape: Shape2D in [shaped(ConvexPolygonShape2D.new(), {points = SQUARE}), RectangleShape2D.new(), CircleShape2D.new()]:
			await take_round(body_of(shape, placing))
	await take_round(body_of(CircleShape2D.new()))
	physics_interpolation = true
	Engine.physics_ticks_per_second = 50
	await take_round(body_of(shaped(ConvexPolygonShape2D.new(), {points = SQUARE}), {scale = Vector2(1.7, 0.6)}), physics_frame)
	Engine.physics_ticks_per_second = 60
	physics_interpolation = false
	var layer := tile_layer()
	layer.position = Vector2(0, 100)
	layer.set_cell(Vector2i(0, -2), 0, Vector2i(1, 0))
	await take_round(layer)


func take_round(body: Node2D, beat := process_frame) -> void:
	var keys := "bursts = [{ count = 1 }]\nevents.death = true\nlife = 1.5\nspeed = 600\ndirection = 90\ncollision.type = 'stick'"
	var node := particles(keys, {position = Vector2(3, 0), emitting = false, colliders = [body]})
	var hits := record(node.particle_hit)
	var ends := record(node.particle_died)
	node.emitting = true
	await frames(20)
	await drive(beat, 50, func(time: float) -> void: body.rotation = time * time * 2.88)
	await frames(30)
	check_near(ends[0][0], body.position + (hits[0][0] - body.position).rotated(2), 0.2, str(body.transform))
	body.free()


func test_a_jump_sweeps_nothing() -> void:
	var jumps := {
		none = func(_body: Node) -> void: pass,
		reset = func(body: Node) -> void: MotesParticles2D.reset_collider_motion(body),
		above = func(_body: Node) -> void: MotesParticles2D.reset_collider_motion(scene),
		pooled = func(body: Node) -> void:
			scene.remove_child(body)
			scene.add_child(body),
		mirrored = func(body: Node) -> void: body.get_child(0).scale.x = -1,
		interpolated = func(body: Node) -> void: body.reset_physics_interpolation(),
	}
	for way: String in jumps:
		physics_interpolation = way == "interpolated"
		for type: String in ["CharacterBody2D", "AnimatableBody2D", "RigidBody2D"]:
			if type != "CharacterBody2D" and way in ["pooled", "mirrored"]:
				continue
			for beat: Signal in [physics_frame, process_frame]:
				var body := box_on(add(ClassDB.instantiate(type), {gravity_scale = 0}), Vector2(20, 20))
				var ends := ends_among(body, Vector2(100, 0), BALL)
				await frames(10)
				await beat
				if body is RigidBody2D:
					PhysicsServer2D.body_set_state(body.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, Transform2D(0, Vector2(200, 0)))
				else:
					body.position.x = 200
				jumps[way].call(body)
				await frames(55)
				check(body.position.x == 200 and body.get_child(0).get_child_count() == 0)
				check_near(ends[0][0], Vector2(210 if way == "none" else 100, 0), 0.1, "%s %s %s" % [way, type, beat])
				body.free()
	physics_interpolation = false


func test_a_body_is_where_physics_interpolation_shows_it() -> void:
	physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var body := box_on(add(AnimatableBody2D.new()), Vector2(20, 20))
	var all := []
	for i in 6:
		all.append(ends_among(body, Vector2(20, 0), "bursts = [{ count = 1 }]\nevents.death = true\nspeed = 0\ncollision.type = 'stick'\nlife = %f" % (1 + i / 60.0)))
	await drive(physics_frame, 14, func(time: float) -> void: body.position.x = 120 * time, 10)
	for i in 5:
		check_near(all[i + 1][0][0] - all[i][0][0], Vector2(2, 0), 0.1)
	Engine.physics_ticks_per_second = 60
	physics_interpolation = false


func test_a_wall_stops_the_local_particles_of_a_node_that_moves_unless_it_jumps() -> void:
	var wall := box_on(add(StaticBody2D.new(), {position = Vector2(100, 0)}), Vector2(20, 20))
	for jumps: bool in [false, true]:
		var node := particles(BALL, {local_coords = true, colliders = [wall]})
		var ends := record(node.particle_died)
		await frames(10)
		node.position.x = 200
		if jumps:
			MotesParticles2D.reset_collider_motion(node)
		await frames(55)
		check_near(ends[0][0], Vector2(200 if jumps else 90, 0), 0.05)


func test_a_body_sweeps_in_the_coordinates_of_a_node_that_moves_with_it() -> void:
	var ship := add(Node2D.new())
	var paddle := box_on(add(StaticBody2D.new(), {}, ship), Vector2(20, 20))
	var ends := record(particles(BALL, {position = Vector2(100, 0), local_coords = true, colliders = [paddle]}, ship).particle_died)
	await drive(process_frame, 65, func(time: float) -> void:
		ship.position.y = 500 * time
		paddle.position.x = 300 * time)
	check_near(ends[0][1], Vector2(450, 0), 1)


func test_an_edit_sweeps_nothing_and_takes_the_ground_from_what_rests() -> void:
	var layer := tile_layer()
	layer.tile_set.get_source(0).get_tile_data(Vector2i(1, 0), 0).set_collision_polygon_points(
		0, 0, [Vector2(-4, -8), Vector2(4, -8), Vector2(0, 8)])
	for cell: Vector3i in [Vector3i(0, 0, 1), Vector3i(0, 2, 0), Vector3i(3, 2, 0), Vector3i(3, 4, 0)]:
		layer.set_cell(Vector2i(cell.x, cell.y), 0, Vector2i(cell.z, 0))
	var body := body_of(shaped(SegmentShape2D.new(), {a = Vector2(0, -9), b = Vector2(0, 9)}))
	var floating := [ends_among(scene, Vector2(80, 4), BALL), ends_among(scene, Vector2(80, 100), BALL)]
	var resting := [ends_among(scene, Vector2(8, 30), CRUMB), ends_among(scene, Vector2(56, 30), CRUMB)]
	await frames(30)
	layer.erase_cell(Vector2i())
	layer.set_cell(Vector2i(10, 0), 0, Vector2i(1, 0))
	layer.erase_cell(Vector2i(3, 2))
	shaped(body.get_child(0).shape, {a = Vector2(200, -9), b = Vector2(200, 9)})
	await frames(15)
	layer.set_cell(Vector2i(-40, -40), 0, Vector2i())
	await frames(80)
	check([floating[0][0][0], floating[1][0][0]] == [Vector2(80, 4), Vector2(80, 100)], floating)
	check_near(resting[0][0][0], Vector2(8, 32), 0.1)
	check_near(resting[1][0][0], Vector2(56, 64), 0.1)


func test_a_polygon_is_solid_unless_it_is_built_of_segments() -> void:
	var cup := PackedVector2Array([
		Vector2(-30, -20), Vector2(-10, -20), Vector2(-10, 10), Vector2(10, 10),
		Vector2(10, -20), Vector2(30, -20), Vector2(30, 30), Vector2(-30, 30),
	])
	for mode in 2:
		var body := polygon_on(add(StaticBody2D.new(), {position = Vector2(0, 100)}), cup, {build_mode = mode})
		var hits := [drops_on(body), drops_on(body, Vector2(20, 0)), drops_on(body, Vector2(20, 100))]
		await frames(40)
		check_near(hits[0][0][0], Vector2(0, 110), 0.1)
		check_near(hits[1][0][0], Vector2(20, 80), 0.1)
		check(hits[2].any(func(it): return absf(it[0].y - 130) < 0.1 and it[1] == Vector2.UP) == (mode == 1))
		body.free()


func test_odd_polygons_are_hit_and_print_nothing() -> void:
	var disc := PackedVector2Array()
	var star := PackedVector2Array()
	for i in 1000:
		disc.append(Vector2.UP.rotated(TAU * i / 1000) * 50)
		star.append(disc[i] * (1.0 - 0.3 * absf(sin(TAU * i / 200))))
	var line := [Vector2(-9, 0), Vector2(3, 0), Vector2(9, 0)]
	var bow := [SQUARE[0], SQUARE[1], Vector2(-4, 4), Vector2(4, 4)]
	var cases := [[disc, -50], [star, -50], [SQUARE + SQUARE.slice(3), -8], [line, 0], [line.slice(0, 2), 0], [bow, -8]]
	var all := []
	for case: Array in cases + [[[]], [[Vector2.ONE]], [[Vector2.ONE, Vector2.ONE, Vector2.ONE]], [line + [Vector2.INF]]]:
		# Godot has its own complaints of these, if they are a body's.
		all.append(drops_on(polygon_on(add(Node2D.new(), {position = Vector2(0, 100)}), case[0])))
	Engine.print_error_messages = false # Godot warns of this one as it is made.
	var crossed := shaped(ConvexPolygonShape2D.new(), {points = [SQUARE[0], SQUARE[2], SQUARE[1], SQUARE[3]]})
	Engine.print_error_messages = true
	var on_crossed := drops_on(body_of(crossed))
	await frames(30)
	for i in cases.size():
		check_near(all[i][0][0], Vector2(0, 100 + cases[i][1]), 0.1, str(i))
	check_near(on_crossed[0][0], Vector2(0, 92), 0.1)


func test_a_one_way_shape_stops_only_what_comes_from_above() -> void:
	var shapes: Array[Shape2D] = [
		shaped(RectangleShape2D.new(), {size = Vector2(16, 16)}),
		shaped(CircleShape2D.new(), {radius = 8}),
		shaped(ConvexPolygonShape2D.new(), {points = SQUARE}),
		shaped(SegmentShape2D.new(), {a = SQUARE[1], b = SQUARE[0]}),
		shaped(ConcavePolygonShape2D.new(), {segments = SQUARE.slice(0, 2)}),
		null,
	]
	for shape in shapes:
		for flip: Vector2 in [Vector2(1, 1), Vector2(-1, 1), Vector2(1, -1)]:
			var body := body_of(shape, {scale = flip})
			if shape == null:
				polygon_on(body, SQUARE)
			body.get_child(-1).one_way_collision = true
			var hits := [drops_on(body), drops_on(body, Vector2(0, 200), {}, RISE)]
			await frames(30)
			var stopped := 0 if flip.y > 0 else 1
			check_near(hits[stopped][0][0], Vector2(0, 100 - 8 * flip.y), 0.1, str(shape))
			check(hits[1 - stopped].is_empty(), shape)
			body.free()


func test_sloping_tiles_are_hit_where_godots_own_ray_hits_them_however_they_are_flipped() -> void:
	var layer := tile_layer()
	var outlines := [
		SQUARE.slice(1),
		[Vector2(8, 0), SQUARE[2], SQUARE[3]],
		[Vector2(-8, 0), SQUARE[1], SQUARE[2], SQUARE[3]],
	]
	for i in 3:
		var data: TileData = layer.tile_set.get_source(0).get_tile_data(Vector2i(i, 0), 0)
		data.set_collision_polygon_points(0, 0, outlines[i])
		data.set_collision_polygon_one_way(0, 0, false)
		for flips in 8:
			layer.set_cell(Vector2i(2 * (8 * i + flips) - 20, 4), 0, Vector2i(i, 0), flips * TileSetAtlasSource.TRANSFORM_FLIP_H)
	for turn: float in [0, 0.02]:
		layer.rotation = turn
		var all := {}
		for cell in layer.get_used_cells():
			for aside: float in [-3, 5]:
				var x := layer.to_global(layer.map_to_local(cell)).x + aside
				all[Vector2(x, 0)] = drops_on(layer, Vector2(x, 0))
				all[Vector2(x, 150)] = drops_on(layer, Vector2(x, 150), {}, RISE)
		await frames(30)
		for from: Vector2 in all:
			var wanted := ray_hit(from, Vector2(from.x, 150 - from.y))
			check(wanted.is_empty() == all[from].is_empty(), from)
			if wanted and all[from]:
				check_near(all[from][0][0], wanted.position, 0.1)
				check_near(all[from][0][1], wanted.normal, 0.01)


func test_water_fills_a_cup_and_a_blast_throws_it_out() -> void:
	var cup := add(StaticBody2D.new())
	polygon_on(
		cup,
		[Vector2(-20, -900), Vector2(-20, 40), Vector2(20, 40), Vector2(20, -900)],
		{build_mode = CollisionPolygon2D.BUILD_SEGMENTS}
	)
	var node := particles(WATER)
	node.colliders = [node.get_path_to(cup)]
	await frames(150)
	# Sixty take up a depth of 21 px.
	check_near(node.get_particle_count_in(Rect2(-20, 14, 40, 26)), 60, 2)
	check_near(node.get_particle_count_in(Rect2(-20, 29.5, 40, 10.5)), 30, 6)
	MotesParticles2D.blast(Vector2(0, 40), 200, 0, Vector2(0, -400))
	await frames(15)
	check(node.get_particle_count_in(Rect2(-20, 14, 40, 26)) < 10)


func test_the_matter_of_local_nodes_does_not_meet() -> void:
	var keys := "bursts = [{ count = 1 }]\nlife = 9\nspeed = 0\n"
	var nodes: Array[MotesParticles2D] = []
	for x in [100, 200]:
		nodes.append(particles(keys, {position = Vector2(x, 0), local_coords = true}))
	await frames(3)
	for node in nodes:
		node.effect = effect_of(keys + "matter = {}")
	await frames(60)
	for node in nodes:
		check_near(node.get_particle_count_in(Rect2(node.position - Vector2(0.1, 0.1), Vector2(0.2, 0.2))), 1, 0)
