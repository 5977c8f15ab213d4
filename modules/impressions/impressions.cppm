export module mindstack.impressions;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// What an agent's senses have left in it, and how keen they are. `senses` writes these, and expressions read them. Only
// that agent may do either while agents think.
export namespace mindstack {

SenseScaling scaling_of(const Storage& storage, Slot slot);
/// The host's scales times the States'.
inline SenseScales scales_of(const Storage& storage, Slot slot) {
    const std::span<const SenseScaling> held = storage.chunk_of(slot).scalings.of(slot);
    if (held.empty()) return {};
    const auto& [by_host, by_states] = held.front();
    return {by_host.sight * by_states.sight, by_host.hearing * by_states.hearing};
}
/// Sets the host's scales or the States'.
void set_scales(Storage& storage, Slot slot, SenseScales SenseScaling::* whose, SenseScales scales);
/// For a State, whose mistakes are reported.
void scale_own_senses(Thinker& thinker, SenseScales scales);

/// From 0 to 1. An agent that keeps no meters is wholly aware of what it sees, and of nothing else.
float awareness_of(const Storage& storage, Slot observer, AgentId target);
/// Adds a row for each target of which the observer is aware at all, or that it sees.
void list_awareness(const Storage& storage, Slot observer, std::vector<AwarenessInfo>& out);
/// Fills the meter for a target that has been in view for `seconds` more, and gives its level.
float fill_meter(Thinker& thinker, AgentId target, float visibility, double seconds);
/// Drains the meters of targets that were not seen in this think, and forgets the things that are no longer amiss.
void fade_impressions(Thinker& thinker);

/// Whether the observer has noticed the thing since it came to be amiss: as that kind of stimulus, or as any.
bool has_noticed(const Storage& storage, Slot observer, AgentId thing, Symbol kind = {});
/// False if the agent keeps too many in mind already.
bool note_noticed(Thinker& thinker, AgentId thing, Symbol kind);
/// For a thing whose stimulus the agent has missed.
void forget_noticed(Thinker& thinker, AgentId thing, Symbol kind);

} // namespace mindstack
