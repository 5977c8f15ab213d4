export module mindstack.agents:names;

import mindstack.std;
import mindstack.core;

export namespace mindstack {

/// The text behind Symbols. The text stays where it is, and ends with a NUL, until the table is cleared.
class NameTable {
public:
    /// Text beyond this is not kept, so that a host that makes up names for ever cannot exhaust memory.
    static constexpr std::size_t max_bytes = std::size_t{256} << 20;

    inline bool contains(Symbol symbol) const { return !symbol || index_.find(symbol) != no_index; }
    /// Empty if the text is not known.
    std::string_view text(Symbol symbol) const;
    Symbol add(Name name);
    void add_all(const NameTable& other);
    inline bool empty() const { return texts_.empty(); }
    /// Whether a text has been left out, until `mark_loss_told`; later ones do not count.
    inline bool has_untold_loss() const { return has_lost_ && !has_told_; }
    inline void mark_loss_told() { has_told_ = true; }
    inline std::span<const std::shared_ptr<const std::string>> texts() const { return texts_; }

private:
    IndexMap index_;
    std::vector<std::shared_ptr<const std::string>> texts_;
    std::size_t bytes_ = 0;
    bool has_lost_ = false;
    bool has_told_ = false;
};

/// Names numbered in the order in which they came.
class NameList {
public:
    /// The name's number, or `no_index`.
    inline std::uint32_t find(Symbol name) const { return index_.find(name); }
    std::uint32_t find_or_add(Symbol name);
    inline Symbol operator[](std::uint32_t number) const { return names_[number]; }
    inline std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }
    /// "; did you mean 'x'?", or nothing.
    std::string suggest(std::string_view wrong, const NameTable& table) const;
    void dump(Writer& out) const;
    void undump(Reader& in);

private:
    IndexMap index_;
    std::vector<Symbol> names_;
};

inline constexpr std::string_view entry_kind = "blackboard entry";

/// Says that there is no such name of that `kind`, such as "tag", with the nearest name or else where to declare it.
std::string unknown_name(const NameList& known, const NameTable& table, std::string_view kind, std::string_view wrong);

/// The tags that an agent must have, and those that it must lack, as bits.
struct TagFilter {
    std::uint64_t required = 0, forbidden = 0;

    friend constexpr bool operator==(TagFilter, TagFilter) = default;
    constexpr bool passes(std::uint64_t tags) const { return ((~tags & required) | (tags & forbidden)) == 0; }
    constexpr bool empty() const { return (required | forbidden) == 0; }
};

/// The tags, factions and values that one call names.
struct SchemaNames {
    std::span<const Name> tags, factions, values;
};

/// The numbering of tags, factions and values: first those that definitions name, then the host's own.
struct Schema {
    static constexpr std::uint32_t max_tags = 63; // The last bit marks a live agent.
    static constexpr std::uint32_t max_factions = 256;
    static constexpr std::uint32_t max_values = 1024;

    NameList tags;     ///< `Landmark` is first.
    NameList factions; ///< The empty name, for no faction, is first.
    NameList values;

    explicit Schema(NameTable& names);
    /// Throws an Error unless all of the names can be added.
    void check(const SchemaNames& names) const;
    // Each adds the name if it is new, and throws an Error past the limit.
    std::uint64_t tag_bit(Symbol tag);
    std::uint8_t faction_number(Symbol faction);
    std::uint32_t value_column(Symbol value);

    /// 0 for a tag that no agent has ever had.
    inline std::uint64_t known_tag_bit(Symbol tag) const {
        const std::uint32_t bit = tags.find(tag);
        return bit == no_index ? 0 : std::uint64_t{1} << bit;
    }
};

} // namespace mindstack
