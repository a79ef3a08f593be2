// A top-down game in the terminal. It walks and draws; the doors, coins and guard are all the level's logic.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vault.h"

static const char USAGE[] = "usage: vault LEVEL [--replay FILE] [--trace FILE] [--record FILE] [--pack LIBRARY]";

static int fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    return EXIT_FAILURE;
}

// The screen is drawn from the level's objects afresh, so changes to them need no handling here.
static void hear(Vault *vault, bool prints) {
    MqgEvent event = {.size = sizeof event};
    while (mqg_next_event(vault->game, &event) == MQG_OK) {
        bool says = event.kind == MQG_EVENT_EFFECT && (!strcmp(event.name, "log") || !strcmp(event.name, "quit"));
        if (event.kind == MQG_EVENT_STARTED) vault->contact_count = 0;
        if (!says && event.kind != MQG_EVENT_PROBLEM) continue;
        const char *text = says ? mqg_entry(&event.value, "text")->text : event.value.text;
        snprintf(vault->news, sizeof vault->news, "%s", text);
        if (prints) puts(text);
    }
}

static bool tick(Vault *vault, bool prints) {
    move_player(vault);
    if (mqg_tick(vault->game) != MQG_OK) return false;
    hear(vault, prints);
    return true;
}

static bool replay(Vault *vault) {
    bool is_well = true;
    while (is_well && (state_of(vault->game).flags & (MQG_REPLAYING | MQG_OVER)) == MQG_REPLAYING) {
        is_well = tick(vault, true);
    }
    return is_well;
}

static bool play(Vault *vault) {
    bool is_well = true;
    double seconds;
    while (is_well && !(state_of(vault->game).flags & MQG_OVER) && (seconds = next_frame(vault->game)) >= 0) {
        for (int due = mqg_due(vault->game, seconds); is_well && due > 0; due--) is_well = tick(vault, false);
        draw(vault);
    }
    close_terminal();
    puts(vault->news);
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
    if (argc % 2 != 0) return fail(USAGE);
    for (int at = 2; at < argc; at += 2) {
        if (!strcmp(argv[at], "--replay")) options.replay = argv[at + 1];
        else if (!strcmp(argv[at], "--trace")) trace = argv[at + 1];
        else if (!strcmp(argv[at], "--record")) record = argv[at + 1];
        else if (!strcmp(argv[at], "--pack")) pack = argv[at + 1];
        else return fail(USAGE);
    }
    options.flags = (trace ? MQG_TRACE : 0) | (record ? MQG_RECORD : 0);
    options.packs = &pack;
    options.pack_count = pack != NULL;

    Vault vault = {0};
    if (mqg_open(argv[1], &options, &vault.game) != MQG_OK) return fail(mqg_error());
    if (!options.replay && !open_terminal()) {
        mqg_close(vault.game);
        return fail("To play, run this in a terminal. Without one it can only --replay.");
    }
    hear(&vault, options.replay != NULL);
    bool is_well = options.replay ? replay(&vault) : play(&vault);
    if (!is_well) fail(mqg_error());
    if (is_well && trace) is_well = save(trace, mqg_take_trace(vault.game));
    if (is_well && record) is_well = save(record, mqg_recording(vault.game));
    mqg_close(vault.game);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
