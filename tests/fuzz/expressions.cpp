// The parser of expressions: a text is refused with its place, or else gives the same alone and in a batch.
#include "targets.hpp"

import mindstack.std;
import mindstack.core;
import mindstack;

namespace fuzz {
namespace {

using namespace mindstack;

/// Two agents, of which the first has something for every input to read.
World& sample_world() {
    static World world = [] {
        Library library;
        library.load_text("sample.plist", R"({ mindstack = 1;
            vocabulary = { world_values = { hour = 6; }; relations = (trust); claims = (sit); constants = { glum = 2; }; };
            archetypes = { a = { sight = { range = 9; }; blackboard = (food); values = { health = 30; }; }; }; })");
        World made(library);
        const AgentId first = made.spawn("a"), second = made.spawn("a", {.position = {3, 4, 0}, .tags = {"Big"}});
        made.set_enemy(first, second);
        made.remember(first, "food", second);
        made.set_relation(first, second, "trust", -1);
        made.claim(first, second, "sit");
        made.tick(1);
        return made;
    }();
    return world;
}

} // namespace

bool expression(std::string_view input) {
    World& world = sample_world();
    const std::vector<AgentId> agents = world.agents();
    const std::array targets{agents[1], AgentId::none};
    std::array<double, 2> together{};
    try {
        world.evaluate(agents, input, targets, together);
    } catch (const Error& refusal) {
        require(refusal.code() == ErrorCode::invalid_argument, "a mistake is refused as one", refusal.what());
        require(is_utf8(refusal.what()), "a message is UTF-8", refusal.what());
        require(!is_utf8(input) || (refusal.diagnostics().size() == 1 && refusal.diagnostics()[0].column > 0),
                "a refusal has a place", refusal.what());
        return true;
    }
    for (std::size_t row = 0; row < agents.size(); ++row) {
        const std::optional<double> alone = world.evaluate(agents[row], input, targets.at(row));
        require(alone ? *alone == together.at(row) : std::isnan(together.at(row)), "a batch changes no result", input);
    }
    return true;
}

} // namespace fuzz
