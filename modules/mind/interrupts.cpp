module mindstack.mind;

import mindstack.std;

// The part of the Stack that lets a message push a State over any other.
namespace mindstack {
namespace {

/// One that a reload has taken from the archetype counts as a plain one.
Interrupt rules_behind(const Archetype& archetype, const Chunk& chunk, const Frame& frame) {
    const Interrupt* const rules = archetype.interrupt_of(interrupt_behind(chunk, frame));
    return rules != nullptr ? *rules : Interrupt{};
}

} // namespace

void note_senses(Storage& storage, Slot slot) {
    Mind& mind = storage.minds[slot];
    Chunk& chunk = storage.chunk_of(slot);
    const auto numbs = [&](const Frame& frame) {
        return !rules_behind(storage.archetype_of(slot), chunk, frame).has_senses;
    };
    mind.is_senseless = chunk.frames.find({mind.top}, numbs) != no_index;
    if (Faculties* const faculties = storage.faculties_of(slot); faculties != nullptr && mind.is_senseless)
        chunk.sightings.clear(faculties->sightings);
}

const Frame* Stack::obstacle_to(const Interrupt& interrupt) const {
    const Chunk& chunk = thinker_.chunk();
    const std::uint32_t found = chunk.frames.find({thinker_.mind().top}, [&](const Frame& frame) {
        return frame.is_final() || (frame.is_interrupt && !interrupt.is_final &&
                                    rules_behind(thinker_.archetype(), chunk, frame).priority > interrupt.priority);
    });
    return found == no_index ? nullptr : &chunk.frames[found];
}

void Stack::interrupt(const Interrupt& interrupt, const Message& reason) {
    if (interrupt.is_final) {
        // Nothing may refuse it: neither a full stack nor another request.
        request_ = {
            .change = Change::push, .state = interrupt.state, .cause = thinker_.cause(), .where = thinker_.where()};
        unsettled_ = true;
    } else {
        // Being knocked out twice must not take two recoveries.
        const Frame& top = *thinker_.top();
        const bool adds_nothing =
            top.type == interrupt.state &&
            interrupt.priority <= rules_behind(thinker_.archetype(), thinker_.chunk(), top).priority &&
            (interrupt.has_senses || thinker_.mind().is_senseless);
        if (adds_nothing || !request(Change::push, interrupt.state)) return;
    }
    request_.payload = reason;
    request_.interrupt = &interrupt;
    thinker_.tasks().cancel(no_index, true);
}

/// It takes no step from the budget, since it cannot happen twice.
void Stack::apply_final(const Request& wanted) {
    end_all(words::preempted.symbol);
    push(wanted.state, no_rung, wanted.payload);
    Frame& pushed = *thinker_.top();
    pushed.watch = Watch::never;
    mark_as_interrupt(thinker_.chunk(), pushed, wanted.interrupt->message);
    note_senses(thinker_.storage(), thinker_.slot());
}

} // namespace mindstack
