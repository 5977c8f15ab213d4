module mindstack.monitor;

import mindstack.std;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;

// One `serve`: the requests, then the breakpoints, then the stream.
namespace mindstack::monitoring {

constexpr std::size_t edits_watched = 64;

bool Session::serve_in_full(World& world) {
    // A request runs the host's hooks, which might call back.
    if (is_serving_ || world.gate().is_busy())
        throw Error(ErrorCode::busy, "a hook or callback cannot serve a monitor; do that between ticks");
    const Scoped busy(is_serving_, true);
    if (scribe_) {
        attach(world);
        count_undone_edits();
    }
    for (const Request& request : exchange.try_to_take_requests()) {
        std::string& reply = delivery_.replies.emplace_back(request.ticket, "").second;
        try {
            reply = carry_out(world, request);
        } catch (const Error& refusal) {
            reply = refusal_of(refusal);
        } catch (...) {
            reply = refusal_of(Error(ErrorCode::limit, describe_exception()));
        }
    }
    if (scribe_) {
        check_breakpoints(world);
        stream(world);
    }
    exchange.try_to_deliver(delivery_, scribe_.get());
    return !status_.is_paused;
}

std::string Session::carry_out(World& world, const Request& request) {
    if (request.verb >= Verb::why) return answer(world, request);
    if (request.verb > Verb::detach && !scribe_)
        refuse_argument("the monitor is not attached; read the stream, or send {\"do\": \"attach\"}");
    has_new_status_ = true;
    switch (request.verb) {
    case Verb::attach:
        attach(world);
        // A host may go on changing a World that is paused, and no frame comes due while its clock stands still.
        wants_full_frame_ = wants_full_frame_ || scribe_->tap()->ticks == ticks_seen_;
        break;
    case Verb::detach: detach(); break;
    case Verb::pause: pauses_at_ = 0; break;
    case Verb::resume:
    case Verb::step:
        pauses_at_.reset();
        if (request.verb == Verb::step) pauses_at_ = scribe_->tap()->ticks + static_cast<std::uint64_t>(request.number);
        status_.hit.reset();
        break;
    case Verb::follow:
        for (const AgentId agent : request.agents) world.gate().storage().agents.checked_slot(agent);
        status_.followed = request.agents;
        wants_all_ = request.flag;
        has_new_followed_ = true;
        break;
    case Verb::add_break:
        has_new_followed_ = true;
        return cat("{\"id\":", breakpoints_.add(world, *scribe_->tap(), request), '}');
    case Verb::unbreak:
        breakpoints_.remove(static_cast<std::uint32_t>(request.number));
        has_new_followed_ = true;
        break;
    case Verb::reload: {
        const Reload reload = reload_files(world);
        reloads_ += reload.is_adopted ? 1 : 0;
        if (reload.is_adopted) note("The definitions were reloaded.", {}, {});
        wants_full_frame_ = true;
        return reply_to(world, reload);
    }
    default:
        // What the edit sets off must be traced, though the requests before it have changed who is followed.
        review_followed(world);
        edit(world, request);
        if (edit_times_.size() == edits_watched) edit_times_.erase(edit_times_.begin());
        edit_times_.push_back(world.time());
        wants_full_frame_ = true;
    }
    return "{}";
}

void Session::attach(World& world) {
    if (!scribe_) {
        scribe_ = std::make_unique<recording::Scribe>(RecorderOptions{.max_bytes = options_.max_bytes});
        is_small_ = true;
    }
    if (!scribe_->connect(world)) return;
    scribe_->tap()->profile.emplace();
    ticks_seen_ = 0;
    edit_times_.clear();
    breakpoints_.start_afresh(world);
    if (pauses_at_) pauses_at_ = 0;
    ++relinks_;
    has_new_head_ = has_new_followed_ = has_new_status_ = true;
    review_followed(world);
}

void Session::detach() {
    head_.clear();
    scribe_.reset();
    status_ = {};
    pauses_at_.reset();
    wants_all_ = false;
    delivery_.ends_stream = true;
}

void Session::shut() {
    exchange.withdraw_all();
    // A hook may have called this, in the middle of a request.
    if (is_serving_)
        exchange.add({.verb = Verb::detach});
    else
        detach();
}

void Session::review_followed(World& world) {
    // The margin keeps a World whose size is near the limit from changing back and forth.
    const bool is_small =
        world.agent_count() <= (is_small_ ? options_.full_detail_agents : options_.full_detail_agents / 2);
    if (std::exchange(is_small_, is_small) == is_small && !has_new_followed_) return;
    has_new_followed_ = false;
    has_new_status_ = wants_full_frame_ = true;
    status_.follows_all = is_small || wants_all_;
    // Nearly all that a crowd costs is its frames.
    constexpr double crowd_interval = 0.25;
    scribe_->interval = status_.follows_all ? scribe_->options.interval : crowd_interval;
    scribe_->set_detailed(status_.follows_all, status_.followed);

    bool traces_all = status_.follows_all;
    std::vector<AgentId> traced = status_.followed;
    for (const Breakpoint& point : breakpoints_.all()) {
        traces_all = traces_all || (point.reads_trace() && point.agent == AgentId::none);
        if (point.agent != AgentId::none) traced.push_back(point.agent);
    }
    scribe_->tap()->follow(traces_all, traced);
    world.gate().change([](Simulation& simulation) { simulation.host().tracing.mark(simulation.storage()); });
}

void Session::count_undone_edits() {
    for (const Tap::News& news : scribe_->tap()->news) {
        const Turn* const turn = std::get_if<Turn>(&news.what);
        if (turn == nullptr) continue;
        if (turn->kind == Turn::Kind::load) edit_times_.clear();
        if (turn->kind != Turn::Kind::rollback) continue;
        // A snapshot from the very time of an edit may have been taken after it, so that edit does not count.
        const std::size_t undone = std::erase_if(edit_times_, [&](double time) { return time > turn->after; });
        status_.undone_edits += undone;
        has_new_status_ = has_new_status_ || undone > 0;
    }
}

void Session::check_breakpoints(World& world) {
    const Tap& tap = *scribe_->tap();
    const bool has_ticked = std::exchange(ticks_seen_, tap.ticks) != tap.ticks;
    if (!has_ticked && !has_new_status_ && tap.taken == tap.log.total() && tap.news.empty()) return;
    if (std::optional<Hit> hit = breakpoints_.check(world, tap)) {
        std::vector<AgentId>& followed = status_.followed;
        if (world.is_alive(hit->agent) && std::ranges::count(followed, hit->agent) == 0) {
            if (followed.size() == 2 * Request::max_followed) followed.erase(followed.begin() + Request::max_followed);
            followed.push_back(hit->agent);
        }
        status_.hit = std::move(hit);
        pauses_at_ = 0;
        has_new_followed_ = true;
    }
    const bool is_paused = pauses_at_ && tap.ticks >= *pauses_at_;
    // While it is paused, the page must show the World as it is, and not as it was at the last frame.
    if (std::exchange(status_.is_paused, is_paused) != is_paused || (is_paused && has_ticked))
        has_new_status_ = wants_full_frame_ = true;
}

void Session::review_head(World& world) {
    const auto head = [&](bool is_trimmed) {
        return recording::head_of(options_.title, world.settings(), backdrop_, is_trimmed, 0).data;
    };
    const std::string before = std::exchange(head_, head(false));
    if (head_ == before) return;
    delivery_.heads = {head_, head(true)};
    if (before.empty()) return;
    // The past would be shown among walls that it did not have, and every reader would have to fetch it again.
    delivery_.ends_stream = has_new_status_ = true;
    scribe_->start_afresh();
}

void Session::stream(World& world) {
    constexpr double status_interval = 0.5;
    constexpr std::size_t segment_bytes_for_an_agent = 400;
    review_followed(world);
    for (const Tap::News& news : scribe_->tap()->news)
        if (const Turn* const turn = std::get_if<Turn>(&news.what);
            turn != nullptr && turn->kind != Turn::Kind::rollback) {
            ++relinks_;
            has_new_status_ = true;
        }
    if (std::exchange(has_new_head_, false)) review_head(world);
    scribe_->writes_heights = backdrop_.has_floors();
    scribe_->segment_bytes = std::max(options_.max_bytes / 4, segment_bytes_for_an_agent * world.agent_count());
    // A reader may begin with any segment, so each needs a status.
    if (scribe_->is_segment_full()) has_new_status_ = true;
    scribe_->sample(world, std::exchange(wants_full_frame_, false));
    if (has_new_status_ || std::abs(world.time() - status_at_) >= status_interval - 1e-6) write_status(world);
}

void Session::write_status(World& world) {
    has_new_status_ = false;
    status_at_ = world.time();
    // Until a sampled tick is among them, the ticks would say nothing of the States.
    if (std::optional<Profile>& gathered = scribe_->tap()->profile;
        gathered && gathered->ticks >= Profile::ticks_for_a_sample)
        status_.profile = std::exchange(gathered, Profile());
    std::erase_if(status_.followed, [&](AgentId agent) { return !world.is_alive(agent); });
    scribe_->add(recording::Entry::status, {in_json(world, status_, breakpoints_.all(), relinks_)});
}

void Session::note(std::string_view text, AgentId agent, std::string_view superseded) {
    if (scribe_) scribe_->note(text, agent, superseded);
}

} // namespace mindstack::monitoring
