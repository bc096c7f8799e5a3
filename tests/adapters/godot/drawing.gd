extends "suite.gd"
## What Godot does to any Node2D. Most tests draw the same thing with a Polygon2D too, and compare the two.

const BLOCK := "bursts = [{ count = 1 }]\nlife = 99\ndraw = 'square'\nsize = 20\n"
const CORNERS: Array[Vector2] = [Vector2(-10, -10), Vector2(10, -10), Vector2(10, 10), Vector2(-10, 10)]
const MIDDLE := Vector2(32, 32)
const TAN := Color8(200, 120, 40, 160)


func viewport(properties := {}) -> SubViewport:
	var usual := {size = Vector2i(64, 64), render_target_update_mode = SubViewport.UPDATE_ALWAYS}
	return add(SubViewport.new(), usual.merged(properties, true))


func polygon(color: Color, properties: Dictionary, parent: Node) -> Polygon2D:
	return add(Polygon2D.new(), {polygon = CORNERS, color = color}.merged(properties), parent)


func picture(of: Viewport) -> Image:
	return of.get_texture().get_image()


func unlike_pixels(one: Image, other: Image, within := 0.02) -> int:
	var count := 0
	for y in one.get_height():
		for x in one.get_width():
			var error := one.get_pixel(x, y) - other.get_pixel(x, y)
			count += int(maxf(maxf(absf(error.r), absf(error.g)), maxf(absf(error.b), absf(error.a))) > within)
	return count


## The callable is given a viewport and the node, which is not in the tree yet, and must add it.
func compare(what: String, arrange: Callable, settings := {}, edge_pixels := 0) -> void:
	var views := [viewport(settings), viewport(settings), viewport(settings)]
	var nodes := [particles(BLOCK + "color = '#%s'" % TAN.to_html()), polygon(TAN, {}, scene), Node2D.new()]
	for i in 3:
		if nodes[i].get_parent():
			scene.remove_child(nodes[i])
		nodes[i].position = MIDDLE
		arrange.call(views[i], nodes[i])
	await frames(4)
	var unlike := unlike_pixels(picture(views[0]), picture(views[1]))
	check(unlike <= edge_pixels, "%s: %d pixels differ" % [what, unlike])
	check(what.begins_with("hidden") == (unlike_pixels(picture(views[1]), picture(views[2])) == 0), what)
	for view: Node in views:
		view.free()


func with(properties: Dictionary, above := {}) -> Callable:
	return func(view: Node, node: Node) -> void: add(node, properties, add(Node2D.new(), above, view))


func test_it_is_drawn_as_a_polygon_is() -> void:
	await compare("plain", with({}))
	await compare("turned", with({rotation = 0.5, scale = Vector2(2, 2)}), {}, 4)
	await compare("skewed", with({local_coords = true, skew = 0.4, scale = Vector2(2, 0.7)}), {}, 4)
	await compare("modulated", with({self_modulate = Color(1, 0.5, 1, 0.7)}, {modulate = Color(0.5, 1, 1, 0.6)}))
	await compare("hidden", with({}, {visible = false}))
	await compare("hidden by its layer", with({visibility_layer = 2}), {canvas_cull_mask = 1})
	await compare("on its layer", with({visibility_layer = 2}, {visibility_layer = 2}), {canvas_cull_mask = 2})
	await compare("on nothing", with({}), {transparent_bg = true})
	await compare("in linear light", with({}), {use_hdr_2d = true})
	await compare("stretched", with({position = Vector2(16, 16)}), {size_2d_override = Vector2i(32, 32), size_2d_override_stretch = true})


func test_it_takes_its_place_in_the_order() -> void:
	for z: int in [-1, 0, 1]:
		await compare("z index %d" % z, func(view: Node, node: Node) -> void:
			polygon(Color.BLUE, {position = Vector2(24, 24)}, view)
			add(node, {z_index = z}, view)
			polygon(Color.GREEN, {position = Vector2(8, -8)}, node)
			polygon(Color.WHITE, {position = Vector2(-8, 8), show_behind_parent = true}, node)
			polygon(Color.RED, {position = Vector2(40, 40)}, view))
	await compare("y-sort", func(view: Node, node: Node) -> void:
		var sorter := add(Node2D.new(), {y_sort_enabled = true}, view)
		polygon(Color.RED, {position = Vector2(40, 40)}, sorter)
		add(node, {}, sorter)
		polygon(Color.BLUE, {position = Vector2(24, 24)}, sorter))


func test_with_y_sort_of_its_own_each_particle_has_a_place() -> void:
	var view := viewport()
	var sorter := add(Node2D.new(), {y_sort_enabled = true}, view)
	var keys := "life = 99\ndraw = 'square'\nsize = 20"
	var node := particles(keys, {position = Vector2(5, -70), rotation = PI, y_sort_enabled = true, keep_alive = true}, sorter)
	polygon(Color.RED, {position = MIDDLE}, sorter)
	node.emit_particle("it", {position = Vector2(24, 40)})
	node.emit_particle("it", {position = Vector2(40, 24)})
	await frames(4)
	check([28, 36, 46].map(func(x): return picture(view).get_pixel(x, 64 - x)) == [Color.WHITE, Color.RED, Color.WHITE])


func test_it_is_clipped_and_grouped() -> void:
	await compare("by a Control", func(view: Node, node: Node) -> void:
		add(node, {}, add(Control.new(), {size = Vector2(35, 30), clip_contents = true}, view)))
	await compare("by its parent", func(view: Node, node: Node) -> void:
		var mask := polygon(Color.BLUE, {position = Vector2(24, 24), clip_children = CanvasItem.CLIP_CHILDREN_AND_DRAW}, view)
		add(node, {position = Vector2(8, 8)}, mask))
	await compare("in a group", func(view: Node, node: Node) -> void:
		add(node, {}, add(CanvasGroup.new(), {self_modulate = Color(1, 1, 1, 0.5)}, view)))


func test_cameras_and_layers() -> void:
	await compare("a camera", func(view: Node, node: Node) -> void:
		var far := Vector2(-5000, 9000)
		add(Camera2D.new(), {position = far, zoom = Vector2(1.5, 1.5), rotation = 0.7, ignore_rotation = false}, view)
		add(node, {position = far + Vector2(20, 5)}, view), {}, 4)
	await compare("a CanvasLayer", func(view: Node, node: Node) -> void:
		add(Camera2D.new(), {position = Vector2(900, 0)}, view)
		add(node, {position = Vector2(510, 10)}, add(CanvasLayer.new(), {offset = Vector2(-1000, 0), scale = Vector2(2, 2)}, view)))
	await compare("a Parallax2D that repeats", func(view: Node, node: Node) -> void:
		add(Camera2D.new(), {position = Vector2(5100, 0)}, view)
		var layer := add(Parallax2D.new(), {repeat_size = Vector2(80, 0), scroll_scale = Vector2(0.5, 1)}, view)
		add(node, {position = Vector2(15, 0)}, layer))


func test_it_is_snapped_as_godot_snaps_its_neighbours() -> void:
	var adding := CanvasItemMaterial.new()
	adding.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	for properties: Dictionary in [{}, {local_coords = true}, {material = adding}, {y_sort_enabled = true}]:
		for place: Vector2 in [Vector2(0.3, 0.7), Vector2(0.5, -0.5)]:
			for eye: Vector2 in [Vector2(), Vector2(0.3, 0.7), Vector2(0.5, 0.5)]:
				await compare(str([properties, place, eye]), func(view: Node, node: Node) -> void:
					add(Camera2D.new(), {position = eye}, view)
					add(node, {position = place}.merged(properties), view), {snap_2d_transforms_to_pixel = true})


func test_lights_and_materials() -> void:
	var lamp := GradientTexture2D.new()
	lamp.gradient = Gradient.new()
	var unshaded := CanvasItemMaterial.new()
	unshaded.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	var adding := CanvasItemMaterial.new()
	adding.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	var swapping := ShaderMaterial.new()
	swapping.shader = Shader.new()
	swapping.shader.code = "shader_type canvas_item; void fragment() { COLOR = COLOR.bgra; }"
	for properties: Dictionary in [{}, {light_mask = 2}, {material = unshaded}, {material = adding}, {material = swapping}]:
		await compare(str(properties), func(view: Node, node: Node) -> void:
			add(CanvasModulate.new(), {color = Color(0.4, 0.5, 0.6)}, view)
			add(PointLight2D.new(), {texture = lamp, position = MIDDLE}, view)
			add(node, properties, view))
	await compare("its parent's", with({use_parent_material = true}, {material = swapping}))
	swapping.shader.code = "shader_type canvas_item; instance uniform float k = 1.0; void fragment() { COLOR.r *= k; }"
	await compare("an instance uniform", func(view: Node, node: Node) -> void:
		add(node, {material = swapping}, view).set_instance_shader_parameter("k", 0.3))


func test_a_named_material_gets_its_values() -> void:
	var view := viewport()
	var own := ShaderMaterial.new()
	own.shader = Shader.new()
	own.shader.code = "shader_type canvas_item; void vertex() { COLOR = CUSTOM0; }"
	var keys := BLOCK + "material = { name = 'own', x = 0.2, y = 0.4, z = 0.8, w = 1 }"
	particles(keys, {position = MIDDLE, materials = {own = own}}, view)
	await frames(4)
	check_near(picture(view).get_pixelv(MIDDLE), Color(0.2, 0.4, 0.8), 0.01)


func test_weather_fills_every_viewport_of_its_world() -> void:
	var views := [viewport(), viewport(), viewport()]
	var keys := "bursts = [{ count = 1 }]\nlife = 99\ndraw = 'square'\nsize = 4\nwrap = { width = 16, height = 16 }\ncolor = '#ff000080'"
	particles(keys, {}, views[0])
	for i in 3:
		views[i].world_2d = views[0].world_2d
		add(Camera2D.new(), {position = Vector2([0, 32, 160000][i], 0)}, views[i])
	await frames(4)
	var blank := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	blank.fill(RenderingServer.get_default_clear_color())
	check(unlike_pixels(picture(views[0]), blank) == 16 * 16)
	check_near(picture(views[0]).get_pixel(0, 0), blank.get_pixel(0, 0).lerp(Color.RED, 0.5), 0.01, "drawn once")
	check(unlike_pixels(picture(views[0]), picture(views[1])) + unlike_pixels(picture(views[0]), picture(views[2])) == 0)


func test_weather_lands_on_the_level_wherever_the_camera_is_and_however_wide() -> void:
	var view := viewport({size = Vector2i(200, 64)})
	var camera := add(Camera2D.new(), {}, view)
	var slope := WorldBoundaryShape2D.new()
	slope.normal = Vector2(0.1, -1).normalized()
	var ground := add(CollisionShape2D.new(), {shape = slope}, view)
	var tile := "width = 64, height = 64 }\n"
	var keys := "rate = 3000\nlife = 0.5\nspeed = 60\ndirection = 90\ncollision.type = 'die'\n"
	particles(keys + "wrap = { " + tile + "shape = { type = 'box', " + tile, {colliders = [ground]}, view)
	for place: Vector2 in [Vector2(), Vector2(9000, 900)]:
		camera.position = place
		await frames(40)
		var image := picture(view)
		for left in range(0, 200, 20):
			var drops := [0, 0]
			for i in 20 * 64:
				var pixel := Vector2i(left + i % 20, i / 20)
				if image.get_pixelv(pixel) == Color.WHITE:
					drops[int(pixel.y - 32 > 0.1 * (pixel.x - 100) + 7)] += 1
			check(drops[0] > 50 and drops[1] == 0, "%s at %s" % [drops, left])


func test_it_keeps_to_an_interpolated_parent() -> void:
	physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var view := viewport({size = Vector2i(256, 64)})
	var mover := add(Node2D.new(), {position = Vector2(12, 0)}, view)
	polygon(Color.WHITE, {position = Vector2(0, 10)}, mover)
	particles(BLOCK + "space = 'local'", {position = Vector2(0, 30)}, mover)
	particles(BLOCK, {position = Vector2(0, 50), local_coords = true}, mover)
	var move := func() -> void: mover.position.x += 36
	physics_frame.connect(move)
	await frames(14)
	var seen := {}
	for _i in 12:
		await RenderingServer.frame_post_draw
		var image := picture(view)
		var edges := [10, 30, 50].map(func(y): return range(256).find_custom(func(x): return image.get_pixel(x, y).r > 0.9))
		check(absi(edges[1] - edges[0]) <= 1 and edges[2] == edges[0], edges)
		seen[edges[1]] = true
	check(seen.size() == 12, seen)
	physics_frame.disconnect(move)
	physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	await frames(10) # Godot's clock takes a few to settle.


func test_a_large_effect_is_drawn_whole_and_leaves_nothing_behind() -> void:
	var view := viewport({size = Vector2i(9000, 4)})
	var keys := "bursts = [{ count = 9000, even = true }]\nlife = 1\nshape = { type = 'line', from.x = 0.5, to.x = 8999.5 }"
	particles(keys, {}, view)
	await frames(4)
	var image := picture(view)
	var missing := range(9000).filter(func(x): return image.get_pixel(x, 0) != Color.WHITE)
	check(missing.is_empty(), missing.slice(0, 9))
	await frames(60)
	image = picture(view)
	check(not range(9000).any(func(x): return image.get_pixel(x, 0) == Color.WHITE), "it is gone")
