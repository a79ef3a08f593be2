// Uses the C library as a game would, and as it should not. It is both C11 and C++17.
// Its arguments are the scene with every kind of value, and the samples' level.

#include "maquette_game.h"
// Twice, and beside the plugins' header.
#include "maquette.h"
#include "maquette_game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(claim) ((claim) ? (void)0 : (printf("line %d: %s (%s)\n", __LINE__, #claim, mqg_error()), exit(1)))
#define BLANK(type, name) \
    type name;            \
    memset(&name, 0, sizeof name)
#define SIZED(type, name) \
    BLANK(type, name);    \
    name.size = sizeof name

static const MqgId NONE = {0, 0};

static MqgValue get(MqgGame *game, MqgId id, const char *name) {
    BLANK(MqgValue, value);
    CHECK(mqg_get(game, id, name, &value) == MQG_OK);
    return value;
}

static void every_kind_of_value_comes_out_and_goes_back(const char *path) {
    MqgGame *game;
    const MqgId cellar = {0x3f9a0c1d2e4b5a69, 1}, odd = {cellar.run, 3}, tiled = {cellar.run, 0x1a};
    MqgId door;
    CHECK(mqg_open(path, NULL, &game) == MQG_OK && mqg_find(game, "Door", &door) == MQG_OK);
    SIZED(MqgObject, object);
    CHECK(mqg_object(game, door, &object) == MQG_OK && object.parent.serial == 1 && object.version == 3);
    CHECK(!strcmp(object.type_id, "dungeon.door") && object.position[1] == 0.37 && object.scale[2] == 1);
    CHECK(get(game, door, "locked").whole == 1 && get(game, door, "health").numbers[0] == 100);
    CHECK(get(game, door, "key").object.serial == 0x1a && get(game, door, "owner").object.run == 0);
    CHECK(get(game, door, "tint").kind == MQG_KIND_COLOUR && get(game, door, "tint").numbers[2] == 0.25);
    CHECK(strstr(mqg_asset_path(game, get(game, door, "mesh").text), "/v1/kit/door.glb"));
    CHECK(get(game, odd, "ints").items[4].whole == INT64_MAX && get(game, odd, "texts").items[2].length == 13);
    MqgValue tags = get(game, odd, "tags"), tiles = get(game, tiled, "tiles");
    CHECK(!strcmp(mqg_entry(&tags, "ref")->text, "007") && mqg_entry(&tags, "re")->kind == MQG_KIND_NONE);
    CHECK(tiles.whole == 2 && tiles.length == 2 && tiles.items[0].numbers[0] == -1 && tiles.items[0].text[2] == '\xff');

    // All that is given out lasts until the next tick, so it can be handed back.
    MqgValue all;
    CHECK(mqg_properties(game, door, &all) == MQG_OK && all.length == 12);
    MqgValue texts = get(game, odd, "texts");
    CHECK(mqg_set(game, cellar, "all", &all) == MQG_OK && mqg_set(game, cellar, "texts", &texts) == MQG_OK);
    MqgValue copy = get(game, cellar, "all");
    for (size_t at = 0; at < all.length; at++) {
        const MqgValue *was = &all.items[at], *is = mqg_entry(&copy, was->name);
        CHECK(is->kind == was->kind && !strcmp(is->text, was->text) && is->object.run == was->object.run);
        for (int part = 0; part < 4; part++) CHECK(is->numbers[part] == was->numbers[part]);
    }
    CHECK(get(game, cellar, "texts").items[2].length == 13);
    CHECK(mqg_set(game, cellar, "tiles", &tiles) == MQG_MISUSE);
    CHECK(mqg_set(game, cellar, "position", &tags) == MQG_REFUSED);
    CHECK(mqg_move_to(game, door, NAN, 0, 0) == MQG_REFUSED && mqg_move_to(game, door, 2, 1.37, -0.5) == MQG_OK);
    CHECK(fabs(get(game, door, "position").numbers[1] - 1) < 1e-9);
    const MqgId *ids;
    size_t count;
    CHECK(mqg_objects(game, cellar, &ids, &count) == MQG_OK && count == 3 && ids[0].serial == 0x1a);
    CHECK(mqg_get(game, door, "nothing", &copy) == MQG_NOTHING && copy.kind == MQG_KIND_NONE);
    CHECK(mqg_find(game, "Nobody", &door) == MQG_NOTHING && mqg_object(game, door, &object) == MQG_NOTHING);
    CHECK(mqg_close(game) == MQG_OK);
}

static void each_input_reaches_logic(const char *path) {
    MqgGame *game;
    SIZED(MqgOptions, options);
    options.flags = MQG_OPEN_RECORD;
    SIZED(MqgInput, input);
    SIZED(MqgState, state);
    CHECK(mqg_open(path, &options, &game) == MQG_OK && mqg_find(game, "Lever", &input.object) == MQG_OK);
    input.other = input.object;
    input.name = "x";
    input.value.numbers[0] = 0.5;
    for (input.kind = MQG_INPUT_PRESS; input.kind <= MQG_INPUT_RESUME; input.kind++) {
        CHECK(mqg_input(game, &input) == MQG_OK && mqg_tick(game) == MQG_OK && mqg_state(game, &state) == MQG_OK);
        CHECK(state.ticks == input.kind && (state.flags == MQG_STATE_PAUSED) == (input.kind == MQG_INPUT_PAUSE));
    }
    const char *lines[] = {"1 press", "2 release", "3 axis \"x\" 0.5", "4 enter",  "5 leave",   "6 use",
                           "7 click", "8 remove",  "9 message \"x\" true to", "10 pause", "11 unpause"};
    for (size_t at = 0; at < MQ_COUNT(lines); at++) CHECK(strstr(mqg_recording(game), lines[at]));
    double value;
    CHECK(mqg_control(game, "x", &value) == MQG_OK && value == 0.5);
    unsigned heard = 0;
    SIZED(MqgEvent, event);
    while (mqg_next_event(game, &event) == MQG_OK) heard |= 1u << event.kind;
    const int kinds[] = {MQG_EVENT_STARTED, MQG_EVENT_CREATED, MQG_EVENT_REMOVED, MQG_EVENT_CHANGED, MQG_EVENT_EFFECT};
    for (size_t at = 0; at < MQ_COUNT(kinds); at++) CHECK(heard & 1u << kinds[at]);
    CHECK(mqg_due(game, 0.05) == 3 && mqg_due(game, NAN) == 0 && mqg_due(game, 1e300) == 15);
    mqg_close(game);
}

static void misuse_is_a_status(const char *path) {
    MqgGame *open;
    CHECK(mqg_open(NULL, NULL, &open) == MQG_MISUSE && !open && !strcmp(mqg_error(), "`path` is null"));
    CHECK(mqg_open("\xff", NULL, &open) == MQG_MISUSE && mqg_open(path, NULL, NULL) == MQG_MISUSE);
    BLANK(MqgOptions, options);
    CHECK(mqg_open(path, &options, &open) == MQG_MISUSE);
    options.size = sizeof options;
    options.pack_count = 1;
    CHECK(mqg_open(path, &options, &open) == MQG_MISUSE);
    // An older game's struct ends sooner.
    options.size = offsetof(MqgOptions, packs);
    CHECK(mqg_open(path, &options, &open) == MQG_OK);
    SIZED(MqgState, state);
    state.size = offsetof(MqgState, player);
    CHECK(mqg_state(open, &state) == MQG_OK && state.player.run == 0);

    MqgId id;
    CHECK(mqg_find(open, "Gate", &id) == MQG_OK);
    MqgGame *games[] = {NULL, open};
    for (size_t at = 0; at < 2; at++) {
        MqgGame *game = games[at];
        const MqgStatus statuses[] = {
            mqg_next_event(game, NULL),      mqg_input(game, NULL),         mqg_control(game, NULL, NULL),
            mqg_objects(game, id, NULL, NULL), mqg_find(game, NULL, NULL),  mqg_object(game, id, NULL),
            mqg_get(game, id, NULL, NULL),   mqg_properties(game, id, NULL), mqg_set(game, id, NULL, NULL),
            mqg_move_to(game, NONE, 0, 0, 0), mqg_state(game, NULL),        mqg_file_append(NULL, NULL, 1)};
        for (size_t call = 0; call < MQ_COUNT(statuses); call++) CHECK(statuses[call] == MQG_MISUSE);
        CHECK(!mqg_asset_path(game, NULL));
    }
    CHECK(mqg_due(NULL, 1) == MQG_MISUSE && mqg_tick(NULL) == MQG_MISUSE && mqg_close(NULL) == MQG_OK);
    CHECK(!mqg_take_trace(NULL) && !mqg_recording(NULL) && mqg_entry(NULL, NULL)->kind == MQG_KIND_NONE);
    SIZED(MqgInput, input);
    for (input.kind = 0; input.kind <= MQG_INPUT_MESSAGE; input.kind++) CHECK(mqg_input(open, &input) == MQG_MISUSE);
    BLANK(MqgValue, endless);
    endless.kind = MQG_KIND_LIST;
    endless.items = &endless;
    endless.length = 1;
    CHECK(mqg_set(open, id, "x", &endless) == MQG_MISUSE);
    SIZED(MqgEvent, event);
    CHECK(mqg_next_event(open, &event) == MQG_OK && event.kind == MQG_EVENT_STARTED);
    mqg_close(open);
}

#define SCENE "{\"format\": \"maquette-scene\", \"version\": 1, \"objects\": "

// A level's name is its text, but for "first", which switches to another. `user` is where the game is.
static MqgStatus read_from_memory(void *user, const char *path, MqgFile *file) {
    MqgGame *game = *(MqgGame **)user;
    if (game) CHECK(mqg_tick(game) == MQG_MISUSE && mqg_close(game) == MQG_MISUSE);
    if (!strcmp(path, "gone")) return MQG_UNREADABLE;
    if (!strcmp(path, "second")) path = SCENE "[{\"@id\": \"1-1\", \"@type\": \"a\", \"name\": \"Second\"}]}";
    if (!strcmp(path, "first")) {
        path = SCENE "[{\"@id\": \"1-1\", \"@type\": \"logic.graph\"},"
                     "{\"@id\": \"1-2\", \"@type\": \"logic.on_start\", \"@parent\": \"1-1\"},"
                     "{\"@id\": \"1-3\", \"@type\": \"logic.switch_scene\", \"@parent\": \"1-1\","
                     " \"scene\": {\"asset\": \"second\"}},"
                     "{\"@id\": \"1-4\", \"@type\": \"logic.wire\", \"@parent\": \"1-1\", \"from_pin\": \"then\","
                     " \"from\": {\"ref\": \"1-2\"}, \"to\": {\"ref\": \"1-3\"}, \"to_pin\": \"in\"}]}";
    }
    CHECK(mqg_file_append(file, path, 1) == MQG_OK);
    return mqg_file_append(file, path + 1, strlen(path) - 1);
}

static void files_come_from_the_games_reader(void) {
    MqgGame *game;
    MqgId id;
    SIZED(MqgOptions, options);
    options.read = read_from_memory;
    options.user = &game;
    CHECK(mqg_open("gone", NULL, &game) == MQG_UNREADABLE && mqg_open("gone", &options, &game) == MQG_UNREADABLE);
    CHECK(mqg_open(SCENE "[", &options, &game) == MQG_BAD_FILE && strstr(mqg_error(), "line 1") && !game);
    CHECK(mqg_open("{\"format\": \"maquette-scene\", \"version\": 2}", &options, &game) == MQG_NEWER_FILE);
    CHECK(mqg_open("first", &options, &game) == MQG_OK && mqg_tick(game) == MQG_OK);
    CHECK(mqg_find(game, "Second", &id) == MQG_OK && mqg_close(game) == MQG_OK);
}

static MqStatus start_badly(MqContext *ctx) {
    return mq_objects_table(ctx) ? mq_log_table(ctx)->fail(ctx, mq_text("no dice")) : MQ_OK;
}

static void a_plugin_that_fails_is_a_bad_pack(const char *path) {
    MqgGame *game;
    SIZED(MqPlugin, plugin);
    plugin.abi_version = MQ_ABI_VERSION;
    plugin.id = mq_text("dice");
    plugin.start = start_badly;
    const void *plugins[] = {&plugin, NULL};
    SIZED(MqgOptions, options);
    options.plugins = plugins;
    options.plugin_count = 1;
    CHECK(mqg_open(path, &options, &game) == MQG_BAD_PACK && strstr(mqg_error(), "dice failed to start: no dice"));
    options.plugins++;
    CHECK(mqg_open(path, &options, &game) == MQG_BAD_PACK);
}

int main(int argc, char **argv) {
    CHECK(argc == 3 && mqg_version() >= 1 && !strcmp(mqg_error(), ""));
    every_kind_of_value_comes_out_and_goes_back(argv[1]);
    each_input_reaches_logic(argv[2]);
    misuse_is_a_status(argv[2]);
    files_come_from_the_games_reader();
    a_plugin_that_fails_is_a_bad_pack(argv[2]);
    return 0;
}
