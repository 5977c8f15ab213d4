export module mindstack.core:suggestions;

import mindstack.std;

export namespace mindstack {

/// "; did you mean 'x'?" for the candidate nearest to `wrong`, or nothing if none is near.
std::string did_you_mean(std::string_view wrong, std::span<const std::string_view> candidates);
/// The first candidate of which `name` looks like a slip of the fingers, or nothing. It is stricter than
/// `did_you_mean`, since it is for a name that may well be right: the two differ in letter case, or by one edit that is
/// no usual way to tell names apart, as in `team1` and `team2`, `goal_x` and `goal_y`, or `Red` and `Bed`.
std::string_view slip_of(std::string_view name, std::span<const std::string_view> candidates);

/// Rations `did_you_mean`, which would otherwise take the mistakes times the names.
class Suggestions {
public:
    inline bool are_spent() const { return names_left_ == 0; }
    /// Whether a search among that many names may be made; it is then paid for.
    bool afford(std::size_t names);
    /// `did_you_mean` among names, or among a map's keys; nothing once the ration is spent.
    template <class Names>
    std::string among(std::string_view wrong, const Names& known) {
        if (!afford(known.size())) return {};
        std::vector<std::string_view> names;
        names.reserve(known.size());
        for (const auto& name : known) {
            if constexpr (requires { name.first; })
                names.emplace_back(name.first);
            else
                names.emplace_back(name);
        }
        return did_you_mean(wrong, names);
    }

private:
    std::size_t names_left_ = 2'000'000;
};

} // namespace mindstack
