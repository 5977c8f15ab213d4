module mindstack.monitor;

import mindstack.std;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// The requests that change a World. Each is an ordinary call of the host's.
namespace mindstack::monitoring {

void edit(World& world, const Request& request) {
    const Storage& storage = world.gate().storage();
    const auto number = static_cast<float>(request.number);
    switch (request.verb) {
    case Verb::set_value:
        // The host's call would make a new value of a misspelt name.
        if (const NameList& values = storage.agents.schema.values; values.find(Symbol::of(request.text)) == no_index)
            refuse_argument(unknown_name(values, storage.names, "value", request.text));
        return world.set_value(request.agent, request.text, number);
    case Verb::set_world_value: return world.set_world_value(request.text, request.number);
    case Verb::set_alert_level: return world.set_alert_level(request.agent, request.number);
    case Verb::make_sound: return world.make_sound(request.position, number, request.agent, request.text);
    default:
        if (request.other != AgentId::none) storage.agents.checked_slot(request.other);
        const Payload payload{.subject = request.other, .number = request.number};
        return request.flag ? world.send_priority(request.agent, request.text, payload)
                            : world.post(request.agent, request.text, payload);
    }
}

Reload reload_files(World& world) {
    const std::shared_ptr<SharedCatalog> library = world.gate().read().host().catalog;
    // The files are tried on a copy, so that a mistake cannot break the host's next load.
    SharedCatalog before, trial;
    before.adopt(*library);
    trial.adopt(*library);
    Reload reload;
    trial.revise([&](History& history) { return !(reload.files = history.refresh()).empty(); });
    const Rules rules = world.settings().rules;
    if (reload.files.empty() && library->blueprint(rules).get() == &world.gate().storage().blueprint) return reload;
    trial.blueprint(rules);
    library->adopt(trial);
    try {
        world.reload();
    } catch (...) {
        library->adopt(before);
        throw;
    }
    reload.is_adopted = true;
    return reload;
}

} // namespace mindstack::monitoring
