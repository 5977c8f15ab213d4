export module mindstack.mind:incidents;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;
import :storage;

// An incident is one thing that has happened. An agent reacts to it once, however often it hears of it.
export namespace mindstack {

/// An incident that begins with an agent, here and now.
IncidentId new_incident(Storage& storage, Slot slot);
/// The incident that a kind of stimulus about a subject is, whenever it is raised. Not for the Think step.
IncidentId lasting_incident(Storage& storage, Symbol kind, AgentId subject);
/// The incident that all who notice one thing, at one place and time, call about.
IncidentId topic_of(const Storage& storage, Symbol kind, AgentId subject, Vec3 place, double time);
/// The same for all who catch sight of an agent within about two seconds.
IncidentId topic_of_sight(const Storage& storage, Symbol kind, AgentId subject);
/// Marks an id as a topic's: that of an incident which many agents may have noticed, each for itself.
IncidentId as_topic(IncidentId incident);
/// Whether a call with that alert level tells no more than one that came before it. One who barely heard a noise may
/// call first, so a graver call about a topic is news.
bool is_repeat(IncidentId incident, double level, IncidentId earlier, double earlier_level);
/// `level` is that of an alarm about it.
bool has_met(const Storage& storage, Slot slot, IncidentId incident, double level = 0);
/// Sees to it that no new incident is one that these imported agents have met.
void note_arrivals(Storage& storage, std::span<const AgentId> group);

/// Keeps track of the incidents that the Thinker's agent has met, and of the one that it is dealing with.
class Incidents {
public:
    inline explicit Incidents(Thinker& thinker) : thinker_(thinker) {}

    /// Notes an incident as handled, and says whether it was new. `level` is that of an alarm about it.
    bool meet(IncidentId incident, double level = 0);
    /// Makes an incident the one that the agent is dealing with.
    void take_up(IncidentId incident, bool was_told);
    /// Takes up the topic of something that the agent has noticed itself, unless it is busy with an incident. A topic
    /// is met only by calling about it, so one who barely heard a noise still answers the alarm that it causes.
    void notice(IncidentId topic);
    /// The incident that goes with a call: the one that the agent is dealing with, or a new one if that is over.
    IncidentId for_call();

private:
    Thinker& thinker_;
};

} // namespace mindstack
