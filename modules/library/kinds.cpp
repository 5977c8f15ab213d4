module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

std::span<const Builtin> builtins_of(const KindDescriptor& kind) {
    return kind.builtins != nullptr ? kind.builtins() : std::span<const Builtin>();
}

} // namespace

Dialect dialect_of(const KindDescriptor& kind, Rules rules) {
    Dialect dialect{.own = builtins_of(kind), .is_lenient = kind.is_lenient != nullptr && kind.is_lenient(rules)};
    for (const KindDescriptor& other : state_kinds)
        if (other.kind != kind.kind)
            for (const Builtin& builtin : builtins_of(other)) dialect.foreign.push_back(builtin.name());
    return dialect;
}

Outline outline_alone(const KindDescriptor& kind, std::string_view name, const Definition& definition,
                      const Vocabulary& vocabulary, OutlineListener& listener, const StateType* linked) {
    Blueprint blank;
    Suggestions suggestions;
    Outliner outliner(blank, vocabulary, dialect_of(kind, Rules::standard), suggestions, listener);
    return kind.outline(name, definition, linked, outliner);
}

} // namespace mindstack
