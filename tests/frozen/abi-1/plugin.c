// The entry point of a plugin for guards' patrol routes.

#include "patrol.h"

static MqStatus start(MqContext *ctx) {
    MqStatus status = add_waypoint_type(ctx);
    if (status == MQ_OK) status = add_waypoints_window(ctx);
    if (status == MQ_OK) status = add_route_exporter(ctx);
    if (status == MQ_OK) status = add_route_node(ctx);
    return status;
}

MQ_EXPORT const MqPlugin *maquette_plugin(void) {
    static const MqPlugin plugin = {
        .size = sizeof plugin,
        .abi_version = MQ_ABI_VERSION,
        .id = MQ_TEXT("patrol"),
        .version = MQ_TEXT("1.0.0"),
        .start = start,
    };
    return &plugin;
}
