module mindstack.world;

import mindstack.std;

namespace mindstack {

Gate::Gate(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}
Gate::Gate(Gate&&) noexcept = default;

Gate& Gate::operator=(Gate&& other) noexcept {
    const Gate ended(std::exchange(simulation_, std::move(other.simulation_)));
    return *this;
}

Gate::~Gate() {
    if (!simulation_) return;
    try {
        // What the last hooks send has nobody left to reach, so no Commit follows.
        const Scoped busy(simulation_->host().is_busy, true);
        simulation_->storage().agents.live.each([&](Slot slot) { simulation_->remove(slot); });
    } catch (...) { // NOLINT(bugprone-empty-catch): memory has run out, and the rest is freed without its hooks.
    }
    // Freeing the host's callbacks runs its code, which may ask for `text`.
    simulation_.reset();
}

std::string_view Gate::text(Symbol symbol) const {
    return simulation_ ? simulation_->storage().names.text(symbol) : "";
}

std::vector<Symbol> Gate::tag_names() const {
    std::vector<Symbol> names;
    if (!simulation_) return names;
    const auto& tags = simulation_->storage().agents.schema.tags;
    for (std::uint32_t bit = 0; bit < tags.size(); ++bit) names.push_back(tags[bit]);
    return names;
}

void Gate::refuse_as_busy() {
    throw Error(ErrorCode::busy, "a hook or callback cannot call its World; use its context");
}

} // namespace mindstack
