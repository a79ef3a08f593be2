"""Builds the standard scene of $OBJECTS cubes in Blender, and prints the seconds to save it and to load it."""

import json
import math
import os
import time
from collections.abc import Callable

import bpy

GROUP = 100
OBJECTS = int(os.environ["OBJECTS"])
FILE = os.path.abspath("scene.blend")


def cube_of(side: float) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new("cube")
    corners = [[side * ((corner >> axis & 1) - 0.5) for axis in range(3)] for corner in range(8)]
    mesh.from_pydata(corners, [], [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)])
    return mesh


def build() -> None:
    cubes = [cube_of(0.5 + 0.1 * size) for size in range(8)]
    # Objects join the scene together, since each would otherwise make it update.
    everything = bpy.data.collections.new("level")

    def add(name: str, mesh: bpy.types.Mesh | None, cell: tuple[int, int], spacing: float) -> bpy.types.Object:
        made = bpy.data.objects.new(name, mesh)
        made.location.y, made.location.x = cell[0] * spacing, cell[1] * spacing
        everything.objects.link(made)
        return made

    across = math.ceil(math.sqrt(OBJECTS / GROUP))
    for index in range(OBJECTS):
        number, place = divmod(index, GROUP)
        if place == 0:
            holder = add(f"group{number:07}", None, divmod(number, across), 20)
        cube = add(f"prop{index:07}", cubes[index % 8], divmod(place, 10), 2)
        cube.parent, cube.location.z, cube.rotation_euler.z = holder, index % 7 * 0.37, index * 0.1
        cube["health"] = index % 100
        cube["tag"] = f"tag{index % 16}"
    bpy.context.scene.collection.children.link(everything)
    bpy.context.view_layer.update()


def timed(operator: Callable[..., object]) -> float:
    began = time.perf_counter()
    operator(filepath=FILE)
    return time.perf_counter() - began


bpy.ops.wm.read_homefile(use_empty=True)
build()
seconds = [timed(bpy.ops.wm.save_as_mainfile), timed(bpy.ops.wm.open_mainfile)]
if len(bpy.data.objects) == OBJECTS + OBJECTS // GROUP:
    print(f"\nfigures {json.dumps(seconds)}\n", end="", flush=True)
