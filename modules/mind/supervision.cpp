module mindstack.mind;

import mindstack.std;

// The parts of the Stack and the Inbox that let a State watch over a child, and cut it short.
namespace mindstack {

/// Hooks work on the top Frame, so the States above the supervisor are hidden while one of its hooks runs.
template <class Hook>
bool Stack::as_supervisor(std::uint32_t frame, Hook hook) {
    const std::uint32_t top = std::exchange(thinker_.mind().top, frame);
    thinker_.find_top();
    const Scoped supervising(is_supervising_, true);
    const auto place = thinker_.at(thinker_.top_type().where);
    const auto no_nesting = thinker_.inbox().nest_replies(false);
    const std::size_t replies = thinker_.inbox().deferred_count();
    const bool result = hook();
    thinker_.inbox().deliver_replies(replies);
    thinker_.mind().top = top;
    thinker_.find_top();
    return result;
}

void Stack::supervise_requested() {
    request_.is_supervised = true;
    request_.watch = thinker_.top()->rung != no_rung ? Watch::rung : thinker_.top()->watch;
}

void Stack::supervise(const std::function<bool()>& goes_on) {
    const Supervisors supervisors(thinker_.chunk(), thinker_.mind());
    const auto why = thinker_.because(thinker_.cause());
    for (std::size_t left = supervisors.frames().size(); left > 0; --left) {
        as_supervisor(supervisors.frames()[left - 1], [&] {
            // What it hears of its own tasks and claims may already end the child.
            while (!is_about_to_change() && (thinker_.tasks().deliver_ending() || thinker_.claims().deliver_news())) {
            }
            thinker_.set_cause(thinker_.top_type().name);
            if (!is_about_to_change() && !goes_on()) end_child();
            return true;
        });
        if (is_about_to_change()) break;
    }
    settle();
}

void Stack::pass_down(Symbol message, Symbol qualifier) {
    const Supervisors supervisors(thinker_.chunk(), thinker_.mind());
    for (const std::uint32_t frame : supervisors.frames())
        if (as_supervisor(frame, [&] { return thinker_.top_type().dispatch(thinker_, message, qualifier); })) return;
}

void Stack::end_child() {
    ends_child_ = thinker_.mind().top;
    preemption_cause_ = thinker_.cause();
    preemption_place_ = thinker_.where();
    unsettled_ = true;
}

void Stack::abandon_interrupted_job() {
    if (!ended_interrupt_ || !thinker_.mind().is_supervised) return;
    const Supervisors supervisors(thinker_.chunk(), thinker_.mind());
    if (supervisors.frames().empty()) return;
    const auto why = thinker_.because(ended_interrupt_);
    end_child();
    ends_child_ = supervisors.frames().front();
}

void Inbox::deliver_replies(std::size_t first) {
    const Scoped reply(is_reply_, true);
    for (std::size_t at = first; at < deferred_.size();) {
        const Deferred waiting = deferred_[at];
        if (!waiting.is_reply) {
            ++at;
            continue;
        }
        deferred_.erase(deferred_.begin() + static_cast<std::ptrdiff_t>(at));
        if (thinker_.spend(waiting.message.name)) deliver(waiting.message, true);
    }
}

void Inbox::deliver_to_supervisors() {
    Mind& mind = thinker_.mind();
    Chunk& chunk = thinker_.chunk();
    const auto is_theirs = [&](const MessageNode& node) {
        const auto has_handler = [&](std::uint32_t at) {
            return thinker_.storage().type_of(chunk.frames[at]).has_handler(chunk.frames[at], node.message.name);
        };
        const Supervisors supervisors(chunk, mind);
        return !has_handler(mind.top) && std::ranges::any_of(supervisors.frames(), has_handler);
    };
    // Their handlers may post more, which wait for the next think.
    for (std::uint32_t left = mind.inbox_count; left > 0; --left) {
        const std::uint32_t found = chunk.messages.find(mind.inbox, is_theirs);
        if (found == no_index) return;
        const Message message = chunk.messages[found].message;
        chunk.messages.unlink(mind.inbox, found);
        chunk.messages.release(found);
        --mind.inbox_count;
        deliver(message, false);
        thinker_.stack().settle();
    }
}

void Stack::preempt_above(std::uint32_t frame) {
    while (thinker_.mind().top != frame) {
        if (request_.asker == thinker_.mind().top) drop_request();
        pop(words::preempted.symbol);
    }
}

void Stack::stop_supervising(Frame& frame) {
    frame.supervises = false;
    const auto supervises = [](const Frame& other) { return other.supervises; };
    thinker_.mind().is_supervised = thinker_.chunk().frames.find({thinker_.mind().top}, supervises) != no_index;
}

} // namespace mindstack
