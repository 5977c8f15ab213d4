// The debugger's requests: who is let in, and what a Monitor makes of any bytes.
#include <nlohmann/json.hpp>

#include "../../capi/debugger/admission.hpp"
#include "targets.hpp"

import mindstack.std;
import mindstack.core;
import mindstack;

namespace fuzz {
namespace {

using namespace mindstack;

std::string_view take_line(std::string_view& text, char end = '\n') {
    const std::string_view line = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

void knock(std::string_view line) {
    constexpr std::string_view token = "5ecre7";
    const std::string_view whole = line;
    debugger::Knock knock{take_line(line, '\t'), take_line(line, '\t'), take_line(line, '\t')};
    knock.authorization = take_line(line, '\t');
    if (!line.empty()) knock.origin = line;
    if (debugger::admit(knock, 8000, token).route == debugger::Admission::Route::refused) return;
    require(whole.find(token) != std::string_view::npos, "only the token lets anyone in", whole);
    require(knock.host == "127.0.0.1:8000" || knock.host == "localhost:8000", "a foreign Host is refused", whole);
    require(!knock.origin || knock.origin == "http://127.0.0.1:8000" || knock.origin == "http://localhost:8000",
            "a foreign Origin is refused", whole);
}

World sample_world() {
    static const Library library = [] {
        Library made;
        made.load_text("sample.plist", R"({ mindstack = 1; vocabulary = { world_values = { hour = 6; }; };
            machines = { Sentry = { GLOBAL = { GO = ("setStateTo: WALK"); }; WALK = { GO = ("setStateTo: NOWHERE"); }; }; };
            brains = { Cook = { behaviours = { stir = { considerations = ({ input = heat; }); run = Cat; }; }; }; };
            trees = { Cat = { selector = ({ name = flee; if = "heat > 5"; wait = 1; }, { wait = 1; }); }; };
            archetypes = { cook = { ai_type = Cook; values = { heat = 0; }; }; }; })");
        return made;
    }();
    World world(library);
    for (const char* archetype : {"guard", "Sentry", "cook"}) world.spawn(archetype);
    world.spawn({}, {.position = {3, 0, 0}, .tags = {"Player"}});
    return world;
}

} // namespace

bool request(std::string_view input) {
    World world = sample_world();
    Monitor monitor({.full_detail_agents = input.size() % 2 == 0 ? 2U : 9U});
    monitor.request(R"({"do":"attach"})");
    std::uint64_t cursor = 0;
    while (!input.empty()) {
        const std::string_view line = take_line(input);
        knock(line);
        const std::vector<std::byte> before = world.save();
        const std::uint64_t ticket = monitor.request(line);
        const bool goes_on = monitor.serve(world);
        const std::string reply = monitor.take_reply(ticket).value_or("");
        require(nlohmann::json::accept(reply), "every request gets a reply in JSON", line);
        require(!reply.starts_with(R"({"error")") || world.save() == before, "a refusal changes nothing", line);
        if (goes_on) world.tick(0.25);
        monitor.read(cursor);
    }
    return true;
}

} // namespace fuzz
