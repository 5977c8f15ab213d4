#include "moulds.hpp"

import mindstack.plist;
import mindstack.library;

namespace mindstack::python {
namespace {

// The package hands these over, since nothing can be imported while Python shuts down. They are never released.
py::handle vector_type, error_maker, hook_functions;

void introduce(py::object vector, py::object error_from_core, py::dict hooks) {
    vector_type = vector.release();
    error_maker = error_from_core.release();
    prepare_moulds(hooks);
    hook_functions = hooks.release();
}

void translate_error(std::exception_ptr thrown) { // NOLINT(performance-unnecessary-value-param): pybind11's signature
    try {
        if (thrown) std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const py::object raised =
            call_python(error_maker, py::make_tuple(static_cast<int>(error.code()), to_text(error.what()),
                                                    to_python([&] { return error.diagnostics(); })));
        py::set_error(py::type::handle_of(raised), raised);
    }
}

void load_from(Library& library, const std::vector<std::string>& names, const py::function& read) {
    library.load_from(names, [&](const std::string& name) {
        return call_python(read, py::make_tuple(name)).cast<std::optional<std::string>>();
    });
}

/// A name, and either the bytes of a file in memory or a path.
using PythonSource = std::tuple<std::string, std::string, std::optional<std::string>>;

void load(Library& library, const std::vector<PythonSource>& sources, bool is_shipdata) {
    std::vector<Given> given;
    given.reserve(sources.size());
    for (const auto& [name, bytes, path] : sources) {
        const bool is_dict = !path && name.starts_with("<dict "); // Nobody can name one to forget it.
        given.push_back({.name = name,
                         .bytes = bytes,
                         .path = path,
                         .is_shipdata = is_shipdata,
                         .is_lasting = is_dict,
                         .mends_names = true});
    }
    load_given(library, given);
}

/// `_core.History`: a Library's definitions at one moment.
struct HistoryBox {
    std::shared_ptr<const History> history;
};

void add_flow(Library& library, std::string_view name, std::string_view start, const std::vector<FlowRow>& rows,
              bool check_alert_level) {
    library.add_flow(name, start, rows, {.check_alert_level = check_alert_level});
}

} // namespace

py::object call_package(const char* function, const py::tuple& arguments) {
    return call_python(py::object(hook_functions[function]), arguments);
}

void refuse_type(const char* rule, py::handle given) {
    throw py::type_error(py::str("{}, not {!r:.80}").format(rule, given));
}

int number_of_word(py::handle word, std::span<const std::string_view> words) {
    if (py::detail::make_caster<std::string> text; PyUnicode_Check(word.ptr()) && text.load(word, false)) {
        const auto found = std::ranges::find(words, static_cast<std::string&>(text));
        if (found != words.end()) return static_cast<int>(found - words.begin());
    }
    py::list choices;
    for (const std::string_view choice : words) choices.append(to_text(choice));
    throw Error(ErrorCode::invalid_argument, py::str("{!r:.80} is not one of {}").format(word, choices));
}

Vec3 read_vector(py::handle source) {
    py::detail::make_caster<std::array<float, 3>> caster;
    if (!caster.load(source, true)) refuse_type("a position or direction must be three numbers", source);
    const std::array<float, 3>& numbers = caster;
    return {numbers[0], numbers[1], numbers[2]};
}

py::object make_vector(Vec3 vector) {
    // This is all that a NamedTuple's __new__ does, and it runs no Python code.
    const py::tuple arguments = py::make_tuple(py::make_tuple(vector.x, vector.y, vector.z));
    PyObject* const made =
        PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(vector_type.ptr()), arguments.ptr(), nullptr);
    if (made == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
}

void bind_library(py::module_& module) {
    py::class_<HistoryBox>(module, "History")
        .def("save", [](const HistoryBox& box) { return to_python([&] { return box.history->save(); }); })
        .def("text_of", [](const HistoryBox& box, std::string_view name) {
            return to_text(box.history->bytes_of(name).value_or(""));
        });

    py::class_<Library>(module, "Library")
        .def(py::init<>())
        .def("load", load)
        .def("load_text", &Library::load_text)
        .def("load_from", load_from)
        .def("load_kit", &Library::load_kit)
        .def("forget", &Library::forget)
        .def("refresh", &Library::refresh)
        .def("history", [](const Library& library) { return HistoryBox{SharedCatalog::of(library)->history()}; })
        .def("restore", [](Library& library, Rows<const std::byte> saved) { restore_history(library, saved); })
        .def("add_state", [](Library& library, std::string_view name, std::uint32_t hook,
                             const CodeOptions& options) { library.add_state(name, python_state(hook), options); })
        .def("add_task", [](Library& library, std::string_view name, std::uint32_t hook,
                            const CodeOptions& options) { library.add_task(name, python_task(hook), options); })
        .def("add_command", [](Library& library, std::string_view name,
                               std::uint32_t hook) { library.add_command(name, python_command(hook)); })
        .def("add_batched_command",
             [](Library& library, std::string_view name, std::uint32_t hook) {
                 library.add_batched_command(name, python_batched_command(hook));
             })
        .def("add_batched_state",
             [](Library& library, std::string_view name, std::uint32_t hook, const CodeOptions& options) {
                 library.add_batched_state(name, python_batched_state(hook), options);
             })
        .def("add_input",
             [](Library& library, std::string_view name, std::uint32_t hook, bool takes_target) {
                 library.add_input(name, python_input(hook), {.takes_target = takes_target});
             })
        .def("add_flow", add_flow)
        .def("variant", &Library::variant)
        .def("check", &Library::check)
        .def("names", &Library::names)
        .def("remove", &Library::remove)
        .def("to_json", &Library::to_json);

    py::class_<Curve>(module, "Curve")
        .def(py::init<std::string_view>())
        .def("evaluate", [](const Curve& curve, Rows<const float> xs, Rows<float> ys) { curve.evaluate(xs, ys); })
        .def("range", &Curve::range);

    module.def("kit_names", kit_names);
    module.def("kit_files", [](std::string_view kit) {
        py::list files;
        for (const SourceFile& file : kit_files(kit)) files.append(py::make_tuple(file.name, py::bytes(file.bytes)));
        return files;
    });
    module.def("convert", convert);
    module.def("decode", plist::decode);
    module.def("version", version);
    module.def("is_direction", [](Vec3 vector) { return columns::facing.accepts(vector); });
    module.def("symbol", [](Name name) { return name.symbol; });
    module.def("describe_diagnostic", [](const Diagnostic& diagnostic) { return to_text(diagnostic.to_string()); });
    module.def("describe_event", [](const Event& event) { return to_text(event.to_string()); });
    module.def("sin_degrees", sin_degrees, py::arg("angle"), py::pos_only(),
               "The sine of an angle in degrees, with the same bits on every machine.");
    module.def("cos_degrees", cos_degrees, py::arg("angle"), py::pos_only(),
               "The cosine of an angle in degrees, with the same bits on every machine.");
    module.def("atan2_degrees", atan2_degrees, py::arg("y"), py::arg("x"), py::pos_only(),
               "The angle of (x, y) in degrees, with the same bits on every machine.");
}

} // namespace mindstack::python

PYBIND11_MODULE(_core, module) {
    using namespace mindstack::python;
    module.doc() = "The compiled core. It is private: use the package `mindstack`.";
    py::register_local_exception_translator(translate_error);
    module.def("introduce", introduce);
    bind_facts(module);
    bind_library(module);
    bind_world(module);
    bind_contexts(module);
    bind_batches(module);
    bind_lint(module);
    bind_outline(module);
    bind_recorder(module);
    bind_sandbox(module);
}
