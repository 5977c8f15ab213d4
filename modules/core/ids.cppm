export module mindstack.core:ids;

import mindstack.std;

export namespace mindstack {

/// An agent's id in one World. A removed agent's id is never used again, unless you go back to an earlier Snapshot or
/// save.
enum class AgentId : std::uint64_t { none = 0 };
/// A task's id. An agent never uses the same id twice.
enum class TaskId : std::uint64_t { none = 0 };
/// The id of something that happened, such as a theft. An incident alerts each agent only once, however often the agent
/// hears of it. The host may number its own incidents from 1 to 2^63 - 1.
enum class IncidentId : std::uint64_t { none = 0 };

/// A name as a number: the 64-bit FNV-1a hash of its UTF-8 bytes, or 0 for the empty name. It is the same in every
/// World, save and release, so you can compute it at compile time. `World::text` returns the name.
struct Symbol {
    std::uint64_t value = 0;

    /// Returns the Symbol of `text`. Unlike `World::symbol`, it does not make the name known to a World.
    static constexpr Symbol of(std::string_view text) {
        if (text.empty()) return {};
        std::uint64_t hash = 0xcbf29ce484222325;
        for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
        return {hash};
    }
    /// Returns false for the Symbol of the empty name.
    constexpr explicit operator bool() const { return value != 0; }
    friend constexpr bool operator==(Symbol, Symbol) = default;
    friend constexpr bool operator==(Symbol symbol, std::string_view text) { return symbol == of(text); }
};

/// A name that is passed to a function, either as text or as a Symbol that the World already knows. It does not own the
/// text. Declare it `constexpr` to hash it at compile time.
struct Name {
    Symbol symbol;
    std::string_view text; ///< It is empty if the Name was made from a Symbol.

    /// Creates the empty name.
    constexpr Name() = default;
    /// Creates a Name from a Symbol whose text the World already knows.
    constexpr Name(Symbol known) : symbol(known) {}
    /// Hashes `name`, which must outlive the Name.
    constexpr Name(std::string_view name) : symbol(Symbol::of(name)), text(name) {}
    /// Hashes `name`, which must not be null, and must outlive the Name.
    constexpr Name(const char* name) : Name(std::string_view(name)) {}
    /// Hashes `name`, which must outlive the Name.
    inline Name(const std::string& name) : Name(std::string_view(name)) {}
    /// Returns false for the empty name.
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
