module mindstack.sending;

import mindstack.std;

namespace mindstack {
namespace {

thread_local QuietInputs* innermost_quiet = nullptr;

} // namespace

QuietInputs::QuietInputs() : outer_(std::exchange(innermost_quiet, this)) {}
QuietInputs::~QuietInputs() { innermost_quiet = outer_; }
QuietInputs* QuietInputs::current() { return innermost_quiet; }

void ask_host_input(Thinker& thinker, std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                    std::span<float> out) {
    std::ranges::fill(out, 0);
    const InputCallback& callback = thinker.blueprint().inputs[input].callback;
    if (!callback || agents.empty()) return;

    const Storage& storage = thinker.storage();
    auto& [ids, keys, has_reported] = thinker.inputs();
    ids.clear();
    keys.clear();
    for (const auto slots : {agents, targets})
        for (const Slot slot : slots) {
            ids.push_back(storage.agents.id(slot));
            keys.push_back(storage.agents.keys[slot]);
        }
    const std::size_t rows = agents.size();
    std::optional<std::string> failure;
    try {
        const ColumnLoan loan(storage);
        callback({std::span(ids).first(rows), std::span(ids).subspan(rows), std::span(keys).first(rows),
                  std::span(keys).subspan(rows)},
                 out);
    } catch (...) {
        failure = describe_exception();
    }

    for (float& number : out) number = failure || std::isnan(number) ? 0 : number;
    if (failure && innermost_quiet != nullptr && !innermost_quiet->failure) innermost_quiet->failure = failure;
    if (!failure || innermost_quiet != nullptr || std::exchange(has_reported, true)) return;
    thinker.outbox().report({.time = storage.now,
                             .agent = ids.front(),
                             .key = keys.front(),
                             .message = cat("a host input failed, and reads as 0: ", *failure)});
}

} // namespace mindstack
