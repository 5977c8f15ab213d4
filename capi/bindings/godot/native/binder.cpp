#include "binder.hpp"

namespace mindstack::godot {
namespace {

/// A call holds a copy, so a script may free its world from a signal or a hook.
using Instance = std::shared_ptr<Runtime>;

constexpr const char* class_name = "MindstackRuntime";
/// Godot keeps pointers to these.
std::deque<Signature> signatures;

Variant run(const Signature& signature, GDExtensionClassInstancePtr instance, const Variant* arguments) noexcept {
    const Instance runtime = *static_cast<Instance*>(instance);
    try {
        if (runtime->thread != std::this_thread::get_id())
            throw std::logic_error("a world is for the main thread only; use call_deferred()");
        return signature.run(*runtime, arguments);
    } catch (const std::exception& error) {
        print_error(error.what());
        // Some methods give the reason for a failure as their result, so an empty one would read as success.
        if (signature.result == GDEXTENSION_VARIANT_TYPE_STRING) return error.what();
        return Variant::empty(signature.result.value_or(GDEXTENSION_VARIANT_TYPE_NIL));
    }
}

void call_with_variants(void* method, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* given,
                        GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const Signature& signature = *static_cast<const Signature*>(method);
    const auto expected = static_cast<std::int32_t>(signature.parameters.size());
    if (count != expected) {
        *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                   : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, expected};
        return;
    }
    std::array<Variant, most_parameters> arguments;
    for (std::int32_t at = 0; at < expected; ++at) {
        const Type type = signature.parameters[at];
        arguments[at] = *static_cast<const Variant*>(given[at]);
        if (type == GDEXTENSION_VARIANT_TYPE_NIL || engine.variant_can_convert_strict(arguments[at].type(), type))
            continue;
        *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, at, static_cast<std::int32_t>(type)};
        return;
    }
    *static_cast<Variant*>(result) = run(signature, instance, arguments.data());
}

// GDScript calls this one when it knows the types.
void call_with_values(void* method, GDExtensionClassInstancePtr instance, const GDExtensionConstTypePtr* given,
                      GDExtensionTypePtr result) {
    const Signature& signature = *static_cast<const Signature*>(method);
    std::array<Variant, most_parameters> arguments;
    for (std::size_t at = 0; at < signature.parameters.size(); ++at) {
        const Type type = signature.parameters[at];
        arguments[at] = type == GDEXTENSION_VARIANT_TYPE_NIL ? *static_cast<const Variant*>(given[at])
                                                             : Variant::from(type, given[at]);
    }
    Variant returned = run(signature, instance, arguments.data());
    if (!signature.result) return;
    const Type type = *signature.result;
    if (type == GDEXTENSION_VARIANT_TYPE_NIL) {
        *static_cast<Variant*>(result) = std::move(returned);
        return;
    }
    if (engine.destroy[type] != nullptr) engine.destroy[type](result);
    engine.unwrap[type](result, &returned);
}

GDExtensionObjectPtr create(void* /*unused*/, GDExtensionBool should_notify) {
    static const Name base("RefCounted"), name(class_name);
    static const Method notify("Object", "notification", 4023243586);
    GDExtensionObjectPtr object = engine.classdb_construct_object2(&base);
    engine.object_set_instance(object, &name, new Instance(std::make_shared<Runtime>()));
    constexpr std::int64_t postinitialize = 0;
    if (should_notify) notify(object, nullptr, postinitialize, false);
    return object;
}

} // namespace

void require_finite(double number) {
    if (!std::isfinite(number)) throw std::invalid_argument("a number is infinite, or is not a number");
}

void register_runtime_class() {
    const Name name(class_name), base("RefCounted");
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = true;
    info.create_instance_func = create;
    info.free_instance_func = [](void*, GDExtensionClassInstancePtr it) { delete static_cast<Instance*>(it); };
    engine.classdb_register_extension_class5(engine.library, &name, &base, &info);
}

void unregister_runtime_class() {
    const Name name(class_name);
    engine.classdb_unregister_extension_class(engine.library, &name);
    signatures.clear();
}

void register_method(const char* name, Signature signature) {
    // PROPERTY_USAGE_DEFAULT and PROPERTY_USAGE_NIL_IS_VARIANT.
    constexpr std::uint32_t usage = 6, is_variant = 1U << 17U;
    Name owner(class_name), method(name), nothing(""), parameter("value");
    const Variant no_hint("");
    const auto describe = [&](Type type) {
        const std::uint32_t flags = type == GDEXTENSION_VARIANT_TYPE_NIL ? usage | is_variant : usage;
        return GDExtensionPropertyInfo{type, &parameter, &nothing, 0, no_hint.contents(), flags};
    };
    Signature& kept = signatures.emplace_back(std::move(signature));
    GDExtensionPropertyInfo result = describe(kept.result.value_or(GDEXTENSION_VARIANT_TYPE_NIL));
    std::array<GDExtensionPropertyInfo, most_parameters> parameters{};
    std::array<GDExtensionClassMethodArgumentMetadata, most_parameters> metadata{};
    std::ranges::transform(kept.parameters, parameters.begin(), describe);
    const GDExtensionClassMethodInfo info{.name = &method,
                                          .method_userdata = &kept,
                                          .call_func = call_with_variants,
                                          .ptrcall_func = call_with_values,
                                          .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          .has_return_value = kept.result.has_value(),
                                          .return_value_info = &result,
                                          .argument_count = static_cast<std::uint32_t>(kept.parameters.size()),
                                          .arguments_info = parameters.data(),
                                          .arguments_metadata = metadata.data()};
    engine.classdb_register_extension_class_method(engine.library, &owner, &info);
}

} // namespace mindstack::godot
