@tool
extends Node
## Adds "Convert to MotesParticles2D" to the scene tree's menu and to Project > Tools. The library loads this itself.

const Converter := preload("converter.gd")
const ACTION := "Convert to MotesParticles2D"

var _menu := SceneMenu.new()

@onready var _plugin := get_parent() as EditorPlugin


class SceneMenu:
	extends EditorContextMenuPlugin

	var action: Callable

	func _popup_menu(_paths: PackedStringArray) -> void:
		if EditorInterface.get_selection().get_selected_nodes().any(Converter.can_convert):
			add_context_menu_item(ACTION, action.unbind(1))


func _ready() -> void:
	_menu.action = convert_selection
	_plugin.add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_SCENE_TREE, _menu)
	_plugin.add_tool_menu_item(ACTION, convert_selection)
	if DisplayServer.get_name() == "headless":
		_wait_for_help.call_deferred()


func _exit_tree() -> void:
	_plugin.remove_context_menu_plugin(_menu)
	_plugin.remove_tool_menu_item(ACTION)


## Godot makes its help anew when it first finds an extension, and crashes if it quits before that is done, as
## "godot --headless --import" does. The inspector waits for the help.
func _wait_for_help() -> void:
	EditorInterface.inspect_object(self)
	EditorInterface.inspect_object(null)


func convert_selection() -> void:
	var nodes := EditorInterface.get_selection().get_selected_nodes().filter(Converter.can_convert)
	if nodes.is_empty():
		_tell("Select a CPUParticles2D or a GPUParticles2D first.", EditorToaster.SEVERITY_WARNING)
	for node: Node2D in nodes:
		_convert(node)
	EditorInterface.get_resource_filesystem().scan()


func _convert(old: Node2D) -> void:
	var root := EditorInterface.get_edited_scene_root()
	if old != root and (old.owner != root or old.scene_file_path):
		_tell("%s belongs to another scene. Convert it there." % old.name, EditorToaster.SEVERITY_ERROR)
		return
	var folder := root.scene_file_path.get_base_dir() if root.scene_file_path else "res://"
	var result := Converter.write_effect(old, folder)
	if result.has("error"):
		_tell("%s was not converted: %s" % [old.name, result.error], EditorToaster.SEVERITY_ERROR)
		return
	var path: String = result.path
	var warnings: PackedStringArray = result.warnings
	for warning in warnings:
		push_warning("%s: %s" % [path, warning])
	if warnings.is_empty():
		_tell("%s is now %s." % [old.name, path], EditorToaster.SEVERITY_INFO)
	else:
		_tell("%s is now %s. Its first lines say what was lost." % [old.name, path], EditorToaster.SEVERITY_WARNING)

	var effect: MotesEffect = load(path)
	if old == root:
		_open_converted_copy(root, effect)
		return
	var made := Converter.node_like(old, effect)
	var history := _plugin.get_undo_redo()
	history.create_action(ACTION, UndoRedo.MERGE_DISABLE, root)
	history.add_do_method(self, &"_swap", old, made)
	history.add_do_reference(made)
	history.add_undo_method(self, &"_swap", made, old)
	history.add_undo_reference(old)
	history.commit_action()


## A plugin cannot replace the root of the scene that is being edited.
func _open_converted_copy(root: Node, effect: MotesEffect) -> void:
	var scene := PackedScene.new()
	scene.pack(root)
	var old := scene.instantiate(PackedScene.GEN_EDIT_STATE_MAIN) as Node2D
	var made := Converter.node_like(old, effect)
	made.name = old.name
	old.replace_by(made, true)
	old.free()
	scene.pack(made)
	made.free()
	var path := Converter.unused_path(effect.resource_path.get_basename() + "_motes", "tscn")
	if ResourceSaver.save(scene, path) == OK:
		EditorInterface.open_scene_from_path(path)
	else:
		_tell("%s could not be written." % path, EditorToaster.SEVERITY_ERROR)


func _swap(old: Node, made: Node) -> void:
	var is_unique := old.unique_name_in_owner
	var old_name := old.name
	for holder in Converter.references_to(old):
		var other: Node = holder[0]
		var key: StringName = holder[1].name
		other.set(key, made)
	old.unique_name_in_owner = false
	old.replace_by(made, true)
	made.name = old_name
	made.unique_name_in_owner = is_unique
	EditorInterface.get_selection().add_node(made)


func _tell(message: String, severity: EditorToaster.Severity) -> void:
	EditorInterface.get_editor_toaster().push_toast(message, severity)
