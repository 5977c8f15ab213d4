module mindstack.stalls;

import mindstack.std;

// Reads what a vocabulary says of its host's answers.
namespace mindstack::stalls {
namespace {

std::vector<std::string> texts_of(const std::vector<plist::Mention>& names) {
    std::vector<std::string> texts(names.size());
    std::ranges::transform(names, texts.begin(), &plist::Mention::name);
    return texts;
}

Habits::Answers read_answers(const plist::Entry& command, Diagnostics& found) {
    const std::string what = cat("the answers of '", command.key, '\'');
    if (command.value.is_string() && command.value.text == "anything") return {.is_anything = true};
    if (!command.value.is_dictionary()) return {texts_of(plist::read_names(command.value, what, found))};
    const plist::Fields fields(command.value, what, found, {"one_of", "at_once", "or_nothing"});
    fields.require("one_of");
    return {texts_of(fields.names("one_of")), fields.flag("at_once", false), fields.flag("or_nothing", false)};
}

Habits::Activity read_activity(const plist::Entry& command, Diagnostics& found) {
    const plist::Fields fields(command.value, cat("the activity of '", command.key, '\''), found,
                               {"ends", "meanwhile", "troubles", "rest", "heedless"});
    return {texts_of(fields.names("ends")), texts_of(fields.names("meanwhile")), texts_of(fields.names("troubles")),
            fields.flag("rest", false), fields.flag("heedless", false)};
}

std::vector<TaskOutcome> read_outcomes(const plist::Entry& task, Diagnostics& found) {
    std::vector<TaskOutcome> outcomes;
    for (const auto& [word, where] : plist::read_names(task.value, cat("the outcomes of '", task.key, '\''), found))
        if (word == "succeeded" || word == "failed")
            outcomes.push_back(word == "failed" ? TaskOutcome::failed : TaskOutcome::succeeded);
        else
            found.error(where, cat('\'', word, "' is no outcome that a host reports; write 'succeeded' or 'failed'"));
    return outcomes;
}

} // namespace

void Habits::read(const plist::Fields& fields, Diagnostics& found) {
    for (const plist::Entry& command : fields.entries("answers")) answers[command.key] = read_answers(command, found);
    for (const plist::Entry& command : fields.entries("activities"))
        activities[command.key] = read_activity(command, found);
    for (const plist::Entry& task : fields.entries("tasks")) tasks[task.key] = read_outcomes(task, found);
    for (const auto& [key, names] : {std::pair{"events", &events},
                                     {"failures", &failures},
                                     {"important", &important},
                                     {"important_at_start", &important_at_start},
                                     {"final", &final},
                                     {"returning_machines", &returning_machines}})
        for (const plist::Mention& name : fields.names(key)) names->insert(name.name);
    for (const plist::Mention& name : fields.names("pushes")) pushes.push_back(name.name);
}

} // namespace mindstack::stalls
