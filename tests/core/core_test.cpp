#include <array>
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>
import mindstack.core;

using namespace mindstack;

BOOST_AUTO_TEST_CASE(symbols_are_fnv1a) {
    BOOST_TEST(Symbol::of("foobar").value == 0x85944171f73967e8ULL);
    BOOST_TEST(Symbol::of("").value == 0U);
}

BOOST_AUTO_TEST_CASE(portable_maths_agrees_with_libm) {
    for (int step = -500; step <= 500; ++step) {
        const double angle = step * 1.7, radians = angle * pi / 180;
        BOOST_REQUIRE_SMALL(sin_degrees(angle) - std::sin(radians), 1e-12);
        BOOST_REQUIRE_SMALL(cos_degrees(angle) - std::cos(radians), 1e-12);
        const double y = 3 * std::sin(radians), x = 3 * std::cos(radians);
        BOOST_REQUIRE_SMALL(atan2_degrees(y, x) - std::atan2(y, x) * 180 / pi, 1e-12);
        BOOST_REQUIRE_SMALL(power_of_two(radians) / std::exp2(radians) - 1, 1e-12);
        BOOST_REQUIRE_SMALL(log_ten(std::exp2(radians)) - std::log10(std::exp2(radians)), 1e-12);
    }
}

BOOST_AUTO_TEST_CASE(an_index_map_agrees_with_a_standard_map) {
    IndexMap map;
    std::map<std::uint64_t, std::uint32_t> expected;
    Random random{1};
    for (std::uint32_t step = 0; step < 400; ++step) {
        const std::uint64_t key = 1 + random.below(300);
        map.set(key, step);
        expected[key] = step;
    }
    for (std::uint64_t key = 0; key <= 300; ++key)
        BOOST_TEST(map.find(key) == (expected.contains(key) ? expected[key] : no_index));
}

BOOST_AUTO_TEST_CASE(a_reader_trusts_no_length) {
    Writer out;
    out.write(std::uint32_t{1000}, 1.5);
    BOOST_CHECK_THROW(Reader(out.bytes()).read_text(), Error);
    BOOST_CHECK_THROW(Reader(out.bytes()).read_count(1), Error);
    Reader in(out.bytes());
    BOOST_TEST(in.next<std::uint32_t>() == 1000U);
    BOOST_TEST(in.next<double>() == 1.5);
    BOOST_CHECK_THROW(in.next<bool>(), Error);
}

BOOST_AUTO_TEST_CASE(a_diagnostic_shows_the_line_with_a_caret) {
    const Location where{std::make_shared<Source>(Source{"a.plist", "{\n\té = ;\n}"}), 2, 4};
    BOOST_TEST(diagnose(Severity::error, where, "why").to_string() == "a.plist:2:4: error: why\n     é = ;\n       ^");
}

BOOST_AUTO_TEST_CASE(only_a_near_name_is_suggested) {
    constexpr std::array<std::string_view, 2> names{"Home", "neighbor_radius"};
    BOOST_TEST(did_you_mean("Hmoe", names) == "; did you mean 'Home'?");
    BOOST_TEST(did_you_mean("neighbour_radius", names) == "; did you mean 'neighbor_radius'?");
    BOOST_TEST(did_you_mean("Away", names).empty());
}

BOOST_AUTO_TEST_CASE(a_third_of_a_name_may_be_wrong_at_either_end) {
    constexpr std::array<std::string_view, 1> name{"abcdefghijkl"};
    for (const char* near : {"ABCDEFGHIJKL", "wxyzabcdefghijkl", "abcdefghijklwxyz", "defghijkl", "abcdefghi",
                             "badcefghjilk", "cdefghijklxy", "xyabcdefghij"})
        BOOST_TEST(!did_you_mean(near, name).empty(), near);
    for (const char* far : {"vwxyzabcdefghijkl", "efghijkl", "abcdefgh", "badcfeghjilk", "defghijklxyz", ""})
        BOOST_TEST(did_you_mean(far, name).empty(), far);
}

BOOST_AUTO_TEST_CASE(suggestions_are_rationed_across_the_parts_of_a_run) {
    constexpr std::array<std::string_view, 1> names{"Home"};
    Diagnostics whole;
    BOOST_TEST(whole.suggestions().afford(1'999'999));
    BOOST_TEST(!Diagnostics(whole.suggestions()).suggestions().among("Hmoe", names).empty());
    BOOST_TEST(whole.suggestions().among("Hmoe", names).empty());
}

BOOST_AUTO_TEST_CASE(overlong_and_cut_off_utf8_is_refused) {
    BOOST_TEST(is_utf8("é€😀"));
    for (const char* bad : {"\xe9", "\xc0\x80", "\xed\xa0\x80", "\xf0\x9f\x98"}) BOOST_TEST(!is_utf8(bad));
}

BOOST_AUTO_TEST_CASE(jobs_run_once_each_and_pass_on_a_failure) {
    Jobs jobs(3);
    std::vector<int> runs(100);
    for (int round = 0; round < 20; ++round) jobs.run(100, [&](std::uint32_t index) { ++runs[index]; });
    BOOST_TEST(runs == std::vector<int>(100, 20));
    BOOST_CHECK_THROW(jobs.run(8, [](std::uint32_t) { throw std::runtime_error("failed"); }), std::runtime_error);
}
