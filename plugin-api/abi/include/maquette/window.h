// Tool windows.

#ifndef MAQUETTE_WINDOW_H
#define MAQUETTE_WINDOW_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Where a window goes in the default layout.
typedef uint32_t MqPlace;
#define MQ_PLACE_RIGHT 0
#define MQ_PLACE_LEFT 1
#define MQ_PLACE_BOTTOM 2
// Behind the viewport.
#define MQ_PLACE_CENTRE 3

// It is not in the default layout.
#define MQ_WINDOW_CLOSED (1 << 0)
// It is the front tab of its place in the default layout.
#define MQ_WINDOW_IN_FRONT (1 << 1)

// A tool window. The command `window.` followed by its id opens it and brings it to the front.
typedef struct MqWindow {
    uint32_t size;
    // `MQ_WINDOW_` bits.
    uint32_t flags;
    struct MqText id;
    struct MqText title;
    struct MqText icon;
    MqPlace place;
    // The occasions on which it comes to the front: `conflicts`, `breakpoint` or `failed_test`. The editor ignores any
    // that it does not know.
    struct MqTexts occasions;
    // Draws it through `mq.ui/1`, on each frame that it is visible. May edit.
    struct MqCallback draw;
} MqWindow;

#ifdef __cplusplus
}
#endif

#endif
