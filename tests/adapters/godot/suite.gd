extends SceneTree
## Runs each method whose name starts with test_, in a scene of its own. Godot is given --fixed-fps 60.

var scene: Node2D
var _current := ""


func _initialize() -> void:
	var passed := 0
	for method in get_method_list():
		if method.name.begins_with("test_"):
			_current = method.name
			scene = Node2D.new()
			root.add_child(scene)
			await process_frame
			await call(method.name)
			scene.free()
			passed += 1
	print("RAN ", passed)
	quit()


func check(holds: bool, what: Variant = "") -> void:
	if not holds:
		print("FAILED %s: %s" % [_current, what])


func check_near(found: Variant, wanted: Variant, within: float, what := "") -> void:
	var error: float
	if found is Color:
		error = [found.r - wanted.r, found.g - wanted.g, found.b - wanted.b, found.a - wanted.a].map(absf).max()
	else:
		error = (found - wanted).length() if found is Vector2 else absf(found - wanted)
	check(error <= within, "%s: %s, not %s" % [what, found, wanted])


func frames(count: int) -> void:
	for _i in count:
		await process_frame


func effect_of(keys: String, before := "") -> MotesEffect:
	var effect := MotesEffect.new()
	effect.source = before + "\n[[emitter]]\nname = 'it'\n" + keys
	return effect


func add(node: Node, properties := {}, parent: Node = scene) -> Node:
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func particles(keys: String, properties := {}, parent: Node = scene) -> MotesParticles2D:
	return add(MotesParticles2D.new(), {effect = effect_of(keys)}.merged(properties), parent)


## Collects the arguments of each emission.
func record(source: Signal) -> Array:
	var heard := []
	source.connect(
		func(a = null, b = null, c = null, d = null, e = null) -> void: heard.append([a, b, c, d, e])
	)
	return heard


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
