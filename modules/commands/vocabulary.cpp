module;
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/join.hpp>
#include <range/v3/view/transform.hpp>
module mindstack.commands;

import mindstack.std;

namespace mindstack {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::vector<std::string> split_words(std::string_view text) {
    constexpr std::string_view blanks = " \t\n\r\v\f";
    std::vector<std::string> words;
    for (auto start = text.find_first_not_of(blanks); start != std::string_view::npos;) {
        const auto end = text.find_first_of(blanks, start);
        words.emplace_back(text.substr(start, end - start));
        start = text.find_first_not_of(blanks, end);
    }
    return words;
}

} // namespace

bool is_command_name(std::string_view name) {
    if (name.ends_with(':')) name.remove_suffix(1);
    return !name.empty() && name.find_first_not_of(name_letters) == std::string_view::npos;
}

std::string join_words(const std::vector<std::string>& words) {
    return words | ranges::views::join(' ') | ranges::to<std::string>;
}

CommandText CommandText::split(std::string_view text) {
    const auto first = text.find_first_not_of(" \t");
    if (first == std::string_view::npos) return {};
    text = text.substr(first, text.find_last_not_of(" \t") + 1 - first);
    const auto space = text.find(' ');
    if (space == std::string_view::npos) return {std::string(text), {}};
    return {std::string(text.substr(0, space)), join_words(split_words(text.substr(space)))};
}

std::vector<std::string> CommandText::words() const { return split_words(argument); }

void Vocabulary::read(const plist::Value& value, Diagnostics& found) {
    // Only the linter reads "lint".
    const plist::Fields fields(value, "the vocabulary", found,
                               {"commands", "lacking", "aliases", "tasks", "inputs", "messages", "values", "tags",
                                "lanes", "blackboard", "relations", "claims", "spawns", "world_values", "constants",
                                "builtins", "lint"});
    for (const auto& [key, names] : {std::pair{"commands", &commands},
                                     {"lacking", &lacking},
                                     {"tasks", &tasks},
                                     {"inputs", &inputs},
                                     {"messages", &messages}})
        for (const plist::Mention& name : fields.names(key)) names->insert(name.name);
    for (const auto& [key, names] : {std::pair{"values", &values},
                                     {"tags", &tags},
                                     {"lanes", &lanes},
                                     {"blackboard", &blackboard},
                                     {"relations", &relations},
                                     {"claims", &claims},
                                     {"spawns", &spawns},
                                     {"builtins", &builtins}})
        for (const plist::Mention& name : fields.names(key)) names->push_back(name);
    const auto number_in = [&](const plist::Entry& entry, const plist::Value& number) {
        return std::pair(plist::Mention{entry.key, entry.where},
                         plist::read_number(number, cat('\'', entry.key, '\''), found));
    };
    std::map<std::string_view, const plist::Value*> named_numbers;
    for (const plist::Entry& entry : fields.entries("constants")) {
        constants.push_back(number_in(entry, entry.value));
        named_numbers.emplace(entry.key, &entry.value);
    }
    // World values that all start at 0 may be just listed.
    if (const plist::Value* list = fields.find("world_values"); list != nullptr && !list->is_dictionary())
        for (const plist::Mention& name : fields.names("world_values")) world_values.emplace_back(name, 0);
    else
        for (const plist::Entry& entry : fields.entries("world_values")) {
            const auto constant = named_numbers.find(entry.value.text);
            world_values.push_back(number_in(entry, constant != named_numbers.end() ? *constant->second : entry.value));
        }
    for (const plist::Entry& alias : fields.entries("aliases")) {
        const auto parts = plist::read_names(alias.value, cat("the alias '", alias.key, '\''), found);
        const std::string text =
            join_words(parts | ranges::views::transform(&plist::Mention::name) | ranges::to<std::vector<std::string>>);
        if (text.size() > max_text_bytes)
            found.error(alias.value.where, cat("an alias has at most ", max_text_bytes, " bytes"));
        else
            aliases[alias.key] = {text, alias.value.is_array() || text.find(' ') != std::string::npos};
    }
}

CommandText Vocabulary::resolve(std::string_view text) const {
    CommandText command = CommandText::split(text);
    const auto alias = aliases.find(command.name);
    if (alias == aliases.end()) return command;
    if (alias->second.expands) return CommandText::split(alias->second.text);
    command.name = alias->second.text;
    return command;
}

} // namespace mindstack
