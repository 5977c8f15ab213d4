export module mindstack.agents:columns;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import :fields;
import :population;

// The table of columns. It drives resizing, saving, snapshots and the host's bulk calls.
export namespace mindstack {

/// For a column that an agent's record holds in another form, or that loading works out.
inline constexpr std::uint32_t saved_elsewhere = no_index;

/// All that is known of one column of the Population.
template <class T>
struct Column {
    std::vector<T> Population::* cells;
    std::string_view name; ///< For errors, and for saying how two Worlds differ.
    T blank{};             ///< What a new agent has, and one from a save that is older than the column.
    /// The first version of the save that holds it as it is, or `saved_elsewhere`. It must be given.
    std::uint32_t saved_since = 0;

    // These are for a column that the host writes.
    std::string_view rule; ///< It ends the sentence "the light of agent 7 must be".
    bool (*accepts)(T) = nullptr;
    void (*store)(std::span<const T>, T*) = nullptr; ///< If given, it turns what the host gives into what is kept.
    bool moves_agents = false;
};

namespace columns {

inline bool is_direction(Vec3 vector) {
    // It has no branch, so that a check of many is vectorised.
    const float size = std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
    return (is_finite(vector) ? size : 0) > 0;
}
inline bool is_light(float level) { return level >= 0 && level <= 1e6F; }

inline constexpr Column<std::uint32_t> generation{
    .cells = &Population::generations, .name = "generation", .saved_since = saved_elsewhere};
inline constexpr Column<std::uint64_t> key{.cells = &Population::keys, .name = "key", .saved_since = saved_elsewhere};
inline constexpr Column<Vec3> position{.cells = &Population::positions,
                                       .name = "position",
                                       .saved_since = 1,
                                       .rule = "finite",
                                       .accepts = is_finite,
                                       .moves_agents = true};
inline constexpr Column<Vec3> facing{.cells = &Population::facings,
                                     .name = "facing",
                                     .saved_since = 1,
                                     .rule = "finite, and not zero",
                                     .accepts = is_direction,
                                     .store = normalize};
inline constexpr Column<float> light{.cells = &Population::lights,
                                     .name = "light",
                                     .blank = 1,
                                     .saved_since = 1,
                                     .rule = "from 0 to 1e6",
                                     .accepts = is_light};
inline constexpr Column<std::uint64_t> tags{
    .cells = &Population::tags, .name = "tags", .blank = live_bit, .saved_since = saved_elsewhere};
inline constexpr Column<std::uint8_t> faction{
    .cells = &Population::factions, .name = "faction", .saved_since = saved_elsewhere};
inline constexpr Column<float> alert_level{
    .cells = &Population::alert_levels, .name = "alert level", .saved_since = saved_elsewhere};

/// Saves hold them in this order, so a new one goes at the end.
inline constexpr std::tuple all{&generation, &key, &position, &facing, &light, &tags, &faction, &alert_level};

static_assert(field_count<Population> == std::tuple_size_v<decltype(all)> + 8,
              "A new column of the Population needs a row in this table. Any other new field needs a place in "
              "Population::dump, and in the save.");

constexpr bool has_a_place_in_saves(std::uint32_t since) {
    return since == saved_elsewhere || (since >= 1 && since <= save_version);
}
static_assert(std::apply([](const auto*... column) { return (has_a_place_in_saves(column->saved_since) && ...); }, all),
              "Each column needs a saved_since, and save_version must have been raised to it.");

template <class Visitor>
void each(Visitor visit) {
    std::apply([&](const auto*... column) { (visit(*column), ...); }, all);
}

} // namespace columns

} // namespace mindstack
