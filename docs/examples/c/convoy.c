/* 10,000 ships in 1,000 star systems, on the machines in ../ai. This program is their game engine.
 *
 *     gcc -std=c99 convoy.c $(pkg-config --cflags --libs mindstack) -o convoy && ./convoy ../ai
 */
#include <mindstack.h>

#include <stdio.h>
#include <stdlib.h>

enum { SYSTEMS = 1000, SHIPS = 10 * SYSTEMS, SECONDS = 30, TICKS_A_SECOND = 20, BATCH = 256 };
static const float SYSTEM_SPACING = 1000, STATION_X = 150, SPEED = 25; /* Metres, and metres a second. */

typedef struct Ship {
    uint64_t key; /* Its index plus 1. Every row about the ship carries it. */
    mst_vec3 position;
    float speed; /* Towards the station. */
} Ship;

/* The live ships come first in both arrays, so that one call moves them all. */
static Ship ships[SHIPS];
static mst_agent agents[SHIPS];
static size_t live;
static size_t place_of_key[SHIPS + 1];

static struct {
    int shots, fled, docked, destroyed, jumped, followed, events;
} tally;

static void check(mst_status status) {
    if (status == MST_OK) return;
    fprintf(stderr, "%s\n", mst_last_error());
    exit(2);
}

/* Two commands are callbacks, because they answer at once. The others wait as rows. */

static void fire(void* user, mst_context* context, const mst_command* row) {
    (void)user;
    ++tally.shots;
    check(mst_context_send_priority(context, row->subject, "ATTACKED", NULL));
}

static void call_escorts(void* user, mst_context* context, const mst_command* row) {
    mst_agent escorts[8];
    size_t count;
    (void)user, (void)row;
    check(mst_context_neighbors(context, "Escort", MST_STANCE_ANY, escorts, 8, &count));
    for (size_t i = 0; i < count; ++i) check(mst_context_send_priority(context, escorts[i], "FOLLOW_ME", NULL));
}

static void add_command(mst_library* library, const char* name, mst_command_fn run) {
    mst_command_def def;
    check(mst_command_def_init(&def, sizeof def));
    def.run = run;
    check(mst_library_add_command(library, name, &def));
}

static void spawn(mst_world* world, const char* archetype, size_t in_each_system) {
    const size_t first = live, count = in_each_system * SYSTEMS;
    mst_spawn_def def;
    for (size_t i = 0; i < count; ++i, ++live) {
        const mst_vec3 position = {0, SYSTEM_SPACING * (float)(i % SYSTEMS), 5 * (float)(live / SYSTEMS)};
        ships[live].key = live + 1;
        ships[live].position = position;
        place_of_key[live + 1] = live;
    }
    check(mst_spawn_def_init(&def, sizeof def));
    def.keys = &ships[first].key;
    def.positions = &ships[first].position;
    def.key_stride = def.position_stride = sizeof(Ship);
    check(mst_world_spawn(world, archetype, &def, &agents[first], count));
}

static void forget(size_t place) {
    --live;
    ships[place] = ships[live];
    agents[place] = agents[live];
    place_of_key[ships[place].key] = place;
}

static void carry_out(const mst_command* row) {
    const size_t place = place_of_key[row->key];
    if (row->kind == MST_COMMAND_REMOVED) {
        forget(place);
    } else if (row->name == mst_symbol_of("flyToStation")) {
        ships[place].speed = SPEED;
    } else if (row->name == mst_symbol_of("flyAway")) {
        ships[place].speed = -SPEED / 4;
        ++tally.fled;
    } else {
        tally.docked += row->name == mst_symbol_of("dock");
        tally.destroyed += row->name == mst_symbol_of("explode");
        tally.jumped += row->name == mst_symbol_of("jumpOut");
        tally.followed += row->name == mst_symbol_of("followLeader");
    }
}

static void run_frame(mst_world* world, const mst_message* arrived, float dt) {
    mst_command rows[BATCH];
    mst_event events[BATCH];
    size_t count;

    for (size_t i = 0; i < live; ++i) {
        ships[i].position.x += ships[i].speed * dt;
        if (ships[i].speed > 0 && ships[i].position.x >= STATION_X) {
            ships[i].speed = 0;
            check(mst_world_post(world, &agents[i], 1, arrived, 1));
        }
    }
    check(mst_world_set_positions(world, agents, live, &ships[0].position, sizeof(Ship)));
    check(mst_world_tick(world, dt));
    do {
        check(mst_world_drain_commands(world, rows, BATCH, &count));
        for (size_t i = 0; i < count; ++i) carry_out(&rows[i]);
    } while (count == BATCH);

    check(mst_world_drain_events(world, events, BATCH, &count));
    for (size_t i = 0; i < count; ++i, ++tally.events) fprintf(stderr, "%s\n", events[i].text);
}

int main(int argc, char** argv) {
    mst_library* library;
    mst_world* world;
    mst_settings_def settings;
    mst_message arrived = {0};
    uint64_t hash;

    check(mst_library_create(&library));
    check(mst_library_load(library, argc > 1 ? argv[1] : "../ai"));
    add_command(library, "fire", fire);
    add_command(library, "callEscorts", call_escorts);
    check(mst_settings_def_init(&settings, sizeof settings));
    settings.seed = 7;
    check(mst_world_create(library, &settings, NULL, &world));
    check(mst_world_symbol(world, "ARRIVED", &arrived.name));

    spawn(world, "trader", 4);
    spawn(world, "pirate", 2);
    spawn(world, "leader", 1);
    spawn(world, "escort", 3);
    printf("%d ships set out\n", (int)live);
    for (int tick = 0; tick < SECONDS * TICKS_A_SECOND; ++tick) run_frame(world, &arrived, 1.0F / TICKS_A_SECOND);

    check(mst_world_state_hash(world, &hash));
    printf("pirates fired %d shots, and traders fled %d times\n", tally.shots, tally.fled);
    printf("%d traders docked, and %d were destroyed\n", tally.docked, tally.destroyed);
    printf("%d leaders jumped out, and %d escorts followed\n", tally.jumped, tally.followed);
    printf("%d ships are left after %d seconds; state hash %016llx\n", (int)live, SECONDS, (unsigned long long)hash);

    check(mst_world_destroy(world));
    check(mst_library_destroy(library));
    return tally.events != 0;
}
