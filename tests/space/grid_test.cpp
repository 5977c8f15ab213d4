#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>
#include <list>
#include <span>
#include <string>
#include <utility>
#include <vector>
import mindstack.core;
import mindstack.space;

using namespace mindstack;

namespace {

using Slots = std::vector<Slot>;
constexpr std::uint64_t red = 2, blue = 4, rare = std::uint64_t{1} << 40;
constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

enum class Shape { uniform, flat, upright, line, clustered, sparse, outliers, vast, lattice, piles, count };

/// Bodies that come, go and move. Unless the shape says otherwise, each has some neighbors within 7.3.
struct Scene {
    Shape shape;
    Random random;
    double landmark_share;
    std::vector<Vec3> positions;
    std::vector<std::uint64_t> tags;

    Scene(Shape form, std::size_t size, Random stream, double landmarks = 0)
        : shape(form), random(stream), landmark_share(landmarks), positions(size), tags(size) {
        for (Slot slot = 0; slot < size; ++slot) spawn(slot);
    }
    Bodies bodies() const { return {positions, tags}; }
    bool chance(double share) { return random.fraction() < share; }
    float within(double width) { return static_cast<float>((random.fraction() - 0.5) * width); }
    Vec3 in_cube(double width) { return {within(width), within(width), within(width)}; }
    Vec3 near_one_of(std::size_t centres, double world, double width) {
        Scene fixed(shape, 0, Random{random.below(static_cast<std::uint32_t>(centres + 1))});
        return fixed.in_cube(world) + in_cube(width);
    }

    Vec3 somewhere() {
        const auto size = static_cast<double>(positions.size());
        const double side = 5 * std::cbrt(size), ground = 3 * std::sqrt(size);
        const auto step = [&] { return std::round(within(side) / 7.3F) * 7.3F; };
        switch (shape) {
        case Shape::flat: return {within(ground), within(ground), 4};
        case Shape::upright: return {within(ground), within(5), 1e7F + within(2 * ground)};
        case Shape::line: return {0, within(size), 0};
        case Shape::clustered: return near_one_of(positions.size() / 200, 20 * side, 30);
        case Shape::sparse: return near_one_of(positions.size() / 4, 2e7, 10);
        case Shape::outliers: return in_cube(chance(0.02) ? 2e30 : side);
        case Shape::vast: return near_one_of(positions.size() / 3, 2e30, 0) * (chance(0.5) ? 1 : 1e-22F);
        case Shape::lattice: return {step(), step(), step()};
        case Shape::piles: return near_one_of(1, 4, chance(0.5) ? 0 : 1);
        default: return in_cube(side);
        }
    }
    void spawn(Slot slot) {
        positions[slot] = somewhere();
        tags[slot] = live_bit | (chance(0.5) ? red : 0) | (chance(0.3) ? blue : 0) | (chance(0.01) ? rare : 0) |
                     (chance(landmark_share) ? landmark_bit : 0);
    }
    void tick() {
        positions.resize(positions.size() + random.below(9));
        tags.resize(positions.size());
        for (Slot slot = 0; slot < tags.size(); ++slot) {
            if (chance(0.3)) spawn(slot);
            if (!chance(0.15)) continue;
            tags[slot] &= ~live_bit;
            if (chance(0.5)) positions[slot].y = std::numeric_limits<float>::quiet_NaN();
        }
    }
    Slots some_slots(double share) {
        Slots slots;
        for (Slot slot = 0; slot < tags.size(); ++slot)
            if (chance(share)) slots.push_back(slot);
        return slots;
    }

    Slots brute_force(Vec3 centre, Slot self, const NeighborRule& rule) const {
        std::vector<std::pair<float, Slot>> near;
        Slots found;
        for (Slot slot = 0; slot < tags.size(); ++slot) {
            const std::uint64_t has = tags[slot];
            if ((has & live_bit) == 0 || slot == self || (has & rule.without_tags) != 0) continue;
            if (rule.any_tags != 0 && (has & rule.any_tags) == 0) continue;
            const bool inside = is_within(centre, positions[slot], rule.radius);
            if ((has & landmark_bit) == 0) {
                if (inside) near.emplace_back(distance_squared(centre, positions[slot]), slot);
            } else if (inside || is_within(centre, positions[slot], rule.landmark_radius)) {
                found.push_back(slot);
            }
        }
        if (rule.max_neighbors != 0 && near.size() > rule.max_neighbors) {
            std::ranges::nth_element(near, near.begin() + rule.max_neighbors);
            near.resize(rule.max_neighbors);
        }
        for (const auto& [distance, slot] : near) found.push_back(slot);
        std::ranges::sort(found);
        return found;
    }
};

Slots sorted(std::span<const Slot> list) {
    Slots slots(list.begin(), list.end());
    std::ranges::sort(slots);
    return slots;
}

/// A Grid with what it takes to ask it.
struct Asker {
    Grid grid;
    Jobs jobs;
    NeighborLists lists;
    std::vector<std::uint16_t> rule_of;

    explicit Asker(SimdTarget target = best_simd_target(), std::uint32_t threads = 1) : grid(target), jobs(threads) {}
    void build(const Scene& scene, const std::vector<float>& radii) { grid.build(scene.bodies(), radii, jobs); }
    /// The slots take turns at the rules.
    void ask(const Slots& slots, const std::vector<NeighborRule>& rules, std::size_t limit = no_limit) {
        rule_of.clear();
        for (const Slot slot : slots) rule_of.push_back(static_cast<std::uint16_t>(slot % rules.size()));
        grid.find_all(slots, rule_of, rules, limit, jobs, lists);
    }
    Slots around(Vec3 centre, const NeighborRule& rule, Slot self = no_index) const {
        Slots found{7, 7, 7};
        grid.find(centre, self, rule, found);
        return found;
    }
};

std::vector<NeighborRule> mixed_rules() {
    return {{.radius = 7.3F},
            {.radius = 7.3F, .landmark_radius = 0},
            {.radius = 2, .landmark_radius = 30},
            {.radius = 0, .landmark_radius = 12},
            {.radius = 7.3F, .any_tags = red | rare, .without_tags = blue},
            {.radius = 7.3F, .landmark_radius = 3, .max_neighbors = 5},
            {.radius = 200, .without_tags = red, .max_neighbors = 3},
            {.radius = 200, .any_tags = rare},
            {.radius = 20, .landmark_radius = 0, .max_neighbors = 40}};
}

/// Checks about `samples` of the lists against brute force, and against the order that `find` gives.
void check_lists(const Scene& scene, const Asker& asker, const Slots& slots, const std::vector<NeighborRule>& rules,
                 std::size_t samples) {
    BOOST_REQUIRE_EQUAL(asker.lists.size(), slots.size());
    std::size_t entries = 0;
    for (std::size_t query = 0; query < slots.size(); ++query) {
        const auto list = asker.lists[query];
        entries += list.size();
        if (mix(query) % slots.size() >= samples) continue;
        const Slot slot = slots[query];
        if ((scene.tags[slot] & live_bit) == 0) {
            BOOST_REQUIRE(list.empty());
            continue;
        }
        const NeighborRule& rule = rules[slot % rules.size()];
        BOOST_REQUIRE_MESSAGE(sorted(list) == scene.brute_force(scene.positions[slot], slot, rule), "slot " << slot);
        BOOST_REQUIRE(std::ranges::equal(list, asker.around(scene.positions[slot], rule, slot)));
    }
    BOOST_REQUIRE_EQUAL(asker.lists.entries(), entries);
}

void check_same_lists(const Asker& one, const Asker& other) {
    for (std::size_t query = 0; query < one.lists.size(); ++query)
        if (!std::ranges::equal(one.lists[query], other.lists[query])) BOOST_FAIL("list " << query << " differs");
}

template <class Check>
void each_shape(Check check) {
    for (int shape = 0; shape < static_cast<int>(Shape::count); ++shape) {
        BOOST_TEST_CONTEXT("shape " << shape) { check(static_cast<Shape>(shape), static_cast<std::uint64_t>(shape)); }
    }
}

/// The portable one is first.
std::list<Asker> asker_for_each_target() {
    std::list<Asker> askers;
    for (const SimdTarget target : simd_targets()) askers.emplace_back(target);
    return askers;
}

auto has_code(ErrorCode code) {
    return [code](const Error& error) { return error.code() == code; };
}

} // namespace

BOOST_AUTO_TEST_CASE(lists_equal_brute_force_on_every_target_as_agents_come_and_go) {
    const std::vector<std::vector<float>> radii{{7.3F}, {0, 2, 7.3F, 20, 200}, {}};
    std::list<Asker> askers = asker_for_each_target();
    each_shape([&](Shape shape, std::uint64_t seed) {
        for (const std::size_t size : {0, 1, 60, 130, 1100}) {
            Scene scene(shape, size, Random{seed + size}, seed % 3 == 0 ? 0.15 : 0.01);
            for (const auto& radii_in_use : radii) {
                const Slots slots = scene.some_slots(radii_in_use.empty() ? 0.125 : 1);
                for (Asker& asker : askers) {
                    asker.build(scene, radii_in_use);
                    asker.ask(slots, mixed_rules());
                    check_same_lists(asker, askers.front());
                }
                check_lists(scene, askers.back(), slots, mixed_rules(), 300);
                scene.tick();
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(any_point_and_radius_may_be_asked_of_any_cells) {
    std::list<Asker> askers = asker_for_each_target();
    each_shape([&](Shape shape, std::uint64_t seed) {
        Scene scene(shape, 2000, Random{seed}, 0.06);
        const std::vector<float> many{1e-30F, 1e-9F, 1e-4F, 0.01F, 1, 100, 1e5F, 1e12F, 1e35F, any_distance};
        for (const auto& radii : {{1e-30F}, {1.5F}, {7.3F}, {3e38F}, many}) {
            for (Asker& asker : askers) asker.build(scene, radii);
            for (const float radius : {0.F, 1e-25F, 0.01F, 3.F, 6.F, 14.F, 25.F, 300.F, 1e7F, 1e25F, any_distance}) {
                for (const Vec3 centre : {scene.somewhere(), scene.positions[5], scene.in_cube(6e38)}) {
                    const NeighborRule rule{
                        .radius = radius, .landmark_radius = 9, .max_neighbors = 4 * scene.random.below(2)};
                    const Slots found = askers.front().around(centre, rule);
                    BOOST_REQUIRE_MESSAGE(sorted(found) == scene.brute_force(centre, no_index, rule), radius);
                    for (const Asker& asker : askers) BOOST_REQUIRE(found == asker.around(centre, rule));
                }
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(order_is_the_same_for_any_threads_subset_and_history) {
    Asker threaded(best_simd_target(), 3);
    for (const Shape shape : {Shape::flat, Shape::outliers, Shape::clustered}) {
        Scene scene(shape, 62'000, Random{11}, 0.0002);
        scene.tick();
        const Slots many = scene.some_slots(shape == Shape::flat ? 1 : 0.1), few = scene.some_slots(0.01);
        Asker fresh;
        for (Asker* asker : {&fresh, &threaded}) {
            asker->build(scene, {2, 7.3F, 200});
            asker->ask(many, mixed_rules());
        }
        check_same_lists(fresh, threaded);
        check_lists(scene, threaded, many, mixed_rules(), 60);
        // Too few queries to pay for a k-d tree, unlike those that `threaded` has had.
        fresh.build(scene, {2, 7.3F, 200});
        for (Asker* asker : {&fresh, &threaded}) asker->ask(few, mixed_rules());
        check_same_lists(fresh, threaded);

        std::atomic<int> differing = 0;
        Jobs(4).run(static_cast<std::uint32_t>(few.size()), [&](std::uint32_t query) {
            const Slot slot = few[query];
            if ((scene.tags[slot] & live_bit) == 0) return;
            const Slots found = fresh.around(scene.positions[slot], mixed_rules()[fresh.rule_of[query]], slot);
            differing += std::ranges::equal(found, fresh.lists[query]) ? 0 : 1;
        });
        BOOST_TEST(differing == 0);
    }
}

BOOST_AUTO_TEST_CASE(a_pair_exactly_at_the_radius_is_out_and_one_a_step_nearer_is_in) {
    for (const SimdTarget target : simd_targets()) {
        Scene scene(Shape::line, 300, Random{1});
        for (Slot slot = 0; slot < 300; ++slot) scene.positions[slot] = {0, static_cast<float>(slot) * 7.25F, 0};
        Asker asker(target);
        asker.build(scene, {7.25F});
        asker.ask(scene.some_slots(1), {{.radius = 7.25F}});
        BOOST_TEST(asker.lists.entries() == 0U);
        asker.ask(scene.some_slots(1), {{.radius = std::nextafter(7.25F, 8.F)}});
        BOOST_TEST(asker.lists.entries() == 2 * 299U);
    }
}

BOOST_AUTO_TEST_CASE(a_hundred_thousand_on_one_point_are_capped_or_refused) {
    Scene scene(Shape::uniform, 100'000, Random{2});
    std::ranges::fill(scene.positions, Vec3{1, 2, 3});
    const Slots all = scene.some_slots(1);
    Asker asker;
    const std::size_t before = allocated_bytes;
    asker.build(scene, {5});
    asker.ask(all, {{.radius = 5, .max_neighbors = 3}});
    BOOST_TEST(asker.lists.entries() == 300'000U);
    BOOST_TEST(sorted(asker.lists[1]) == (Slots{0, 2, 3}));
    BOOST_TEST(sorted(asker.lists[99'999]) == (Slots{0, 1, 2}));
    asker.ask(all, {{.radius = 5, .any_tags = landmark_bit}});
    BOOST_TEST(asker.lists.entries() == 0U);

    BOOST_CHECK_EXCEPTION(asker.ask(all, {{.radius = 5}}, 50'000'000), Error, [](const Error& error) {
        return error.code() == ErrorCode::limit && std::string(error.what()).find("max_neighbors") != std::string::npos;
    });
    BOOST_TEST(asker.lists.size() == 0U);
    BOOST_TEST(allocated_bytes - before < 30'000'000U);
}

BOOST_AUTO_TEST_CASE(shared_landmarks_complete_the_same_lists_and_take_no_entries) {
    Scene scene(Shape::flat, 5000, Random{6}, 0.02);
    scene.tick();
    const Slots all = scene.some_slots(1);
    Asker copying, sharing;
    sharing.lists = NeighborLists(Landmarks::shared);
    for (Asker* asker : {&copying, &sharing}) {
        asker->build(scene, {7.3F});
        asker->ask(all, mixed_rules());
    }
    std::size_t shared = 0;
    for (std::size_t query = 0; query < all.size(); ++query) {
        Slots whole(sharing.lists[query].begin(), sharing.lists[query].end());
        whole.insert(whole.end(), sharing.lists.shared(query).begin(), sharing.lists.shared(query).end());
        BOOST_REQUIRE(std::ranges::equal(whole, copying.lists[query]));
        BOOST_REQUIRE(copying.lists.shared(query).empty());
        shared += sharing.lists.shared(query).size();
    }
    BOOST_TEST(shared > 10'000U);
    BOOST_TEST(sharing.lists.entries() + shared == copying.lists.entries());
}

BOOST_AUTO_TEST_CASE(the_entry_limit_is_exact) {
    Scene scene(Shape::flat, 3000, Random{3});
    const Slots all = scene.some_slots(1);
    Asker asker(best_simd_target(), 2);
    asker.build(scene, {7.3F});
    asker.ask(all, {{.radius = 7.3F}});
    const std::size_t entries = asker.lists.entries();
    BOOST_CHECK_EXCEPTION(asker.ask(all, {{.radius = 7.3F}}, entries - 1), Error, has_code(ErrorCode::limit));
    asker.ask(all, {{.radius = 7.3F}}, entries);
    check_lists(scene, asker, all, {{.radius = 7.3F}}, 50);
}

BOOST_AUTO_TEST_CASE(warm_calls_allocate_nothing) {
    Scene scene(Shape::flat, 9000, Random{4}, 0.002);
    const Slots all = scene.some_slots(1);
    const std::vector<float> radii{2, 7.3F, 200};
    const auto rules = mixed_rules();
    Asker asker(best_simd_target(), 2);
    Slots found(all.size());
    for (int tick = 0; tick < 3; ++tick) {
        for (Vec3& position : scene.positions) position = scene.somewhere();
        const std::size_t before = allocated_bytes;
        asker.build(scene, radii);
        asker.ask(all, rules);
        for (const NeighborRule& rule : rules) asker.grid.find({}, no_index, rule, found);
        const std::size_t allocated = allocated_bytes - before;
        BOOST_TEST((allocated == 0) == (tick > 0));
    }
}

BOOST_AUTO_TEST_CASE(bad_queries_are_refused) {
    const auto invalid = has_code(ErrorCode::invalid_argument);
    const Scene scene(Shape::flat, 10, Random{5});
    Asker asker;
    BOOST_TEST(asker.around({}, {.radius = 1}).empty());
    BOOST_CHECK_EXCEPTION(asker.grid.build({scene.positions, {}}, {}, asker.jobs), Error, invalid);
    asker.build(scene, {});
    BOOST_CHECK_EXCEPTION(asker.around({any_distance, 0, 0}, {.radius = 1}), Error, invalid);
    BOOST_CHECK_EXCEPTION(asker.around({}, {.radius = -1}), Error, invalid);
    BOOST_CHECK_EXCEPTION(asker.ask({0}, {{.landmark_radius = std::nanf("")}}), Error, invalid);
    BOOST_CHECK_EXCEPTION(asker.ask({10}, {{.radius = 1}}), Error, invalid);
    BOOST_CHECK_EXCEPTION(asker.grid.find_all(Slots{0}, asker.rule_of, {}, no_limit, asker.jobs, asker.lists), Error,
                          invalid);
}

BOOST_AUTO_TEST_CASE(lists_of_any_length_are_put_in_order) {
    Random random{1};
    for (Slot length = 0; length < 80; ++length) {
        Slots slots(length);
        for (Slot at = 0; at < length; ++at) slots[at] = random.below(1U << 19) * 128 + at;
        Slots expected = slots;
        std::ranges::sort(expected);
        sort_slots(slots);
        BOOST_TEST(slots == expected);
    }
}
