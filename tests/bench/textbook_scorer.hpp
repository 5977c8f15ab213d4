// The peer that Brains are measured against: the usual way to score the behaviours of soldier.plist.
#pragma once

#include "kd_tree.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <mindstack.h>
#include <vector>

namespace bench {

/// What a host knows of its soldiers, a row for each.
struct Army {
    std::vector<mst_vec3> positions;
    std::vector<std::uint8_t> teams;
    std::vector<float> hp, ammo, hunger, fear, light;
};

inline constexpr std::uint32_t nothing = ~std::uint32_t{0};
inline constexpr std::array behaviour_names{"wander", "eat", "reload", "hide", "shoot", "strike", "heal", "flee"};

/// What a soldier does, and to whom.
struct Activity {
    std::uint32_t behaviour = nothing, target = nothing;

    friend bool operator==(Activity, Activity) = default;
};

/// An object for each consideration, with a virtual input and a curve that calls libm.
class TextbookScorer {
public:
    /// It tells the host of each soldier who starts something new.
    struct Order {
        std::uint32_t soldier;
        Activity activity;
    };

    /// It goes on reading the army's columns, which must stay where they are. If it prunes, it gives up on an option
    /// that cannot beat the best so far.
    TextbookScorer(const Army& army, bool prunes);
    ~TextbookScorer();

    void think(const PeerLists& lists);
    const std::vector<Activity>& activities() const { return activities_; }
    const std::vector<Order>& orders() const { return orders_; }

private:
    class Brain;

    std::unique_ptr<Brain> brain_;
    bool prunes_;
    std::vector<Activity> activities_;
    std::vector<Order> orders_;
};

} // namespace bench
