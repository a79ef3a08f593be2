// A logic node: each time that flow comes in, it gives the next waypoint of a route.

#include <stdlib.h>

#include "patrol.h"

// Functions name a pin by its place in its list.
enum { IN_ADVANCE, IN_FIRST };
enum { OUT_THEN, OUT_FINISHED, OUT_WAYPOINT };

static const MqProperty pins[] = {
    MQ_PROPERTY("advance", MQ_BOOL(0)),
    MQ_PROPERTY("first", MQ_NO_OBJECT, .help = MQ_TEXT("Where the route begins")),
    MQ_PROPERTY("then", MQ_BOOL(0)),
    MQ_PROPERTY("finished", MQ_BOOL(0), .help = MQ_TEXT("After the last. The route then begins again")),
    MQ_PROPERTY("waypoint", MQ_NO_OBJECT),
};

#define PIN(index, what) {.size = sizeof(MqPin), .carries = (what), .property = &pins[index]}

static const MqPin inputs[] = {PIN(0, MQ_CARRIES_FLOW), PIN(1, MQ_CARRIES_VALUE)};
static const MqPin outputs[] = {PIN(2, MQ_CARRIES_FLOW), PIN(3, MQ_CARRIES_FLOW), PIN(4, MQ_CARRIES_VALUE)};

// During play a reference is one id, even to a part of a prefab.
static void take_id(void *user, const MqValue *value) {
    if (value->kind == MQ_KIND_OBJECT && value->data.path.len > 0) *(MqId *)user = value->data.path.ptr[0];
}

static MqStatus advance(void *user, void **state, MqRun *run, const MqWake *wake) {
    (void)user;
    if (wake->cause != MQ_CAUSE_FLOW) return MQ_OK;
    if (!*state && !(*state = calloc(1, sizeof(MqId)))) return MQ_FAILED;
    MqId *current = *state, next = {0, 0};
    MqValueSink sink = {&next, take_id};
    if (current->run == 0) {
        run->input(run, IN_FIRST, sink);
    } else {
        run->get(run, *current, mq_text("next"), sink);
    }
    *current = next;
    if (next.run == 0) return run->fire(run, OUT_FINISHED);
    run->output(run, OUT_WAYPOINT, &(MqValue){MQ_KIND_OBJECT, {.path = {current, 1}}});
    return run->fire(run, OUT_THEN);
}

static void free_state(void *user, void *state) {
    (void)user;
    free(state);
}

MqStatus add_route_node(MqContext *ctx) {
    static const MqNodeType node = {
        .size = sizeof node,
        .id = MQ_TEXT("patrol.next_waypoint"),
        .category = MQ_TEXT("Patrol"),
        .icon = MQ_TEXT("footprints"),
        .help = MQ_TEXT("Gives the waypoints of a route, one at a time."),
        .inputs = inputs,
        .input_count = MQ_COUNT(inputs),
        .outputs = outputs,
        .output_count = MQ_COUNT(outputs),
        .run = advance,
        .free = free_state,
    };
    return mq_registry_table(ctx)->add_pack(ctx, &(MqPack){.size = sizeof(MqPack), .types = &node, .type_count = 1});
}
