module mindstack.persist;

import mindstack.std;
import :file;
import :records;

namespace mindstack::persist {
namespace {

constexpr std::string_view signature = "MINDSAVE";
constexpr std::size_t header_size = 32;

} // namespace

void refuse_save(const std::string& reason) { throw Error(ErrorCode::bad_save, reason); }

std::vector<std::byte> seal(FieldWriter& fields, Contents contents) {
    const std::vector<std::string_view> texts = fields.texts();
    Writer names;
    names.write(static_cast<std::uint32_t>(texts.size()));
    for (const std::string_view text : texts) names.write_text(text);

    // The header goes in last, so that the fields, which may be many megabytes, are copied only once.
    std::vector<std::byte> file(header_size);
    file.reserve(header_size + names.bytes().size() + fields.out().bytes().size());
    for (const std::span<const std::byte> part : {names.bytes(), fields.out().bytes()})
        file.insert(file.end(), part.begin(), part.end());
    const auto body = std::span(file).subspan(header_size);
    Writer header;
    header.write_raw(signature.data(), signature.size());
    header.write(save_version, contents, std::uint64_t{body.size()}, checksum(body));
    std::ranges::copy(header.bytes(), file.begin());
    return file;
}

Body unseal(std::span<const std::byte> file, Contents wanted) {
    const std::string_view start(reinterpret_cast<const char*>(file.data()), std::min(file.size(), signature.size()));
    if (file.empty() || !signature.starts_with(start))
        refuse_save(file.empty() ? "the save is empty" : "this is not a Mindstack save");
    if (file.size() < header_size) refuse_save("the save is truncated: it ends inside its header");
    Reader header(file.subspan(signature.size()));
    const auto version = header.next<std::uint32_t>();
    if (version > save_version)
        refuse_save(cat("the save has format version ", version,
                        ", from a later release; this one reads up to version ", save_version));
    const auto contents = header.next<Contents>();
    const auto size = header.next<std::uint64_t>();
    const auto body = file.subspan(header_size);
    if (size > body.size()) refuse_save(cat("the save is truncated: it has ", body.size(), " of its ", size, " bytes"));
    if (size < body.size()) refuse_save(cat("the save is corrupted: ", body.size() - size, " bytes follow its end"));
    if (version == 0 || contents > Contents::group || header.next<std::uint64_t>() != checksum(body))
        refuse_save("the save is corrupted: its checksum does not match");
    if (contents != wanted)
        refuse_save(contents == Contents::group ? "this is a group of agents; import it into a World"
                                                : "this is a whole World; load it");
    return {body, version};
}

void Preamble::write(FieldWriter& fields, const Storage& storage) {
    fields.record(storage.settings);
    fields.field("time", storage.now);
    if (!fields.is_saving()) return;
    const Schema& schema = storage.agents.schema;
    for (const NameList* list : {&schema.tags, &schema.factions, &schema.values}) {
        fields.count({}, list->size());
        for (std::uint32_t at = 0; at < list->size(); ++at) fields.field({}, (*list)[at]);
    }
}

Preamble::Preamble(FieldReader& fields) {
    for (std::uint32_t left = fields.in().read_count(sizeof(std::uint32_t)); left > 0; --left) {
        const std::string_view text = fields.in().read_text();
        // A C++ hook can make such a name. Its Symbol works without its text.
        if (is_utf8(text)) names.add(text);
    }
    fields.record(settings);
    fields.field("time", time);
    FieldReader::require(time >= 0, "time");
    for (NameList* list : {&tags, &factions, &values})
        for (std::uint32_t left = fields.count("names", Schema::max_values); left > 0; --left)
            list->find_or_add(fields.next<Symbol>());
}

void Preamble::introduce_to(Storage& storage, FieldReader& fields) const {
    storage.names.add_all(names);
    for (std::uint32_t at = 0; at < tags.size(); ++at) storage.agents.schema.tag_bit(tags[at]);
    for (std::uint32_t at = 0; at < factions.size(); ++at) storage.agents.schema.faction_number(factions[at]);
    for (std::uint32_t at = 0; at < values.size(); ++at) storage.agents.value_column(values[at]);
    fields.read_into(storage.names, storage.blueprint.names, storage.agents.schema, storage.now - time);
}

} // namespace mindstack::persist
