extends "suite.gd"
## A node's life, its time and its parameters. Nothing is drawn.

const STREAM := "rate = 60\nlife = 0.5\n"
const SHOT := "bursts = [{ count = 10 }]\nlife = 0.25\n"
const MOVER := "bursts = [{ count = 1 }]\nlife = 0.5\nspeed = 100\ndirection = 30\nevents.death = true\n"


func test_it_plays_when_it_enters_the_tree_and_finishes_once() -> void:
	var shot := particles(SHOT)
	var finished := record(shot.finished)
	shot.play() # As in _ready, which must not make two.
	await frames(3)
	check(shot.get_particle_count() == 10 and shot.emitting and finished.is_empty())
	await frames(30)
	check(shot.get_particle_count() == 0 and not shot.emitting and finished.size() == 1)
	shot.emitting = true
	await frames(3)
	shot.play()
	await frames(3)
	check(shot.get_particle_count() == 20, "play adds to what is there")
	shot.restart()
	await frames(3)
	check(shot.get_particle_count() == 10, "restart replaces it")
	Engine.time_scale = 0
	await frames(2)
	shot.clear()
	await frames(3)
	Engine.time_scale = 1
	check(shot.get_particle_count() == 0 and not shot.emitting and finished.size() == 1)


func test_a_stream_that_is_turned_off_runs_out() -> void:
	var stream := particles(STREAM)
	var idle := particles(STREAM, {emitting = false})
	var finished := record(stream.finished)
	await frames(60)
	check_near(stream.get_particle_count(), 30, 1)
	check(idle.get_particle_count() == 0)
	stream.emitting = false
	await frames(15)
	check_near(stream.get_particle_count(), 15, 2)
	await frames(20)
	check(finished.size() == 1)


func test_a_particle_goes_where_the_transform_sends_it() -> void:
	var parent := add(Node2D.new(), {position = Vector2(50, -20), rotation = 0.4})
	var heard := {}
	for local: bool in [false, true]:
		for size: Vector2 in [Vector2(1, 1), Vector2(2, 2), Vector2(-1, 1), Vector2(3, -3)]:
			var node := particles(MOVER, {position = Vector2(7, 9), rotation = 1, scale = size}, parent)
			node.local_coords = local
			heard[node] = record(node.particle_died)
	await frames(40)
	for node: Node2D in heard:
		check_near(heard[node][0][0], node.to_global(Vector2.from_angle(PI / 6) * 50), 0.05, str(node.scale))
		check(heard[node][0][2] == "it")


func test_only_local_particles_follow_the_node() -> void:
	var left := particles(MOVER)
	var carried := particles(MOVER, {local_coords = true})
	var heard := [record(left.particle_died), record(carried.particle_died)]
	await frames(5)
	scene.position.x = 300
	await frames(40)
	check_near(heard[1][0][0] - heard[0][0][0], Vector2(300, 0), 0.05)


func test_a_move_leaves_a_trail_and_a_teleport_none() -> void:
	for jumps: bool in [false, true]:
		var node := particles("rate = 600\nlife = 0.1\nevents.death = true")
		var heard := record(node.particle_died)
		await frames(3)
		if jumps:
			node.teleport(Vector2(100, 0))
		else:
			node.position.x = 100
		await frames(15)
		check_near(heard.filter(func(it): return it[0].x > 1 and it[0].x < 99).size(), 0 if jumps else 10, 1)


func test_pause_and_both_time_scales() -> void:
	var slow_stream := "rate = 60\nlife = 99"
	var usual := particles(slow_stream)
	var always := particles(slow_stream, {process_mode = Node.PROCESS_MODE_ALWAYS})
	var slow := particles(slow_stream, {speed_scale = 0.25})
	var off := particles(slow_stream, {process_mode = Node.PROCESS_MODE_DISABLED})
	var hidden := particles(slow_stream, {visible = false})
	await frames(40)
	paused = true
	await frames(40)
	paused = false
	Engine.time_scale = 0.5
	await frames(40)
	Engine.time_scale = 1
	for case: Array in [[usual, 60], [always, 100], [slow, 15], [off, 0], [hidden, 60]]:
		check_near(case[0].get_particle_count(), case[1], 2)


func test_parameters_are_typed_animated_and_saved() -> void:
	var keys := "rate = '$rate'\nlife = 99\ncolor = '$glow'\ndrift = '$wind'"
	var effect := effect_of(keys, "[params]\nrate = 0\nglow = '#ff0000'\nwind = { x = 1, y = 2 }")
	var node: MotesParticles2D = add(MotesParticles2D.new(), {effect = effect, name = "Node", keep_alive = true})
	var types := {}
	for property in node.get_property_list():
		types[property.name] = property.type
	check([types["params/rate"], types["params/glow"], types["params/wind"]] == [TYPE_FLOAT, TYPE_COLOR, TYPE_VECTOR2])
	check(node.get_param("wind") == Vector2(1, 2) and node.property_get_revert("params/glow") == Color.RED)

	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Node:params/rate")
	animation.track_insert_key(0, 0, 0.0)
	animation.track_insert_key(0, 1, 200.0)
	var player: AnimationPlayer = add(AnimationPlayer.new())
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("rise", animation)
	player.play("rise")
	await frames(61)
	check_near(node.get_particle_count(), 100, 6, "the area under the ramp")

	node.set_param("wind", Vector2(5, 6))
	node.set("params/gone", 3.0)
	var packed := PackedScene.new()
	packed.pack(node)
	ResourceSaver.save(packed, "user://saved.tscn")
	check("params/glow" not in FileAccess.get_file_as_string("user://saved.tscn"), "a default is not saved")
	var copy: MotesParticles2D = load("user://saved.tscn").instantiate()
	check(copy.get_param("wind") == Vector2(5, 6) and copy.get("params/gone") == 3.0 and copy.effect.source == effect.source)
	copy.set_param("wind", Vector2(1, 2))
	packed.pack(copy)
	var state := packed.get_state()
	var saved := range(state.get_node_property_count(0)).map(func(i): return state.get_node_property_name(0, i))
	check(&"params/wind" in saved, "but it is where it overrides another scene's value")
	copy.free()


func test_spawn_plays_at_a_place_and_then_frees_the_node() -> void:
	scene.transform = Transform2D(0, Vector2(100, 100))
	var effect := effect_of(SHOT.replace("10", "'$count'"), "[params]\ncount = 1")
	var node := MotesParticles2D.spawn(effect, scene, Vector2(3, 4), {count = 7})
	await frames(3)
	check(node.global_position == Vector2(3, 4) and node.get_particle_count() == 7)
	await frames(30)
	check(scene.get_child_count() == 0)


func test_a_spawned_node_is_freed_however_it_is_stopped() -> void:
	var nodes := range(3).map(func(_i): return MotesParticles2D.spawn(effect_of(STREAM), scene, Vector2()))
	var waiting := particles(STREAM, {emitting = false, free_when_finished = true})
	nodes[0].emitting = false
	await frames(3)
	nodes[1].clear()
	nodes[2].emitting = false
	scene.remove_child(nodes[2])
	await frames(3)
	scene.add_child(nodes[2])
	await frames(3)
	check(scene.get_children() == [waiting])


func test_particles_by_hand_seeking_wind_and_quality() -> void:
	var node := particles("life = 0.5\nwind = 1\nevents.death = true", {keep_alive = true})
	var heard := record(node.particle_died)
	MotesParticles2D.set_wind(Vector2(0, 20))
	node.emit_particle("it", {position = Vector2(10, 0), velocity = Vector2(40, 0)})
	await frames(40)
	MotesParticles2D.set_wind(Vector2())
	check_near(heard[0][0], Vector2(30, 10), 0.05)
	var image := Image.create_empty(4, 3, false, Image.FORMAT_RGB8)
	node.shatter("it", image)
	var sought := particles("rate = 10\nlife = 99")
	sought.seek(5)
	await frames(2)
	check(node.get_particle_count() == 12)
	check_near(sought.get_particle_count(), 50, 1)
	MotesParticles2D.set_quality(0.5)
	var thinned := particles(SHOT)
	await frames(3)
	MotesParticles2D.set_quality(1)
	check(thinned.get_particle_count() == 5)


func test_it_plays_on_under_a_new_parent_and_afresh_when_it_comes_back() -> void:
	var node := particles("rate = 60\nlife = 99")
	await frames(20)
	node.reparent(add(Node2D.new()))
	await frames(20)
	check_near(node.get_particle_count(), 40, 2)
	node.get_parent().remove_child(node)
	await frames(2)
	scene.add_child(node)
	await frames(10)
	check_near(node.get_particle_count(), 10, 2)


func test_nodes_can_be_freed_at_any_moment() -> void:
	var dying := "bursts = [{ count = 5 }]\nlife = 0.05\nevents.death = true"
	for _i in 5:
		var victim := particles(STREAM)
		var killer := particles(dying)
		killer.particle_died.connect(func(_at, _velocity, _emitter): scene.remove_child(killer); killer.queue_free(), CONNECT_ONE_SHOT)
		particles(dying).finished.connect(victim.queue_free)
		var other := particles(dying)
		particles("bursts = [{ count = 1 }]\nlife = 0.02").finished.connect(func(): other.free())
		if DisplayServer.get_name() != "headless":
			RenderingServer.frame_pre_draw.connect(particles(STREAM).free, CONNECT_ONE_SHOT)
		particles(STREAM).free()
		await frames(2)
	await frames(10)
	check(scene.get_child_count() == 10, scene.get_child_count())
