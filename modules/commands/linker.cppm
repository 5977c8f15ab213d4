export module mindstack.commands:linker;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;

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
    /// The State of a definition, for the kind that has made it as a `Type`.
    template <class Type>
    Type& declared(std::string_view name) {
        return static_cast<Type&>(*blueprint.states[blueprint.state_index.find(Symbol::of(name))]);
    }
    // These make the name known if it is new.
    std::uint32_t declare_value(const plist::Mention& name);
    std::uint64_t tags(const std::vector<plist::Mention>& names);
    std::uint8_t faction(const plist::Mention& name);

private:
    template <class Lookup>
    auto within_limit(const plist::Mention& name, Lookup lookup);
};

} // namespace mindstack
