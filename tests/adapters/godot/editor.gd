@tool
extends EditorPlugin
## Works the editor as a user would, and saves a picture of it as editor.png.

var tools: Node


func check(holds: bool, what: Variant) -> void:
	if not holds:
		print("FAILED: ", what)


func seconds(count: float) -> void:
	await get_tree().create_timer(count).timeout
	await get_tree().process_frame  # Saving runs frames of its own, which the list of timers does not survive.


func _ready() -> void:
	await seconds(1)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await seconds(0.2)
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.set_main_screen_editor("2D")
	await seconds(1)
	var root := EditorInterface.get_edited_scene_root()
	await play_live(root)
	await convert_nodes(root)
	check(EditorInterface.save_scene() == OK, "the scene saves")
	var types := EditorInterface.get_resource_filesystem()
	check(types.get_file_type("res://effects/gems.toml") == "MotesEffect", "an effect file is a resource")
	check(types.get_file_type("res://Cargo.toml") != "MotesEffect", "other TOML is not")
	await convert_a_root()
	await read_help()
	print("RAN 1")
	get_tree().quit()


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)


func holder_of(old: Node) -> AnimationPlayer:
	var path := "res://holder_%s.gd" % old.get_class()
	var source := "extends AnimationPlayer\n@export var held: Node2D\n@export var typed: " + old.get_class()
	FileAccess.open(path, FileAccess.WRITE).store_string(source)
	var holder := AnimationPlayer.new()
	holder.set_script(load(path))
	holder.name = "Holder"
	holder.set(&"held", old)
	holder.set(&"typed", old)
	var animation := Animation.new()
	for key: String in ["emitting", "position:x", "amount"]:
		animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "OldSmoke:" + key)
	holder.add_animation_library("", AnimationLibrary.new())
	holder.get_animation_library("").add_animation("puff", animation)
	old.owner.add_child(holder)
	holder.owner = old.owner
	return holder


func convert_nodes(root: Node) -> void:
	tools = get_tree().root.find_children("*", "MotesEditorPlugin", true, false)[0].get_child(0)
	var cpu := CPUParticles2D.new()
	cpu.amount = 40
	cpu.texture = load("res://addons/motes/editor/particles.svg")
	cpu.color_ramp = Gradient.new()
	ResourceSaver.save(cpu.color_ramp, "res://ramp.res", ResourceSaver.FLAG_CHANGE_PATH)
	cpu.color_ramp = load("res://ramp.res")
	cpu.gravity = Vector2(0, 50)
	var gpu := GPUParticles2D.new()
	gpu.amount = 40
	gpu.process_material = ParticleProcessMaterial.new()
	gpu.texture = GradientTexture2D.new()
	gpu.texture.gradient = Gradient.new()
	gpu.texture.width = 3
	gpu.texture.height = 3
	for old: Node2D in [cpu, gpu]:
		old.name = "OldSmoke"
		old.position = Vector2(200, 60)
		old.rotation = 0.5
		old.modulate = Color.RED
		root.add_child(old)
		old.owner = root
		old.add_child(Marker2D.new(), true)
		old.get_child(0).owner = root
		old.connect(&"finished", root.hide, CONNECT_PERSIST)
		old.set_meta(&"kind", "smoke")
		var holder := holder_of(old)
		check(tools.Converter.write_effect(old, "user://").warnings.slice(-2) == PackedStringArray([
			"in the script of Holder, give typed the type MotesParticles2D",
			"the animation puff keys OldSmoke:amount, which the new node does not have",
		]), "what would break is listed")
		holder.remove_animation_library("")
		holder.set(&"typed", null)
		select(old)
		tools.convert_selection()
		await seconds(2)
		var made := root.get_node("OldSmoke") as MotesParticles2D
		check(made.transform == old.transform and made.modulate == Color.RED and made.owner == root, "it takes over")
		check(made.get_child(0).owner == root and made.effect.get_errors() == "", made.effect.get_errors())
		check(made.effect.resource_path == ("res://old_smoke.toml" if old == cpu else "res://old_smoke_2.toml"), made.effect)
		check(holder.get(&"held") == made and made.get_meta(&"kind") == "smoke", "references and metadata are kept")
		check(made.finished.is_connected(root.hide), "its signals stay connected")
		check(absi(made.get_particle_count() - 40) <= 1, made.get_particle_count())
		var history := get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(root))
		history.undo()
		check(root.get_node("OldSmoke") == old and old.get_child_count() == 1, "undo brings it back")
		check(holder.get(&"held") == old, "and what refers to it")
		history.redo()
		holder.free()
		root.get_node("OldSmoke").name = "Converted"


func convert_a_root() -> void:
	var file := FileAccess.open("res://effects/dust.tscn", FileAccess.WRITE)
	file.store_string('[gd_scene format=3]\n[node name="Dust" type="CPUParticles2D"]\n')
	file.store_string('[node name="Child" type="Node" parent="."]\n')
	file.close()
	EditorInterface.open_scene_from_path("res://effects/dust.tscn")
	await seconds(1)
	select(EditorInterface.get_edited_scene_root())
	tools.convert_selection()
	await seconds(1)
	var root := EditorInterface.get_edited_scene_root()
	check(root.scene_file_path == "res://effects/dust_motes.tscn" and root.has_node("Child"), root.scene_file_path)
	var saved := FileAccess.get_file_as_string(root.scene_file_path)
	check('name="Dust" type="MotesParticles2D"' in saved and "res://effects/dust.toml" in saved, saved)


func play_live(root: Node) -> void:
	var shot := MotesParticles2D.new()
	shot.effect = MotesEffect.builtin("hit")
	shot.free_when_finished = true
	root.add_child(shot, true)
	shot.owner = root
	shot.position = Vector2(260, 60)
	select(root.get_node("Gems"))
	await seconds(0.5)
	for section in EditorInterface.get_inspector().find_children("*", "EditorInspectorSection", true, false):
		if section.tooltip_text.to_lower() == "params" or section.find_children("*", "EditorPropertyColor", true, false):
			section.unfold()
	var starts := 0
	var before := 0
	var drawn := Engine.get_frames_drawn()
	var end := Time.get_ticks_msec() + 30000
	while starts < 2 and Time.get_ticks_msec() < end:
		await get_tree().process_frame
		starts += int(before == 0 and shot.get_particle_count() > 0)
		before = shot.get_particle_count()
	check(starts == 2 and shot.emitting and Engine.get_frames_drawn() > drawn + 2, "a one-shot repeats")
	get_viewport().get_texture().get_image().save_png("res://editor.png")


func read_help() -> void:
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.get_script_editor().goto_help("class:MotesParticles2D")
	await seconds(2)
	var pages := EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false)
	check(pages.any(func(page): return "Plays a motes effect" in page.get_parsed_text()), "it has help")
	get_viewport().get_texture().get_image().save_png("res://help.png")
