// Reading, checking and linking definitions, and saving the World.
#include "binder.hpp"

namespace mindstack::godot {
namespace {

/// Files that a script has read, as an Array of [path, bytes].
class Files {
public:
    explicit Files(const List& given) {
        for (const Variant& file : given) contents_.emplace_back(file[0].text(), file[1].bytes());
        for (const auto& [path, bytes] : contents_) rows.push_back({path.c_str(), bytes.data(), bytes.size()});
    }
    Files(const Files&) = delete;

    std::vector<mst_file> rows;

private:
    std::vector<std::pair<std::string, Bytes>> contents_;
};

void bind_library() {
    bind("begin_library", [](Runtime& runtime) { runtime.begin_library(); });
    bind("load_kit", [](Runtime& runtime, Text name) { check(mst_library_load_kit(runtime.library(), name.c_str())); });
    bind("load_files", [](Runtime& runtime, const List& given) {
        const Files files(given);
        return reason_for(mst_library_load_memory(runtime.library(), files.rows.data(), files.rows.size()));
    });
    bind("lint", [](Runtime& runtime, const List& given) {
        const Files files(given);
        List findings;
        for (const mst_finding& finding :
             list_of<mst_finding>(mst_library_lint, runtime.library(), files.rows.data(), files.rows.size(), nullptr))
            findings.emplace_back(List{finding.diagnostic.severity, finding.diagnostic.text});
        return findings;
    });
    bind("names", [](Runtime& runtime, Text section) {
        const auto names = list_of<const char*>(mst_library_names, runtime.library(), section.c_str());
        return List(names.begin(), names.end());
    });
    // It is empty for a built-in definition, which was never written down.
    bind("to_json", [](Runtime& runtime, Text section, Text name) {
        std::size_t size = 0;
        if (mst_library_to_json(runtime.library(), section.c_str(), name.c_str(), nullptr, 0, &size) != MST_OK)
            return std::string();
        return std::string(list_of<char>(mst_library_to_json, runtime.library(), section.c_str(), name.c_str()).data());
    });
    bind("link", [](Runtime& runtime, std::uint64_t seed, float units) { return runtime.link(seed, units); });
    bind("link_warnings", [](Runtime& runtime) {
        List warnings;
        for (const mst_diagnostic& warning : list_of<mst_diagnostic>(mst_world_warnings, runtime.world()))
            warnings.emplace_back(warning.text);
        return warnings;
    });
}

void bind_saving() {
    // Asking for the size costs as much as saving, so the first try has room for any usual agents.
    bind("save", [](Runtime& runtime) {
        constexpr std::size_t room_for_each = 4096, tries = 4;
        std::size_t size = room_for_each * (runtime.stage.agents.size() + 16);
        Bytes save;
        mst_status status = MST_SHORT_BUFFER;
        for (std::size_t tried = 0; tried < tries && status == MST_SHORT_BUFFER; ++tried) {
            save.resize(size + size / 4);
            status = mst_world_save(runtime.world(), save.data(), save.size(), &size);
        }
        check(status);
        save.resize(size);
        return save;
    });
    bind("load", [](Runtime& runtime, const Bytes& save) {
        runtime.require_idle();
        const std::string reason = reason_for(mst_world_load_in_place(runtime.world(), save.data(), save.size()));
        if (reason.empty()) {
            runtime.stage.clear();
            runtime.motion.finished.clear();
        }
        return reason;
    });
    bind("load_notes", [](Runtime& runtime) {
        mst_load_report report{};
        check(mst_world_get_load_report(runtime.world(), &report, sizeof report));
        return std::string(report.notes);
    });
}

} // namespace

void bind_definitions() {
    bind_library();
    bind_saving();
}

} // namespace mindstack::godot
