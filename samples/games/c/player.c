// The game's own physics: the player walks between boxes, and logic hears what they touch and use.

#include <math.h>
#include <string.h>

#include "vault.h"

// In metres. What is lower than a step is walked over.
static const double RADIUS = 0.3, STEP = 0.45, HEIGHT = 1.8;
static const MqgId NOBODY = {0, 0};

MqgValue property(MqgGame *game, MqgId id, const char *name) {
    MqgValue value = {.text = ""};
    mqg_get(game, id, name, &value);
    return value;
}

MqgState state_of(MqgGame *game) {
    MqgState state = {.size = sizeof state};
    mqg_state(game, &state);
    return state;
}

void tell(MqgGame *game, MqgInputKind kind, MqgId object, MqgId other, const char *name) {
    MqgInput input = {.size = sizeof input, .kind = kind, .object = object, .other = other, .name = name};
    mqg_input(game, &input);
}

bool box_of(MqgGame *game, MqgId id, Box *box) {
    MqgObject object = {.size = sizeof object};
    if (mqg_object(game, id, &object) != MQG_OK) return false;
    bool is_trigger = !strcmp(object.type_id, "core.volume");
    if (!is_trigger && strcmp(object.type_id, "core.mesh") != 0) return false;
    MqgValue size = is_trigger ? property(game, id, "size") : (MqgValue){.numbers = {1, 1, 1}};
    bool is_solid = !is_trigger && strcmp(property(game, id, "physics.collider/shape").text, "none") != 0;
    *box = (Box){.id = id, .is_trigger = is_trigger, .is_solid = is_solid};
    for (int axis = 0; axis < 3; axis++) {
        box->centre[axis] = object.position[axis];
        box->half[axis] = fabs(object.scale[axis] * size.numbers[axis]) / 2;
    }
    return true;
}

static bool touches(const Box *box, const double feet[3]) {
    return fabs(feet[0] - box->centre[0]) < box->half[0] + RADIUS &&
           fabs(feet[2] - box->centre[2]) < box->half[2] + RADIUS &&
           box->centre[1] + box->half[1] > feet[1] + STEP && box->centre[1] - box->half[1] < feet[1] + HEIGHT;
}

static double held(MqgGame *game, const char *key) {
    double value = 0;
    mqg_control(game, key, &value);
    return value;
}

// Each axis is tried alone, so the player slides along walls. A door that has shut on them can be walked out of.
static void walk(MqgGame *game, MqgId player, double feet[3], const MqgId *ids, size_t count) {
    double way[3] = {held(game, "D") - held(game, "A"), 0, held(game, "S") - held(game, "W")};
    MqgValue speed = {.text = ""};
    double stride = (mqg_get(game, player, "speed", &speed) == MQG_OK ? speed.numbers[0] : 4.0) / 60;
    double length = hypot(way[0], way[2]);
    if (length == 0) return;
    for (int axis = 0; axis < 3; axis += 2) {
        double next[3] = {feet[0], feet[1], feet[2]};
        next[axis] += way[axis] / length * stride;
        bool is_free = true;
        Box box;
        for (size_t at = 0; is_free && at < count; at++) {
            is_free = !(box_of(game, ids[at], &box) && box.is_solid && touches(&box, next) && !touches(&box, feet));
        }
        if (is_free) feet[axis] = next[axis];
    }
    mqg_move_to(game, player, feet[0], feet[1], feet[2]);
}

static bool is_among(MqgId id, const MqgId *ids, size_t count) {
    while (count-- > 0) {
        if (ids[count].run == id.run && ids[count].serial == id.serial) return true;
    }
    return false;
}

void move_player(Vault *vault) {
    MqgGame *game = vault->game;
    MqgState state = state_of(game);
    MqgObject player = {.size = sizeof player};
    const MqgId *ids;
    size_t count;
    if (state.flags & (MQG_STATE_PAUSED | MQG_STATE_RECORDING_IN_CHARGE)) return;
    if (mqg_object(game, state.player, &player) != MQG_OK || mqg_objects(game, NOBODY, &ids, &count) != MQG_OK) return;
    double *feet = player.position;
    walk(game, state.player, feet, ids, count);

    MqgId now[MOST_CONTACTS] = {{0, 0}}, nearest = NOBODY;
    size_t now_count = 0;
    double reach = 1.5;
    for (size_t at = 0; at < count; at++) {
        Box box;
        if (!box_of(game, ids[at], &box)) continue;
        bool was_in = is_among(box.id, vault->contacts, vault->contact_count);
        bool is_in = box.is_trigger && touches(&box, feet) && now_count < MOST_CONTACTS;
        if (is_in) now[now_count++] = box.id;
        if (is_in != was_in) tell(game, is_in ? MQG_INPUT_ENTER : MQG_INPUT_LEAVE, box.id, state.player, NULL);
        double distance = hypot(box.centre[0] - feet[0], box.centre[2] - feet[2]);
        if (box.is_solid && distance < reach) {
            nearest = box.id;
            reach = distance;
        }
    }
    memcpy(vault->contacts, now, sizeof now);
    vault->contact_count = now_count;

    bool is_using = held(game, "E") > 0;
    if (is_using && !vault->was_using && nearest.run != 0) tell(game, MQG_INPUT_USE, nearest, state.player, NULL);
    vault->was_using = is_using;
}
