// A type of object: a place where a guard stops.

#include "patrol.h"

#define ORANGE 1.0, 0.6, 0.2

static const MqText paces[] = {MQ_TEXT("walk"), MQ_TEXT("run"), MQ_TEXT("sneak")};

static const MqProperty properties[] = {
    MQ_PROPERTY("position", MQ_VEC3(0, 0, 0), .unit = MQ_TEXT("m")),
    MQ_PROPERTY("radius", MQ_NUMBER(DEFAULT_RADIUS), .flags = MQ_PROPERTY_RANGED, .min = 0.1, .max = 10,
                .unit = MQ_TEXT("m"), .help = MQ_TEXT("How near a guard must come")),
    MQ_PROPERTY("wait", MQ_NUMBER(DEFAULT_WAIT), .flags = MQ_PROPERTY_RANGED, .min = 0, .max = 600,
                .unit = MQ_TEXT("s"), .help = MQ_TEXT("How long a guard stands here")),
    MQ_PROPERTY("pace", MQ_TEXT_VALUE("walk"), .choices = MQ_TEXTS(paces), .help = MQ_TEXT("How a guard leaves")),
    MQ_PROPERTY("next", MQ_NO_OBJECT, .help = MQ_TEXT("Leave empty at the end of a route")),
};

static const MqText abilities[] = {MQ_TEXT("move")};

static MqStatus set(void *user, MqContext *ctx, MqObject waypoint, MqText name, const MqValue *value) {
    (void)user;
    if (mq_text_is(name, "next") && value->data.path.len > 0) {
        MqId next = value->data.path.ptr[0];
        if (next.run == waypoint.id.run && next.serial == waypoint.id.serial) {
            return mq_fail(ctx, "a waypoint cannot lead to itself");
        }
    }
    return MQ_NOTHING;
}

static MqStatus visuals(void *user, MqContext *ctx, MqObject waypoint) {
    (void)user;
    const MqDrawTable *draw = mq_draw_table(ctx);
    double width = 2 * mq_get(ctx, waypoint.id, "radius").data.numbers[0];
    MqModelVisual disc = {
        .size = sizeof disc,
        .flags = MQ_MODEL_GUIDE,
        .asset = MQ_TEXT("builtin:cylinder"),
        .object_from_model = {width, 0, 0, 0, 0.04, 0, 0, 0, width, 0, 0.02, 0},
        .tint = {ORANGE, 0.35},
    };
    MqStatus status = draw->model(ctx, &disc);
    return status < 0 ? status : draw->sprite(ctx, mq_text("flag"), (double[]){ORANGE, 1});
}

MqStatus add_waypoint_type(MqContext *ctx) {
    MqType type = {
        .size = sizeof type,
        .id = MQ_TEXT(WAYPOINT),
        .version = 1,
        .icon = MQ_TEXT("flag"),
        .colour = {ORANGE, 1},
        .properties = properties,
        .property_count = MQ_COUNT(properties),
        .abilities = MQ_TEXTS(abilities),
        .set = set,
        .visuals = visuals,
    };
    return mq_registry_table(ctx)->add_type(ctx, &type);
}
