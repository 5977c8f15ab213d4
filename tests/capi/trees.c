/* A story of a Tree that is read as data. */
#include <string.h>

#include "host.h"

void the_host_reads_the_nodes_of_a_tree(void) {
    mst_node_info all[8], running[8];
    mst_state_info top;
    size_t count;
    begin("trees = { Ogre = { selector = (\n"
          "    { name = flee; if = \"time < 0\"; cooldown = 20; task = \"movement runTo\"; },\n"
          "    { name = doze; parallel = ({ wait = 5; }, { tree = Snore; }); }); };\n"
          "  Snore = { task = \"action snore\"; }; };\n"
          "machines = { Still = { GLOBAL = {}; }; };");
    start();
    OK(mst_world_nodes(world, "Ogre", NULL, 0, &count));
    EXPECT(count == 6);
    OK(mst_world_nodes(world, "Ogre", all, 8, &count));
    EXPECT(all[0].parent == -1 && all[0].path == mst_symbol_of("Ogre") && all[0].name == 0 && all[0].text == 0);
    EXPECT(all[1].index == 1 && all[1].parent == 0 && all[1].name == mst_symbol_of("flee"));
    EXPECT_TEXT(text(all[1].state), "Ogre");
    EXPECT_TEXT(text(all[1].kind), "task");
    EXPECT_TEXT(text(all[1].text), "movement runTo");
    EXPECT_TEXT(text(all[1].decorators), "if time < 0; cooldown 20");
    EXPECT_TEXT(text(all[1].where), "story.plist:2");
    EXPECT_TEXT(text(all[5].path), "doze/tree Snore/task snore");
    OK(mst_world_nodes(world, "Still", running, 8, &count));
    EXPECT(count == 0);
    EXPECT(mst_world_nodes(world, "Ogr", running, 8, &count) == MST_INVALID_ARGUMENT);
    EXPECT(strstr(mst_last_error(), "'Ogre'") != NULL);

    const mst_agent ogre = spawn_at("Ogre", 0, NULL);
    OK(mst_world_running_nodes(world, ogre, running, 8, &count));
    EXPECT(count == 0);
    run(0.125);
    EXPECT(mst_world_running_nodes(world, ogre, running, 4, &count) == MST_SHORT_BUFFER && count == 5);
    OK(mst_world_running_nodes(world, ogre, running, 8, &count));
    EXPECT(count == 5 && memcmp(&running[0], &all[0], sizeof all[0]) == 0);
    EXPECT(memcmp(&running[1], &all[2], 4 * sizeof all[0]) == 0);
    OK(mst_world_get_top_states(world, &ogre, 1, &top, 0));
    EXPECT(top.kind == MST_STATE_TREE && top.activity == mst_symbol_of("doze"));
    OK(mst_world_running_nodes(world, spawn_at("Still", 0, NULL), running, 8, &count));
    EXPECT(count == 0);
    finish();
}
