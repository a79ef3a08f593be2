// What the plugin's files share.

#ifndef PATROL_H
#define PATROL_H

#include "maquette.h"

#define WAYPOINT "patrol.waypoint"
#define DEFAULT_RADIUS 0.5
#define DEFAULT_WAIT 2

MqStatus add_waypoint_type(MqContext *ctx);
MqStatus add_waypoints_window(MqContext *ctx);
MqStatus add_route_exporter(MqContext *ctx);
MqStatus add_route_node(MqContext *ctx);

#endif
