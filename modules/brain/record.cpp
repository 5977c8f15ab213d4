module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.phrases;

// Saving a Brain, and saying what it is doing.
namespace mindstack {

std::uint32_t Brain::find_behaviour(Symbol behaviour) const {
    const auto found = std::ranges::find(behaviours, behaviour, &Actions::name);
    return found == behaviours.end() ? no_index : static_cast<std::uint32_t>(found - behaviours.begin());
}

void Brain::save(FieldWriter& fields, const Blueprint& /*blueprint*/, const Chunk& chunk, const Frame& frame) const {
    const BrainFrame own(frame);
    fields.field("behaviour", name_of_part(own.behaviour()));
    const bool has_job = own.node() != no_index;
    if (own.awaits_claim() == 0 && !has_job && !fields.is_describing()) return;
    fields.field("awaits its claim", own.awaits_claim() != 0);
    fields.field("has a job", has_job);
    if (has_job) fields.time("start of its job", chunk.kinds.of<StateKind::brain>()[own.node()].started_at);
}

bool Brain::load(FieldReader& fields, const Blueprint& /*blueprint*/, Chunk& chunk, Frame& frame) const {
    const BrainFrame own(frame);
    const auto saved = fields.next<Symbol>();
    own.behaviour() = find_behaviour(saved);
    const bool is_gone = saved && own.behaviour() == no_index, has_more = fields.in().remaining() != 0;
    if (is_gone) fields.note("behaviour", saved, "is gone, so its Brain chooses again");
    const bool awaits_claim = has_more && fields.next<bool>();
    if (awaits_claim && own.behaviour() != no_index && !compiled.behaviours[own.behaviour()].purpose)
        own.behaviour() = no_index;
    own.awaits_claim() = awaits_claim || is_gone ? 1 : 0;
    if (has_more && fields.next<bool>()) {
        BrainNode node;
        fields.time("start of its job", node.started_at);
        own.node() = chunk.kinds.of<StateKind::brain>().add(node);
    }
    return true;
}

bool Brain::needs_faculties() const { return true; }

Symbol Brain::name_of_part(std::uint32_t part) const { return part == no_index ? Symbol{} : behaviours[part].name; }

std::uint32_t Brain::part_with_cooldown(Symbol part) const {
    const std::uint32_t behaviour = find_behaviour(part);
    return behaviour != no_index && compiled.behaviours[behaviour].history_index != no_index ? behaviour : no_index;
}

std::string_view Brain::title() const { return "Brain"; }

void Brain::describe(const Blueprint& /*blueprint*/, const Chunk& /*chunk*/, const Frame& frame,
                     StateInfo& info) const {
    info.activity = name_of_part(BrainFrame(frame).behaviour());
}

std::string Brain::why(const RunningState& state) const {
    const Phrases say(state.thinker.storage());
    const StateInfo& info = state.info;
    const TraceRecord* const start = state.start;
    if (!info.activity) return {};
    if (start == nullptr) return cat("runs ", say.name(info.activity));
    return cat("runs ", say.name(info.activity), ", chosen at ", Phrases::seconds(start->time), " with score ",
               Phrases::score(start->number), say.place(*start));
}

} // namespace mindstack
