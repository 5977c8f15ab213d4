export module mindstack.commands:vocabulary;

import mindstack.std;
import mindstack.core;
import mindstack.plist;

// The text of a command, and the names that a host gives meaning to.
export namespace mindstack {

/// In a definition, in bytes. Linking and lint copy a key, or an alias's text, for each use of it.
inline constexpr std::size_t max_key_bytes = 256, max_text_bytes = 4096;

/// A command split at its first space, with the words of its argument joined by single spaces.
struct CommandText {
    std::string name;
    std::string argument;

    static CommandText split(std::string_view text);
    std::vector<std::string> words() const;
};

/// The names that a host understands.
struct Vocabulary {
    using Names = std::set<std::string, std::less<>>;
    struct Alias {
        std::string text;
        bool expands = false; ///< It replaces the argument too.
    };

    Names commands; ///< If there are none, any well-formed command is the host's, except the `lacking` ones.
    Names lacking, tasks, inputs, messages;
    std::vector<plist::Mention> values, tags, lanes, blackboard, relations, claims, spawns, builtins;
    std::vector<std::pair<plist::Mention, double>> world_values, constants;
    std::map<std::string, Alias, std::less<>> aliases{{"exitAI", {"exitAIWithMessage: RESTARTED", true}},
                                                      {"setStateMachine:", {"setAITo:"}}};

    /// Adds a `vocabulary` section.
    void read(const plist::Value& value, Diagnostics& found);
    /// Splits a command and applies an alias, once.
    CommandText resolve(std::string_view text) const;
};

bool is_command_name(std::string_view name);

} // namespace mindstack

namespace mindstack {

std::string join_words(const std::vector<std::string>& words);

} // namespace mindstack
