// An exporter: the scene's waypoints as a table that a game can read.

#include <inttypes.h>
#include <stdio.h>

#include "patrol.h"

// It may run on several threads at once, so all its state is here.
typedef struct {
    MqContext *ctx;
    size_t nested;
} Export;

static MqStatus put(MqContext *ctx, const char *bytes, size_t len) {
    return mq_format_table(ctx)->output(ctx, (MqBytes){(const uint8_t *)bytes, len});
}

// A record holds only the values that differ from the defaults, and a file edited by hand may hold any kind.
static MqData value_of(const MqRecord *record, const char *name, MqValue fallback) {
    const MqValue *value = mq_entry(record->properties, name);
    return value && value->kind == fallback.kind ? value->data : fallback.data;
}

static MqStatus write_waypoint(MqContext *ctx, const MqRecord *record) {
    MqData position = value_of(record, "position", (MqValue)MQ_VEC3(0, 0, 0));
    double radius = value_of(record, "radius", (MqValue)MQ_NUMBER(DEFAULT_RADIUS)).numbers[0];
    double wait = value_of(record, "wait", (MqValue)MQ_NUMBER(DEFAULT_WAIT)).numbers[0];
    MqText pace = value_of(record, "pace", (MqValue)MQ_TEXT_VALUE("walk")).text;
    MqIds next = value_of(record, "next", (MqValue)MQ_NO_OBJECT).path;

    char next_id[40] = "", line[256];
    if (next.len) snprintf(next_id, sizeof next_id, "%016" PRIx64 "-%" PRIx64, next.ptr[0].run, next.ptr[0].serial);
    const char *known_pace = mq_text_is(pace, "run") ? "run" : mq_text_is(pace, "sneak") ? "sneak" : "walk";
    snprintf(line, sizeof line, "%016" PRIx64 "-%" PRIx64 ",%.9g,%.9g,%.9g,%.9g,%.9g,%s,%s\n", record->id.run,
             record->id.serial, position.numbers[0], position.numbers[1], position.numbers[2], radius, wait,
             known_pace, next_id);
    return put(ctx, line, strlen(line));
}

static MqStatus take_records(void *user, const MqRecord *records, size_t count) {
    Export *export = user;
    for (size_t i = 0; i < count; i++) {
        // A later editor's records may be longer than this header's, so the stride is their own `size`.
        const MqRecord *record = MQ_AT(MqRecord, records, i);
        if (!mq_text_is(record->type_id, WAYPOINT)) continue;
        export->nested += record->parent.run != 0;
        MqStatus status = write_waypoint(export->ctx, record);
        if (status < 0) return status;
    }
    return MQ_OK;
}

static MqStatus write_route(void *user, MqContext *ctx, MqText path) {
    (void)user, (void)path;
    static const char heading[] = "id,x,y,z,radius,wait,pace,next\n";
    Export export = {ctx, 0};
    MqStatus status = put(ctx, heading, sizeof heading - 1);
    if (status == MQ_OK) status = mq_format_table(ctx)->scene(ctx, (MqSceneSink){&export, NULL, take_records});
    if (status == MQ_OK && export.nested) {
        char warning[128];
        snprintf(warning, sizeof warning, "waypoints whose positions are relative to a parent: %zu", export.nested);
        mq_log_table(ctx)->write(ctx, MQ_LEVEL_WARNING, mq_text(warning));
    }
    return status;
}

MqStatus add_route_exporter(MqContext *ctx) {
    static const MqText endings[] = {MQ_TEXT(".route.csv")};
    MqFormat format = {
        .size = sizeof format,
        .id = MQ_TEXT("patrol.route"),
        .label = MQ_TEXT("Patrol route"),
        .endings = MQ_TEXTS(endings),
        .write = write_route,
    };
    return mq_registry_table(ctx)->add_format(ctx, &format);
}
