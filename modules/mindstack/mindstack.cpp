module mindstack;

import mindstack.std;
import mindstack.plist;
import mindstack.stock;
import mindstack.world;

namespace mindstack {

Library::Library() {
    install_stock(*this);
    SharedCatalog::of(*this)->edit([](Catalog& /*catalog*/, History& history) { history.seal(); });
}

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

Curve::Curve(std::string_view text) {
    Diagnostics found;
    shape_ = std::make_shared<const CurveShape>(read_curve(plist::read(text, "<curve>").root, found));
    found.throw_if_failed();
}

float Curve::operator()(float x) const { return (*shape_)(x); }
void Curve::evaluate(std::span<const float> xs, std::span<float> ys) const { shape_->evaluate(xs, ys); }

std::pair<float, float> Curve::range() const {
    const ScoreRange range = shape_->range();
    return {range.lowest, range.highest};
}

std::string_view version() { return MINDSTACK_VERSION; }

} // namespace mindstack
