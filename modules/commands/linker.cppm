export module mindstack.commands:linker;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;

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
    /// `kind` is for the message, as in "relation".
    std::uint32_t number_in(const NameList& known, std::string_view kind, const plist::Mention& name);
    /// The State of a definition, for the kind that has made it as a `Type`.
    template <class Type>
    Type& declared(std::string_view name) {
        return static_cast<Type&>(*blueprint.states[blueprint.state_index.find(Symbol::of(name))]);
    }
    // These make the name known if it is new.
    std::uint32_t declare_value(const plist::Mention& name);
    std::uint64_t tags(const std::vector<plist::Mention>& names);
    std::uint8_t faction(const plist::Mention& name);
    void declare_entry(const plist::Mention& name);
    /// For a name that expressions read after a dot. `kind` is for the message.
    std::uint32_t declare(NameList& known, std::string_view kind, const plist::Mention& name);

private:
    template <class Lookup>
    auto within_limit(const plist::Mention& name, Lookup lookup);
};

/// The names in an expression that is being linked. A new tag becomes known.
class LinkerNames final : public BlueprintNames {
public:
    inline explicit LinkerNames(Linker& linker)
        : BlueprintNames(linker.blueprint, linker.blueprint.schema, linker.blueprint.names), linker_(linker) {}

    std::uint64_t tag_bit(const plist::Mention& tag) override;
    std::optional<HostInput> host_input(const plist::Mention& name) override;
    Symbol intern(std::string_view text) override;

private:
    Linker& linker_;
};

} // namespace mindstack
