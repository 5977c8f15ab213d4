#include "host.h"

#include <stdio.h>
#include <string.h>

enum { ROOM = 4096 };

mst_library* library;
mst_world* world;
static char noted[ROOM];

static void append(char* list, const char* item) {
    const size_t used = strlen(list);
    snprintf(list + used, ROOM - used, "%s%s", used == 0 ? "" : ", ", item);
}

void begin(const char* sections) {
    char source[ROOM];
    mst_file file = {"story.plist", source, 0};
    file.byte_count = (uint64_t)snprintf(source, sizeof source, "{ mindstack = 1; %s }", sections);
    noted[0] = '\0';
    OK(mst_library_create(&library));
    OK(mst_library_load_memory(library, &file, 1));
}

void start(void) { OK(mst_world_create(library, NULL, NULL, &world)); }

mst_host_def default_host(void) {
    mst_host_def host;
    OK(mst_host_def_init(&host, sizeof host));
    return host;
}

void start_with(const mst_host_def* host) { OK(mst_world_create(library, NULL, host, &world)); }

void finish(void) {
    EXPECT_TEXT(events(), "");
    OK(mst_world_destroy(world));
    OK(mst_library_destroy(library));
    world = NULL;
}

static void on_enter(void* name, void* self, mst_state_context* state) { note(name, "enter", ""); }
static void on_suspend(void* name, void* self, mst_state_context* state) { note(name, "suspend", ""); }
static void on_leave(void* name, void* self, mst_state_context* state) { note(name, "exit", ""); }
static void on_resume(void* name, void* self, mst_state_context* state, mst_symbol outcome) {
    note(name, "resume", text(outcome));
}

mst_state_def noting_state(const char* name) {
    mst_state_def def;
    OK(mst_state_def_init(&def, sizeof def));
    def.user = (void*)name;
    def.enter = on_enter;
    def.suspend = on_suspend;
    def.resume = on_resume;
    def.exit = on_leave;
    return def;
}

void add_state(const mst_state_def* def) { OK(mst_library_add_state(library, def->user, def)); }

mst_agent spawn_at(const char* archetype, float x, const char* tag) {
    const mst_vec3 position = {x, 0, 0};
    mst_agent agent = 0;
    mst_spawn_def def;
    OK(mst_spawn_def_init(&def, sizeof def));
    def.positions = &position;
    def.tags = &tag;
    def.tag_count = tag != NULL;
    OK(mst_world_spawn(world, archetype, &def, &agent, 1));
    return agent;
}

void move_to(mst_agent agent, float x) {
    const mst_vec3 position = {x, 0, 0};
    OK(mst_world_set_positions(world, &agent, 1, &position, 0));
}

void tell(mst_agent agent, const char* message) {
    mst_message sent = {0};
    OK(mst_world_symbol(world, message, &sent.name));
    OK(mst_world_send_priority(world, &agent, 1, &sent, 1));
}

void run(double seconds) {
    for (int tick = 0; tick < seconds * 8; ++tick) OK(mst_world_tick(world, 0.125));
}

const char* text(mst_symbol symbol) {
    const char* name = "";
    OK(mst_world_text(world, symbol, &name));
    return name;
}

void note(const char* who, const char* what, const char* detail) {
    char item[256];
    snprintf(item, sizeof item, "%s.%s%s%s", who, what, *detail == '\0' ? "" : " ", detail);
    append(noted, item);
}

const char* notes(void) {
    static char list[ROOM];
    memcpy(list, noted, ROOM);
    noted[0] = '\0';
    return list;
}

const char* events(void) {
    static char list[ROOM];
    mst_event rows[8];
    size_t count = 0;
    list[0] = '\0';
    OK(mst_world_drain_events(world, rows, 8, &count));
    for (size_t i = 0; i < count; ++i) append(list, rows[i].message);
    return list;
}

const char* stack(mst_agent agent) {
    static char list[ROOM];
    mst_state_info states[8];
    size_t count = 0;
    list[0] = '\0';
    OK(mst_world_stack(world, agent, states, 8, &count));
    for (size_t i = 0; i < count; ++i) append(list, text(states[i].name));
    return list;
}
