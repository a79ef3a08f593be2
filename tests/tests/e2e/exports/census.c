// An exporter that lists what it is given.

#include <stdio.h>

#include "maquette.h"

static MqStatus list_object(MqContext *ctx, uint32_t number) {
    const MqExportTable *table = mq_export_table(ctx);
    MqExportObject object = {.size = sizeof object};
    MqExportModel model = {.size = sizeof model};
    MqMesh mesh = {.size = sizeof mesh};
    MqStatus status = table->object(ctx, number, &object);
    if (status == MQ_OK && object.placement_count) status = table->model(ctx, object.placements[0].model, &model);
    if (status == MQ_OK && model.piece_count) status = table->mesh(ctx, model.pieces[0].mesh, &mesh);
    if (status != MQ_OK) return status;
    const MqValue *scale = mq_entry(object.record->properties, "scale");
    char line[200];
    int len = snprintf(line, sizeof line, "parent %u, x %g, scale %g, triangles %zu, lights %zu\n", object.parent,
                       object.world_from_object[9], scale ? scale->data.numbers[0] : 0, mesh.index_count / 3,
                       object.light_count);
    return mq_format_table(ctx)->output(ctx, (MqBytes){(const uint8_t *)line, (size_t)len});
}

static MqStatus export_scene(void *user, MqContext *ctx, MqText path) {
    (void)user, (void)path;
    MqExportScene scene = {.size = sizeof scene};
    MqStatus status = mq_export_table(ctx)->scene(ctx, &scene);
    for (uint32_t number = 1; status == MQ_OK && number <= scene.object_count; number++) {
        status = list_object(ctx, number);
    }
    if (status != MQ_OK) return status;
    MqExportObject beyond = {.size = sizeof beyond};
    if (mq_export_table(ctx)->object(ctx, scene.object_count + 1, &beyond) != MQ_MISUSE) return MQ_FAILED;
    mq_log_table(ctx)->write(ctx, MQ_LEVEL_WARNING, mq_text("a census holds no colours"));
    const MqValue *companion = mq_entry(scene.options, "companion");
    MqBytes name = {(const uint8_t *)scene.name.ptr, scene.name.len};
    return companion ? mq_export_table(ctx)->add_file(ctx, companion->data.text, name) : MQ_FAILED;
}

static MqStatus start(MqContext *ctx) {
    const MqText ending = MQ_TEXT(".census");
    const MqProperty option = {.size = sizeof option, .name = MQ_TEXT("companion"), .default_value = MQ_TEXT_VALUE("name.txt")};
    const MqFormat format = {
        .size = sizeof format,
        .id = MQ_TEXT("test.census"),
        .label = MQ_TEXT("Census"),
        .endings = {&ending, 1},
        .export_scene = export_scene,
        .options = &option,
        .option_count = 1,
    };
    return mq_registry_table(ctx)->add_format(ctx, &format);
}

MQ_EXPORT const MqPlugin *maquette_plugin(void) {
    static const MqPlugin plugin = {
        .size = sizeof plugin,
        .abi_version = MQ_ABI_VERSION,
        .id = MQ_TEXT("census"),
        .version = MQ_TEXT("1.0.0"),
        .start = start,
    };
    return &plugin;
}
