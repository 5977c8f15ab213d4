export module mindstack.mind:linker;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import :blueprint;

export namespace mindstack {

/// Turns the names that definitions mention into a Blueprint's numbers. Each lookup reports a name that it does not
/// know, and then gives `no_index`, or 0 for bits.
class Linker {
public:
    Blueprint& blueprint;
    Diagnostics& found;

    inline Linker(Blueprint& into, Diagnostics& findings) : blueprint(into), found(findings) {}

    Symbol intern(std::string_view text);
    /// "file:line" as a Symbol.
    Symbol place(const Location& where);
    std::uint32_t state(const plist::Mention& name, Severity severity = Severity::error);
    std::uint32_t value(const plist::Mention& name);
    std::uint32_t lane(const plist::Mention& name);
    // These make the name known if it is new.
    std::uint32_t declare_value(const plist::Mention& name);
    std::uint64_t tags(const std::vector<plist::Mention>& names);
    std::uint8_t faction(const plist::Mention& name);

private:
    template <class Lookup>
    auto within_limit(const plist::Mention& name, Lookup lookup);
};

struct LadderSpec {
    Ladder ladder; ///< Without its States.
    std::vector<plist::Mention> states;
};
LadderSpec read_ladder(std::string_view name, const plist::Value& value, Diagnostics& found);
Ladder link_ladder(const LadderSpec& spec, Linker& linker);

struct FlowSpec {
    struct Row {
        plist::Mention child, outcome;
        plist::Mention next; ///< Absent if the Flow ends, with `ending`.
        std::string ending;
    };
    plist::Mention start;
    std::vector<plist::Mention> children;
    std::vector<Row> rows;
    bool check_alert_level = false;
};
FlowSpec read_flow(std::string_view name, const plist::Value& value, Diagnostics& found);
void link_flow(const FlowSpec& spec, Flow& flow, Linker& linker);

} // namespace mindstack
