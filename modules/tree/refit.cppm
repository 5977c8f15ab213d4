export module mindstack.tree:refit;

import mindstack.std;
import mindstack.core;
import :state;

// Finding the running nodes of a save in a Tree that may have been edited since.
namespace mindstack::tree {

/// A node that ran, or was marked as over. Each is followed by its descendants, and the first is the root.
struct SavedNode {
    Symbol path, name, step, purpose;
    NodeMarks marks;
    std::string_view family; ///< The text of its marks' `family`.
    std::vector<Run> runs;
    std::uint32_t end = 0; ///< The place after its last descendant.
};

constexpr bool is_over(const SavedNode& node) {
    return !node.runs.empty() && node.runs.front().role == Run::Role::over;
}

/// What tells a node's children apart: two words for each, which are its fingerprint, and a hash of its step and name.
std::string family_text(const Tree& tree, std::uint32_t node);
/// By the Tree's node: the saved one that it now is.
std::map<std::uint32_t, std::uint32_t> match_nodes(const Tree& tree, std::span<const SavedNode> saved);

struct Refit {
    std::vector<Run> runs;    ///< In order, and such as the Tree could have made itself.
    std::vector<Run> orphans; ///< The tasks and claims that no node has any more.
    std::vector<Symbol> lost; ///< The paths of the outermost nodes that do not go on.
};

/// It trusts nothing in `saved` but the `end`s.
Refit refit(const Tree& tree, std::span<const SavedNode> saved);

} // namespace mindstack::tree
