module mindstack.tree;

import mindstack.std;

namespace mindstack::tree {
namespace {

using plist::Fields;
using plist::Value;

constexpr std::array<std::string_view, 17> decorator_keys{
    "if",          "while",   "cooldown", "timeout", "repeat",   "retry", "invert",   "force",   "claim",
    "claim_score", "on_exit", "weight",   "score",   "reactive", "until", "momentum", "fails_on"};
constexpr std::array<std::string_view, 3> root_keys{"ends", "check_alert_level", "messages"};

const std::vector<std::string_view>& keys_of_nodes() {
    static const std::vector all = [] {
        std::vector<std::string_view> keys(kind_words.begin(), kind_words.end());
        keys.emplace_back("name");
        keys.insert(keys.end(), decorator_keys.begin(), decorator_keys.end());
        keys.insert(keys.end(), root_keys.begin(), root_keys.end());
        return keys;
    }();
    return all;
}

std::string in_words(const Value& value) {
    std::string text = value.text;
    for (const Value& item : value.items) text += cat(text.empty() ? "" : ", ", item.text);
    return text;
}

/// For a node with no kind that is written as other libraries would have it.
std::string hint_for(const Value& node) {
    constexpr std::pair<std::string_view, std::string_view> foreign[] = {
        {"fallback", "selector"}, {"action", "task"}, {"subtree", "tree"}};
    for (const auto& [theirs, ours] : foreign)
        if (node.find(theirs) != nullptr) return cat(". Here '", theirs, "' is '", ours, '\'');
    for (const plist::Entry& entry : node.entries)
        if (entry.value.is_dictionary() && std::ranges::count(decorator_keys, entry.key) != 0)
            return cat(". A decorator holds no node: write '", entry.key, "' beside the kind");
    return {};
}

/// Reads the nodes of one Tree.
class NodeReader {
public:
    NodeReader(std::string_view tree, Diagnostics& found) : tree_(tree), found_(found) {}

    Fields fields_of(const Value& value, bool is_root) const {
        return {value, cat(is_root ? "" : "a node of ", "tree '", tree_, '\''), found_, keys_of_nodes()};
    }

    NodeSpec read(const Value& value, const Fields& fields, std::optional<Kind> parent, std::size_t depth) {
        NodeSpec node;
        node.location = value.where;
        const plist::Entry* const kind = find_kind(value);
        if (kind == nullptr) return node;
        node.kind = static_cast<Kind>(std::ranges::find(kind_words, kind->key) - kind_words.begin());
        read_name(fields, node, !parent);
        read_decorators(fields, node);
        read_settings(fields, node, parent);
        if (node.kind < Kind::subtree)
            read_children(fields, node, depth);
        else
            read_subject(fields, node);
        summarise(value, kind->value, node);
        return node;
    }

private:
    const plist::Entry* find_kind(const Value& value) const {
        const plist::Entry* kind = nullptr;
        for (const plist::Entry& entry : value.entries) {
            if (std::ranges::count(kind_words, entry.key) == 0) continue;
            if (kind != nullptr)
                found_.error(entry.where, cat("a node has one kind, and this has both '", kind->key, "' and '",
                                              entry.key, "'; make them two nodes of a sequence"));
            else
                kind = &entry;
        }
        // A key that is written twice would otherwise lose a whole node without a word.
        for (const plist::Entry& lost : value.shadowed)
            if (kind != nullptr && lost.key == kind->key)
                found_.error(kind->where, cat("a node has one kind, and this has '", lost.key,
                                              "' twice; make them two nodes of a sequence"));
        // Fields has said what a misspelt kind should be.
        const auto is_misspelt = [](const plist::Entry& entry) {
            return std::ranges::count(keys_of_nodes(), entry.key) == 0 && !did_you_mean(entry.key, kind_words).empty();
        };
        if (kind == nullptr && value.is_dictionary() && std::ranges::none_of(value.entries, is_misspelt)) {
            std::string choices;
            for (const std::string_view word : kind_words) choices += cat(choices.empty() ? "" : ", ", word);
            found_.error(value.where, cat("this node of tree '", tree_, "' has no kind; give it one of: ", choices,
                                          hint_for(value)));
        }
        return kind;
    }

    void read_name(const Fields& fields, NodeSpec& node, bool is_root) {
        node.name = fields.name("name");
        const auto& [name, where] = node.name;
        if (name.find('/') != std::string::npos || name.size() > max_key_bytes)
            found_.error(where, cat("a node's name has no '/', and at most ", max_key_bytes, " bytes"));
        else if (name == tree_ && !is_root)
            found_.error(where, cat('\'', name, "' is the name of the Tree, and so of its root; choose another"));
        else if (node.name && !names_.insert(name).second)
            found_.error(where, cat("tree '", tree_, "' already has a node named '", name, "'; choose another name"));
    }

    /// `wanted` is what the key's value should be, for the message.
    Mention read_text(const Fields& fields, std::string_view key, std::string_view wanted) const {
        const Value* const value = fields.find(key);
        if (value == nullptr) return {};
        if (!value->text.empty() && value->kind <= plist::Kind::boolean) return {value->text, value->where};
        found_.error(value->where, cat('\'', key, "' must be ", wanted, ", not ",
                                       value->is_string() ? "an empty string" : plist::describe(value->kind)));
        return {};
    }

    Mention read_condition(const Fields& fields, std::string_view key) const {
        return read_text(fields, key, "a condition, as in \"health < 30\"");
    }

    Mention read_message(const Fields& fields, std::string_view key) const {
        constexpr std::string_view fix = "; to wait for one of several, use a parallel with 'until = any'";
        Mention message = read_text(fields, key, "one message");
        if (message.name.find(',') != std::string::npos)
            found_.error(message.where, cat('\'', key, "' must be one message", fix));
        return message;
    }

    std::vector<Mention> read_failures(const Fields& fields) const {
        std::vector<Mention> names = fields.names("fails_on");
        for (const Mention& it : names)
            if (it.name.find(',') != std::string::npos)
                found_.error(it.where, "several names in 'fails_on' need an array, as in (BLOCKED, NOTHING_FOUND)");
        return names;
    }

    Mention read_task(const Fields& fields) const {
        constexpr std::string_view wanted = "its lane and its name, as in \"movement walkTo\"";
        Mention task = read_text(fields, "task", wanted);
        const auto [lane, rest] = CommandText::split(task.name);
        if (!task || (!rest.empty() && !lane.ends_with(':'))) return task;
        found_.error(task.where, cat("a 'task' is written as ", wanted));
        return {};
    }

    AmountSpec read_amount(const Fields& fields, std::string_view key, plist::Range range) const {
        const Value* const value = fields.find(key);
        if (value == nullptr) return {};
        const bool is_formula = value->is_string() && !parse_number(value->text) &&
                                value->text.find_first_not_of("0123456789.,") != std::string::npos;
        if (is_formula) return {.is_given = true, .formula = {value->text, value->where}};
        return {.is_given = true, .number = fields.number(key, 0, range)};
    }

    std::uint32_t read_count(const Fields& fields, std::string_view key) const {
        const Value* const value = fields.find(key);
        if (value == nullptr) return 0;
        if (value->text == "forever") return forever;
        const double count = parse_number(value->text).value_or(0);
        if (count >= 1 && count <= plist::a_count.highest && count == std::floor(count))
            return static_cast<std::uint32_t>(count);
        found_.error(value->where, cat('\'', key, "' must be 'forever', or a whole number from 1 to 1000000000"));
        return 0;
    }

    void read_decorators(const Fields& fields, NodeSpec& node) const {
        node.entry_test = read_condition(fields, "if");
        node.running_test = read_condition(fields, "while");
        node.claim = fields.name("claim");
        node.on_exit = fields.names("on_exit");
        node.cooldown = read_amount(fields, "cooldown", plist::non_negative);
        node.timeout = read_amount(fields, "timeout", plist::positive);
        node.repeat = read_count(fields, "repeat");
        node.retry = read_count(fields, "retry");
        const bool inverts = fields.flag("invert", false);
        if (inverts) node.shaping = Shaping::invert;
        if (fields.find("force") == nullptr) return;
        node.shaping = fields.choice("force", {"success", "failure"}) == 0 ? Shaping::success : Shaping::failure;
        if (inverts) found_.error(fields.where("invert"), "'force' decides the result, so remove 'invert'");
    }

    /// The keys that only some nodes may have.
    void read_settings(const Fields& fields, NodeSpec& node, std::optional<Kind> parent) const {
        const auto only_if = [&](std::string_view key, bool is_allowed, std::string_view whom) {
            if (!is_allowed && fields.find(key) != nullptr)
                found_.error(fields.where(key), cat('\'', key, "' is only for ", whom));
        };
        const Kind kind = node.kind;
        const bool may_react = kind == Kind::selector || kind == Kind::utility;
        only_if("reactive", may_react, "a selector or a utility; 'while' aborts any node");
        only_if("until", kind == Kind::parallel || kind == Kind::commands, "a parallel or a 'do'");
        only_if("momentum", kind == Kind::utility, "a utility");
        only_if("fails_on", kind == Kind::commands || kind == Kind::state, "a 'do' or a 'state'");
        only_if("claim_score", fields.find("claim") != nullptr, "a node that has a 'claim'");
        only_if("weight", parent == Kind::random, "the children of a 'random'");
        only_if("score", parent == Kind::utility, "the children of a 'utility'");
        for (const std::string_view key : root_keys) only_if(key, !parent, "the root of a Tree");
        if (parent == Kind::utility) fields.require("score");

        constexpr double usual_momentum = 1.25;
        node.is_reactive = may_react && fields.flag("reactive", true);
        if (kind == Kind::commands) node.message = read_message(fields, "until");
        if (kind == Kind::parallel) node.policy = static_cast<Policy>(fields.choice("until", {"all", "any", "first"}));
        node.momentum = fields.number("momentum", usual_momentum, {1, 100});
        if (fields.find("fails_on") != nullptr) node.fails_on = read_failures(fields);
        node.claim_score = read_amount(fields, "claim_score", {});
        node.weight = read_amount(fields, "weight", plist::non_negative);
        node.score = read_amount(fields, "score", plist::non_negative);
    }

    void read_children(const Fields& fields, NodeSpec& node, std::size_t depth) {
        const std::string_view key = word_for(node.kind);
        const Value& children = *fields.find(key);
        if (children.items.empty())
            return found_.error(
                children.where,
                cat('\'', key, "' must be an array of at least one node, as in ({ wait = 1; })",
                    children.is_dictionary() ? "; a variant picks a child by a position that the array has" : ""));
        // Each choice looks at every child, and so does each one that follows a failure.
        if (is_weighed(node.kind) && children.items.size() > max_options)
            return found_.error(children.items[max_options].where, cat("a '", key, "' has at most ", max_options,
                                                                       " children; put some in a second one below it"));
        if (depth == max_depth)
            return found_.error(children.items.front().where,
                                cat("a Tree is at most ", max_depth,
                                    " nodes deep; make this part a Tree of its own, and run that with 'state'"));
        for (const Value& child : children.items)
            node.children.push_back(read(child, fields_of(child, false), node.kind, depth + 1));
    }

    void read_subject(const Fields& fields, NodeSpec& node) const {
        const std::string_view key = word_for(node.kind);
        switch (node.kind) {
        case Kind::commands: node.commands = fields.names(key); break;
        case Kind::wait: node.seconds = read_amount(fields, key, plist::non_negative); break;
        case Kind::wait_for: node.message = read_message(fields, key); break;
        case Kind::condition: node.subject = read_condition(fields, key); break;
        case Kind::task: node.subject = read_task(fields); break;
        default: node.subject = fields.name(key);
        }
    }

    static void summarise(const Value& value, const Value& subject, NodeSpec& node) {
        if (node.children.empty()) node.text = in_words(subject);
        for (const std::string_view key : decorator_keys) {
            const Value* const given = value.find(key);
            if (given == nullptr) continue;
            std::string words = in_words(*given);
            std::ranges::replace_if(words, [](char letter) { return letter == ';'; }, ',');
            node.decorators += cat(node.decorators.empty() ? "" : "; ", key, ' ', words);
        }
        // Saves hold it, so it goes only by what is written, in any order.
        for (const plist::Entry& entry : value.entries) {
            if (std::ranges::count(root_keys, entry.key) != 0) continue;
            std::uint64_t print = mix(Symbol::of(entry.key).value) + Symbol::of(entry.value.text).value;
            for (const Value& item : entry.value.items)
                if (!item.is_dictionary()) print = mix(print) + Symbol::of(item.text).value;
            node.fingerprint += mix(print);
        }
    }

    std::string_view tree_;
    Diagnostics& found_;
    std::set<std::string> names_;
};

} // namespace

std::string NodeSpec::step() const {
    std::string told = kind == Kind::condition ? "" : kind == Kind::wait_for ? message.name : subject.name;
    if (kind == Kind::task) told = CommandText::split(CommandText::split(told).argument).name;
    return cat(word_for(kind), told.empty() ? "" : " ", told);
}

TreeSpec read_tree(std::string_view name, const Value& value, Diagnostics& found) {
    NodeReader reader(name, found);
    const Fields fields = reader.fields_of(value, true);
    TreeSpec spec{.root = reader.read(value, fields, std::nullopt, 1),
                  .ends = fields.flag("ends", false),
                  .check_alert_level = fields.flag("check_alert_level", false)};
    for (const plist::Entry& entry : fields.entries("messages"))
        spec.messages.push_back({{entry.key, entry.where},
                                 plist::read_names(entry.value, cat("the commands for '", entry.key, '\''), found)});
    return spec;
}

} // namespace mindstack::tree
