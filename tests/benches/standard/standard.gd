# Builds the standard scene of $OBJECTS cubes in Godot 3. It prints the seconds to save and load it
# as text and as binary or, if $WORK is "frames", the median seconds to draw it.
extends SceneTree

const GROUP := 100
const SKIPPED_FRAMES := 3
const TIMED_FRAMES := 11

var _objects := int(OS.get_environment("OBJECTS"))
var _side := int(ceil(sqrt(float(_objects) / GROUP)))


func _initialize() -> void:
	var scene := _build()
	if OS.get_environment("WORK") == "frames":
		_draw(scene)
	else:
		_report(_round_trip(scene, "res://scene.tscn") + _round_trip(scene, "res://scene.scn"))
		scene.free()


func _build() -> Spatial:
	var cubes := []
	for size in range(8):
		cubes.append(CubeMesh.new())
		cubes[size].size = Vector3(1, 1, 1) * (0.5 + 0.1 * size)
	var scene := Spatial.new()
	var holder: Spatial
	for index in range(_objects):
		var place: int = index % GROUP
		if place == 0:
			var number: int = index / GROUP
			holder = Spatial.new()
			holder.translation = _on_grid(number, _side) * 20
			_adopt(holder, "group" + str(number), scene, scene)
		var cube := MeshInstance.new()
		cube.mesh = cubes[index % 8]
		cube.translation = _on_grid(place, 10) * 2 + Vector3.UP * (index % 7) * 0.37
		cube.rotation.y = 0.1 * index
		cube.set_meta("health", index % 100)
		cube.set_meta("tag", "tag" + str(index % 16))
		_adopt(cube, "prop" + str(index), holder, scene)
	return scene


func _on_grid(index: int, side: int) -> Vector3:
	return Vector3(index % side, 0, index / side)


func _adopt(node: Node, called: String, parent: Node, scene: Node) -> void:
	node.name = called
	parent.add_child(node)
	node.owner = scene


func _now() -> float:
	return OS.get_ticks_usec() / 1000000.0


func _round_trip(scene: Node, path: String) -> Array:
	var began := _now()
	var file := PackedScene.new()
	var is_saved := file.pack(scene) == OK and ResourceSaver.save(path, file) == OK
	var saved := _now()
	var copy: Node = ResourceLoader.load(path, "PackedScene", true).instance()
	var seconds := [saved - began, _now() - saved]
	var is_whole := is_saved and copy.get_child_count() == _objects / GROUP
	copy.free()
	return seconds if is_whole else []


func _draw(scene: Node) -> void:
	OS.vsync_enabled = false
	var width := 20.0 * _side
	var eye := Camera.new()
	eye.translation = Vector3(0.5, 1, 0.5) * width
	eye.rotation.x = -PI / 2
	eye.far = 4 * width
	for node in [scene, DirectionalLight.new(), eye]:
		root.add_child(node)
	var frames := []
	yield(self, "idle_frame")
	while frames.size() < SKIPPED_FRAMES + TIMED_FRAMES:
		var began := _now()
		eye.rotate_y(0.001)
		yield(self, "idle_frame")
		frames.append(_now() - began)
	frames = frames.slice(SKIPPED_FRAMES, frames.size() - 1)
	frames.sort()
	_report([frames[TIMED_FRAMES / 2]])


func _report(seconds: Array) -> void:
	print("figures ", JSON.print(seconds))
	quit()
