#include <hwy/highway.h>
// Without vector instructions, Highway's stand-in for Compress is much slower than taking one lane at a time.
#define MINDSTACK_MOST_LANES (HWY_TARGET == HWY_EMU128 ? 1 : 8)
#include "vectors.hpp"

namespace mindstack::brain_kernels::MINDSTACK_KERNELS {
namespace {

HWY_INLINE auto may_win(const Agents& agents, std::size_t at, Floats score) {
    const auto running = hn::RebindMask(floats, load(agents.running + at) == hn::Set(slots, agents.behaviour));
    return hn::IfThenElse(running, score * all(agents.momentum), score) >= load(agents.floor + at);
}

bool any_hopeful(const Agents& agents) {
    const std::size_t count = agents.count;
    for (std::size_t at = 0; at < count; at += lanes)
        if (!hn::AllFalse(floats,
                          hn::And(may_win(agents, at, load(agents.score + at)), hn::FirstN(floats, count - at))))
            return true;
    return false;
}

void drop_losers(Pairs& pairs) {
    const std::size_t count = pairs.count;
    // The lanes past the end must lose.
    store(all(infinity), pairs.floor + count);
    // Counting is a pass of its own: where store bypass is disabled, as on many virtual machines, every load waits
    // until the addresses of all earlier stores are known.
    std::uint16_t places[max_pairs / lanes];
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += lanes) {
        places[at / lanes] = static_cast<std::uint16_t>(kept);
        kept += hn::CountTrue(floats, load(pairs.score + at) >= load(pairs.floor + at));
    }
    for (std::size_t at = 0; at < count; at += lanes) {
        const std::size_t place = places[at / lanes];
        const Floats score = load(pairs.score + at), floor = load(pairs.floor + at);
        const auto rows = load(pairs.row + at), targets = load(pairs.target + at);
        const auto keep = score >= floor;
        store(hn::Compress(rows, hn::RebindMask(slots, keep)), pairs.row + place);
        store(hn::Compress(targets, hn::RebindMask(slots, keep)), pairs.target + place);
        store(hn::Compress(score, keep), pairs.score + place);
        store(hn::Compress(floor, keep), pairs.floor + place);
    }
    pairs.count = kept;
}

std::size_t list_hopeful(const Agents& agents, std::uint32_t* rows) {
    const std::size_t count = agents.count;
    std::size_t listed = 0;
    for (std::uint32_t at = 0; at < count; at += lanes) {
        const auto hopeful = hn::And(may_win(agents, at, load(agents.score + at)), hn::FirstN(floats, count - at));
        listed += hn::CompressStore(hn::Iota(slots, at), hn::RebindMask(slots, hopeful), slots, rows + listed);
    }
    return listed;
}

/// Copies the neighbors for which `verdict_on` gives `wanted`, and returns where they end.
template <class Verdict>
HWY_INLINE std::uint32_t* sift(const std::uint32_t* neighbors, std::size_t count, Verdict verdict_on,
                               std::uint32_t wanted, std::uint32_t* out) {
    if (count < lanes || lanes == 1) {
        for (std::size_t at = 0; at < count; ++at) {
            *out = neighbors[at];
            out += verdict_on(neighbors[at]) == wanted ? 1 : 0;
        }
        return out;
    }
    for (std::size_t at = 0; at < count; at += lanes) {
        // The last vector overlaps the one before it, so as to stay inside the list.
        const std::size_t first = HWY_MIN(at, count - lanes);
        std::uint32_t verdicts[lanes];
        HWY_UNROLL(8)
        for (std::size_t lane = 0; lane < lanes; ++lane) verdicts[lane] = verdict_on(neighbors[first + lane]);
        const auto keep = hn::AndNot(hn::FirstN(slots, at - first), load(verdicts) == hn::Set(slots, wanted));
        out += hn::CompressStore(load(neighbors + first), keep, slots, out);
    }
    return out;
}

void list_targets(const TargetFilter& shared, const std::uint32_t* rows, std::size_t count, Agents& agents) {
    // A copy, which the compiler can keep in registers across the stores.
    const TargetFilter filter = shared;
    const auto list = [&](auto verdict_for) {
        std::uint32_t* end = agents.targets + agents.targets_listed;
        for (std::size_t at = 0; at < count; ++at) {
            const std::uint32_t row = rows[at];
            std::uint32_t* const first = end;
            end = sift(agents.neighbors[row], agents.neighbor_count[row], verdict_for(agents.slot[row]), filter.stance,
                       first);
            agents.first_target[row] = static_cast<std::uint32_t>(first - agents.targets);
            agents.target_count[row] = static_cast<std::uint32_t>(end - first);
        }
        agents.targets_listed = static_cast<std::size_t>(end - agents.targets);
    };
    const auto by_nothing = [&](std::uint32_t) { return [&](std::uint32_t) { return filter.stance; }; };
    const auto by_stance = [&](std::uint32_t agent) {
        return [&, stances = filter.stances + std::size_t{filter.factions[agent]} * 256](
                   std::uint32_t slot) -> std::uint32_t { return stances[filter.factions[slot]]; };
    };
    const auto and_by_tags = [&](auto verdict_for) {
        return [&, verdict_for](std::uint32_t agent) {
            return [&, verdict_on = verdict_for(agent)](std::uint32_t slot) {
                const std::uint64_t wrong =
                    (~filter.tags[slot] & filter.required) | (filter.tags[slot] & filter.forbidden);
                return verdict_on(slot) | (wrong != 0 ? ~0U : 0U);
            };
        };
    };
    if (filter.tags == nullptr) return filter.stances == nullptr ? list(by_nothing) : list(by_stance);
    filter.stances == nullptr ? list(and_by_tags(by_nothing)) : list(and_by_tags(by_stance));
}

void pair_up(const Agents& agents, const std::uint32_t* rows, std::size_t count, Pairs& pairs) {
    const std::uint32_t behaviour = agents.behaviour;
    const Floats momentum = all(agents.momentum);
    std::size_t paired = 0;
    for (std::size_t listed = 0; listed < count; ++listed) {
        const std::uint32_t row = rows[listed];
        const std::uint32_t* from = agents.targets + agents.first_target[row];
        const Floats score = all(agents.score[row]), floor = all(agents.floor[row]), boosted = score * momentum;
        // All ones, which is no slot, unless the agent is running this behaviour.
        const auto favoured = hn::Set(slots, agents.running_target[row]) |
                              hn::VecFromMask(slots, hn::Set(slots, agents.running[row]) != hn::Set(slots, behaviour));
        std::size_t at = paired;
        paired += agents.target_count[row];
        // Copying too much, in long runs, is cheaper than mispredicting the end of every list.
        do {
            for (std::size_t run = 0; run < padding / lanes; ++run, at += lanes, from += lanes) {
                const auto targets = load(from);
                store(hn::Set(slots, row), pairs.row + at);
                store(targets, pairs.target + at);
                store(hn::IfThenElse(hn::RebindMask(floats, targets == favoured), boosted, score), pairs.score + at);
                store(floor, pairs.floor + at);
            }
        } while (at < paired);
    }
    pairs.count = paired;
}

void keep_best(const float* ranks, Agents& agents) {
    const auto behaviour = hn::Set(slots, agents.behaviour);
    const std::size_t count = agents.count;
    for (std::size_t at = 0; at < count; at += lanes) {
        const Floats rank = load(ranks + at), best_rank = load(agents.best_rank + at);
        const auto target = load(agents.target + at);
        const auto best_behaviour = load(agents.best_behaviour + at), best_target = load(agents.best_target + at);
        const auto wins_tie =
            hn::Or(behaviour < best_behaviour, hn::And(behaviour == best_behaviour, target < best_target));
        const auto wins = hn::Or(rank > best_rank, hn::And(rank == best_rank, hn::RebindMask(floats, wins_tie)));
        store(hn::IfThenElse(wins, rank, best_rank), agents.best_rank + at);
        store(hn::IfThenElse(wins, load(agents.score + at), load(agents.best_score + at)), agents.best_score + at);
        store(hn::IfThenElse(hn::RebindMask(slots, wins), behaviour, best_behaviour), agents.best_behaviour + at);
        store(hn::IfThenElse(hn::RebindMask(slots, wins), target, best_target), agents.best_target + at);
    }
}

} // namespace

const OptionKernels option_kernels{any_hopeful, list_hopeful, list_targets, pair_up, drop_losers, keep_best};

} // namespace mindstack::brain_kernels::MINDSTACK_KERNELS
