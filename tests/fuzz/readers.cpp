// The four readers: a file is refused with a located message, or else it survives being written and read again.
#include "targets.hpp"

import mindstack.std;
import mindstack.core;
import mindstack.plist;

namespace fuzz {
namespace {

using namespace mindstack;
using plist::Format;
using plist::Kind;
using plist::Value;

Kind kind_in(Format format, Kind kind) {
    const bool is_number = kind == Kind::integer || kind == Kind::real || kind == Kind::boolean;
    const bool becomes_text = kind == Kind::date ? format != Format::xml : is_number && format == Format::openstep;
    return becomes_text ? Kind::string : kind;
}

void require_same(const Value& first, const Value& second, Format format) {
    require(kind_in(format, first.kind) == second.kind, "a value keeps its kind", first.text);
    require(first.text == second.text, "a value keeps its text", cat(first.text, " became ", second.text));
    require(first.items.size() == second.items.size() && first.entries.size() == second.entries.size(),
            "a container keeps its length");
    for (std::size_t at = 0; at < first.items.size(); ++at) require_same(first.items[at], second.items[at], format);
    for (std::size_t at = 0; at < first.entries.size(); ++at) {
        require(first.entries[at].key == second.entries[at].key, "a key is kept", first.entries[at].key);
        require_same(first.entries[at].value, second.entries[at].value, format);
    }
}

std::string name_for(Format format) { return format == Format::json ? "input.json" : "input.plist"; }

void write_and_read(const Value& value, Format format) {
    std::string text;
    try {
        text = plist::write(value, format);
    } catch (const Error& refusal) {
        return require(format != Format::openstep && std::string_view(refusal.what()).find("cannot hold") != text.npos,
                       "only what a format cannot hold is refused", refusal.what());
    }
    if (text.size() > plist::max_file_bytes) return;
    const plist::Document again = plist::read(text, name_for(format));
    require(again.format == format, "what is written is known for its format", text);
    require_same(value, again.root, format);
}

bool read_as(Format format, std::string_view input) {
    if (input.starts_with("bplist") != (format == Format::binary)) return false;
    plist::Document document;
    try {
        document = plist::read(input, name_for(format));
    } catch (const Error& refusal) {
        require(refusal.code() == ErrorCode::definition || refusal.code() == ErrorCode::limit,
                "a bad file is refused as one", refusal.what());
        require(refusal.diagnostics().size() == 1 && refusal.diagnostics()[0].file == name_for(format),
                "a refusal names the file", refusal.what());
        require(is_utf8(refusal.what()), "a message is UTF-8", refusal.what());
        return true;
    }
    for (const Diagnostic& note : document.leniencies) require(is_utf8(note.to_string()), "a warning is UTF-8");
    for (const Format text : {Format::openstep, Format::xml, Format::json}) write_and_read(document.root, text);
    return document.format == format;
}

} // namespace

bool openstep(std::string_view input) { return read_as(Format::openstep, input); }
bool xml(std::string_view input) { return read_as(Format::xml, input); }
bool json(std::string_view input) { return read_as(Format::json, input); }
bool binary(std::string_view input) { return read_as(Format::binary, input); }

} // namespace fuzz
