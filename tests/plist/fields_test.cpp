#include <boost/test/unit_test.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>
import mindstack.core;
import mindstack.plist;

using namespace mindstack;
using namespace mindstack::plist;

namespace {

/// What `use` finds wrong with `{ key = text; }`, as "column: message".
template <class Use>
std::string findings(std::string_view text, Use use) {
    const Value root = read(cat("{key=", text, ";}"), "t").root;
    Diagnostics found;
    use(Fields(root, "the rat", found, {"key"}));
    std::string all;
    for (const Diagnostic& finding : found.all()) all += cat(finding.column, ": ", finding.message);
    return all;
}

std::string number_findings(std::string_view text, Range range) {
    return findings(text, [&](const Fields& fields) { fields.number("key", 0, range); });
}

} // namespace

BOOST_AUTO_TEST_CASE(fields_read_alike_from_strings_and_typed_values) {
    for (const char* text :
         {"{size = 2.5; on = YES; name = rat; tags = (a, b); at = (1, 2, -3); mode = slow; more = {x=y;};}",
          R"({"size": 2.5, "on": true, "name": "rat", "tags": ["a", "b"], "at": [1, 2.0, -3],
                                 "mode": "slow", "more": {"x": "y"}})"}) {
        const Value root = read(text, "t").root;
        Diagnostics found;
        const Fields fields(root, "the rat", found, {"size", "on", "name", "tags", "at", "mode", "more"});
        BOOST_TEST(fields.require("size"));
        BOOST_TEST(fields.real("size", 0, positive) == 2.5F);
        BOOST_TEST(fields.flag("on", false));
        BOOST_TEST(fields.name("name").name == "rat");
        BOOST_TEST(fields.names("name").size() == 1U);
        BOOST_TEST(fields.names("tags").at(1).name == "b");
        BOOST_TEST(fields.items("tags").size() == 2U);
        BOOST_TEST((fields.vector("at", {}) == Vec3{1, 2, -3}));
        BOOST_TEST(fields.choice("mode", {"fast", "slow"}) == 1U);
        BOOST_TEST(fields.entries("more").front().key == "x");
        BOOST_TEST(found.all().empty());
    }
}

BOOST_AUTO_TEST_CASE(absent_keys_give_their_fallbacks) {
    BOOST_TEST(findings("x", [](const Fields& fields) {
                   BOOST_TEST(fields.number("other", 7) == 7);
                   BOOST_TEST(fields.flag("other", true));
                   BOOST_TEST(!fields.name("other"));
                   BOOST_TEST(fields.names("other").empty());
                   BOOST_TEST((fields.vector("other", {1, 2, 3}) == Vec3{1, 2, 3}));
                   BOOST_TEST(fields.choice("other", {"a", "b"}) == 0U);
                   BOOST_TEST((fields.items("other").empty() && fields.entries("other").empty()));
                   BOOST_TEST(fields.where("other").column == 1U);
                   BOOST_TEST(fields.where("key").column == 6U);
                   BOOST_TEST(!fields.require("other"));
               }) == "1: the rat needs the key 'other'");
}

BOOST_AUTO_TEST_CASE(numbers_are_held_to_their_range) {
    BOOST_TEST(number_findings("0", non_negative).empty());
    BOOST_TEST(number_findings("1", zero_to_one).empty());
    BOOST_TEST(number_findings("0", positive) == "6: 'key' must be a number above 0, not '0'");
    BOOST_TEST(number_findings("-1", non_negative) == "6: 'key' must be a number of at least 0, not '-1'");
    BOOST_TEST(number_findings("2", zero_to_one) == "6: 'key' must be a number from 0 to 1, not '2'");
    BOOST_TEST(number_findings("1.5", a_count).starts_with("6: 'key' must be a whole number from 0 to "));
    BOOST_TEST(number_findings("nan", {}) == "6: 'key' must be a number, not 'nan'");
    BOOST_TEST(number_findings("(1)", {}) == "6: 'key' must be a number, not an array");
    BOOST_TEST(number_findings("\"1,5\"", {}).ends_with("write decimals with a point, and no other separator"));
    BOOST_TEST(number_findings("1e31", {}).ends_with("numbers are limited to 1e30"));
}

BOOST_AUTO_TEST_CASE(a_wrong_value_is_reported_where_it_stands) {
    BOOST_TEST(findings("x; kye=y", [](const Fields&) {}) == "9: unknown key 'kye' in the rat; did you mean 'key'?");
    BOOST_TEST(findings("maybe", [](const Fields& fields) { fields.flag("key", true); }) ==
               "6: 'key' must be true or false, not 'maybe'");
    BOOST_TEST(findings("(a, {})", [](const Fields& fields) { fields.names("key"); }) ==
               "10: each of 'key' must be a name, not a dictionary");
    BOOST_TEST(findings("(1, 2)", [](const Fields& fields) { fields.vector("key", {}); }) ==
               "6: 'key' must be an array of three numbers, as in (1, 2, 0)");
    BOOST_TEST(findings("x", [](const Fields& fields) { fields.choice("key", {"fast", "slow"}); }) ==
               "6: 'key' cannot be 'x'; use one of: fast, slow");
    BOOST_TEST(findings("x", [](const Fields& fields) { fields.items("key"); }) ==
               "6: 'key' must be an array, not 'x'");
    BOOST_TEST(findings("()", [](const Fields& fields) { fields.entries("key"); }) ==
               "6: 'key' must be a dictionary, not an array");
}

BOOST_AUTO_TEST_CASE(an_overlay_merges_dictionaries_and_replaces_the_rest) {
    Value base = read("{a = {x = 1; y = 2;}; b = (1, 2); c = 3;}", "base").root;
    overlay(base, read("{a = {y = 5; z = 6;}; d = 7; b = (9); c = 4;}", "changes").root);
    BOOST_TEST(write(base, Format::openstep) ==
               write(read("{a = {x = 1; y = 5; z = 6;}; b = (9); c = 4; d = 7;}", "t").root, Format::openstep));
    BOOST_TEST(base.find("a")->find("y")->where.brief() == "changes:1");
}
