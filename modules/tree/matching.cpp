module mindstack.tree;

import mindstack.std;

// Says which node of an edited Tree each saved node now is.
namespace mindstack::tree {
namespace {

/// One child, as a family's text has it.
struct Sibling {
    std::uint64_t fingerprint = 0;
    std::uint64_t kin = 0; ///< Editing a node leaves this the same.
};

Sibling sibling_at(const Tree& tree, std::uint32_t node) {
    return {tree.marks[node].fingerprint, mix(tree.flat[node].code->step.value) + tree.nodes[node].name.value};
}

/// It stops at the first word that is no number.
std::vector<Sibling> read_family(std::string_view text) {
    std::vector<Sibling> family;
    const auto read = [&](std::uint64_t& number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(end - text.data()) + 1));
        return error == std::errc{};
    };
    for (Sibling sibling; family.size() < max_nodes && read(sibling.fingerprint) && read(sibling.kin);)
        family.push_back(sibling);
    return family;
}

/// Lines up a node's old children with its new ones, as a diff does with lines.
class Alignment {
public:
    // By old position: a new one, or `no_index`.
    std::vector<std::uint32_t> same;   ///< It is written the same.
    std::vector<std::uint32_t> edited; ///< It is of the same kin, and stands between the same unchanged siblings.
    std::vector<bool> is_unchanged;    ///< By new position: it is among `same`.

    Alignment(std::span<const Sibling> old, std::span<const Sibling> now)
        : same(old.size(), no_index), edited(old.size(), no_index), is_unchanged(now.size()), old_(old), now_(now) {
        std::size_t first = 0, old_end = old.size(), now_end = now.size();
        for (; first < std::min(old_end, now_end) && are_same(first, first); ++first) pair(first, first);
        for (; first < std::min(old_end, now_end) && are_same(old_end - 1, now_end - 1); --old_end, --now_end)
            pair(old_end - 1, now_end - 1);
        pair_in_order(first, old_end - first, now_end - first);
        const std::vector<std::uint32_t> in_order = same;
        pair_moved();
        pair_edited(in_order);
    }

private:
    bool are_same(std::size_t before, std::size_t after) const {
        return old_[before].fingerprint == now_[after].fingerprint;
    }
    void pair(std::size_t before, std::size_t after) {
        same[before] = static_cast<std::uint32_t>(after);
        is_unchanged[after] = true;
    }

    /// Pairs the longest common subsequence of two stretches, unless finding it would take long.
    void pair_in_order(std::size_t first, std::size_t rows, std::size_t columns) {
        constexpr std::size_t most_cells = 65536;
        if (rows * columns == 0 || rows * columns > most_cells) return;
        std::vector<std::uint16_t> lengths((rows + 1) * (columns + 1));
        const auto length = [&](std::size_t row, std::size_t column) -> auto& {
            return lengths[row * (columns + 1) + column];
        };
        for (std::size_t row = rows; row-- > 0;)
            for (std::size_t column = columns; column-- > 0;)
                length(row, column) = are_same(first + row, first + column)
                                          ? static_cast<std::uint16_t>(length(row + 1, column + 1) + 1)
                                          : std::max(length(row + 1, column), length(row, column + 1));
        for (std::size_t row = 0, column = 0; row < rows && column < columns;) {
            if (are_same(first + row, first + column))
                pair(first + row++, first + column++);
            else
                ++(length(row + 1, column) >= length(row, column + 1) ? row : column);
        }
    }

    /// The new positions from `first` up to `end` that are left, by one of their fields, each with the last first.
    std::map<std::uint64_t, std::vector<std::uint32_t>> left_by(std::uint64_t Sibling::* field, std::size_t first,
                                                                std::size_t end) const {
        std::map<std::uint64_t, std::vector<std::uint32_t>> left;
        for (std::size_t after = end; after-- > first;)
            if (!is_unchanged[after]) left[now_[after].*field].push_back(static_cast<std::uint32_t>(after));
        return left;
    }

    void pair_moved() {
        auto left = left_by(&Sibling::fingerprint, 0, now_.size());
        for (std::size_t before = 0; before < old_.size(); ++before) {
            if (same[before] != no_index) continue;
            std::vector<std::uint32_t>& twins = left[old_[before].fingerprint];
            if (twins.empty()) continue;
            pair(before, twins.back());
            twins.pop_back();
        }
    }

    void pair_edited(std::span<const std::uint32_t> anchors) {
        for (std::size_t before = 0, first = 0; before < old_.size(); ++before) {
            std::size_t next = before;
            while (next < old_.size() && anchors[next] == no_index) ++next;
            const std::size_t end = next < old_.size() ? anchors[next] : now_.size();
            auto left = left_by(&Sibling::kin, first, end);
            for (; before < next; ++before) {
                std::vector<std::uint32_t>& kin = left[old_[before].kin];
                if (same[before] != no_index || kin.empty()) continue;
                edited[before] = kin.back();
                kin.pop_back();
            }
            first = end + 1;
        }
    }

    std::span<const Sibling> old_, now_;
};

class Matcher {
public:
    Matcher(const Tree& tree, std::span<const SavedNode> saved)
        : tree_(tree), saved_(saved), places_(saved.size(), no_index) {}

    std::map<std::uint32_t, std::uint32_t> match() && {
        const std::uint32_t moved = by_name(0);
        place(0, moved != no_index ? moved : 0);
        return std::move(matches_);
    }

private:
    void place(std::uint32_t saved, std::uint32_t node) {
        if (node != no_index && !matches_.try_emplace(node, saved).second) node = no_index;
        if (saved_[saved].end > saved + 1) place_children(saved, node);
        if (node == no_index || is_over(saved_[saved])) return;
        if (is_deserted(saved, node))
            matches_.erase(node);
        else
            places_[saved] = node;
    }

    void place_children(std::uint32_t saved, std::uint32_t node) {
        std::vector<std::uint32_t> children;
        std::optional<Alignment> alignment;
        if (node != no_index) tree_.each_child(node, [&](std::uint32_t child) { children.push_back(child); });
        if (node != no_index && saved_[saved].marks.family != tree_.marks[node].family) {
            std::vector<Sibling> now(children.size());
            std::ranges::transform(children, now.begin(),
                                   [&](std::uint32_t child) { return sibling_at(tree_, child); });
            alignment.emplace(read_family(saved_[saved].family), now);
        }
        // The children that run choose first.
        for (const bool takes_marks : {false, true})
            for (std::uint32_t child = saved + 1; child < saved_[saved].end; child = saved_[child].end) {
                if (is_over(saved_[child]) != takes_marks) continue;
                const std::size_t position = saved_[child].marks.position;
                const std::uint32_t found = alignment                    ? among(child, children, *alignment)
                                            : position < children.size() ? children[position]
                                                                         : no_index;
                place(child, found != no_index ? found : by_name(child));
            }
    }

    /// Whether all that ran below the node has been moved out of it.
    bool is_deserted(std::uint32_t saved, std::uint32_t node) const {
        const auto below = std::span(places_).subspan(saved + 1, saved_[saved].end - saved - 1);
        const auto has_stayed = [&](std::uint32_t place) { return place > node && place < tree_.flat[node].end; };
        return std::ranges::any_of(below, [](std::uint32_t place) { return place != no_index; }) &&
               std::ranges::none_of(below, has_stayed);
    }

    /// A name finds its node wherever that has been moved to.
    std::uint32_t by_name(std::uint32_t saved) const {
        return saved_[saved].name ? tree_.by_path.find(saved_[saved].path) : no_index;
    }

    /// The child that is written the same. Or else, of those that are edited: the one with its name, the one under
    /// which most of its running nodes are found, or for a leaf the one in its place.
    std::uint32_t among(std::uint32_t saved, std::span<const std::uint32_t> children,
                        const Alignment& alignment) const {
        const SavedNode& old = saved_[saved];
        const std::size_t position = old.marks.position;
        if (position >= alignment.same.size()) return no_index;
        if (alignment.same[position] != no_index) return children[alignment.same[position]];
        const std::uint32_t in_place = alignment.edited[position];
        if (in_place != no_index && (old.name || old.end == saved + 1)) return children[in_place];

        std::uint32_t found = no_index;
        std::pair<std::uint32_t, bool> best{0, true};
        for (std::uint32_t at = 0; at < children.size() && (old.name || old.end > saved + 1); ++at) {
            const std::uint32_t child = children[at];
            if (old.name && tree_.nodes[child].name == old.name) return child;
            if (alignment.is_unchanged[at] || !may_be(saved, child) || matches_.contains(child)) continue;
            if (const std::pair rank(likeness_below(saved, child), at == in_place); rank > best)
                std::tie(found, best) = std::pair(child, rank);
        }
        return found;
    }

    bool may_be(std::uint32_t saved, std::uint32_t node) const {
        return tree_.flat[node].code->step == saved_[saved].step && tree_.nodes[node].name == saved_[saved].name;
    }

    /// It is 0 if no running child of the one can be a child of the other.
    std::uint32_t likeness_below(std::uint32_t saved, std::uint32_t node) const {
        std::uint32_t sum = 0;
        for (std::uint32_t old = saved + 1; old < saved_[saved].end; old = saved_[old].end) {
            std::uint32_t best = 0;
            const std::uint32_t whole = 2 * (saved_[old].end - old);
            for (std::uint32_t child = node + 1; child < tree_.flat[node].end && best < whole;
                 child = tree_.flat[child].end) {
                if (!may_be(old, child)) continue;
                const bool is_same = tree_.marks[child].fingerprint == saved_[old].marks.fingerprint;
                best = std::max(best, is_same ? whole : 1 + likeness_below(old, child));
            }
            sum += best;
        }
        return sum;
    }

    const Tree& tree_;
    std::span<const SavedNode> saved_;
    std::map<std::uint32_t, std::uint32_t> matches_;
    std::vector<std::uint32_t> places_; ///< By saved node: where it runs now, or `no_index`.
};

} // namespace

std::string family_text(const Tree& tree, std::uint32_t node) {
    std::string text;
    tree.each_child(node, [&](std::uint32_t child) {
        const Sibling sibling = sibling_at(tree, child);
        text += cat(sibling.fingerprint, ' ', sibling.kin, ' ');
    });
    return text;
}

std::map<std::uint32_t, std::uint32_t> match_nodes(const Tree& tree, std::span<const SavedNode> saved) {
    return saved.empty() ? std::map<std::uint32_t, std::uint32_t>{} : Matcher(tree, saved).match();
}

} // namespace mindstack::tree
