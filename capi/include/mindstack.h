/* Mindstack's C API. This header is valid C99 and C++.
 *
 * Mindstack decides what a game's characters do. Your game, the "host", loads AI definitions into a Library, creates a
 * World from that Library, and spawns an "agent" in the World for each character. In each frame the host sets the
 * agents' positions, ticks the World, and carries out the commands that the agents have given. Each agent has a Mind,
 * which is a stack of States. Only the top State runs, and one run of an agent's AI is called a "think".
 *
 * The following rules hold for every function, so the comments below do not repeat them.
 *
 * Status    A function that can fail returns an mst_status, and mst_last_error() gives the reason. A call that fails
 *           changes nothing. The one exception is MST_ROWS_SKIPPED, which means that a bulk call was done in part.
 * Pointers  A pointer may be null only if its comment says "optional", or if it is an array with no items. The library
 *           keeps no pointer after a call returns, except for callbacks and their `user` pointers.
 * Text      Text is UTF-8, and ends with a NUL. You pass names as text, and get them back as symbols, which are hashes
 *           of the text. To leave out an optional name, pass null or "". When a returned struct points to text, that
 *           text stays valid until the same thread calls the same function again.
 * Lists     A function that ends with `out, capacity, count` copies a list into your array, and sets `*count` to the
 *           length of the list. To get only the length, pass a null `out` and a capacity of 0. If the array is too
 *           small, the function sets `*count`, leaves `out` unchanged and returns MST_SHORT_BUFFER. Text and bytes are
 *           returned in the same way, and the size of a text includes its NUL.
 * Bulk      A function that takes `agents, count` works on many agents, and reads or writes one item, or "row", for
 *           each. For a single agent, pass its address and 1. A `stride` is the number of bytes from one row to the
 *           next, so that rows can be fields of your own structs. A stride of 0 means a packed array. The row of a
 *           removed agent is skipped, or reads as zeros, and the function then returns MST_ROWS_SKIPPED.
 * Structs   If a struct's first field is `size`, fill it with its _init function, and then change the fields that you
 *           need. Later releases may add fields at the end, and will still accept your shorter struct. They may also
 *           add fields to a struct that is returned through `out, out_size`: pass your sizeof, and only that many
 *           bytes are written. Other structs never change. Ignore `padding` fields, and leave them 0.
 * Enums     Later releases may add values. Ignore a row, query, event or record whose kind you do not know, and treat a
 *           status that you do not know as a failure.
 * Callbacks A callback gets its `user` pointer as its first argument. It must return normally, and must not throw or
 *           call longjmp. The `release` function that you register with it is called once, when no Library or World
 *           needs `user` any more. If the registering call fails, `release` is not called.
 * Threads   Any thread may use a Library at any time. Any thread may use a World, but only one at a time. A hook or
 *           callback acts through the context that it is given. If it calls its own World, the call returns MST_BUSY,
 *           except for mst_world_text and for the cases that are listed at mst_input_fn.
 * Units     Times are in seconds, and angles in degrees. Positions are in the host's units, and ranges are in metres.
 */
#ifndef MINDSTACK_H
#define MINDSTACK_H

#include <stddef.h>
#include <stdint.h>

/* The release that this header belongs to. mst_version returns the release of the running library. */
#define MST_VERSION_MAJOR 0
#define MST_VERSION_MINOR 1
#define MST_VERSION_PATCH 0

/* Marks the exported functions. Only the library's own build needs to define it. */
#ifndef MST_API
#define MST_API
#endif

/* Pads the end of a struct that may grow, on targets with 32-bit pointers. Without it, a later field could take the
 * place of the compiler's hidden padding, and two releases of the struct would have the same size. */
#if UINTPTR_MAX == UINT32_MAX
#define MST_PADDING_32 uint32_t padding_32;
#else
#define MST_PADDING_32
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---------------------------------------------------------------------------------------------------------
 *
 * This section has the handles, ids, statuses and constants that the whole API uses, and the functions that report
 * errors. */

/* A set of named AI definitions, loaded from files or registered in code. */
typedef struct mst_library mst_library;
/* A simulation: a set of agents and their clock. */
typedef struct mst_world mst_world;
/* An in-memory copy of a World at one moment, for rollback. */
typedef struct mst_snapshot mst_snapshot;
/* Records a World, so that the replay page can show what happened. */
typedef struct mst_recorder mst_recorder;
/* Streams a running World to a debugging tool, and carries out the tool's requests. */
typedef struct mst_monitor mst_monitor;
/* One agent's access to its World during a hook or callback. It is valid until that function returns. */
typedef struct mst_context mst_context;
/* The context that a State's hook is given. It is valid until the hook returns. */
typedef struct mst_state_context mst_state_context;
/* The context that a Task's hook is given. It is valid until the hook returns. */
typedef struct mst_task_context mst_task_context;
/* The stream that a `save` hook writes to. It is valid until the hook returns. */
typedef struct mst_writer mst_writer;
/* The stream that a `restore` hook reads from. It is valid until the hook returns. */
typedef struct mst_reader mst_reader;

/* An agent's id, or 0 for none. A removed agent's id is never used again, unless you go back to an earlier snapshot or
 * save. */
typedef uint64_t mst_agent;
/* A task's id, or 0 for none. An agent never uses the same id twice. */
typedef uint64_t mst_task;
/* The id of something that happened, such as a theft, or 0 for none. An incident alerts each agent only once, however
 * often the agent hears of it. The host may number its own incidents from 1 to 2^63 - 1. */
typedef uint64_t mst_incident;
/* The 64-bit FNV-1a hash of a name, or 0 for none. It is the same in every World, save and release. */
typedef uint64_t mst_symbol;

/* The library returns 0 or 1, and accepts any value other than 0 as true. */
typedef uint32_t mst_bool;

/* The result of a call: MST_OK, or a constant that says what went wrong. */
typedef int32_t mst_status;
/* The statuses that a call can return. */
enum {
    MST_OK = 0,               /* The call succeeded. */
    MST_INVALID_ARGUMENT = 1, /* An argument is null, out of range, not UTF-8, or an unknown name. */
    MST_BAD_DEFINITION = 2,   /* A definition is malformed, or uses a name that is not defined. */
    MST_FILE_ERROR = 3,       /* A file cannot be read or written. */
    MST_STALE_AGENT = 4,      /* The agent has been removed, or never existed. */
    MST_BUSY = 5,             /* A handle was used from inside one of its own hooks or callbacks. */
    MST_LIMIT = 6,            /* The call would exceed a documented limit. */
    MST_BAD_SAVE = 7,         /* Saved data is truncated, corrupted, or from a later release. */
    MST_SHORT_BUFFER = 8,     /* Your buffer is too small. The call has reported the size that it needs. */
    MST_ROWS_SKIPPED = 9,     /* A bulk call did its work, except for removed agents. See mst_last_skipped. */
    MST_REFUSED = 10,         /* A State's request broke a rule. An event says which rule. */
    MST_OUT_OF_MEMORY = 11,   /* Memory could not be allocated. */
    MST_FAILED = 12           /* Any other failure, such as that of a callback. */
};

/* The rules by which Machines run: Mindstack's own, or those that AI files for the game Oolite expect. */
enum { MST_RULES_STANDARD = 0, MST_RULES_OOLITE = 1 };
/* The coordinate axes, for saying which one points up. */
enum { MST_AXIS_X = 0, MST_AXIS_Y = 1, MST_AXIS_Z = 2 };
/* The text formats of a definitions file: an OpenStep property list, an XML property list, or JSON. */
enum { MST_FORMAT_OPENSTEP = 0, MST_FORMAT_XML = 1, MST_FORMAT_JSON = 2 };
/* How serious a diagnostic is. */
enum { MST_SEVERITY_NOTE = 0, MST_SEVERITY_WARNING = 1, MST_SEVERITY_ERROR = 2 };
/* A stance is how one faction or agent regards another. MST_STANCE_ANY is only for filters and audiences. */
enum { MST_STANCE_NEUTRAL = 0, MST_STANCE_FRIENDLY = 1, MST_STANCE_ENEMY = 2, MST_STANCE_ANY = 3 };
/* Means that an agent has no stance of its own towards another agent, so their factions decide. */
enum { MST_STANCE_FACTION = 4 };
/* The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour Tree. */
enum { MST_STATE_CODE = 0, MST_STATE_MACHINE = 1, MST_STATE_BRAIN = 2, MST_STATE_FLOW = 3, MST_STATE_TREE = 4 };
/* The ways in which a task can end. */
enum { MST_OUTCOME_SUCCEEDED = 0, MST_OUTCOME_FAILED = 1, MST_OUTCOME_TIMED_OUT = 2, MST_OUTCOME_CANCELLED = 3 };
/* The values that a Task's `think` hook can return. */
enum { MST_TASK_RUNNING = 0, MST_TASK_SUCCEEDED = 1, MST_TASK_FAILED = 2 };

/* A position or a direction, in the host's own axes and units. */
typedef struct mst_vec3 {
    float x;
    float y;
    float z;
} mst_vec3;

/* A name with a number, such as one of an agent's values or a tuning key. */
typedef struct mst_named_number {
    const char* name;
    double number;
} mst_named_number;

/* An error, warning or note about a definition or another input, with its place in the source. */
typedef struct mst_diagnostic {
    const char* file;
    const char* message;
    const char* text;  /* Ready for a log: "file:line:column: severity: message", then the source line and a caret. */
    uint32_t severity; /* An MST_SEVERITY_ value. */
    uint32_t line;     /* Counted from 1, or 0 if unknown. */
    uint32_t column;   /* Counted in characters from 1, or 0 if unknown. */
    uint32_t padding;
} mst_diagnostic;

/* Tells you that the library no longer needs a callback's `user` pointer, so that you can free it. */
typedef void (*mst_release_fn)(void* user);

/* Returns the release of the running library, as "major.minor.patch". */
MST_API const char* mst_version(void);
/* Returns the reason for this thread's latest status other than MST_OK, or "" if there has been none. The text is valid
 * until this thread's next such status. */
MST_API const char* mst_last_error(void);
/* Makes `message` this thread's last error, and returns `status`. A callback that returns a status can end with
 * `return mst_set_last_error(MST_FAILED, "the reason")`, and the resulting error, event or note includes the reason. */
MST_API mst_status mst_set_last_error(mst_status status, const char* message);
/* Lists the diagnostics behind this thread's last error, if it has any. If this call returns MST_SHORT_BUFFER, the last
 * error is kept, so you can call it again. */
MST_API mst_status mst_last_diagnostics(mst_diagnostic* out, size_t capacity, size_t* count);
/* Lists the indexes, from 0, of the rows that this thread's latest MST_ROWS_SKIPPED left out. If this call returns
 * MST_SHORT_BUFFER, the last error is kept. */
MST_API mst_status mst_last_skipped(size_t* out, size_t capacity, size_t* count);
/* Returns the symbol of a name, or 0 for null or "". The name need not be valid UTF-8. To recognise a command, compute
 * its symbol once and compare that with each row's `name`. */
MST_API mst_symbol mst_symbol_of(const char* name);

/* Converts a file to the MST_FORMAT_ value `format`. The input may be in any of those formats, or be a binary property
 * list. `name` is used only in error messages. */
MST_API mst_status mst_convert(const char* name, const void* bytes, size_t byte_count, uint32_t format, char* out,
                               size_t capacity, size_t* size);
/* Evaluates one of the response curves that Brains use, at `count` points. `curve` is written as in a definitions file:
 * a curve's name, or a dictionary in any text format. `ys` may be the same array as `xs`. */
MST_API mst_status mst_curve_evaluate(const char* curve, const float* xs, float* ys, size_t count);
/* Returns the sine of an angle in degrees. Unlike the C library's, the result has the same bits on every processor, so
 * a State that uses it stays deterministic. */
MST_API double mst_sin_degrees(double angle);
/* Returns the cosine of an angle in degrees, with the same bits on every processor. */
MST_API double mst_cos_degrees(double angle);
/* Returns the angle of the vector (x, y) in degrees, with the same bits on every processor. */
MST_API double mst_atan2_degrees(double y, double x);
/* Draws a random number that is at least 0 and less than 1. `*stream` is the state of a SplitMix64 generator, which the
 * call advances. Any number will do as a seed. */
MST_API mst_status mst_random_fraction(uint64_t* stream, double* out);

/* ---- What passes between agents, and between a World and its host ---------------------------------------------------
 *
 * Agents talk to each other with messages, and to the host with commands. A World queues four kinds of row, which the
 * host takes, or "drains", after each tick. Commands ask the host to do something. Queries ask it about the level.
 * Transitions report changes in agents, and events report problems. Every row has the agent's `key`, which is the
 * host's own id for the agent. */

/* The data that a message can carry. A payload of all zeros is empty. An agent that has been removed reads as 0. */
typedef struct mst_payload {
    mst_agent sender;
    mst_agent subject; /* The agent that the message is about. */
    mst_incident incident;
    double number;
    mst_vec3 position;
    mst_bool has_position; /* Whether `position` is set. */
} mst_payload;

/* A message to an agent, such as "ATTACKED", with its payload. */
typedef struct mst_message {
    mst_symbol name;
    mst_payload payload;
} mst_message;

/* The arguments of a host command or a task. All zeros means no arguments. */
typedef struct mst_arguments {
    const char* text; /* Optional. */
    double number;
    mst_agent subject;     /* The agent to act on, or 0. */
    mst_vec3 position;     /* If it is not set, the host's row has the subject's position instead. */
    mst_bool has_position; /* Whether `position` is set. */
} mst_arguments;

/* The kinds of mst_command. A host task is a command that takes time, such as walking to a place, and whose outcome the
 * host reports. */
enum {
    MST_COMMAND_PLAIN = 0,        /* Carry out the host command `name`. */
    MST_COMMAND_TASK_START = 1,   /* Start the host task `name`. Report its end with mst_world_finish_task. */
    MST_COMMAND_TASK_SUSPEND = 2, /* Pause the task, because another task has been pushed over it. */
    MST_COMMAND_TASK_RESUME = 3,  /* Continue the task that was paused. */
    MST_COMMAND_TASK_CANCEL = 4,  /* Stop the task, which was cancelled or timed out. Do not report it. */
    MST_COMMAND_REMOVED = 5,      /* A State or a callback has removed the agent. */
    MST_COMMAND_SPAWNED = 6       /* `subject` has spawned the agent at `position`, from the archetype `name`. */
};

/* A row that asks the host to do something for an agent. See mst_world_drain_commands. */
typedef struct mst_command {
    mst_agent agent;
    uint64_t key;      /* The host's own id for the agent. */
    mst_symbol name;   /* The command or task, as it was written. A command's name includes its colon, if it has one. */
    mst_symbol text;   /* The argument, as it was written. */
    mst_task task;     /* The id with which to report a host task. */
    mst_agent subject; /* The agent to act on, or 0. */
    uint64_t subject_key;
    double number;     /* For a command in a file, this is the number that the argument starts with, or 0. */
    mst_vec3 position; /* The place to act on, if `has_position` is set. */
    uint16_t kind;     /* An MST_COMMAND_ value. */
    uint8_t has_position;
    uint8_t padding; /* Keep this when you copy a row, because mst_command_lane reads it. */
} mst_command;

/* Returns the lane of a task's row, where 1 is the first lane in mst_world_lanes. A lane is one of an agent's queues of
 * tasks, such as "movement". Returns 0 if the row is not about a task, or is null. */
MST_API uint32_t mst_command_lane(const mst_command* row);

/* The kinds of mst_query. Only a host that sets `path_queries` is asked about paths. */
enum { MST_QUERY_SIGHT = 0, MST_QUERY_SOUND = 1, MST_QUERY_PATH = 2 };

/* A question for the host about its level. A sight or sound query asks how much gets from `from` to the agent at `to`,
 * from 0 for nothing to 1 for everything. A path query asks whether the agent at `from` can walk to `to`. */
typedef struct mst_query {
    uint64_t id;     /* Pass this to mst_world_answer_queries. It is 0 in a callback. */
    mst_agent agent; /* The agent that is looking, listening or walking. */
    uint64_t key;
    mst_agent subject; /* The agent that is looked at, that made the sound, or that stands at the end of the path. */
    uint64_t subject_key;
    mst_vec3 from;
    mst_vec3 to;
    uint32_t kind; /* An MST_QUERY_ value. */
    uint32_t padding;
} mst_query;

/* A full answer to a query. Lengths and positions are in the host's units. */
typedef struct mst_answer {
    float fraction; /* From 0 for blocked to 1 for clear. For a path, 0 means that its end cannot be reached. */
    float length;   /* The walking length of a path. With 0, the path counts as a straight line. */
    /* For a sound, where it seemed to come from, such as a doorway. For a path, the reachable point nearest to its
     * end. */
    mst_vec3 position;
    mst_bool has_position; /* Whether `position` is set. */
} mst_answer;

/* The kinds of mst_transition. */
enum {
    MST_TRANSITION_STATE = 0, /* A different State is on top, and has entered or resumed. */
    MST_TRANSITION_RUNG = 1,  /* The alert index has changed. See mst_rung. */
    MST_TRANSITION_ENEMY = 2  /* The agent has a new enemy, or has lost its enemy. */
};

/* A row that reports a change in an agent, so that speech, music and animation can react without polling. */
typedef struct mst_transition {
    double time;
    mst_agent agent;
    uint64_t key;
    mst_symbol name;        /* The new State, or the State of the new rung. It is 0 in a row about an enemy. */
    mst_symbol previous;    /* What `name` was before the change. It is 0 for an agent's first State. */
    mst_symbol cause;       /* The stimulus, handler or hook behind the change, such as "sight" or "decay". */
    mst_symbol alert_cause; /* The kind of stimulus that the agent is alert about, or 0. */
    mst_agent subject;      /* In a row about an enemy, the new enemy. Otherwise the subject of the alert's cause. */
    uint64_t subject_key;
    /* The enemy's last known position, or that of the alert's cause, or else the agent's own. */
    mst_vec3 position;
    uint32_t rung;          /* The alert index after the change. */
    uint32_t previous_rung; /* It differs from `rung` only in a row about the rung. */
    uint32_t kind;          /* An MST_TRANSITION_ value. */
} mst_transition;

/* The kinds of mst_event. */
enum {
    MST_EVENT_FAULT = 0,   /* A hook or callback failed, or an endless cycle was stopped. */
    MST_EVENT_REFUSED = 1, /* A request broke a rule, and did nothing. */
    MST_EVENT_MISSING = 2, /* An agent named a State, machine, lane or value that does not exist. */
    MST_EVENT_DROPPED = 3, /* An inbox or one of the World's queues was full. */
    MST_EVENT_SCRIPT = 4   /* A machine asks the host to start the script that `message` names. */
};

/* A report of a problem that an agent ran into. The World keeps running, so log these for the AI's author. */
typedef struct mst_event {
    double time;
    mst_agent agent;
    uint64_t key;
    const char* state; /* The agent's top State. */
    const char* file;  /* With `line`, the place in the definitions that was running. */
    const char* message;
    const char* text; /* The whole event as one line for a log. */
    uint32_t line;
    uint32_t kind; /* An MST_EVENT_ value. */
} mst_event;

/* Something that an agent has seen or heard, or that the host has raised. The fields from `add` on describe the default
 * reaction, which mst_context_react applies. */
typedef struct mst_stimulus {
    mst_symbol kind;   /* "sight", "alarm", the kind of a sound, or a kind from the `stimuli` section. */
    mst_agent subject; /* The agent that was noticed, or 0. */
    mst_incident incident;
    /* The amount to add to the alert level. For a sight, it is already scaled by the time since the last think. */
    double add;
    double raise_to; /* The alert level is raised to at least this. */
    mst_vec3 position;
    float weight;         /* The stimulus becomes the alert's cause, unless the present cause weighs more. */
    mst_bool makes_enemy; /* Whether the subject becomes the agent's enemy. */
    mst_bool is_new;      /* It is 0 for a sight that continues from the last think. */
} mst_stimulus;

/* What an agent remembers about its enemy, the cause of its alert, and its home. All of its States and Tasks share this
 * memory. Times are on the World's clock. */
typedef struct mst_memory {
    mst_agent enemy;
    double enemy_time; /* When the enemy's position was last known. */
    mst_symbol cause;  /* The kind of stimulus behind the alert. It is forgotten when the agent falls to rung 0. */
    mst_agent cause_subject;
    double cause_time;
    mst_incident incident;   /* The incident that the agent is dealing with. */
    mst_vec3 enemy_position; /* The last known position of an enemy. It is kept after the enemy is forgotten. */
    mst_vec3 cause_position;
    /* Where the agent was spawned, if it has a ladder, senses, neighbors or a route. mst_world_set_home changes it. */
    mst_vec3 home;
    mst_vec3 home_facing;
    float cause_weight;
    uint32_t padding;
} mst_memory;

/* One entry of an agent's blackboard, which is its named memory. An entry holds an agent, a position, both or neither.
 * All zeros is an empty entry. If the remembered agent is removed and the entry has no position, the entry keeps that
 * agent's last position. */
typedef struct mst_recollection {
    mst_agent agent;
    double time; /* When the entry was written, on the World's clock. It is ignored when you write an entry. */
    mst_vec3 position;
    mst_bool has_position; /* Whether `position` is set. */
} mst_recollection;

/* Tells a State how one of its tasks has ended. */
typedef struct mst_task_result {
    mst_task task;
    mst_symbol name;
    mst_symbol lane;
    uint32_t outcome; /* An MST_OUTCOME_ value. */
    uint32_t padding;
} mst_task_result;

/* ---- States, Tasks, commands and inputs written in C ----------------------------------------------------------------
 *
 * You can extend the AI with your own code in four ways. A State decides what an agent does while it is on top of the
 * agent's stack. A Task is a job that a State starts, and that runs over several thinks. A command callback carries out
 * a command at once, during the think. An input gives a Brain a number that only the host knows. Describe each with a
 * struct from this section, and register it with the matching mst_library_add_ function.
 *
 * The functions of a State or Task are its "hooks". Each running State or Task is an "instance", and has its own
 * memory, which hooks get as `self`. That memory has `instance_size` bytes, is aligned to 16, and starts as zeros. */

/* Sets up a new instance. Return MST_OK if that succeeded. */
typedef mst_status (*mst_create_fn)(void* user, void* self);
/* Frees whatever an instance owns. */
typedef void (*mst_destroy_fn)(void* user, void* self);
/* Writes an instance's data with the mst_writer_ functions. Return MST_OK if that succeeded. */
typedef mst_status (*mst_save_fn)(void* user, const void* self, mst_writer* writer);
/* Reads what `save` wrote into a new instance. Return MST_OK if that succeeded. */
typedef mst_status (*mst_restore_fn)(void* user, void* self, mst_reader* reader);
/* Adds `offset` to every position that an instance keeps. See mst_world_shift_origin. */
typedef void (*mst_shift_fn)(void* user, void* self, const mst_vec3* offset);
/* A State's `enter`, `think`, `suspend` or `exit` hook. */
typedef void (*mst_state_fn)(void* user, void* self, mst_state_context* state);
/* A State's `resume` hook. `outcome` is the outcome of the State above it, which has just ended. */
typedef void (*mst_resume_fn)(void* user, void* self, mst_state_context* state, mst_symbol outcome);
/* A State's hook for a message. */
typedef void (*mst_message_fn)(void* user, void* self, mst_state_context* state, const mst_message* message);
/* A State's hook for the end of a task that it started. */
typedef void (*mst_result_fn)(void* user, void* self, mst_state_context* state, const mst_task_result* result);
/* A State's hook for a sight, a sound or another stimulus. */
typedef void (*mst_stimulus_fn)(void* user, void* self, mst_state_context* state, const mst_stimulus* stimulus);
/* A State's hook that returns whether the child that it supervises may continue. */
typedef mst_bool (*mst_goes_on_fn)(void* user, void* self, mst_state_context* state);
/* A Task's `start`, `suspend` or `resume` hook. */
typedef void (*mst_task_fn)(void* user, void* self, mst_task_context* task);
/* A Task's `think` hook. It returns an MST_TASK_ value. */
typedef uint32_t (*mst_task_think_fn)(void* user, void* self, mst_task_context* task);
/* A Task's `stop` hook. `outcome` is an MST_OUTCOME_ value. */
typedef void (*mst_task_stop_fn)(void* user, void* self, mst_task_context* task, uint32_t outcome);

/* Describes a State that is written in C. Every hook is optional, and hooks are never re-entered.
 *
 * If you give none of `create`, `destroy`, `save` and `restore`, an instance is plain data. Its bytes are saved as they
 * are, and a field that you later add at the end reads as 0 from an older save. If you give any of those four, you must
 * give both `save` and `restore`. Unlike `enter` and `exit`, those four also run when a save is loaded. */
typedef struct mst_state_def {
    uint32_t size;
    uint32_t instance_size; /* The size of each instance's `self` in bytes, up to 1 MiB. */
    void* user;
    mst_release_fn release;
    mst_create_fn create;   /* Runs first on each new instance. */
    mst_destroy_fn destroy; /* Runs once for each `create` that returned MST_OK. */
    mst_save_fn save;       /* Runs when the instance is saved. */
    /* Runs after `create` on a load. If it fails, the State starts again, and the load report says so. */
    mst_restore_fn restore;
    mst_state_fn enter;   /* Runs when the State starts. */
    mst_state_fn think;   /* Runs in each think while the State is on top. */
    mst_state_fn suspend; /* Runs before another State covers this one. It cannot request a change of State. */
    mst_resume_fn resume; /* Runs when the State above this one has ended. */
    mst_state_fn exit;    /* Runs once for each `enter`. It cannot request a change of State. */
    /* Runs for each message in the inbox, after `think`, and for each priority message. */
    mst_message_fn on_message;
    mst_result_fn on_task_finished; /* Runs when a task that this State started has ended. */
    /* Runs in each think for each agent in sight. If it is null, the agent reacts as with mst_context_react. */
    mst_stimulus_fn on_sight;
    /* Runs for each sound that is heard. If it is null, the agent reacts as with mst_context_react. */
    mst_stimulus_fn on_sound;
    /* Runs for an alarm, or a stimulus from the host. If it is null, the agent reacts as with mst_context_react. */
    mst_stimulus_fn on_stimulus;
    mst_stimulus_fn on_sight_lost; /* Runs when an agent goes out of sight. */
    /* The keys that an archetype's `tuning` may set for this State, with their defaults. */
    const mst_named_number* tuning;
    const char* file; /* Optional. With `line`, the State's place in your source, for messages. */
    uint32_t tuning_count;
    uint32_t line;
    /* Whether the hooks may run on several threads at once, for different agents. Unless all States, Tasks and commands
     * set this, every agent thinks on the thread that calls mst_world_tick. */
    mst_bool thread_safe;
    mst_bool check_alert_level; /* Whether the State ends when the alert index changes. It has no effect on a rung. */
    /* Runs in each think while a child from mst_state_supervise is running. If it returns 0 or requests a change of
     * State, the States above this one end, and this one resumes with the outcome "preempted". If it is null, the child
     * continues. */
    mst_goes_on_fn child_goes_on;
    mst_shift_fn shift_origin; /* Runs during mst_world_shift_origin, even if the State is covered. */
} mst_state_def;

/* Describes a Task that is written in C. Only `think` is required. The fields without a comment are as in
 * mst_state_def. */
typedef struct mst_task_def {
    uint32_t size;
    uint32_t instance_size;
    void* user;
    mst_release_fn release;
    mst_create_fn create;
    mst_destroy_fn destroy;
    mst_save_fn save;
    mst_restore_fn restore;
    mst_task_fn start;       /* Runs when the Task starts. */
    mst_task_think_fn think; /* Runs in each think while the Task is at the front of its lane. */
    mst_task_fn suspend;     /* Runs when another task is pushed over this one. */
    mst_task_fn resume;      /* Runs when the Task is back at the front of its lane. */
    mst_task_stop_fn stop;   /* Runs once for each `start`, however the Task ends. */
    const mst_named_number* tuning;
    const char* file;
    uint32_t tuning_count;
    uint32_t line;
    mst_bool thread_safe;
    uint32_t padding;
    mst_shift_fn shift_origin; /* As for a State. The library itself shifts the position in the Task's arguments. */
} mst_task_def;

/* Carries out a host command during the agent's think. `row` is what the host would have drained if the command had no
 * callback. */
typedef void (*mst_command_fn)(void* user, mst_context* context, const mst_command* row);

/* Describes a command's callback, for mst_library_add_command. */
typedef struct mst_command_def {
    uint32_t size;
    mst_bool thread_safe; /* Whether `run` may be called on several threads at once. */
    mst_command_fn run;
    void* user;
    mst_release_fn release;
} mst_command_def;

/* The agents that have reached the same batched command, or that are in the same batched State. Each array has one row
 * for each agent. The library owns the batch, which is valid only during the callback. Later releases may add fields at
 * its end. */
typedef struct mst_batch {
    size_t count; /* The number of rows, from 1 to 16,384. */
    const mst_agent* agents;
    const uint64_t* keys;
    /* Write each agent's reply here, or leave it 0 for none. For a command, a reply is a priority message to the agent.
     * For a State, it is the outcome with which the State ends. Use mst_batch_reply for a reply that has a payload, or
     * whose name the definitions do not use. */
    mst_symbol* replies;
    mst_symbol name; /* The name of the command or State. */
    mst_symbol text; /* The command's argument, which is the same for every row. It is 0 for a State. */
    double number;   /* The number that the argument starts with, or 0. */
} mst_batch;

/* Handles a batch of agents. It may read its World with the functions that are listed at mst_input_fn. */
typedef void (*mst_batch_fn)(void* user, const mst_batch* batch);

/* Describes a batched command or a batched State. */
typedef struct mst_batch_def {
    uint32_t size;
    mst_bool thread_safe; /* Whether `run` may be given different batches on several threads at once. */
    mst_batch_fn run;
    void* user;
    mst_release_fn release;
    const char* file; /* Optional. With `line`, a State's place in your source, for messages. */
    uint32_t line;
    mst_bool check_alert_level; /* Only for a State, and as in mst_state_def. */
} mst_batch_def;

/* The agents for which a Brain needs a host input, with one row for each. */
typedef struct mst_input_batch {
    const mst_agent* agents;
    const uint64_t* keys;
    /* The target of each row. It is null, like `target_keys`, if the input takes no target. */
    const mst_agent* targets;
    const uint64_t* target_keys;
} mst_input_batch;

/* Computes a host input, by writing a number to `out` for each of `count` rows. It must have no side effects, because
 * which rows it is asked for is unspecified. If it returns anything but MST_OK, the World reports a fault, and every
 * row reads as 0.
 *
 * On whichever thread it runs, it may read its World with mst_world_get_time, mst_world_is_alive, mst_world_find,
 * mst_world_get_keys, mst_world_get_positions, mst_world_get_facings, mst_world_get_lights, mst_world_get_values,
 * mst_world_have_tag, mst_world_get_factions, mst_world_get_alert_levels and mst_world_get_world_values. While agents
 * think, these give the data from the start of the tick. While the World is being destroyed, they return MST_BUSY. */
typedef mst_status (*mst_input_fn)(void* user, const mst_input_batch* batch, float* out, size_t count);

/* Describes a host input, for mst_library_add_input. */
typedef struct mst_input_def {
    uint32_t size;
    mst_bool thread_safe; /* Whether `evaluate` may be called on several threads at once. */
    mst_input_fn evaluate;
    void* user;
    mst_release_fn release;
    mst_bool takes_target; /* Whether the number depends on a target as well as on the agent. */
    uint32_t padding;
} mst_input_def;

/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_state_def_init(mst_state_def* def, size_t size);
/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_task_def_init(mst_task_def* def, size_t size);
/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_command_def_init(mst_command_def* def, size_t size);
/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_input_def_init(mst_input_def* def, size_t size);
/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_batch_def_init(mst_batch_def* def, size_t size);

/* Gets the row that the host would have drained for each agent, which includes its target. `out` needs room for
 * `batch->count` rows. Every mst_batch_ function that takes a batch must be called on the callback's thread, with the
 * pointer that the callback was given. A copy of the struct is MST_INVALID_ARGUMENT. */
MST_API mst_status mst_batch_get_rows(const mst_batch* batch, mst_command* out);
/* Gets each agent's seconds since its last think, and since it entered the batched State (0 for a command). Each array
 * is optional, and needs room for `batch->count` numbers. */
MST_API mst_status mst_batch_get_times(const mst_batch* batch, double* dt, double* time_in_state);
/* Gets each agent's value `name`, including changes made in this think. `out` needs room for `batch->count` numbers. */
MST_API mst_status mst_batch_get_values(const mst_batch* batch, const char* name, float* out);
/* Sets each agent's value `name`, from `batch->count` numbers. The values change when the callback returns, before the
 * replies are handled. */
MST_API mst_status mst_batch_set_values(const mst_batch* batch, const char* name, const float* numbers);
/* Sets the reply for one row. `message` may be any name, and `payload` is optional. */
MST_API mst_status mst_batch_reply(const mst_batch* batch, size_t row, const char* message, const mst_payload* payload);
/* Fails the whole batch. None of its replies or values take effect, and each agent gets a fault event with `reason`. */
MST_API mst_status mst_batch_fail(const mst_batch* batch, const char* reason);

/* Adds bytes to an instance's saved data. Write fixed-width numbers and no pointers, so that the save loads
 * anywhere. */
MST_API mst_status mst_writer_write(mst_writer* writer, const void* bytes, size_t size);
/* Saves an agent's id. Unlike raw bytes, the id stays correct when agents are exported and imported. */
MST_API mst_status mst_writer_write_agent(mst_writer* writer, mst_agent agent);
/* Saves a task's id. Unlike raw bytes, the id stays correct when agents are exported and imported. */
MST_API mst_status mst_writer_write_task(mst_writer* writer, mst_task task);
/* Reads the next `size` bytes of an instance's saved data. Reading past the end returns MST_BAD_SAVE, and makes
 * `restore` fail whatever it returns. */
MST_API mst_status mst_reader_read(mst_reader* reader, void* out, size_t size);
/* Reads an id that mst_writer_write_agent saved. */
MST_API mst_status mst_reader_read_agent(mst_reader* reader, mst_agent* out);
/* Reads an id that mst_writer_write_task saved. */
MST_API mst_status mst_reader_read_task(mst_reader* reader, mst_task* out);
/* Gets the number of bytes that are left to read. A State that has gained a field can use this to detect an older
 * save. */
MST_API mst_status mst_reader_remaining(const mst_reader* reader, size_t* out);

/* ---- Library: named definitions -------------------------------------------------------------------------------------
 *
 * A Library holds the definitions that Worlds are made from: States, alert ladders, factions, and archetypes, which are
 * the templates for agents. Loading a file only parses it. The names in it are resolved, or "linked", when a World is
 * created, so files can be loaded in any order. A definition replaces any earlier one with the same name. The loading
 * functions return MST_FILE_ERROR for a file that cannot be read, and MST_BAD_DEFINITION for one that is malformed. */

/* A file whose contents are in memory. */
typedef struct mst_file {
    /* The path to show in messages. If the file is a machine, the last part of the path is its name. */
    const char* name;
    const void* bytes;
    uint64_t byte_count;
} mst_file;

/* Reads the file `name` for mst_library_load_from, and sets `*bytes` and `*size`. The bytes must stay valid until the
 * next call, or until the load ends. Return anything but MST_OK if there is no such file. */
typedef mst_status (*mst_read_fn)(void* user, const char* name, const void** bytes, size_t* size);

/* One rule of a Flow, which is a State that runs child States one after another. The rule says what happens when
 * `child` ends with `outcome`. */
typedef struct mst_flow_row {
    const char* child;
    const char* outcome; /* "default" matches any outcome that has no rule of its own. */
    const char* next;    /* The child to run next, or the Flow's own outcome if `ends` is set. */
    mst_bool ends;       /* Whether the Flow ends. */
    uint32_t padding;
} mst_flow_row;

/* Creates a Library that holds only the built-in, or "stock", definitions, such as the archetype "guard". */
MST_API mst_status mst_library_create(mst_library** out);
/* Creates an independent copy of a Library, with some values changed. `overrides` is optional text in the form of a
 * definitions file. */
MST_API mst_status mst_library_variant(const mst_library* library, const char* overrides, mst_library** out);
/* Destroys a Library. Worlds that were created from it keep working. `library` is optional. */
MST_API mst_status mst_library_destroy(mst_library* library);

/* Loads a file, or every .plist, .json and .xml file in a folder and its subfolders. A file named `shipdata.plist` is
 * loaded as with mst_library_load_shipdata. */
MST_API mst_status mst_library_load(mst_library* library, const char* path);
/* Loads `count` files from memory. */
MST_API mst_status mst_library_load_memory(mst_library* library, const mst_file* files, size_t count);
/* Loads the files in `names` through your own `read` function, for example from an archive. You can pass an archive's
 * whole listing: unless every name loads, the names that are not definitions are skipped, such as folders, hidden files
 * and READMEs. `user` is optional, and is not kept. */
MST_API mst_status mst_library_load_from(mst_library* library, const char* const* names, size_t count, mst_read_fn read,
                                         void* user);
/* Loads the ships in an Oolite shipdata file as archetypes. Only the keys `ai_type` and `like_ship` are read. */
MST_API mst_status mst_library_load_shipdata(mst_library* library, const char* path);
/* Loads an Oolite shipdata file from memory, as mst_library_load_shipdata does from disk. */
MST_API mst_status mst_library_load_shipdata_memory(mst_library* library, const mst_file* file);
/* Loads a built-in set of definitions, such as "stealth". A kit replaces stock definitions, but never yours, whichever
 * is loaded first. Loading it again changes nothing. To unload it, pass its name to mst_library_forget. */
MST_API mst_status mst_library_load_kit(mst_library* library, const char* name);

/* Unloads everything that a file or folder defined, and restores the definitions that it had replaced. `path` may also
 * be the name of a file that was loaded from memory. A World sees the change when it reloads. */
MST_API mst_status mst_library_forget(mst_library* library, const char* path);
/* Reads again all the files and folders that were loaded by path. The result is as if they had had their present
 * contents when they were first loaded, and a variant keeps its overrides. Sets `*changed` to the number of files that
 * were changed, added or deleted. This reads every file, and other threads' calls on the Library wait until it is
 * done. */
MST_API mst_status mst_library_refresh(mst_library* library, size_t* changed);
/* Lists the files that this thread's latest successful mst_library_refresh counted as changed, in alphabetical order.
 * The names are valid until this thread's next refresh. */
MST_API mst_status mst_last_refreshed(const char** out, size_t capacity, size_t* count);

/* Registers a State that is written in C. Definitions can then use `name` like any other State's name. */
MST_API mst_status mst_library_add_state(mst_library* library, const char* name, const mst_state_def* def);
/* Registers a Task that is written in C. A task whose name is not registered is a host task. */
MST_API mst_status mst_library_add_task(mst_library* library, const char* name, const mst_task_def* def);
/* Registers a callback that carries out a host command at once, instead of queueing a row. If the command takes an
 * argument, `name` includes its colon. The name "*" matches every host command that has no callback of its own. */
MST_API mst_status mst_library_add_command(mst_library* library, const char* name, const mst_command_def* def);
/* Registers a callback that carries out a host command for many agents in one call. Agents are gathered into batches in
 * a Machine's UPDATE, a Tree's `do`, and a Brain's `on_start` and `on_think`. Anywhere else, a batch has one row. */
MST_API mst_status mst_library_add_batched_command(mst_library* library, const char* name, const mst_batch_def* def);
/* Registers a State that thinks for all of its agents in one call. A reply ends the State for that agent. The State has
 * no instance memory, so keep its data in the agents' values. */
MST_API mst_status mst_library_add_batched_state(mst_library* library, const char* name, const mst_batch_def* def);
/* Registers a host input, which is a number that Brains can score and that only the host can compute. */
MST_API mst_status mst_library_add_input(mst_library* library, const char* name, const mst_input_def* def);
/* Defines a Flow that first runs the child State `start`, and then follows `rows`. With `check_alert_level`, the Flow
 * and its children end when the alert index changes. */
MST_API mst_status mst_library_add_flow(mst_library* library, const char* name, const char* start,
                                        const mst_flow_row* rows, size_t count, mst_bool check_alert_level);

/* Lists the errors and warnings that creating a World would give. `rules` is an MST_RULES_ value. */
MST_API mst_status mst_library_check(const mst_library* library, uint32_t rules, mst_diagnostic* out, size_t capacity,
                                     size_t* count);
/* Lists the names in one section of the definitions, in alphabetical order. `section` is "machines", "brains", "packs",
 * "flows", "trees", "ladders", "archetypes", "stimuli", "factions" or "scenes". For code, use "states" or "tasks". */
MST_API mst_status mst_library_names(const mst_library* library, const char* section, const char** out, size_t capacity,
                                     size_t* count);
/* Removes one definition. A World keeps it until the World reloads. Returns MST_INVALID_ARGUMENT if there is no such
 * definition, and for "nullAI.plist" and the built-in kinds of stimulus, which can only be replaced. */
MST_API mst_status mst_library_remove(mst_library* library, const char* section, const char* name);
/* Gets one definition as it was written, converted to JSON. */
MST_API mst_status mst_library_to_json(const mst_library* library, const char* section, const char* name, char* out,
                                       size_t capacity, size_t* size);

/* ---- World: agents and their time -----------------------------------------------------------------------------------
 *
 * A World holds agents, and advances them each time that you call mst_world_tick. It never reads a real clock. Spawn an
 * agent for everything that thinks or can be noticed, including the player. A function that takes one agent returns
 * MST_STALE_AGENT if that agent has been removed. */

/* The settings that decide how a World behaves. They are stored in its saves. */
typedef struct mst_settings_def {
    uint32_t size;
    uint32_t rules;         /* An MST_RULES_ value. The default is MST_RULES_STANDARD. */
    uint64_t seed;          /* Seeds every agent's random numbers. The default is 0. */
    double update_interval; /* The seconds between a Machine's UPDATE messages. The default is 0.125. */
    uint32_t up;            /* An MST_AXIS_ value. The default is MST_AXIS_Z. */
    float units_per_metre;  /* The host's units in one metre, from 1e-6 to 1e6. The default is 1. */
    /* The most handlers and changes of State in one think, spawn or chain of priority messages. It stops endless
     * cycles. The default is 10,000. */
    uint32_t step_budget;
    /* The most commands that can wait to be drained. Queries, sounds and transitions each have the same limit. The
     * default is 4,000,000. */
    uint32_t max_commands;
    uint32_t max_events; /* The most events that can wait to be drained. The default is 10,000. */
    /* The most entries in all the neighbor lists of one tick. The default is 200,000,000. */
    uint32_t max_neighbor_entries;
    /* Whether queries are queued for mst_world_drain_queries, if no callback answers them. The default is 0. */
    mst_bool buffered_queries;
    uint32_t padding;
} mst_settings_def;

/* One piece of a tick's work, which an mst_parallel_for_fn runs. */
typedef void (*mst_job_fn)(void* data, uint32_t index);
/* Runs a tick's work on the host's job system. It must call `job(data, i)` once for each `i` below `count`, on any
 * threads, and return when all of those calls have finished. */
typedef void (*mst_parallel_for_fn)(void* user, uint32_t count, mst_job_fn job, void* data);
/* Answers `count` queries during a tick, on the thread that called mst_world_tick. Each fraction starts as 1, for
 * clear, so lower those that are blocked. If it returns anything but MST_OK, the World reports a fault. */
typedef mst_status (*mst_answer_fn)(void* user, const mst_query* queries, float* fractions, size_t count);
/* Answers queries as an mst_answer_fn does, but with full answers. Each starts with a fraction of 1, and zeros
 * elsewhere. */
typedef mst_status (*mst_give_answers_fn)(void* user, const mst_query* queries, mst_answer* answers, size_t count);

/* Connects a World to its host. None of this is saved, so pass it again when you create a World from a save. */
typedef struct mst_host_def {
    uint32_t size;
    /* How many threads share a tick, including the caller's, from 1 to 256. With the default of 1, none is started. */
    uint32_t threads;
    /* Optional. It runs the work of `threads` threads, and the library starts none itself. */
    mst_parallel_for_fn parallel_for;
    mst_answer_fn answer_queries; /* Optional. It answers queries during the tick. */
    void* user;                   /* The first argument of each callback in this struct. */
    mst_release_fn release;
    mst_give_answers_fn give_answers; /* Optional. Use it instead of `answer_queries` to give full answers. */
    mst_bool path_queries;            /* Whether the host answers path queries. If not, agents assume straight lines. */
    uint32_t query_budget;            /* The most queries in one tick, or 0 for no limit. The most urgent go first. */
    mst_bool reports_transitions;     /* Whether to queue rows for mst_world_drain_transitions. */
    uint32_t padding;
    /* Optional. A save brings its own settings. With this, one whose step_budget, max_commands, max_events or
     * max_neighbor_entries is higher than here is refused with MST_BAD_SAVE. Lower limits are raised to these. A new
     * World must have the same four. Give it if players share saves. */
    const mst_settings_def* save_limits;
} mst_host_def;

/* A World's time in seconds, its number of agents, and the numbers of rows that are waiting to be drained. */
typedef struct mst_world_info {
    double time;
    uint64_t agents;
    uint64_t waiting_commands;
    uint64_t waiting_queries;
    uint64_t waiting_events;
    uint64_t trace_count; /* The number of trace records so far, including those that are no longer kept. */
    uint64_t waiting_transitions;
} mst_world_info;

/* What new agents start with, in addition to their archetype. Every field is optional. `positions`, `facings` and
 * `keys` have one row for each agent. The faction, tags, values and route are the same for all. */
typedef struct mst_spawn_def {
    uint32_t size;
    uint32_t position_stride;
    uint32_t facing_stride;
    uint32_t key_stride;
    const mst_vec3* positions; /* The default is the origin. */
    const mst_vec3* facings;   /* The default is along x, or along y if x is up. */
    /* The host's own id for each agent, or 0 for none. It comes back in every row, and seeds the agent's random
     * numbers. Two live agents cannot have the same key. */
    const uint64_t* keys;
    const char* faction;
    const char* const* tags;
    const mst_named_number* values;
    const mst_vec3* route; /* The points to patrol. See mst_world_set_route. */
    uint32_t tag_count;
    uint32_t value_count;
    uint32_t route_count;
    uint32_t padding;
} mst_spawn_def;

/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_settings_def_init(mst_settings_def* def, size_t size);
/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_host_def_init(mst_host_def* def, size_t size);
/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_spawn_def_init(mst_spawn_def* def, size_t size);

/* Creates an empty World from a Library's definitions. If they use names that are not defined, it returns
 * MST_BAD_DEFINITION, and mst_last_diagnostics lists them. `settings` and `host` are optional. */
MST_API mst_status mst_world_create(const mst_library* library, const mst_settings_def* settings,
                                    const mst_host_def* host, mst_world** out);
/* Destroys a World. Every State exits first, agent by agent, from the top of each stack down. `world` is optional. */
MST_API mst_status mst_world_destroy(mst_world* world);
/* Advances the World's clock by `dt` seconds, and lets every agent that is due think once. `dt` must be at least 0. */
MST_API mst_status mst_world_tick(mst_world* world, double dt);
/* Gets the World's time and its counts of agents and waiting rows. */
MST_API mst_status mst_world_get_info(mst_world* world, mst_world_info* out, size_t out_size);
/* Gets the time on the World's clock, in seconds. */
MST_API mst_status mst_world_get_time(mst_world* world, double* out);
/* Gets the World's settings. Call mst_settings_def_init on `out` first, so that its `size` is set. */
MST_API mst_status mst_world_get_settings(mst_world* world, mst_settings_def* out);
/* Lists the warnings from linking the World's definitions. */
MST_API mst_status mst_world_warnings(mst_world* world, mst_diagnostic* out, size_t capacity, size_t* count);
/* Gets the symbol of a name, as mst_symbol_of does. The World also remembers the name, so that traces and
 * mst_world_text can show it. */
MST_API mst_status mst_world_symbol(mst_world* world, const char* name, mst_symbol* out);
/* Gets the name of a symbol, or "" if the World does not know it. The text is valid until the World is destroyed. Hooks
 * and callbacks may call this function. */
MST_API mst_status mst_world_text(mst_world* world, mst_symbol symbol, const char** out);

/* Spawns `count` agents, and writes their ids to `out`. Their first States are entered before the call returns.
 * `archetype` names an archetype or a State. It is optional: an agent without one has no Mind, which suits the player
 * or a door. `def` is optional. */
MST_API mst_status mst_world_spawn(mst_world* world, const char* archetype, const mst_spawn_def* def, mst_agent* out,
                                   size_t count);
/* Removes agents. Their States exit first, and any messages that those States send are delivered. */
MST_API mst_status mst_world_remove(mst_world* world, const mst_agent* agents, size_t count);
/* Changes agents to another archetype, which is named as in mst_world_spawn. Their States exit, and the new first State
 * is entered before the call returns.
 *
 * Each agent keeps its id, key, position, home, route, values, inbox, blackboard and relations, and the claims that
 * others hold on it. Its old archetype's tags are replaced by the new one's. It takes the new faction and think
 * interval, unless the host had changed them. A value that is 0, and that only the new archetype lists, gets its
 * starting number. The alert level falls to 0, and the agent forgets its enemy and all that it has perceived. */
MST_API mst_status mst_world_set_archetype(mst_world* world, const mst_agent* agents, size_t count,
                                           const char* archetype);
/* Gets whether an agent exists. A removed agent is not an error here. */
MST_API mst_status mst_world_is_alive(mst_world* world, mst_agent agent, mst_bool* out);
/* Lists all the World's agents. */
MST_API mst_status mst_world_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count);
/* Gets the agent that has the host's `key`, or 0 if there is none. */
MST_API mst_status mst_world_find(mst_world* world, uint64_t key, mst_agent* out);
/* Sets the name by which events, replays, the debugger and mst_world_why refer to an agent. It can have up to 1,024
 * bytes, and "" removes it. A label is saved and exported, but affects no decision and is not in the state hash. */
MST_API mst_status mst_world_set_label(mst_world* world, mst_agent agent, const char* text);
/* Gets an agent's label, or "" if it has none. */
MST_API mst_status mst_world_get_label(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size);

/* ---- World: columns -------------------------------------------------------------------------------------------------
 *
 * A column is one property of many agents, such as their positions. These bulk functions read or write one column each.
 * A "value" is a named number of an agent's, such as its health, and a "tag" is a named flag, such as "Player". If any
 * number that you pass is NaN or infinite, the whole call fails with MST_INVALID_ARGUMENT. Once the World's buffers
 * have grown to fit, reading and writing columns allocates no memory. */

/* Describes one State on an agent's stack. */
typedef struct mst_state_info {
    mst_symbol name;
    mst_symbol machine;          /* For a Machine, the machine that it is running now. */
    mst_symbol activity;         /* A Machine's machine state, a Brain's behaviour, a Flow's child or a Tree's node. */
    mst_agent target;            /* The agent that the State is acting on, or 0. */
    uint32_t kind;               /* An MST_STATE_ value. */
    int32_t rung;                /* Its rung on the alert ladder, or -1 if it is not a rung. */
    mst_bool entered;            /* It is 0 for a rung that the agent climbed past without stopping. */
    uint32_t suspended_machines; /* For a Machine, how many machines wait under the running one. */
} mst_state_info;

/* Gets each agent's key, or 0 for an agent that has none. */
MST_API mst_status mst_world_get_keys(mst_world* world, const mst_agent* agents, size_t count, uint64_t* out,
                                      size_t stride);
/* Gets each agent's position. */
MST_API mst_status mst_world_get_positions(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                           size_t stride);
/* Gets the direction that each agent faces. */
MST_API mst_status mst_world_get_facings(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                         size_t stride);
/* Gets how well each agent is lit. */
MST_API mst_status mst_world_get_lights(mst_world* world, const mst_agent* agents, size_t count, float* out,
                                        size_t stride);
/* Gets each agent's value `name`. */
MST_API mst_status mst_world_get_values(mst_world* world, const mst_agent* agents, size_t count, const char* name,
                                        float* out, size_t stride);
/* Gets whether each agent has `tag`. */
MST_API mst_status mst_world_have_tag(mst_world* world, const mst_agent* agents, size_t count, const char* tag,
                                      mst_bool* out, size_t stride);
/* Gets each agent's faction, or 0 for an agent that has none. */
MST_API mst_status mst_world_get_factions(mst_world* world, const mst_agent* agents, size_t count, mst_symbol* out,
                                          size_t stride);
/* Gets each agent's alert level. What the agent perceives raises this number, and it decays with time. See mst_rung. */
MST_API mst_status mst_world_get_alert_levels(mst_world* world, const mst_agent* agents, size_t count, double* out,
                                              size_t stride);
/* Gets a description of each agent's top State. */
MST_API mst_status mst_world_get_top_states(mst_world* world, const mst_agent* agents, size_t count,
                                            mst_state_info* out, size_t stride);

/* Sets each agent's position. The library never moves an agent, so call this whenever your characters have moved. */
MST_API mst_status mst_world_set_positions(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_vec3* positions, size_t stride);
/* Sets the direction that each agent faces. A facing may have any length except 0. */
MST_API mst_status mst_world_set_facings(mst_world* world, const mst_agent* agents, size_t count,
                                         const mst_vec3* facings, size_t stride);
/* Sets how well each agent is lit, from 0 for invisible to 1 for full light. The default is 1. */
MST_API mst_status mst_world_set_lights(mst_world* world, const mst_agent* agents, size_t count, const float* lights,
                                        size_t stride);
/* Sets each agent's value `name`. A World can have up to 1,024 names of values. */
MST_API mst_status mst_world_set_values(mst_world* world, const mst_agent* agents, size_t count, const char* name,
                                        const float* values, size_t stride);
/* Adds `tag` to the agents, or removes it if `present` is 0. A World can have up to 63 different tags. */
MST_API mst_status mst_world_set_tags(mst_world* world, const mst_agent* agents, size_t count, const char* tag,
                                      mst_bool present);
/* Moves the agents to a faction. `faction` is optional: without it, they belong to none. */
MST_API mst_status mst_world_set_factions(mst_world* world, const mst_agent* agents, size_t count, const char* faction);
/* Sets each agent's alert level. The agent's stack follows the new level at its next think. */
MST_API mst_status mst_world_set_alert_levels(mst_world* world, const mst_agent* agents, size_t count,
                                              const double* levels, size_t stride);
/* Makes the agents think once every `interval` seconds, or in every tick if that is 0. A phase says when in the
 * interval an agent thinks, from 0 to 1. `phases` is optional: without it, the agents are spread evenly. */
MST_API mst_status mst_world_set_think_interval(mst_world* world, const mst_agent* agents, size_t count,
                                                double interval, const float* phases, size_t stride);
/* Puts agents to sleep, or wakes them. A dormant agent does not think or hear. Messages wait in its inbox, but priority
 * messages still reach it. */
MST_API mst_status mst_world_set_dormant(mst_world* world, const mst_agent* agents, size_t count, mst_bool dormant);

/* Adds `offset` to every position in the World, for a host that moves its origin to keep floats precise. That includes
 * the commands and queries that are waiting, but not the trace or agents that have been exported. States and Tasks in C
 * are told through their `shift_origin` hook. The call fails if a position would no longer be finite. */
MST_API mst_status mst_world_shift_origin(mst_world* world, const mst_vec3* offset);

/* Gets the MST_STANCE_ value of one faction towards another. Leave out either name to mean agents with no faction. */
MST_API mst_status mst_world_get_stance(mst_world* world, const char* faction, const char* towards, uint32_t* out);
/* Sets the MST_STANCE_ value of one faction towards another, but not the other way round. Leave out either name to mean
 * agents with no faction. */
MST_API mst_status mst_world_set_stance(mst_world* world, const char* faction, const char* towards, uint32_t stance);

/* ---- World: the blackboard, world values, relations and claims ------------------------------------------------------
 *
 * An agent's blackboard has named entries, in which it remembers agents and places. A world value is a number that all
 * agents share, such as the hour. A relation is a number that one agent keeps about another, such as trust. The
 * definitions must declare the names of all three, and any other name is MST_INVALID_ARGUMENT. A claim reserves a
 * target for a purpose, such as a bed for "sleep", so that too many agents do not use it at once.
 *
 * A relation or stance goes one way, from `agents[i]` to `others[i]`. A row is skipped if either agent has been
 * removed. */

/* One relation that an agent has with another agent, or its own stance towards that agent. */
typedef struct mst_relation {
    mst_agent other;
    mst_symbol name; /* The relation's name, or 0 for a stance. */
    float number;    /* The relation's number, or 0 for a stance. */
    uint32_t stance; /* An MST_STANCE_ value. It is MST_STANCE_FACTION for a relation. */
} mst_relation;

/* A claim that `holder` has on `target`. */
typedef struct mst_claim {
    mst_agent holder;
    mst_agent target;
    mst_symbol purpose;
    mst_symbol owner; /* The holder's State that made the claim, or 0 if the host made it. */
} mst_claim;

/* Lists the blackboard entries that the definitions declare. */
MST_API mst_status mst_world_blackboard_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
/* Lists the world values that the definitions declare. */
MST_API mst_status mst_world_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
/* Lists the relations that the definitions declare. */
MST_API mst_status mst_world_relation_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);

/* Reads one entry of each agent's blackboard. */
MST_API mst_status mst_world_recall(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                                    mst_recollection* out, size_t stride);
/* Writes one entry of each agent's blackboard. A row with neither a live agent nor a position clears the entry. */
MST_API mst_status mst_world_remember(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                                      const mst_recollection* rows, size_t stride);

/* Gets `count` world values, with one row for each name. */
MST_API mst_status mst_world_get_world_values(mst_world* world, const char* const* names, size_t count, double* out,
                                              size_t stride);
/* Sets `count` world values, with one row for each name. */
MST_API mst_status mst_world_set_world_values(mst_world* world, const char* const* names, size_t count,
                                              const double* numbers, size_t stride);

/* Gets the relation `name` for each pair of agents. A relation is 0 until it is set. */
MST_API mst_status mst_world_get_relations(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_agent* others, const char* name, float* out, size_t stride);
/* Sets the relation `name` for each pair of agents. Returns MST_LIMIT if an agent would have more than 1,024 stances
 * and non-zero relations in all. */
MST_API mst_status mst_world_set_relations(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_agent* others, const char* name, const float* numbers,
                                           size_t stride);
/* Gets the MST_STANCE_ value for each pair. That is the agent's own stance if it has one, or else its faction's. */
MST_API mst_status mst_world_get_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                                 const mst_agent* others, uint32_t* out, size_t stride);
/* Gives each agent its own stance towards the other, which overrides its faction's. MST_STANCE_FACTION removes the
 * override. An enemy that becomes a friend stops being the agent's enemy. The limit of mst_world_set_relations
 * applies. */
MST_API mst_status mst_world_set_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                                 const mst_agent* others, uint32_t stance);
/* Lists all of an agent's relations and its own stances. */
MST_API mst_status mst_world_relations_of(mst_world* world, mst_agent agent, mst_relation* out, size_t capacity,
                                          size_t* count);

/* Lists the claims that an agent holds. */
MST_API mst_status mst_world_claims(mst_world* world, mst_agent agent, mst_claim* out, size_t capacity, size_t* count);
/* Lists the claims on a target, with one for each holder and purpose. */
MST_API mst_status mst_world_claims_on(mst_world* world, mst_agent target, mst_claim* out, size_t capacity,
                                       size_t* count);
/* Gets how many agents can claim a target for `purpose` at the same time. */
MST_API mst_status mst_world_get_capacity(mst_world* world, mst_agent target, const char* purpose, uint32_t* out);
/* Claims a target at once for any agent, such as the player. Sets `*granted` to whether the target had room. No State
 * owns the claim, and no message is sent. Returns MST_LIMIT if the agent would have more than 64 claims. */
MST_API mst_status mst_world_claim(mst_world* world, mst_agent agent, mst_agent target, const char* purpose,
                                   mst_bool* granted);
/* Ends claims that mst_world_claim made for an agent. A `target` of 0 matches every target, and leaving out `purpose`
 * matches every purpose. The target may have been removed. */
MST_API mst_status mst_world_release_claims(mst_world* world, mst_agent agent, mst_agent target, const char* purpose);

/* ---- World: messages, rows and senses -------------------------------------------------------------------------------
 *
 * These functions carry the traffic of a frame. Before a tick, the host tells agents what has happened, with messages,
 * sounds and the outcomes of tasks. After the tick, it drains the rows that the agents have queued.
 *
 * The drain functions do not follow the rule for lists. Each removes up to `capacity` of the oldest rows, and sets
 * `*count` to the number that it removed. Call it again until `*count` is less than `capacity`. Once the World's
 * buffers have grown to fit, only draining events allocates memory. */

/* Puts a message in each agent's inbox, which is read at the agent's next think. An inbox holds 32 messages, and drops
 * any more with an event. `message_count` is `count`, or 1 to send the same message to all. */
MST_API mst_status mst_world_post(mst_world* world, const mst_agent* agents, size_t count, const mst_message* messages,
                                  size_t message_count);
/* Sends each agent a priority message, which skips the inbox. The top State's handler runs before this call returns, as
 * do any handlers that it triggers in other agents. `message_count` is `count`, or 1 to send the same message to
 * all. */
MST_API mst_status mst_world_send_priority(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_message* messages, size_t message_count);
/* Runs a built-in command that controls a Machine, such as "setStateTo: FLEE". The agent's top State must be a
 * Machine. */
MST_API mst_status mst_world_control_machine(mst_world* world, mst_agent agent, const char* command);
/* Fixes the results of two random commands, for tests. `rollD: n` then gives `1 + *roll % n`, and `randomPauseAI: a b`
 * pauses for `a + (b - a) * *fraction` seconds. Each pointer is optional: null makes that command random again. */
MST_API mst_status mst_world_fix_draws(mst_world* world, const uint32_t* roll, const double* fraction);

/* Takes up to `capacity` of the oldest commands, which the host must then carry out. */
MST_API mst_status mst_world_drain_commands(mst_world* world, mst_command* out, size_t capacity, size_t* count);
/* Takes up to `capacity` of the oldest queries, for the host to answer. They come only with `buffered_queries`. */
MST_API mst_status mst_world_drain_queries(mst_world* world, mst_query* out, size_t capacity, size_t* count);
/* Takes up to `capacity` of the oldest events, which the host should log. */
MST_API mst_status mst_world_drain_events(mst_world* world, mst_event* out, size_t capacity, size_t* count);
/* Takes up to `capacity` of the oldest transitions. There are none unless `reports_transitions` is set. */
MST_API mst_status mst_world_drain_transitions(mst_world* world, mst_transition* out, size_t capacity, size_t* count);
/* Lists the names of the lanes, in the order that mst_command_lane uses. The order can change in a reload or a load. */
MST_API mst_status mst_world_lanes(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);

/* Reports that a host task has ended. `outcome` is MST_OUTCOME_SUCCEEDED or MST_OUTCOME_FAILED. The task's State is
 * told at its next think. A report about a task that has already ended is ignored. */
MST_API mst_status mst_world_finish_task(mst_world* world, mst_task task, uint32_t outcome);
/* Reports many host tasks, as mst_world_finish_task does. `outcome_count` is `count`, or 1 if all have the same
 * outcome. */
MST_API mst_status mst_world_finish_tasks(mst_world* world, const mst_task* tasks, size_t count, size_t stride,
                                          const uint32_t* outcomes, size_t outcome_count);
/* Lists the host tasks that are in progress, so that the host can restart them after a load. Each has an
 * MST_COMMAND_TASK_START row, followed by an MST_COMMAND_TASK_SUSPEND row if it is paused. A task is left out if its
 * first row is still waiting to be drained. */
MST_API mst_status mst_world_open_host_tasks(mst_world* world, mst_command* out, size_t capacity, size_t* count);
/* Answers drained queries, each with a fraction from 0 for blocked to 1 for clear. An answer that comes too late is
 * ignored. To use the ids in an array of queries, pass `&queries[0].id` and `sizeof(mst_query)`. */
MST_API mst_status mst_world_answer_queries(mst_world* world, const uint64_t* ids, size_t id_stride,
                                            const float* fractions, size_t fraction_stride, size_t count);
/* Answers drained queries with full answers. Their numbers must be finite, and their lengths at least 0. */
MST_API mst_status mst_world_give_answers(mst_world* world, const uint64_t* ids, size_t id_stride,
                                          const mst_answer* answers, size_t answer_stride, size_t count);
/* Changes the `query_budget` of mst_host_def, from the next tick on. */
MST_API mst_status mst_world_set_query_budget(mst_world* world, uint32_t queries);

/* Raises an agent's alert level to `level`. A level that is already higher does not change. */
MST_API mst_status mst_world_raise_alert_to(mst_world* world, mst_agent agent, double level);
/* Adds `amount` to an agent's alert level. If the agent's rung has a grace period, further small amounts from the same
 * `source` are ignored for that time. `source` may be 0. */
MST_API mst_status mst_world_add_alert(mst_world* world, mst_agent agent, double amount, mst_agent source);
/* Sets an agent's enemy. With an `enemy` of 0, the agent forgets its enemy. */
MST_API mst_status mst_world_set_enemy(mst_world* world, mst_agent agent, mst_agent enemy);
/* Sets the place that an agent returns to when it has nothing to do. `facing` may have any length except 0. It is
 * optional: without it, the home keeps its old facing. */
MST_API mst_status mst_world_set_home(mst_world* world, mst_agent agent, const mst_vec3* position,
                                      const mst_vec3* facing);
/* Gives an agent a route of up to 1,024 points to patrol. To add pauses and actions, use mst_world_set_waypoints. */
MST_API mst_status mst_world_set_route(mst_world* world, mst_agent agent, const mst_vec3* points, size_t count,
                                       size_t stride);
/* Makes a sound of `loudness` decibels, which agents hear in the next tick. If `source` is not 0, the sound alerts only
 * agents for whom the source is a threat. `kind` is optional, and defaults to "sound". `incident` may be 0. */
MST_API mst_status mst_world_make_sound(mst_world* world, const mst_vec3* position, float loudness, mst_agent source,
                                        const char* kind, mst_incident incident);
/* Makes an agent notice something that only the host can detect, such as a touch. `kind` names an entry in the
 * `stimuli` section of the definitions. The optional `weight` overrides the kind's weight. The optional payload's
 * number replaces the kind's `raise_to` if it is higher. */
MST_API mst_status mst_world_raise_stimulus(mst_world* world, mst_agent agent, const char* kind,
                                            const mst_payload* payload, const float* weight);

/* ---- World: awareness, sight and waypoints --------------------------------------------------------------------------
 *
 * An agent's awareness of a target is a meter that fills while the target is in sight. The agent recognises the target
 * when the meter is full. These functions read the meters, explain why a target is not seen, weaken or sharpen an
 * agent's senses, and set patrol routes that have pauses and actions. */

/* Multipliers for the acuity of one agent's senses, each from 0 to 1,000. A scale of 0 switches that sense off. */
typedef struct mst_sense_scales {
    float sight;
    float hearing;
} mst_sense_scales;

/* How aware an observer is of one target. */
typedef struct mst_awareness {
    mst_agent observer;
    mst_agent target;
    float level;      /* From 0 to 1. */
    mst_bool is_seen; /* Whether the target is in sight now. */
} mst_awareness;

/* The reasons why an observer does not see a target. A report gives the first that applies. */
enum {
    MST_OBSTACLE_NONE = 0,                   /* The observer sees the target. */
    MST_OBSTACLE_NO_EYES = 1,                /* The observer's archetype has no `sight`. */
    MST_OBSTACLE_SENSES_OFF = 2,             /* An interrupt, or a scale of 0, has switched sight off. */
    MST_OBSTACLE_DORMANT = 3,                /* The observer is dormant. */
    MST_OBSTACLE_NO_THREAT = 4,              /* The target is not a threat, and has no tag that the observer notices. */
    MST_OBSTACLE_ALREADY_NOTICED = 5,        /* The target is a thing, such as a body, that was noticed earlier. */
    MST_OBSTACLE_OUTSIDE_FIELD = 6,          /* The target is outside the field of view. */
    MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD = 7, /* The target is too far above or below the facing. */
    MST_OBSTACLE_TOO_FAR = 8,                /* The target is beyond the range of sight. */
    MST_OBSTACLE_TOO_DARK = 9,               /* The target is too poorly lit for its distance. */
    MST_OBSTACLE_NO_NEIGHBOR = 10,           /* The rules for the observer's neighbors exclude the target. */
    MST_OBSTACLE_CROWDED_OUT = 11,           /* Too many other targets are more visible. */
    MST_OBSTACLE_NOT_YET_LOOKED = 12,        /* The observer has not thought since the target came into view. */
    MST_OBSTACLE_UNANSWERED = 13,            /* The query is waiting for the host, or for the query budget. */
    MST_OBSTACLE_BLOCKED = 14                /* The host has answered that the view is blocked. */
};

/* Every factor in how well an observer sees a target now. Distances are in metres, and angles in degrees. */
typedef struct mst_sight_report {
    const char* text;  /* The report as one sentence. */
    uint32_t obstacle; /* An MST_OBSTACLE_ value. */
    float distance;    /* From the observer's eyes to the target. */
    float range;       /* How far the observer can see a target in this light. */
    float angle;       /* From the facing to the target. With a vertical field, it is measured horizontally. */
    float elevation;   /* The target's angle above the facing. It is negative for a target below. */
    float light;       /* How well the target is lit. */
    float acuity;      /* The archetype's acuity, times the agent's sense scales. */
    float periphery;   /* The fraction of visibility that is left at this angle, from 0 to 1. */
    float visibility;  /* The combined result of the factors above. */
    float clearness;   /* The host's latest answer to the sight query, or 0 if there is none. */
    float awareness;   /* The observer's awareness of the target, from 0 to 1. */
    uint32_t padding;
} mst_sight_report;

/* One point of a route, and what the agent does there. For a plain point, set `position` and leave the rest 0. */
typedef struct mst_waypoint {
    /* Optional. The name of a task to run during the wait. In a waypoint that the library returns, it is "" for none,
     * and is valid until the World is destroyed. */
    const char* action;
    double wait; /* The seconds to wait here. Without `has_wait`, the State uses its usual pause. */
    mst_vec3 position;
    mst_vec3 facing; /* The direction to face here, if `has_facing` is set. It may have any length except 0. */
    mst_bool has_wait;
    mst_bool has_facing;
} mst_waypoint;

/* Gets each agent's awareness of one target, from 0 to 1, for example for a HUD. If an agent's archetype has no
 * `awareness`, the result is 1 while it sees the target, and otherwise 0. A removed target gives 0. */
MST_API mst_status mst_world_get_awareness(mst_world* world, const mst_agent* agents, size_t count, mst_agent target,
                                           float* out, size_t stride);
/* Lists every target that an agent sees or has any awareness of. */
MST_API mst_status mst_world_awareness_of(mst_world* world, mst_agent agent, mst_awareness* out, size_t capacity,
                                          size_t* count);
/* Explains how well an agent sees a target, and what stops it from seeing the target. */
MST_API mst_status mst_world_why_not_seen(mst_world* world, mst_agent agent, mst_agent target, mst_sight_report* out,
                                          size_t out_size);
/* Gets the sense scales that the host has set for an agent. They do not include the scales that its States have set. */
MST_API mst_status mst_world_get_sense_scales(mst_world* world, mst_agent agent, mst_sense_scales* out);
/* Sets each agent's sense scales. They are multiplied by the scales that the agent's States set. */
MST_API mst_status mst_world_set_sense_scales(mst_world* world, const mst_agent* agents, size_t count,
                                              const mst_sense_scales* scales, size_t stride);

/* Gives an agent a route of up to 1,024 waypoints. The route is a loop, or with `turns_back` is walked there and back.
 * The agent starts a new route at the nearest waypoint, and then remembers its progress. */
MST_API mst_status mst_world_set_waypoints(mst_world* world, mst_agent agent, const mst_waypoint* waypoints,
                                           size_t count, size_t stride, mst_bool turns_back);
/* Lists the waypoints of an agent's route. */
MST_API mst_status mst_world_waypoints(mst_world* world, mst_agent agent, mst_waypoint* out, size_t capacity,
                                       size_t* count);
/* Gets the index of the waypoint that an agent is heading for, or -1 if it has no route. */
MST_API mst_status mst_world_get_waypoint_index(mst_world* world, mst_agent agent, int32_t* out);

/* ---- World: looking inside ------------------------------------------------------------------------------------------
 *
 * These functions show what agents are doing and why, for debug views, tools and tests. They also find an agent's
 * "neighbors", which are the agents within its archetype's `neighbor_radius`, and any with the tag "Landmark". A
 * "trace" is a log of the agents' recent steps, which the World keeps only if you ask for it. */

/* The facts about an agent's archetype that a tool needs to draw its senses. */
typedef struct mst_archetype_info {
    mst_symbol name;
    float sight_range;     /* In the host's units. */
    float field_of_view;   /* In degrees. */
    float neighbor_radius; /* In the host's units. */
    uint32_t padding;
} mst_archetype_info;

/* One rung of an alert ladder. A ladder chooses an agent's State by its alert level. The "alert index" is the number,
 * from 0, of the highest rung whose threshold the level has reached. */
typedef struct mst_rung {
    mst_symbol state; /* The State that runs on this rung. */
    double threshold; /* The alert level at which the rung starts. */
    double ceiling;   /* The next rung's threshold, or the ladder's maximum. */
} mst_rung;

/* Describes one task in an agent's lanes. */
typedef struct mst_task_info {
    mst_task task;
    mst_symbol name;
    mst_symbol lane;
    mst_symbol owner; /* The State that started the task. */
    mst_bool running; /* Whether the task is running, rather than waiting or paused. */
    mst_bool on_host; /* Whether it is a host task. */
} mst_task_info;

/* Describes one node of a Tree. Nodes are listed in the order in which they are written, so a parent comes first. */
typedef struct mst_node_info {
    mst_symbol state;      /* The name of the Tree. */
    mst_symbol path;       /* Unique in the Tree, such as "retreat/task runTo". Traces use it to name the node. */
    mst_symbol name;       /* The name that the author gave the node, or 0. */
    mst_symbol kind;       /* The kind of node, such as "sequence" or "task". */
    mst_symbol text;       /* What is written after the kind, such as "movement runTo", or 0. */
    mst_symbol decorators; /* The node's decorators, such as "if health < 30; cooldown 20", or 0. */
    mst_symbol where;      /* The node's "file:line", if it is known. */
    int32_t index;         /* The node's place in the Tree's list of nodes. */
    int32_t parent;        /* The parent's index, or -1 for the root. */
} mst_node_info;

/* One factor in the score of a Brain's behaviour. */
typedef struct mst_consideration {
    const char* name;
    float input; /* The raw input, before its `bookends` scale it to the range from 0 to 1. */
    float score; /* The curve's result, before it is compensated for the number of considerations. */
} mst_consideration;

/* One choice that a Brain has, which is a behaviour with a target, and its score. */
typedef struct mst_option {
    const char* behaviour;
    const char* excluded;                    /* Why the option was not scored, or "" if it was. */
    const mst_consideration* considerations; /* The array is valid for as long as the text is. */
    mst_agent target;
    uint32_t consideration_count;
    float weight;
    float momentum; /* The factor that favours the running behaviour. */
    float score;
    mst_bool wins; /* Whether the Brain would choose this option. */
    uint32_t padding;
} mst_option;

/* The kinds of mst_trace_record. Each comment says what the record's fields hold. */
enum {
    MST_TRACE_SPAWN = 0,  /* The agent was spawned from the archetype `name`. */
    MST_TRACE_REMOVE = 1, /* The agent was removed. */
    MST_TRACE_PUSH = 2,   /* The State `name` was pushed. `number` is its rung, or -1. */
    MST_TRACE_POP = 3,    /* The State `name` ended, with the outcome `detail`. */
    /* The machine `detail` entered the machine state `name`. `number` machines are suspended. */
    MST_TRACE_MACHINE_STATE = 4,
    MST_TRACE_POST = 5,    /* The message `name` from `subject` was put in the inbox. */
    MST_TRACE_MESSAGE = 6, /* The message `name` from `subject` was delivered. `number` is 1 for a priority message. */
    MST_TRACE_COMMAND = 7, /* The agent gave the host command `name`, with the argument `detail`. */
    /* The alert level became `number`. Decay is recorded only when it changes the alert index. */
    MST_TRACE_ALERT = 8,
    MST_TRACE_ENEMY = 9, /* The enemy became `subject`, which is 0 for none. */
    /* A stimulus of the kind `name` came from `subject` at `position`. `number` is 0 if a sight has ended. */
    MST_TRACE_STIMULUS = 10,
    /* A sound of the kind `name` was made at `position`. `number` is its range, in the host's units. */
    MST_TRACE_SOUND = 11,
    MST_TRACE_TASK_START = 12, /* The task `name` started in the lane `detail`. */
    MST_TRACE_TASK_END = 13,   /* The task `name` ended, with the outcome `detail`. */
    /* A Brain chose the behaviour `name` (0 for none), with the target `subject` and the score `number`. */
    MST_TRACE_DECISION = 14,
    MST_TRACE_EVENT = 15, /* An event of the kind `name` was reported. */
    /* A claim on `subject` for the purpose `name` was "granted", "refused", "released" or "lost", as `detail` says. If
     * it was granted or refused, `number` is the target's capacity, or -1 if the target has been removed. */
    MST_TRACE_CLAIM = 16,
    /* The condition `name` failed, or the argument `name` had no known value. `detail` is the part that decided this.
     * `number` is 0 if that part was false, and -1 if it was unknown. It is 1 if the part was a false comparison, whose
     * two sides are then in `position.x` and `position.y`. */
    MST_TRACE_CONDITION = 17,
    /* The blackboard entry `name` was set to `subject` and `position`. `number` is 0 if it was cleared, or else 1. */
    MST_TRACE_REMEMBER = 18,
    /* The relation `name` towards `subject` became `number`. With no `name`, the stance became `detail`. */
    MST_TRACE_RELATION = 19,
    /* The world value `name` was set to `number`. If `detail` is "add", `number` was added to it. */
    MST_TRACE_WORLD_VALUE = 20,
    /* The Tree node with the path `name` and the index `number` changed status. `detail` is "started", and in a later
     * record "succeeded", "failed" or "aborted". It is "skipped" if the node was not allowed to start. */
    MST_TRACE_NODE = 21
};

/* One step in a trace. The meaning of `name`, `detail`, `subject`, `number` and `position` depends on `kind`. */
typedef struct mst_trace_record {
    double time;
    mst_agent agent;
    uint64_t key;
    mst_symbol name;
    mst_symbol detail;
    mst_symbol cause; /* The handler, hook, behaviour or stimulus that was running. */
    mst_symbol where; /* The "file:line" that was running, if it is known. */
    mst_agent subject;
    double number;
    mst_vec3 position;
    uint32_t kind; /* An MST_TRACE_ value. */
} mst_trace_record;

/* Gets the name of an agent's archetype, and the reach of its senses. */
MST_API mst_status mst_world_get_archetype_info(mst_world* world, mst_agent agent, mst_archetype_info* out,
                                                size_t out_size);
/* Gets the number of the rung that an agent's alert level calls for. */
MST_API mst_status mst_world_get_alert_index(mst_world* world, mst_agent agent, uint32_t* out);
/* Gets what an agent remembers about its enemy, its alert and its home. */
MST_API mst_status mst_world_get_memory(mst_world* world, mst_agent agent, mst_memory* out);
/* Lists the States on an agent's stack, from the bottom up. */
MST_API mst_status mst_world_stack(mst_world* world, mst_agent agent, mst_state_info* out, size_t capacity,
                                   size_t* count);
/* Lists the rungs of an agent's alert ladder, from the bottom up. */
MST_API mst_status mst_world_rungs(mst_world* world, mst_agent agent, mst_rung* out, size_t capacity, size_t* count);
/* Lists the messages that are waiting in an agent's inbox. */
MST_API mst_status mst_world_inbox(mst_world* world, mst_agent agent, mst_message* out, size_t capacity, size_t* count);
/* Lists an agent's tasks lane by lane, from the front of each lane. */
MST_API mst_status mst_world_tasks(mst_world* world, mst_agent agent, mst_task_info* out, size_t capacity,
                                   size_t* count);
/* Lists the running nodes of every Tree on an agent's stack, from the bottom up. The parent of a running node is
 * running too, and comes first. */
MST_API mst_status mst_world_running_nodes(mst_world* world, mst_agent agent, mst_node_info* out, size_t capacity,
                                           size_t* count);
/* Lists all the nodes of the Tree named `state`, with its subtrees expanded. The list is empty for another kind of
 * State. */
MST_API mst_status mst_world_nodes(mst_world* world, const char* state, mst_node_info* out, size_t capacity,
                                   size_t* count);
/* Lists an agent's tags. */
MST_API mst_status mst_world_tags(mst_world* world, mst_agent agent, mst_symbol* out, size_t capacity, size_t* count);
/* Lists the points of an agent's route. */
MST_API mst_status mst_world_route(mst_world* world, mst_agent agent, mst_vec3* out, size_t capacity, size_t* count);
/* Lists the agents that an agent has in sight. */
MST_API mst_status mst_world_seen(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity, size_t* count);
/* Lists the names of the values that agents in this World can have. */
MST_API mst_status mst_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);

/* Lists an agent's neighbors, using the current positions. */
MST_API mst_status mst_world_neighbors(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity,
                                       size_t* count);
/* Lists the neighbors of all agents, as two lists. The neighbors of agent `i` in mst_world_agents run from
 * `out[offsets[i]]` up to, but not including, `out[offsets[i + 1]]`. Each call searches again, so keep your buffers and
 * grow them on MST_SHORT_BUFFER. */
MST_API mst_status mst_world_all_neighbors(mst_world* world, uint32_t* offsets, size_t offset_capacity,
                                           size_t* offset_count, mst_agent* out, size_t capacity, size_t* count);
/* Lists neighbors as mst_world_all_neighbors does, but faster, and only for `agents`. Pass each agent once. A neighbor
 * is given as its index in `agents`, and is left out if it is not in that array. A removed agent's list is empty.
 * `offsets` is optional, needs room for `agent_count + 1` numbers, and is written only when `out` is. */
MST_API mst_status mst_world_neighbor_rows(mst_world* world, const mst_agent* agents, size_t agent_count,
                                           uint32_t* offsets, uint32_t* out, size_t capacity, size_t* count);
/* Lists the agents that are nearer to `position` than `radius`, which is in the host's units. With the optional `tag`,
 * it lists only agents that have that tag. */
MST_API mst_status mst_world_agents_around(mst_world* world, const mst_vec3* position, float radius, const char* tag,
                                           mst_agent* out, size_t capacity, size_t* count);

/* Lists every option of an agent's Brain, as it would be scored now. The Brain is the top State, or else the nearest
 * Brain that supervises the top State. The list is empty if there is no such Brain. */
MST_API mst_status mst_world_explain(mst_world* world, mst_agent agent, mst_option* out, size_t capacity,
                                     size_t* count);
/* Evaluates an expression, such as "health < 30", for each agent. A condition gives 1 or 0, and an unknown result is
 * NaN. `targets` is optional, and has a target or 0 for each agent. The expression is compiled in every call. A mistake
 * in it returns MST_INVALID_ARGUMENT, and mst_last_diagnostics gives its place. Evaluating changes nothing, so `random`
 * gives the same number until the next tick. */
MST_API mst_status mst_world_evaluate(mst_world* world, const mst_agent* agents, size_t count, const mst_agent* targets,
                                      const char* expression, double* out, size_t stride);
/* Gets a text that explains why an agent is in its present State. It has more detail while tracing is on. */
MST_API mst_status mst_world_why(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size);
/* Starts a trace that keeps the latest `capacity` records about `agents`. With a `count` of 0, it traces all agents,
 * including those that are spawned later. Recorders and monitors have separate traces, which are not affected. */
MST_API mst_status mst_world_start_tracing(mst_world* world, size_t capacity, const mst_agent* agents, size_t count);
/* Stops tracing. The records so far can still be read. */
MST_API mst_status mst_world_stop_tracing(mst_world* world);
/* Lists the kept trace records, oldest first, leaving out the first `skip` that were ever made. To get only new
 * records, pass the `trace_count` that mst_world_get_info gave when you last read the trace. */
MST_API mst_status mst_world_trace(mst_world* world, uint64_t skip, mst_trace_record* out, size_t capacity,
                                   size_t* count);

/* ---- World: saving --------------------------------------------------------------------------------------------------
 *
 * A save holds a whole World, and can be loaded in another process, in a later release, or with changed definitions. A
 * snapshot is faster, but only rolls the same World back. An export holds some of a World's agents, for level
 * streaming. Loading does not enter or exit States: they continue from where they were. Damaged data is
 * MST_BAD_SAVE. */

/* Says how well the saved agents fitted the present definitions. */
typedef struct mst_load_report {
    uint64_t agents;
    uint64_t states_kept;
    uint64_t states_dropped;
    const char* notes; /* One line for each kind of thing that was dropped or changed, with its count. */
    MST_PADDING_32
} mst_load_report;

/* Saves the World into your buffer. Asking for the size costs as much as saving, so keep the buffer between saves, and
 * grow it on MST_SHORT_BUFFER. */
MST_API mst_status mst_world_save(mst_world* world, void* out, size_t capacity, size_t* size);
/* Saves the World to a file. The file is written completely or not at all. */
MST_API mst_status mst_world_save_file(mst_world* world, const char* path);
/* Creates a World from a save, using the Library's present definitions. `host` is optional. */
MST_API mst_status mst_world_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                              const mst_host_def* host, mst_world** out);
/* Creates a World from a save file, using the Library's present definitions. `host` is optional. */
MST_API mst_status mst_world_create_from_file(const mst_library* library, const char* path, const mst_host_def* host,
                                              mst_world** out);
/* Replaces this World's agents, time and settings with those of a save, using its Library's present definitions. */
MST_API mst_status mst_world_load_in_place(mst_world* world, const void* bytes, size_t size);
/* Switches a running World to its Library's present definitions, for example after mst_library_refresh. States and
 * Tasks that are written in code are recreated through their `save` and `restore` hooks. */
MST_API mst_status mst_world_reload(mst_world* world);
/* Reloads a World from another Library, which becomes the World's Library. You may destroy that Library afterwards. */
MST_API mst_status mst_world_reload_from(mst_world* world, const mst_library* library);
/* Gets the report of the latest load, reload or import. */
MST_API mst_status mst_world_get_load_report(mst_world* world, mst_load_report* out, size_t out_size);

/* Creates an empty snapshot. Reuse it from frame to frame, because it keeps its memory. Any thread may use a snapshot,
 * but only one at a time. It may be destroyed before or after its World. */
MST_API mst_status mst_snapshot_create(mst_snapshot** out);
/* Destroys a snapshot. `snapshot` is optional. */
MST_API mst_status mst_snapshot_destroy(mst_snapshot* snapshot);
/* Gets the size of a snapshot's contents, in bytes. */
MST_API mst_status mst_snapshot_get_size(const mst_snapshot* snapshot, size_t* out);
/* Copies the World into a snapshot, including the rows that are waiting to be drained. */
MST_API mst_status mst_world_snapshot(mst_world* world, mst_snapshot* into);
/* Rolls the World back to a snapshot. Returns MST_INVALID_ARGUMENT if another World filled the snapshot, or if this
 * World has reloaded or loaded a save since then. */
MST_API mst_status mst_world_restore(mst_world* world, const mst_snapshot* from);
/* Gets a hash of everything that decides what happens next, to check that two Worlds are in sync. Waiting rows and
 * events are not included. Hashes are comparable only within one release. */
MST_API mst_status mst_world_state_hash(mst_world* world, uint64_t* out);
/* Gets a text that names the first agent and field in which two Worlds differ, or "" if their hashes are equal. */
MST_API mst_status mst_world_first_difference(mst_world* world, mst_world* other, char* out, size_t capacity,
                                              size_t* size);

/* Saves some agents into your buffer, and leaves them in the World. Each must have a key, because references between
 * agents are matched by key on import. */
MST_API mst_status mst_world_export_agents(mst_world* world, const mst_agent* agents, size_t count, void* out,
                                           size_t capacity, size_t* size);
/* Adds exported agents to this World, with new ids. Their timers continue from where they were. The call fails if one
 * of their keys is in use. */
MST_API mst_status mst_world_import_agents(mst_world* world, const void* bytes, size_t size);
/* Lists the new ids of the agents from the latest import. */
MST_API mst_status mst_world_imported_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count);

/* ---- Tools: the linter, and recording for the replay page -----------------------------------------------------------
 *
 * The linter finds mistakes in definitions without running them, as the command `mindstack lint` does. A recorder
 * samples a running World, and saves a recording that the replay page can show in a browser. */

/* One of the checks that the linter makes. */
typedef struct mst_lint_rule {
    const char* name;
    const char* summary;
} mst_lint_rule;

/* One problem that the linter has found. */
typedef struct mst_finding {
    mst_diagnostic diagnostic;
    const char* rule; /* The name of the rule that found it. */
    /* In a machine, "STATE" or "STATE.MESSAGE". Elsewhere, the name of the definition and then of its part. */
    const char* where;
} mst_finding;

/* A finding, with the further details that an editor can show. */
typedef struct mst_full_finding {
    mst_finding finding;
    /* If an agent can get stuck, the shortest way for that to happen, with one line for each step. Otherwise "". */
    const char* story;
    const char* scenario; /* The story as a scenario for `mindstack trace`, or "" if none can be written. */
    /* With `end_column`, the place just after the word, string or bracket that the finding points at. It is 0 if
     * unknown. */
    uint32_t end_line;
    uint32_t end_column;
} mst_full_finding;

/* Options for the linter. Every field is optional. */
typedef struct mst_lint_def {
    uint32_t size;
    mst_bool strict; /* Whether to add notes about handlers that may have been forgotten. */
    /* Vocabularies, and other files that the checked files may refer to. Their own problems are not reported. */
    const mst_file* context;
    const char* const* allow;  /* Messages that the host may send, and machine states that it may enter or define. */
    const char* const* ignore; /* The names of rules to skip. */
    uint32_t context_count;
    uint32_t allow_count;
    uint32_t ignore_count;
    uint32_t padding;
} mst_lint_def;

/* Options for a recorder. */
typedef struct mst_recorder_def {
    uint32_t size;
    uint32_t trace_capacity; /* The most trace records that are kept between two samples. The default is 100,000. */
    /* The seconds between samples of positions, facings and alert levels, or 0 for every tick. The default is 0.1. */
    double interval;
    /* The seconds between samples of values, and of a Brain's scores while its choice is unchanged. The default is
     * 0.5. */
    double score_interval;
    /* When the recording exceeds this size, its oldest quarter is dropped. At least 4,096. The default is 64 MiB. */
    uint64_t max_bytes;
    const char* title; /* Optional. The title that the replay shows. */
    MST_PADDING_32
} mst_recorder_def;

/* A wall for the replay or the debugger to draw, given by its two ends in the host's units. Their heights are
 * ignored. */
typedef struct mst_wall {
    mst_vec3 from;
    mst_vec3 to;
} mst_wall;

/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_lint_def_init(mst_lint_def* def, size_t size);
/* Lists the linter's rules. */
MST_API mst_status mst_lint_rules(mst_lint_rule* out, size_t capacity, size_t* count);
/* Lists the problems that `files` would have if they were loaded into the Library. The Library does not change.
 * Findings are sorted by file and line, with at most 1,000 for each file. A file that cannot be parsed gives a finding,
 * and does not fail the call. `def` is optional. */
MST_API mst_status mst_library_lint(const mst_library* library, const mst_file* files, size_t file_count,
                                    const mst_lint_def* def, mst_finding* out, size_t capacity, size_t* count);
/* Lists the same findings as mst_library_lint, each with its story and the place where it ends. */
MST_API mst_status mst_library_lint_fully(const mst_library* library, const mst_file* files, size_t file_count,
                                          const mst_lint_def* def, mst_full_finding* out, size_t capacity,
                                          size_t* count);

/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_recorder_def_init(mst_recorder_def* def, size_t size);
/* Creates a recorder for one World. Recording does not change what the agents do. Only one thread may use a recorder at
 * a time. `def` is optional. */
MST_API mst_status mst_recorder_create(const mst_recorder_def* def, mst_recorder** out);
/* Destroys a recorder. `recorder` is optional. */
MST_API mst_status mst_recorder_destroy(mst_recorder* recorder);
/* Sets a tile map for the replay to draw, of up to 2,048 by 2,048 tiles. Each byte of `rows` is a tile: '#' is a wall,
 * and anything else is floor. The map is horizontal, and the outer corner of its first tile is at `origin`. `tile_size`
 * is in the host's units. `light` is empty, or has a level from 0 to 1 for each tile, row by row. */
MST_API mst_status mst_recorder_set_map(mst_recorder* recorder, const char* const* rows, size_t row_count,
                                        float tile_size, const mst_vec3* origin, const float* light,
                                        size_t light_count);
/* Adds a floor above those that the map has, at `height` along the up axis. It has the size of the map, and its
 * `rows` and `light` are as for mst_recorder_set_map, which removes the added floors. A map can have 16 floors. */
MST_API mst_status mst_recorder_add_floor(mst_recorder* recorder, const char* const* rows, size_t row_count,
                                          float height, const float* light, size_t light_count);
/* Sets how far the replay page draws the light of each agent with the tag Lamp, in the host's units. It starts at 0. */
MST_API mst_status mst_recorder_set_lamp_radius(mst_recorder* recorder, float radius);
/* Sets the walls for the replay to draw on the floor at `height`, and replaces that floor's earlier walls. You can use
 * walls with or without a tile map. There can be 16 floors, with up to 100,000 walls each. */
MST_API mst_status mst_recorder_set_walls(mst_recorder* recorder, const mst_wall* walls, size_t count, float height);
/* Sets the name that the replay shows for an agent from the next sample on, instead of the agent's own label. */
MST_API mst_status mst_recorder_set_label(mst_recorder* recorder, mst_agent agent, const char* text);
/* Adds your own line of text to the replay's timeline, at the time of the latest sample. `agent` may be 0. */
MST_API mst_status mst_recorder_add_note(mst_recorder* recorder, const char* text, mst_agent agent);
/* Records the World. Call it after each tick. Agents are traced from the first call on, so also call it once before the
 * first spawn. That first call starts the World's own tracing too, unless the host has ever started it. If one sample
 * is larger than `max_bytes`, the call returns MST_LIMIT, and the recording starts again. */
MST_API mst_status mst_recorder_sample(mst_recorder* recorder, mst_world* world);
/* Gets how many trace records were overwritten before they were sampled. If it is not 0, raise `trace_capacity`. */
MST_API mst_status mst_recorder_get_lost_records(mst_recorder* recorder, uint64_t* out);
/* Copies the recording so far into your buffer. You can continue recording afterwards. */
MST_API mst_status mst_recorder_save(mst_recorder* recorder, void* out, size_t capacity, size_t* size);
/* Saves the recording so far to a file. The file is written completely or not at all. */
MST_API mst_status mst_recorder_save_file(mst_recorder* recorder, const char* path);

/* ---- Monitors: a stream of what happens, and a queue of requests ----------------------------------------------------
 *
 * A monitor is the game's end of the live debugger. It produces a stream of what happens in a World, and carries out
 * requests, such as to pause. It has no thread or socket of its own. Use mindstack_debugger.h to serve a monitor to a
 * browser, or use these functions to build a panel into your engine. Watching does not change what the agents do. The
 * manual's page on the debugger's protocol describes the requests and the stream.
 *
 * Call these functions on the World's thread, unless a comment says that any thread may. The World's thread never waits
 * for the other threads' calls. */

/* Options for a monitor. */
typedef struct mst_monitor_def {
    uint32_t size;
    /* If the World has more agents than this, only those that the tool follows are traced and streamed in full. The
     * default is 200. */
    uint32_t full_detail_agents;
    /* How much of the stream is kept for readers that fall behind. At least 65,536. The default is 32 MiB. */
    uint64_t max_bytes;
    const char* title; /* Optional. The title that the debugger shows. */
    MST_PADDING_32
} mst_monitor_def;

/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_monitor_def_init(mst_monitor_def* def, size_t size);
/* Creates a monitor. `def` is optional. */
MST_API mst_status mst_monitor_create(const mst_monitor_def* def, mst_monitor** out);
/* Destroys a monitor, which no other thread may be using. `monitor` is optional. */
MST_API mst_status mst_monitor_destroy(mst_monitor* monitor);
/* Carries out the waiting requests, and adds to the stream. Call it before each tick, and once a frame while the game
 * is paused. Tick only if it sets `*should_tick` to true. It costs almost nothing until a tool sends the `attach`
 * request. */
MST_API mst_status mst_monitor_serve(mst_monitor* monitor, mst_world* world, mst_bool* should_tick);
/* Gets how many times a request has reloaded the World. After each reload, your earlier snapshots cannot be
 * restored. */
MST_API mst_status mst_monitor_get_reloads(mst_monitor* monitor, uint64_t* out);
/* Sets a tile map to draw, as mst_recorder_set_map does. Changing the map restarts the stream. */
MST_API mst_status mst_monitor_set_map(mst_monitor* monitor, const char* const* rows, size_t row_count, float tile_size,
                                       const mst_vec3* origin, const float* light, size_t light_count);
/* Adds a floor to the map, as mst_recorder_add_floor does. The stream then starts again. */
MST_API mst_status mst_monitor_add_floor(mst_monitor* monitor, const char* const* rows, size_t row_count, float height,
                                         const float* light, size_t light_count);
/* Sets how far lamps shine on the page, as mst_recorder_set_lamp_radius does. */
MST_API mst_status mst_monitor_set_lamp_radius(mst_monitor* monitor, float radius);
/* Sets one floor's walls, as mst_recorder_set_walls does. Changing the walls restarts the stream. */
MST_API mst_status mst_monitor_set_walls(mst_monitor* monitor, const mst_wall* walls, size_t count, float height);
/* Adds your own line of text to the timeline. It is dropped unless a tool is attached. `agent` may be 0. */
MST_API mst_status mst_monitor_add_note(mst_monitor* monitor, const char* text, mst_agent agent);
/* Queues a request of `size` bytes of JSON, and gets a ticket for its reply. A malformed request gets its reply at
 * once. Returns MST_LIMIT if 64 requests are waiting. Any thread may call this. */
MST_API mst_status mst_monitor_request(mst_monitor* monitor, const void* json, size_t size, uint64_t* ticket);
/* Takes the reply for a ticket, or sets `*json` to null if the request has not been served yet. A reply can be taken
 * once, and only the latest 256 are kept. The text is valid until the same thread calls this again. Any thread may call
 * this. */
MST_API mst_status mst_monitor_take_reply(mst_monitor* monitor, uint64_t ticket, const char** json);
/* Cancels a request, and sets `*is_withdrawn` to false if it is too late for that. Any thread may call this. */
MST_API mst_status mst_monitor_withdraw(mst_monitor* monitor, uint64_t ticket, mst_bool* is_withdrawn);
/* Gets the next whole entries of the stream, if there are any, and moves `*cursor` past them. Start with a cursor of 0.
 * The bytes are valid until the same thread calls this again. Any thread may call this. */
MST_API mst_status mst_monitor_read(mst_monitor* monitor, uint64_t* cursor, const void** bytes, size_t* size);

/* ---- Contexts: one agent's view of the World during a hook or a callback --------------------------------------------
 *
 * A hook or callback runs for one agent, which the comments here call "the agent". It reads and changes the World
 * through its context. A command's callback is given an mst_context. A State or a Task gets one from mst_state_base or
 * mst_task_base.
 *
 * Other agents appear as they were at the start of the tick. Passing a removed agent returns MST_STALE_AGENT, and its
 * data reads as zeros. A call with valid arguments can still break a rule of the World, for example by naming a value
 * that does not exist. Such a call does nothing and reports an event. It returns MST_OK, unless its comment mentions
 * MST_REFUSED. */

/* The basic facts about the agent and its World. */
typedef struct mst_context_info {
    mst_agent self; /* The agent's id. */
    uint64_t key;
    double time; /* The World's clock, in seconds. */
    double dt;   /* The seconds since the agent's last think, or 0 outside a think. */
    double alert_level;
    mst_vec3 up; /* The unit vector that points up. */
    float units_per_metre;
    uint32_t alert_index;
    uint32_t padding;
} mst_context_info;

/* What the agent can know about another agent, or about itself. */
typedef struct mst_observation {
    uint64_t key;
    double alert_level;
    mst_vec3 position;
    mst_vec3 facing;
    uint32_t stance;  /* An MST_STANCE_ value. It is the observer's stance towards the other agent. */
    mst_bool is_seen; /* Whether the observer has the other agent in sight. */
} mst_observation;

/* What the agent knows about the path to a place. */
typedef struct mst_path_info {
    double metres; /* The walking distance. Until the host has answered, it is the straight-line distance. */
    mst_vec3 end;  /* The reachable point nearest to the place, as far as the agent knows. */
    mst_bool is_reachable;
    mst_bool is_known; /* Whether the host has answered recently, or the agent has given up on the place. */
    uint32_t padding;
} mst_path_info;

/* Gets the agent's id, key and alert level, and the World's time and units. */
MST_API mst_status mst_context_get_info(mst_context* context, mst_context_info* out, size_t out_size);
/* Gets what the agent remembers about its enemy, its alert and its home. */
MST_API mst_status mst_context_get_memory(mst_context* context, mst_memory* out);
/* Gets the position, facing and alert level of any agent, including this one. */
MST_API mst_status mst_context_observe(mst_context* context, mst_agent agent, mst_observation* out, size_t out_size);
/* Gets whether any agent has `tag`. */
MST_API mst_status mst_context_has_tag(mst_context* context, mst_agent agent, const char* tag, mst_bool* out);
/* Gets the value `name` of any agent. */
MST_API mst_status mst_context_get_value(mst_context* context, mst_agent agent, const char* name, float* out);
/* Adds a tag to the agent, or removes it. A definition must name the tag, or the host must have set it before. */
MST_API mst_status mst_context_set_tag(mst_context* context, const char* tag, mst_bool present);
/* Sets one of the agent's values. A definition must name the value, or the host must have set it before. */
MST_API mst_status mst_context_set_value(mst_context* context, const char* name, float number);
/* Gets the archetype's number for a tuning key. A State or Task must have declared the key in its `tuning`. */
MST_API mst_status mst_context_get_tuning(mst_context* context, const char* key, double* out);
/* Draws a number that is at least 0 and less than 1 from the agent's own deterministic random stream. */
MST_API mst_status mst_context_random(mst_context* context, double* out);
/* Gets the name of a symbol. The text is valid until the hook returns. */
MST_API mst_status mst_context_text(mst_context* context, mst_symbol symbol, const char** out);
/* Gets the horizontal unit vector at an angle around the up axis. An angle of 0 gives the default facing. */
MST_API mst_status mst_context_heading(mst_context* context, double degrees, mst_vec3* out);
/* Lists the points of the route that the host gave the agent. */
MST_API mst_status mst_context_route(mst_context* context, mst_vec3* out, size_t capacity, size_t* count);
/* Gets the waypoint that the agent is heading for, which at first is the nearest. With no route, `*found` is set to
 * 0. */
MST_API mst_status mst_context_waypoint(mst_context* context, mst_waypoint* out, mst_bool* found);
/* Makes the agent head for the next waypoint of its route. */
MST_API mst_status mst_context_pass_waypoint(mst_context* context);

/* Asks the host for the path to a place, unless the agent already knows it. The agent gets the message PATH_KNOWN
 * within half a second. */
MST_API mst_status mst_context_ask_path(mst_context* context, const mst_vec3* place);
/* Gets what the agent knows now about the path to a place, without asking the host. */
MST_API mst_status mst_context_path_to(mst_context* context, const mst_vec3* place, mst_path_info* out,
                                       size_t out_size);
/* Makes the agent treat a place as unreachable for `seconds`, whatever the host answers. */
MST_API mst_status mst_context_give_up(mst_context* context, const mst_vec3* place, double seconds);

/* Gets the agent's awareness of a target, from 0 to 1, as mst_world_get_awareness does. */
MST_API mst_status mst_context_get_awareness(mst_context* context, mst_agent target, float* out);
/* Scales the agent's sight and hearing, each by 0 to 1,000, until they are set again. These scales are multiplied by
 * the host's. */
MST_API mst_status mst_context_scale_senses(mst_context* context, float sight, float hearing);

/* Lists the agent's neighbors that have the optional `tag`, and towards which it has the MST_STANCE_ value `stance`.
 * Pass MST_STANCE_ANY to accept every stance. */
MST_API mst_status mst_context_neighbors(mst_context* context, const char* tag, uint32_t stance, mst_agent* out,
                                         size_t capacity, size_t* count);
/* Gets the nearest of the neighbors that mst_context_neighbors would list, or 0 if there are none. */
MST_API mst_status mst_context_nearest_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out);
/* Gets a random one of the neighbors that mst_context_neighbors would list, or 0 if there are none. */
MST_API mst_status mst_context_random_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out);
/* Gets the nearest agent that this agent has in sight, or 0 if there is none. */
MST_API mst_status mst_context_nearest_seen(mst_context* context, mst_agent* out);
/* Lists the neighbors that have all of `tags` and none of `without_tags`, and that match `stance`. Returns MST_LIMIT if
 * either array has more than 64 names. */
MST_API mst_status mst_context_neighbors_with(mst_context* context, const char* const* tags, size_t tag_count,
                                              const char* const* without_tags, size_t without_count, uint32_t stance,
                                              mst_agent* out, size_t capacity, size_t* count);

/* Reads an entry of the agent's blackboard. The definitions must declare the entry. */
MST_API mst_status mst_context_recall(mst_context* context, const char* entry, mst_recollection* out);
/* Writes an entry of the agent's blackboard. `agent` may be 0, and `position` is optional. With neither, the entry is
 * cleared. */
MST_API mst_status mst_context_remember(mst_context* context, const char* entry, mst_agent agent,
                                        const mst_vec3* position);
/* Gets a world value as it was at the start of the tick. The definitions must declare the name. */
MST_API mst_status mst_context_get_world_value(mst_context* context, const char* name, double* out);
/* Sets a world value at the end of this tick. The agents' changes are applied in the order of the agents. */
MST_API mst_status mst_context_set_world_value(mst_context* context, const char* name, double number);
/* Adds to a world value at the end of this tick. The agents' changes are applied in the order of the agents. */
MST_API mst_status mst_context_add_world_value(mst_context* context, const char* name, double amount);
/* Gets the agent's relation `name` towards another agent, or 0 if it is not set. The definitions must declare the
 * name. */
MST_API mst_status mst_context_get_relation(mst_context* context, mst_agent other, const char* name, float* out);
/* Sets the agent's relation `name` towards another agent. An agent can have 1,024 stances and non-zero relations in
 * all. */
MST_API mst_status mst_context_set_relation(mst_context* context, mst_agent other, const char* name, float number);
/* Gives the agent its own MST_STANCE_ value towards another agent, which overrides its faction's. MST_STANCE_FACTION
 * removes the override. To read the stance, use mst_context_observe. */
MST_API mst_status mst_context_set_stance_towards(mst_context* context, mst_agent other, uint32_t stance);
/* Gets how many claims other agents held on a target at the start of the tick. Leave out `purpose` to count them
 * all. */
MST_API mst_status mst_context_claims_on(mst_context* context, mst_agent target, const char* purpose, uint32_t* out);
/* Gets whether the agent holds a claim on a target. Leave out `purpose` to match any purpose. */
MST_API mst_status mst_context_holds_claim(mst_context* context, mst_agent target, const char* purpose, mst_bool* out);

/* Gets the alert level at which a rung of the agent's ladder starts. Above the top rung, it gets the ladder's
 * maximum. */
MST_API mst_status mst_context_get_alert_threshold(mst_context* context, uint32_t rung, double* out);
/* Sets the agent's alert level. */
MST_API mst_status mst_context_set_alert_level(mst_context* context, double level);
/* Raises the agent's alert level to `level`, and never lowers it. In the handler of a message that has an incident,
 * this works only once for that incident. */
MST_API mst_status mst_context_raise_alert_to(mst_context* context, double level);
/* Adds to the agent's alert level, as mst_world_add_alert does. In the handler of a message that has an incident, this
 * works only once for that incident. */
MST_API mst_status mst_context_add_alert(mst_context* context, double amount, mst_agent source);
/* Stops the agent's alert level from decaying for `seconds` from now. Pass 0 to let it decay again. */
MST_API mst_status mst_context_hold_alert(mst_context* context, double seconds);
/* Sets the agent's enemy, and remembers where that enemy is now. With an `enemy` of 0, the agent forgets its enemy. */
MST_API mst_status mst_context_set_enemy(mst_context* context, mst_agent enemy);
/* Sets the cause of the agent's alert, which is the thing to investigate. A later stimulus replaces the cause unless
 * the stimulus weighs less than `weight`. */
MST_API mst_status mst_context_set_alert_cause(mst_context* context, const char* kind, const mst_vec3* position,
                                               float weight);
/* Applies the default reaction to a stimulus, which raises the alert level and updates the agent's memory. */
MST_API mst_status mst_context_react(mst_context* context, const mst_stimulus* stimulus);

/* Sends the agent a priority message with no payload. This is the cheapest way for a command to answer a Machine. */
MST_API mst_status mst_context_reply(mst_context* context, mst_symbol message);
/* Puts a message in an inbox. It reaches the agent's own inbox at once, and another agent's at the end of this tick.
 * `payload` is optional. */
MST_API mst_status mst_context_post(mst_context* context, mst_agent to, const char* message,
                                    const mst_payload* payload);
/* Sends a priority message, which goes straight to a top State. The agent itself gets it as soon as the running hook
 * allows, and another agent gets it at the end of this tick. `payload` is optional. */
MST_API mst_status mst_context_send_priority(mst_context* context, mst_agent to, const char* message,
                                             const mst_payload* payload);
/* Posts a message, in the next tick, to every agent that can hear it within `range` metres. `audience` is the
 * MST_STANCE_ value that a listener must have towards this agent. `payload` is optional. */
MST_API mst_status mst_context_broadcast(mst_context* context, const char* message, float range, uint32_t audience,
                                         const mst_payload* payload);
/* Gives friends within `range` metres an "alarm" stimulus about the place of this agent's alert. It raises their alert
 * levels to `share` times this agent's level. `share` is from 0 to 1, and is usually 0.9. */
MST_API mst_status mst_context_raise_alarm(mst_context* context, float range, double share);
/* Makes a sound of `loudness` decibels at the agent's position. `kind` is optional, and defaults to "sound". */
MST_API mst_status mst_context_make_sound(mst_context* context, float loudness, const char* kind);
/* Gives a host command. If the command has a callback, that runs at once. Otherwise a row is queued for the host.
 * `arguments` is optional. */
MST_API mst_status mst_context_command(mst_context* context, const char* name, const mst_arguments* arguments);
/* Spawns an agent at the end of this tick. `archetype` is as in mst_world_spawn. `position` is optional, and defaults
 * to this agent's. This agent then gets the message SPAWNED, whose subject is the new agent, and the host gets an
 * MST_COMMAND_SPAWNED row. */
MST_API mst_status mst_context_spawn(mst_context* context, const char* archetype, const mst_vec3* position);
/* Removes any agent at the end of this tick. The host gets an MST_COMMAND_REMOVED row. */
MST_API mst_status mst_context_remove(mst_context* context, mst_agent agent);
/* Reports a fault event with `reason`. The hook continues to run. */
MST_API mst_status mst_context_fail(mst_context* context, const char* reason);

/* ---- What only a State can do: switch States, claim, and hand out Tasks ---------------------------------------------
 *
 * These functions need the context that a State's hook was given. Any other context is MST_INVALID_ARGUMENT.
 *
 * Pushing, switching, supervising and ending are "requests". A request takes effect when the hook returns, and only the
 * first in a hook counts. A second request returns MST_REFUSED, as does one that breaks a rule, such as ending rung 0.
 *
 * An agent runs its tasks in "lanes", such as "movement" and "action". Each lane is a queue, and the task at the front
 * of every lane runs in each think. A task's name is that of a registered Task, or else it is a host task. */

/* Options for a new task. */
typedef struct mst_task_options {
    uint32_t size;
    mst_bool keep;  /* Whether the task continues while its State is covered. If not, it is cancelled then. */
    double timeout; /* The task times out after this many seconds at the front of its lane. 0 means never. */
} mst_task_options;

/* Fills `options` with the defaults. Pass `sizeof *options` as `size`. */
MST_API mst_status mst_task_options_init(mst_task_options* options, size_t size);

/* Returns a State's context as an mst_context, for the mst_context_ functions, or null if `state` is null. Keep `state`
 * too, because there is no function to convert back. */
MST_API mst_context* mst_state_base(mst_state_context* state);
/* Gets the payload that the State was entered with. If its request gave none, this is the message that was being
 * handled then, or else the payload of the State that made the request. */
MST_API mst_status mst_state_get_payload(mst_state_context* state, mst_message* out);
/* Gets the seconds since the State was entered. */
MST_API mst_status mst_state_get_time_in_state(mst_state_context* state, double* out);
/* Sets whether this State ends when the alert index changes. It has no effect on a rung. */
MST_API mst_status mst_state_check_alert_level(mst_state_context* state, mst_bool check);

/* Requests that the State `name` cover this State, which resumes when that one ends. `payload` is optional. The call
 * may return MST_REFUSED. */
MST_API mst_status mst_state_push(mst_state_context* state, const char* name, const mst_payload* payload);
/* Requests that the State `name` replace this State. `payload` is optional. The call may return MST_REFUSED. */
MST_API mst_status mst_state_switch(mst_state_context* state, const char* name, const mst_payload* payload);
/* Requests a push of the State `name` as a supervised child. This State's tasks continue, and its `child_goes_on` hook
 * decides in each think whether the child may continue. `payload` is optional. The call may return MST_REFUSED. */
MST_API mst_status mst_state_supervise(mst_state_context* state, const char* name, const mst_payload* payload);
/* Requests that this State end. The State below gets the optional `outcome`. If that State is a Flow, the child that it
 * runs next gets the optional `payload`. The call may return MST_REFUSED. */
MST_API mst_status mst_state_end(mst_state_context* state, const char* outcome, const mst_payload* payload);

/* Asks for a claim on a target. At the end of the tick, claims are granted from the highest `score` down while the
 * target has room. The agent then gets the message CLAIMED or CLAIM_REFUSED, whose subject is the target. A claim ends
 * when this State exits, or with the message CLAIM_LOST if the target is removed. An agent can hold 64 claims. Passing
 * a removed target is not an error. */
MST_API mst_status mst_state_claim(mst_state_context* state, mst_agent target, const char* purpose, float score);
/* Ends this State's claims. A `target` of 0 matches every target, and leaving out `purpose` matches every purpose.
 * Passing a removed target is not an error. */
MST_API mst_status mst_state_release_claims(mst_state_context* state, mst_agent target, const char* purpose);

/* Puts a task at the front of a lane. The task that was there is paused, and resumes afterwards. `out` gets the new
 * task's id. `arguments`, `options` and `out` are optional. The call may return MST_REFUSED. */
MST_API mst_status mst_state_push_task(mst_state_context* state, const char* lane, const char* name,
                                       const mst_arguments* arguments, const mst_task_options* options, mst_task* out);
/* Adds a task at the back of a lane. The arguments and statuses are those of mst_state_push_task. */
MST_API mst_status mst_state_queue_task(mst_state_context* state, const char* lane, const char* name,
                                        const mst_arguments* arguments, const mst_task_options* options, mst_task* out);
/* Cancels the task at the front of a lane, and puts a new task in its place. The arguments and statuses are those of
 * mst_state_push_task. */
MST_API mst_status mst_state_switch_task(mst_state_context* state, const char* lane, const char* name,
                                         const mst_arguments* arguments, const mst_task_options* options,
                                         mst_task* out);
/* Cancels all the tasks in a lane. */
MST_API mst_status mst_state_clear_tasks(mst_state_context* state, const char* lane);
/* Gets the name of the task at the front of a lane, or 0 if the lane is empty. */
MST_API mst_status mst_state_front_task(mst_state_context* state, const char* lane, mst_symbol* out);

/* ---- What a Task knows of itself ------------------------------------------------------------------------------------
 *
 * These functions need the context that a Task's hook was given. Any other context is MST_INVALID_ARGUMENT. */

/* Returns a Task's context as an mst_context, for the mst_context_ functions, or null if `task` is null. */
MST_API mst_context* mst_task_base(mst_task_context* task);
/* Gets the id of the running task. */
MST_API mst_status mst_task_get_id(mst_task_context* task, mst_task* out);
/* Gets the arguments that the task was started with. Their text is valid until the hook returns. */
MST_API mst_status mst_task_get_arguments(mst_task_context* task, mst_arguments* out);
/* Gets the seconds that the task has spent at the front of its lane. */
MST_API mst_status mst_task_get_elapsed(mst_task_context* task, double* out);

/* ---- The sandbox: a small host that plays a scene -------------------------------------------------------------------
 *
 * The sandbox stands in for a game, so that tests and tools can run an AI without one. It plays a "scene", which is a
 * definition with a tile map and named agents, the "actors". It moves the actors, carries out their tasks, answers
 * their queries and runs their scripts. Doors, lamps, hiding places and stairs are actors too, and are called
 * "fixtures". Units are metres, and z is up.
 *
 * Only one thread at a time may use a sandbox and its World. While either is inside a call, both return MST_BUSY. */

/* A running scene, with its own World. */
typedef struct mst_sandbox mst_sandbox;

/* How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes footsteps. */
enum { MST_PACE_WALK = 0, MST_PACE_RUN = 1, MST_PACE_SNEAK = 2 };
/* What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware of it. */
enum { MST_ACTION_NONE = 0, MST_ACTION_CLIMB = 1, MST_ACTION_HIDE = 2, MST_ACTION_DOUSE = 3, MST_ACTION_KNOCK_OUT = 4 };

/* Options for a sandbox. `threads`, `record` and `narrate` do not change what happens in the scene. */
typedef struct mst_sandbox_def {
    uint32_t size;
    uint32_t threads;               /* How many threads share a tick. The default is 1. */
    uint64_t seed;                  /* The World's seed. The default is 0. A save has its own seed. */
    const char* name;               /* The scene to play. It is optional if the Library has only one. */
    const mst_recorder_def* record; /* Optional. If it is set, the sandbox makes a recording. */
    mst_bool narrate;               /* Whether to write the story. The default is 1. */
    uint32_t padding;
} mst_sandbox_def;

/* Describes a sandbox's scene. Its texts are valid until the sandbox is destroyed. */
typedef struct mst_scene_info {
    const char* name;
    const char* description;
    double seconds;      /* How long the scene is meant to run. */
    double tick_length;  /* The seconds in one step. */
    float tile_size;     /* In metres. */
    float storey_height; /* The metres from one floor to the next. */
    uint32_t floors;     /* The number of floors, or 0 for a scene in open space. */
    uint32_t padding;
} mst_scene_info;

/* An agent in a scene, with its name. */
typedef struct mst_actor {
    mst_agent agent;
    const char* name;
    size_t name_length; /* In bytes, without the NUL. */
} mst_actor;

/* An actor's present condition, for a player's HUD. */
typedef struct mst_actor_status {
    mst_bool is_steered;
    mst_bool is_hidden;
    uint32_t hits_taken;
    uint32_t health;  /* How many hits bring the actor down. With 0, no number of hits does. */
    uint32_t at_hand; /* An MST_ACTION_ value. It is what mst_sandbox_interact would do now. */
    uint32_t padding;
} mst_actor_status;

/* The totals of a run. They count from the start of the scene, even if the run was saved and resumed. */
typedef struct mst_sandbox_summary {
    double seconds;
    uint64_t hash;       /* The World's hash, as from mst_world_state_hash. */
    uint64_t catches;    /* The number of actors that were brought down. */
    uint64_t departures; /* The number of actors that left, or that a State removed. */
    uint64_t faults;
    uint64_t hits;
    uint64_t spottings; /* How many times an actor's `when_spotted` script has started. */
    uint64_t tasks_failed;
    uint64_t tasks_succeeded;
    uint64_t unknown_rows; /* The number of tasks and commands that the sandbox does not implement. */
    uint64_t warnings;
} mst_sandbox_summary;

/* One sentence of the story, which is the sandbox's account in words of what has happened. */
typedef struct mst_story_line {
    double time;
    const char* text;
    const char* where;         /* The "file:line" that caused it, or "" if that is unknown. */
    const char* const* actors; /* The names of the actors that the sentence is about. */
    size_t actor_count;
    mst_bool is_problem; /* Whether it reports an event, or something that the sandbox could not do. */
    uint32_t padding;
} mst_story_line;

/* Fills `def` with the defaults. Pass `sizeof *def` as `size`. */
MST_API mst_status mst_sandbox_def_init(mst_sandbox_def* def, size_t size);
/* Creates a sandbox that plays one of the Library's scenes. Returns MST_BAD_DEFINITION if the scene has a mistake. You
 * may destroy the Library afterwards. `def` is optional. */
MST_API mst_status mst_sandbox_create(const mst_library* library, const mst_sandbox_def* def, mst_sandbox** out);
/* Creates a sandbox that continues from what mst_sandbox_save wrote, using the Library's present definitions. */
MST_API mst_status mst_sandbox_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                                const mst_sandbox_def* def, mst_sandbox** out);
/* Destroys a sandbox and its World. `sandbox` is optional. */
MST_API mst_status mst_sandbox_destroy(mst_sandbox* sandbox);
/* Lists the findings of mst_library_lint_fully, and also the mistakes that a sandbox would find in each scene. */
MST_API mst_status mst_sandbox_lint(const mst_library* library, const mst_file* files, size_t file_count,
                                    const mst_lint_def* def, mst_full_finding* out, size_t capacity, size_t* count);

/* Gets the sandbox's World. Between steps you may read it, change it and spawn agents in it, but do not tick, drain or
 * restore it. The sandbox owns the World, so mst_world_destroy returns MST_INVALID_ARGUMENT for it. */
MST_API mst_status mst_sandbox_get_world(mst_sandbox* sandbox, mst_world** out);
/* Gets a description of the scene. */
MST_API mst_status mst_sandbox_get_scene(mst_sandbox* sandbox, mst_scene_info* out, size_t out_size);
/* Gets one floor's tiles as text, with a newline after each row. The ground floor is 0. */
MST_API mst_status mst_sandbox_tiles(mst_sandbox* sandbox, uint32_t floor, char* out, size_t capacity, size_t* size);
/* Gets the walking distance between two places in metres, or infinity if there is no path. */
MST_API mst_status mst_sandbox_get_walking_distance(mst_sandbox* sandbox, const mst_vec3* from, const mst_vec3* to,
                                                    float* out);
/* Lists the actors that are in the scene now, in the order in which they arrived. Fixtures come first. */
MST_API mst_status mst_sandbox_actors(mst_sandbox* sandbox, mst_actor* out, size_t capacity, size_t* count);

/* Plays one tick of the scene. */
MST_API mst_status mst_sandbox_step(mst_sandbox* sandbox);
/* Plays the whole number of ticks that comes nearest to `seconds`, which is from 0 to 1e9. */
MST_API mst_status mst_sandbox_run(mst_sandbox* sandbox, double seconds);
/* Lists the commands that the agents gave in the latest mst_sandbox_step. The list is empty after mst_sandbox_run. */
MST_API mst_status mst_sandbox_commands(mst_sandbox* sandbox, mst_command* out, size_t capacity, size_t* count);
/* Calls mst_monitor_serve for the sandbox's World, and also gives the monitor the scene's map and story. */
MST_API mst_status mst_sandbox_serve(mst_sandbox* sandbox, mst_monitor* monitor, mst_bool* should_step);

/* Takes control of an actor from its script and its movement tasks, so that a player can move it. The actor keeps
 * moving in `direction` until you steer it again, and slides along walls. A direction shorter than 1 is slower, a zero
 * direction stands still, and z is ignored. `pace` is an MST_PACE_ value. The call fails for a fixture. */
MST_API mst_status mst_sandbox_steer(mst_sandbox* sandbox, mst_agent agent, const mst_vec3* direction, uint32_t pace);
/* Makes a steered actor stop and use the nearest thing within its reach, and gets the MST_ACTION_ value of what it
 * does. Steering the actor away interrupts the action. The call fails for a fixture. */
MST_API mst_status mst_sandbox_interact(mst_sandbox* sandbox, mst_agent agent, uint32_t* out);
/* Returns a steered actor to its script, at the step that was interrupted. The call fails for a fixture. */
MST_API mst_status mst_sandbox_stop_steering(mst_sandbox* sandbox, mst_agent agent);
/* Gets an actor's present condition. The call fails for a fixture. */
MST_API mst_status mst_sandbox_get_status(mst_sandbox* sandbox, mst_agent agent, mst_actor_status* out,
                                          size_t out_size);

/* Gets the totals of the run so far. */
MST_API mst_status mst_sandbox_get_summary(mst_sandbox* sandbox, mst_sandbox_summary* out, size_t out_size);
/* Lists the story since this sandbox was created, up to 10,000 lines. Without `narrate`, it has only the problems. */
MST_API mst_status mst_sandbox_story(mst_sandbox* sandbox, mst_story_line* out, size_t capacity, size_t* count);
/* Copies the recording so far into your buffer, as mst_recorder_save does. The sandbox must have been given
 * `record`. */
MST_API mst_status mst_sandbox_recording(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size);

/* Saves the sandbox and its World into your buffer. */
MST_API mst_status mst_sandbox_save(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
