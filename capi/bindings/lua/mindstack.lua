-- Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.
local ffi = require("ffi")

ffi.cdef([[
enum { MST_VERSION_MAJOR = 0 };
enum { MST_VERSION_MINOR = 1 };
enum { MST_VERSION_PATCH = 0 };
typedef struct mst_library mst_library;
typedef struct mst_world mst_world;
typedef struct mst_snapshot mst_snapshot;
typedef struct mst_recorder mst_recorder;
typedef struct mst_monitor mst_monitor;
typedef struct mst_context mst_context;
typedef struct mst_state_context mst_state_context;
typedef struct mst_task_context mst_task_context;
typedef struct mst_writer mst_writer;
typedef struct mst_reader mst_reader;
typedef uint64_t mst_agent;
typedef uint64_t mst_task;
typedef uint64_t mst_incident;
typedef uint64_t mst_symbol;
typedef uint32_t mst_bool;
typedef int32_t mst_status;
enum {
    MST_OK = 0,
    MST_INVALID_ARGUMENT = 1,
    MST_BAD_DEFINITION = 2,
    MST_FILE_ERROR = 3,
    MST_STALE_AGENT = 4,
    MST_BUSY = 5,
    MST_LIMIT = 6,
    MST_BAD_SAVE = 7,
    MST_SHORT_BUFFER = 8,
    MST_ROWS_SKIPPED = 9,
    MST_REFUSED = 10,
    MST_OUT_OF_MEMORY = 11,
    MST_FAILED = 12
};
enum { MST_RULES_STANDARD = 0, MST_RULES_OOLITE = 1 };
enum { MST_AXIS_X = 0, MST_AXIS_Y = 1, MST_AXIS_Z = 2 };
enum { MST_FORMAT_OPENSTEP = 0, MST_FORMAT_XML = 1, MST_FORMAT_JSON = 2 };
enum { MST_SEVERITY_NOTE = 0, MST_SEVERITY_WARNING = 1, MST_SEVERITY_ERROR = 2 };
enum { MST_STANCE_NEUTRAL = 0, MST_STANCE_FRIENDLY = 1, MST_STANCE_ENEMY = 2, MST_STANCE_ANY = 3 };
enum { MST_STANCE_FACTION = 4 };
enum { MST_STATE_CODE = 0, MST_STATE_MACHINE = 1, MST_STATE_BRAIN = 2, MST_STATE_FLOW = 3, MST_STATE_TREE = 4 };
enum { MST_OUTCOME_SUCCEEDED = 0, MST_OUTCOME_FAILED = 1, MST_OUTCOME_TIMED_OUT = 2, MST_OUTCOME_CANCELLED = 3 };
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
typedef struct mst_diagnostic {
    const char* file;
    const char* message;
    const char* text;
    uint32_t severity;
    uint32_t line;
    uint32_t column;
    uint32_t padding;
} mst_diagnostic;
typedef void (*mst_release_fn)(void* user);
const char* mst_version(void);
const char* mst_last_error(void);
mst_status mst_set_last_error(mst_status status, const char* message);
mst_status mst_last_diagnostics(mst_diagnostic* out, size_t capacity, size_t* count);
mst_status mst_last_skipped(size_t* out, size_t capacity, size_t* count);
mst_symbol mst_symbol_of(const char* name);
mst_status mst_convert(const char* name, const void* bytes, size_t byte_count, uint32_t format, char* out,
                               size_t capacity, size_t* size);
mst_status mst_curve_evaluate(const char* curve, const float* xs, float* ys, size_t count);
double mst_sin_degrees(double angle);
double mst_cos_degrees(double angle);
double mst_atan2_degrees(double y, double x);
mst_status mst_random_fraction(uint64_t* stream, double* out);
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
typedef struct mst_arguments {
    const char* text;
    double number;
    mst_agent subject;
    mst_vec3 position;
    mst_bool has_position;
} mst_arguments;
enum {
    MST_COMMAND_PLAIN = 0,
    MST_COMMAND_TASK_START = 1,
    MST_COMMAND_TASK_SUSPEND = 2,
    MST_COMMAND_TASK_RESUME = 3,
    MST_COMMAND_TASK_CANCEL = 4,
    MST_COMMAND_REMOVED = 5,
    MST_COMMAND_SPAWNED = 6
};
typedef struct mst_command {
    mst_agent agent;
    uint64_t key;
    mst_symbol name;
    mst_symbol text;
    mst_task task;
    mst_agent subject;
    uint64_t subject_key;
    double number;
    mst_vec3 position;
    uint16_t kind;
    uint8_t has_position;
    uint8_t padding;
} mst_command;
uint32_t mst_command_lane(const mst_command* row);
enum { MST_QUERY_SIGHT = 0, MST_QUERY_SOUND = 1, MST_QUERY_PATH = 2 };
typedef struct mst_query {
    uint64_t id;
    mst_agent agent;
    uint64_t key;
    mst_agent subject;
    uint64_t subject_key;
    mst_vec3 from;
    mst_vec3 to;
    uint32_t kind;
    uint32_t padding;
} mst_query;
typedef struct mst_answer {
    float fraction;
    float length;
    mst_vec3 position;
    mst_bool has_position;
} mst_answer;
enum {
    MST_TRANSITION_STATE = 0,
    MST_TRANSITION_RUNG = 1,
    MST_TRANSITION_ENEMY = 2
};
typedef struct mst_transition {
    double time;
    mst_agent agent;
    uint64_t key;
    mst_symbol name;
    mst_symbol previous;
    mst_symbol cause;
    mst_symbol alert_cause;
    mst_agent subject;
    uint64_t subject_key;
    mst_vec3 position;
    uint32_t rung;
    uint32_t previous_rung;
    uint32_t kind;
} mst_transition;
enum {
    MST_EVENT_FAULT = 0,
    MST_EVENT_REFUSED = 1,
    MST_EVENT_MISSING = 2,
    MST_EVENT_DROPPED = 3,
    MST_EVENT_SCRIPT = 4
};
typedef struct mst_event {
    double time;
    mst_agent agent;
    uint64_t key;
    const char* state;
    const char* file;
    const char* message;
    const char* text;
    uint32_t line;
    uint32_t kind;
} mst_event;
typedef struct mst_stimulus {
    mst_symbol kind;
    mst_agent subject;
    mst_incident incident;
    double add;
    double raise_to;
    mst_vec3 position;
    float weight;
    mst_bool makes_enemy;
    mst_bool is_new;
} mst_stimulus;
typedef struct mst_memory {
    mst_agent enemy;
    double enemy_time;
    mst_symbol cause;
    mst_agent cause_subject;
    double cause_time;
    mst_incident incident;
    mst_vec3 enemy_position;
    mst_vec3 cause_position;
    mst_vec3 home;
    mst_vec3 home_facing;
    float cause_weight;
    uint32_t padding;
} mst_memory;
typedef struct mst_recollection {
    mst_agent agent;
    double time;
    mst_vec3 position;
    mst_bool has_position;
} mst_recollection;
typedef struct mst_task_result {
    mst_task task;
    mst_symbol name;
    mst_symbol lane;
    uint32_t outcome;
    uint32_t padding;
} mst_task_result;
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
typedef struct mst_state_def {
    uint32_t size;
    uint32_t instance_size;
    void* user;
    mst_release_fn release;
    mst_create_fn create;
    mst_destroy_fn destroy;
    mst_save_fn save;
    mst_restore_fn restore;
    mst_state_fn enter;
    mst_state_fn think;
    mst_state_fn suspend;
    mst_resume_fn resume;
    mst_state_fn exit;
    mst_message_fn on_message;
    mst_result_fn on_task_finished;
    mst_stimulus_fn on_sight;
    mst_stimulus_fn on_sound;
    mst_stimulus_fn on_stimulus;
    mst_stimulus_fn on_sight_lost;
    const mst_named_number* tuning;
    const char* file;
    uint32_t tuning_count;
    uint32_t line;
    mst_bool thread_safe;
    mst_bool check_alert_level;
    mst_goes_on_fn child_goes_on;
    mst_shift_fn shift_origin;
} mst_state_def;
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
    mst_task_think_fn think;
    mst_task_fn suspend;
    mst_task_fn resume;
    mst_task_stop_fn stop;
    const mst_named_number* tuning;
    const char* file;
    uint32_t tuning_count;
    uint32_t line;
    mst_bool thread_safe;
    uint32_t padding;
    mst_shift_fn shift_origin;
} mst_task_def;
typedef void (*mst_command_fn)(void* user, mst_context* context, const mst_command* row);
typedef struct mst_command_def {
    uint32_t size;
    mst_bool thread_safe;
    mst_command_fn run;
    void* user;
    mst_release_fn release;
} mst_command_def;
typedef struct mst_batch {
    size_t count;
    const mst_agent* agents;
    const uint64_t* keys;
    mst_symbol* replies;
    mst_symbol name;
    mst_symbol text;
    double number;
} mst_batch;
typedef void (*mst_batch_fn)(void* user, const mst_batch* batch);
typedef struct mst_batch_def {
    uint32_t size;
    mst_bool thread_safe;
    mst_batch_fn run;
    void* user;
    mst_release_fn release;
    const char* file;
    uint32_t line;
    mst_bool check_alert_level;
} mst_batch_def;
typedef struct mst_input_batch {
    const mst_agent* agents;
    const uint64_t* keys;
    const mst_agent* targets;
    const uint64_t* target_keys;
} mst_input_batch;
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
mst_status mst_state_def_init(mst_state_def* def, size_t size);
mst_status mst_task_def_init(mst_task_def* def, size_t size);
mst_status mst_command_def_init(mst_command_def* def, size_t size);
mst_status mst_input_def_init(mst_input_def* def, size_t size);
mst_status mst_batch_def_init(mst_batch_def* def, size_t size);
mst_status mst_batch_get_rows(const mst_batch* batch, mst_command* out);
mst_status mst_batch_get_times(const mst_batch* batch, double* dt, double* time_in_state);
mst_status mst_batch_get_values(const mst_batch* batch, const char* name, float* out);
mst_status mst_batch_set_values(const mst_batch* batch, const char* name, const float* numbers);
mst_status mst_batch_reply(const mst_batch* batch, size_t row, const char* message, const mst_payload* payload);
mst_status mst_batch_fail(const mst_batch* batch, const char* reason);
mst_status mst_writer_write(mst_writer* writer, const void* bytes, size_t size);
mst_status mst_writer_write_agent(mst_writer* writer, mst_agent agent);
mst_status mst_writer_write_task(mst_writer* writer, mst_task task);
mst_status mst_reader_read(mst_reader* reader, void* out, size_t size);
mst_status mst_reader_read_agent(mst_reader* reader, mst_agent* out);
mst_status mst_reader_read_task(mst_reader* reader, mst_task* out);
mst_status mst_reader_remaining(const mst_reader* reader, size_t* out);
typedef struct mst_file {
    const char* name;
    const void* bytes;
    uint64_t byte_count;
} mst_file;
typedef mst_status (*mst_read_fn)(void* user, const char* name, const void** bytes, size_t* size);
typedef struct mst_flow_row {
    const char* child;
    const char* outcome;
    const char* next;
    mst_bool ends;
    uint32_t padding;
} mst_flow_row;
mst_status mst_library_create(mst_library** out);
mst_status mst_library_variant(const mst_library* library, const char* overrides, mst_library** out);
mst_status mst_library_destroy(mst_library* library);
mst_status mst_library_load(mst_library* library, const char* path);
mst_status mst_library_load_memory(mst_library* library, const mst_file* files, size_t count);
mst_status mst_library_load_from(mst_library* library, const char* const* names, size_t count, mst_read_fn read,
                                         void* user);
mst_status mst_library_load_shipdata(mst_library* library, const char* path);
mst_status mst_library_load_shipdata_memory(mst_library* library, const mst_file* file);
mst_status mst_library_load_kit(mst_library* library, const char* name);
mst_status mst_library_forget(mst_library* library, const char* path);
mst_status mst_library_refresh(mst_library* library, size_t* changed);
mst_status mst_last_refreshed(const char** out, size_t capacity, size_t* count);
mst_status mst_library_add_state(mst_library* library, const char* name, const mst_state_def* def);
mst_status mst_library_add_task(mst_library* library, const char* name, const mst_task_def* def);
mst_status mst_library_add_command(mst_library* library, const char* name, const mst_command_def* def);
mst_status mst_library_add_batched_command(mst_library* library, const char* name, const mst_batch_def* def);
mst_status mst_library_add_batched_state(mst_library* library, const char* name, const mst_batch_def* def);
mst_status mst_library_add_input(mst_library* library, const char* name, const mst_input_def* def);
mst_status mst_library_add_flow(mst_library* library, const char* name, const char* start,
                                        const mst_flow_row* rows, size_t count, mst_bool check_alert_level);
mst_status mst_library_check(const mst_library* library, uint32_t rules, mst_diagnostic* out, size_t capacity,
                                     size_t* count);
mst_status mst_library_names(const mst_library* library, const char* section, const char** out, size_t capacity,
                                     size_t* count);
mst_status mst_library_remove(mst_library* library, const char* section, const char* name);
mst_status mst_library_to_json(const mst_library* library, const char* section, const char* name, char* out,
                                       size_t capacity, size_t* size);
typedef struct mst_settings_def {
    uint32_t size;
    uint32_t rules;
    uint64_t seed;
    double update_interval;
    uint32_t up;
    float units_per_metre;
    uint32_t step_budget;
    uint32_t max_commands;
    uint32_t max_events;
    uint32_t max_neighbor_entries;
    mst_bool buffered_queries;
    uint32_t padding;
} mst_settings_def;
typedef void (*mst_job_fn)(void* data, uint32_t index);
typedef void (*mst_parallel_for_fn)(void* user, uint32_t count, mst_job_fn job, void* data);
typedef mst_status (*mst_answer_fn)(void* user, const mst_query* queries, float* fractions, size_t count);
typedef mst_status (*mst_give_answers_fn)(void* user, const mst_query* queries, mst_answer* answers, size_t count);
typedef struct mst_host_def {
    uint32_t size;
    uint32_t threads;
    mst_parallel_for_fn parallel_for;
    mst_answer_fn answer_queries;
    void* user;
    mst_release_fn release;
    mst_give_answers_fn give_answers;
    mst_bool path_queries;
    uint32_t query_budget;
    mst_bool reports_transitions;
    uint32_t padding;
} mst_host_def;
typedef struct mst_world_info {
    double time;
    uint64_t agents;
    uint64_t waiting_commands;
    uint64_t waiting_queries;
    uint64_t waiting_events;
    uint64_t trace_count;
    uint64_t waiting_transitions;
} mst_world_info;
typedef struct mst_spawn_def {
    uint32_t size;
    uint32_t position_stride;
    uint32_t facing_stride;
    uint32_t key_stride;
    const mst_vec3* positions;
    const mst_vec3* facings;
    const uint64_t* keys;
    const char* faction;
    const char* const* tags;
    const mst_named_number* values;
    const mst_vec3* route;
    uint32_t tag_count;
    uint32_t value_count;
    uint32_t route_count;
    uint32_t padding;
} mst_spawn_def;
mst_status mst_settings_def_init(mst_settings_def* def, size_t size);
mst_status mst_host_def_init(mst_host_def* def, size_t size);
mst_status mst_spawn_def_init(mst_spawn_def* def, size_t size);
mst_status mst_world_create(const mst_library* library, const mst_settings_def* settings,
                                    const mst_host_def* host, mst_world** out);
mst_status mst_world_destroy(mst_world* world);
mst_status mst_world_tick(mst_world* world, double dt);
mst_status mst_world_get_info(mst_world* world, mst_world_info* out, size_t out_size);
mst_status mst_world_get_time(mst_world* world, double* out);
mst_status mst_world_get_settings(mst_world* world, mst_settings_def* out);
mst_status mst_world_warnings(mst_world* world, mst_diagnostic* out, size_t capacity, size_t* count);
mst_status mst_world_symbol(mst_world* world, const char* name, mst_symbol* out);
mst_status mst_world_text(mst_world* world, mst_symbol symbol, const char** out);
mst_status mst_world_spawn(mst_world* world, const char* archetype, const mst_spawn_def* def, mst_agent* out,
                                   size_t count);
mst_status mst_world_remove(mst_world* world, const mst_agent* agents, size_t count);
mst_status mst_world_set_archetype(mst_world* world, const mst_agent* agents, size_t count,
                                           const char* archetype);
mst_status mst_world_is_alive(mst_world* world, mst_agent agent, mst_bool* out);
mst_status mst_world_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count);
mst_status mst_world_find(mst_world* world, uint64_t key, mst_agent* out);
mst_status mst_world_set_label(mst_world* world, mst_agent agent, const char* text);
mst_status mst_world_get_label(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size);
typedef struct mst_state_info {
    mst_symbol name;
    mst_symbol machine;
    mst_symbol activity;
    mst_agent target;
    uint32_t kind;
    int32_t rung;
    mst_bool entered;
    uint32_t suspended_machines;
} mst_state_info;
mst_status mst_world_get_keys(mst_world* world, const mst_agent* agents, size_t count, uint64_t* out,
                                      size_t stride);
mst_status mst_world_get_positions(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                           size_t stride);
mst_status mst_world_get_facings(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                         size_t stride);
mst_status mst_world_get_lights(mst_world* world, const mst_agent* agents, size_t count, float* out,
                                        size_t stride);
mst_status mst_world_get_values(mst_world* world, const mst_agent* agents, size_t count, const char* name,
                                        float* out, size_t stride);
mst_status mst_world_have_tag(mst_world* world, const mst_agent* agents, size_t count, const char* tag,
                                      mst_bool* out, size_t stride);
mst_status mst_world_get_factions(mst_world* world, const mst_agent* agents, size_t count, mst_symbol* out,
                                          size_t stride);
mst_status mst_world_get_alert_levels(mst_world* world, const mst_agent* agents, size_t count, double* out,
                                              size_t stride);
mst_status mst_world_get_top_states(mst_world* world, const mst_agent* agents, size_t count,
                                            mst_state_info* out, size_t stride);
mst_status mst_world_set_positions(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_vec3* positions, size_t stride);
mst_status mst_world_set_facings(mst_world* world, const mst_agent* agents, size_t count,
                                         const mst_vec3* facings, size_t stride);
mst_status mst_world_set_lights(mst_world* world, const mst_agent* agents, size_t count, const float* lights,
                                        size_t stride);
mst_status mst_world_set_values(mst_world* world, const mst_agent* agents, size_t count, const char* name,
                                        const float* values, size_t stride);
mst_status mst_world_set_tags(mst_world* world, const mst_agent* agents, size_t count, const char* tag,
                                      mst_bool present);
mst_status mst_world_set_factions(mst_world* world, const mst_agent* agents, size_t count, const char* faction);
mst_status mst_world_set_alert_levels(mst_world* world, const mst_agent* agents, size_t count,
                                              const double* levels, size_t stride);
mst_status mst_world_set_think_interval(mst_world* world, const mst_agent* agents, size_t count,
                                                double interval, const float* phases, size_t stride);
mst_status mst_world_set_dormant(mst_world* world, const mst_agent* agents, size_t count, mst_bool dormant);
mst_status mst_world_shift_origin(mst_world* world, const mst_vec3* offset);
mst_status mst_world_get_stance(mst_world* world, const char* faction, const char* towards, uint32_t* out);
mst_status mst_world_set_stance(mst_world* world, const char* faction, const char* towards, uint32_t stance);
typedef struct mst_relation {
    mst_agent other;
    mst_symbol name;
    float number;
    uint32_t stance;
} mst_relation;
typedef struct mst_claim {
    mst_agent holder;
    mst_agent target;
    mst_symbol purpose;
    mst_symbol owner;
} mst_claim;
mst_status mst_world_blackboard_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
mst_status mst_world_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
mst_status mst_world_relation_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
mst_status mst_world_recall(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                                    mst_recollection* out, size_t stride);
mst_status mst_world_remember(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                                      const mst_recollection* rows, size_t stride);
mst_status mst_world_get_world_values(mst_world* world, const char* const* names, size_t count, double* out,
                                              size_t stride);
mst_status mst_world_set_world_values(mst_world* world, const char* const* names, size_t count,
                                              const double* numbers, size_t stride);
mst_status mst_world_get_relations(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_agent* others, const char* name, float* out, size_t stride);
mst_status mst_world_set_relations(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_agent* others, const char* name, const float* numbers,
                                           size_t stride);
mst_status mst_world_get_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                                 const mst_agent* others, uint32_t* out, size_t stride);
mst_status mst_world_set_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                                 const mst_agent* others, uint32_t stance);
mst_status mst_world_relations_of(mst_world* world, mst_agent agent, mst_relation* out, size_t capacity,
                                          size_t* count);
mst_status mst_world_claims(mst_world* world, mst_agent agent, mst_claim* out, size_t capacity, size_t* count);
mst_status mst_world_claims_on(mst_world* world, mst_agent target, mst_claim* out, size_t capacity,
                                       size_t* count);
mst_status mst_world_get_capacity(mst_world* world, mst_agent target, const char* purpose, uint32_t* out);
mst_status mst_world_claim(mst_world* world, mst_agent agent, mst_agent target, const char* purpose,
                                   mst_bool* granted);
mst_status mst_world_release_claims(mst_world* world, mst_agent agent, mst_agent target, const char* purpose);
mst_status mst_world_post(mst_world* world, const mst_agent* agents, size_t count, const mst_message* messages,
                                  size_t message_count);
mst_status mst_world_send_priority(mst_world* world, const mst_agent* agents, size_t count,
                                           const mst_message* messages, size_t message_count);
mst_status mst_world_control_machine(mst_world* world, mst_agent agent, const char* command);
mst_status mst_world_fix_draws(mst_world* world, const uint32_t* roll, const double* fraction);
mst_status mst_world_drain_commands(mst_world* world, mst_command* out, size_t capacity, size_t* count);
mst_status mst_world_drain_queries(mst_world* world, mst_query* out, size_t capacity, size_t* count);
mst_status mst_world_drain_events(mst_world* world, mst_event* out, size_t capacity, size_t* count);
mst_status mst_world_drain_transitions(mst_world* world, mst_transition* out, size_t capacity, size_t* count);
mst_status mst_world_lanes(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
mst_status mst_world_finish_task(mst_world* world, mst_task task, uint32_t outcome);
mst_status mst_world_finish_tasks(mst_world* world, const mst_task* tasks, size_t count, size_t stride,
                                          const uint32_t* outcomes, size_t outcome_count);
mst_status mst_world_open_host_tasks(mst_world* world, mst_command* out, size_t capacity, size_t* count);
mst_status mst_world_answer_queries(mst_world* world, const uint64_t* ids, size_t id_stride,
                                            const float* fractions, size_t fraction_stride, size_t count);
mst_status mst_world_give_answers(mst_world* world, const uint64_t* ids, size_t id_stride,
                                          const mst_answer* answers, size_t answer_stride, size_t count);
mst_status mst_world_set_query_budget(mst_world* world, uint32_t queries);
mst_status mst_world_raise_alert_to(mst_world* world, mst_agent agent, double level);
mst_status mst_world_add_alert(mst_world* world, mst_agent agent, double amount, mst_agent source);
mst_status mst_world_set_enemy(mst_world* world, mst_agent agent, mst_agent enemy);
mst_status mst_world_set_home(mst_world* world, mst_agent agent, const mst_vec3* position,
                                      const mst_vec3* facing);
mst_status mst_world_set_route(mst_world* world, mst_agent agent, const mst_vec3* points, size_t count,
                                       size_t stride);
mst_status mst_world_make_sound(mst_world* world, const mst_vec3* position, float loudness, mst_agent source,
                                        const char* kind, mst_incident incident);
mst_status mst_world_raise_stimulus(mst_world* world, mst_agent agent, const char* kind,
                                            const mst_payload* payload, const float* weight);
typedef struct mst_sense_scales {
    float sight;
    float hearing;
} mst_sense_scales;
typedef struct mst_awareness {
    mst_agent observer;
    mst_agent target;
    float level;
    mst_bool is_seen;
} mst_awareness;
enum {
    MST_OBSTACLE_NONE = 0,
    MST_OBSTACLE_NO_EYES = 1,
    MST_OBSTACLE_SENSES_OFF = 2,
    MST_OBSTACLE_DORMANT = 3,
    MST_OBSTACLE_NO_THREAT = 4,
    MST_OBSTACLE_ALREADY_NOTICED = 5,
    MST_OBSTACLE_OUTSIDE_FIELD = 6,
    MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD = 7,
    MST_OBSTACLE_TOO_FAR = 8,
    MST_OBSTACLE_TOO_DARK = 9,
    MST_OBSTACLE_NO_NEIGHBOR = 10,
    MST_OBSTACLE_CROWDED_OUT = 11,
    MST_OBSTACLE_NOT_YET_LOOKED = 12,
    MST_OBSTACLE_UNANSWERED = 13,
    MST_OBSTACLE_BLOCKED = 14
};
typedef struct mst_sight_report {
    const char* text;
    uint32_t obstacle;
    float distance;
    float range;
    float angle;
    float elevation;
    float light;
    float acuity;
    float periphery;
    float visibility;
    float clearness;
    float awareness;
    uint32_t padding;
} mst_sight_report;
typedef struct mst_waypoint {
    const char* action;
    double wait;
    mst_vec3 position;
    mst_vec3 facing;
    mst_bool has_wait;
    mst_bool has_facing;
} mst_waypoint;
mst_status mst_world_get_awareness(mst_world* world, const mst_agent* agents, size_t count, mst_agent target,
                                           float* out, size_t stride);
mst_status mst_world_awareness_of(mst_world* world, mst_agent agent, mst_awareness* out, size_t capacity,
                                          size_t* count);
mst_status mst_world_why_not_seen(mst_world* world, mst_agent agent, mst_agent target, mst_sight_report* out,
                                          size_t out_size);
mst_status mst_world_get_sense_scales(mst_world* world, mst_agent agent, mst_sense_scales* out);
mst_status mst_world_set_sense_scales(mst_world* world, const mst_agent* agents, size_t count,
                                              const mst_sense_scales* scales, size_t stride);
mst_status mst_world_set_waypoints(mst_world* world, mst_agent agent, const mst_waypoint* waypoints,
                                           size_t count, size_t stride, mst_bool turns_back);
mst_status mst_world_waypoints(mst_world* world, mst_agent agent, mst_waypoint* out, size_t capacity,
                                       size_t* count);
mst_status mst_world_get_waypoint_index(mst_world* world, mst_agent agent, int32_t* out);
typedef struct mst_archetype_info {
    mst_symbol name;
    float sight_range;
    float field_of_view;
    float neighbor_radius;
    uint32_t padding;
} mst_archetype_info;
typedef struct mst_rung {
    mst_symbol state;
    double threshold;
    double ceiling;
} mst_rung;
typedef struct mst_task_info {
    mst_task task;
    mst_symbol name;
    mst_symbol lane;
    mst_symbol owner;
    mst_bool running;
    mst_bool on_host;
} mst_task_info;
typedef struct mst_node_info {
    mst_symbol state;
    mst_symbol path;
    mst_symbol name;
    mst_symbol kind;
    mst_symbol text;
    mst_symbol decorators;
    mst_symbol where;
    int32_t index;
    int32_t parent;
} mst_node_info;
typedef struct mst_consideration {
    const char* name;
    float input;
    float score;
} mst_consideration;
typedef struct mst_option {
    const char* behaviour;
    const char* excluded;
    const mst_consideration* considerations;
    mst_agent target;
    uint32_t consideration_count;
    float weight;
    float momentum;
    float score;
    mst_bool wins;
    uint32_t padding;
} mst_option;
enum {
    MST_TRACE_SPAWN = 0,
    MST_TRACE_REMOVE = 1,
    MST_TRACE_PUSH = 2,
    MST_TRACE_POP = 3,
    MST_TRACE_MACHINE_STATE = 4,
    MST_TRACE_POST = 5,
    MST_TRACE_MESSAGE = 6,
    MST_TRACE_COMMAND = 7,
    MST_TRACE_ALERT = 8,
    MST_TRACE_ENEMY = 9,
    MST_TRACE_STIMULUS = 10,
    MST_TRACE_SOUND = 11,
    MST_TRACE_TASK_START = 12,
    MST_TRACE_TASK_END = 13,
    MST_TRACE_DECISION = 14,
    MST_TRACE_EVENT = 15,
    MST_TRACE_CLAIM = 16,
    MST_TRACE_CONDITION = 17,
    MST_TRACE_REMEMBER = 18,
    MST_TRACE_RELATION = 19,
    MST_TRACE_WORLD_VALUE = 20,
    MST_TRACE_NODE = 21
};
typedef struct mst_trace_record {
    double time;
    mst_agent agent;
    uint64_t key;
    mst_symbol name;
    mst_symbol detail;
    mst_symbol cause;
    mst_symbol where;
    mst_agent subject;
    double number;
    mst_vec3 position;
    uint32_t kind;
} mst_trace_record;
mst_status mst_world_get_archetype_info(mst_world* world, mst_agent agent, mst_archetype_info* out,
                                                size_t out_size);
mst_status mst_world_get_alert_index(mst_world* world, mst_agent agent, uint32_t* out);
mst_status mst_world_get_memory(mst_world* world, mst_agent agent, mst_memory* out);
mst_status mst_world_stack(mst_world* world, mst_agent agent, mst_state_info* out, size_t capacity,
                                   size_t* count);
mst_status mst_world_rungs(mst_world* world, mst_agent agent, mst_rung* out, size_t capacity, size_t* count);
mst_status mst_world_inbox(mst_world* world, mst_agent agent, mst_message* out, size_t capacity, size_t* count);
mst_status mst_world_tasks(mst_world* world, mst_agent agent, mst_task_info* out, size_t capacity,
                                   size_t* count);
mst_status mst_world_running_nodes(mst_world* world, mst_agent agent, mst_node_info* out, size_t capacity,
                                           size_t* count);
mst_status mst_world_nodes(mst_world* world, const char* state, mst_node_info* out, size_t capacity,
                                   size_t* count);
mst_status mst_world_tags(mst_world* world, mst_agent agent, mst_symbol* out, size_t capacity, size_t* count);
mst_status mst_world_route(mst_world* world, mst_agent agent, mst_vec3* out, size_t capacity, size_t* count);
mst_status mst_world_seen(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity, size_t* count);
mst_status mst_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count);
mst_status mst_world_neighbors(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity,
                                       size_t* count);
mst_status mst_world_all_neighbors(mst_world* world, uint32_t* offsets, size_t offset_capacity,
                                           size_t* offset_count, mst_agent* out, size_t capacity, size_t* count);
mst_status mst_world_neighbor_rows(mst_world* world, const mst_agent* agents, size_t agent_count,
                                           uint32_t* offsets, uint32_t* out, size_t capacity, size_t* count);
mst_status mst_world_agents_around(mst_world* world, const mst_vec3* position, float radius, const char* tag,
                                           mst_agent* out, size_t capacity, size_t* count);
mst_status mst_world_explain(mst_world* world, mst_agent agent, mst_option* out, size_t capacity,
                                     size_t* count);
mst_status mst_world_evaluate(mst_world* world, const mst_agent* agents, size_t count, const mst_agent* targets,
                                      const char* expression, double* out, size_t stride);
mst_status mst_world_why(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size);
mst_status mst_world_start_tracing(mst_world* world, size_t capacity, const mst_agent* agents, size_t count);
mst_status mst_world_stop_tracing(mst_world* world);
mst_status mst_world_trace(mst_world* world, uint64_t skip, mst_trace_record* out, size_t capacity,
                                   size_t* count);
typedef struct mst_load_report {
    uint64_t agents;
    uint64_t states_kept;
    uint64_t states_dropped;
    const char* notes;
} mst_load_report;
mst_status mst_world_save(mst_world* world, void* out, size_t capacity, size_t* size);
mst_status mst_world_save_file(mst_world* world, const char* path);
mst_status mst_world_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                              const mst_host_def* host, mst_world** out);
mst_status mst_world_create_from_file(const mst_library* library, const char* path, const mst_host_def* host,
                                              mst_world** out);
mst_status mst_world_load_in_place(mst_world* world, const void* bytes, size_t size);
mst_status mst_world_reload(mst_world* world);
mst_status mst_world_reload_from(mst_world* world, const mst_library* library);
mst_status mst_world_get_load_report(mst_world* world, mst_load_report* out, size_t out_size);
mst_status mst_snapshot_create(mst_snapshot** out);
mst_status mst_snapshot_destroy(mst_snapshot* snapshot);
mst_status mst_snapshot_get_size(const mst_snapshot* snapshot, size_t* out);
mst_status mst_world_snapshot(mst_world* world, mst_snapshot* into);
mst_status mst_world_restore(mst_world* world, const mst_snapshot* from);
mst_status mst_world_state_hash(mst_world* world, uint64_t* out);
mst_status mst_world_first_difference(mst_world* world, mst_world* other, char* out, size_t capacity,
                                              size_t* size);
mst_status mst_world_export_agents(mst_world* world, const mst_agent* agents, size_t count, void* out,
                                           size_t capacity, size_t* size);
mst_status mst_world_import_agents(mst_world* world, const void* bytes, size_t size);
mst_status mst_world_imported_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count);
typedef struct mst_lint_rule {
    const char* name;
    const char* summary;
} mst_lint_rule;
typedef struct mst_finding {
    mst_diagnostic diagnostic;
    const char* rule;
    const char* where;
} mst_finding;
typedef struct mst_full_finding {
    mst_finding finding;
    const char* story;
    const char* scenario;
    uint32_t end_line;
    uint32_t end_column;
} mst_full_finding;
typedef struct mst_lint_def {
    uint32_t size;
    mst_bool strict;
    const mst_file* context;
    const char* const* allow;
    const char* const* ignore;
    uint32_t context_count;
    uint32_t allow_count;
    uint32_t ignore_count;
    uint32_t padding;
} mst_lint_def;
typedef struct mst_recorder_def {
    uint32_t size;
    uint32_t trace_capacity;
    double interval;
    double score_interval;
    uint64_t max_bytes;
    const char* title;
} mst_recorder_def;
typedef struct mst_wall {
    mst_vec3 from;
    mst_vec3 to;
} mst_wall;
mst_status mst_lint_def_init(mst_lint_def* def, size_t size);
mst_status mst_lint_rules(mst_lint_rule* out, size_t capacity, size_t* count);
mst_status mst_library_lint(const mst_library* library, const mst_file* files, size_t file_count,
                                    const mst_lint_def* def, mst_finding* out, size_t capacity, size_t* count);
mst_status mst_library_lint_fully(const mst_library* library, const mst_file* files, size_t file_count,
                                          const mst_lint_def* def, mst_full_finding* out, size_t capacity,
                                          size_t* count);
mst_status mst_recorder_def_init(mst_recorder_def* def, size_t size);
mst_status mst_recorder_create(const mst_recorder_def* def, mst_recorder** out);
mst_status mst_recorder_destroy(mst_recorder* recorder);
mst_status mst_recorder_set_map(mst_recorder* recorder, const char* const* rows, size_t row_count,
                                        float tile_size, const mst_vec3* origin, const float* light,
                                        size_t light_count);
mst_status mst_recorder_set_walls(mst_recorder* recorder, const mst_wall* walls, size_t count, float height);
mst_status mst_recorder_set_label(mst_recorder* recorder, mst_agent agent, const char* text);
mst_status mst_recorder_add_note(mst_recorder* recorder, const char* text, mst_agent agent);
mst_status mst_recorder_sample(mst_recorder* recorder, mst_world* world);
mst_status mst_recorder_get_lost_records(mst_recorder* recorder, uint64_t* out);
mst_status mst_recorder_save(mst_recorder* recorder, void* out, size_t capacity, size_t* size);
mst_status mst_recorder_save_file(mst_recorder* recorder, const char* path);
typedef struct mst_monitor_def {
    uint32_t size;
    uint32_t full_detail_agents;
    uint64_t max_bytes;
    const char* title;
} mst_monitor_def;
mst_status mst_monitor_def_init(mst_monitor_def* def, size_t size);
mst_status mst_monitor_create(const mst_monitor_def* def, mst_monitor** out);
mst_status mst_monitor_destroy(mst_monitor* monitor);
mst_status mst_monitor_serve(mst_monitor* monitor, mst_world* world, mst_bool* should_tick);
mst_status mst_monitor_get_reloads(mst_monitor* monitor, uint64_t* out);
mst_status mst_monitor_set_map(mst_monitor* monitor, const char* const* rows, size_t row_count, float tile_size,
                                       const mst_vec3* origin, const float* light, size_t light_count);
mst_status mst_monitor_set_walls(mst_monitor* monitor, const mst_wall* walls, size_t count, float height);
mst_status mst_monitor_add_note(mst_monitor* monitor, const char* text, mst_agent agent);
mst_status mst_monitor_request(mst_monitor* monitor, const void* json, size_t size, uint64_t* ticket);
mst_status mst_monitor_take_reply(mst_monitor* monitor, uint64_t ticket, const char** json);
mst_status mst_monitor_withdraw(mst_monitor* monitor, uint64_t ticket, mst_bool* is_withdrawn);
mst_status mst_monitor_read(mst_monitor* monitor, uint64_t* cursor, const void** bytes, size_t* size);
typedef struct mst_context_info {
    mst_agent self;
    uint64_t key;
    double time;
    double dt;
    double alert_level;
    mst_vec3 up;
    float units_per_metre;
    uint32_t alert_index;
    uint32_t padding;
} mst_context_info;
typedef struct mst_observation {
    uint64_t key;
    double alert_level;
    mst_vec3 position;
    mst_vec3 facing;
    uint32_t stance;
    mst_bool is_seen;
} mst_observation;
typedef struct mst_path {
    double metres;
    mst_vec3 end;
    mst_bool is_reachable;
    mst_bool is_known;
    uint32_t padding;
} mst_path;
mst_status mst_context_get_info(mst_context* context, mst_context_info* out, size_t out_size);
mst_status mst_context_get_memory(mst_context* context, mst_memory* out);
mst_status mst_context_observe(mst_context* context, mst_agent agent, mst_observation* out, size_t out_size);
mst_status mst_context_has_tag(mst_context* context, mst_agent agent, const char* tag, mst_bool* out);
mst_status mst_context_get_value(mst_context* context, mst_agent agent, const char* name, float* out);
mst_status mst_context_set_tag(mst_context* context, const char* tag, mst_bool present);
mst_status mst_context_set_value(mst_context* context, const char* name, float number);
mst_status mst_context_get_tuning(mst_context* context, const char* key, double* out);
mst_status mst_context_random(mst_context* context, double* out);
mst_status mst_context_text(mst_context* context, mst_symbol symbol, const char** out);
mst_status mst_context_heading(mst_context* context, double degrees, mst_vec3* out);
mst_status mst_context_route(mst_context* context, mst_vec3* out, size_t capacity, size_t* count);
mst_status mst_context_waypoint(mst_context* context, mst_waypoint* out, mst_bool* found);
mst_status mst_context_pass_waypoint(mst_context* context);
mst_status mst_context_ask_path(mst_context* context, const mst_vec3* place);
mst_status mst_context_path_to(mst_context* context, const mst_vec3* place, mst_path* out, size_t out_size);
mst_status mst_context_give_up(mst_context* context, const mst_vec3* place, double seconds);
mst_status mst_context_get_awareness(mst_context* context, mst_agent target, float* out);
mst_status mst_context_scale_senses(mst_context* context, float sight, float hearing);
mst_status mst_context_neighbors(mst_context* context, const char* tag, uint32_t stance, mst_agent* out,
                                         size_t capacity, size_t* count);
mst_status mst_context_nearest_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out);
mst_status mst_context_random_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out);
mst_status mst_context_nearest_seen(mst_context* context, mst_agent* out);
mst_status mst_context_neighbors_with(mst_context* context, const char* const* tags, size_t tag_count,
                                              const char* const* without_tags, size_t without_count, uint32_t stance,
                                              mst_agent* out, size_t capacity, size_t* count);
mst_status mst_context_recall(mst_context* context, const char* entry, mst_recollection* out);
mst_status mst_context_remember(mst_context* context, const char* entry, mst_agent agent,
                                        const mst_vec3* position);
mst_status mst_context_get_world_value(mst_context* context, const char* name, double* out);
mst_status mst_context_set_world_value(mst_context* context, const char* name, double number);
mst_status mst_context_add_world_value(mst_context* context, const char* name, double amount);
mst_status mst_context_get_relation(mst_context* context, mst_agent other, const char* name, float* out);
mst_status mst_context_set_relation(mst_context* context, mst_agent other, const char* name, float number);
mst_status mst_context_set_stance_towards(mst_context* context, mst_agent other, uint32_t stance);
mst_status mst_context_claims_on(mst_context* context, mst_agent target, const char* purpose, uint32_t* out);
mst_status mst_context_holds_claim(mst_context* context, mst_agent target, const char* purpose, mst_bool* out);
mst_status mst_context_get_alert_threshold(mst_context* context, uint32_t rung, double* out);
mst_status mst_context_set_alert_level(mst_context* context, double level);
mst_status mst_context_raise_alert_to(mst_context* context, double level);
mst_status mst_context_add_alert(mst_context* context, double amount, mst_agent source);
mst_status mst_context_hold_alert(mst_context* context, double seconds);
mst_status mst_context_set_enemy(mst_context* context, mst_agent enemy);
mst_status mst_context_set_alert_cause(mst_context* context, const char* kind, const mst_vec3* position,
                                               float weight);
mst_status mst_context_react(mst_context* context, const mst_stimulus* stimulus);
mst_status mst_context_reply(mst_context* context, mst_symbol message);
mst_status mst_context_post(mst_context* context, mst_agent to, const char* message,
                                    const mst_payload* payload);
mst_status mst_context_send_priority(mst_context* context, mst_agent to, const char* message,
                                             const mst_payload* payload);
mst_status mst_context_broadcast(mst_context* context, const char* message, float range, uint32_t audience,
                                         const mst_payload* payload);
mst_status mst_context_raise_alarm(mst_context* context, float range, double share);
mst_status mst_context_make_sound(mst_context* context, float loudness, const char* kind);
mst_status mst_context_command(mst_context* context, const char* name, const mst_arguments* arguments);
mst_status mst_context_spawn(mst_context* context, const char* archetype, const mst_vec3* position);
mst_status mst_context_remove(mst_context* context, mst_agent agent);
mst_status mst_context_fail(mst_context* context, const char* reason);
typedef struct mst_task_options {
    uint32_t size;
    mst_bool keep;
    double timeout;
} mst_task_options;
mst_status mst_task_options_init(mst_task_options* options, size_t size);
mst_context* mst_state_base(mst_state_context* state);
mst_status mst_state_get_payload(mst_state_context* state, mst_message* out);
mst_status mst_state_get_time_in_state(mst_state_context* state, double* out);
mst_status mst_state_check_alert_level(mst_state_context* state, mst_bool check);
mst_status mst_state_push(mst_state_context* state, const char* name, const mst_payload* payload);
mst_status mst_state_switch(mst_state_context* state, const char* name, const mst_payload* payload);
mst_status mst_state_supervise(mst_state_context* state, const char* name, const mst_payload* payload);
mst_status mst_state_end(mst_state_context* state, const char* outcome, const mst_payload* payload);
mst_status mst_state_claim(mst_state_context* state, mst_agent target, const char* purpose, float score);
mst_status mst_state_release_claims(mst_state_context* state, mst_agent target, const char* purpose);
mst_status mst_state_push_task(mst_state_context* state, const char* lane, const char* name,
                                       const mst_arguments* arguments, const mst_task_options* options, mst_task* out);
mst_status mst_state_queue_task(mst_state_context* state, const char* lane, const char* name,
                                        const mst_arguments* arguments, const mst_task_options* options, mst_task* out);
mst_status mst_state_switch_task(mst_state_context* state, const char* lane, const char* name,
                                         const mst_arguments* arguments, const mst_task_options* options,
                                         mst_task* out);
mst_status mst_state_clear_tasks(mst_state_context* state, const char* lane);
mst_status mst_state_front_task(mst_state_context* state, const char* lane, mst_symbol* out);
mst_context* mst_task_base(mst_task_context* task);
mst_status mst_task_get_id(mst_task_context* task, mst_task* out);
mst_status mst_task_get_arguments(mst_task_context* task, mst_arguments* out);
mst_status mst_task_get_elapsed(mst_task_context* task, double* out);
typedef struct mst_sandbox mst_sandbox;
typedef struct mst_sandbox_snapshot mst_sandbox_snapshot;
enum { MST_PACE_WALK = 0, MST_PACE_RUN = 1, MST_PACE_SNEAK = 2 };
enum { MST_ACTION_NONE = 0, MST_ACTION_CLIMB = 1, MST_ACTION_HIDE = 2, MST_ACTION_DOUSE = 3, MST_ACTION_KNOCK_OUT = 4 };
typedef struct mst_sandbox_def {
    uint32_t size;
    uint32_t threads;
    uint64_t seed;
    const char* name;
    const mst_recorder_def* record;
    mst_bool narrate;
    uint32_t padding;
} mst_sandbox_def;
typedef struct mst_scene_info {
    const char* name;
    const char* description;
    double seconds;
    double tick_length;
    float tile_size;
    float storey_height;
    uint32_t floors;
    uint32_t padding;
} mst_scene_info;
typedef struct mst_actor {
    mst_agent agent;
    const char* name;
    size_t name_length;
} mst_actor;
typedef struct mst_actor_status {
    mst_bool is_steered;
    mst_bool is_hidden;
    uint32_t hits_taken;
    uint32_t health;
    uint32_t at_hand;
    uint32_t padding;
} mst_actor_status;
typedef struct mst_sandbox_summary {
    double seconds;
    uint64_t hash;
    uint64_t catches;
    uint64_t departures;
    uint64_t faults;
    uint64_t hits;
    uint64_t spottings;
    uint64_t tasks_failed;
    uint64_t tasks_succeeded;
    uint64_t unknown_rows;
    uint64_t warnings;
} mst_sandbox_summary;
typedef struct mst_story_line {
    double time;
    const char* text;
    const char* where;
    const char* const* actors;
    size_t actor_count;
    mst_bool is_problem;
    uint32_t padding;
} mst_story_line;
mst_status mst_sandbox_def_init(mst_sandbox_def* def, size_t size);
mst_status mst_sandbox_create(const mst_library* library, const mst_sandbox_def* def, mst_sandbox** out);
mst_status mst_sandbox_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                                const mst_sandbox_def* def, mst_sandbox** out);
mst_status mst_sandbox_destroy(mst_sandbox* sandbox);
mst_status mst_sandbox_lint(const mst_library* library, const mst_file* files, size_t file_count,
                                    const mst_lint_def* def, mst_full_finding* out, size_t capacity, size_t* count);
mst_status mst_sandbox_get_world(mst_sandbox* sandbox, mst_world** out);
mst_status mst_sandbox_get_scene(mst_sandbox* sandbox, mst_scene_info* out, size_t out_size);
mst_status mst_sandbox_tiles(mst_sandbox* sandbox, uint32_t floor, char* out, size_t capacity, size_t* size);
mst_status mst_sandbox_get_walking_distance(mst_sandbox* sandbox, const mst_vec3* from, const mst_vec3* to,
                                                    float* out);
mst_status mst_sandbox_actors(mst_sandbox* sandbox, mst_actor* out, size_t capacity, size_t* count);
mst_status mst_sandbox_step(mst_sandbox* sandbox);
mst_status mst_sandbox_run(mst_sandbox* sandbox, double seconds);
mst_status mst_sandbox_commands(mst_sandbox* sandbox, mst_command* out, size_t capacity, size_t* count);
mst_status mst_sandbox_serve(mst_sandbox* sandbox, mst_monitor* monitor, mst_bool* should_step);
mst_status mst_sandbox_steer(mst_sandbox* sandbox, mst_agent agent, const mst_vec3* direction, uint32_t pace);
mst_status mst_sandbox_interact(mst_sandbox* sandbox, mst_agent agent, uint32_t* out);
mst_status mst_sandbox_stop_steering(mst_sandbox* sandbox, mst_agent agent);
mst_status mst_sandbox_get_status(mst_sandbox* sandbox, mst_agent agent, mst_actor_status* out,
                                          size_t out_size);
mst_status mst_sandbox_get_summary(mst_sandbox* sandbox, mst_sandbox_summary* out, size_t out_size);
mst_status mst_sandbox_state_times(mst_sandbox* sandbox, mst_named_number* out, size_t capacity, size_t* count);
mst_status mst_sandbox_activity_times(mst_sandbox* sandbox, mst_named_number* out, size_t capacity,
                                              size_t* count);
mst_status mst_sandbox_story(mst_sandbox* sandbox, mst_story_line* out, size_t capacity, size_t* count);
mst_status mst_sandbox_recording(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size);
mst_status mst_sandbox_save(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size);
mst_status mst_sandbox_save_file(mst_sandbox* sandbox, const char* path);
mst_status mst_sandbox_snapshot_create(mst_sandbox_snapshot** out);
mst_status mst_sandbox_snapshot_destroy(mst_sandbox_snapshot* snapshot);
mst_status mst_sandbox_take_snapshot(mst_sandbox* sandbox, mst_sandbox_snapshot* into);
mst_status mst_sandbox_restore(mst_sandbox* sandbox, const mst_sandbox_snapshot* from);
]])

return ffi.load(os.getenv("MINDSTACK_LIBRARY") or "mindstack")
