module mindstack.library;

import mindstack.std;

namespace mindstack {

using plist::Value;

Inheritance::Inheritance(const ByName<Definition>& definitions, std::string_view kind, Prepare prepare,
                         Diagnostics& found)
    : definitions_(definitions), kind_(kind), prepare_(prepare), found_(found) {}

const Value* Inheritance::merged(const std::string& name) {
    std::vector<const std::string*> line;
    const Merged* base = &nothing_;
    for (const std::string* at = &name; at != nullptr;) {
        if (const auto known = merged_.find(*at); known != merged_.end()) {
            base = &known->second;
            if (std::ranges::any_of(line, [&](const std::string* heir) { return *heir == *at; }))
                refuse(*line.back(), cat("it is like '", *at, "', and so like itself"));
            break;
        }
        if (!definitions_.contains(*at)) {
            refuse(*line.back(), cat("there is no ", kind_, " '", *at, "' for it to be like",
                                     found_.suggestions().among(*at, definitions_)));
            base = &merged_[*line.back()];
            break;
        }
        merged_[*at];
        line.push_back(at);
        const Value* const like = definitions_.at(*at).value->find("like");
        at = like == nullptr ? nullptr : &like->text;
    }
    for (; !line.empty() && base->value; line.pop_back()) base = &inherit(*line.back(), *base->value, base->depth);
    const auto& result = merged_[name].value;
    return result ? &*result : nullptr;
}

const Inheritance::Merged& Inheritance::inherit(const std::string& name, const Value& parent, std::size_t ancestors) {
    Merged& heir = merged_[name];
    if (ancestors > max_ancestors) {
        refuse(name, cat("it has more than ", max_ancestors, " ancestors"));
        return heir;
    }
    const Value& own = *definitions_.at(name).value;
    Value value = parent;
    if (!prepare_(value, own, found_)) return heir;
    plist::overlay(value, own);
    value.where = own.where;
    heir = {std::move(value), ancestors + 1};
    return heir;
}

void Inheritance::refuse(const std::string& name, const std::string& reason) {
    const Definition& definition = definitions_.at(name);
    const Location& where = definition.value->find("like")->where;
    if (definition.is_ship)
        found_.warning(where, cat("ship '", name, "' is left out: ", reason));
    else
        found_.error(where, cat(kind_, " '", name, "': ", reason));
}

} // namespace mindstack
