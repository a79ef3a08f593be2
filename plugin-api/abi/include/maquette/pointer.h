// The pointer, as a tool or a canvas sees it.

#ifndef MAQUETTE_POINTER_H
#define MAQUETTE_POINTER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t MqPointerFlags;
// The pointer is yours to use: it is over the viewport or canvas and nothing else has it, or you have captured it.
#define MQ_POINTER_HERE (1 << 0)
// The left button is down.
#define MQ_POINTER_DOWN (1 << 1)
// The left button went down on this frame.
#define MQ_POINTER_PRESSED (1 << 2)
// Cmd on a Mac.
#define MQ_POINTER_CTRL (1 << 3)
#define MQ_POINTER_SHIFT (1 << 4)
#define MQ_POINTER_ALT (1 << 5)
// The press on this frame is the second of a double click.
#define MQ_POINTER_DOUBLE (1 << 6)
// The button that is down, or has just come up, is the right one and not the left.
#define MQ_POINTER_RIGHT (1 << 7)

#ifdef __cplusplus
}
#endif

#endif
