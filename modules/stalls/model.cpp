module mindstack.stalls;

import mindstack.std;
import :model;

// The words of a Model, and the questions that it answers.
namespace mindstack::stalls {
namespace {

std::uint32_t face_of(std::string_view message) {
    constexpr std::string_view prefix = "ROLL_";
    std::uint32_t face = 0;
    if (!message.starts_with(prefix)) return 0;
    const char* const end = message.data() + message.size();
    return std::from_chars(message.data() + prefix.size(), end, face).ptr == end ? face : 0;
}

bool starts_with_one_of(std::string_view message, std::span<const Name> names) {
    const std::string_view first = message.substr(0, message.find(' '));
    return std::ranges::find(names, first, &Name::text) != names.end();
}

void add_habits(Model& model) {
    const Subject& subject = model.subject;
    const auto mark = [&](const auto& texts, bool Word::* flag) {
        for (const std::string& text : texts) model.words[model.intern(text)].*flag = true;
    };
    const auto explain = [&](const std::vector<std::string>& texts) {
        mark(texts, &Word::is_explained);
        std::vector<Id> ids(texts.size());
        std::ranges::transform(texts, ids.begin(), [&](const std::string& text) { return model.intern(text); });
        return ids;
    };
    const Habits& habits = subject.habits;
    mark(habits.events, &Word::is_event);
    mark(habits.important, &Word::is_event);
    mark(habits.important_at_start, &Word::is_event);
    mark(habits.failures, &Word::is_failure);
    mark(habits.final, &Word::is_final);
    mark(subject.sent_by_others, &Word::is_sent_by_others);
    mark(subject.never_sent, &Word::is_explained);
    for (const auto& [command, answers] : habits.answers) explain(answers.one_of);
    for (const auto& [command, it] : habits.activities)
        model.activities.push_back(
            {command, explain(it.ends), explain(it.meanwhile), explain(it.troubles), it.is_rest, it.is_heedless});
    for (const std::string& name : habits.pushes)
        if (const Id unit = model.find_unit(name); unit != none) model.pushed_by_host.push_back(unit);
}

} // namespace

std::string quoted(const CommandText& command) {
    return cat('\'', command.name, command.argument.empty() ? "" : " ", command.argument, '\'');
}

std::vector<TaskOutcome> outcomes_of(const Habits& habits, std::string_view task) {
    const auto declared = habits.tasks.find(task);
    return declared != habits.tasks.end() ? declared->second : std::vector{TaskOutcome::succeeded, TaskOutcome::failed};
}

Model::Model(const Subject& given) : subject(given), units(given.units.size()) {
    for (const Unit& unit : given.units)
        most_commands += unit.is_checked && unit.is_machine ? most_work_per_state * unit.nodes.size() : 0;
    add_habits(*this);
    for (const auto& [id, name] :
         {std::pair{&enter, "ENTER"}, {&exit, "EXIT"}, {&update, "UPDATE"}, {&restarted, "RESTARTED"}}) {
        *id = intern(name);
        words[*id] = {.text = name, .is_explained = true};
    }
    add_machines(*this);
    add_surroundings(*this);
}

Id Model::intern(std::string_view text) {
    if (const Id known = find_word(text); known != none) return known;
    Word word{.text = std::string(text), .face = face_of(text)};
    const std::array events{words::seen, words::lost, words::heard, words::noticed, claim_lost};
    word.is_event = !subject.is_oolite && starts_with_one_of(text, events);
    word.is_explained = word.face != 0 || starts_with_one_of(text, words::task_messages) ||
                        starts_with_one_of(text, std::array{words::restarted});
    words.push_back(std::move(word));
    return numbers_.emplace(text, static_cast<Id>(words.size() - 1)).first->second;
}

Id Model::find_word(std::string_view text) const {
    const auto found = numbers_.find(text);
    return found == numbers_.end() ? none : found->second;
}

Id Model::find_unit(std::string_view name) const { return subject.blueprint.state_index.find(Symbol::of(name)); }

const Handler* Model::own_handler(Id place, Id message) const {
    const std::vector<Handler>& handlers = places[place].handlers;
    const auto found = std::ranges::lower_bound(handlers, message, {}, &Handler::message);
    return found != handlers.end() && found->message == message ? &*found : nullptr;
}

const Handler* Model::handler(Id place, MessageForms message) const {
    for (; place != none; place = places[place].parent)
        for (const Id form : {message.exact, message.general})
            if (const Handler* const found = form == none ? nullptr : own_handler(place, form)) return found;
    return nullptr;
}

bool Model::leads_on(Id place, Id message) const {
    const Handler* const found = handler(place, message);
    return found != nullptr && found->leads_on;
}

bool Model::leaves(const Handler& handler) const {
    return std::ranges::any_of(steps_of(handler), [](const Step& it) {
        return it.act == Act::enter || it.act == Act::switch_machine || it.act == Act::pop_machine ||
               it.act == Act::switch_state || it.act == Act::end_state || it.act == Act::leave;
    });
}

std::vector<Id> Model::messages_of(Id place) const {
    std::vector<Id> messages;
    for (Id level = place; level != none; level = places[level].parent)
        for (const Handler& own : places[level].handlers)
            if (level == place || handler(place, own.message) == &own) messages.push_back(own.message);
    return messages;
}

} // namespace mindstack::stalls
