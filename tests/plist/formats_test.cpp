#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <locale>
#include <map>
#include <string>
#include <string_view>
#include <vector>
import mindstack.core;
import mindstack.plist;

using namespace mindstack;
using namespace mindstack::plist;
using namespace std::string_literals;

namespace {

Value parse(std::string_view bytes) { return read(bytes, "t.plist").root; }

/// One line that shows a tree's kinds and text, independently of the writers.
std::string show(const Value& value) {
    constexpr std::string_view marks = "sirbxt";
    if (!value.is_array() && !value.is_dictionary())
        return cat(value.is_string() ? "" : marks.substr(static_cast<std::size_t>(value.kind), 1), '\'', value.text,
                   '\'');
    std::string inside;
    for (const Value& item : value.items) inside += cat(inside.empty() ? "" : " ", show(item));
    for (const Entry& entry : value.entries)
        inside += cat(inside.empty() ? "" : " ", entry.key, '=', show(entry.value));
    return value.is_array() ? cat('(', inside, ')') : cat('{', inside, '}');
}

std::string place(const Location& where) { return cat(where.line, ':', where.column); }

template <class Action>
Error error_of(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    return {ErrorCode::invalid_argument, "nothing was thrown"};
}

struct Refusal {
    std::string bytes;
    std::string place; ///< "line:column", or empty for the whole file.
    std::string cause;
};

void check_refusals(const std::vector<Refusal>& refusals, ErrorCode code = ErrorCode::definition) {
    for (const Refusal& refusal : refusals) {
        const Error error = error_of([&] { parse(refusal.bytes); });
        const std::string line = std::string(error.what()).substr(0, std::string_view(error.what()).find('\n'));
        BOOST_TEST_CONTEXT(refusal.cause << " <- " << line) {
            BOOST_TEST(line.starts_with(cat("t.plist", refusal.place.empty() ? "" : ":", refusal.place, ": error: ")));
            BOOST_TEST(line.find(refusal.cause) != std::string::npos);
            BOOST_TEST((error.code() == code));
        }
    }
}

std::string xml(std::string_view body) { return cat("<?xml version=\"1.0\"?><plist>\n", body, "\n</plist>\n"); }

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8})
            bytes.push_back(static_cast<char>(unit >> shift));
    return bytes;
}

std::string big_endian(std::uint64_t number, int size) {
    std::string bytes;
    while (size-- > 0) bytes.push_back(static_cast<char>(number >> (8 * size)));
    return bytes;
}

/// A binary plist of these objects, with the first as its root.
std::string binary(const std::vector<std::string>& objects, int reference_size = 1) {
    std::string bytes = "bplist00", table;
    for (const std::string& object : objects) {
        table += big_endian(bytes.size(), 4);
        bytes += object;
    }
    return cat(bytes, table, big_endian(4, 7), big_endian(reference_size, 1), big_endian(objects.size(), 8),
               big_endian(0, 8), big_endian(bytes.size(), 8));
}

std::string repeat(std::string_view text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

/// The probes spell each byte of their input as one character.
std::string to_latin1(std::string_view utf8) {
    std::string bytes;
    for (std::size_t at = 0; at < utf8.size(); ++at) {
        const auto lead = static_cast<unsigned char>(utf8[at]);
        bytes.push_back(static_cast<char>(lead < 0x80 ? lead : lead << 6 | (utf8[++at] & 0x3f)));
    }
    return bytes;
}

/// Makes a tree look as the probes record one: keys in no order, and other scalars as GNUstep describes them.
void as_recorded(Value& value) {
    if (!value.is_string() && !value.is_array() && !value.is_dictionary()) {
        std::string text = value.text == "true" ? "1" : value.text;
        if (value.kind == Kind::data) {
            text = "<";
            for (const char byte : value.text)
                text += {"0123456789abcdef"[byte >> 4 & 15], "0123456789abcdef"[byte & 15]};
            text += '>';
        }
        value = {.kind = Kind::dictionary, .entries = {{.key = "$nonString", .value = {.text = text}}}};
    }
    std::ranges::sort(value.entries, {}, &Entry::key);
    for (Value& item : value.items) as_recorded(item);
    for (Entry& entry : value.entries) as_recorded(entry.value);
}

const std::string every_kind =
    R"({ s = "a \"b\" \\ \\U00e9 <&]]>\r\n\t é😀"; "" = ""; " k " = " "; n = (<*I-3>, <*R1.5>,
    <*R2>, <*I18446744073709551615>, <*BY>, <*BN>); e = ((), {}, ""); d = { d = { d = ("//", "/*", "a:b"); }; }; })";

} // namespace

BOOST_AUTO_TEST_CASE(the_reader_agrees_with_gnustep) {
    // What GNUstep refuses and we read, each with one warning.
    const std::map<std::string, std::string> extra_forms{{"trail-semicolon", "{A=('x')}"},
                                                         {"cr-comment", "{A=('x')}"},
                                                         {"latin1-quoted", "{A=('é')}"},
                                                         {"bom", "{A=('x')}"},
                                                         {"utf16le", "{A=('x')}"},
                                                         {"utf16be", "{A=('x')}"},
                                                         {"xml-bom", "{}"},
                                                         {"xml-nodecl", "{}"},
                                                         {"xml-leading-space", "{}"}};
    const Value probes = parse(read_file(MINDSTACK_SOURCE_DIR "/tests/plist/probes.json"));
    BOOST_TEST(probes.find("cases")->entries.size() == 65U);
    for (const Entry& probe : probes.find("cases")->entries) {
        BOOST_TEST_INFO_SCOPE(probe.key);
        const std::string input = to_latin1(probe.value.find("input_latin1")->text);
        if (extra_forms.contains(probe.key)) {
            BOOST_TEST(probe.value.find("error") != nullptr);
            BOOST_TEST(show(parse(input)) == extra_forms.at(probe.key));
            BOOST_TEST(read(input, "t").leniencies.size() == 1U);
        } else if (probe.value.find("error") != nullptr) {
            BOOST_TEST((error_of([&] { parse(input); }).code() == ErrorCode::definition));
        } else {
            Document ours = read(input, "t");
            Value theirs = *probe.value.find("value");
            if (probe.key == "escapes") {
                // GNUstep loses a short numeric escape before the closing quote, and gives "a" for both.
                theirs.entries.at(0).value.items.at(8).text = "a!";
                theirs.entries.at(0).value.items.at(10).text = "aA";
            }
            as_recorded(ours.root);
            as_recorded(theirs);
            BOOST_TEST(show(ours.root) == show(theirs));
            BOOST_TEST(ours.leniencies.empty());
        }
    }
}

BOOST_AUTO_TEST_CASE(content_tells_the_formats_apart) {
    BOOST_TEST((read("// a = b; c = d;\n{\"a\": \"x=(y);\"}", "t.plist").format == Format::json));
    BOOST_TEST((read("{\"a\" = \"x:y\";}", "t.json").format == Format::openstep));
    BOOST_TEST((read("{a = (b:, c:, d:, e:, f:)}", "t").format == Format::openstep));
    BOOST_TEST((read("<dict/>", "t.json").format == Format::xml));
    BOOST_TEST((read("<0a0b>", "t.xml").format == Format::openstep));
    BOOST_TEST((read(binary({"\x09"}), "t.json").format == Format::binary));
    BOOST_TEST(show(read("12", "t.JSON").root) == "i'12'");
    BOOST_TEST(show(read("12", "t.plist").root) == "'12'");
    BOOST_TEST(read("[]", "t").leniencies.at(0).message.find("refuses JSON") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(keys_and_values_know_their_places) {
    const std::map<std::string, std::string> places{
        {"{ /* é */ \"é\" = x;\r\n\tb = (1,\r  22); }", "1:1 1:11 1:17 2:2 2:6 2:7 3:3"},
        {"{ /* é */ \"é\" : \"\\\"\",\r\n\t\"b\":[1,\r  true,], }", "1:1 1:11 1:17 2:2 2:6 2:7 3:3"},
        {"<dict><key>é</key><true/>\r\n <key>&lt;</key><array><string/>\r <real>1</real></array></dict>",
         "1:1 1:7 1:19 2:2 2:17 2:24 3:2"}};
    for (const auto& [text, expected] : places) {
        const Value root = parse(text);
        std::string found = place(root.where);
        for (const Entry& entry : root.entries) found += cat(' ', place(entry.where), ' ', place(entry.value.where));
        for (const Value& item : root.entries.at(1).value.items) found += cat(' ', place(item.where));
        BOOST_TEST(found == expected);
        BOOST_TEST(root.where.source->text.find('\r') == std::string::npos);
    }
    BOOST_TEST(error_of([] { parse("{\r\n  a = b\r\n  c = d;\r\n}"); }).what() ==
               "t.plist:2:8: error: a ';' is missing after this value\n      a = b\n           ^"s);
}

BOOST_AUTO_TEST_CASE(milestones_change_no_excerpt) {
    const Value items = parse('(' + repeat(repeat("\"é\", ", 700) + "\n\n\t" + repeat("a,\n", 700), 2) + ')');
    const auto unmarked = std::make_shared<const Source>(Source{"t.plist", items.where.source->text});
    BOOST_REQUIRE(items.where.source->milestones.size() > 8U);
    for (const Value& item : items.items)
        BOOST_REQUIRE_EQUAL(diagnose(Severity::note, item.where, "").excerpt,
                            diagnose(Severity::note, {unmarked, item.where.line, item.where.column}, "").excerpt);
}

BOOST_AUTO_TEST_CASE(the_last_of_a_repeated_key_wins) {
    for (const std::string& text :
         {"{a=x; b=y; a=w; a=z;}"s, R"({"a":"x","b":"y","a":"w","a":"z"})"s,
          xml("<dict><key>a</key><string>x</string><key>b</key><string>y</string><key>a</key><string>w</string>"
              "<key>a</key><string>z</string></dict>"),
          binary({"\xd4\1\2\1\1\3\4\5\6", "Qa", "Qb", "Qx", "Qy", "Qw", "Qz"})}) {
        const Value root = parse(text);
        BOOST_TEST(show(root) == "{b='y' a='z'}");
        BOOST_TEST(show({.kind = Kind::dictionary, .entries = root.shadowed}) == "{a='x' a='w'}");
    }
}

BOOST_AUTO_TEST_CASE(every_encoding_reads_alike) {
    for (const std::u16string text :
         {u"{a = \"é😀\";}", u"{\"a\": \"é😀\"}",
          u"<?xml version='1.0' encoding='UTF-16'?><dict><key>a</key><string>é😀</string></dict>"})
        for (const std::u16string mark : {u"", u"\ufeff"})
            for (const bool big : {false, true}) BOOST_TEST(show(parse(utf16(mark + text, big))) == "{a='é😀'}");
    BOOST_TEST(show(parse("[\"\x80 \x84Gru\xdf\x93 \xe9\"]")) == "('€ „Gruß“ é')");
    BOOST_TEST(show(parse("(\"é ü\", \"\xe9\")")) == "('é ü' 'é')");
    BOOST_TEST(show(parse(R"(("\UD83D\UDE00", "\351"))")) == "('😀' 'é')");
    for (const std::string& text : {"/* \xa9 \xa9 \xa9 */ (\"é\")"s, "[\"é\"] // \xa9 \xa9"s,
                                    xml("<!-- \xa9 \xa9 --><array><string>é</string></array>")}) {
        BOOST_TEST(show(parse(text)) == "('é')");
        BOOST_TEST(is_utf8(parse(text).where.source->text));
    }
    BOOST_TEST(read("(a,\n \"\xe9\")", "t").leniencies.at(0).line == 2U);
    check_refusals({{utf16(u"(a,\n\xd800)", true), "2:1", "half a character"},
                    {utf16(u"(a)", false) + "x", "1:4", "half a character"},
                    {"\xff\xfe\0\0(\0\0\0"s, "", "UTF-32"},
                    {"<?xml version='1.0' encoding='KOI8-R'?><string>\xe9</string>", "1:1", "'koi8-r'"},
                    {"{\\rtf1\\ansi", "1:1", "plain text"},
                    {"```json\n{\"a\": 1}\n```", "1:1", "Markdown"},
                    {"PK\3\4", "", "zip"}});
}

BOOST_AUTO_TEST_CASE(the_encoding_that_xml_declares_is_obeyed) {
    const auto declaring = [](std::string_view encoding, std::string_view text) {
        return cat("<?xml version='1.0' encoding='", encoding, "'?><string>", text, "</string>");
    };
    for (const char* encoding : {"ISO-8859-1", "iso_8859-1", "Latin-1", "windows-1252"}) {
        BOOST_TEST(parse(declaring(encoding, "\xc3\xa9")).text == "Ã©");
        BOOST_TEST(parse(declaring(encoding, "\xc9\xbb \xe9")).text == "É» é");
    }
    BOOST_TEST(read(declaring("latin1", "\xc3\xa9"), "t").remarks.size() == 1U);
    BOOST_TEST(read(declaring("latin1", "\xe9"), "t").remarks.empty());
    BOOST_TEST(read(declaring("latin1", "e"), "t").remarks.empty());
    BOOST_TEST(parse("\xef\xbb\xbf" + declaring("latin1", "é")).text == "é");
    BOOST_TEST(parse(declaring("UTF-8", "é")).text == "é");
}

BOOST_AUTO_TEST_CASE(a_json_file_that_is_only_null_is_no_text) {
    for (const char* text : {"null", "\xef\xbb\xbfnull\r\n", "/* none */ null // yet"})
        BOOST_TEST(std::string(error_of([&] { read(text, "t.JSON"); }).what()).find("null has no meaning") !=
                   std::string::npos);
    BOOST_TEST(show(read("\"null\"", "t.json").root) == "'null'");
    BOOST_TEST(show(parse("null")) == "'null'");
}

BOOST_AUTO_TEST_CASE(openstep_errors_name_the_cause) {
    check_refusals({{"{a = “x”;}", "1:6", "curly quote"},
                    {"{a = \x93x\x94;}", "1:6", "curly quote"},
                    {"{a = \"x”;}", "1:6", "curly quote"},
                    {"{a\u00a0= x;}", "1:3", "no-break space"},
                    {"{a = \u200bx;}", "1:6", "invisible"},
                    {"{a = –1;}", "1:6", "dash"},
                    {"{a = 1,5;}", "1:7", "with a point"},
                    {"{a = x b = y;}", "1:7", "';' is missing"},
                    {"{a = (x\n y);}", "1:8", "',' or ')' is missing"},
                    {"{a = (setStateTo: X);}", "1:7", "'setStateTo: X' has a space in it, so put it in double quotes"},
                    {"{LAUNCHED OKAY = ();}", "1:2", "'LAUNCHED OKAY' has a space"},
                    {"{a = x; \"b\": y; c = z;}", "1:12", "write '=' after a key"},
                    {"{a = [x];}", "1:6", "an array is written (a, b)"},
                    {"{a = \"x;\n}", "1:6", "string is never closed"},
                    {"{a = \"x;\n b = \"y\";}", "1:6", "runs on to line 2"},
                    {"{a = (\"x, \"y\");}", "1:7", "ends where another"},
                    {"{a = x\";}", "1:6", "opening '\"'"},
                    {"{a = x; /* b\n}", "1:9", "comment is never closed"},
                    {"{\n  a = {\n    b = c;\n  d = {};\n}", "1:1", "the one for line 2"},
                    {"{a = (x,\n", "1:6", "add the missing ')'"},
                    {"{a = (x\n}", "2:1", "bracket on line 1 is still open"},
                    {"a = b;", "1:1", "no outer braces"},
                    {"Hello there", "1:1", "not a property list"},
                    {"{a = x;\n<<<<<<< HEAD\n", "2:1", "merge conflict"},
                    {R"(("C:\Users"))", "1:5", "a backslash is"},
                    {R"(("\UD83D"))", "1:3", "surrogate"},
                    {"(<0a0>)", "1:2", "pairs of hex digits"},
                    {"(<*X>)", "1:2", "typed value"},
                    {"(a\0)"s, "1:3", "U+0000"}});
}

BOOST_AUTO_TEST_CASE(json_errors_name_the_cause) {
    check_refusals({{R"({"a": 1 "b": 2})", "1:8", "',' is missing after this JSON value"},
                    {R"({"a" = 1, "b": 2, "c": 3})", "1:5", "JSON needs ':'"},
                    {R"({"a": 1; "b": 2})", "1:8", "JSON needs ',' or '}'"},
                    {R"({"a": 1,5})", "1:8", "with a point"},
                    {R"({a: 1})", "1:2", "key in double quotes"},
                    {R"({'a': 1})", "1:2", "single quotes"},
                    {R"({“a”: 1})", "1:2", "curly quote"},
                    {"{\"a\":\u00a01}", "1:6", "no-break space"},
                    {"{\"a\": \"x,\n\"b\": 1}", "1:7", "not closed on its line"},
                    {R"(["x, "y"])", "1:2", "ends where another"},
                    {R"({"a": [1, 2)", "1:7", "add the missing ']'"},
                    {R"({"a": 1} {})", "1:10", "after the end"},
                    {"[1, /* 2]", "1:5", "comment is never closed"},
                    {"[1, # one\n2]", "1:5", "'#'"},
                    {"[1,,2]", "1:4", "needs a value"},
                    {"[,]", "1:2", "needs a value"},
                    {"[True]", "1:2", "lower case"},
                    {"[truex]", "1:2", "'truex'"},
                    {"[.5]", "1:2", "write a number"},
                    {"[01]", "1:2", "write a number"},
                    {"[1e999]", "1:2", "1e308"},
                    {"[null]", "1:2", "leave the entry out"},
                    {R"(["C:\dir"])", "1:5", "no such escape"},
                    {R"(["\ud83d"])", "1:2", "surrogate"},
                    {"[\"a\tb\"]", "1:4", "\\u0009"},
                    {"[1]\0 x"s, "1:4", "U+0000"}});
}

BOOST_AUTO_TEST_CASE(xml_errors_name_the_cause) {
    check_refusals({{xml("<string>a & b</string>"), "2:11", "&amp;"},
                    {xml("<string>&#0;</string>"), "2:9", "&amp;"},
                    {xml("<string>&#xD800;</string>"), "2:9", "&amp;"},
                    {xml("<string>a < b</string>"), "2:11", "&lt;"},
                    {xml("<string>a<b/></string>"), "2:10", "only text"},
                    {xml("<array><array><true/>\n</array>"), "2:1", "add '</array>'"},
                    {"<plist>\n<dict>\n", "2:1", "add '</dict>'"},
                    {"<plist>\n<dict>\n<key>a</key>", "2:1", "add '</dict>'"},
                    {"<dict/>\n</dict>\n", "2:1", "closes nothing"},
                    {xml("<!-- a"), "2:1", "comment is never closed"},
                    {"<plist version=“1.0”><dict/></plist>", "1:1", "curly quote"},
                    {xml("<real>1,5</real>"), "2:1", "with a point"},
                    {xml("<integer>1.5</integer>"), "2:1", "not a whole number"},
                    {xml("<date>2023-02-29T00:00:00Z</date>"), "2:1", "not a date"},
                    {xml("<data>a*</data>"), "2:1", "not base64"},
                    {xml("<true>no</true>"), "2:1", "holds no text"},
                    {xml("<strnig/>"), "2:1", "did you mean 'string'"},
                    {xml("<dict><key>a</key></dict>"), "2:7", "no value"},
                    {xml("<dict><true/></dict>"), "2:7", "needs a <key>"},
                    {xml("<array> x</array>"), "2:9", "belongs to no value"},
                    {xml("<array>\u00a0</array>"), "2:8", "no-break space"},
                    {"<dict/>x", "1:8", "belongs to no value"},
                    {xml("<true/><true/>"), "2:8", "second"},
                    {xml(""), "1:22", "holds no value"},
                    {"<!DOCTYPE plist [<!ENTITY a \"aa\"><!ENTITY b \"&a;&a;\">]>\n<string>&b;</string>", "2:9",
                     "entities are not expanded"}});
}

BOOST_AUTO_TEST_CASE(typed_values_have_one_spelling) {
    BOOST_TEST(show(parse(xml("<array><integer> +007 </integer><integer>0x1F</integer><real>.5</real><real>2</real>"
                              "<real>-Infinity</real><data>\n YW\n I=</data><date>2024-02-29T01:02:03Z</date>"
                              "<string>a<!-- b --><![CDATA[<&>]]>&#233;&#x1F600;</string></array>"))) ==
               "(i'7' i'31' r'0.5' r'2.0' r'-inf' x'ab' t'2024-02-29T01:02:03Z' 'a<&>é😀')");
    BOOST_TEST(show(parse("(<*D2002-01-01 00:30:00 +0100>, <61 62>, <[YWI=]>)")) ==
               "(t'2001-12-31T23:30:00Z' x'ab' x'ab')");
    BOOST_TEST(show(parse("[1.10, -0, 1e3, 123456789012345678901234567890]")) ==
               "(r'1.10' i'-0' r'1e3' i'123456789012345678901234567890')");
}

BOOST_AUTO_TEST_CASE(binary_plists_hold_every_kind) {
    const std::string bytes =
        binary({"\xaa\1\2\3\4\5\6\7\10\11\1", "\x10\xff", "\x13" + repeat("\xff", 8),
                "\x14" + big_endian(0, 8) + repeat("\xff", 8), "\x22\x3f\xc0\0\0"s, "\x08",
                "\x33" + big_endian(0xbff0000000000000, 8), "Bab", "\x63" + utf16(u"é😀", true), "\x5f\x10\2hi"});
    BOOST_TEST(
        show(parse(bytes)) ==
        "(i'255' i'-1' i'18446744073709551615' r'1.5' b'false' t'2000-12-31T23:59:59Z' x'ab' 'é😀' 'hi' i'255')");
    check_refusals({{binary({"\xa1\1", "\xa1\0"s}), "", "contains itself"},
                    {binary({"\xa1\7"}), "", "does not have"},
                    {binary({"\x5f\x13" + repeat("\xff", 8)}), "", "outside the file"},
                    {binary({"\xd1\1\1", "\x09"}), "", "key is not a string"},
                    {binary({"Q\xe9"}), "", "not valid Unicode"},
                    {binary({"\x80\1"}), "", "UID"},
                    {binary({"\x33" + repeat("\x7f", 8)}), "", "years 1 to 9999"},
                    {bytes.substr(0, bytes.size() - 9), "", "damaged"},
                    {"bplist15", "", "version"}});
}

BOOST_AUTO_TEST_CASE(a_damaged_file_is_read_or_refused_with_a_place) {
    const Value value = parse(every_kind);
    for (const std::string& whole : {every_kind, write(value, Format::json), write(value, Format::xml),
                                     binary({"\xd1\1\2", "Qa", "\xa2\3\1", "\x11\1\2"})}) {
        for (std::size_t at = 0; at < whole.size(); ++at) {
            for (const std::string& bytes :
                 {whole.substr(0, at), std::string(whole).erase(at, 1), std::string(whole).replace(at, 1, "\xe9")}) {
                try {
                    BOOST_REQUIRE(is_utf8(write(parse(bytes), Format::openstep)));
                } catch (const Error& error) {
                    BOOST_REQUIRE(is_utf8(error.what()));
                    BOOST_REQUIRE((error.diagnostics()[0].line > 0 || bytes.starts_with("bplist")));
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(limits_are_refused) {
    std::vector<std::string> doubling, deep;
    for (int next = 1; next < 100; ++next) doubling.push_back("\xa2" + repeat(big_endian(next, 1), 2));
    for (int next = 1; next < 1000; ++next) deep.push_back("\xa1" + big_endian(next, 2));
    doubling.emplace_back("\x09");
    deep.emplace_back("\x09");
    const std::string long_string = "\x5f\x12" + big_endian(1 << 20, 4) + std::string(1 << 20, 'x');
    check_refusals({{repeat("(", 100'000), "1:257", "256 deep"},
                    {repeat("[", 100'000), "1:257", "256 deep"},
                    {repeat("<array>", 10'000) + repeat("</array>", 10'000), "1:1793", "256 deep"},
                    {binary(deep, 2), "", "256 deep"},
                    {binary(doubling), "", "1000000 values"},
                    {binary({"\xaf\x10\x41" + repeat("\1", 65), long_string}), "", "64 MiB"},
                    {cat('(', std::string(max_values, ','), ')'), "1:1000001", "1000000 values"},
                    {std::string(max_file_bytes + 1, ' '), "", "64 MiB"}},
                   ErrorCode::limit);
    const Value deepest = parse(repeat("(", max_nesting) + repeat(")", max_nesting));
    for (const Format format : {Format::openstep, Format::xml, Format::json})
        BOOST_TEST(show(parse(write(deepest, format))) == show(deepest));
}

BOOST_AUTO_TEST_CASE(what_is_written_reads_back) {
    const Value typed = parse(every_kind);
    for (const Format format : {Format::xml, Format::json})
        BOOST_TEST(show(parse(write(typed, format))) == show(typed));
    Value strings = typed;
    for (Value& number : strings.entries.at(3).value.items) number.kind = Kind::string;
    BOOST_TEST(show(parse(write(typed, Format::openstep))) == show(strings));

    const Value data = parse("(<>, <00>, <00ff>, <00ff7f>)"), controls = parse(R"(("\000\001a\037"))");
    const Value dated = parse("(<*D1969-07-20 20:17:40 +0000>, <*Rnan>)");
    for (const Format format : {Format::xml, Format::openstep})
        BOOST_TEST(show(parse(write(data, format))) == show(data));
    for (const Format format : {Format::json, Format::openstep})
        BOOST_TEST(show(parse(write(controls, format))) == show(controls));
    BOOST_TEST(show(parse(write(dated, Format::xml))) == show(dated));

    const auto refused = [](const Value& value, Format format) {
        return std::string(error_of([&] { write(value, format); }).what());
    };
    BOOST_TEST(refused(data, Format::json).starts_with("t.plist:1:2: error: JSON cannot hold data"));
    BOOST_TEST(refused(dated, Format::json).starts_with("t.plist:1:33: error: JSON cannot hold the number nan"));
    BOOST_TEST(refused(controls, Format::xml).starts_with("t.plist:1:2: error: XML cannot hold a control"));
    BOOST_TEST(refused({.text = "\xe9"}, Format::json).starts_with("error: a string is not UTF-8"));
    BOOST_TEST(refused(data, Format::binary).starts_with("binary property lists are only read"));
}

BOOST_AUTO_TEST_CASE(what_is_written_is_laid_out_for_people) {
    const Value value = parse(R"({"A": {"B": ["go", "to: X"], "C": [{}]}, "n": 1.5})");
    BOOST_TEST(write(value, Format::openstep) ==
               "{\n    A = {\n        B = (go, \"to: X\");\n        C = (\n            {}\n        );\n    };\n"
               "    n = 1.5;\n}\n");
    BOOST_TEST(write(*value.find("A"), Format::json) ==
               "{\n    \"B\": [\"go\", \"to: X\"],\n    \"C\": [\n        {}\n    ]\n}\n");
    BOOST_TEST(write(parse("{a=(b);}"), Format::xml)
                   .ends_with("<dict>\n    <key>a</key>\n    <array>\n        <string>b</string>\n    </array>\n"
                              "</dict>\n</plist>\n"));
    BOOST_TEST(std::ranges::count(write(parse(cat('(', repeat("word,", 30), ')')), Format::openstep), '\n') == 32);
}

BOOST_AUTO_TEST_CASE(a_decimal_comma_in_the_locale_changes_nothing) {
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
    const std::string written = write(parse(xml("<array><real>.5</real></array>")), Format::json);
    const std::string shown = show(parse(written));
    std::locale::global(before);
    BOOST_TEST(written == "[0.5]\n");
    BOOST_TEST(shown == "(r'0.5')");
}

BOOST_AUTO_TEST_CASE(files_are_read_whole_or_refused) {
    const std::string path = "mes règles.PLIST", bytes = "a\r\n\0"s + std::string(40'000, 'b');
    std::ofstream(path, std::ios::binary) << bytes;
    BOOST_TEST((read_file(path, bytes.size()) == bytes));
    BOOST_TEST((error_of([&] { read_file(path, bytes.size() - 1); }).code() == ErrorCode::limit));
    BOOST_TEST((error_of([&] { read_file(path + '\0'); }).code() == ErrorCode::file));
    std::filesystem::remove(path);
    BOOST_TEST(std::string(error_of([&] { read_file(path); }).what()).starts_with(path + ": error: cannot read"));
    BOOST_TEST((error_of([] { read_file("."); }).code() == ErrorCode::file));
}
