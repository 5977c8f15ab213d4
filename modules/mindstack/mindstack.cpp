module mindstack;

import mindstack.std;
import mindstack.plist;
import mindstack.stock;
import mindstack.world;

namespace mindstack {

Library::Library() { install_stock(*this); }
Library::Library(const std::string& path) : Library() { load(path); }

Library Library::variant(std::string_view overrides) const {
    Library copy;
    copy.copy_with(*this, overrides);
    return copy;
}

std::string convert(std::string_view bytes, const std::string& name, TextFormat format) {
    const plist::Format to = format == TextFormat::xml    ? plist::Format::xml
                             : format == TextFormat::json ? plist::Format::json
                                                          : plist::Format::openstep;
    return plist::write(plist::read(bytes, name).root, to);
}

Curve parse_curve(std::string_view text) {
    Diagnostics found;
    Curve curve = read_curve(plist::read(text, "<curve>").root, found);
    found.throw_if_failed();
    return curve;
}

// For the sandbox, which declares it itself, so that it stays out of the public API. Null if there is no such scene.
extern "C++" std::shared_ptr<const plist::Value> scene_as_written(const Definitions& library, std::string_view name) {
    std::shared_ptr<const plist::Value> value;
    shelf_of(library)->read([&](const Catalog& catalog) {
        const auto& scenes = catalog[Section::scenes];
        if (const auto found = scenes.find(name); found != scenes.end()) value = found->second.value;
    });
    return value;
}

std::string_view version() { return MINDSTACK_VERSION; }

} // namespace mindstack
