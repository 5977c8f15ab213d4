#include "binder.hpp"

#ifdef _WIN32
#define ENTRY_POINT __declspec(dllexport)
#else
#define ENTRY_POINT __attribute__((visibility("default")))
#endif

namespace mindstack::godot {
namespace {

// An editor that discovers an extension reloads its help on a thread, and Godot 4.6 crashes if it quits before that is
// done, as a first `godot --import` does. Inspecting any object makes it wait for the thread.
void wait_for_the_editors_help() {
    static bool has_waited = false;
    if (std::exchange(has_waited, true)) return;
    const Variant inspector = Variant::object(singleton("EditorInterface")).call(Name("get_inspector"));
    const Variant inspected = inspector.call(Name("get_edited_object"));
    inspector.call(Name("edit"), {inspector});
    inspector.call(Name("edit"), {inspected});
}

void initialize() {
    register_runtime_class();
    bind_definitions();
    bind_scripts();
    bind_agents();
    bind_host();
    bind_frame();
    const Variant godot = Variant::object(singleton("Engine"));
    if (godot.call(Name("is_editor_hint")).is_true() && godot.call(Name("get_main_loop")).is_true()) {
        const GDExtensionMainLoopCallbacks callbacks{.frame_func = wait_for_the_editors_help};
        engine.register_main_loop_callbacks(engine.library, &callbacks);
    }
}

} // namespace
} // namespace mindstack::godot

extern "C" ENTRY_POINT GDExtensionBool mindstack_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                            GDExtensionClassLibraryPtr library,
                                                            GDExtensionInitialization* initialization) {
    using namespace mindstack::godot;
    initialization->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
    initialization->initialize = [](void*, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) initialize();
    };
    initialization->deinitialize = [](void*, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) unregister_runtime_class();
    };
    return load_interface(find, library);
}
