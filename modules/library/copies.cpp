module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

/// Counts what linking would copy, since a small file can ask for a large definition many times over.
class Copies {
public:
    Copies(const Catalog& catalog, Diagnostics& found) : catalog_(catalog), found_(found) {}

    bool are_within_limit() {
        for (const Section section : {Section::archetypes, Section::ladders})
            for (const auto& [name, heir] : catalog_[section])
                if (!add_ancestors(section, heir)) return false;
        for (const KindDescriptor& kind : state_kinds)
            for (const auto& [name, definition] : catalog_.of(kind))
                if (!add_shared_parts(kind, definition)) return false;
        return true;
    }

private:
    static const Definition* named(const ByName<Definition>& definitions, const plist::Value* name) {
        const auto found = name != nullptr ? definitions.find(name->text) : definitions.end();
        return found == definitions.end() ? nullptr : &found->second;
    }

    bool add_ancestors(Section section, const Definition& heir) {
        const Definition* ancestor = &heir;
        for (std::size_t steps = 0; steps < max_ancestors; ++steps) {
            ancestor = named(catalog_[section], ancestor->value->find("like"));
            if (ancestor == nullptr) break;
            if (!add(*ancestor, heir)) return false;
        }
        return true;
    }

    bool add_shared_parts(const KindDescriptor& kind, const Definition& user) {
        if (kind.shared.name.empty()) return true;
        return std::ranges::all_of(kind.shared.used_by(*user.value), [&](const plist::Value& name) {
            const Definition* const part = named(catalog_.shared_by(kind), &name);
            return part == nullptr || add(*part, user);
        });
    }

    bool add(const Definition& copied, const Definition& user) {
        constexpr std::size_t most = 2'000'000;
        values_ += plist::weight(*copied.value);
        if (values_ > most)
            found_.error(user.where, cat("ladders and archetypes inherit, and Brains take from packs, more than ", most,
                                         " values in all, which is the limit; share less, or among fewer"));
        return values_ <= most;
    }

    const Catalog& catalog_;
    Diagnostics& found_;
    std::size_t values_ = 0;
};

} // namespace

bool are_copies_within_limit(const Catalog& catalog, Diagnostics& found) {
    return Copies(catalog, found).are_within_limit();
}

} // namespace mindstack
