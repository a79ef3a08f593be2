// A tool window that lists the scene's waypoints.

#include <stdio.h>
#include <stdlib.h>

#include "patrol.h"

// The waypoints in tree order. It is rebuilt only after the tree or a type changes, so an idle frame costs nothing.
static struct {
    MqId *ids;
    size_t count, capacity;
    bool fresh;
} list;

static MqStatus changed(void *user, MqContext *ctx, const MqChanges *changes) {
    (void)user, (void)ctx;
    bool reshaped = changes->created.len || changes->deleted.len || changes->moved.len;
    if (reshaped || (changes->flags & MQ_CHANGES_RESET)) list.fresh = false;
    // A change with no name may be a change of type.
    for (size_t i = 0; i < changes->changed_count; i++) {
        if (changes->changed[i].name.len == 0) list.fresh = false;
    }
    return MQ_OK;
}

typedef struct {
    bool is_waypoint, selected;
} Facts;

static void take_facts(void *user, const MqObjectInfo *info) {
    *(Facts *)user = (Facts){mq_text_is(info->type_id, WAYPOINT), info->flags & MQ_OBJECT_SELECTED};
}

static Facts facts_of(MqContext *ctx, MqId id) {
    Facts facts = {0};
    mq_objects_table(ctx)->info(ctx, id, (MqObjectInfoSink){&facts, take_facts});
    return facts;
}

static void take_ids(void *user, MqIds ids) {
    for (size_t i = 0; i < ids.len; i++) {
        if (!facts_of(user, ids.ptr[i]).is_waypoint) continue;
        if (list.count == list.capacity) {
            size_t capacity = 2 * list.capacity + 16;
            MqId *grown = realloc(list.ids, capacity * sizeof *grown);
            if (!grown) {
                list.fresh = false;
                return;
            }
            list.ids = grown;
            list.capacity = capacity;
        }
        list.ids[list.count++] = ids.ptr[i];
    }
}

typedef struct {
    MqContext *ctx;
    MqId id;
    MqResponse response;
} Row;

// The name is lent only until this returns, so the row is drawn here.
static void draw_named(void *user, const MqValue *name) {
    Row *row = user;
    MqWidget item = {
        .size = sizeof item,
        .flags = facts_of(row->ctx, row->id).selected ? MQ_WIDGET_SELECTED : 0,
        .text = name->data.text.len ? name->data.text : mq_text("Unnamed waypoint"),
        .icon = MQ_TEXT("flag"),
    };
    mq_ui_table(row->ctx)->item(row->ctx, &item, &row->response);
}

static MqStatus draw_row(void *user, MqContext *ctx, size_t index) {
    (void)user;
    Row row = {ctx, list.ids[index], 0};
    MqValueSink sink = {&row, draw_named};
    MqStatus status = mq_objects_table(ctx)->get(ctx, row.id, mq_text("name"), MQ_KIND_TEXT, MQ_SPACE_LOCAL, sink);
    if (row.response & MQ_RESPONSE_CLICKED) return mq_edit_table(ctx)->select(ctx, (MqIds){&row.id, 1});
    return status;
}

static MqStatus draw(void *user, MqContext *ctx) {
    (void)user;
    const MqUiTable *ui = mq_ui_table(ctx);
    if (!list.fresh) {
        list.count = 0;
        list.fresh = true;
        MqStatus status = mq_objects_table(ctx)->descendants(ctx, (MqId){0, 0}, (MqIdSink){ctx, take_ids});
        if (status < 0) {
            list.fresh = false;
            return status;
        }
        if (!list.fresh) return mq_fail(ctx, "there is not enough memory to list the waypoints");
    }

    MqResponse response = 0;
    MqWidget add = {.size = sizeof add, .text = MQ_TEXT("Add waypoint"), .icon = MQ_TEXT("plus")};
    ui->button(ctx, &add, &response);
    if (response & MQ_RESPONSE_CLICKED) {
        // Each type has a command that creates one where the designer is looking, and selects it.
        MqStatus status = mq_editor_table(ctx)->run_command(ctx, mq_text("create." WAYPOINT), NULL);
        if (status < 0) return status;
    }

    char total[64];
    snprintf(total, sizeof total, "Waypoints in this scene: %zu", list.count);
    ui->label(ctx, &(MqWidget){.size = sizeof(MqWidget), .flags = MQ_WIDGET_DIM, .text = mq_text(total)});
    MqWidget rows = {.size = sizeof rows, .id = MQ_TEXT("waypoints")};
    return ui->rows(ctx, &rows, list.count, SIZE_MAX, (MqIndexCallback){NULL, draw_row}, NULL);
}

MqStatus add_waypoints_window(MqContext *ctx) {
    const MqRegistryTable *registry = mq_registry_table(ctx);
    MqWindow window = {
        .size = sizeof window,
        .id = MQ_TEXT("patrol.waypoints"),
        .title = MQ_TEXT("Waypoints"),
        .icon = MQ_TEXT("flag"),
        .place = MQ_PLACE_LEFT,
        .draw = {NULL, draw},
    };
    MqListener listener = {.size = sizeof listener, .changed = changed};
    MqStatus status = registry->add_window(ctx, &window);
    return status < 0 ? status : registry->add_listener(ctx, &listener);
}
