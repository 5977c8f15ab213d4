/* Mindstack's C API, valid as C99 and as C++. These rules hold for every function.
 *
 * Status    A call that can fail returns an mst_status, and mst_last_error() gives the reason. A call that fails has
 *           changed nothing. MST_ROWS_SKIPPED is the one status that means "done in part".
 * Pointers  None may be null unless its comment says "optional", or it is an array with no items. The library keeps
 *           none after the call, except callbacks and their `user`.
 * Text      UTF-8, ending with a NUL. Names go in as text and come out as symbols. An optional name is null or "".
 *           Text that a row points to stays valid until the same thread calls the same function again.
 * Lists     `out, capacity, count`: `*count` becomes the number of items that there are. With a null `out` and a
 *           capacity of 0, that is all; otherwise too small a capacity is MST_SHORT_BUFFER, and `out` is left alone.
 *           Text and bytes are returned the same way, and the size of text counts its NUL.
 * Bulk      `agents, count`, with a row for each. For one agent, pass its address and 1. A `stride` is the bytes from
 *           one row to the next, or 0 if they are packed. The rows of removed agents are skipped, or read as zeros.
 * Structs   One that starts with `size` is a definition: fill it with its _init function, then change fields. Later
 *           releases may add fields at its end, and accept the shorter form. So may they to one that is returned as
 *           `out, out_size`: pass your sizeof, and only that much is written. Every other struct is fixed for good.
 *           Ignore `padding` fields, and leave them 0.
 * Enums     Later releases may add values. Ignore a row, query, event or record of a kind that you do not know, and
 *           take a status that you do not know as a failure.
 * Callbacks They get their `user` first, and must return normally: no exception and no longjmp. `release` is called
 *           once, when no Library or World needs `user` any more; never if the call that was given it failed.
 * Threads   Any thread may call a Library. A World is for one thread at a time. Its hooks and callbacks act through
 *           their context: a call to the World itself is MST_BUSY, but for those that mst_input_fn lists.
 * Units     Seconds and degrees. Positions are in the host's units, and ranges in metres.
 */
#ifndef MINDSTACK_H
#define MINDSTACK_H

#include <stddef.h>
#include <stdint.h>

#define MST_VERSION_MAJOR 0
#define MST_VERSION_MINOR 1
#define MST_VERSION_PATCH 0

/* The library's own build defines this to export the functions. */
#ifndef MST_API
#define MST_API
#endif

/* Fills the end of a struct that may grow, where pointers have 32 bits. A later field could otherwise take the place of
 * hidden padding, and the struct's size would not tell the two releases apart. */
#if UINTPTR_MAX == UINT32_MAX
#define MST_PADDING_32 uint32_t padding_32;
#else
#define MST_PADDING_32
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ------------------------------------------------------------------------------------------------------ */

typedef struct mst_library mst_library;
typedef struct mst_world mst_world;
typedef struct mst_snapshot mst_snapshot;
typedef struct mst_recorder mst_recorder;
typedef struct mst_monitor mst_monitor;
/* These five are lent to a hook or callback, and are valid until it returns. */
typedef struct mst_context mst_context;
typedef struct mst_state_context mst_state_context;
typedef struct mst_task_context mst_task_context;
typedef struct mst_writer mst_writer;
typedef struct mst_reader mst_reader;

/* In all four, 0 means none. */
typedef uint64_t mst_agent;    /* A stale id never names another agent, short of going back to a snapshot or save. */
typedef uint64_t mst_task;     /* An agent never uses one twice. */
typedef uint64_t mst_incident; /* Something that happened once. A host numbers its own from 1 to 2^63 - 1. */
typedef uint64_t mst_symbol;   /* The 64-bit FNV-1a hash of a name: the same in every World, save and release. */

typedef uint32_t mst_bool; /* 0 or 1; going in, anything but 0 is true. */

typedef int32_t mst_status;
enum {
    MST_OK = 0,
    MST_INVALID_ARGUMENT = 1,
    MST_BAD_DEFINITION = 2, /* A file or definition is malformed, or does not link. */
    MST_FILE_ERROR = 3,     /* A file cannot be read or written. */
    MST_STALE_AGENT = 4,    /* The agent has been removed, or never was. */
    MST_BUSY = 5,           /* The handle was called from inside one of its own hooks or callbacks. */
    MST_LIMIT = 6,          /* A documented limit was met. */
    MST_BAD_SAVE = 7,       /* Saved data is truncated, corrupted, or from a later release. */
    MST_SHORT_BUFFER = 8,
    MST_ROWS_SKIPPED = 9, /* A bulk call did its work, but for the rows of removed agents. See mst_last_skipped. */
    MST_REFUSED = 10,     /* A State's request broke a rule; an event says which. */
    MST_OUT_OF_MEMORY = 11,
    MST_FAILED = 12 /* Anything else, such as a callback's own failure. */
};

enum { MST_RULES_STANDARD = 0, MST_RULES_OOLITE = 1 };
enum { MST_AXIS_X = 0, MST_AXIS_Y = 1, MST_AXIS_Z = 2 };
enum { MST_FORMAT_OPENSTEP = 0, MST_FORMAT_XML = 1, MST_FORMAT_JSON = 2 };
enum { MST_SEVERITY_NOTE = 0, MST_SEVERITY_WARNING = 1, MST_SEVERITY_ERROR = 2 };
/* How one faction or agent regards another. ANY is for filters and audiences only. */
enum { MST_STANCE_NEUTRAL = 0, MST_STANCE_FRIENDLY = 1, MST_STANCE_ENEMY = 2, MST_STANCE_ANY = 3 };
/* In place of an agent's own stance towards another: it has none, so their factions decide. */
enum { MST_STANCE_FACTION = 4 };
enum { MST_STATE_CODE = 0, MST_STATE_MACHINE = 1, MST_STATE_BRAIN = 2, MST_STATE_FLOW = 3, MST_STATE_TREE = 4 };
enum { MST_OUTCOME_SUCCEEDED = 0, MST_OUTCOME_FAILED = 1, MST_OUTCOME_TIMED_OUT = 2, MST_OUTCOME_CANCELLED = 3 };
/* What a Task's think returns. */
enum { MST_TASK_RUNNING = 0, MST_TASK_SUCCEEDED = 1, MST_TASK_FAILED = 2 };

typedef struct mst_vec3 {
    float x;
    float y;
    float z;
} mst_vec3;

typedef struct mst_named_number {
    const char* name;
    double number;
} mst_named_number;

/* One finding about a definition or another input. */
typedef struct mst_diagnostic {
    const char* file;
    const char* message;
    const char* text;  /* All of it for a log: "file:line:column: severity: message", the source line and a caret. */
    uint32_t severity; /* MST_SEVERITY_ */
    uint32_t line;     /* From 1; 0 if unknown. */
    uint32_t column;   /* In characters, from 1; 0 if unknown. */
    uint32_t padding;
} mst_diagnostic;

typedef void (*mst_release_fn)(void* user);

/* "major.minor.patch" of the library that is running. */
MST_API const char* mst_version(void);
/* Why this thread's latest call that did not return MST_OK did not; "" if there was none. Valid until the next. */
MST_API const char* mst_last_error(void);
/* For a library that is built on this one: makes `message` the thread's last error, and returns `status`. */
MST_API mst_status mst_set_last_error(mst_status status, const char* message);
/* The located findings behind mst_last_error, if any. Here and in the next, MST_SHORT_BUFFER leaves that error be. */
MST_API mst_status mst_last_diagnostics(mst_diagnostic* out, size_t capacity, size_t* count);
/* The rows that this thread's latest MST_ROWS_SKIPPED skipped, counted from 0. */
MST_API mst_status mst_last_skipped(size_t* out, size_t capacity, size_t* count);
/* The symbol of any bytes; 0 for null or "". */
MST_API mst_symbol mst_symbol_of(const char* name);

/* Rewrites a file of any of the four formats as MST_FORMAT_ `format`. `name` is for messages. */
MST_API mst_status mst_convert(const char* name, const void* bytes, size_t byte_count, uint32_t format, char* out,
                               size_t capacity, size_t* size);
/* `curve` is as a definitions file would have it: a name, or a dictionary in any text format. `ys` may be `xs`. */
MST_API mst_status mst_curve_evaluate(const char* curve, const float* xs, float* ys, size_t count);
/* Unlike libm's, these give the same bits on every processor, so States that use them stay reproducible. */
MST_API double mst_sin_degrees(double angle);
MST_API double mst_cos_degrees(double angle);
MST_API double mst_atan2_degrees(double y, double x);
/* Advances a SplitMix64 stream, which may start at any number, and draws from [0, 1). */
MST_API mst_status mst_random_fraction(uint64_t* stream, double* out);

/* ---- What passes between agents, and between a World and its host ------------------------------------------------ */

/* What a message may carry. All zeros is an empty one. An agent that has been removed reads as 0. */
typedef struct mst_payload {
    mst_agent sender;
    mst_agent subject;
    mst_incident incident;
    double number;
    mst_vec3 position;
    mst_bool has_position;
} mst_payload;

typedef struct mst_message {
    mst_symbol name;
    mst_payload payload;
} mst_message;

/* What goes with a host command or a task. All zeros is none. */
typedef struct mst_arguments {
    const char* text; /* Optional. */
    double number;
    mst_agent subject;
    mst_vec3 position; /* In a row, the subject's position stands in for an absent one. */
    mst_bool has_position;
} mst_arguments;

enum {
    MST_COMMAND_PLAIN = 0,        /* Carry out the host command `name`. */
    MST_COMMAND_TASK_START = 1,   /* Start the host task `name`, and report its outcome by `task`. */
    MST_COMMAND_TASK_SUSPEND = 2, /* Another task has covered it. */
    MST_COMMAND_TASK_RESUME = 3,
    MST_COMMAND_TASK_CANCEL = 4, /* It was cancelled or timed out; no report is needed. */
    MST_COMMAND_REMOVED = 5,     /* A State or a callback removed the agent. */
    MST_COMMAND_SPAWNED = 6      /* `subject` has made the agent, from the archetype `name`, at `position`. */
};

/* One row for the host. */
typedef struct mst_command {
    mst_agent agent;
    uint64_t key;
    mst_symbol name; /* As written, with its colon if it has one. */
    mst_symbol text; /* The argument. */
    mst_task task;
    mst_agent subject;
    uint64_t subject_key;
    double number; /* In a plist: the number that the argument starts with, or 0. */
    mst_vec3 position;
    uint16_t kind; /* MST_COMMAND_ */
    uint8_t has_position;
    uint8_t padding; /* Keep it when you copy a row, since mst_command_lane reads it. */
} mst_command;

/* Of a task's row: one more than its lane's place in mst_world_lanes. 0 for any other row, and for null. */
MST_API uint32_t mst_command_lane(const mst_command* row);

enum { MST_QUERY_SIGHT = 0, MST_QUERY_SOUND = 1, MST_QUERY_PATH = 2 };

/* A question for the host: how much of a sight or a sound gets from `from` to the agent at `to`, from 0 to 1; or, for
 * a host that has `path_queries`, whether the agent at `from` can walk to `to`. */
typedef struct mst_query {
    uint64_t id; /* For mst_world_answer_queries; 0 in a callback. */
    mst_agent agent;
    uint64_t key;
    mst_agent subject; /* Who is looked at, who made the sound, or who stands at the path's end. */
    uint64_t subject_key;
    mst_vec3 from;
    mst_vec3 to;
    uint32_t kind; /* MST_QUERY_ */
    uint32_t padding;
} mst_query;

/* All that the host can say to a query. Lengths and places are in the host's units. */
typedef struct mst_answer {
    float fraction; /* From 0 to 1. For a path, 0 says that its end cannot be reached. */
    float length;   /* Of a path, on foot. With 0, it counts as a straight line. */
    /* Where a noise seemed to come from, such as a doorway; or the nearest point to a path's end that can be reached.
     */
    mst_vec3 position;
    mst_bool has_position;
} mst_answer;

enum {
    MST_TRANSITION_STATE = 0, /* Another State is on top, and has entered or resumed. */
    MST_TRANSITION_RUNG = 1,  /* The alert index has changed. */
    MST_TRANSITION_ENEMY = 2  /* The agent has another enemy, or none. */
};

/* A row that tells the host of a change in an agent, so that barks, music and animation need no polling. */
typedef struct mst_transition {
    double time;
    mst_agent agent;
    uint64_t key;
    mst_symbol name;        /* The new State, or that of the new rung. 0 for an enemy. */
    mst_symbol previous;    /* The same from before the change; 0 for an agent's first State. */
    mst_symbol cause;       /* The stimulus, handler or hook that was running, such as "sight", "decay" or "host". */
    mst_symbol alert_cause; /* The kind of stimulus behind the agent's alert, or 0. */
    mst_agent subject;      /* The new enemy, in a row about that; otherwise the subject of the alert's cause. */
    uint64_t subject_key;
    mst_vec3 position; /* Where the enemy was last known to be, or where the alert's cause is; or else the agent. */
    uint32_t rung;     /* The alert index. */
    uint32_t previous_rung; /* It differs only in a row about the rung. */
    uint32_t kind;          /* MST_TRANSITION_ */
} mst_transition;

enum {
    MST_EVENT_FAULT = 0,   /* A hook or callback failed, or a cycle was cut short. */
    MST_EVENT_REFUSED = 1, /* A request broke a rule, and did nothing. */
    MST_EVENT_MISSING = 2, /* A State, machine or value that was named does not exist. */
    MST_EVENT_DROPPED = 3, /* An inbox or one of the World's queues was full. */
    MST_EVENT_SCRIPT = 4   /* A machine asked for the script named in `message`, which is the host's to start. */
};

/* Something that the host's programmer or the AI's author should hear of. */
typedef struct mst_event {
    double time;
    mst_agent agent;
    uint64_t key;
    const char* state; /* The agent's top State. */
    const char* file;
    const char* message;
    const char* text; /* All of it, as one line for a log. */
    uint32_t line;
    uint32_t kind; /* MST_EVENT_ */
} mst_event;

/* Something seen, heard or raised by the host, and what the default reaction makes of it. */
typedef struct mst_stimulus {
    mst_symbol kind; /* "sight", "alarm", a sound's kind, or a kind from the `stimuli` section. */
    mst_agent subject;
    mst_incident incident;
    double add;      /* Added to the alert level. For a sight, already scaled by the time since the last think. */
    double raise_to; /* The alert level is raised to this. */
    mst_vec3 position;
    float weight;         /* It becomes the alert's cause unless that weighs more. */
    mst_bool makes_enemy; /* The subject becomes the enemy. */
    mst_bool is_new;      /* 0 for a sight that goes on from the last think. */
} mst_stimulus;

/* What an agent remembers, shared by its States and Tasks. Times are World seconds. */
typedef struct mst_memory {
    mst_agent enemy;
    double enemy_time;
    mst_symbol cause; /* The kind of stimulus behind the alert. Forgotten on falling to rung 0. */
    mst_agent cause_subject;
    double cause_time;
    mst_incident incident;   /* The one that the agent is dealing with. */
    mst_vec3 enemy_position; /* Where an enemy was last known to be. It outlasts the enemy. */
    mst_vec3 cause_position;
    mst_vec3 home; /* Where it was spawned, if it has a ladder, senses, neighbors or a route. */
    mst_vec3 home_facing;
    float cause_weight;
    uint32_t padding;
} mst_memory;

/* What an entry of a blackboard holds: an agent, a place, both or neither. All zeros is an empty one. When the agent is
 * removed, its last place stays, unless the entry has a place already. */
typedef struct mst_recollection {
    mst_agent agent;
    double time; /* When it was written, in World seconds. It is not read going in. */
    mst_vec3 position;
    mst_bool has_position;
} mst_recollection;

typedef struct mst_task_result {
    mst_task task;
    mst_symbol name;
    mst_symbol lane;
    uint32_t outcome; /* MST_OUTCOME_ */
    uint32_t padding;
} mst_task_result;

/* ---- States, Tasks, commands and inputs written in C ------------------------------------------------------------- */

/* `self` is the instance's own memory: `instance_size` bytes, aligned to 16 and at first zero. */
typedef mst_status (*mst_create_fn)(void* user, void* self);
typedef void (*mst_destroy_fn)(void* user, void* self);
typedef mst_status (*mst_save_fn)(void* user, const void* self, mst_writer* writer);
typedef mst_status (*mst_restore_fn)(void* user, void* self, mst_reader* reader);
typedef void (*mst_shift_fn)(void* user, void* self, const mst_vec3* offset);
typedef void (*mst_state_fn)(void* user, void* self, mst_state_context* state);
typedef void (*mst_resume_fn)(void* user, void* self, mst_state_context* state, mst_symbol outcome);
typedef void (*mst_message_fn)(void* user, void* self, mst_state_context* state, const mst_message* message);
typedef void (*mst_result_fn)(void* user, void* self, mst_state_context* state, const mst_task_result* result);
typedef void (*mst_stimulus_fn)(void* user, void* self, mst_state_context* state, const mst_stimulus* stimulus);
typedef mst_bool (*mst_goes_on_fn)(void* user, void* self, mst_state_context* state);
typedef void (*mst_task_fn)(void* user, void* self, mst_task_context* task);
typedef uint32_t (*mst_task_think_fn)(void* user, void* self, mst_task_context* task);
typedef void (*mst_task_stop_fn)(void* user, void* self, mst_task_context* task, uint32_t outcome);

/* A State as a table of functions, each optional. Hooks are never re-entered. */
typedef struct mst_state_def {
    uint32_t size;
    uint32_t instance_size; /* Up to 1 MiB. */
    void* user;
    mst_release_fn release;
    /* With none of these four, an instance is plain data: its bytes are saved, and a field added at its end reads as 0
     * from an older save. With any, `save` and `restore` are needed. `restore` follows `create` on a new instance, and
     * `destroy` follows each `create` that returned MST_OK. Unlike `enter` and `exit`, they also run on a load.
     * If `restore` fails there, the State starts again, and the load report says so. */
    mst_create_fn create;
    mst_destroy_fn destroy;
    mst_save_fn save;
    mst_restore_fn restore;
    mst_state_fn enter;
    mst_state_fn think;
    mst_state_fn suspend; /* It is about to be covered. Requests are refused here and in `exit`. */
    mst_resume_fn resume; /* It is uncovered; `outcome` is that of the State that ended. */
    mst_state_fn exit;    /* Runs once for each `enter`. */
    mst_message_fn on_message;
    mst_result_fn on_task_finished;
    /* Where one of these three is null, the agent reacts as by mst_context_react. */
    mst_stimulus_fn on_sight; /* Each think, for each agent that is seen. */
    mst_stimulus_fn on_sound;
    mst_stimulus_fn on_stimulus; /* An alarm, or a stimulus that the host raised. */
    mst_stimulus_fn on_sight_lost;
    const mst_named_number* tuning; /* Keys that an archetype's `tuning` may set, with their defaults. */
    const char* file;               /* Optional, with `line`: where it was written, for messages. */
    uint32_t tuning_count;
    uint32_t line;
    mst_bool thread_safe;       /* Unless all code is declared so, agents think on the thread that ticks. */
    mst_bool check_alert_level; /* If it is not a rung, it ends when the alert index changes. */
    /* Each think, while a child from mst_state_supervise runs. If it returns 0 or makes a request, the States above
     * this one end, and it resumes with the outcome "preempted". Where it is null, the child goes on. */
    mst_goes_on_fn child_goes_on;
    /* In mst_world_shift_origin, even if it is covered: add `offset` to each place that the instance keeps. */
    mst_shift_fn shift_origin;
} mst_state_def;

/* A Task as a table of functions, of which only `think` is needed. The other fields are as in mst_state_def. */
typedef struct mst_task_def {
    uint32_t size;
    uint32_t instance_size;
    void* user;
    mst_release_fn release;
    mst_create_fn create;
    mst_destroy_fn destroy;
    mst_save_fn save;
    mst_restore_fn restore;
    mst_task_fn start;
    mst_task_think_fn think; /* Each think, while it is the front of its lane. Returns an MST_TASK_ value. */
    mst_task_fn suspend;
    mst_task_fn resume;
    mst_task_stop_fn stop; /* Runs once for each `start`, with an MST_OUTCOME_ value. */
    const mst_named_number* tuning;
    const char* file;
    uint32_t tuning_count;
    uint32_t line;
    mst_bool thread_safe;
    uint32_t padding;
    mst_shift_fn shift_origin; /* The position among its arguments is shifted for it. */
} mst_task_def;

/* `row` is what the host would have drained, had the command been buffered. */
typedef void (*mst_command_fn)(void* user, mst_context* context, const mst_command* row);

typedef struct mst_command_def {
    uint32_t size;
    mst_bool thread_safe;
    mst_command_fn run;
    void* user;
    mst_release_fn release;
} mst_command_def;

/* The agents that have come to the same batched command, or are in the same batched State. Each is one row. The
 * library owns it, and it is valid only during the callback. Later releases may add fields at its end. */
typedef struct mst_batch {
    size_t count; /* From 1 to 16,384. */
    const mst_agent* agents;
    const uint64_t* keys;
    /* For the callback to write, and all 0 at first. A command's reply is a priority message to the agent itself; a
     * State's is the outcome with which it ends. Each is a name that the definitions use; see mst_batch_reply. */
    mst_symbol* replies;
    mst_symbol name; /* These three are the same for every row, and are as in mst_command. A State has only its name. */
    mst_symbol text;
    double number;
} mst_batch;

/* It may read its World with the same calls as an mst_input_fn. */
typedef void (*mst_batch_fn)(void* user, const mst_batch* batch);

typedef struct mst_batch_def {
    uint32_t size;
    mst_bool thread_safe; /* It may be given different batches at once. */
    mst_batch_fn run;
    void* user;
    mst_release_fn release;
    const char* file; /* These three are for a State, and are as in mst_state_def. */
    uint32_t line;
    mst_bool check_alert_level;
} mst_batch_def;

/* The rows for which a Brain wants a host input. The targets are null if the input takes none. */
typedef struct mst_input_batch {
    const mst_agent* agents;
    const uint64_t* keys;
    const mst_agent* targets;
    const uint64_t* target_keys;
} mst_input_batch;

/* Writes a number for each row. It must be a pure function: which rows it is asked for is not specified. Any status
 * but MST_OK is a fault, and the batch reads as zeros.
 *
 * On whatever thread it runs, it may read its World, unless that is being destroyed, with mst_world_get_time,
 * _is_alive, _find, _get_keys, _get_positions, _get_facings, _get_lights, _get_values, _have_tag, _get_factions,
 * _get_alert_levels and _get_world_values. While agents think, these give what stood when the tick began. */
typedef mst_status (*mst_input_fn)(void* user, const mst_input_batch* batch, float* out, size_t count);

typedef struct mst_input_def {
    uint32_t size;
    mst_bool thread_safe;
    mst_input_fn evaluate;
    void* user;
    mst_release_fn release;
    mst_bool takes_target;
    uint32_t padding;
} mst_input_def;

/* Each sets the defaults. `size` is the caller's sizeof of the struct. */
MST_API mst_status mst_state_def_init(mst_state_def* def, size_t size);
MST_API mst_status mst_task_def_init(mst_task_def* def, size_t size);
MST_API mst_status mst_command_def_init(mst_command_def* def, size_t size);
MST_API mst_status mst_input_def_init(mst_input_def* def, size_t size);
MST_API mst_status mst_batch_def_init(mst_batch_def* def, size_t size);

/* These take the very pointer that a batch callback was given, on its thread. Each array has `count` items. */
/* What the host would have drained for each agent, with its target. */
MST_API mst_status mst_batch_get_rows(const mst_batch* batch, mst_command* out);
/* Seconds since each agent's last think, and since it entered the batched State (0 for a command). Either may be null.
 */
MST_API mst_status mst_batch_get_times(const mst_batch* batch, double* dt, double* time_in_state);
/* The agents' own values, with all that they have written in this think. */
MST_API mst_status mst_batch_get_values(const mst_batch* batch, const char* name, float* out);
/* They take effect when the callback returns, and before the replies. */
MST_API mst_status mst_batch_set_values(const mst_batch* batch, const char* name, const float* numbers);
/* Sets one row's reply, which may be any name. `payload` may be null. */
MST_API mst_status mst_batch_reply(const mst_batch* batch, size_t row, const char* message, const mst_payload* payload);
/* None of the call's replies or values take effect, and each of its agents has a fault with that reason. */
MST_API mst_status mst_batch_fail(const mst_batch* batch, const char* reason);

/* Write fixed-width numbers and no pointers, so that a save reads the same everywhere. */
MST_API mst_status mst_writer_write(mst_writer* writer, const void* bytes, size_t size);
/* An id that is written with one of these two also survives an export and import. */
MST_API mst_status mst_writer_write_agent(mst_writer* writer, mst_agent agent);
MST_API mst_status mst_writer_write_task(mst_writer* writer, mst_task task);
/* Reading past the end of the instance's record is MST_BAD_SAVE, and fails `restore` whatever that returns. */
MST_API mst_status mst_reader_read(mst_reader* reader, void* out, size_t size);
MST_API mst_status mst_reader_read_agent(mst_reader* reader, mst_agent* out);
MST_API mst_status mst_reader_read_task(mst_reader* reader, mst_task* out);
/* Bytes not yet read. A State that gained a field can tell an older record by this. */
MST_API mst_status mst_reader_remaining(const mst_reader* reader, size_t* out);

/* ---- Library: named definitions. Loading only parses; a World links. A name defined again replaces the old one. ---
 */

/* A file in memory. The last part of its name is a machine's name; all of it appears in messages. */
typedef struct mst_file {
    const char* name;
    const void* bytes;
    uint64_t byte_count;
} mst_file;

/* Gives a file's bytes, which must last until the next call or the end of the load. Any other status than MST_OK
 * means that there is no such file. */
typedef mst_status (*mst_read_fn)(void* user, const char* name, const void** bytes, size_t* size);

/* When `child` ends with `outcome` ("default" for any other), run `next`; or, with `ends`, end the Flow with `next`
 * as its outcome. */
typedef struct mst_flow_row {
    const char* child;
    const char* outcome;
    const char* next;
    mst_bool ends;
    uint32_t padding;
} mst_flow_row;

/* It starts with the stock definitions. */
MST_API mst_status mst_library_create(mst_library** out);
/* An independent copy with some values changed. `overrides` is optional text in the shape of a definitions file. */
MST_API mst_status mst_library_variant(const mst_library* library, const char* overrides, mst_library** out);
/* `library` is optional. Its Worlds go on without it. */
MST_API mst_status mst_library_destroy(mst_library* library);

/* A file, or every .plist, .json and .xml file in a folder and below it. `shipdata.plist` is read as shipdata. */
MST_API mst_status mst_library_load(mst_library* library, const char* path);
MST_API mst_status mst_library_load_memory(mst_library* library, const mst_file* files, size_t count);
/* Files that the host reads, as from an archive. Unless every name loads, those that are no definitions are passed
 * over: folders, hidden files, READMEs and the like. `user` is optional, and is not kept. */
MST_API mst_status mst_library_load_from(mst_library* library, const char* const* names, size_t count, mst_read_fn read,
                                         void* user);
/* Oolite's ships, as archetypes: `ai_type` and `like_ship` are read, and the other keys are the game's. */
MST_API mst_status mst_library_load_shipdata(mst_library* library, const char* path);
MST_API mst_status mst_library_load_shipdata_memory(mst_library* library, const mst_file* file);
/* A kit that is built into the library, such as "stealth". It replaces stock definitions, but none of yours, be they
 * earlier or later. Asking again changes nothing, and `mst_library_forget` takes the call back by the kit's name. */
MST_API mst_status mst_library_load_kit(mst_library* library, const char* name);

/* Takes back all that a file defined, or the files of a folder, and brings back what they had replaced. `path` may be
 * the name of a file that was loaded from memory. A World sees the change when it reloads. */
MST_API mst_status mst_library_forget(mst_library* library, const char* path);
/* Reads the files and folders that were loaded by path again, as if they had been so at each load; a variant keeps its
 * overrides on top. `*changed` becomes the number of files that have changed, come or gone. It reads every file, and
 * other threads' calls on the library wait meanwhile. */
MST_API mst_status mst_library_refresh(mst_library* library, size_t* changed);
/* The names of those files, in alphabetical order, for this thread's last mst_library_refresh that succeeded. They stay
 * valid until its next. */
MST_API mst_status mst_last_refreshed(const char** out, size_t capacity, size_t* count);

MST_API mst_status mst_library_add_state(mst_library* library, const char* name, const mst_state_def* def);
MST_API mst_status mst_library_add_task(mst_library* library, const char* name, const mst_task_def* def);
/* Makes a host command a callback. `name` has its colon, if it takes an argument; "*" stands for every host command
 * that has no callback of its own. */
MST_API mst_status mst_library_add_command(mst_library* library, const char* name, const mst_command_def* def);
/* The same, with one call for many agents. They are gathered at a Machine's UPDATE, a Tree's `do`, and a Brain's
 * `on_start` and `on_think`. Anywhere else a batch has one row. */
MST_API mst_status mst_library_add_batched_command(mst_library* library, const char* name, const mst_batch_def* def);
/* A State whose think is one call for many agents, and which a reply ends. It keeps its data in values. */
MST_API mst_status mst_library_add_batched_state(mst_library* library, const char* name, const mst_batch_def* def);
MST_API mst_status mst_library_add_input(mst_library* library, const char* name, const mst_input_def* def);
MST_API mst_status mst_library_add_flow(mst_library* library, const char* name, const char* start,
                                        const mst_flow_row* rows, size_t count, mst_bool check_alert_level);

/* The errors and warnings that making a World under MST_RULES_ `rules` would give. */
MST_API mst_status mst_library_check(const mst_library* library, uint32_t rules, mst_diagnostic* out, size_t capacity,
                                     size_t* count);
/* The names in a section, in alphabetical order: "machines", "brains", "packs", "flows", "trees", "ladders",
 * "archetypes", "stimuli", "factions", "scenes", or "states" and "tasks" for code. */
MST_API mst_status mst_library_names(const mst_library* library, const char* section, const char** out, size_t capacity,
                                     size_t* count);
/* Forgets a definition. A World keeps it until it reloads. "nullAI.plist" and the library's own kinds of stimulus can
 * only be replaced. */
MST_API mst_status mst_library_remove(mst_library* library, const char* section, const char* name);
/* A definition as it was written, in JSON. */
MST_API mst_status mst_library_to_json(const mst_library* library, const char* section, const char* name, char* out,
                                       size_t capacity, size_t* size);

/* ---- World: agents and their time -------------------------------------------------------------------------------- */

/* What decides how a World behaves. It is part of a save. */
typedef struct mst_settings_def {
    uint32_t size;
    uint32_t rules; /* MST_RULES_; standard by default. */
    uint64_t seed;
    double update_interval;        /* Seconds between a Machine's updates; 0.125. */
    uint32_t up;                   /* MST_AXIS_; z. */
    float units_per_metre;         /* From 1e-6 to 1e6; 1. */
    uint32_t step_budget;          /* Handlers and State changes in one think, spawn or chain of messages; 10,000. */
    uint32_t max_commands;         /* Undrained rows, and likewise queries and sounds; 4,000,000. */
    uint32_t max_events;           /* Undrained events; 10,000. */
    uint32_t max_neighbor_entries; /* Entries of all the neighbor lists of one tick; 200,000,000. */
    mst_bool buffered_queries;     /* Queries wait for the host as rows, unless a callback answers them. */
    uint32_t padding;
} mst_settings_def;

typedef void (*mst_job_fn)(void* data, uint32_t index);
/* Runs `job(data, i)` once for each i below `count`, on any threads, and returns when all have finished. */
typedef void (*mst_parallel_for_fn)(void* user, uint32_t count, mst_job_fn job, void* data);
/* Runs on the thread that ticks. The fractions start as 1. Any status but MST_OK is a fault. */
typedef mst_status (*mst_answer_fn)(void* user, const mst_query* queries, float* fractions, size_t count);
/* The same with whole answers, which start with a fraction of 1 and otherwise as zeros. */
typedef mst_status (*mst_give_answers_fn)(void* user, const mst_query* queries, mst_answer* answers, size_t count);

/* How a World is run. None of it is saved. */
typedef struct mst_host_def {
    uint32_t size;
    uint32_t threads;                 /* From 1, the default, to 256, counting the caller's. With 1, none is started. */
    mst_parallel_for_fn parallel_for; /* Optional. It runs the jobs of `threads` threads, and none is started. */
    mst_answer_fn answer_queries;     /* Optional. */
    void* user;
    mst_release_fn release;
    mst_give_answers_fn give_answers; /* Optional, in place of `answer_queries`. */
    mst_bool path_queries;        /* The host answers queries about paths too. Otherwise agents go by straight lines. */
    uint32_t query_budget;        /* The most queries of one tick, or 0 for any number. The most urgent go first. */
    mst_bool reports_transitions; /* The host will call mst_world_drain_transitions. */
    uint32_t padding;
} mst_host_def;

typedef struct mst_world_info {
    double time;
    uint64_t agents;
    uint64_t waiting_commands;
    uint64_t waiting_queries;
    uint64_t waiting_events;
    uint64_t trace_count; /* How many records there have been, kept or not. */
    uint64_t waiting_transitions;
} mst_world_info;

/* What new agents start with, beyond their archetype. Everything is optional. */
typedef struct mst_spawn_def {
    uint32_t size;
    uint32_t position_stride;
    uint32_t facing_stride;
    uint32_t key_stride;
    /* A row for each agent. */
    const mst_vec3* positions; /* By default the origin. */
    const mst_vec3* facings;   /* By default along x; along y if x is up. */
    const uint64_t* keys;      /* The host's own, or 0. No two live agents share one. It seeds the random stream. */
    /* The same for all. */
    const char* faction;
    const char* const* tags;
    const mst_named_number* values;
    const mst_vec3* route;
    uint32_t tag_count;
    uint32_t value_count;
    uint32_t route_count;
    uint32_t padding;
} mst_spawn_def;

MST_API mst_status mst_settings_def_init(mst_settings_def* def, size_t size);
MST_API mst_status mst_host_def_init(mst_host_def* def, size_t size);
MST_API mst_status mst_spawn_def_init(mst_spawn_def* def, size_t size);

/* Links the library, and reports every name that is unknown. `settings` and `host` are optional. */
MST_API mst_status mst_world_create(const mst_library* library, const mst_settings_def* settings,
                                    const mst_host_def* host, mst_world** out);
/* `world` is optional. Every State exits, agent by agent, each stack from the top. */
MST_API mst_status mst_world_destroy(mst_world* world);
/* Advances the clock by `dt` seconds, at least 0, and has every agent that is due think once. */
MST_API mst_status mst_world_tick(mst_world* world, double dt);
MST_API mst_status mst_world_get_info(mst_world* world, mst_world_info* out, size_t out_size);
/* In seconds, as in mst_world_info. */
MST_API mst_status mst_world_get_time(mst_world* world, double* out);
/* `out` has been through mst_settings_def_init. */
MST_API mst_status mst_world_get_settings(mst_world* world, mst_settings_def* out);
/* From linking. */
MST_API mst_status mst_world_warnings(mst_world* world, mst_diagnostic* out, size_t capacity, size_t* count);
/* Gives a name's symbol, and makes the name known, so that traces and mst_world_text can give it back. */
MST_API mst_status mst_world_symbol(mst_world* world, const char* name, mst_symbol* out);
/* "" for a symbol that the World has not met. Valid as long as the World. Hooks and callbacks may call it. */
MST_API mst_status mst_world_text(mst_world* world, mst_symbol symbol, const char** out);

/* `archetype` may also name a State, and is optional: without one, the agents have no Mind. `def` is optional. Their
 * first States are entered at once. */
MST_API mst_status mst_world_spawn(mst_world* world, const char* archetype, const mst_spawn_def* def, mst_agent* out,
                                   size_t count);
/* Their States exit, and what those send is delivered, before they go. */
MST_API mst_status mst_world_remove(mst_world* world, const mst_agent* agents, size_t count);
/* Their States exit, and the first State of `archetype`, which is as in mst_world_spawn, is entered at once. Each keeps
 * its id, key, place, home, route, values, inbox, blackboard, relations and the claims on it. It swaps the old
 * archetype's tags for the new one's, and takes the new faction and think interval unless the host gave it others. A
 * value that is 0, and that only the new archetype lists, gets its starting number. Its alert level falls to 0, and it
 * forgets its enemy and all that it has perceived. */
MST_API mst_status mst_world_set_archetype(mst_world* world, const mst_agent* agents, size_t count,
                                           const char* archetype);
MST_API mst_status mst_world_is_alive(mst_world* world, mst_agent agent, mst_bool* out);
MST_API mst_status mst_world_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count);
/* The agent with that key, or 0. */
MST_API mst_status mst_world_find(mst_world* world, uint64_t key, mst_agent* out);
/* What why(), events, replays and the debugger call the agent: up to 1,024 bytes, or "" for none. It is saved and
 * exported, but decides nothing, and so is not in the hash. */
MST_API mst_status mst_world_set_label(mst_world* world, mst_agent agent, const char* text);
MST_API mst_status mst_world_get_label(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size);

/* ---- World: columns. A number that is not finite refuses the whole call. Once warm, none allocates. -------------- */

/* One State on an agent's stack. */
typedef struct mst_state_info {
    mst_symbol name;
    mst_symbol machine;  /* A Machine's active machine. */
    mst_symbol activity; /* A Machine's state, a Brain's behaviour, a Flow's child or a Tree's node. */
    mst_agent target;
    uint32_t kind;    /* MST_STATE_ */
    int32_t rung;     /* -1 if it is not one. */
    mst_bool entered; /* 0 for a rung that was only passed through. */
    uint32_t suspended_machines;
} mst_state_info;

MST_API mst_status mst_world_get_keys(mst_world* world, const mst_agent* agents, size_t count, uint64_t* out,
                                      size_t stride);
MST_API mst_status mst_world_get_positions(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                           size_t stride);
MST_API mst_status mst_world_get_facings(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                         size_t stride);
MST_API mst_status mst_world_get_lights(mst_world* world, const mst_agent* agents, size_t count, float* out,
                                        size_t stride);
MST_API mst_status mst_world_get_values(mst_world* world, const mst_agent* agents, size_t count, const char* name,
                                        float* out, size_t stride);
MST_API mst_status mst_world_have_tag(mst_world* world, const mst_agent* agents, size_t count, const char* tag,
                                      mst_bool* out, size_t stride);
MST_API mst_status mst_world_get_factions(mst_world* world, const mst_agent* agents, size_t count, mst_symbol* out,
                                          size_t stride);
MST_API mst_status mst_world_get_alert_levels(mst_world* world, const mst_agent* agents, size_t count, double* out,
                                              size_t stride);
/* Each agent's top State. */
MST_API mst_status mst_world_get_top_states(mst_world* world, const mst_agent* agents, size_t count,
                                            mst_state_info* out, size_t stride);

MST_API mst_status mst_world_set_positions(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_vec3* positions, size_t stride);
/* Of any length but 0. */
MST_API mst_status mst_world_set_facings(mst_world* world, const mst_agent* agents, size_t count,
                                         const mst_vec3* facings, size_t stride);
/* How well each is lit: 0 is unseen, and 1, the default, is full light. */
MST_API mst_status mst_world_set_lights(mst_world* world, const mst_agent* agents, size_t count, const float* lights,
                                        size_t stride);
MST_API mst_status mst_world_set_values(mst_world* world, const mst_agent* agents, size_t count, const char* name,
                                        const float* values, size_t stride);
MST_API mst_status mst_world_set_tags(mst_world* world, const mst_agent* agents, size_t count, const char* tag,
                                      mst_bool present);
/* `faction` is optional. */
MST_API mst_status mst_world_set_factions(mst_world* world, const mst_agent* agents, size_t count, const char* faction);
/* A change of level moves the stack at the agent's next think. */
MST_API mst_status mst_world_set_alert_levels(mst_world* world, const mst_agent* agents, size_t count,
                                              const double* levels, size_t stride);
/* They think once in each `interval` seconds (0: every tick). A phase is a fraction of the interval, from 0 to 1.
 * `phases` is optional: without it, the agents are spread evenly. */
MST_API mst_status mst_world_set_think_interval(mst_world* world, const mst_agent* agents, size_t count,
                                                double interval, const float* phases, size_t stride);
/* A dormant agent neither thinks nor hears. Its inbox waits, and priority messages still reach it. */
MST_API mst_status mst_world_set_dormant(mst_world* world, const mst_agent* agents, size_t count, mst_bool dormant);

/* Adds `offset` to every place that the World keeps, and to those of the rows and queries that wait. States and Tasks
 * in C are told through their `shift_origin`. The trace and groups that have been exported stay as they are. Refused if
 * a place would no longer be finite. */
MST_API mst_status mst_world_shift_origin(mst_world* world, const mst_vec3* offset);

/* An MST_STANCE_ value, in one direction only. Both names are optional, for the agents that have no faction. */
MST_API mst_status mst_world_get_stance(mst_world* world, const char* faction, const char* towards, uint32_t* out);
MST_API mst_status mst_world_set_stance(mst_world* world, const char* faction, const char* towards, uint32_t stance);

/* ---- World: the blackboard, world values, relations and claims --------------------------------------------------- */

/* A number that one agent keeps about another, or its own stance towards it. */
typedef struct mst_relation {
    mst_agent other;
    mst_symbol name; /* 0 for a stance. */
    float number;    /* 0 for a stance. */
    uint32_t stance; /* MST_STANCE_; FACTION for a number. */
} mst_relation;

/* A claim that is held. */
typedef struct mst_claim {
    mst_agent holder;
    mst_agent target;
    mst_symbol purpose;
    mst_symbol owner; /* The holder's State that made it; 0 if the host did. */
} mst_claim;

/* What the definitions declare. Any other name of an entry, a world value or a relation is MST_INVALID_ARGUMENT. */
MST_API mst_status mst_world_blackboard_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_relation_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);

MST_API mst_status mst_world_recall(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                                    mst_recollection* out, size_t stride);
/* A row with neither a live agent nor a position clears the entry. */
MST_API mst_status mst_world_remember(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                                      const mst_recollection* rows, size_t stride);

/* These two have a row for each name. */
MST_API mst_status mst_world_get_world_values(mst_world* world, const char* const* names, size_t count, double* out,
                                              size_t stride);
MST_API mst_status mst_world_set_world_values(mst_world* world, const char* const* names, size_t count,
                                              const double* numbers, size_t stride);

/* A relation or a stance goes one way, from `agents[i]` to `others[i]`; a row is skipped if either has been removed. A
 * relation is 0 until it is set. An agent keeps up to 1,024 stances and relations that are not 0; more is MST_LIMIT. */
MST_API mst_status mst_world_get_relations(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_agent* others, const char* name, float* out, size_t stride);
MST_API mst_status mst_world_set_relations(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_agent* others, const char* name, const float* numbers,
                                           size_t stride);
/* MST_STANCE_ values: the agent's own if it has one, and else that of their factions. */
MST_API mst_status mst_world_get_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                                 const mst_agent* others, uint32_t* out, size_t stride);
/* MST_STANCE_FACTION takes the agent's own stance back. An agent that becomes a friend is no longer the enemy. */
MST_API mst_status mst_world_set_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                                 const mst_agent* others, uint32_t stance);
/* All of an agent's relations, with its own stances. */
MST_API mst_status mst_world_relations_of(mst_world* world, mst_agent agent, mst_relation* out, size_t capacity,
                                          size_t* count);

/* Those that the agent holds. */
MST_API mst_status mst_world_claims(mst_world* world, mst_agent agent, mst_claim* out, size_t capacity, size_t* count);
/* Those that are held on the target, one for each holder and purpose. */
MST_API mst_status mst_world_claims_on(mst_world* world, mst_agent target, mst_claim* out, size_t capacity,
                                       size_t* count);
/* How many may claim the target for that purpose at a time. */
MST_API mst_status mst_world_get_capacity(mst_world* world, mst_agent target, const char* purpose, uint32_t* out);
/* Claims at once for any agent, such as the player; `*granted` says whether the target had room. No State owns the
 * claim, and no message is sent. An agent has up to 64 claims; more is MST_LIMIT. */
MST_API mst_status mst_world_claim(mst_world* world, mst_agent agent, mst_agent target, const char* purpose,
                                   mst_bool* granted);
/* Ends the claims that mst_world_claim made for the agent: on `target`, or on all if that is 0; and for the optional
 * `purpose`, or for all. The target may have been removed. */
MST_API mst_status mst_world_release_claims(mst_world* world, mst_agent agent, mst_agent target, const char* purpose);

/* ---- World: messages, rows and senses ---------------------------------------------------------------------------- */

/* To their inboxes. `message_count` is `count`, or 1 for the same message to all. */
MST_API mst_status mst_world_post(mst_world* world, const mst_agent* agents, size_t count, const mst_message* messages,
                                  size_t message_count);
/* Likewise, but the handlers run before this returns, and so do those that they set off in other agents. */
MST_API mst_status mst_world_send_priority(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_message* messages, size_t message_count);
/* Runs a built-in that steers the agent's Machine, which must be its top State, such as "setStateTo: FLEE". */
MST_API mst_status mst_world_control_machine(mst_world* world, mst_agent agent, const char* command);
/* For tests: `rollD: n` gives 1 + *roll mod n, and `randomPauseAI: a b` pauses for a + (b - a) * *fraction. Each is
 * optional; without it, that draw is random again. */
MST_API mst_status mst_world_fix_draws(mst_world* world, const uint32_t* roll, const double* fraction);

/* These four are not lists: each takes the oldest rows, up to `capacity`, and `*count` is how many it took. Call it
 * until that is less than `capacity`. Once warm, all but the one for events allocate nothing. */
MST_API mst_status mst_world_drain_commands(mst_world* world, mst_command* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_drain_queries(mst_world* world, mst_query* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_drain_events(mst_world* world, mst_event* out, size_t capacity, size_t* count);
/* There are none unless the host has `reports_transitions`. As many may wait as `max_commands` says. */
MST_API mst_status mst_world_drain_transitions(mst_world* world, mst_transition* out, size_t capacity, size_t* count);
/* The names of the lanes, for mst_command_lane. Ask again after a reload or a load. */
MST_API mst_status mst_world_lanes(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);

/* Reports a host task as MST_OUTCOME_SUCCEEDED or _FAILED; its State hears at the next think. A late report is
 * ignored. */
MST_API mst_status mst_world_finish_task(mst_world* world, mst_task task, uint32_t outcome);
/* The same for many. `outcome_count` is `count`, or 1 for the same outcome for all. */
MST_API mst_status mst_world_finish_tasks(mst_world* world, const mst_task* tasks, size_t count, size_t stride,
                                          const uint32_t* outcomes, size_t outcome_count);
/* A TASK_START row for each host task whose own has been drained and that has not ended, followed by TASK_SUSPEND if
 * it is covered. */
MST_API mst_status mst_world_open_host_tasks(mst_world* world, mst_command* out, size_t capacity, size_t* count);
/* Fractions are from 0 to 1. A late answer is ignored. For ids, `&queries[0].id` and sizeof(mst_query) will do. */
MST_API mst_status mst_world_answer_queries(mst_world* world, const uint64_t* ids, size_t id_stride,
                                            const float* fractions, size_t fraction_stride, size_t count);
/* The same with whole answers, whose numbers must be finite and whose lengths at least 0. */
MST_API mst_status mst_world_give_answers(mst_world* world, const uint64_t* ids, size_t id_stride,
                                          const mst_answer* answers, size_t answer_stride, size_t count);
/* Takes the place of the host's `query_budget`, from the next tick on. */
MST_API mst_status mst_world_set_query_budget(mst_world* world, uint32_t queries);

/* Never lowers the level. */
MST_API mst_status mst_world_raise_alert_to(mst_world* world, mst_agent agent, double level);
/* A grace period may swallow small amounts that come from the same `source`, which may be 0. */
MST_API mst_status mst_world_add_alert(mst_world* world, mst_agent agent, double amount, mst_agent source);
/* An `enemy` of 0 forgets it. */
MST_API mst_status mst_world_set_enemy(mst_world* world, mst_agent agent, mst_agent enemy);
/* The post to which it goes back. `facing` is optional, and of any length but 0; without it, the old home's stays. */
MST_API mst_status mst_world_set_home(mst_world* world, mst_agent agent, const mst_vec3* position,
                                      const mst_vec3* facing);
/* Up to 1,024 points, for the agent's States to patrol. */
MST_API mst_status mst_world_set_route(mst_world* world, mst_agent agent, const mst_vec3* points, size_t count,
                                       size_t stride);
/* A noise of `loudness` decibels, heard in the next tick. One with a `source` alerts only those who count it a threat.
 * `kind` is optional: "sound". */
MST_API mst_status mst_world_make_sound(mst_world* world, const mst_vec3* position, float loudness, mst_agent source,
                                        const char* kind, mst_incident incident);
/* `kind` is from the `stimuli` section, and gives the weight unless the optional `weight` does. The optional payload's
 * number, if higher than the kind's `raise_to`, takes its place. */
MST_API mst_status mst_world_raise_stimulus(mst_world* world, mst_agent agent, const char* kind,
                                            const mst_payload* payload, const float* weight);

/* ---- World: awareness, sight and waypoints ----------------------------------------------------------------------- */

/* What one agent's acuities are multiplied by, from 0 to 1,000. With 0 that sense is off. */
typedef struct mst_sense_scales {
    float sight;
    float hearing;
} mst_sense_scales;

/* How aware an observer is of one target. */
typedef struct mst_awareness {
    mst_agent observer;
    mst_agent target;
    float level;      /* From 0 to 1. */
    mst_bool is_seen; /* The target is in sight now. */
} mst_awareness;

/* The first thing that keeps one agent from seeing another. */
enum {
    MST_OBSTACLE_NONE = 0, /* It sees the target. */
    MST_OBSTACLE_NO_EYES = 1,
    MST_OBSTACLE_SENSES_OFF = 2, /* By an interrupt, or by a scale of 0. */
    MST_OBSTACLE_DORMANT = 3,
    MST_OBSTACLE_NO_THREAT = 4,       /* The target is no threat, and has no tag that the observer notices. */
    MST_OBSTACLE_ALREADY_NOTICED = 5, /* It is a thing, and needs no second look. */
    MST_OBSTACLE_OUTSIDE_FIELD = 6,
    MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD = 7,
    MST_OBSTACLE_TOO_FAR = 8,
    MST_OBSTACLE_TOO_DARK = 9,
    MST_OBSTACLE_NO_NEIGHBOR = 10, /* The rules for the observer's neighbors leave it out. */
    MST_OBSTACLE_CROWDED_OUT = 11, /* Too many others are more visible. */
    MST_OBSTACLE_NOT_YET_LOOKED = 12,
    MST_OBSTACLE_UNANSWERED = 13, /* Its query waits for the host, or for the budget. */
    MST_OBSTACLE_BLOCKED = 14     /* So the host has answered. */
};

/* Every factor of one agent's sight of another, as they stand now. Distances are in metres. */
typedef struct mst_sight_report {
    const char* text;  /* All of it in one sentence. */
    uint32_t obstacle; /* MST_OBSTACLE_ */
    float distance;    /* From the eyes. */
    float range;       /* How far the observer sees a target in this light. */
    float angle;       /* From the facing. With a vertical field, it is measured level. */
    float elevation;   /* Above the facing, or below it if negative. */
    float light;       /* On the target. */
    float acuity;      /* The archetype's, times the agent's scales. */
    float periphery;   /* What the angle leaves of the visibility, from 0 to 1. */
    float visibility;  /* What all of those come to. */
    float clearness;   /* The host's latest answer; 0 if there is none. */
    float awareness;
    uint32_t padding;
} mst_sight_report;

/* One point of a route, and what is done there. With all else zeros, it is a plain point. */
typedef struct mst_waypoint {
    /* Optional: a task for the time of the wait. Coming out, it is "" for none, and is valid as long as the World. */
    const char* action;
    double wait; /* Seconds. Without `has_wait`, the State pauses as it usually does. */
    mst_vec3 position;
    mst_vec3 facing; /* Of any length but 0. */
    mst_bool has_wait;
    mst_bool has_facing;
} mst_waypoint;

/* Each agent's awareness of one target, from 0 to 1, for a HUD. One whose archetype has no `awareness` has 1 for
 * whatever it sees, and otherwise 0. A target that has been removed reads as 0. */
MST_API mst_status mst_world_get_awareness(mst_world* world, const mst_agent* agents, size_t count, mst_agent target,
                                           float* out, size_t stride);
/* A row for each target that the agent sees or is at all aware of. */
MST_API mst_status mst_world_awareness_of(mst_world* world, mst_agent agent, mst_awareness* out, size_t capacity,
                                          size_t* count);
MST_API mst_status mst_world_why_not_seen(mst_world* world, mst_agent agent, mst_agent target, mst_sight_report* out,
                                          size_t out_size);
/* The host's own, which are multiplied with those that the agent's States set. */
MST_API mst_status mst_world_get_sense_scales(mst_world* world, mst_agent agent, mst_sense_scales* out);
MST_API mst_status mst_world_set_sense_scales(mst_world* world, const mst_agent* agents, size_t count,
                                              const mst_sense_scales* scales, size_t stride);

/* A route of up to 1,024 points, which loops, or with `turns_back` is walked there and back. The agent begins a new
 * route at its nearest point, and keeps its place from then on. */
MST_API mst_status mst_world_set_waypoints(mst_world* world, mst_agent agent, const mst_waypoint* waypoints,
                                           size_t count, size_t stride, mst_bool turns_back);
MST_API mst_status mst_world_waypoints(mst_world* world, mst_agent agent, mst_waypoint* out, size_t capacity,
                                       size_t* count);
/* That of the point which the agent is bound for; -1 if it has no route. */
MST_API mst_status mst_world_get_waypoint_index(mst_world* world, mst_agent agent, int32_t* out);

/* ---- World: looking inside --------------------------------------------------------------------------------------- */

/* What a tool needs to draw an agent. */
typedef struct mst_archetype_info {
    mst_symbol name;
    float sight_range;     /* In the host's units. */
    float field_of_view;   /* Degrees. */
    float neighbor_radius; /* In the host's units. */
    uint32_t padding;
} mst_archetype_info;

typedef struct mst_rung {
    mst_symbol state;
    double threshold;
    double ceiling; /* The next rung's threshold, or the ladder's maximum. */
} mst_rung;

typedef struct mst_task_info {
    mst_task task;
    mst_symbol name;
    mst_symbol lane;
    mst_symbol owner; /* The State that handed it out. */
    mst_bool running;
    mst_bool on_host;
} mst_task_info;

/* One node of a Tree. A Tree's nodes are in the order in which they are written, so each comes after its parent. */
typedef struct mst_node_info {
    mst_symbol state;      /* The Tree. */
    mst_symbol path;       /* Unique in the Tree, as in "retreat/task runTo". Traces name the node by it. */
    mst_symbol name;       /* The one that it was given, or 0. */
    mst_symbol kind;       /* As in "sequence" or "task". */
    mst_symbol text;       /* What is written after its kind, as in "movement runTo"; or 0. */
    mst_symbol decorators; /* As in "if health < 30; cooldown 20"; or 0. */
    mst_symbol where;      /* "file:line", where known. */
    int32_t index;
    int32_t parent; /* An index; -1 for the root. */
} mst_node_info;

typedef struct mst_consideration {
    const char* name;
    float input; /* Before the bookends. */
    float score; /* From the curve, before compensation. */
} mst_consideration;

/* One behaviour of a Brain with one target, scored. */
typedef struct mst_option {
    const char* behaviour;
    const char* excluded;                    /* Why it was not scored, or "". */
    const mst_consideration* considerations; /* They last as long as the text. */
    mst_agent target;
    uint32_t consideration_count;
    float weight;
    float momentum;
    float score;
    mst_bool wins;
    uint32_t padding;
} mst_option;

/* What a trace record says, and what its fields then hold. */
enum {
    MST_TRACE_SPAWN = 0, /* name: the archetype. */
    MST_TRACE_REMOVE = 1,
    MST_TRACE_PUSH = 2,          /* name: the State. number: its rung, or -1. */
    MST_TRACE_POP = 3,           /* name: the State. detail: its outcome. */
    MST_TRACE_MACHINE_STATE = 4, /* name: the state. detail: the active machine. number: how many are suspended. */
    MST_TRACE_POST = 5,          /* name: a message put in the inbox. subject: its sender. */
    MST_TRACE_MESSAGE = 6,       /* name: a message delivered. subject: its sender. number: 1 if it has priority. */
    MST_TRACE_COMMAND = 7,       /* name: a host command. detail: its argument. */
    MST_TRACE_ALERT = 8,         /* number: the new level. Decay is recorded only where it changes the index. */
    MST_TRACE_ENEMY = 9,         /* subject: the new enemy, or none. */
    MST_TRACE_STIMULUS = 10,     /* name: its kind. subject, position: what was noticed. number: 0 if a sight ends. */
    MST_TRACE_SOUND = 11,        /* name: its kind. position: its origin. number: its range, in the host's units. */
    MST_TRACE_TASK_START = 12,   /* name: the task. detail: its lane. */
    MST_TRACE_TASK_END = 13,     /* name: the task. detail: its outcome. */
    MST_TRACE_DECISION = 14,     /* name: the behaviour, or nothing. subject: its target. number: its score. */
    MST_TRACE_EVENT = 15,        /* name: the kind of an event. */
    /* name: the purpose. subject: the target. detail: "granted", "refused", "released" or "lost". number: the target's
     * capacity when it is granted or refused, or -1 if the target has gone. */
    MST_TRACE_CLAIM = 16,
    /* name: a condition that failed, or an argument that is unknown. detail: the part of it that decided so. number: 0
     * if that part is false, 1 if it is a comparison of position.x with position.y that is false, and -1 if unknown. */
    MST_TRACE_CONDITION = 17,
    MST_TRACE_REMEMBER = 18, /* name: the entry. subject, position: what it holds. number: 0 if cleared, else 1. */
    MST_TRACE_RELATION = 19, /* name: the relation, or else detail: a stance. subject: the other. number: its value. */
    MST_TRACE_WORLD_VALUE = 20, /* name: the world value. number: what it is set to, or is added if detail is "add". */
    /* name: a node's path. number: its index. detail: "started", and then one of "succeeded", "failed" and "aborted";
     * or "skipped" if it may not start. */
    MST_TRACE_NODE = 21
};

typedef struct mst_trace_record {
    double time;
    mst_agent agent;
    uint64_t key;
    mst_symbol name;
    mst_symbol detail;
    mst_symbol cause; /* The handler, hook, behaviour or stimulus that was running. */
    mst_symbol where; /* "file:line", where known. */
    mst_agent subject;
    double number;
    mst_vec3 position;
    uint32_t kind; /* MST_TRACE_ */
} mst_trace_record;

MST_API mst_status mst_world_get_archetype_info(mst_world* world, mst_agent agent, mst_archetype_info* out,
                                                size_t out_size);
MST_API mst_status mst_world_get_alert_index(mst_world* world, mst_agent agent, uint32_t* out);
MST_API mst_status mst_world_get_memory(mst_world* world, mst_agent agent, mst_memory* out);
/* From the bottom, as are the rungs of its ladder. */
MST_API mst_status mst_world_stack(mst_world* world, mst_agent agent, mst_state_info* out, size_t capacity,
                                   size_t* count);
MST_API mst_status mst_world_rungs(mst_world* world, mst_agent agent, mst_rung* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_inbox(mst_world* world, mst_agent agent, mst_message* out, size_t capacity, size_t* count);
/* By lane, each from its front. */
MST_API mst_status mst_world_tasks(mst_world* world, mst_agent agent, mst_task_info* out, size_t capacity,
                                   size_t* count);
/* Those of each Tree on its stack, from the bottom. A running node's parent is running too, and comes before it. */
MST_API mst_status mst_world_running_nodes(mst_world* world, mst_agent agent, mst_node_info* out, size_t capacity,
                                           size_t* count);
/* All the nodes of a Tree, with its subtrees written out; none for another kind of State. */
MST_API mst_status mst_world_nodes(mst_world* world, const char* state, mst_node_info* out, size_t capacity,
                                   size_t* count);
MST_API mst_status mst_world_tags(mst_world* world, mst_agent agent, mst_symbol* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_route(mst_world* world, mst_agent agent, mst_vec3* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_seen(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity, size_t* count);
MST_API mst_status mst_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);

/* As they stand now. */
MST_API mst_status mst_world_neighbors(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity,
                                       size_t* count);
/* Two lists: the neighbors of agent i of mst_world_agents are `out[offsets[i]]` up to `out[offsets[i + 1]]`. */
MST_API mst_status mst_world_all_neighbors(mst_world* world, uint32_t* offsets, size_t offset_capacity,
                                           size_t* offset_count, mst_agent* out, size_t capacity, size_t* count);
/* The same for these agents, each given once, and faster: a neighbor is its index in `agents`, and is left out if it is
 * not among them. `offsets` is optional, and has room for `agent_count + 1`. A removed agent's list is empty.
 * `offsets` is written only when `out` is. */
MST_API mst_status mst_world_neighbor_rows(mst_world* world, const mst_agent* agents, size_t agent_count,
                                           uint32_t* offsets, uint32_t* out, size_t capacity, size_t* count);
/* Those nearer to `position` than `radius`, in the host's units; with the optional `tag`, only those that have it. */
MST_API mst_status mst_world_agents_around(mst_world* world, const mst_vec3* position, float radius, const char* tag,
                                           mst_agent* out, size_t capacity, size_t* count);

/* Every option of the agent's Brain as it would be scored now: its top State, or else the nearest Brain that supervises
 * that. None if there is no such Brain. */
MST_API mst_status mst_world_explain(mst_world* world, mst_agent agent, mst_option* out, size_t capacity,
                                     size_t* count);
/* What an expression gives for each agent now: 1 or 0 for a condition, and NaN if it is unknown. `targets` is optional,
 * and has one for each agent, or 0. It is compiled in each call; a mistake in it is MST_INVALID_ARGUMENT, which
 * mst_last_diagnostics locates. It changes nothing, so `random` is the same until the next tick. */
MST_API mst_status mst_world_evaluate(mst_world* world, const mst_agent* agents, size_t count, const mst_agent* targets,
                                      const char* expression, double* out, size_t stride);
/* Why the agent is in its State, in words. It says more with tracing on. */
MST_API mst_status mst_world_why(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size);
/* Keeps the latest `capacity` records of `agents`; with none given, of all, and of those spawned later. Recorders and
 * monitors have traces of their own, which these calls leave alone. */
MST_API mst_status mst_world_start_tracing(mst_world* world, size_t capacity, const mst_agent* agents, size_t count);
/* The records stay. */
MST_API mst_status mst_world_stop_tracing(mst_world* world);
/* The kept records that came after the first `skip` of mst_world_info's `trace_count`, oldest first. */
MST_API mst_status mst_world_trace(mst_world* world, uint64_t skip, mst_trace_record* out, size_t capacity,
                                   size_t* count);

/* ---- World: saving. Loading runs no hooks. ----------------------------------------------------------------------- */

/* What became of saved agents under the present definitions. */
typedef struct mst_load_report {
    uint64_t agents;
    uint64_t states_kept;
    uint64_t states_dropped;
    const char* notes; /* A line for each kind of thing that was dropped or changed, with its count. */
    MST_PADDING_32
} mst_load_report;

/* Asking for the size costs as much as saving, so keep the buffer, and grow it on MST_SHORT_BUFFER. */
MST_API mst_status mst_world_save(mst_world* world, void* out, size_t capacity, size_t* size);
/* Written whole or not at all. */
MST_API mst_status mst_world_save_file(mst_world* world, const char* path);
/* A new World from a save. `host` is optional. */
MST_API mst_status mst_world_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                              const mst_host_def* host, mst_world** out);
MST_API mst_status mst_world_create_from_file(const mst_library* library, const char* path, const mst_host_def* host,
                                              mst_world** out);
/* Replaces this World's agents, time and settings with a save's, under the library's present definitions. */
MST_API mst_status mst_world_load_in_place(mst_world* world, const void* bytes, size_t size);
/* Adopts the library's present definitions. Code States and Tasks are made again through `save` and `restore`. */
MST_API mst_status mst_world_reload(mst_world* world);
/* The same with another library's, which is the World's library from then on. It need not outlive the World. */
MST_API mst_status mst_world_reload_from(mst_world* world, const mst_library* library);
/* Of the latest load, reload or import. */
MST_API mst_status mst_world_get_load_report(mst_world* world, mst_load_report* out, size_t out_size);

/* A World at one moment, for rollback. It fits only the World that filled it, until that reloads or loads a save. Use
 * one again, and it keeps its memory. It holds undrained rows too. It may outlive its World, and be used by any one
 * thread at a time. */
MST_API mst_status mst_snapshot_create(mst_snapshot** out);
/* `snapshot` is optional. */
MST_API mst_status mst_snapshot_destroy(mst_snapshot* snapshot);
/* In bytes. */
MST_API mst_status mst_snapshot_get_size(const mst_snapshot* snapshot, size_t* out);
MST_API mst_status mst_world_snapshot(mst_world* world, mst_snapshot* into);
MST_API mst_status mst_world_restore(mst_world* world, const mst_snapshot* from);
/* Of all that decides what happens next; undrained rows and events are left out. Comparable within one release. */
MST_API mst_status mst_world_state_hash(mst_world* world, uint64_t* out);
/* The first agent and field in which the Worlds differ, in words; "" if their hashes are equal. */
MST_API mst_status mst_world_first_difference(mst_world* world, mst_world* other, char* out, size_t capacity,
                                              size_t* size);

/* Each agent needs a key, by which references to it and from it survive. They stay in this World. */
MST_API mst_status mst_world_export_agents(mst_world* world, const mst_agent* agents, size_t count, void* out,
                                           size_t capacity, size_t* size);
/* Their timers go on from where they were. Refused if one of their keys is in use. */
MST_API mst_status mst_world_import_agents(mst_world* world, const void* bytes, size_t size);
/* The new ids that the latest import gave. */
MST_API mst_status mst_world_imported_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count);

/* ---- Tools: the linter, and recording for the replay page -------------------------------------------------------- */

typedef struct mst_lint_rule {
    const char* name;
    const char* summary;
} mst_lint_rule;

typedef struct mst_finding {
    mst_diagnostic diagnostic;
    const char* rule;
    const char* where; /* STATE or STATE.MESSAGE in a machine; elsewhere the definition's name, then the part's. */
} mst_finding;

typedef struct mst_full_finding {
    mst_finding finding;
    /* For an agent that gets stuck: the shortest way there, with one line for each step. Otherwise empty. */
    const char* story;
    const char* scenario; /* That story as a scenario for `mindstack trace`; empty if none can be written. */
    /* Just past the word, string or bracket that the finding points at; 0 if unknown. */
    uint32_t end_line;
    uint32_t end_column;
} mst_full_finding;

/* Everything is optional. */
typedef struct mst_lint_def {
    uint32_t size;
    mst_bool strict;           /* Also notes handlers that may have been forgotten. */
    const mst_file* context;   /* Files that the checked ones may name, and vocabularies. They are not reported. */
    const char* const* allow;  /* Messages that the host may send, and states that it may enter or define. */
    const char* const* ignore; /* Rules to leave out. */
    uint32_t context_count;
    uint32_t allow_count;
    uint32_t ignore_count;
    uint32_t padding;
} mst_lint_def;

typedef struct mst_recorder_def {
    uint32_t size;
    uint32_t trace_capacity; /* The room for the trace records between two samples; 100,000. */
    double interval;         /* Seconds between samples of poses and alert levels, or 0 for every tick; 0.1. */
    double score_interval;   /* Seconds between samples of values, and of scores while a choice stands; 0.5. */
    uint64_t max_bytes;      /* At least 4,096. Past it the oldest quarter of the recording is dropped; 64 MiB. */
    const char* title;       /* Optional. */
    MST_PADDING_32
} mst_recorder_def;

/* A wall, from one of its ends to the other, in the host's units. Their heights are not read. */
typedef struct mst_wall {
    mst_vec3 from;
    mst_vec3 to;
} mst_wall;

MST_API mst_status mst_lint_def_init(mst_lint_def* def, size_t size);
MST_API mst_status mst_lint_rules(mst_lint_rule* out, size_t capacity, size_t* count);
/* What is wrong in `files`, if they were loaded into the library, which is not changed. The findings are in order of
 * file and line, and stop at 1,000 a file. A file that cannot be parsed is a finding. `def` is optional. */
MST_API mst_status mst_library_lint(const mst_library* library, const mst_file* files, size_t file_count,
                                    const mst_lint_def* def, mst_finding* out, size_t capacity, size_t* count);
/* The same findings, each with its story and its end. */
MST_API mst_status mst_library_lint_fully(const mst_library* library, const mst_file* files, size_t file_count,
                                          const mst_lint_def* def, mst_full_finding* out, size_t capacity,
                                          size_t* count);

MST_API mst_status mst_recorder_def_init(mst_recorder_def* def, size_t size);
/* It records one World, changes no result, and is for one thread at a time. `def` is optional. */
MST_API mst_status mst_recorder_create(const mst_recorder_def* def, mst_recorder** out);
/* `recorder` is optional. */
MST_API mst_status mst_recorder_destroy(mst_recorder* recorder);
/* A backdrop of up to 2,048 by 2,048 tiles, one byte each: '#' is a wall, and anything else is floor. It lies in the
 * plane across the up axis, from the first tile's outer corner at `origin`. `tile_size` is in the host's units. `light`
 * has no items, or a level from 0 to 1 for each tile, row by row. */
MST_API mst_status mst_recorder_set_map(mst_recorder* recorder, const char* const* rows, size_t row_count,
                                        float tile_size, const mst_vec3* origin, const float* light,
                                        size_t light_count);
/* The walls of the floor at `height` along the up axis, with or without a map of tiles. They replace that floor's
 * earlier ones. There can be 16 such floors, with up to 100,000 walls each. */
MST_API mst_status mst_recorder_set_walls(mst_recorder* recorder, const mst_wall* walls, size_t count, float height);
/* The name that the replay shows from the next sample, in place of the agent's own label. */
MST_API mst_status mst_recorder_set_label(mst_recorder* recorder, mst_agent agent, const char* text);
/* A line of the host's own on the timeline, at the time of the latest sample. `agent` may be 0. */
MST_API mst_status mst_recorder_add_note(mst_recorder* recorder, const char* text, mst_agent agent);
/* Call it after each tick. It traces every agent from the first call on, so make one before the first spawn too. That
 * call also starts the World's own tracing, if the host never has. If one sample does not fit in `max_bytes`, that is
 * MST_LIMIT, and the recording starts afresh. */
MST_API mst_status mst_recorder_sample(mst_recorder* recorder, mst_world* world);
/* Trace records that were overwritten before a sample took them. */
MST_API mst_status mst_recorder_get_lost_records(mst_recorder* recorder, uint64_t* out);
/* The recording so far. Recording may go on. */
MST_API mst_status mst_recorder_save(mst_recorder* recorder, void* out, size_t capacity, size_t* size);
/* Written whole or not at all. */
MST_API mst_status mst_recorder_save_file(mst_recorder* recorder, const char* path);

/* ---- Monitors: a stream of what happens, and a queue of requests ---------------------------------------------------
 *
 * A monitor has no thread and no socket. mindstack_debugger.h serves one to a browser, and an engine's own panel can
 * use one directly. Watching changes no result. The manual's page on the debugger's protocol describes the requests
 * and the stream. Any thread may call the last four functions. The rest are for the World's thread, which never waits
 * for those four. */

typedef struct mst_monitor_def {
    uint32_t size;
    /* In a World with more agents, only those that are followed are traced and streamed in full; 200. */
    uint32_t full_detail_agents;
    uint64_t max_bytes; /* How much of the stream is kept for readers who fall behind. At least 65,536; 32 MiB. */
    const char* title;  /* Optional. */
    MST_PADDING_32
} mst_monitor_def;

MST_API mst_status mst_monitor_def_init(mst_monitor_def* def, size_t size);
/* `def` is optional. */
MST_API mst_status mst_monitor_create(const mst_monitor_def* def, mst_monitor** out);
/* `monitor` is optional. No other thread may be using it. */
MST_API mst_status mst_monitor_destroy(mst_monitor* monitor);
/* Call it before each tick, and once a frame while the game is paused. Tick only if `*should_tick` is then true. It
 * carries out the requests that wait, and adds to the stream. Until a request attaches it, it does next to nothing. */
MST_API mst_status mst_monitor_serve(mst_monitor* monitor, mst_world* world, mst_bool* should_tick);
/* How often a request has reloaded the World. Each time, the host's snapshots go stale. */
MST_API mst_status mst_monitor_get_reloads(mst_monitor* monitor, uint64_t* out);
/* These three are as a recorder's, but a change of the map or the walls starts the stream afresh. A note is dropped
 * unless the monitor is attached. */
MST_API mst_status mst_monitor_set_map(mst_monitor* monitor, const char* const* rows, size_t row_count, float tile_size,
                                       const mst_vec3* origin, const float* light, size_t light_count);
MST_API mst_status mst_monitor_set_walls(mst_monitor* monitor, const mst_wall* walls, size_t count, float height);
MST_API mst_status mst_monitor_add_note(mst_monitor* monitor, const char* text, mst_agent agent);
/* Queues a request of `size` bytes of JSON, and gives a ticket for its reply. One that is malformed has its reply at
 * once. It is MST_LIMIT if 64 are waiting. */
MST_API mst_status mst_monitor_request(mst_monitor* monitor, const void* json, size_t size, uint64_t* ticket);
/* `*json` becomes null until the request has been served. A reply is given once, and only the latest 256 are kept. It
 * is valid until the same thread calls this again. */
MST_API mst_status mst_monitor_take_reply(mst_monitor* monitor, uint64_t ticket, const char** json);
/* Takes a request back, unless it is too late for that. */
MST_API mst_status mst_monitor_withdraw(mst_monitor* monitor, uint64_t ticket, mst_bool* is_withdrawn);
/* Gives some whole entries of the stream, or none; and moves `*cursor`, which is 0 at first, past them. They are valid
 * until the same thread calls this again. */
MST_API mst_status mst_monitor_read(mst_monitor* monitor, uint64_t* cursor, const void** bytes, size_t* size);

/* ---- Contexts: one agent's view of the World during a hook or a callback -------------------------------------------
 *
 * Others read as they stood when the tick began. Naming one that has been removed is MST_STALE_AGENT, and reads as
 * zeros. A well-formed call that breaks a rule of the World, as by naming a value that does not exist, does nothing
 * and raises an event; its status is MST_OK, except where MST_REFUSED is stated. */

typedef struct mst_context_info {
    mst_agent self;
    uint64_t key;
    double time;
    double dt; /* Seconds since the agent's last think; 0 outside a think. */
    double alert_level;
    mst_vec3 up;
    float units_per_metre;
    uint32_t alert_index;
    uint32_t padding;
} mst_context_info;

/* What the agent can know of another, or of itself. */
typedef struct mst_observation {
    uint64_t key;
    double alert_level;
    mst_vec3 position;
    mst_vec3 facing;
    uint32_t stance; /* MST_STANCE_: the observer's, towards it. */
    mst_bool is_seen;
} mst_observation;

/* What the agent knows of the way to a place. */
typedef struct mst_path {
    double metres; /* On foot; or in a straight line, until the host has answered. */
    mst_vec3 end;  /* The nearest point that can be reached, as far as it knows. */
    mst_bool is_reachable;
    mst_bool is_known; /* The host has answered lately, or the agent has given the place up. */
    uint32_t padding;
} mst_path;

MST_API mst_status mst_context_get_info(mst_context* context, mst_context_info* out, size_t out_size);
MST_API mst_status mst_context_get_memory(mst_context* context, mst_memory* out);
MST_API mst_status mst_context_observe(mst_context* context, mst_agent agent, mst_observation* out, size_t out_size);
MST_API mst_status mst_context_has_tag(mst_context* context, mst_agent agent, const char* tag, mst_bool* out);
MST_API mst_status mst_context_get_value(mst_context* context, mst_agent agent, const char* name, float* out);
/* The tag or value must be known: named by a definition, or set once by the host. */
MST_API mst_status mst_context_set_tag(mst_context* context, const char* tag, mst_bool present);
MST_API mst_status mst_context_set_value(mst_context* context, const char* name, float number);
/* The archetype's number for a tuning key that a State or Task has declared. */
MST_API mst_status mst_context_get_tuning(mst_context* context, const char* key, double* out);
/* The next draw from the agent's own stream, in [0, 1). */
MST_API mst_status mst_context_random(mst_context* context, double* out);
/* Valid until the hook returns. */
MST_API mst_status mst_context_text(mst_context* context, mst_symbol symbol, const char** out);
/* The level unit vector at `degrees` around the up axis; 0 is the default facing. */
MST_API mst_status mst_context_heading(mst_context* context, double degrees, mst_vec3* out);
/* The points that the host gave with mst_world_set_route. */
MST_API mst_status mst_context_route(mst_context* context, mst_vec3* out, size_t capacity, size_t* count);
/* The point of the route that the agent is bound for, which at first is the nearest. With no route, `*found` is 0. */
MST_API mst_status mst_context_waypoint(mst_context* context, mst_waypoint* out, mst_bool* found);
/* Makes the next point of the route the one that it is bound for. */
MST_API mst_status mst_context_pass_waypoint(mst_context* context);

/* Asks the host for the way there, unless it is known. The agent is sent PATH_KNOWN within half a second. */
MST_API mst_status mst_context_ask_path(mst_context* context, const mst_vec3* place);
/* What the agent knows of the way there now. It asks nothing. */
MST_API mst_status mst_context_path_to(mst_context* context, const mst_vec3* place, mst_path* out, size_t out_size);
/* Counts the place as unreachable for so many seconds, whatever the host says. */
MST_API mst_status mst_context_give_up(mst_context* context, const mst_vec3* place, double seconds);

/* From 0 to 1, as mst_world_get_awareness gives it. */
MST_API mst_status mst_context_get_awareness(mst_context* context, mst_agent target, float* out);
/* Each is from 0 to 1,000. They hold until they are set again, and are multiplied with the host's. */
MST_API mst_status mst_context_scale_senses(mst_context* context, float sight, float hearing);

/* Those that have the optional `tag`, and towards whom the agent has the MST_STANCE_ `stance`. Where there is none,
 * the last three give 0. */
MST_API mst_status mst_context_neighbors(mst_context* context, const char* tag, uint32_t stance, mst_agent* out,
                                         size_t capacity, size_t* count);
MST_API mst_status mst_context_nearest_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out);
MST_API mst_status mst_context_random_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out);
MST_API mst_status mst_context_nearest_seen(mst_context* context, mst_agent* out);
/* Those that have all of `tags` and none of `without_tags`. Each array has up to 64 names; more is MST_LIMIT. */
MST_API mst_status mst_context_neighbors_with(mst_context* context, const char* const* tags, size_t tag_count,
                                              const char* const* without_tags, size_t without_count, uint32_t stance,
                                              mst_agent* out, size_t capacity, size_t* count);

/* Each entry, world value and relation must be one that the definitions declare. */
MST_API mst_status mst_context_recall(mst_context* context, const char* entry, mst_recollection* out);
/* `agent` may be 0, and `position` is optional. With neither, it clears the entry. */
MST_API mst_status mst_context_remember(mst_context* context, const char* entry, mst_agent agent,
                                        const mst_vec3* position);
/* As it stood when the tick began, whatever has been written since. */
MST_API mst_status mst_context_get_world_value(mst_context* context, const char* name, double* out);
/* These two take effect at the end of this tick, in the order of the agents. */
MST_API mst_status mst_context_set_world_value(mst_context* context, const char* name, double number);
MST_API mst_status mst_context_add_world_value(mst_context* context, const char* name, double amount);
/* The agent's own number about another; 0 if it has none. It keeps up to 1,024 stances and relations that are not 0. */
MST_API mst_status mst_context_get_relation(mst_context* context, mst_agent other, const char* name, float* out);
MST_API mst_status mst_context_set_relation(mst_context* context, mst_agent other, const char* name, float number);
/* It overrides the stance of their factions, until it is set to MST_STANCE_FACTION. mst_context_observe reads it. */
MST_API mst_status mst_context_set_stance_towards(mst_context* context, mst_agent other, uint32_t stance);
/* How many claims other agents held on the target when the tick began. In these two, `purpose` is optional: any. */
MST_API mst_status mst_context_claims_on(mst_context* context, mst_agent target, const char* purpose, uint32_t* out);
MST_API mst_status mst_context_holds_claim(mst_context* context, mst_agent target, const char* purpose, mst_bool* out);

/* The level at which a rung of the agent's ladder starts; past the top rung, the maximum. */
MST_API mst_status mst_context_get_alert_threshold(mst_context* context, uint32_t rung, double* out);
MST_API mst_status mst_context_set_alert_level(mst_context* context, double level);
/* While a message with an incident is handled, these two act once per incident. */
MST_API mst_status mst_context_raise_alert_to(mst_context* context, double level);
MST_API mst_status mst_context_add_alert(mst_context* context, double amount, mst_agent source);
/* The level does not decay for so many seconds from now. With 0, it decays again. */
MST_API mst_status mst_context_hold_alert(mst_context* context, double seconds);
/* Also notes where the enemy is now. 0 forgets the enemy. */
MST_API mst_status mst_context_set_enemy(mst_context* context, mst_agent enemy);
MST_API mst_status mst_context_set_alert_cause(mst_context* context, const char* kind, const mst_vec3* position,
                                               float weight);
/* The default reaction: raises the alert and remembers. */
MST_API mst_status mst_context_react(mst_context* context, const mst_stimulus* stimulus);

/* A priority message to the agent itself, with no payload: the cheapest way for a command to answer a Machine. */
MST_API mst_status mst_context_reply(mst_context* context, mst_symbol message);
/* To an inbox: at once to its own, at the end of this tick to another's. Here and below, `payload` is optional. */
MST_API mst_status mst_context_post(mst_context* context, mst_agent to, const char* message,
                                    const mst_payload* payload);
/* To a top State: its own as soon as the running hook allows, another's at the end of this tick. */
MST_API mst_status mst_context_send_priority(mst_context* context, mst_agent to, const char* message,
                                             const mst_payload* payload);
/* Posts, in the next tick, to all within `range` who can hear it, and have the MST_STANCE_ `audience` towards it. */
MST_API mst_status mst_context_broadcast(mst_context* context, const char* message, float range, uint32_t audience,
                                         const mst_payload* payload);
/* Gives friends within `range` an "alarm" stimulus: the alert's place, and `share` (0 to 1; usually 0.9) of its level.
 */
MST_API mst_status mst_context_raise_alarm(mst_context* context, float range, double share);
/* A noise at the agent's position; `loudness` is in decibels. `kind` is optional: "sound". */
MST_API mst_status mst_context_make_sound(mst_context* context, float loudness, const char* kind);
/* A host command: its callback runs at once, or else a row is added. `arguments` is optional. */
MST_API mst_status mst_context_command(mst_context* context, const char* name, const mst_arguments* arguments);
/* Makes an agent at the end of this tick, at the optional `position`, or else where this one stands. `archetype` is as
 * in mst_world_spawn. This agent is sent SPAWNED, with the new one as its subject, and the host gets a SPAWNED row. */
MST_API mst_status mst_context_spawn(mst_context* context, const char* archetype, const mst_vec3* position);
/* Removes an agent at the end of this tick. */
MST_API mst_status mst_context_remove(mst_context* context, mst_agent agent);
/* Reports a fault, without ending the hook. */
MST_API mst_status mst_context_fail(mst_context* context, const char* reason);

/* ---- What only a State can do: switch States, claim, and hand out Tasks ------------------------------------------ */

typedef struct mst_task_options {
    uint32_t size;
    mst_bool keep;  /* It goes on while its State is covered. */
    double timeout; /* Seconds at the front of its lane, after which it ends as timed out; 0 for none. */
} mst_task_options;

MST_API mst_status mst_task_options_init(mst_task_options* options, size_t size);

/* The context for the mst_context_ functions; null if `state` is. There is no way back. */
MST_API mst_context* mst_state_base(mst_state_context* state);
/* What the State was entered with: the payload given, or else the message that was being handled, or else the payload
 * of the State that asked for it. */
MST_API mst_status mst_state_get_payload(mst_state_context* state, mst_message* out);
/* Seconds since it was entered. */
MST_API mst_status mst_state_get_time_in_state(mst_state_context* state, double* out);
/* Whether this State, if it is not a rung, ends when the alert index changes. */
MST_API mst_status mst_state_check_alert_level(mst_state_context* state, mst_bool check);

/* A request takes effect when the hook returns. The first wins; a later or a forbidden one is MST_REFUSED. */
MST_API mst_status mst_state_push(mst_state_context* state, const char* name, const mst_payload* payload);
MST_API mst_status mst_state_switch(mst_state_context* state, const char* name, const mst_payload* payload);
/* Pushes a child, about which the hook `child_goes_on` is asked in each think. This State's tasks go on under it. */
MST_API mst_status mst_state_supervise(mst_state_context* state, const char* name, const mst_payload* payload);
/* `outcome` is optional. The payload goes to the State that a Flow runs next. */
MST_API mst_status mst_state_end(mst_state_context* state, const char* outcome, const mst_payload* payload);

/* Asks for a claim, which the end of the tick grants to the highest scores while the target has room. The answer is the
 * message CLAIMED or CLAIM_REFUSED, whose subject is the target. The claim ends with the State, or with CLAIM_LOST if
 * the target is removed. An agent has up to 64. In these two, a target that has been removed is no error. */
MST_API mst_status mst_state_claim(mst_state_context* state, mst_agent target, const char* purpose, float score);
/* Gives up this State's claims: on `target`, or on all if that is 0; and for the optional `purpose`, or for all. */
MST_API mst_status mst_state_release_claims(mst_state_context* state, mst_agent target, const char* purpose);

/* `name` is a registered Task, or else a host task. Push covers the lane's front task, queue waits behind the last,
 * and switch cancels the front one. `arguments`, `options` and `out` are optional. They may return MST_REFUSED. */
MST_API mst_status mst_state_push_task(mst_state_context* state, const char* lane, const char* name,
                                       const mst_arguments* arguments, const mst_task_options* options, mst_task* out);
MST_API mst_status mst_state_queue_task(mst_state_context* state, const char* lane, const char* name,
                                        const mst_arguments* arguments, const mst_task_options* options, mst_task* out);
MST_API mst_status mst_state_switch_task(mst_state_context* state, const char* lane, const char* name,
                                         const mst_arguments* arguments, const mst_task_options* options,
                                         mst_task* out);
MST_API mst_status mst_state_clear_tasks(mst_state_context* state, const char* lane);
/* The name of the lane's front task, or 0. */
MST_API mst_status mst_state_front_task(mst_state_context* state, const char* lane, mst_symbol* out);

/* ---- What a Task knows of itself --------------------------------------------------------------------------------- */

/* The context for the mst_context_ functions; null if `task` is. */
MST_API mst_context* mst_task_base(mst_task_context* task);
MST_API mst_status mst_task_get_id(mst_task_context* task, mst_task* out);
/* Their text is valid until the hook returns. */
MST_API mst_status mst_task_get_arguments(mst_task_context* task, mst_arguments* out);
/* Seconds that it has been at the front of its lane. */
MST_API mst_status mst_task_get_elapsed(mst_task_context* task, double* out);

/* ---- The sandbox: a small host that plays a scene ------------------------------------------------------------------
 *
 * It moves agents over a tile map, answers their tasks and senses, and runs the scene's scripts. Units are metres, and
 * z is up. A sandbox and its World are for one thread at a time, and while either is in a call, both are MST_BUSY. */

typedef struct mst_sandbox mst_sandbox;
typedef struct mst_sandbox_snapshot mst_sandbox_snapshot;

/* Sneaking is at 0.7 of the walking speed, and only running makes footsteps. */
enum { MST_PACE_WALK = 0, MST_PACE_RUN = 1, MST_PACE_SNEAK = 2 };
/* What an actor can do with a stair, a hiding place, a lit lamp, or someone who is not aware of it. */
enum { MST_ACTION_NONE = 0, MST_ACTION_CLIMB = 1, MST_ACTION_HIDE = 2, MST_ACTION_DOUSE = 3, MST_ACTION_KNOCK_OUT = 4 };

typedef struct mst_sandbox_def {
    uint32_t size;
    uint32_t threads;               /* 1. Like `narrate` and `record`, it changes no result. */
    uint64_t seed;                  /* 0. A save has its own. */
    const char* name;               /* The scene's. It is optional if the Library has only one. */
    const mst_recorder_def* record; /* Optional: keep a recording, for the replay page. */
    mst_bool narrate;               /* Keep a story; 1. */
    uint32_t padding;
} mst_sandbox_def;

typedef struct mst_scene_info {
    const char* name; /* Both texts are valid as long as the sandbox. */
    const char* description;
    double seconds; /* How long the scene is meant to run. */
    double tick_length;
    float tile_size;
    float storey_height;
    uint32_t floors; /* 0 in open space. */
    uint32_t padding;
} mst_scene_info;

typedef struct mst_actor {
    mst_agent agent;
    const char* name;
    size_t name_length; /* In bytes, without the NUL. */
} mst_actor;

typedef struct mst_actor_status {
    mst_bool is_steered;
    mst_bool is_hidden;
    uint32_t hits_taken;
    uint32_t health;  /* The hits that bring it down; with 0, none do. */
    uint32_t at_hand; /* MST_ACTION_: what mst_sandbox_interact would do. */
    uint32_t padding;
} mst_actor_status;

/* What a run has come to, counted from its very start even if it was saved and resumed. */
typedef struct mst_sandbox_summary {
    double seconds;
    uint64_t hash;       /* As mst_world_state_hash. */
    uint64_t catches;    /* Actors that were brought down. */
    uint64_t departures; /* Actors that left, or that a State removed. */
    uint64_t faults;
    uint64_t hits;
    uint64_t spottings; /* Starts of `when_spotted`. */
    uint64_t tasks_failed;
    uint64_t tasks_succeeded;
    uint64_t unknown_rows; /* Tasks and commands that the sandbox does not have. */
    uint64_t warnings;
} mst_sandbox_summary;

/* One sentence of a run's story. */
typedef struct mst_story_line {
    double time;
    const char* text;
    const char* where;         /* The "file:line" that decided it; empty if unknown. */
    const char* const* actors; /* The names of those whom it is about. */
    size_t actor_count;
    mst_bool is_problem; /* An event, or something that the sandbox could not do. */
    uint32_t padding;
} mst_story_line;

MST_API mst_status mst_sandbox_def_init(mst_sandbox_def* def, size_t size);
/* `def` is optional. Mistakes in the scene are MST_BAD_DEFINITION. The Library need not outlive the sandbox. */
MST_API mst_status mst_sandbox_create(const mst_library* library, const mst_sandbox_def* def, mst_sandbox** out);
/* Goes on from what mst_sandbox_save gave, under the Library's present definitions. */
MST_API mst_status mst_sandbox_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                                const mst_sandbox_def* def, mst_sandbox** out);
/* `sandbox` is optional. Its World goes with it. */
MST_API mst_status mst_sandbox_destroy(mst_sandbox* sandbox);
/* As mst_library_lint_fully, and it also reads each scene as a sandbox would. */
MST_API mst_status mst_sandbox_lint(const mst_library* library, const mst_file* files, size_t file_count,
                                    const mst_lint_def* def, mst_full_finding* out, size_t capacity, size_t* count);

/* The sandbox owns it, so mst_world_destroy refuses it. Between steps you may read it, change it and spawn in it, but
 * leave ticking, draining and restoring to the sandbox. */
MST_API mst_status mst_sandbox_get_world(mst_sandbox* sandbox, mst_world** out);
MST_API mst_status mst_sandbox_get_scene(mst_sandbox* sandbox, mst_scene_info* out, size_t out_size);
/* One floor's tiles as text, with a newline after each row. The ground floor is 0. */
MST_API mst_status mst_sandbox_tiles(mst_sandbox* sandbox, uint32_t floor, char* out, size_t capacity, size_t* size);
/* The metres on foot, as the sandbox answers a path query; infinity if there is no way. */
MST_API mst_status mst_sandbox_get_walking_distance(mst_sandbox* sandbox, const mst_vec3* from, const mst_vec3* to,
                                                    float* out);
/* Those who are there now, in the order in which they came. Doors, lamps, hiding places and stairs come first. */
MST_API mst_status mst_sandbox_actors(mst_sandbox* sandbox, mst_actor* out, size_t capacity, size_t* count);

/* One tick. */
MST_API mst_status mst_sandbox_step(mst_sandbox* sandbox);
/* As many steps as come nearest to `seconds`, which is from 0 to 1e9. */
MST_API mst_status mst_sandbox_run(mst_sandbox* sandbox, double seconds);
/* The rows that the World had for its host in the latest mst_sandbox_step; none after a run or a restore. */
MST_API mst_status mst_sandbox_commands(mst_sandbox* sandbox, mst_command* out, size_t capacity, size_t* count);
/* mst_monitor_serve for its World, which also gives the monitor the scene's map and story. */
MST_API mst_status mst_sandbox_serve(mst_sandbox* sandbox, mst_monitor* monitor, mst_bool* should_step);

/* Takes an actor over from its script and its moving tasks. It keeps going that way at the MST_PACE_ `pace` until it is
 * steered again, and slides along walls. A `direction` shorter than 1 is slower, zero stands still, and z is not read.
 * These four refuse a fixture. */
MST_API mst_status mst_sandbox_steer(mst_sandbox* sandbox, mst_agent agent, const mst_vec3* direction, uint32_t pace);
/* Has a steered actor stop, and deal with the nearest thing in its reach; and gives the MST_ACTION_. Steering it away
 * breaks that off. */
MST_API mst_status mst_sandbox_interact(mst_sandbox* sandbox, mst_agent agent, uint32_t* out);
/* Its script goes on with the step that was broken off. */
MST_API mst_status mst_sandbox_stop_steering(mst_sandbox* sandbox, mst_agent agent);
MST_API mst_status mst_sandbox_get_status(mst_sandbox* sandbox, mst_agent agent, mst_actor_status* out,
                                          size_t out_size);

MST_API mst_status mst_sandbox_get_summary(mst_sandbox* sandbox, mst_sandbox_summary* out, size_t out_size);
/* Agent-seconds with each State on top, in order of name. */
MST_API mst_status mst_sandbox_state_times(mst_sandbox* sandbox, mst_named_number* out, size_t capacity, size_t* count);
/* The same for each Machine's state, Brain's behaviour and Tree's activity, as "State/activity". */
MST_API mst_status mst_sandbox_activity_times(mst_sandbox* sandbox, mst_named_number* out, size_t capacity,
                                              size_t* count);
/* Since this sandbox was made, up to 10,000 lines. Without `narrate` it has only the problems. */
MST_API mst_status mst_sandbox_story(mst_sandbox* sandbox, mst_story_line* out, size_t capacity, size_t* count);
/* What mst_recorder_save would give. It needs `record`. */
MST_API mst_status mst_sandbox_recording(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size);

/* The World's save, and the sandbox's own state. */
MST_API mst_status mst_sandbox_save(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size);
/* The file is written whole or not at all. */
MST_API mst_status mst_sandbox_save_file(mst_sandbox* sandbox, const char* path);
/* For rollback. A snapshot can be filled again and again, and fits only the sandbox that filled it last. */
MST_API mst_status mst_sandbox_snapshot_create(mst_sandbox_snapshot** out);
/* `snapshot` is optional. */
MST_API mst_status mst_sandbox_snapshot_destroy(mst_sandbox_snapshot* snapshot);
MST_API mst_status mst_sandbox_take_snapshot(mst_sandbox* sandbox, mst_sandbox_snapshot* into);
MST_API mst_status mst_sandbox_restore(mst_sandbox* sandbox, const mst_sandbox_snapshot* from);

#ifdef __cplusplus
}
#endif

#endif
