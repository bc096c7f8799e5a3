# Prints the microseconds that the fountain adds to the median frame: its update, and filling its instance buffer.
extends SceneTree

const Fountain := preload("fountain.gd")
const FRAMES := 100 # Of each phase: empty, filling up, and full.

var times: Array[int] = []
var last := 0


func median(phase: int) -> int:
	var some := times.slice(phase * FRAMES, (phase + 1) * FRAMES)
	some.sort()
	return some[FRAMES / 2]


func _process(_delta: float) -> bool:
	times.append(Time.get_ticks_usec() - last)
	if times.size() == FRAMES:
		Fountain.add_to(root)
	elif times.size() == 3 * FRAMES:
		print("RESULT ", median(2) - median(0))
		return true
	last = Time.get_ticks_usec()
	return false
