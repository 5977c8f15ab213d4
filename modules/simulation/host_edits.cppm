export module mindstack.simulation:host_edits;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import :tracing;

// What the host's calls do, where that is more than one call of a Thinker's unit.
export namespace mindstack {

/// `phase` is a fraction of the interval.
void set_think_interval(Mind& mind, double interval, float phase);
void set_dormant(Thinker& thinker, bool dormant);
/// Without a facing it keeps that of its old home, or else takes the one that it has now.
void set_home(Thinker& thinker, Vec3 position, const std::optional<Vec3>& facing);

// A change of archetype. The first is for an agent whose States have ended, and the second gives it a new one.
void change_archetype(Storage& storage, Slot slot, std::uint16_t number);
void start_again(Thinker& thinker);

/// Whether every place that the World keeps would still be finite after `shift_origin`. It changes nothing.
bool can_shift_origin(Storage& storage, Outbox& outbox, Vec3 offset);
/// Adds to every place that the World keeps. The Thinker's outbox is the World's.
void shift_origin(Thinker& thinker, Vec3 offset);

/// Sets the level of one of several agents. Those whom one call alerts are alerted by one thing: the first of them
/// makes `topic`, which starts as none.
void set_shared_alert_level(Thinker& thinker, double level, IncidentId& topic);
/// Adds a noise for the next tick to carry, and a record of it.
void add_host_sound(const Storage& storage, Outbox& outbox, const Sound& noise, Tracing& tracing);
/// Adds an Event for each kind of loss that had no room for one of its own.
void report_losses(Storage& storage, Backlog<Event>& events);

} // namespace mindstack
