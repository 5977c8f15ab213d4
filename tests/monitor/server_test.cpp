// The debugger over HTTP, while another thread plays. ./dev sanitize runs these under ThreadSanitizer too.
#include <atomic>
#include <chrono>
#include <list>
#include <thread>

#include "support/browser.hpp"

#include "panel.hpp"

import mindstack.debugger;

namespace {

using namespace std::chrono_literals;

/// A game on a thread of its own.
struct Game {
    Debugger debugger;
    World world{Library(), {}, {.threads = 2}};
    std::vector<AgentId> guards = std::vector<AgentId>(300);
    std::atomic<int> ticks = 0, frames = 0;
    std::atomic<bool> is_stuck = false;
    Browser browser{debugger.address()};
    std::jthread thread;

    Game() {
        std::vector<Vec3> places;
        for (float x = 0; places.size() < guards.size(); x += 5) places.push_back({x, 0, 0});
        world.spawn("guard", {}, guards, places);
        thread = std::jthread([this](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms), ++frames) {
                if (is_stuck || !debugger.serve(world)) continue;
                world.tick(0.05);
                world.drain_commands();
                debugger.add_note("a tick");
                ++ticks;
            }
        });
    }
    /// How many ticks the next frames have.
    int ticks_in(int count) {
        const auto wait = [&](int end) {
            while (frames < end) std::this_thread::sleep_for(1ms);
        };
        wait(frames + 2);
        const int before = ticks;
        wait(frames + count);
        return ticks - before;
    }
};

} // namespace

BOOST_AUTO_TEST_SUITE(server)

BOOST_FIXTURE_TEST_CASE(several_browsers_read_and_ask_while_the_game_plays, Game) {
    std::atomic<int> answers = 0;
    std::vector<std::jthread> tabs;
    tabs.reserve(3);
    for (const AgentId guard : std::span(guards).first(3))
        tabs.emplace_back([&, guard] {
            Browser tab(debugger.address());
            for (int round = 0; round < 10; ++round) {
                answers += tab.post(R"({"do":"follow","agents":[)" + id_of(guard) + "]}").status == 200;
                answers +=
                    tab.post(R"({"do":"set_alert_level","number":12,"agent":)" + id_of(guard) + '}').status == 200;
                answers += !tab.read_stream().empty();
            }
        });
    tabs.clear();
    BOOST_TEST(answers == 90);
    CHECK_SAYS(
        browser.exchange(Browser::message("GET /?token=" + browser.token, "Host: " + browser.host + "\r\n")).body,
        "connect-src 'self'");
    browser.post(R"({"do":"pause"})");
    BOOST_TEST(ticks_in(10) == 0);
    const int before = ticks;
    browser.post(R"({"do":"step","ticks":2})");
    ticks_in(10);
    BOOST_TEST(ticks == before + 2);
}

BOOST_FIXTURE_TEST_CASE(refuses_strangers_and_what_is_malformed, Game) {
    const std::string host = "Host: " + browser.host + "\r\n",
                      token = "Authorization: Bearer " + browser.token + "\r\n";
    const std::string pause = R"({"do":"pause"})", port = std::to_string(browser.port());
    const auto post = [&](const std::string& headers) { return Browser::message("POST /request", headers, pause); };
    const std::vector<std::pair<int, std::string>> cases{
        {401, post(host)},
        {401, post(host + "Authorization: Bearer " + std::string(32, '0') + "\r\n")},
        {401, Browser::message("POST /request?token=" + browser.token.substr(1), host, pause)},
        {401, Browser::message("GET /", host)},
        {401, Browser::message("GET /stream?from=0&token=", host)},
        {403, post(token)},
        {403, post("Host: game.example:" + port + "\r\n" + token)},
        {403, post("Host: 127.0.0.1.example:" + port + "\r\n" + token)},
        {403, post("Host: 127.0.0.1\r\n" + token)},
        {403, post(host + token + "Origin: http://game.example\r\n")},
        {403, post(host + token + "Origin: http://localhost:1\r\n")},
        {403, post(host + token + "Origin: null\r\n")},
        {403, post(host + token + "Origin: \r\n")},
        {400, post(host + host + token)},
        {400, "hello\r\n\r\n"},
        {400, Browser::message("GET /stream?from=-1", host + token)},
        {400, Browser::message("POST /request", host + token, "do=pause")},
        {404, Browser::message("GET /../README.md", host + token)},
        {405, Browser::message("GET /request", host + token, pause)},
        {413, Browser::message("POST /request", host + token, pause + std::string(1 << 20, ' '))},
        {413, "POST /request HTTP/1.1\r\n" + host + token + "Transfer-Encoding: chunked\r\n\r\n8000\r\n" + pause +
                  std::string(0x8000 - pause.size(), ' ') + "\r\n0\r\n\r\n"},
        {431, post(host + token + "Cookie: " + std::string(40000, 'a') + "\r\n")},
    };
    for (const auto& [status, request] : cases) {
        const Browser::Answer answer = Browser(debugger.address()).exchange(request);
        BOOST_TEST(answer.status == status, answer.status << " for " << request.substr(0, 200));
        BOOST_TEST(answer.body.starts_with(R"({"error":")"));
    }
    BOOST_TEST(ticks_in(5) > 0);
    const std::string own = "Host: localhost:" + port + "\r\nOrigin: http://localhost:" + port + "\r\n";
    BOOST_TEST(browser.exchange(post(own + token)).status == 200);
    BOOST_TEST(ticks_in(5) == 0);
}

BOOST_FIXTURE_TEST_CASE(silent_connections_keep_no_one_out, Game) {
    std::list<Browser> silent;
    for (int tab = 0; tab < 50; ++tab) silent.emplace_back(debugger.address()).send("GET / HT");
    BOOST_TEST(Browser(debugger.address()).post(R"({"do":"names"})").status == 200);
    BOOST_TEST(silent.front().receive().status == 0);
}

BOOST_AUTO_TEST_CASE(neither_side_waits_long_for_one_that_has_gone) {
    Game left, stuck;
    left.browser.post(R"({"do":"pause"})");
    BOOST_TEST(left.ticks_in(5) == 0);

    stuck.is_stuck = true;
    stuck.ticks_in(1);
    const Browser::Answer late = stuck.browser.post(R"({"do":"pause"})");
    BOOST_TEST(late.status == 503);
    stuck.is_stuck = false;
    BOOST_TEST(stuck.ticks_in(5) > 0);

    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (left.ticks_in(5) == 0) BOOST_REQUIRE(std::chrono::steady_clock::now() < deadline);
    BOOST_TEST(left.browser.read_stream().front() == 0);
}

BOOST_AUTO_TEST_CASE(a_taken_port_is_a_clear_error_and_is_free_again_after_a_stop) {
    Debugger first;
    Browser browser(first.address());
    World world{Library()};
    CHECK_REFUSES(Debugger{browser.port()}, "port " + std::to_string(browser.port()) + ": another program is using it");
    CHECK_REFUSES(Debugger{70000}, "from 1 to 65535");
    first.request(R"({"do":"attach"})");
    first.request(R"({"do":"pause"})");
    BOOST_TEST(!first.serve(world));
    first.stop();
    BOOST_TEST(first.serve(world));
    const Debugger second(browser.port());
    BOOST_TEST(second.address() != first.address());
}

BOOST_AUTO_TEST_SUITE_END()
