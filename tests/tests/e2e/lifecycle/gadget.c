// A plugin with a little of everything. Switches make its variants:
//
//   ID="name"      its id, and the first part of the id of all that it adds
//   BUILD=n        what a box's computed property `build` answers
//   VERSION=2      a box's `size` has become `width`, in centimetres, and health's `points` have become `lives`
//   WEIGHT=n       the default of a box's `weight`
//   NEEDS="name"   a dependency
//   ABI=n          the ABI version that it claims
//   ON_OPEN=code   what its constructor does
//   ON_START=code  what its `start` does first

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "maquette.h"

#ifndef BUILD
#define BUILD 1
#endif
#ifndef VERSION
#define VERSION 1
#endif
#ifndef WEIGHT
#define WEIGHT 5
#endif
#ifndef ABI
#define ABI MQ_ABI_VERSION
#endif

#define TRY(call) do { MqStatus status = (call); if (status < 0) return status; } while (0)

// In another library, for a variant that links to one.
int neighbour(void);

#ifdef ON_OPEN
__attribute__((constructor)) static void on_open(void) { ON_OPEN; }
#endif

static MqStatus say(MqContext *ctx, const char *message) {
    return mq_log_table(ctx)->write(ctx, MQ_LEVEL_INFO, mq_text(message));
}

static MqStatus get_build(void *user, MqContext *ctx, MqObject object, MqText name, MqValueSink sink) {
    sink.put(sink.user, &(MqValue)MQ_INT(BUILD));
    return MQ_OK;
}

static MqStatus migrate_box(void *user, MqContext *ctx, MqId id, uint32_t from_version) {
    double size = mq_get(ctx, id, "size").data.numbers[0];
    TRY(mq_edit_table(ctx)->store(ctx, id, mq_text("width"), &(MqValue)MQ_NUMBER(size * 100)));
    return mq_edit_table(ctx)->store(ctx, id, mq_text("size"), NULL);
}

static MqStatus migrate_health(void *user, MqContext *ctx, MqId id, uint32_t from_version) {
    MqValue points = mq_get(ctx, id, ID ".health/points");
    TRY(mq_edit_table(ctx)->store(ctx, id, mq_text(ID ".health/lives"), &points));
    return mq_edit_table(ctx)->store(ctx, id, mq_text(ID ".health/points"), NULL);
}

static MqStatus draw_health(void *user, MqContext *ctx, MqObject object) {
    const char *icon = mq_get(ctx, object.id, ID ".health/points").data.whole ? "heart" : "skull";
    return mq_draw_table(ctx)->sprite(ctx, mq_text(icon), (double[]){1, 0.3, 0.3, 1});
}

static MqStatus edit_dial(void *user, MqContext *ctx, const MqProperty *property, const MqValue *value,
                          MqValueSink sink, MqResponse *response) {
    MqResponse button = 0;
    TRY(mq_ui_table(ctx)->button(ctx, &(MqWidget){.size = sizeof(MqWidget), .text = MQ_TEXT("Turn up")}, &button));
    if (button & MQ_RESPONSE_CLICKED) sink.put(sink.user, &(MqValue)MQ_INT(value->data.whole + 1));
    return MQ_OK;
}

static MqStatus draw_window(void *user, MqContext *ctx) {
    char text[32];
    snprintf(text, sizeof text, "This is build %d", BUILD);
    return mq_ui_table(ctx)->label(ctx, &(MqWidget){.size = sizeof(MqWidget), .text = mq_text(text)});
}

// The whole file is the name of one box.
static MqStatus read_box(void *user, MqContext *ctx, MqText path, MqBytes bytes) {
    if (bytes.ptr[0] == '!') return mq_fail(ctx, "line 1: a name may not shout");
    MqEntry name = {MQ_TEXT("name"), {MQ_KIND_TEXT, {.text = {(const char *)bytes.ptr, bytes.len}}}};
    MqRecord record = {sizeof record, VERSION, {1, 1}, MQ_TEXT(ID ".box"), {0, 0}, MQ_TEXT("a0"), {&name, 1}};
    return mq_format_table(ctx)->add_records(ctx, &record, 1);
}

// Does what the argument `act` says. With the argument `volume`, it first changes its setting.
static MqStatus act(void *user, MqContext *ctx, const MqValue *arguments) {
    const MqValue *act = mq_entry(arguments->data.map, "act"), *wanted = mq_entry(arguments->data.map, "volume");
    if (wanted) TRY(mq_editor_table(ctx)->set_setting(ctx, mq_text(ID ".volume"), wanted));
    if (act) {
        TRY(mq_edit_table(ctx)->create(ctx, mq_text(ID ".box"), (MqId){0, 0}, (MqEntries){NULL, 0}, NULL));
        if (mq_text_is(act->data.text, "segfault")) *(volatile int *)user = 1;
        if (mq_text_is(act->data.text, "abort")) abort();
        return mq_fail(ctx, "on purpose"), MQ_PANICKED;
    }
    MqValue volume = {0};
    TRY(mq_editor_table(ctx)->setting(ctx, mq_text(ID ".volume"), (MqValueSink){&volume, mq_copy_plain_value}));
    char text[32];
    snprintf(text, sizeof text, "volume %d", (int)volume.data.whole);
    return say(ctx, text);
}

static MqStatus stop(void *user, MqContext *ctx) { return say(ctx, "stopped"); }

static MqStatus start(MqContext *ctx) {
#ifdef ON_START
    ON_START;
#endif
    static const MqText moods[] = {MQ_TEXT("calm"), MQ_TEXT("angry")}, endings[] = {MQ_TEXT("." ID)};
    const MqProperty box[] = {
        MQ_POSE_PROPERTIES,
        MQ_PROPERTY("weight", MQ_INT(WEIGHT), .editor = MQ_TEXT(ID ".dial")),
        MQ_PROPERTY("build", MQ_INT(0), .flags = MQ_PROPERTY_COMPUTED),
#if VERSION == 1
        MQ_PROPERTY("size", MQ_NUMBER(1)),
#else
        MQ_PROPERTY("width", MQ_NUMBER(100)),
#endif
    };
    const MqProperty health[] = {
#if VERSION == 1
        MQ_PROPERTY("points", MQ_INT(10), .flags = MQ_PROPERTY_RANGED, .min = 0, .max = 99),
#else
        MQ_PROPERTY("lives", MQ_INT(3)),
#endif
        MQ_PROPERTY("mood", MQ_TEXT_VALUE("calm"), .choices = MQ_TEXTS(moods)),
        MQ_PROPERTY("healer", MQ_NO_OBJECT),
    };
    const MqProperty volume = MQ_PROPERTY(ID ".volume", MQ_INT(3), .flags = MQ_PROPERTY_RANGED, .min = 0, .max = 11);
    const MqRegistryTable *registry = mq_registry_table(ctx);
    TRY(registry->add_type(ctx, &(MqType){.size = sizeof(MqType), .id = MQ_TEXT(ID ".box"), .version = VERSION,
        .properties = box, .property_count = MQ_COUNT(box), .get = get_build, .migrate = migrate_box}));
    TRY(registry->add_component(ctx, &(MqType){.size = sizeof(MqType), .id = MQ_TEXT(ID ".health"), .version = VERSION,
        .icon = MQ_TEXT("heart"), .properties = health, .property_count = MQ_COUNT(health), .visuals = draw_health,
        .migrate = migrate_health}));
    TRY(registry->add_property_editor(ctx, &(MqPropertyEditor){sizeof(MqPropertyEditor), MQ_TEXT(ID ".dial"), NULL, edit_dial}));
    TRY(registry->add_window(ctx, &(MqWindow){.size = sizeof(MqWindow), .id = MQ_TEXT(ID ".window"),
        .title = MQ_TEXT("Gadget"), .place = MQ_PLACE_BOTTOM, .draw = {NULL, draw_window}}));
    TRY(registry->add_format(ctx, &(MqFormat){.size = sizeof(MqFormat), .id = MQ_TEXT(ID ".format"),
        .label = MQ_TEXT("Gadget"), .endings = MQ_TEXTS(endings), .read = read_box}));
    TRY(registry->add_command(ctx, &(MqCommand){.size = sizeof(MqCommand), .id = MQ_TEXT(ID ".act"),
        .label = MQ_TEXT("Act"), .run = act}));
    TRY(registry->add_setting(ctx, &volume));
    TRY(registry->on_stop(ctx, (MqCallback){NULL, stop}));
    return say(ctx, "started");
}

MQ_EXPORT const MqPlugin *maquette_plugin(void) {
    static MqPlugin plugin = {sizeof plugin, ABI, MQ_TEXT(ID), MQ_TEXT("1.0"), {NULL, 0}, start};
#ifdef NEEDS
    static const MqText needs[] = {MQ_TEXT(NEEDS)};
    plugin.dependencies = (MqTexts)MQ_TEXTS(needs);
#endif
    return &plugin;
}
