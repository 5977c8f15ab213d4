export module mindstack.library:sections;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.commands;
import mindstack.flow;
import mindstack.machine;
import :kinds;

// The sections in which a Library keeps its definitions. Those of States follow from the list of kinds.
namespace mindstack {

inline constexpr std::array<std::string_view, 8> common_sections{"ladders", "archetypes", "stimuli", "factions",
                                                                 "scenes",  "vocabulary", "curves",  "kits"};

constexpr std::size_t count_sections() {
    std::size_t count = state_kinds.size() + 1 + common_sections.size();
    for (const KindDescriptor& kind : state_kinds) count += kind.shared.name.empty() ? 0 : 1;
    return count;
}

constexpr std::array<std::string_view, count_sections()> list_sections() {
    std::array<std::string_view, count_sections()> names;
    std::size_t next = 0;
    for (const KindDescriptor& kind : state_kinds) names.at(next++) = kind.section;
    names.at(next++) = "tasks";
    for (const KindDescriptor& kind : state_kinds)
        if (!kind.shared.name.empty()) names.at(next++) = kind.shared.name;
    for (const std::string_view name : common_sections) names.at(next++) = name;
    return names;
}

export inline constexpr auto section_names = list_sections();

/// The section must exist.
constexpr std::uint8_t section_number(std::string_view name) {
    std::uint8_t number = 0;
    while (section_names.at(number) != name) ++number;
    return number;
}

} // namespace mindstack

export namespace mindstack {

/// A place in `section_names`. A kind's section needs a name here only if something other than its key fills it.
enum class Section : std::uint8_t {
    machines = section_number(machine_kind.section), ///< A file without sections is one.
    flows = section_number(flow_kind.section),       ///< `add_flow` makes one.
    states = section_number(code_kind.section),
    tasks = section_number("tasks"),
    ladders = section_number("ladders"),
    archetypes = section_number("archetypes"),
    stimuli = section_number("stimuli"),
    factions = section_number("factions"),
    scenes = section_number("scenes"),
    vocabulary = section_number("vocabulary"),
    curves = section_number("curves"),
    kits = section_number("kits"), ///< The names of those that are asked for.
};

constexpr std::string_view name_of(Section section) { return section_names.at(static_cast<std::size_t>(section)); }
/// Throws an Error if there is none.
Section section_named(std::string_view name);
/// All the sections that hold States share one set of names.
constexpr bool is_state(Section section) { return static_cast<std::size_t>(section) < state_kinds.size(); }
/// Null unless the section holds States.
const KindDescriptor* kind_of(Section section);

} // namespace mindstack

namespace mindstack {

/// The sections that a definitions file may have as dictionaries of definitions, in the order in which they are read.
std::vector<Section> sections_of_files();
/// Reports the mistakes that one definition shows alone.
void check_definition(Section section, std::string_view name, const plist::Value& value, Diagnostics& found);

} // namespace mindstack
