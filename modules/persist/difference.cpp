module mindstack.persist;

import mindstack.std;
import :records;
import :world_writer;

namespace mindstack {
namespace {

using persist::WorldWriter;

/// Writes one part with both writers, and says how the results differ, if they do.
template <class Part>
std::optional<std::string> compare(WorldWriter& ours, WorldWriter& theirs, Part part) {
    const auto write_both = [&] {
        for (WorldWriter* writer : {&ours, &theirs}) {
            writer->fields().out().clear();
            part(*writer);
        }
    };
    write_both();
    if (std::ranges::equal(ours.fields().out().bytes(), theirs.fields().out().bytes())) return std::nullopt;
    std::vector<DescribedField> here, there;
    const auto describing_ours = ours.fields().describe_into(here);
    const auto describing_theirs = theirs.fields().describe_into(there);
    write_both();
    std::string owner;
    for (std::size_t at = 0; at < std::min(here.size(), there.size()); ++at) {
        if (here[at].value != there[at].value)
            return cat(owner, here[at].label, ": ", here[at].value, " here, ", there[at].value, " in the other");
        if (here[at].label == state_label || here[at].label == task_label || here[at].label == entry_label)
            owner = cat(here[at].label, ' ', here[at].value, ", ");
        if (here[at].label == end_label) owner.clear();
    }
    return "a name whose text is not known";
}

} // namespace

std::optional<std::string> find_difference(const Simulation& here, const Simulation& there) {
    WorldWriter ours(here, FieldWriter::Purpose::comparison), theirs(there, FieldWriter::Purpose::comparison);
    if (const auto difference = compare(ours, theirs, [](WorldWriter& writer) { writer.preamble(); }))
        return cat("the World's ", *difference);
    const SlotSet &live_here = here.storage().agents.live, &live_there = there.storage().agents.live;
    for (Slot slot = 0; (slot = std::min(live_here.next(slot), live_there.next(slot))) != no_index; ++slot) {
        const Population& owner = (live_here.contains(slot) ? here : there).storage().agents;
        const auto difference = !live_here.contains(slot) ? "is alive: no here, yes in the other"
                                : !live_there.contains(slot)
                                    ? "is alive: yes here, no in the other"
                                    : compare(ours, theirs, [&](WorldWriter& writer) { writer.slot(slot); });
        if (difference) return cat(owner.describe(owner.id(slot)), ", ", *difference);
    }
    const auto difference = compare(ours, theirs, [](WorldWriter& writer) { writer.surroundings(); });
    return difference ? std::optional(cat("the World, ", *difference)) : std::nullopt;
}

} // namespace mindstack
