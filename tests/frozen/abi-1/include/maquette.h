// The C ABI between Maquette and its plugins, for C11 and C++17. Licence: MIT OR Apache-2.0.
// Include this file, which includes a part for each table. All but the last are generated from the crate maquette-abi.
//
// The rules, which hold for everything here:
//
// - A library exports one function whose name starts with `maquette_plugin`. It returns an `MqPlugin`.
// - Everything else is a table, asked for by name through `MqContext`. A table lives as long as the process.
// - A struct that starts with `size` may grow at its end. Set `size` to the struct's size, and zero what you do not
//   use. In an array of such structs, `size` is also the stride.
// - Later editors may add flags and kinds. Pass over those that you do not know.
// - Space is right-handed with Y up, in metres. A rotation is a quaternion: x, y, z, w.
// - An icon is the name of a Phosphor icon, such as `treasure-chest`.
// - Text is UTF-8, as a pointer and a length. A pointer may be null when its length is zero.
// - Whatever is passed to a function is borrowed until it returns. Output of unknown size goes to a sink.
// - A context is valid during the one callback that it was passed to, on that thread.
// - A callback runs on the main thread unless it says otherwise. Nothing may unwind across the ABI.

#ifndef MAQUETTE_H
#define MAQUETTE_H

// The plugin's descriptor, contexts, statuses, text and ids.
#include "maquette/base.h"
// Reading and changing a blob a chunk at a time, at a cost that does not depend on its size.
#include "maquette/blob.h"
// Flat drawing, in a window's canvas or over a viewport. Y is down.
#include "maquette/canvas.h"
// Hearing what has changed.
#include "maquette/changes.h"
// Commands.
#include "maquette/command.h"
// How an object describes its appearance, in its own space.
#include "maquette/draw.h"
// Changing the open scene.
#include "maquette/edit.h"
// Running commands, settings, the paths of assets, and checks for problems.
#include "maquette/editor.h"
// Exporters: formats that write a scene as a game needs it, with nothing left to resolve.
#include "maquette/export.h"
// File formats: readers and writers of records.
#include "maquette/format.h"
// Meshes, materials and images, as loaders give them and exporters take them.
#include "maquette/geometry.h"
// The node-graph widget.
#include "maquette/graph.h"
// Model loaders. What one hands over is drawn, picked, counted and previewed with no more help.
#include "maquette/loader.h"
// Messages and errors.
#include "maquette/log.h"
// How a plugin describes a type of object.
#include "maquette/object_type.h"
// Reading the open scene.
#include "maquette/objects.h"
// Runtime packs: the nodes, actors and queries that a library adds to logic, in the editor and in a game alike.
#include "maquette/pack.h"
// Play mode, and the systems that plugins add to it.
#include "maquette/play.h"
// The pointer, as a tool or a canvas sees it.
#include "maquette/pointer.h"
// The project's folders and assets.
#include "maquette/project.h"
// How a plugin describes a property.
#include "maquette/property.h"
// What a plugin adds to the editor when it starts.
#include "maquette/registry.h"
// Bones, skins and clips: as a loader hands them over, and as a plugin poses a model with them.
#include "maquette/rig.h"
// Asking where the scene's triangles are.
#include "maquette/space.h"
// Long work in the background.
#include "maquette/task.h"
// Gizmos and viewport tools: pointer and camera in, drawing and edits out.
#include "maquette/tool.h"
// Immediate-mode widgets for tool windows.
#include "maquette/ui.h"
// Values that describe themselves.
#include "maquette/value.h"
// Tool windows.
#include "maquette/window.h"

// Macros and functions that save typing.
#include "maquette/conveniences.h"

#endif
