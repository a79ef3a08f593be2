// Messages and errors.

#ifndef MAQUETTE_LOG_H
#define MAQUETTE_LOG_H

#include "base.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t MqLevel;
#define MQ_LEVEL_INFO 0
#define MQ_LEVEL_WARNING 1
#define MQ_LEVEL_ERROR 2

// `mq.log/1`. Any context, on its own thread.
typedef struct MqLogTable {
    uint32_t size;
    // Writes to the console. A warning while a file is read or written becomes a warning about that file.
    MqStatus (*write)(struct MqContext *ctx, MqLevel level, struct MqText message);
    // Sets the context's failure message and returns `MQ_FAILED`, for the callback to return. A callback that
    // passes on the failure of one of the editor's functions need not call this.
    MqStatus (*fail)(struct MqContext *ctx, struct MqText message);
    // Gives the context's failure message as text.
    MqStatus (*failure)(struct MqContext *ctx, struct MqValueSink sink);
} MqLogTable;

#define MQ_LOG_TABLE "mq.log/1"

// That table, or null if the editor has none.
static inline const MqLogTable *mq_log_table(MqContext *ctx) {
    MqText name = {MQ_LOG_TABLE, sizeof MQ_LOG_TABLE - 1};
    return (const MqLogTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
