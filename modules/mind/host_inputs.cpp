module mindstack.mind;

import mindstack.std;

namespace mindstack {

void InputCalls::ask(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                     std::span<float> out) {
    std::ranges::fill(out, 0);
    const InputCallback& callback = thinker_.blueprint().inputs[input].callback;
    if (!callback || agents.empty()) return;

    const Storage& storage = thinker_.storage();
    ids_.clear();
    keys_.clear();
    for (const auto slots : {agents, targets})
        for (const Slot slot : slots) {
            ids_.push_back(storage.agents.id(slot));
            keys_.push_back(storage.agents.keys[slot]);
        }
    const std::size_t rows = agents.size();
    std::optional<std::string> failure;
    ++storage.inputs_running;
    try {
        callback({std::span(ids_).first(rows), std::span(ids_).subspan(rows), std::span(keys_).first(rows),
                  std::span(keys_).subspan(rows)},
                 out);
    } catch (...) {
        failure = describe_exception();
    }
    --storage.inputs_running;

    for (float& number : out) number = failure || std::isnan(number) ? 0 : number;
    if (!failure || std::exchange(has_reported_, true)) return;
    thinker_.outbox().events.add({.time = storage.now,
                                  .agent = ids_.front(),
                                  .key = keys_.front(),
                                  .message = cat("a host input failed, and reads as 0: ", *failure)});
}

} // namespace mindstack
