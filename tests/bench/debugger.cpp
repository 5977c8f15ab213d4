// What the live debugger adds to a frame of 1,000 kit guards. Twins of one game take turns, each with another debugger.
#include "frame_host.hpp"
#include "support/browser.hpp"

#include <sys/resource.h>

#include <atomic>
#include <list>
#include <memory>
#include <numeric>
#include <random>
#include <thread>

namespace {

using bench::Game;
using bench::ticks_a_second;
constexpr auto check = bench::Stage::check;

struct Twin {
    Game game{Game::Cast::kit, 1'000};
    std::unique_ptr<mst_debugger, decltype(&mst_debugger_stop)> debugger{nullptr, mst_debugger_stop};
    std::vector<double> seconds; ///< Of each turn.
    long waits = 0;              ///< How often the game's thread has had to sleep in its turns.

    /// Gives the address.
    std::string start_debugger() {
        mst_debugger* made = nullptr;
        const char* address = nullptr;
        check(mst_debugger_start(0, nullptr, &made));
        debugger.reset(made);
        game.use(made);
        check(mst_debugger_get_address(made, &address));
        return address;
    }
    void take_turn() {
        rusage before{}, after{};
        getrusage(RUSAGE_THREAD, &before);
        const std::vector<double> frames = game.play(ticks_a_second);
        getrusage(RUSAGE_THREAD, &after);
        seconds.push_back(std::reduce(frames.begin(), frames.end()));
        waits += after.ru_nvcsw - before.ru_nvcsw;
    }
    std::uint64_t hash() const {
        std::uint64_t hash = 0;
        check(mst_world_state_hash(game.stage().world(), &hash));
        return hash;
    }
};

/// Reads the stream as the page does. It follows three guards, and then makes one more request.
class Reader {
public:
    std::atomic<std::size_t> bytes = 0;

    Reader(const std::string& address, const Game& game, const std::string& request) {
        std::string follow = R"({"do":"follow","agents":[)";
        for (const std::size_t guard : {0, 1, 2})
            follow += std::to_string(game.guard(guard)) + (guard == 2 ? "]}" : ",");
        thread_ = std::jthread([=, this](const std::stop_token& stop) {
            Browser browser(address);
            if (browser.post(follow).status != 200 || browser.post(request).status != 200) return;
            while (!stop.stop_requested()) bytes += browser.read_stream().size();
        });
    }

private:
    std::jthread thread_;
};

void debugger(bench::Report& report) {
    constexpr int warming = 8, turns = 60;
    std::array<Twin, 6> twins;
    auto& [plain, idle, watched, stalled, breaking, whole] = twins;
    idle.start_debugger();
    const Reader reader(watched.start_debugger(), watched.game, R"({"do":"names"})");
    const Reader waiting(breaking.start_debugger(), breaking.game, R"({"do":"break","on":"message","name":"NEVER"})");
    const Reader of_all(whole.start_debugger(), whole.game, R"({"do":"follow","agents":[],"all":true})");
    const std::string stalled_address = stalled.start_debugger();
    std::list<Browser> stalled_tabs;
    std::array<std::size_t, 6> order{0, 1, 2, 3, 4, 5};
    std::mt19937 random;
    for (int turn = 0; turn < warming + turns; ++turn) {
        // Each tab asks for more than its socket holds, and reads none of it. New ones keep the debugger attached.
        if (turn % 4 == 0) {
            const Browser& tab = stalled_tabs.emplace_back(stalled_address);
            for (int asked = 0; asked < 64; ++asked)
                tab.send(Browser::message("GET /stream?from=0", tab.credentials()));
        }
        // A twin that always followed the costliest would always find the caches cold.
        std::ranges::shuffle(order, random);
        for (const std::size_t at : order) {
            Twin& twin = twins.at(at);
            if (turn == warming) twin.seconds.clear();
            twin.take_turn();
        }
    }
    for (const Twin& twin : twins) bench::require(twin.hash() == plain.hash(), "a debugger has changed the run");
    bench::require(reader.bytes > 1'000'000 && waiting.bytes > 1'000'000 && of_all.bytes > reader.bytes,
                   "the browsers have not read the stream");

    // Sums of ten seconds of the game, so that the dearer frames count too.
    const auto added = [&](const Twin& twin) {
        constexpr std::ptrdiff_t span = 10;
        std::vector<double> ratios;
        for (std::ptrdiff_t first = 0; first + span <= turns; ++first) {
            const auto sum = [&](const Twin& it) {
                return std::reduce(it.seconds.begin() + first, it.seconds.begin() + first + span);
            };
            ratios.push_back(sum(twin) / sum(plain));
        }
        return 100 * (bench::median(ratios) - 1);
    };
    report.add("debugger_idle", added(idle), "%",
               "what a debugger with no browser adds to a frame of 1,000 kit guards");
    constexpr std::size_t calls = 100'000;
    const auto serve_often = [&] {
        mst_bool should_tick = 0;
        for (std::size_t call = 0; call < calls; ++call)
            check(mst_debugger_serve(twins[1].debugger.get(), twins[1].game.stage().world(), &should_tick));
    };
    report.add("debugger_idle_ns", bench::race({{serve_often}}).nanoseconds(0, calls), "ns",
               "its one call in that frame");
    report.add("debugger_watched", added(watched), "%",
               "the same with a browser that reads, and follows three of them");
    report.add("debugger_stalled", added(stalled), "%", "the same with browsers that have stopped reading");
    report.add("debugger_stalled_waits", static_cast<double>(stalled.waits), "times",
               "the game's thread slept in those frames");
    report.add("debugger_breaking", added(breaking), "%",
               "the same with a browser that has a breakpoint on a message to any agent");
    report.add("debugger_following_all", added(whole), "%", "the same with a browser that follows every agent in full");
    report.add("debugger_stream", static_cast<double>(reader.bytes) / (warming + turns) / 1000, "kB/s",
               "the stream of the browser that follows three");
}

const bench::Registrar registered("debugger", debugger);

} // namespace
