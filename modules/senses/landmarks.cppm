export module mindstack.senses:landmarks;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

/// Picks out the landmarks that a looker could see or notice. Most are neither foes nor things to notice, and one pass
/// through them serves each run of lookers that have the same archetype and faction.
class LandmarksInSight {
public:
    /// Call it when the landmarks, or anyone's tags, factions or stances, may have changed.
    inline void forget() { picked_for_.reset(); }
    /// The looker's own neighbors, and those of the shared landmarks that matter. It is valid until the next call.
    std::span<const Slot> join(const Storage& storage, Slot looker, std::span<const Slot> own,
                               std::span<const Slot> shared);

private:
    std::span<const Slot> pick(const Storage& storage, Slot looker, std::span<const Slot> landmarks);

    std::optional<std::pair<std::uint16_t, std::uint8_t>> picked_for_; ///< An archetype and a faction.
    std::vector<Slot> picked_, joined_;
};

} // namespace mindstack
