/* A small host in C99, which the stories share. */
#pragma once

#include <mindstack.h>

#ifdef __cplusplus
extern "C" {
#endif

/* These two report to the test framework, and return. */
void expect(int holds, const char* what, const char* file, int line);
void expect_text(const char* found, const char* wanted, const char* file, int line);
#define EXPECT(condition) expect((condition) != 0, #condition, __FILE__, __LINE__)
#define EXPECT_TEXT(found, wanted) expect_text(found, wanted, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == MST_OK)

extern mst_library* library;
extern mst_world* world;

/* Makes the library, with these sections of a definitions file. */
void begin(const char* sections);
void start(void);
mst_host_def default_host(void);
void start_with(const mst_host_def* host);
/* Expects that no event is waiting, and destroys the World and the library. */
void finish(void);

/* A State whose `user` is its name, and whose enter, suspend, resume and exit note themselves. */
mst_state_def noting_state(const char* name);
void add_state(const mst_state_def* def);
mst_agent spawn_at(const char* archetype, float x, const char* tag);
void move_to(mst_agent agent, float x);
void tell(mst_agent agent, const char* message);
void run(double seconds);

const char* text(mst_symbol symbol);
void note(const char* who, const char* what, const char* detail);
/* Each gives a list with commas, which lasts until its next call. The first two empty what they list. */
const char* notes(void);
const char* events(void);
const char* stack(mst_agent agent);

#define STORIES(X)                                                                                                     \
    X(states_push_switch_and_end)                                                                                      \
    X(a_state_with_hooks_of_its_own_is_saved)                                                                          \
    X(plain_states_roll_back_and_reload)                                                                               \
    X(tasks_run_in_c_and_on_the_host)                                                                                  \
    X(a_guard_climbs_and_steps_down)                                                                                   \
    X(a_guard_that_flees_ends_in_idle)                                                                                 \
    X(a_guard_with_no_enemy_stops_short_of_combat)                                                                     \
    X(the_host_answers_sight_queries)                                                                                  \
    X(a_callback_answers_a_machine_at_once)                                                                            \
    X(batches_are_answered_in_the_same_think)                                                                          \
    X(a_batch_that_fails_changes_nothing)                                                                              \
    X(a_user_pointer_is_released_once)                                                                                 \
    X(a_brain_scores_a_host_input)                                                                                     \
    X(neighbors_are_listed)                                                                                            \
    X(columns_go_in_and_out_with_a_stride)                                                                             \
    X(an_older_struct_is_accepted)                                                                                     \
    X(errors_are_located)                                                                                              \
    X(a_stuck_agent_has_a_story)                                                                                       \
    X(files_are_read_again_and_forgotten)                                                                              \
    X(a_save_keeps_to_the_hosts_limits)                                                                                \
    X(a_world_reloads_from_another_library)                                                                            \
    X(an_engine_runs_the_jobs)                                                                                         \
    X(curves_convert_and_maths_need_no_handle)                                                                         \
    X(the_host_reads_and_writes_blackboards)                                                                           \
    X(a_state_uses_its_blackboard)                                                                                     \
    X(world_values_are_shared)                                                                                         \
    X(relations_and_stances_go_one_way)                                                                                \
    X(too_many_relations_refuse_the_whole_call)                                                                        \
    X(the_host_claims_for_any_agent)                                                                                   \
    X(states_claim_by_score)                                                                                           \
    X(the_host_evaluates_expressions)                                                                                  \
    X(a_condition_that_fails_is_traced)                                                                                \
    X(neighbors_are_filtered_by_several_tags)                                                                          \
    X(a_state_spawns_agents)                                                                                           \
    X(a_state_supervises_a_child)                                                                                      \
    X(the_host_reads_the_nodes_of_a_tree)                                                                              \
    X(the_host_sets_a_home)                                                                                            \
    X(the_host_changes_archetypes)                                                                                     \
    X(states_and_tasks_follow_a_shift_of_the_origin)                                                                   \
    X(awareness_is_read_by_the_host_and_by_a_state)                                                                    \
    X(a_report_says_why_nothing_is_seen)                                                                               \
    X(senses_are_scaled)                                                                                               \
    X(a_hook_holds_the_alert_level)                                                                                    \
    X(a_callback_says_where_a_noise_came_from)                                                                         \
    X(queries_keep_to_their_budget)                                                                                    \
    X(waypoints_are_walked_there_and_back)                                                                             \
    X(paths_are_asked_for_and_given_up)                                                                                \
    X(task_rows_have_lanes_and_are_finished_together)                                                                  \
    X(transitions_are_drained)                                                                                         \
    X(a_host_of_the_first_release_gets_nothing_new)                                                                    \
    X(an_input_reads_its_world)                                                                                        \
    X(inputs_read_on_several_threads)                                                                                  \
    X(an_input_reads_inside_evaluate_and_explain)
#define DECLARE(story) void story(void);
STORIES(DECLARE)

#ifdef __cplusplus
}
#endif
