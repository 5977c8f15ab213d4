#include "bindings.hpp"

import mindstack.sandbox;

namespace mindstack::python {
namespace {

/// `_core.Sandbox`. The box owns the Sandbox through its World, so its guards hold for both.
class SandboxHandle {
public:
    SandboxHandle(WorldBox& box, const Library& library, const std::optional<py::bytes>& save, const std::string& name,
                  std::uint64_t seed, std::uint32_t threads, bool narrate, bool record)
        : box_(box) {
        SandboxOptions options{.name = name, .seed = seed, .threads = threads, .narrate = narrate};
        if (record) options.record = RecorderOptions{};
        box.open([&] {
            const std::string_view bytes = save ? std::string_view(*save) : std::string_view();
            const auto made = save ? std::make_shared<Sandbox>(library, std::as_bytes(std::span(bytes)), options)
                                   : std::make_shared<Sandbox>(library, options);
            sandbox_ = made.get();
            return std::shared_ptr<World>(made, &made->world());
        });
    }

    template <class Work>
    py::object call(Work work) {
        return box_.run([&](World&) { return to_python([&] { return std::invoke(work, *sandbox_); }); });
    }

    template <class Work>
    py::object call_at_length(Work work) {
        return call([&](Sandbox& sandbox) { return box_.unlocked([&] { return work(sandbox); }); });
    }

private:
    WorldBox& box_;
    Sandbox* sandbox_ = nullptr;
};

template <class Work>
auto method(Work work) {
    return [work](SandboxHandle& handle) { return handle.call(work); };
}

auto about(Sandbox& sandbox) {
    return std::tuple(sandbox.name(), sandbox.description(), sandbox.seconds(), sandbox.tick_length(),
                      std::vector(sandbox.floors().begin(), sandbox.floors().end()), sandbox.tile_size(),
                      sandbox.storey_height());
}

auto summary(Sandbox& sandbox) {
    const Summary it = sandbox.summary();
    return std::tuple(it.seconds, it.hash, it.states, it.activities, it.counts);
}

auto story(Sandbox& sandbox) {
    std::vector<std::tuple<double, std::vector<std::string>, py::str, py::str, bool>> lines;
    for (const StoryLine& line : sandbox.story())
        lines.emplace_back(line.time, line.actors, to_text(line.text), to_text(line.where), line.is_problem);
    return lines;
}

} // namespace

void bind_sandbox(py::module_& module) {
    py::class_<SandboxHandle>(module, "Sandbox")
        .def(py::init<WorldBox&, const Library&, const std::optional<py::bytes>&, const std::string&, std::uint64_t,
                      std::uint32_t, bool, bool>(),
             py::keep_alive<1, 2>())
        .def("about", method(about))
        .def("summary", method(summary))
        .def("story", method(story))
        .def("actors", method(&Sandbox::actors))
        .def("recording", method(&Sandbox::recording))
        .def("save", method(&Sandbox::save))
        .def("save_file",
             [](SandboxHandle& handle, const std::string& path) {
                 return handle.call([&](Sandbox& sandbox) { sandbox.save_file(path); });
             })
        .def("walking_distance",
             [](SandboxHandle& handle, Vec3 from, Vec3 to) {
                 return handle.call([&](Sandbox& sandbox) { return sandbox.walking_distance(from, to); });
             })
        .def("steer",
             [](SandboxHandle& handle, AgentId actor, Vec3 direction, std::uint8_t pace) {
                 return handle.call([&](Sandbox& sandbox) { sandbox.steer(actor, direction, ActorPace{pace}); });
             })
        .def("interact",
             [](SandboxHandle& handle, AgentId actor) {
                 return handle.call([&](Sandbox& sandbox) { return static_cast<int>(sandbox.interact(actor)); });
             })
        .def("stop_steering",
             [](SandboxHandle& handle, AgentId actor) {
                 return handle.call([&](Sandbox& sandbox) { sandbox.stop_steering(actor); });
             })
        .def("status",
             [](SandboxHandle& handle, AgentId actor) {
                 return handle.call([&](Sandbox& sandbox) {
                     const ActorStatus it = sandbox.status(actor);
                     return std::tuple(it.is_steered, it.is_hidden, it.hits_taken, it.health,
                                       static_cast<int>(it.at_hand));
                 });
             })
        .def("ticks_in",
             [](SandboxHandle& handle, double seconds) {
                 return handle.call([&](Sandbox& sandbox) { return sandbox.ticks_in(seconds); });
             })
        .def("serve",
             [](SandboxHandle& handle, Monitor& monitor) {
                 return handle.call([&](Sandbox& sandbox) { return sandbox.serve(monitor); });
             })
        .def("step",
             [](SandboxHandle& handle) {
                 return handle.call_at_length([](Sandbox& sandbox) { return sandbox.step(); });
             })
        .def("run", [](SandboxHandle& handle, double seconds) {
            return handle.call_at_length([&](Sandbox& sandbox) { sandbox.run(seconds); });
        });
}

} // namespace mindstack::python
