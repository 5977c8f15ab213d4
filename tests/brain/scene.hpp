// Columns and names for scoring brains without a World. It imports modules, so include it last.
#pragma once
#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
import mindstack.core;
import mindstack.plist;
import mindstack.expressions;
import mindstack.brain;

namespace mindstack::testing {

/// Agents with the values `hp`, `hunger`, `ammo` and `fear`, the tags `A` to `Z`, and the host inputs `danger` and
/// `visible` (which takes a target). Faction 0 is neutral, and the others are friends only with themselves.
class Scene : public InputNames, public HostInputs {
public:
    enum ValueColumn { hp, hunger, ammo, fear };
    static constexpr std::uint8_t neutral = 0, friendly = 1, hostile = 2;

    explicit Scene(std::size_t agents)
        : positions(agents), facings(agents, {1, 0, 0}), tags(agents), factions(agents), alert_levels(agents),
          light(agents), values(value_names_.size(), std::vector<float>(agents)) {
        for (std::size_t own = 1; own < 256; ++own)
            for (std::size_t other = 1; other < 256; ++other)
                stances[own * 256 + other] = own == other ? friendly : hostile;
        for (const std::vector<float>& column : values) value_columns_.push_back(column.data());
    }

    BrainColumns columns() {
        return {.positions = positions.data(),
                .facings = facings.data(),
                .tags = tags.data(),
                .factions = factions.data(),
                .stances = stances.data(),
                .alert_levels = alert_levels.data(),
                .light = light.data(),
                .values = value_columns_.data(),
                .host = this,
                .metres_per_unit = metres_per_unit,
                .now = now};
    }

    CompiledBrain compile(std::string_view text, Diagnostics& found) {
        const BrainSpec spec = read_brain("test", plist::read(text, "brain.plist").root, found);
        return found.failed() ? CompiledBrain{} : compile_brain(spec, parts, *this, found);
    }
    CompiledBrain compile(std::string_view text) {
        Diagnostics found;
        CompiledBrain brain = compile(text, found);
        found.throw_if_failed();
        return brain;
    }

    std::uint32_t find(Names kind, std::string_view name) override {
        const std::vector<std::string> names = known(kind);
        const auto at = std::ranges::find(names, name);
        return at == names.end() ? no_index : static_cast<std::uint32_t>(at - names.begin());
    }
    std::uint64_t tag_bit(const plist::Mention& tag) override { return bit(tag.name[0]); }
    std::optional<HostInput> host_input(const plist::Mention& input) override {
        if (input.name == "danger") return HostInput{0, false};
        return input.name == "visible" ? std::optional(HostInput{1, true}) : std::nullopt;
    }
    std::vector<std::string> known(Names kind) override {
        if (kind == Names::host_inputs) return {"danger", "visible"};
        return kind == Names::values ? value_names_ : std::vector<std::string>();
    }
    double constant(std::uint32_t /*index*/) override { return 0; }

    void evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                  std::span<float> out) override {
        host_rows += agents.size();
        for (std::size_t row = 0; row < agents.size(); ++row)
            out[row] = host(agents[row], input == 1 ? targets[row] : no_index);
    }

    /// The high bits, so that a mask cut to 32 bits is noticed.
    static std::uint64_t bit(char tag) { return std::uint64_t{1} << (63 - (tag - 'A')); }

private:
    std::vector<std::string> value_names_{"hp", "hunger", "ammo", "fear"};
    std::vector<const float*> value_columns_;

public:
    std::vector<Vec3> positions, facings;
    std::vector<std::uint64_t> tags;
    std::vector<std::uint8_t> factions, stances = std::vector<std::uint8_t>(std::size_t{256} * 256);
    std::vector<float> alert_levels, light;
    std::vector<std::vector<float>> values;
    BrainParts parts;
    std::function<float(Slot agent, Slot target)> host = [](Slot, Slot) { return 1.F; };
    std::size_t host_rows = 0;
    float metres_per_unit = 1;
    double now = 100;
};

} // namespace mindstack::testing
