export module mindstack.simulation:host_edits;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// What the host's calls do, where that is more than one call of a Thinker's unit.
export namespace mindstack {

/// `phase` is a fraction of the interval.
void set_think_interval(Mind& mind, double interval, float phase);
void set_dormant(Thinker& thinker, bool dormant);
/// Sets the level of one of several agents. Those whom one call alerts are alerted by one thing: the first of them
/// makes `topic`, which starts as none.
void set_shared_alert_level(Thinker& thinker, double level, IncidentId& topic);
/// Adds a noise for the next tick to carry, and a record of it if `is_traced`.
void add_host_sound(const Storage& storage, Outbox& outbox, const Sound& noise, bool is_traced);
/// Adds an Event for each kind of loss that had no room for one of its own.
void report_losses(Storage& storage, Backlog<Event>& events);

} // namespace mindstack
