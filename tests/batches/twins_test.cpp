// Random Worlds, each played with batched and with plain callbacks.
#include <atomic>
#include <sstream>

#include "random_minds.hpp"

namespace {

constexpr std::size_t agent_count = 300;

/// What a command or the State `Graze` does for one agent.
struct Deed {
    Name reply;
    Payload payload;
    std::optional<float> value;
};

/// A game whose answers follow from all that an agent has been asked so far.
class Game : public Stage {
public:
    std::vector<std::uint64_t> histories = std::vector<std::uint64_t>(agent_count + 1); ///< By key.
    std::atomic<std::size_t> calls = 0, rows = 0;

    Game(const std::string& definitions, bool is_batched) {
        define(definitions);
        for (const char* name : {"ask", "bump", "tell", "tell:"}) {
            if (is_batched)
                library.add_batched_command(name, [this](AgentBatch& batch) { answer(batch); }, {.thread_safe = true});
            else
                library.add_command(name, [this](CommandContext& ctx) { answer(ctx); }, {.thread_safe = true});
        }
        library.add_command("alone", [this](CommandContext& ctx) { decide(ctx.row(), 0, 0); }, {.thread_safe = true});
        if (is_batched)
            library.add_batched_state("Graze", [this](AgentBatch& batch) { answer(batch); }, {.thread_safe = true});
        else
            library.add_state("Graze",
                              {sizeof(Graze), alignof(Graze), [this](void* room) { return new (room) Graze(*this); }},
                              {.thread_safe = true});
    }
    ~Game() { world.reset(); }

    void populate() {
        Random random{1};
        for (std::uint64_t key = 1; key <= agent_count; ++key)
            world->spawn("a" + std::to_string(key % RandomMinds::archetype_count),
                         {.position = {static_cast<float>(random.below(60)), static_cast<float>(random.below(60)), 0},
                          .key = key});
    }

    /// All that the host is told in a tick, in order.
    std::string play() {
        world->tick(0.125);
        std::ostringstream told;
        for (const Command& row : world->drain_commands())
            told << row.key << ' ' << text(row.name) << ' ' << static_cast<int>(row.kind) << ' ' << row.subject_key
                 << '\n';
        for (const TransitionInfo& row : world->drain_transitions()) told << row.key << ' ' << text(row.name) << '\n';
        // A batched State has a place in this file, and a cycle is named only from its last pause on.
        for (const Event& event : world->drain_events())
            told << event.key << ' ' << event.message.substr(0, event.message.find(',')) << '\n';
        return told.str();
    }

private:
    struct Graze final : State {
        Game& game;

        explicit Graze(Game& owner) : game(owner) {}
        void think(StateContext& ctx) override {
            const Command row{
                .key = ctx.key(ctx.self()), .name = Symbol::of("Graze"), .subject_key = ctx.key(ctx.payload().subject)};
            const Deed deed = game.decide(row, ctx.dt() + ctx.time_in_state(), ctx.value(ctx.self(), "n"));
            if (deed.value) ctx.set_value("n", *deed.value);
            if (deed.reply) ctx.end_state(deed.reply);
        }
    };

    Deed decide(const Command& row, double seconds, float value) {
        Random history{histories[row.key]};
        for (const std::uint64_t fact : {row.key, row.name.value, row.text.value, row.subject_key,
                                         static_cast<std::uint64_t>(1e6 * (row.number + seconds + value + 1000))})
            history = {history.next() ^ fact};
        histories[row.key] = history.next();
        const std::uint32_t draw = history.below(16);
        if (row.name == "Graze") return {.reply = draw < 4 ? "done" : draw == 4 ? "failed" : "", .value = value / 2};
        if (row.name == "bump") return {.value = static_cast<float>(draw % 5)};
        if (row.name != "ask" || draw > 6) return {};
        constexpr std::array<Name, 7> replies{"YES", "YES", "YES", "NO", "MAYBE", "OUCH", "unheard of"};
        return {replies.at(draw), {.subject = draw == 0 && row.key % 7 == 0 ? row.agent : AgentId::none}};
    }

    void answer(CommandContext& ctx) {
        // A callback that leaves its context alone runs without the Thinker.
        const Deed deed =
            ctx.row().name == "ask" ? decide(ctx.row(), 0, 0) : decide(ctx.row(), ctx.dt(), ctx.value(ctx.self(), "n"));
        if (deed.value) ctx.set_value("n", *deed.value);
        if (!deed.reply) return;
        deed.payload.empty() ? ctx.reply(deed.reply) : ctx.send_priority(ctx.self(), deed.reply, deed.payload);
    }

    void answer(AgentBatch& batch) {
        ++calls;
        rows += batch.size();
        std::vector<float> values(batch.size());
        batch.get_values("n", values);
        bool has_values = false;
        for (std::size_t row = 0; row < batch.size(); ++row) {
            const Deed deed = batch.name() == "ask"
                                  ? decide(batch.row(row), 0, 0)
                                  : decide(batch.row(row), batch.dt(row) + batch.time_in_state(row), values[row]);
            batch.reply(row, deed.reply, deed.payload);
            values[row] = deed.value.value_or(0);
            has_values = deed.value.has_value();
        }
        if (has_values) batch.set_values("n", values);
    }
};

/// More than that can be asked for with MINDSTACK_BATCH_SEEDS.
std::uint64_t seed_count() {
    const char* const asked = std::getenv("MINDSTACK_BATCH_SEEDS");
    return asked != nullptr ? std::stoull(asked) : 16;
}

} // namespace

// The plain twin is traced, and so takes every step of every think with the Thinker.
BOOST_AUTO_TEST_CASE(batches_change_neither_the_rows_of_any_agent_nor_the_hash) {
    std::size_t calls = 0, rows = 0;
    for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
        const std::string definitions = RandomMinds(seed).definitions();
        Settings settings{.seed = seed, .rules = seed % 4 == 3 ? Rules::oolite : Rules::standard};
        settings.step_budget = 40;
        if (seed % 3 == 2) settings.max_commands = 30;
        Game plain(definitions, false), untraced(definitions, false), batched(definitions, true);
        plain.start(settings, {.reports_transitions = true}).start_tracing(16);
        untraced.start(settings, {.reports_transitions = true});
        batched.start(settings, {.threads = seed % 2 == 0 ? 1U : 2U, .reports_transitions = true});
        if (seed % 5 == 4) batched.world->start_tracing(16);
        for (Game* game : {&plain, &untraced, &batched}) game->populate();
        for (int tick = 0; tick < 24; ++tick) {
            const std::string told = plain.play();
            for (Game* twin : {&untraced, &batched}) {
                BOOST_TEST_INFO_SCOPE("seed " << seed << ", tick " << tick << (twin == &batched ? ", batched" : ""));
                const std::string twin_was_told = twin->play();
                if (plain.world->state_hash() != twin->world->state_hash())
                    BOOST_FAIL("seed " << seed << ": " << plain.world->first_difference(*twin->world).value_or(""));
                BOOST_REQUIRE(plain.histories == twin->histories);
                BOOST_REQUIRE_EQUAL(told, twin_was_told);
            }
        }
        calls += batched.calls;
        rows += batched.rows;
    }
    // Otherwise the thinks would hardly ever have paused.
    BOOST_TEST(rows > 3 * calls / 2);
    BOOST_TEST_MESSAGE(rows << " rows in " << calls << " calls");
}
