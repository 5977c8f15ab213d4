module mindstack.mind;

import mindstack.std;

namespace mindstack {
namespace {

/// The highest level that stays below a rung.
double just_below(const Ladder& ladder, std::uint32_t rung) {
    return ladder.threshold(rung) - std::min(0.01, (ladder.threshold(rung) - ladder.threshold(rung - 1)) / 2);
}

} // namespace

void Thinker::write_level(double level) {
    const Ladder& ladder = archetype().ladder;
    Extras& more = extras();
    const bool held_down = ladder.enemy_rung != no_index && !world.agents.is_alive(more.memory.enemy);
    level = std::clamp(level, 0.0, ladder.maximum);
    if (held_down && level >= ladder.threshold(ladder.enemy_rung)) level = just_below(ladder, ladder.enemy_rung);

    std::uint32_t index = more.alert_index;
    while (index + 1 < ladder.rungs.size() && level >= ladder.threshold(index + 1)) ++index;
    while (index > 0 &&
           (level < ladder.threshold(index) - ladder.hysteresis || (held_down && index >= ladder.enemy_rung)))
        --index;

    const bool moved = index != more.alert_index;
    // A cause that never lifted the agent off rung 0 must fade too, or it would outweigh lighter ones for ever.
    const bool calmed = (moved && index == 0) || (level == 0 && more.alert_level > 0);
    if (level != more.alert_level) {
        more.alert_level = level;
        out.writes.push_back(
            {.slot = slot, .column = SelfWrite::Column::alert_level, .number = static_cast<float>(level)});
        if (moved || cause != words::decay.symbol) trace(TraceKind::alert, {}, {}, level);
    }
    if (moved) {
        const Rung& rung = ladder.rungs[index];
        more.alert_index = static_cast<std::uint8_t>(index);
        more.decay_time =
            rung.decay_time + (rung.decay_fuzz > 0 ? rung.decay_fuzz * (mind->random.fraction() - 0.5) : 0);
    }
    if (calmed) {
        more.memory.cause = {};
        more.memory.cause_weight = 0;
        more.memory.incident = IncidentId::none;
    }
}

void Thinker::note_rise(AgentId source, double amount) {
    const Ladder& ladder = archetype().ladder;
    Extras& more = extras();
    const Rung& rung = ladder.rungs[more.alert_index];
    more.decay_start = world.now + ladder.dead_time;
    more.grace_source = source;
    more.grace_end = world.now + rung.grace_time;
    more.grace_limit = amount * rung.grace_fraction;
    more.grace_left = rung.grace_count;
}

void Thinker::set_alert_level(double level) {
    if (!accepts("the alert level", level)) return;
    const bool rises = level > extras().alert_level;
    write_level(level);
    if (rises) note_rise(AgentId::none, 0);
}

void Thinker::raise_alert_to(double level) {
    if (accepts("the alert level", level) && claim_message_incident() && level > extras().alert_level)
        set_alert_level(level);
}

void Thinker::add_alert(double amount, AgentId source) {
    if (!accepts("the alert level", amount)) return;
    Extras& more = extras();
    if (amount <= 0) return write_level(more.alert_level + amount);
    if (!claim_message_incident()) return;
    if (source != AgentId::none && source == more.grace_source && world.now <= more.grace_end &&
        amount < more.grace_limit && more.grace_left > 0) {
        --more.grace_left;
        return;
    }
    write_level(more.alert_level + amount);
    note_rise(source, amount);
}

void Thinker::decay_alert() {
    Extras& more = extras();
    if (more.memory.enemy != AgentId::none && !world.agents.is_alive(more.memory.enemy)) {
        const Scoped why(cause, words::enemy_lost.symbol);
        set_enemy(AgentId::none);
    }
    if (more.alert_level == 0) return;
    const Ladder& ladder = archetype().ladder;
    const Scoped why(cause, words::decay.symbol);
    // Each rung's share of the time is spent at its own rate, so that the length of a think does not matter.
    double seconds = std::min(dt, world.now - more.decay_start);
    while (seconds > 0 && more.alert_level > 0 && more.decay_time > 0) {
        const std::uint8_t index = more.alert_index;
        const double rate = (ladder.threshold(index + 1U) - ladder.threshold(index)) / more.decay_time;
        const double bottom = std::max(0.0, ladder.threshold(index) - ladder.hysteresis);
        const double to_bottom = (more.alert_level - bottom) / rate;
        if (seconds <= to_bottom) return write_level(more.alert_level - rate * seconds);
        seconds -= to_bottom;
        write_level(bottom * (1 - 1e-12));
    }
}

void Thinker::set_enemy(AgentId enemy) {
    Memory& memory = extras().memory;
    enemy = world.agents.if_alive(enemy);
    if (enemy != memory.enemy) trace(TraceKind::enemy, {}, {}, 0, enemy);
    memory.enemy = enemy;
    if (enemy == AgentId::none) return write_level(extras().alert_level);
    memory.enemy_position = world.agents.positions[slot_of(enemy)];
    memory.enemy_time = world.now;
}

void Thinker::set_alert_cause(const Stimulus& stimulus) {
    Memory& memory = extras().memory;
    memory.cause = stimulus.kind;
    memory.cause_subject = stimulus.subject;
    memory.cause_position = stimulus.position;
    memory.cause_weight = stimulus.weight;
    memory.cause_time = world.now;
}

void Thinker::react(const Stimulus& stimulus) {
    if (!accepts("a stimulus", stimulus.add + stimulus.raise_to + stimulus.weight, stimulus.position)) return;
    const Ladder& ladder = archetype().ladder;
    Extras& more = extras();
    Memory& memory = more.memory;
    const bool is_sight = stimulus.kind == words::sight.symbol;
    const double fighting_level = ladder.threshold(std::min<std::size_t>(ladder.enemy_rung, ladder.rungs.size() - 1));
    const bool recognised = is_sight && ladder.has_states() && more.alert_level + stimulus.add >= fighting_level;
    if ((recognised || stimulus.makes_enemy) && !world.agents.is_alive(memory.enemy) &&
        world.agents.is_alive(stimulus.subject)) {
        set_enemy(stimulus.subject);
        // Finding the enemy is news, even to those who have already searched for what led to it.
        take_up(world.topic_of_sight(words::enemy.symbol, stimulus.subject), false);
    }
    Stimulus noted = stimulus;
    if (stimulus.subject != AgentId::none && stimulus.subject == memory.enemy) {
        memory.enemy_position = stimulus.position;
        memory.enemy_time = world.now;
        noted.weight = std::max(noted.weight, blueprint.stimulus(words::enemy.symbol).weight);
    }
    if (noted.weight >= memory.cause_weight ||
        (noted.subject != AgentId::none && noted.subject == memory.cause_subject)) {
        set_alert_cause(noted);
        if (stimulus.incident != IncidentId::none) take_up(stimulus.incident, true);
    }
    if (stimulus.add != 0) add_alert(stimulus.add, is_sight ? AgentId::none : stimulus.subject);
    raise_alert_to(stimulus.raise_to);
}

} // namespace mindstack
