@tool
extends RefCounted
## Makes a motes effect from one of Godot's particle nodes. The importer is the one that the motes command has.

## What the new node takes over, rather than the effect.
const KEPT: Array[StringName] = [
	&"transform",
	&"visible",
	&"modulate",
	&"self_modulate",
	&"show_behind_parent",
	&"top_level",
	&"light_mask",
	&"visibility_layer",
	&"z_index",
	&"z_as_relative",
	&"y_sort_enabled",
	&"use_fixed_seed",
	&"seed",
	&"use_parent_material",
	&"process_mode",
	&"physics_interpolation_mode",
	&"editor_description",
	&"emitting",
	&"local_coords",
]
const PLACING: Array[StringName] = [&"position", &"rotation", &"scale", &"skew", &"unique_name_in_owner"]


static func can_convert(node: Node) -> bool:
	return node is CPUParticles2D or node is GPUParticles2D


## Writes an effect file and its images in the folder, and replaces no file. The result has its [code]path[/code] and
## [code]warnings[/code], or else an [code]error[/code].
static func write_effect(node: Node2D, folder: String) -> Dictionary:
	var scratch := DirAccess.create_temp("motes")
	if scratch == null:
		return {error = "there is no temporary folder to work in"}
	var stem := String(node.name).to_snake_case().validate_filename()
	var scene_file := scratch.get_current_dir().path_join(stem + ".tscn")
	_write_settings(scratch.get_current_dir())
	var root := Node2D.new()
	_add_copy(node, root, scratch.get_current_dir(), {})
	var scene := PackedScene.new()
	var status := scene.pack(root)
	root.free()
	status = ResourceSaver.save(scene, scene_file) if status == OK else status
	var result := MotesEditorPlugin.import_scene(scene_file, folder) if status == OK else {error = error_string(status)}
	if result.has("error"):
		return result

	var path := unused_path(folder.path_join(stem), "toml")
	var images: Dictionary = result.images
	for image_name: String in images:
		var image: Image = images[image_name]
		if not FileAccess.file_exists(folder.path_join(image_name)) and image.save_png(folder.path_join(image_name)):
			return {error = "%s could not be written" % folder.path_join(image_name)}
	var file := FileAccess.open(path, FileAccess.WRITE)
	var text: String = result.text
	if file == null or not file.store_string(text):
		return {error = "%s could not be written" % path}
	file.close()
	var warnings: PackedStringArray = result.warnings
	if node.get_script():
		warnings.append("the node's script was written for Godot's own particles, and is not carried over")
	if node.get(&"sub_emitter"):
		warnings.append("its sub-emitter is now a part of the effect, so delete the node %s" % node.get(&"sub_emitter"))
	return {path = path, warnings = warnings + _broken_links(node)}


## Each is a node of the same scene, and the entry in its property list of a variable that holds this one.
static func references_to(node: Node) -> Array[Array]:
	var found: Array[Array] = []
	for other in _scene_of(node):
		for property in other.get_property_list():
			var key: StringName = property.name
			var is_saved: bool = property.usage & PROPERTY_USAGE_STORAGE != 0
			if is_saved and property.hint == PROPERTY_HINT_NODE_TYPE and is_same(other.get(key), node):
				found.append([other, property])
	return found


static func unused_path(stem: String, extension: String) -> String:
	var path := "%s.%s" % [stem, extension]
	var number := 1
	while FileAccess.file_exists(path):
		number += 1
		path = "%s_%d.%s" % [stem, number, extension]
	return path


static func node_like(old: Node2D, effect: MotesEffect) -> MotesParticles2D:
	var made := MotesParticles2D.new()
	for property in KEPT:
		made.set(property, old.get(property))
	for key in old.get_meta_list():
		made.set_meta(key, old.get_meta(key))
	made.effect = effect
	made.snap_to_pixels = false
	var old_material := old.material as CanvasItemMaterial
	if old_material == null:
		made.material = old.material
	elif old_material.light_mode != CanvasItemMaterial.LIGHT_MODE_NORMAL:
		var lighting := CanvasItemMaterial.new()
		lighting.light_mode = old_material.light_mode
		made.material = lighting
	for own_signal in old.get_signal_list():
		var signal_name: StringName = own_signal.name
		for connection in old.get_signal_connection_list(signal_name):
			var flags: int = connection.flags
			var handler: Callable = connection.callable
			if flags & CONNECT_PERSIST and made.has_signal(signal_name) and handler.get_object() != old:
				made.connect(signal_name, handler, flags)
	return made


static func _scene_of(node: Node) -> Array[Node]:
	var root := node.owner if node.owner else node
	var nodes := root.find_children("*")
	nodes.append(root)
	return nodes


static func _broken_links(node: Node) -> PackedStringArray:
	var lines := PackedStringArray()
	for holder in references_to(node):
		var other: Node = holder[0]
		var property: Dictionary = holder[1]
		var type: String = property.hint_string
		if not ClassDB.is_parent_class(&"MotesParticles2D", type):
			lines.append("in the script of %s, give %s the type MotesParticles2D" % [other.name, property.name])
	var kept := ClassDB.class_get_property_list(&"MotesParticles2D").map(func(it: Dictionary) -> String: return it.name)
	for other in _scene_of(node):
		var mixer := other as AnimationMixer
		for animation_name in mixer.get_animation_list() if mixer else PackedStringArray():
			var animation := mixer.get_animation(animation_name)
			for track in animation.get_track_count():
				var path := animation.track_get_path(track)
				var target := mixer.get_node_or_null(String(mixer.root_node).path_join(path.get_concatenated_names()))
				if target == node and path.get_subname_count() > 0 and String(path.get_subname(0)) not in kept:
					lines.append("the animation %s keys %s, which the new node does not have" % [animation_name, path])
	return lines


## Those of the project that change how Godot draws particles.
static func _write_settings(folder: String) -> void:
	var settings := ConfigFile.new()
	settings.set_value("", "config_version", 5)
	for key: String in ["renderer/rendering_method", "viewport/hdr_2d"]:
		settings.set_value("rendering", key, ProjectSettings.get_setting("rendering/" + key))
	settings.save(folder.path_join("project.godot"))


## The copy needs no other file but its texture, as a PNG. It comes with its sub-emitters.
static func _add_copy(node: Node2D, root: Node, folder: String, copies: Dictionary[Node, Node2D]) -> Node2D:
	var copy: Node2D = ClassDB.instantiate(node.get_class())
	copies[node] = copy
	var is_converted := copies.size() == 1
	for property in ClassDB.class_get_property_list(node.get_class()):
		var key: StringName = property.name
		var is_kept := is_converted and key in KEPT and key != &"local_coords"
		if property.usage & PROPERTY_USAGE_STORAGE and not is_kept and key not in PLACING:
			copy.set(key, _unshared(node.get(key)))
	copy.material = null if node.material is ShaderMaterial else copy.material
	copy.texture_filter = _filter_of(node)
	copy.name = node.name
	root.add_child(copy, true)
	copy.owner = root

	var texture: Texture2D = node.get(&"texture")
	if texture != null:
		copy.set(&"texture", _as_png(texture, folder, copy.name))
	var gpu := node as GPUParticles2D
	var child := gpu.get_node_or_null(gpu.sub_emitter) as GPUParticles2D if gpu and gpu.sub_emitter else null
	if child != null:
		var child_copy: Node2D = copies[child] if copies.has(child) else _add_copy(child, root, folder, copies)
		copy.set(&"sub_emitter", copy.get_path_to(child_copy))
	return copy


static func _unshared(value: Variant) -> Variant:
	if value is not Resource or value is Shader or value is CompressedTexture2D or value is ImageTexture:
		return value
	var resource: Resource = value
	var copy := resource.duplicate()
	for property in copy.get_property_list():
		var key: StringName = property.name
		if property.usage & PROPERTY_USAGE_STORAGE and property.type == TYPE_OBJECT and key != &"script":
			copy.set(key, _unshared(copy.get(key)))
	return copy


static func _filter_of(item: CanvasItem) -> CanvasItem.TextureFilter:
	while item != null:
		if item.texture_filter != CanvasItem.TEXTURE_FILTER_PARENT_NODE:
			return item.texture_filter
		item = item.get_parent() as CanvasItem
	var usual: int = ProjectSettings.get_setting("rendering/textures/canvas_textures/default_texture_filter")
	return CanvasItem.TEXTURE_FILTER_NEAREST if usual in [0, 3] else CanvasItem.TEXTURE_FILTER_LINEAR


## Whatever kind of texture it is, Godot gives its pixels.
static func _as_png(texture: Texture2D, folder: String, fallback_name: String) -> Texture2D:
	var image := texture.get_image()
	if image == null:
		return texture
	var is_a_file := texture.resource_path and not texture.resource_path.contains("::")
	var stem := texture.resource_path.get_file().get_basename() if is_a_file else fallback_name.to_snake_case()
	var path := folder.path_join(fallback_name).path_join(stem + ".png")
	DirAccess.make_dir_absolute(path.get_base_dir())
	image.save_png(path)
	var stand_in := PlaceholderTexture2D.new()
	stand_in.take_over_path(path)
	return stand_in
