module mindstack.library;

import mindstack.std;
import mindstack.brain;

namespace mindstack {

Section section_named(std::string_view name) {
    const auto found = std::ranges::find(section_names, name);
    if (found == section_names.end())
        throw Error(ErrorCode::invalid_argument,
                    cat("there is no section '", name, '\'', did_you_mean(name, section_names)));
    return static_cast<Section>(found - section_names.begin());
}

const KindDescriptor* kind_of(Section section) {
    return is_state(section) ? &state_kinds.at(static_cast<std::size_t>(section)) : nullptr;
}

std::vector<Section> sections_of_files() {
    std::vector<Section> sections;
    for (const KindDescriptor& kind : state_kinds) {
        if (!kind.is_code) sections.push_back(section_named(kind.section));
        if (!kind.shared.name.empty()) sections.push_back(section_named(kind.shared.name));
    }
    for (const std::string_view name : common_sections)
        if (name != name_of(Section::vocabulary) && name != name_of(Section::kits))
            sections.push_back(section_named(name));
    return sections;
}

void check_definition(Section section, std::string_view name, const plist::Value& value, Diagnostics& found) {
    for (const KindDescriptor& kind : state_kinds) {
        if (kind.section == name_of(section)) return kind.check(name, value, found);
        if (kind.shared.name == name_of(section)) return kind.shared.check(name, value, found);
    }
    switch (section) {
    case Section::ladders: check_ladder(name, value, found); break;
    case Section::archetypes: check_archetype(name, value, found); break;
    case Section::stimuli: read_stimulus(name, value, found); break;
    case Section::factions: check_faction(name, value, found); break;
    case Section::curves: check_named_curve(name, value, found); break;
    case Section::vocabulary: Vocabulary().read(value, found); break;
    // A scene is its host's to read.
    default: plist::read_entries(value, cat('\'', name, '\''), found);
    }
}

} // namespace mindstack
