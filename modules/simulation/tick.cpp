module mindstack.simulation;

import mindstack.std;

// The steps of a tick that come before its Commit: Index, Sense, Score and Think.
namespace mindstack {

void Simulation::divide_work(double now) {
    // Several jobs for each thread even out the load when the busy agents lie together.
    constexpr std::uint64_t jobs_per_thread = 4;
    const std::uint32_t slots = storage_.agents.slots(), threads = host_->jobs.threads();
    const std::uint64_t chunks = (slots + Chunk::slots - 1) / Chunk::slots;
    jobs_in_use_ =
        threads == 1 ? 1 : static_cast<std::uint32_t>(std::clamp<std::uint64_t>(chunks, 1, threads * jobs_per_thread));
    while (jobs_.size() < jobs_in_use_) jobs_.push_back(std::make_unique<TickJob>(storage_));
    if (jobs_in_use_ == 1) return jobs_.front()->start(0, slots);

    // Agents that think in turn may be due in one stretch of slots, so the jobs go by load and not by slots.
    loads_.resize(chunks);
    std::uint64_t total = 0;
    for (Slot chunk = 0; chunk < chunks; ++chunk)
        loads_[chunk] = total += TickJob::load_of_chunk(storage_, chunk * Chunk::slots, now);
    const std::uint64_t count = jobs_in_use_;
    Slot first = 0;
    for (std::uint64_t job = 0; job < count; ++job) {
        // They get smaller, so that no thread waits long for the last. Each has at least one Chunk.
        const std::uint64_t later = count - 1 - job, done = total - total * later * later / (count * count);
        const auto reached = static_cast<std::uint64_t>(std::ranges::lower_bound(loads_, done) - loads_.begin()) + 1;
        const auto end = static_cast<Slot>(std::clamp<std::uint64_t>(reached, first + 1, chunks - later));
        jobs_[job]->start(first * Chunk::slots, std::min(slots, end * Chunk::slots));
        first = end;
    }
}

template <class Work>
void Simulation::each_job(bool in_parallel, Work work) {
    if (in_parallel) return host_->jobs.run(jobs_in_use_, [&](std::uint32_t job) { work(*jobs_[job]); });
    for (std::uint32_t job = 0; job < jobs_in_use_; ++job) work(*jobs_[job]);
}

bool Simulation::find_neighbors(double now) {
    each_job(true, [&](TickJob& job) { job.find_due(now, has_brains_); });
    Lookers lookers;
    std::size_t lists_needed = 0;
    each_job(false, [&](TickJob& job) {
        lookers.add(job.lookers());
        lists_needed += job.lists_needed();
    });
    // Where most need lists anyway, a second index would not pay.
    const bool has_index = lookers.count >= lists_needed && conspicuous_.build_if_few(storage_, lookers);
    listed_.clear();
    rule_of_.clear();
    each_job(false, [&](TickJob& job) { job.ask_for_lists(has_index ? &conspicuous_ : nullptr, listed_, rule_of_); });
    if (!listed_.empty())
        storage_.neighborhood.find_all(listed_, rule_of_, storage_.settings.max_neighbor_entries, host_->jobs, lists_);
    return has_index;
}

void Simulation::ask_host(bool has_looked) {
    Inquiry& inquiry = host_->surroundings.inquiry;
    glimpses_.clear();
    if (inquiry.is_rationed(storage_))
        each_job(false, [&](TickJob& job) { glimpses_.push_back(job.glimpses()); });
    else if (has_looked)
        each_job(false, [&](TickJob& job) { inquiry.check_lines_of_sight(thinker(), job.glimpses()); });
    if (!glimpses_.empty() || !outbox().held_queries.empty()) inquiry.ask_in_turn(thinker(), glimpses_);
}

void Simulation::sense_score_and_think(Stopwatch& watch, Profile& times) {
    const Scoped reading_only(storage_.in_think_step, true);
    const Inquiry& inquiry = host_->surroundings.inquiry;
    const bool parallel_think = thinks_in_parallel_, parallel_score = blueprint_->inputs_are_thread_safe;
    const bool one_thread = jobs_in_use_ == 1;
    // Nothing that an agent reads changes while others think, so the steps can be taken a block at a time. They are
    // taken whole only where they need different threads, or for a host that wants its queries in large batches.
    const bool looks_first =
        inquiry.has_callback() || inquiry.is_rationed(storage_) || (!one_thread && !parallel_think);
    const bool scores_first = !one_thread && !(parallel_think && parallel_score);
    if (looks_first) each_job(true, [&](TickJob& job) { job.look(lists_); });
    watch.lap(times.steps[Profile::sight]);
    ask_host(looks_first);
    watch.lap(times.steps[Profile::queries]);
    if (scores_first && has_brains_) each_job(parallel_score, [&](TickJob& job) { job.score(lists_); });
    watch.lap(times.steps[Profile::scoring]);
    const TickJob::Steps left{.looks = !looks_first,
                              .scores = !scores_first && has_brains_,
                              .asks_later = inquiry.asks_later(storage_),
                              .is_timed = times.ticks != 0,
                              .times_each_think = times.sampled_ticks != 0};
    each_job(parallel_think, [&](TickJob& job) { job.think(lists_, left); });
}

void Simulation::tell_watchers(Stopwatch& watch, Profile& times) {
    double elapsed = 0;
    watch.lap(elapsed);
    Profile in_jobs;
    each_job(false, [&](TickJob& job) { in_jobs.add(job.take_times()); });
    // The jobs may have run side by side, so their times only say how to share out the time that has passed.
    if (const double total = in_jobs.total(); total > 0)
        for (std::size_t step = 0; step < times.steps.size(); ++step)
            times.steps.at(step) += elapsed * in_jobs.steps.at(step) / total;
    times.add_states(in_jobs);
    each_job(false, [&](TickJob& job) {
        const double seconds = std::min(job.scoring().take_accounting_seconds(), times.steps[Profile::scoring]);
        times.steps[Profile::scoring] -= seconds;
        times.steps[Profile::watching] += seconds;
    });

    // The scores must follow the tick's records, which the Commit hands over.
    gather_outboxes();
    commit();
    watch.lap(times.steps[Profile::commit]);
    times.worst = times.total();
    host_->tracing.add(times);
    each_job(false, [&](TickJob& job) {
        for (const Scoring& scoring : job.scoring().take_scorings()) host_->tracing.add(scoring);
    });
}

void Simulation::tick(double dt) {
    const double now = storage_.now + dt;
    const bool is_timed = host_->tracing.has_taps() && host_->tracing.review_taps(storage_);
    Profile times{.ticks = is_timed, .sampled_ticks = is_timed && timed_ticks_++ % Profile::ticks_for_a_sample == 0};
    Stopwatch watch(is_timed);
    divide_work(now);
    // This may meet the limit on entries, so it comes before anything changes.
    const bool has_index = storage_.has_faculties() && find_neighbors(now);
    if (storage_.now == 0) storage_.agents.lineage.era = storage_.agents.lineage.history;
    storage_.now = now;
    settle_departures(storage_);
    watch.lap(times.steps[Profile::neighbors]);
    Outbox& out = outbox();
    const bool has_run_hooks = !out.sounds.waiting().empty() &&
                               host_->surroundings.carry(thinker(), out.sounds.drain(out.sounds.limit), host_->jobs);
    if (has_run_hooks && has_index) conspicuous_.build_again(storage_);
    watch.lap(times.steps[Profile::hearing]);
    sense_score_and_think(watch, times);
    host_->tracing.has_taps() ? tell_watchers(watch, times) : gather_outboxes();
}

} // namespace mindstack
