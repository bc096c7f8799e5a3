extends "suite.gd"
## Collision with what the scene has.

const DROP := "rate = 30\nlife = 1\nspeed = 300\ndirection = 90\ncollision.type = 'die'\n"
const SQUARE: Array[Vector2] = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]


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
		var ray := PhysicsRayQueryParameters2D.create(Vector2(9, 0), Vector2(9, 300))
		var wanted := scene.get_world_2d().direct_space_state.intersect_ray(ray)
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
			var ray := PhysicsRayQueryParameters2D.create(from, from + Vector2(0, 300))
			check_near(all[from][0][0], scene.get_world_2d().direct_space_state.intersect_ray(ray).position, 0.1)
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
	var hits := drops_on(layer, Vector2(8, 0), {}, DROP.replace("90", "270"))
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
