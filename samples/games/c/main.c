// A top-down game in the terminal. It walks and draws; the doors, coins and guard are all the level's logic.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vault.h"

static const char USAGE[] =
    "usage: vault LEVEL [--replay FILE] [--trace FILE] [--record FILE] [--pack LIBRARY] [--link]";

static int fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    return EXIT_FAILURE;
}

// With no screen, this is how the editor's edits show. An object that has gone has no name left.
static void print_change(MqgGame *game, const MqgEvent *event) {
    MqgObject object = {.size = sizeof object, .name = ""};
    mqg_object(game, event->object, &object);
    if (event->kind == MQG_EVENT_CREATED) printf("created %s\n", object.name);
    if (event->kind == MQG_EVENT_CHANGED) printf("changed %s %s\n", object.name, event->name);
    if (event->kind == MQG_EVENT_REMOVED) {
        printf("removed %016" PRIx64 "-%" PRIx64 "\n", event->object.run, event->object.serial);
    }
}

// The screen is drawn from the level's objects afresh, so changes to them need no handling here.
static void hear(Vault *vault, bool prints) {
    MqgEvent event = {.size = sizeof event};
    bool prints_changes = prints && state_of(vault->game).flags & MQG_STATE_LINKED;
    while (mqg_next_event(vault->game, &event) == MQG_OK) {
        if (prints_changes) print_change(vault->game, &event);
        bool says = event.kind == MQG_EVENT_EFFECT && (!strcmp(event.name, "log") || !strcmp(event.name, "quit"));
        if (event.kind == MQG_EVENT_STARTED) vault->contact_count = 0;
        if (!says && event.kind != MQG_EVENT_PROBLEM) continue;
        const char *text = says ? mqg_entry(&event.value, "text")->text : event.value.text;
        snprintf(vault->news, sizeof vault->news, "%s", text);
        if (prints) puts(text);
    }
    if (prints) fflush(stdout);
}

static bool tick(Vault *vault, bool prints) {
    move_player(vault);
    if (mqg_tick(vault->game) != MQG_OK) return false;
    hear(vault, prints);
    return true;
}

static bool replay(Vault *vault) {
    bool is_well = true;
    while (is_well && (state_of(vault->game).flags & (MQG_STATE_REPLAYING | MQG_STATE_OVER)) == MQG_STATE_REPLAYING) {
        is_well = tick(vault, true);
    }
    return is_well;
}

static bool play(Vault *vault) {
    bool is_well = true;
    while (is_well && !(state_of(vault->game).flags & MQG_STATE_OVER)) {
        double seconds = wait_a_frame();
        if (!read_keys(vault->game)) break;
        for (int due = mqg_due(vault->game, seconds); is_well && due > 0; due--) is_well = tick(vault, false);
        draw(vault);
    }
    close_terminal();
    puts(vault->news);
    return is_well;
}

// The editor starts a game with no terminal. Nobody could quit it then, so it ends with the link.
static bool follow_editor(Vault *vault) {
    bool is_well = true;
    while (is_well && (state_of(vault->game).flags & (MQG_STATE_LINKED | MQG_STATE_OVER)) == MQG_STATE_LINKED) {
        for (int due = mqg_due(vault->game, wait_a_frame()); is_well && due > 0; due--) is_well = tick(vault, true);
    }
    return is_well;
}

static bool save(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    bool is_written = file && text && fputs(text, file) >= 0;
    if (file && fclose(file) != 0) is_written = false;
    if (!is_written) perror(path);
    return is_written;
}

int main(int argc, char **argv) {
    MqgOptions options = {.size = sizeof options};
    const char *trace = NULL, *record = NULL, *pack = NULL;
    if (argc < 2) return fail(USAGE);
    for (int at = 2; at < argc; at++) {
        if (!strcmp(argv[at], "--link")) options.flags |= MQG_OPEN_LIVE_LINK;
        else if (at + 1 == argc) return fail(USAGE);
        else if (!strcmp(argv[at], "--replay")) options.replay = argv[++at];
        else if (!strcmp(argv[at], "--trace")) trace = argv[++at];
        else if (!strcmp(argv[at], "--record")) record = argv[++at];
        else if (!strcmp(argv[at], "--pack")) pack = argv[++at];
        else return fail(USAGE);
    }
    if (trace) options.flags |= MQG_OPEN_TRACE;
    if (record) options.flags |= MQG_OPEN_RECORD;
    options.packs = &pack;
    options.pack_count = pack != NULL;

    Vault vault = {0};
    if (mqg_open(argv[1], &options, &vault.game) != MQG_OK) return fail(mqg_error());
    bool is_drawn = !options.replay && open_terminal();
    if (!is_drawn && !options.replay && !(options.flags & MQG_OPEN_LIVE_LINK)) {
        mqg_close(vault.game);
        return fail("To play, run this in a terminal. Without one it can only --replay or --link.");
    }
    hear(&vault, !is_drawn);
    bool is_well = is_drawn ? play(&vault) : options.replay ? replay(&vault) : follow_editor(&vault);
    if (!is_well) fail(mqg_error());
    if (is_well && trace) is_well = save(trace, mqg_take_trace(vault.game));
    if (is_well && record) is_well = save(record, mqg_recording(vault.game));
    mqg_close(vault.game);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
