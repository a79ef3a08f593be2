// Runtime packs: the nodes, actors and queries that a library adds to logic, in the editor and in a game alike.
//
// A pack sees only the `MqRun` that it is called with. To give the same trace everywhere it must take time and chance
// from there alone.

#ifndef MAQUETTE_PACK_H
#define MAQUETTE_PACK_H

#include "base.h"
#include "property.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// What a pin carries.
typedef uint32_t MqCarries;
// Values of the kind of its property's default.
#define MQ_CARRIES_VALUE 0
// Flow.
#define MQ_CARRIES_FLOW 1
// Values of any kind.
#define MQ_CARRIES_ANY 2
// Values of the kind of a property of the node's first object input: the one that the node's setting `property`
// names, or `value` if it has no such setting.
#define MQ_CARRIES_PROPERTY 3
// What the node's setting `kind` names: `flow`, `any`, or a kind of value such as `number`.
#define MQ_CARRIES_CHOSEN 4

// The input takes no wire, so it never changes during a run.
#define MQ_PIN_SETTING (1 << 0)
// An empty object input means no object, rather than the graph's owner.
#define MQ_PIN_OPTIONAL (1 << 1)

// An input, a setting or an output. Functions name it by its place in its list.
typedef struct MqPin {
    uint32_t size;
    // `MQ_PIN_` bits.
    uint32_t flags;
    MqCarries carries;
    // Its name, help and default. Only `MQ_CARRIES_VALUE` needs a default.
    const struct MqProperty *property;
    // On the last output only, the name of a setting that repeats it. A whole number gives that many pins, `name_1`
    // and so on; a text gives one for each of its comma-separated items.
    struct MqText repeat;
} MqPin;

// Why a node or actor is run.
typedef uint32_t MqCause;
// The run began, or it was spawned. For setting up: others may not have started, so fire after a wait of zero.
#define MQ_CAUSE_START 0
// Its outputs are needed. Only for a query, or a node that has no flow pin and does not start.
#define MQ_CAUSE_COMPUTE 1
// Flow entered the input `index`.
#define MQ_CAUSE_FLOW 2
// Its update handler is due, after `seconds`.
#define MQ_CAUSE_UPDATE 3
// The wait that `after` began with the tag `index` is over.
#define MQ_CAUSE_TIMER 4
// What it fired before `resume` has finished.
#define MQ_CAUSE_RESUME 5
// Its object is about to be removed. Only for those that start.
#define MQ_CAUSE_REMOVE 6
// `other` entered the trigger `object`.
#define MQ_CAUSE_ENTER 7
// `other` left the trigger `object`.
#define MQ_CAUSE_LEAVE 8
// `other` used `object`.
#define MQ_CAUSE_USE 9
// The key `name` went down if `index` is 1, or up.
#define MQ_CAUSE_KEY 10
// The HUD button `object` was clicked.
#define MQ_CAUSE_CLICK 11
// `message` arrived.
#define MQ_CAUSE_MESSAGE 12
// The level test in the graph `object` began.
#define MQ_CAUSE_TEST 13

// A message to `object` if that is set, else to every object called `named` if that is not empty, else to everyone.
typedef struct MqMessage {
    uint32_t size;
    struct MqText name;
    struct MqValue value;
    struct MqId sender;
    struct MqId object;
    struct MqText named;
} MqMessage;

// A cause, and what came with it. Ignore a cause that you do not know.
typedef struct MqWake {
    uint32_t size;
    MqCause cause;
    uint32_t index;
    double seconds;
    struct MqId object;
    struct MqId other;
    struct MqText name;
    const struct MqMessage *message;
} MqWake;

// What a node can listen to.
typedef uint32_t MqTopic;
// Entering and leaving the object, or a trigger inside it.
#define MQ_TOPIC_CONTACTS 0
// Use of the object, or of one inside it.
#define MQ_TOPIC_USE 1
// Clicks on the object.
#define MQ_TOPIC_CLICKS 2
// Every key.
#define MQ_TOPIC_KEYS 3
// Messages to the owner, to the name that it has now, or to everyone.
#define MQ_TOPIC_INBOX 4
// The start of the level test in the node's graph.
#define MQ_TOPIC_TEST 5

// When an update handler runs.
typedef struct MqUpdate {
    uint32_t size;
    // Lower runs earlier in the tick.
    int32_t priority;
    // Zero for every tick.
    uint32_t period_ms;
    // 0 or 1.
    uint32_t while_paused;
} MqUpdate;

// Where and when a node is running.
typedef struct MqAbout {
    uint32_t size;
    // The node, or an actor's object.
    struct MqId node;
    // The outermost graph, or an actor's object.
    struct MqId graph;
    // The graph's parent, or an actor's object.
    struct MqId owner;
    struct MqId player;
    // Seconds played, without pauses.
    double time;
} MqAbout;

// The runtime, as one node sees it during one call, on that thread. Pass it to each of its own functions.
typedef struct MqRun {
    uint32_t size;
    // How many outputs this node has, with repeats.
    uint32_t outputs;
    // Gives the value of an input or setting. It is converted to the pin's kind, and held to its range.
    MqStatus (*input)(struct MqRun *run, uint32_t input, struct MqValueSink value);
    // Sets an output, which keeps the value.
    MqStatus (*output)(struct MqRun *run, uint32_t output, const struct MqValue *value);
    // Sends flow from an output once this call returns. Each firing finishes before the next begins.
    MqStatus (*fire)(struct MqRun *run, uint32_t output);
    // Asks for `MQ_CAUSE_RESUME` once all that was fired so far has finished.
    MqStatus (*resume)(struct MqRun *run);
    // Asks for `MQ_CAUSE_TIMER` with `tag` after some seconds of play.
    MqStatus (*after)(struct MqRun *run, double seconds, uint32_t tag);
    // Replaces the node's update handler, or ends it for null.
    MqStatus (*update)(struct MqRun *run, const struct MqUpdate *update);
    // Starts listening if `on` is 1, or stops. `object` is ignored by the topics that have none.
    MqStatus (*listen)(struct MqRun *run, MqTopic topic, struct MqId object, uint32_t on);
    // Gives a property's value, or `MQ_NOTHING`.
    MqStatus (*get)(struct MqRun *run, struct MqId object, struct MqText property, struct MqValueSink value);
    // Sets a property. On `MQ_FAILED`, `reason` gets a text that says why.
    MqStatus (*set)(struct MqRun *run,
                    struct MqId object,
                    struct MqText property,
                    const struct MqValue *value,
                    struct MqValueSink reason);
    // `MQ_OK` if the object is in the game, or `MQ_NOTHING`.
    MqStatus (*exists)(struct MqRun *run, struct MqId object);
    // Gives the object's parent, if it has one.
    MqStatus (*parent)(struct MqRun *run, struct MqId object, struct MqIdSink parent);
    // Gives the object's children, in order.
    MqStatus (*children)(struct MqRun *run, struct MqId object, struct MqIdSink children);
    // Copies an object as the scene has it, with all inside it, to the root, and gives the copy. The runtime reports
    // a failure.
    MqStatus (*spawn)(struct MqRun *run, struct MqId original, struct MqIdSink copy);
    // Removes an object and all inside it, once the current flow has finished.
    MqStatus (*remove)(struct MqRun *run, struct MqId object);
    // Sends a message in the running scene called `scene`, or in this one if that is empty.
    MqStatus (*send)(struct MqRun *run, struct MqText scene, const struct MqMessage *message);
    // Asks the game for something. `docs/logic-runtime.md` lists the usual names and their details.
    MqStatus (*emit)(struct MqRun *run, struct MqText effect, const struct MqValue *details);
    // The next number of the run's seeded sequence, from 0 up to but not including 1.
    double (*random)(struct MqRun *run);
    // Tells the designer what is wrong with this node. The run goes on.
    MqStatus (*problem)(struct MqRun *run, struct MqText message);
    // Fills `about`, whose `size` the caller sets.
    MqStatus (*about)(struct MqRun *run, struct MqAbout *about);
    // Gives the id of the object's type, as text.
    MqStatus (*type_of)(struct MqRun *run, struct MqId object, struct MqValueSink type_id);
    // Gives a blob with only those chunks of a property that lie from `least` to `most`, each of three numbers. If
    // `with_bytes` is 0 the chunks are empty, which lists their keys. `MQ_NOTHING` if the property is no blob.
    MqStatus (*chunks)(struct MqRun *run,
                       struct MqId object,
                       struct MqText property,
                       const int32_t *least,
                       const int32_t *most,
                       uint32_t with_bytes,
                       struct MqValueSink blob);
    // Puts the chunks of `blob` into a property that is a blob. An empty one removes its key, and the element size
    // stays the property's. On `MQ_FAILED`, `reason` gets a text that says why.
    MqStatus (*store_chunks)(struct MqRun *run,
                             struct MqId object,
                             struct MqText property,
                             const struct MqValue *blob,
                             struct MqValueSink reason);
    // Asks a query about an object. `arguments` is a map, or null. It returns `MQ_NOTHING` if there is no answer, and
    // on `MQ_FAILED`, `answer` gets a text that says why.
    MqStatus (*ask)(struct MqRun *run,
                    struct MqId object,
                    struct MqText query,
                    const struct MqValue *arguments,
                    struct MqValueSink answer);
    // Gives all of a file that the scene names, as a blob of one chunk. It returns `MQ_NOTHING` if there is no such
    // file, and on `MQ_FAILED`, `contents` gets a text that says why.
    MqStatus (*file)(struct MqRun *run, struct MqText asset, struct MqValueSink contents);
} MqRun;

// Where a behaviour runs.
typedef uint32_t MqRole;
// In graphs, as the node whose type is `id`.
#define MQ_ROLE_NODE 0
// The same, and it gets `MQ_CAUSE_START` and `MQ_CAUSE_REMOVE`.
#define MQ_ROLE_STARTING_NODE 1
// As an actor on each object whose type is `id`.
#define MQ_ROLE_ACTOR_OF_TYPE 2
// As an actor on each object that has the property `id`, such as the component marker `+dungeon.health`.
#define MQ_ROLE_ACTOR_WITH_PROPERTY 3
// As the query called `id`, about the objects that `subject` names. Its inputs are its arguments, its owner is the
// object, and it answers by setting output 0. It may only read, and its state is freed after each answer.
#define MQ_ROLE_QUERY 4

// A type of node, actor or query. An actor's inputs are its object's properties when it starts.
typedef struct MqNodeType {
    uint32_t size;
    MqRole role;
    struct MqText id;
    struct MqText label;
    struct MqText category;
    struct MqText help;
    // The name of a Phosphor icon.
    struct MqText icon;
    const struct MqPin *inputs;
    size_t input_count;
    const struct MqPin *outputs;
    size_t output_count;
    void *user;
    // Runs one node, on the thread that ticks its scene; scenes may tick at once. `*state` is that node's own, and
    // null at first. A failure is reported, and the node is not run again.
    MqStatus (*run)(void *user, void **state, struct MqRun *run, const struct MqWake *wake);
    // Frees a state that is not null. Optional.
    void (*free)(void *user, void *state);
    // For a query: the type of the objects that it answers for, or a property that they have. Empty for any object.
    struct MqText subject;
    // The properties that a node gives the object of its first object input while it runs, for the editor to list.
    const struct MqProperty *grants;
    size_t grant_count;
} MqNodeType;

// Nodes, actors and queries. The descriptions are copied; functions and `user` must stay valid while the library is loaded.
typedef struct MqPack {
    uint32_t size;
    const struct MqNodeType *types;
    size_t type_count;
} MqPack;

typedef struct MqNodeTypeSink {
    void *user;
    void (*put)(void *user, const struct MqNodeType *node_type);
} MqNodeTypeSink;

// `mq.pack/1`. Main thread.
typedef struct MqPackTable {
    uint32_t size;
    // Describes every type of node, actor and query that running plugins have added, without their functions.
    MqStatus (*node_types)(struct MqContext *ctx, struct MqNodeTypeSink sink);
    // Asks a query about an object of the open scene, or of the running game. `arguments` is a map, or null. It returns
    // `MQ_NOTHING` if there is no answer.
    MqStatus (*ask)(struct MqContext *ctx,
                    struct MqId object,
                    struct MqText query,
                    const struct MqValue *arguments,
                    struct MqValueSink answer);
} MqPackTable;

#define MQ_PACK_TABLE "mq.pack/1"

// That table, or null if the editor has none.
static inline const MqPackTable *mq_pack_table(MqContext *ctx) {
    MqText name = {MQ_PACK_TABLE, sizeof MQ_PACK_TABLE - 1};
    return (const MqPackTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
