#include <stdexcept>

#include "heap.hpp"
#include "support/crowd.hpp"

namespace {

constexpr std::size_t stretch = is_sanitized ? 50'000 : 2'500'000;

constexpr const char* worker = R"({ GLOBAL = { UPDATE = (work); ORDER = ("setAITo: trip.plist"); }; })";
constexpr const char* trip = R"({ GLOBAL = { ENTER = ("pushTask: movement fetch"); UPDATE = (work, exitAI); }; })";

/// Many cheap workers, whose thinks are the ones counted, and a crowd that uses every feature. Keys, incidents and the
/// text of faults never repeat.
class Game {
public:
    std::size_t thinks = 0, failures = 0, faults = 0, spawns = 0, saves = 0, reloads = 0;

    Game() : world_(make_library(), {.update_interval = 0.05, .buffered_queries = true}), host_(world_, 3, 60) {
        for (AgentId& agent : workers_) agent = hire();
        world_.start_tracing(1000, std::span(workers_).first(100));
    }

    /// Gives the most memory that was in use between two ticks. A load rebuilds the World, and so hides what it leaks.
    std::size_t play(std::size_t more_thinks, bool loads) {
        std::size_t peak = 0;
        for (const std::size_t end = thinks + more_thinks; thinks < end;) {
            step();
            if (++ticks_ % 20 == 0) save(loads);
            peak = std::max(peak, bytes_in_use());
        }
        return peak;
    }

private:
    const Library& make_library() {
        library_.load_text("worker.plist", worker);
        library_.load_text("trip.plist", trip);
        library_.add_command("work", [this](CommandContext&) {
            if (++thinks % 250 == 0) throw std::runtime_error("jam number " + std::to_string(++failures));
        });
        return library_;
    }

    AgentId hire() { return world_.spawn("worker", {.position = {-100, 0, 0}, .key = ++spawns}); }

    void step() {
        for (int turn = 0; turn < 60; ++turn) {
            AgentId& agent = workers_.at(host_.random.below(workers_.size()));
            world_.remove(agent);
            agent = hire();
            world_.post(agent, "ORDER", {.incident = IncidentId{spawns}});
        }
        world_.make_sound(host_.place(), 50, AgentId::none, "sound", IncidentId{spawns});
        for (const Command& row : world_.drain_commands())
            if (row.kind == CommandKind::task_start && host_.random.below(2) == 0) world_.finish_task(row.task);
        for (const Query& query : world_.drain_queries()) world_.answer_queries(std::array{query.id}, std::array{1.0F});
        const std::vector<AgentId> crowd = world_.agents_around({}, 50);
        for (int turn = 0; turn < 8; ++turn) {
            const auto pick = [&] { return crowd[host_.random.below(static_cast<std::uint32_t>(crowd.size()))]; };
            const AgentId agent = pick(), other = pick();
            if (world_.is_alive(agent) && world_.is_alive(other)) host_.meddle(world_, agent, other);
        }
        world_.tick(0.1);
        for (const Event& event : world_.drain_events()) faults += contains(event.message, "jam number") ? 1 : 0;
    }

    void save(bool loads) {
        const std::vector<std::byte> bytes = world_.save();
        ++saves;
        if (!loads) return;
        world_.load_in_place(bytes);
        library_.load_text("worker.plist", worker);
        world_.reload();
        ++reloads;
    }

    Library library_ = crowd_library();
    World world_;
    Meddler host_;
    std::array<AgentId, 4000> workers_{};
    std::size_t ticks_ = 0;
};

} // namespace

BOOST_AUTO_TEST_CASE(memory_stays_flat_over_ten_million_thinks) {
    // The crowd's own ups and downs. It is 3 bytes for each agent that a stretch spawns, and 13 for each fault.
    constexpr std::size_t slack = 128 << 10;
    Game game;
    game.play(stretch, true); // The crowd's memories and the trace fill up.
    for (const bool loads : {true, false})
        check_that_memory_stays_flat(slack, [&] { return game.play(stretch, loads); });
    BOOST_TEST_MESSAGE(game.thinks << " thinks, " << game.spawns << " spawns, " << game.faults << " faults, "
                                   << game.saves << " saves, " << game.reloads << " reloads");
    BOOST_TEST(game.faults == game.failures);
    BOOST_TEST(game.reloads > 0U);
}
