// Long work in the background.

#ifndef MAQUETTE_TASK_H
#define MAQUETTE_TASK_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Work that the status bar shows, and that the designer can cancel there.
typedef struct MqTask {
    uint32_t size;
    // What it is doing, such as `Baking light`. It also names the undo step that `finish` makes.
    struct MqText label;
    void *user;
    // Runs on a thread of its own, and cannot reach the open scene. It should call `progress` often.
    MqStatus (*work)(void *user, struct MqContext *ctx);
    // Optional. Runs as one transaction, if `work` succeeded and was not cancelled. It waits until the scene that the
    // task was started in is in front and no drag is in progress, and never runs if that scene is closed.
    MqStatus (*finish)(void *user, struct MqContext *ctx);
    // Optional. The task's last call, however it ended: the time to free `user`.
    void (*release)(void *user);
} MqTask;

// `mq.task/1`.
typedef struct MqTaskTable {
    uint32_t size;
    // Starts a task. Needs a context that may edit. With no window it runs to its end at once, and gives its failure.
    // A plugin's tasks are cancelled, and waited for, before it stops.
    MqStatus (*start)(struct MqContext *ctx, const struct MqTask *task);
    // Says how far the work is, from 0 to 1 or negative if that is unknown, and what it is at. Gives `MQ_NOTHING` once
    // it has been cancelled, and then the work should return. Only in a task's `work`.
    MqStatus (*progress)(struct MqContext *ctx, double fraction, struct MqText note);
} MqTaskTable;

#define MQ_TASK_TABLE "mq.task/1"

// That table, or null if the editor has none.
static inline const MqTaskTable *mq_task_table(MqContext *ctx) {
    MqText name = {MQ_TASK_TABLE, sizeof MQ_TASK_TABLE - 1};
    return (const MqTaskTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
