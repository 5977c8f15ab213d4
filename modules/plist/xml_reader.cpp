module;
#include <pugixml.hpp>
module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

/// Takes the reference at the front of `rest` and gives its character, or gives 0. Declared entities are never
/// expanded, so a file can neither blow up nor name another.
char32_t take_reference(std::string_view& rest) {
    constexpr std::array<std::pair<std::string_view, char32_t>, 5> named{
        {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}}};
    for (const auto& [name, code] : named) {
        if (!rest.starts_with(name)) continue;
        rest.remove_prefix(name.size());
        return code;
    }
    if (!rest.starts_with("&#")) return 0;
    const bool hex = rest.starts_with("&#x");
    rest.remove_prefix(hex ? 3 : 2);
    const char32_t code = take_digits(rest, 8, hex ? 16 : 10);
    if (!rest.starts_with(';') || code > 0x10ffff || is_surrogate(code)) return 0;
    rest.remove_prefix(1);
    return code;
}

/// Takes a character spelled \U00E9, as GNUstep writes and reads them in XML too.
bool take_gnustep_escape(std::string_view& rest, std::string& string) {
    std::string_view after = rest;
    std::u16string units;
    while (units.size() < 2 && after.starts_with("\\U")) {
        after.remove_prefix(2);
        const std::size_t before = after.size();
        units.push_back(static_cast<char16_t>(take_digits(after, 4, 16)));
        if (before - after.size() != 4) return false;
        if (!append_utf16(string, units)) continue;
        rest = after;
        return true;
    }
    return false;
}

class XmlReader {
public:
    XmlReader(Text& text, Faults faults) : text_(text), all_(text.all()), tree_(faults) {}

    Value read() {
        if (!all_.starts_with("<?"))
            text_.tolerate(text_.at(0), "XML that does not start with '<?xml'",
                           R"(make <?xml version="1.0" encoding="UTF-8"?> the very first thing)");
        parse();
        const pugi::xml_node root = only_element(document_);
        read_value(std::string_view(root.name()) == "plist" ? only_element(root) : root);
        return tree_.finish();
    }

private:
    void parse() {
        if (const std::size_t zero = all_.find('\0'); zero != nowhere)
            fail(text_.at(zero), text_.explain_character(zero));
        // pugixml builds its whole tree before ours counts anything. A value with its key has at most four tags.
        check_value_count(static_cast<std::size_t>(std::ranges::count(all_, '<')) / 5, {text_.at(0).source});
        if (const auto result = load(all_); !result) explain(result);
    }

    pugi::xml_parse_result load(std::string_view xml) {
        constexpr unsigned options = pugi::parse_cdata | pugi::parse_ws_pcdata | pugi::parse_fragment;
        return document_.load_buffer(xml.data(), xml.size(), options, pugi::encoding_utf8);
    }

    [[noreturn]] void explain(const pugi::xml_parse_result& result) {
        const std::size_t at = std::min(static_cast<std::size_t>(result.offset), all_.size());
        const std::size_t tag = std::min(all_.rfind('<', at), at);
        if (result.status == pugi::status_out_of_memory)
            fail({text_.at(0).source}, "there is not enough memory to read this XML", ErrorCode::limit);
        if (result.status == pugi::status_end_element_mismatch) explain_mismatch(at);
        if (result.status == pugi::status_bad_comment)
            fail(text_.at(std::min(all_.rfind("<!-", at), at)), "this comment is never closed; end it with '-->'");
        if (has_curly_quote(all_.substr(tag, all_.find('>', tag) - tag)))
            fail(text_.at(tag), std::string(curly_quote_advice));
        if (result.status == pugi::status_unrecognized_tag)
            fail(text_.at(tag), "this is not an XML tag; in text, write '<' as &lt;");
        fail(text_.at(at), cat("the XML is malformed: ", lowercase(result.description())));
    }

    /// pugixml does not say which element is open, so parse again up to the fault, with an element added there.
    [[noreturn]] void explain_mismatch(std::size_t at) {
        const bool at_end = !all_.substr(0, at).ends_with("</");
        const std::size_t tag = at_end ? all_.size() : at - 2;
        load(cat(all_.substr(0, tag), "<here/>"));
        pugi::xml_node added = document_;
        while (!added.last_child().empty()) added = added.last_child();
        const pugi::xml_node open = added.parent();
        if (open.type() != pugi::node_element) fail(text_.at(tag), "this end tag closes nothing; remove it");
        const std::string before = at_end ? "" : cat(" before the end tag on line ", text_.at(tag).line);
        fail(place_of(open),
             cat("this element is not closed", before, "; add ", quoted_briefly(cat("</", open.name(), '>'))));
    }

    static std::size_t offset_of(pugi::xml_node node) {
        const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
        return node.type() == pugi::node_element ? offset - 1 : offset;
    }
    Location place_of(pugi::xml_node node) { return text_.at(offset_of(node)); }

    /// `node` or the first element after it. Only blanks may lie between elements.
    pugi::xml_node element_from(pugi::xml_node node) {
        for (; !node.empty() && node.type() != pugi::node_element; node = node.next_sibling()) {
            const std::string_view stray = node.value();
            if (trimmed(stray).empty()) continue;
            const std::size_t at = offset_of(node) + stray.find_first_not_of(blanks);
            const bool invisible = trimmed(stray).starts_with("\u00a0");
            fail(text_.at(at), invisible ? text_.explain_character(at)
                                         : cat("the text ", quoted_briefly(trimmed(stray)),
                                               " belongs to no value; put it in <string> or <key>, or remove it"));
        }
        return node;
    }

    pugi::xml_node only_element(pugi::xml_node parent) {
        const pugi::xml_node first = element_from(parent.first_child());
        if (first.empty()) fail(place_of(parent), "the property list holds no value; add one, such as <dict/>");
        if (const pugi::xml_node second = element_from(first.next_sibling()))
            fail(place_of(second), "a property list holds one value, and this is a second; put both in a <dict>");
        return first;
    }

    std::string content_of(pugi::xml_node element) {
        std::string content;
        for (const pugi::xml_node part : element.children()) {
            if (part.type() == pugi::node_element)
                fail(place_of(part), cat('<', element.name(), "> can hold only text; write '<' as &lt;"));
            if (part.type() == pugi::node_cdata) {
                note_difference(offset_of(part),
                                "drops the text of a CDATA section; write it plainly, with &lt; and &amp;");
                content.append(part.value());
            } else {
                append_unescaped(content, part);
            }
        }
        return content;
    }

    void append_unescaped(std::string& content, pugi::xml_node part) {
        const std::string_view raw = part.value();
        for (std::string_view rest = raw; !rest.empty();) {
            if (rest[0] == '&') {
                const std::size_t at = offset_of(part) + raw.size() - rest.size();
                const char32_t code = take_reference(rest);
                if (code == 0)
                    fail(text_.at(at), "write '&' as &amp; here; the only references read are &amp; &lt; &gt; &quot; "
                                       "&apos; and characters by number, and entities are not expanded");
                if (code == '\\') note_escaped_backslash(at, rest);
                append_utf8(content, code);
            } else if (rest[0] != '\\' || !take_gnustep_escape(rest, content)) {
                content.push_back(rest[0]);
                rest.remove_prefix(1);
            }
        }
    }

    /// GNUstep expands references first, and then finds an escape where we keep the text.
    void note_escaped_backslash(std::size_t at, std::string_view rest) {
        const std::string escape = cat('\\', rest.substr(0, 5));
        std::string_view digits = rest.substr(std::min<std::size_t>(rest.size(), 1), 4);
        take_digits(digits, 4, 16);
        if (escape.size() == 6 && rest.starts_with('U') && digits.empty())
            note_difference(at, cat("reads this as the character ", escape,
                                    ", and Mindstack as that text; write the character itself"));
    }

    void note_difference(std::size_t at, std::string_view what) {
        constexpr std::size_t most_noted = 1000;
        if (text_.leniencies.size() < most_noted)
            text_.leniencies.push_back(
                diagnose(Severity::warning, text_.at(at), cat("GNUstep, and so Oolite, ", what)));
    }

    void read_value(pugi::xml_node element) {
        const std::string_view name = element.name();
        const Location where = place_of(element);
        if (name == "dict") return read_dictionary(element, where);
        if (name == "array") return read_array(element, where);
        if (name == "key") fail(where, "a <key> belongs in a <dict>, before its value");
        tree_.attempt(where, [&] { read_scalar(element, name, where); });
    }

    void read_scalar(pugi::xml_node element, std::string_view name, const Location& where) {
        if (name == "string") return tree_.scalar(Kind::string, content_of(element), where);
        if (name == "data") return tree_.scalar(Kind::data, from_base64(content_of(element), where), where);
        if (name == "true" || name == "false") {
            if (!trimmed(content_of(element)).empty())
                fail(where, "a boolean holds no text; write <true/> or <false/>");
            return tree_.scalar(Kind::boolean, std::string(name), where);
        }
        for (const auto& [tag, kind] :
             {std::pair{"integer", Kind::integer}, {"real", Kind::real}, {"date", Kind::date}})
            if (name == tag) return tree_.scalar(kind, normal_text(kind, content_of(element), where), where);
        constexpr std::array<std::string_view, 9> known{"dict", "array", "string", "integer", "real",
                                                        "true", "false", "date",   "data"};
        fail(where, cat("a property list has no element ", quoted_briefly(name), did_you_mean(name, known)));
    }

    void read_array(pugi::xml_node array, const Location& where) {
        tree_.open(Kind::array, where);
        for (auto item = element_from(array.first_child()); !item.empty(); item = element_from(item.next_sibling()))
            read_value(item);
        tree_.close();
    }

    void read_dictionary(pugi::xml_node dictionary, const Location& where) {
        tree_.open(Kind::dictionary, where);
        for (auto key = element_from(dictionary.first_child()); !key.empty();) {
            const Location key_place = place_of(key);
            if (std::string_view(key.name()) != "key") fail(key_place, "this needs a <key> before it");
            tree_.key(content_of(key), key_place);
            const pugi::xml_node value = element_from(key.next_sibling());
            if (value.empty() || std::string_view(value.name()) == "key") fail(key_place, "this key has no value");
            read_value(value);
            key = element_from(value.next_sibling());
        }
        tree_.close();
    }

    Text& text_;
    std::string_view all_;
    pugi::xml_document document_;
    Builder tree_;
};

} // namespace

Value read_xml(Text& text, Faults faults) { return XmlReader(text, faults).read(); }

} // namespace mindstack::plist
