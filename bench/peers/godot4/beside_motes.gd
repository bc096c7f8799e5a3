# Prints the microseconds that CPUParticles2D and MotesParticles2D each add to the median frame, in turns, and how many
# particles motes had. With several INSTANCES, a script moves them all. It is in the empty frame too.
extends SceneTree

const Fountain := preload("fountain.gd")
const WARM_UP := 130
const FRAMES := 100

var instances := int(OS.get_environment("INSTANCES"))
var effect: MotesEffect = load("res://fountain.toml")
var count := 0


func add_motes(parent: Node) -> void:
	for _i in instances:
		var node := MotesParticles2D.new()
		node.effect = effect
		node.set_param("rate", float(OS.get_environment("LIVE")) / instances / 1.5)
		parent.add_child(node)


func add_empty(parent: Node) -> void:
	for _i in instances:
		parent.add_child(Node2D.new())


func median_frame(fill: Callable) -> int:
	var scene := Node2D.new()
	root.add_child(scene)
	scene.position = Vector2(960, 400)
	fill.call(scene)
	var nodes := scene.get_children()
	var times: Array[int] = []
	for frame in WARM_UP + FRAMES:
		var start := Time.get_ticks_usec()
		for i in instances if instances > 1 else 0:
			(nodes[i] as Node2D).position = Vector2.from_angle(i + frame / 40.0) * (i % 300)
		await process_frame
		times.append(Time.get_ticks_usec() - start)
	if nodes[0] is MotesParticles2D:
		count = nodes.reduce(func(sum: int, node: MotesParticles2D) -> int: return sum + node.get_particle_count(), 0)
	scene.free()
	times = times.slice(WARM_UP)
	times.sort()
	return times[FRAMES / 2]


func _initialize() -> void:
	await process_frame
	var empty := await median_frame(add_empty)
	var theirs := await median_frame(Fountain.add_to) - empty
	var ours := await median_frame(add_motes) - empty
	print("RESULT ", theirs, " ", ours, " ", count)
	quit()
