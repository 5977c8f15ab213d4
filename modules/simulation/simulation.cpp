module mindstack.simulation;

import mindstack.std;

namespace mindstack {
namespace {

std::uint32_t checked_threads(std::uint32_t threads) {
    constexpr std::uint32_t most = 256;
    if (threads < 1 || threads > most) refuse_argument(cat("threads must be from 1 to ", most, ", not ", threads));
    return threads;
}

std::shared_ptr<const Blueprint> link_for(const Simulation::Host& host, const Settings& settings) {
    check_settings(settings);
    // Otherwise its own saves would be refused or changed.
    for (const auto& [name, limit] : world_limits)
        if (host.save_limits && settings.*limit != (*host.save_limits).*limit)
            refuse_argument(cat("the World's ", name, " is ", settings.*limit, ", but that of save_limits is ",
                                (*host.save_limits).*limit, "; make them the same"));
    return host.catalog->blueprint(settings.rules);
}

/// Whether all the host's code that the Think step may call is declared thread-safe.
bool can_think_in_parallel(const Blueprint& blueprint) {
    const bool calls_inputs = blueprint.thinks_with_inputs || may_ask_host_while_thinking(blueprint);
    return blueprint.thread_safe && (blueprint.inputs_are_thread_safe || !calls_inputs);
}

} // namespace

Simulation::Host::Host(std::shared_ptr<SharedCatalog> definitions, HostOptions options)
    : catalog(std::move(definitions)), jobs(checked_threads(options.threads), std::move(options.parallel_for)),
      save_limits(options.save_limits) {
    if (options.answer_queries && options.give_answers)
        refuse_argument("give either answer_queries or give_answers, and not both");
    // Otherwise a load would blame the save.
    if (save_limits) check_settings(*save_limits);
    surroundings.inquiry.set_callback(std::move(options.answer_queries), std::move(options.give_answers));
    surroundings.inquiry.budget = options.query_budget;
    wishes = {options.path_queries, options.reports_transitions};
}

Simulation::Simulation(const std::shared_ptr<Host>& host, const Settings& settings)
    : Simulation(host, link_for(*host, settings), settings) {}

Simulation::Simulation(std::shared_ptr<Host> host, std::shared_ptr<const Blueprint> blueprint, const Settings& settings)
    : host_(std::move(host)), blueprint_(std::move(blueprint)), storage_(*blueprint_, settings),
      has_brains_(has_brains(*blueprint_)), thinks_in_parallel_(can_think_in_parallel(*blueprint_)) {
    storage_.wishes = host_->wishes;
    storage_.wishes.path_queries = host_->wishes.path_queries && host_->surroundings.inquiry.is_answered(storage_);
    jobs_.push_back(std::make_unique<TickJob>(storage_));
}

std::unique_ptr<Simulation> Simulation::empty_twin() {
    return std::unique_ptr<Simulation>(new Simulation(host_, blueprint_, storage_.settings));
}

} // namespace mindstack
