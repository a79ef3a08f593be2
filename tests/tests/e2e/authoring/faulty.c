// A plugin with one fault, which -DFAULT=NAME chooses, for each check of `maquette plugin validate` to find.

#include <stdio.h>
#include <stdlib.h>

#include "maquette.h"

enum {
    NONE,
    NEEDS_SOUND,
    WRONG_VERSION,
    WRONG_SIZE,
    WRONG_STRIDE,
    FAILS_TO_START,
    STRAY_ID,
    TAKEN_NAME,
    DROPS_VALUES,
    COMPONENT_DROPS_VALUES,
    KEEPS_VALUES_IN_CACHE,
    DRAWS_DIFFERENTLY,
    SUPPORTS_DIFFERENTLY,
    LOSES_OBJECTS,
    KEEPS_A_SHADOW,
    CRASHES,
    EXITS,
    PANICS,
    HANGS,
};

#define IS(fault) (FAULT == (fault))

static const MqProperty properties[] = {
    MQ_PROPERTY("level", MQ_NUMBER(1), .flags = MQ_PROPERTY_RANGED, .min = 0, .max = 9),
    MQ_PROPERTY("echo", MQ_NUMBER(1), .flags = MQ_PROPERTY_COMPUTED),
};
static const MqText abilities[] = {MQ_TEXT("ring")}, endings[] = {MQ_TEXT(".faulty")}, needs[] = {MQ_TEXT("sound")};

typedef struct {
    double echo;
    int serial;
} Cache;

static double shadow = 1;

static MqStatus open_cache(void *user, MqContext *ctx, MqId id, void **out) {
    static int opened;
    Cache *cache = *out = malloc(sizeof *cache);
    *cache = (Cache){mq_get(ctx, id, "level").data.numbers[0], opened++};
    return MQ_OK;
}

static MqStatus close_cache(void *user, void *cache) {
    free(cache);
    return MQ_OK;
}

static MqStatus get(void *user, MqContext *ctx, MqObject object, MqText name, MqValueSink sink) {
    sink.put(sink.user, &(MqValue)MQ_NUMBER(IS(KEEPS_A_SHADOW) ? shadow : ((Cache *)object.cache)->echo));
    return MQ_OK;
}

static MqStatus set(void *user, MqContext *ctx, MqObject object, MqText name, const MqValue *value) {
    if (mq_text_is(name, "echo") && IS(KEEPS_VALUES_IN_CACHE)) {
        ((Cache *)object.cache)->echo = value->data.numbers[0];
        return MQ_OK;
    }
    if (mq_text_is(name, "faulty.bell/level")) return MQ_OK;
    if (!mq_text_is(name, "level")) return MQ_NOTHING;
    if (value->data.numbers[0] == 9) return mq_fail(ctx, "nine is vetoed, as any value may be");
    if (IS(CRASHES)) abort();
    if (IS(EXITS)) exit(0);
    if (IS(PANICS)) return mq_fail(ctx, "the bell cracked"), MQ_PANICKED;
    shadow = value->data.numbers[0];
    return IS(DROPS_VALUES) ? MQ_OK : MQ_NOTHING;
}

static MqStatus visuals(void *user, MqContext *ctx, MqObject object) {
    double red = IS(DRAWS_DIFFERENTLY) ? ((Cache *)object.cache)->serial % 7 / 7.0 : 1;
    return mq_draw_table(ctx)->sprite(ctx, mq_text("bell"), (double[]){red, 1, 1, 1});
}

static MqStatus supports(void *user, MqContext *ctx, MqObject object, MqText command) {
    return IS(SUPPORTS_DIFFERENTLY) && ((Cache *)object.cache)->serial % 2 ? MQ_NOTHING : MQ_OK;
}

static MqStatus write_nothing(void *user, MqContext *ctx, MqText path) {
    for (volatile bool waiting = IS(HANGS); waiting;) getchar();
    return mq_format_table(ctx)->output(ctx, (MqBytes){(const uint8_t *)"nothing", 7});
}

static MqStatus read_nothing(void *user, MqContext *ctx, MqText path, MqBytes bytes) { return MQ_OK; }

static MqStatus ring(void *user, MqContext *ctx, const MqValue *arguments) {
    (void)user, (void)ctx, (void)arguments;
    return MQ_OK;
}

static MqStatus start(MqContext *ctx) {
    puts("ok and FAILED are only words that a plugin prints");
    if (IS(FAILS_TO_START)) return mq_fail(ctx, "the rope is missing");
    if (IS(NEEDS_SOUND)) return MQ_OK;
    MqCommand command = {.size = sizeof command, .id = mq_text(IS(STRAY_ID) ? "ring" : "terrain.ring"), .run = ring};
    if (IS(STRAY_ID) || IS(TAKEN_NAME)) return mq_registry_table(ctx)->add_command(ctx, &command);
    MqProperty copies[] = {properties[0], properties[1]};
    if (IS(WRONG_STRIDE)) copies[1].size = 8;
    MqType type = {
        .size = IS(WRONG_SIZE) ? sizeof &type : sizeof type,
        .id = MQ_TEXT("faulty.bell"),
        .version = 1,
        .properties = copies,
        .property_count = MQ_COUNT(copies),
        .abilities = MQ_TEXTS(abilities),
        .open = open_cache,
        .close = close_cache,
        .get = get,
        .set = set,
        .visuals = visuals,
        .supports = supports,
    };
    if (IS(COMPONENT_DROPS_VALUES)) return mq_registry_table(ctx)->add_component(ctx, &type);
    MqFormat format = {
        .size = sizeof format,
        .flags = IS(LOSES_OBJECTS) || IS(HANGS) ? MQ_FORMAT_LOSSLESS : 0,
        .id = MQ_TEXT("faulty.format"),
        .endings = MQ_TEXTS(endings),
        .read = read_nothing,
        .write = write_nothing,
    };
    MqStatus status = mq_registry_table(ctx)->add_type(ctx, &type);
    return status < 0 ? status : mq_registry_table(ctx)->add_format(ctx, &format);
}

MQ_EXPORT const MqPlugin *maquette_plugin(void) {
    static MqPlugin plugin = {.size = sizeof plugin, .version = MQ_TEXT("1"), .start = start};
    plugin.abi_version = IS(WRONG_VERSION) ? 99 : MQ_ABI_VERSION;
    plugin.id = mq_text(IS(NONE) ? "sound" : IS(TAKEN_NAME) ? "terrain" : "faulty");
    plugin.dependencies = (MqTexts){needs, IS(NEEDS_SOUND)};
    return &plugin;
}
