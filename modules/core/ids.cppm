export module mindstack.core:ids;

import mindstack.std;

export namespace mindstack {

/// An agent of one World: a slot and its generation, so that a stale id never names another agent.
enum class AgentId : std::uint64_t { none = 0 };
/// A task of one agent. An agent never uses an id twice.
enum class TaskId : std::uint64_t { none = 0 };
/// Something that happened once, however many agents hear of it. A host numbers its own from 1 to 2^63 - 1.
enum class IncidentId : std::uint64_t { none = 0 };

/// A name as a number: the 64-bit FNV-1a hash of its UTF-8 bytes, or 0 for the empty name. It is the same in every
/// World, save and release, so a host may work it out when it is compiled. `World::text` gives the name back.
struct Symbol {
    std::uint64_t value = 0;

    static constexpr Symbol of(std::string_view text) {
        if (text.empty()) return {};
        std::uint64_t hash = 0xcbf29ce484222325;
        for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
        return {hash};
    }
    constexpr explicit operator bool() const { return value != 0; }
    friend constexpr bool operator==(Symbol, Symbol) = default;
    friend constexpr bool operator==(Symbol symbol, std::string_view text) { return symbol == of(text); }
};

/// A name as an argument: text, or the Symbol of text that the World already knows. It does not own the text.
/// Declare it `constexpr` to hash it at compile time.
struct Name {
    Symbol symbol;
    std::string_view text;

    constexpr Name() = default;
    constexpr Name(Symbol known) : symbol(known) {}
    constexpr Name(std::string_view name) : symbol(Symbol::of(name)), text(name) {}
    constexpr Name(const char* name) : Name(std::string_view(name)) {}
    inline Name(const std::string& name) : Name(std::string_view(name)) {}
    constexpr explicit operator bool() const { return symbol.value != 0; }
};

/// The index of an agent in every per-agent column.
using Slot = std::uint32_t;
inline constexpr std::uint32_t no_index = 0xffffffff;

constexpr AgentId make_agent_id(Slot slot, std::uint32_t generation) {
    return AgentId{(std::uint64_t{generation} << 32) | slot};
}
constexpr Slot slot_of(AgentId agent) { return static_cast<Slot>(agent); }
constexpr std::uint32_t generation_of(AgentId agent) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(agent) >> 32);
}

} // namespace mindstack
