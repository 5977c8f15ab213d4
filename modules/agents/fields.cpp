module mindstack.agents;

import mindstack.std;

namespace mindstack {

FieldWriter::FieldWriter(const NameTable& names, const Schema& schema, Purpose purpose, const IdTranslator* translator)
    : out_(translator), purpose_(purpose), names_(names), schema_(schema) {}

// Folders tell of the machine that wrote the save, and are of no use on another.
void FieldWriter::file(const std::string& path) { out_.write_text(without_folders(path)); }

void FieldWriter::place(Symbol where) {
    if (is_saving()) field({}, places_.add(without_folders(names_.text(where))));
}

void FieldWriter::describe(std::string label, std::string value) {
    described_->push_back({std::move(label), std::move(value)});
}

std::vector<std::string_view> FieldWriter::texts() const {
    std::vector<std::string_view> texts;
    for (std::uint32_t at = 0; at < used_.size(); ++at) {
        const NameTable& table = places_.contains(used_[at]) ? places_ : names_;
        if (const std::string_view text = table.text(used_[at]); !text.empty()) texts.push_back(text);
    }
    std::ranges::sort(texts);
    return texts;
}

void FieldReader::read_into(const NameTable& names, const NameTable& linked, Schema& schema, double time_shift) {
    names_ = &names;
    linked_ = &linked;
    schema_ = &schema;
    time_shift_ = time_shift;
}

void FieldReader::text(std::string& value) {
    value = in_.read_text();
    if (!is_utf8(value)) std::ranges::replace_if(value, [](char byte) { return (byte & 0x80) != 0; }, '?');
}

void FieldReader::file(std::string& path) {
    text(path);
    path = std::string(with_folders(path));
}

void FieldReader::place(Symbol& where) {
    in_.read(where);
    where = Symbol::of(with_folders(names_->text(where)));
}

std::string_view FieldReader::with_folders(std::string_view place) {
    if (!places_) {
        places_.emplace();
        for (const auto& name : linked_->texts()) {
            const std::string_view whole = *name;
            if (without_folders(whole) == whole) continue;
            for (const std::string_view text : {whole, whole.substr(0, whole.rfind(':'))})
                if (auto& known = places_->try_emplace(without_folders(text), text).first->second; known != text)
                    known = {};
        }
    }
    const auto found = places_->find(place);
    return place.empty() || found == places_->end() || found->second.empty() ? place : found->second;
}

void FieldReader::note(std::string_view kind, Symbol name, std::string_view fate) {
    ++notes_[cat(kind, " '", text_of(name), "' ", fate)];
}

std::vector<std::string> FieldReader::notes() const {
    std::vector<std::string> lines;
    lines.reserve(notes_.size());
    for (const auto& [text, times] : notes_) lines.push_back(cat(text, " (", times, times == 1 ? " time)" : " times)"));
    return lines;
}

} // namespace mindstack
