module mindstack.monitor;

import mindstack.std;
import mindstack.core;
import mindstack.plist;

namespace mindstack::monitoring {
namespace {

struct Form {
    std::string_view verb;
    std::size_t required = 0; ///< The first so many keys.
    std::array<std::string_view, 5> keys;
};

/// In the order of the Verbs.
constexpr std::array<Form, 20> forms{{
    {"attach"},
    {"detach"},
    {"pause"},
    {"resume"},
    {"step", 0, {"ticks"}},
    {"follow", 1, {"agents", "all"}},
    {"break", 1, {"on", "name", "agent"}},
    {"unbreak", 1, {"id"}},
    {"set_value", 3, {"agent", "name", "number"}},
    {"set_world_value", 2, {"name", "number"}},
    {"set_alert_level", 2, {"agent", "number"}},
    {"post", 2, {"agent", "name", "subject", "number", "priority"}},
    {"make_sound", 2, {"position", "loudness", "agent", "name"}},
    {"reload"},
    {"why", 1, {"agent"}},
    {"why_not_seen", 2, {"agent", "target"}},
    {"evaluate", 2, {"agent", "expression", "target"}},
    {"source", 1, {"file"}},
    {"graph", 1, {"name"}},
    {"names"},
}};
static_assert(forms.size() == static_cast<std::size_t>(Verb::names) + 1);

constexpr plist::Range some_ticks{.lowest = 1, .highest = 10000, .whole = true};

AgentId read_agent(const plist::Value& value, Diagnostics& found) {
    std::uint64_t id = 0;
    const char* const end = value.text.data() + value.text.size();
    const auto [stop, fault] = std::from_chars(value.text.data(), end, id);
    if (stop != end || fault != std::errc() || id == 0)
        found.error(value.where, "an agent must be given by its id, as in \"4294967296\"");
    return AgentId{id};
}

void read_key(const plist::Fields& fields, const plist::Entry& entry, Request& request, Diagnostics& found) {
    const auto& [key, where, value] = entry;
    if (key == "agent") request.agent = read_agent(value, found);
    if (key == "subject" || key == "target") request.other = read_agent(value, found);
    if (key == "name" || key == "expression" || key == "file") request.text = fields.name(key).name;
    if (key == "number" || key == "loudness") request.number = fields.number(key, 0);
    if (key == "ticks") request.number = fields.number(key, 1, some_ticks);
    if (key == "id") request.number = fields.number(key, 0, plist::a_count);
    if (key == "all" || key == "priority") request.flag = fields.flag(key, false);
    if (key == "position") request.position = fields.vector(key, {});
    if (key == "on") request.on = static_cast<Trigger>(plist::read_choice(value, "'on'", found, trigger_words));
    if (key != "agents") return;
    for (const plist::Value& item : fields.items(key)) request.agents.push_back(read_agent(item, found));
    if (request.agents.size() > Request::max_followed)
        found.error(value.where, cat("at most ", Request::max_followed, " agents can be followed; or give 'all'"));
}

} // namespace

Request parse_request(std::string_view json) {
    if (json.size() > Request::max_bytes)
        throw Error(ErrorCode::limit, cat("a request has at most ", Request::max_bytes, " bytes, not ", json.size()));
    const plist::Value root = plist::read_json_only(json, "<request>");
    const plist::Value* const verb = root.find("do");
    if (verb == nullptr)
        refuse_argument("a request must be a JSON object with the key 'do', as in {\"do\": \"pause\"}");

    Diagnostics found;
    std::array<std::string_view, forms.size()> verbs;
    std::ranges::transform(forms, verbs.begin(), &Form::verb);
    Request request{.verb = static_cast<Verb>(plist::read_choice(*verb, "'do'", found, verbs))};
    found.throw_if_failed();

    const Form& form = forms.at(static_cast<std::size_t>(request.verb));
    std::vector<std::string_view> keys(form.keys.begin(), std::ranges::find(form.keys, ""));
    keys.emplace_back("do");
    const plist::Fields fields(root, cat("the request '", form.verb, '\''), found, keys);
    for (const std::string_view key : std::span(form.keys).first(form.required)) fields.require(key);
    if (request.verb == Verb::step) request.number = 1;
    for (const plist::Entry& entry : root.entries) read_key(fields, entry, request, found);
    if (request.verb == Verb::add_break && request.on != Trigger::fault) fields.require("name");
    if (request.verb == Verb::add_break && request.on == Trigger::fault && !request.text.empty())
        found.error(fields.where("name"), "a breakpoint on a fault takes no name");
    found.throw_if_failed();
    return request;
}

} // namespace mindstack::monitoring
