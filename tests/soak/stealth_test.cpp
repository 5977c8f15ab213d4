#include <algorithm>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "heap.hpp"
#include "support/browser.hpp"

import mindstack;
import mindstack.debugger;

using namespace mindstack;

namespace {

constexpr std::size_t stretch = is_sanitized ? 800 : 20'000; // Ticks of a tenth of a second.
constexpr std::size_t rooms = 8;
constexpr float room_size = 16, room_spacing = 100;

Library stealth_kit() {
    Library library;
    library.load_kit("stealth");
    return library;
}

/// Rooms of the stealth kit's people, which stream out and in while a browser watches. No key or label repeats.
class Level {
public:
    std::size_t imports = 0, events = 0, streamed_bytes = 0, replies = 0, running_nodes = 0;
    std::map<std::string, std::size_t> states, purposes;

    Level() {
        for (std::size_t room = 0; room < rooms; ++room)
            for (const char* role : {"guard", "guard", "guard", "guard", "archer", "civilian", "player", "HidingPlace",
                                     "HidingPlace", "Exit"})
                spawn(role, room);
        ask(R"({"do": "attach"})");
    }

    /// Gives the most memory that was in use between two ticks.
    std::size_t play() {
        std::size_t peak = 0;
        for (std::size_t tick = 1; tick <= stretch; ++tick) {
            step();
            if (tick % 10 == 0) watch();
            if (tick % 25 == 0) meddle();
            if (tick % 100 == 0) stream();
            peak = std::max(peak, bytes_in_use());
        }
        return peak;
    }

private:
    static std::size_t room_at(Vec3 place) {
        return static_cast<std::size_t>(std::max(0.0F, place.x + room_spacing / 2) / room_spacing);
    }
    Vec3 place_in(std::size_t room) {
        const auto side = [&] { return static_cast<float>(random_.fraction()) * room_size; };
        return {static_cast<float>(room) * room_spacing + side(), side(), 0};
    }
    AgentId anyone() {
        const std::vector<AgentId> agents = world_.agents();
        return agents[random_.below(static_cast<std::uint32_t>(agents.size()))];
    }

    void spawn(const std::string& role, std::size_t room) {
        const bool is_thing = role == "HidingPlace" || role == "Exit";
        Spawn def{.position = place_in(room), .key = ++keys_};
        if (is_thing) def.tags = {role};
        if (role == "guard") def.route = {place_in(room), place_in(room)};
        world_.set_label(world_.spawn(is_thing ? "" : role, def), role + ' ' + std::to_string(keys_));
    }

    void step() {
        BOOST_REQUIRE(debugger_.serve(world_));
        world_.tick(0.1);
        world_.drain_commands();
        for (const Command& task : world_.open_host_tasks()) {
            if (random_.below(12) != 0) continue;
            const bool fails = random_.below(10) == 0, moves = task.name == "walkTo" || task.name == "runTo";
            if (moves && !fails && room_at(task.position) == room_at(world_.position(task.agent)))
                world_.set_position(task.agent, task.position);
            world_.finish_task(task.task, fails ? TaskOutcome::failed : TaskOutcome::succeeded);
        }
        for (const TransitionInfo& row : world_.drain_transitions()) ++states[std::string(world_.text(row.name))];
        events += world_.drain_events().size();
    }

    /// The thief shows himself or hides in the dark, and others are knocked out, or leave and are replaced.
    void meddle() {
        const AgentId agent = anyone();
        const std::size_t room = room_at(world_.position(agent));
        const std::string label = world_.label(agent), role = label.substr(0, label.find(' '));
        if (role == "player") {
            world_.set_position(agent, place_in(room));
            world_.set_light(agent, random_.below(3) == 0 ? 1.0F : 0.0F);
            return;
        }
        switch (random_.below(4)) {
        case 0: return world_.send_priority(agent, "KNOCKED_OUT");
        case 1: return world_.make_sound(place_in(room), 60, AgentId::none, "sound", IncidentId{++keys_});
        default: world_.remove(agent); spawn(role, room);
        }
    }

    void stream() {
        std::vector<AgentId> leaving = world_.agents();
        const std::size_t room = room_at(world_.position(anyone()));
        std::erase_if(leaving, [&](AgentId agent) { return room_at(world_.position(agent)) != room; });
        away_.push_back(world_.export_agents(leaving));
        world_.remove(leaving);
        if (away_.size() < 3) return;
        imports += world_.import_agents(away_.front()).size();
        away_.pop_front();
    }

    void watch() {
        const AgentId agent = anyone();
        const std::string id = std::to_string(static_cast<std::uint64_t>(agent));
        ask(R"({"do": "follow", "agents": [")" + id + R"("]})");
        ask(R"({"do": "why", "agent": ")" + id + R"("})");
        streamed_bytes += browser_.read_stream().size();
        running_nodes += world_.running_nodes(agent).size();
        for (const AgentId holder : world_.agents())
            for (const ClaimInfo& claim : world_.claims(holder)) ++purposes[std::string(world_.text(claim.purpose))];
    }

    void ask(const std::string& request) {
        const std::uint64_t ticket = debugger_.request(request);
        debugger_.serve(world_);
        const std::string reply = debugger_.take_reply(ticket).value_or(R"({"error": "no reply"})");
        BOOST_REQUIRE_MESSAGE(reply.find(R"("error":)") == std::string::npos, reply);
        ++replies;
    }

    // The stream's own limit is reached well within the first stretch.
    Debugger debugger_{0, {.max_bytes = 256 << 10, .full_detail_agents = 20}};
    Browser browser_{debugger_.address()};
    World world_{stealth_kit(),
                 {},
                 {.give_answers = [](std::span<const Query>, std::span<QueryAnswer>) {},
                  .query_budget = 100,
                  .reports_transitions = true}};
    Random random_{5};
    std::uint64_t keys_ = 0;
    std::deque<std::vector<std::byte>> away_;
};

} // namespace

BOOST_AUTO_TEST_CASE(memory_stays_flat_while_a_stealth_level_streams_under_the_debugger) {
    // The stream's buffers vary by about half of this. It is 13 bytes for each tick of a stretch.
    constexpr std::size_t slack = 256 << 10;
    Level level;
    // The debugger's trace takes this long to reach its capacity.
    for (int left = 2; left > 0; --left) level.play();
    check_that_memory_stays_flat(slack, [&] { return level.play(); });
    BOOST_TEST_MESSAGE(level.imports << " agents streamed in, " << level.replies << " requests, "
                                     << level.streamed_bytes << " bytes watched");
    for (const char* state : {"Suspicious", "Searching", "AgitatedSearching", "Combat", "Unconscious"})
        BOOST_TEST(level.states[state] > 0U, state);
    BOOST_TEST(level.purposes["melee"] > 0U);
    BOOST_TEST(level.purposes.size() > 1U);
    BOOST_TEST(level.running_nodes > 0U);
    BOOST_TEST(level.imports > 0U);
    BOOST_TEST(level.streamed_bytes > 256U << 10);
    BOOST_TEST(level.events == 0U);
}
