module mindstack.mind;

import mindstack.std;

namespace mindstack {
namespace {

/// The highest level that stays below a rung.
double just_below(const Ladder& ladder, std::uint32_t rung) {
    return ladder.threshold(rung) - std::min(0.01, (ladder.threshold(rung) - ladder.threshold(rung - 1)) / 2);
}

} // namespace

void Alert::write_level(double level) {
    const Ladder& ladder = thinker_.archetype().ladder;
    Faculties& faculties = thinker_.faculties();
    const bool held_down = ladder.enemy_rung != no_index && !thinker_.storage().agents.is_alive(faculties.memory.enemy);
    level = std::clamp(level, 0.0, ladder.maximum);
    if (held_down && level >= ladder.threshold(ladder.enemy_rung)) level = just_below(ladder, ladder.enemy_rung);

    std::uint32_t index = faculties.alert_index;
    while (index + 1 < ladder.rungs.size() && level >= ladder.threshold(index + 1)) ++index;
    while (index > 0 &&
           (level < ladder.threshold(index) - ladder.hysteresis || (held_down && index >= ladder.enemy_rung)))
        --index;

    const bool moved = index != faculties.alert_index;
    // A cause that never lifted the agent off rung 0 must fade too, or it would outweigh lighter ones for ever.
    const bool calmed = (moved && index == 0) || (level == 0 && faculties.alert_level > 0);
    if (level != faculties.alert_level) {
        faculties.alert_level = level;
        thinker_.outbox().writes.push_back(
            {.slot = thinker_.slot(), .column = SelfWrite::Column::alert_level, .number = static_cast<float>(level)});
        if (moved || thinker_.cause() != words::decay.symbol) thinker_.trace(TraceKind::alert, {}, {}, level);
    }
    if (moved) {
        const Rung& rung = ladder.rungs[index];
        const std::uint8_t previous = std::exchange(faculties.alert_index, static_cast<std::uint8_t>(index));
        if (const auto& states = thinker_.blueprint().states; thinker_.storage().wishes.transitions)
            thinker_.tell_host({.name = states[rung.state]->name,
                                .previous = states[ladder.rungs[previous].state]->name,
                                .cause = thinker_.cause(),
                                .previous_rung = previous,
                                .kind = TransitionKind::rung});
        faculties.decay_time =
            rung.decay_time + (rung.decay_fuzz > 0 ? rung.decay_fuzz * (thinker_.mind().random.fraction() - 0.5) : 0);
    }
    if (calmed) {
        faculties.decay_start = std::min(faculties.decay_start, thinker_.storage().now + ladder.dead_time);
        faculties.memory.cause = {};
        faculties.memory.cause_weight = 0;
        faculties.memory.incident = IncidentId::none;
    }
}

void Alert::note_rise(AgentId source, double amount) {
    const Ladder& ladder = thinker_.archetype().ladder;
    Faculties& faculties = thinker_.faculties();
    const Rung& rung = ladder.rungs[faculties.alert_index];
    faculties.decay_start = std::max(faculties.decay_start, thinker_.storage().now + ladder.dead_time);
    faculties.grace_source = source;
    faculties.grace_end = thinker_.storage().now + rung.grace_time;
    faculties.grace_limit = amount * rung.grace_fraction;
    faculties.grace_left = rung.grace_count;
}

void Alert::set_level(double level) {
    if (!thinker_.accepts("the alert level", level)) return;
    const bool rises = level > thinker_.faculties().alert_level;
    write_level(level);
    if (rises) note_rise(AgentId::none, 0);
}

void Alert::raise_to(double level) {
    if (thinker_.accepts("the alert level", level) && thinker_.inbox().claim_incident() &&
        level > thinker_.faculties().alert_level)
        set_level(level);
}

void Alert::add(double amount, AgentId source) {
    if (!thinker_.accepts("the alert level", amount)) return;
    Faculties& faculties = thinker_.faculties();
    if (amount <= 0) return write_level(faculties.alert_level + amount);
    if (!thinker_.inbox().claim_incident()) return;
    if (source != AgentId::none && source == faculties.grace_source && thinker_.storage().now <= faculties.grace_end &&
        amount < faculties.grace_limit && faculties.grace_left > 0) {
        --faculties.grace_left;
        return;
    }
    write_level(faculties.alert_level + amount);
    note_rise(source, amount);
}

void Alert::hold(double seconds) {
    const double end = thinker_.storage().now + std::max(seconds, 0.0);
    if (thinker_.accepts("the time for which the alert is held", is_finite(seconds) ? end : seconds))
        thinker_.faculties().decay_start = end;
}

void Alert::review_enemy() {
    Faculties& faculties = thinker_.faculties();
    const AgentId enemy = faculties.memory.enemy;
    const Population& agents = thinker_.storage().agents;
    const bool is_there =
        agents.is_alive(enemy) && (agents.tags[slot_of(enemy)] & thinker_.archetype().ignored_tags) == 0;
    const Stance now = is_there ? thinker_.storage().stance(thinker_.slot(), slot_of(enemy)) : Stance::neutral;
    const Stance before = std::exchange(faculties.enemy_stance, now);
    if (is_there && (now == before || (now != Stance::friendly && before != Stance::enemy))) return;
    const auto why = thinker_.because(is_there ? words::truce.symbol : words::enemy_lost.symbol);
    set_enemy(AgentId::none);
}

void Alert::decay() {
    Faculties& faculties = thinker_.faculties();
    if (faculties.memory.enemy != AgentId::none) review_enemy();
    if (faculties.alert_level == 0) return;
    const Ladder& ladder = thinker_.archetype().ladder;
    const auto why = thinker_.because(words::decay.symbol);
    // Each rung's share of the time is spent at its own rate, so that the length of a think does not matter.
    double seconds = std::min(thinker_.dt(), thinker_.storage().now - faculties.decay_start);
    while (seconds > 0 && faculties.alert_level > 0 && faculties.decay_time > 0) {
        const std::uint8_t index = faculties.alert_index;
        const double rate = (ladder.threshold(index + 1U) - ladder.threshold(index)) / faculties.decay_time;
        const double bottom = std::max(0.0, ladder.threshold(index) - ladder.hysteresis);
        const double to_bottom = (faculties.alert_level - bottom) / rate;
        if (seconds <= to_bottom) return write_level(faculties.alert_level - rate * seconds);
        seconds -= to_bottom;
        write_level(bottom * (1 - 1e-12));
    }
}

bool Alert::will_calm_down() {
    const Faculties& faculties = thinker_.faculties();
    const Ladder& ladder = thinker_.archetype().ladder;
    // From a higher rung it is enough to fall to rung 0, and losing the enemy ends the rungs that need one.
    for (std::uint32_t rung = faculties.alert_index > 0 ? 1 : 0;
         rung <= faculties.alert_index && rung < ladder.enemy_rung; ++rung)
        if (ladder.rungs[rung].decay_time == 0) return false;
    return faculties.alert_level > 0;
}

void Alert::set_enemy(AgentId enemy) {
    const Storage& storage = thinker_.storage();
    Memory& memory = thinker_.faculties().memory;
    enemy = storage.agents.if_alive(enemy);
    const bool is_new = std::exchange(memory.enemy, enemy) != enemy, is_there = enemy != AgentId::none;
    thinker_.faculties().enemy_stance = is_there ? storage.stance(thinker_.slot(), slot_of(enemy)) : Stance::neutral;
    if (is_there) {
        memory.enemy_position = storage.agents.positions[slot_of(enemy)];
        memory.enemy_time = storage.now;
    }
    if (is_new) thinker_.trace(TraceKind::enemy, {}, {}, 0, enemy);
    if (is_new && storage.wishes.transitions)
        thinker_.tell_host({.cause = thinker_.cause(), .kind = TransitionKind::enemy});
    if (!is_there) write_level(thinker_.faculties().alert_level);
}

void Alert::set_cause(const Stimulus& stimulus) {
    Memory& memory = thinker_.faculties().memory;
    memory.cause = stimulus.kind;
    memory.cause_subject = stimulus.subject;
    memory.cause_position = stimulus.position;
    memory.cause_weight = stimulus.weight;
    memory.cause_time = thinker_.storage().now;
    thinker_.own().note_change();
}

void Alert::react(const Stimulus& stimulus) {
    if (!thinker_.accepts("a stimulus", stimulus.add + stimulus.raise_to + stimulus.weight, stimulus.position)) return;
    const Ladder& ladder = thinker_.archetype().ladder;
    Faculties& faculties = thinker_.faculties();
    Memory& memory = faculties.memory;
    const bool is_sight = stimulus.kind == words::sight.symbol;
    // An agent that keeps meters recognises a target only when its meter is full, and the stimulus then says so.
    const bool recognised = is_sight && ladder.has_states() && thinker_.archetype().awareness.rate == 0 &&
                            faculties.alert_level + stimulus.add >= ladder.fighting_level();
    if ((recognised || stimulus.makes_enemy) && !thinker_.storage().agents.is_alive(memory.enemy) &&
        thinker_.storage().agents.is_alive(stimulus.subject)) {
        set_enemy(stimulus.subject);
        // Finding the enemy is news, even to those who have already searched for what led to it.
        thinker_.incidents().take_up(topic_of_sight(thinker_.storage(), words::enemy.symbol, stimulus.subject), false);
    }
    Stimulus noted = stimulus;
    if (stimulus.subject != AgentId::none && stimulus.subject == memory.enemy) {
        memory.enemy_position = stimulus.position;
        memory.enemy_time = thinker_.storage().now;
        noted.weight = std::max(noted.weight, thinker_.blueprint().stimulus(words::enemy.symbol).weight);
    }
    if (noted.weight >= memory.cause_weight ||
        (noted.subject != AgentId::none && noted.subject == memory.cause_subject)) {
        set_cause(noted);
        if (stimulus.incident != IncidentId::none) thinker_.incidents().take_up(stimulus.incident, true);
    }
    if (stimulus.add != 0) add(stimulus.add, is_sight ? AgentId::none : stimulus.subject);
    raise_to(stimulus.raise_to);
}

} // namespace mindstack
