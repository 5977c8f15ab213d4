#include "engine.hpp"

#include <algorithm>

namespace mindstack::godot {

Interface engine{};

bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool is_whole = true;
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        is_whole = is_whole && function != nullptr;
    };
#define LOAD(name) load(engine.name, #name)
    LOAD(print_error);
    LOAD(variant_new_copy);
    LOAD(variant_destroy);
    LOAD(variant_construct);
    LOAD(variant_call);
    LOAD(variant_get);
    LOAD(variant_get_type);
    LOAD(variant_booleanize);
    LOAD(variant_can_convert_strict);
    LOAD(variant_get_object_instance_id);
    LOAD(string_new_with_utf8_chars_and_len2);
    LOAD(string_to_utf8_chars);
    LOAD(string_name_new_with_latin1_chars);
    LOAD(packed_byte_array_operator_index);
    LOAD(packed_byte_array_operator_index_const);
    LOAD(register_main_loop_callbacks);
    LOAD(global_get_singleton);
    LOAD(object_method_bind_ptrcall);
    LOAD(object_get_instance_from_id);
    LOAD(object_set_instance);
    LOAD(classdb_get_method_bind);
    LOAD(classdb_construct_object2);
    LOAD(classdb_register_extension_class5);
    LOAD(classdb_register_extension_class_method);
    LOAD(classdb_unregister_extension_class);
#undef LOAD
    GDExtensionInterfaceGetVariantFromTypeConstructor wrapper = nullptr;
    GDExtensionInterfaceGetVariantToTypeConstructor unwrapper = nullptr;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc getter = nullptr;
    GDExtensionInterfaceVariantGetPtrDestructor destructor = nullptr;
    load(wrapper, "get_variant_from_type_constructor");
    load(unwrapper, "get_variant_to_type_constructor");
    load(getter, "variant_get_ptr_internal_getter");
    load(destructor, "variant_get_ptr_destructor");
    if (!is_whole) return false;
    for (int index = 1; index < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; ++index) {
        const auto type = static_cast<Type>(index);
        engine.wrap[type] = wrapper(type);
        engine.unwrap[type] = unwrapper(type);
        engine.contents[type] = getter(type);
        engine.destroy[type] = destructor(type);
    }
    engine.library = library;
    return true;
}

namespace {

std::size_t size_of(const Variant& list) {
    static const Name size("size");
    return list.call(size).id();
}

} // namespace

Variant::Variant(const std::string& text) : Variant(empty(GDEXTENSION_VARIANT_TYPE_STRING)) {
    // An empty String owns nothing, so it can be written over.
    engine.string_new_with_utf8_chars_and_len2(contents(), text.data(), static_cast<GDExtensionInt>(text.size()));
}

Variant::Variant(const Bytes& bytes) : Variant(empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)) {
    static const Name resize("resize");
    if (bytes.empty() || call(resize, {bytes.size()}).id() != 0) return;
    std::ranges::copy(bytes, engine.packed_byte_array_operator_index(contents(), 0));
}

Variant::Variant(const std::vector<Variant>& items) : Variant(empty(GDEXTENSION_VARIANT_TYPE_ARRAY)) {
    static const Name push_back("push_back");
    for (const Variant& item : items) call(push_back, {item});
}

Variant Variant::from(Type type, const void* value) {
    Variant made;
    engine.wrap[type](&made, const_cast<void*>(value));
    return made;
}

Variant Variant::empty(Type type) {
    Variant made;
    GDExtensionCallError error{};
    engine.variant_construct(type, &made, nullptr, 0, &error);
    return made;
}

std::string Variant::text() const {
    const Variant string = empty(GDEXTENSION_VARIANT_TYPE_STRING);
    engine.unwrap[GDEXTENSION_VARIANT_TYPE_STRING](string.contents(), const_cast<Variant*>(this));
    const GDExtensionInt size = engine.string_to_utf8_chars(string.contents(), nullptr, 0);
    std::string text(static_cast<std::size_t>(size), '\0');
    engine.string_to_utf8_chars(string.contents(), text.data(), size);
    return text;
}

Bytes Variant::bytes() const {
    const std::size_t size = type() == GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY ? size_of(*this) : 0;
    if (size == 0) return {};
    const std::uint8_t* const first = engine.packed_byte_array_operator_index_const(contents(), 0);
    return {first, first + size};
}

std::vector<Variant> Variant::items() const {
    std::vector<Variant> items(type() >= GDEXTENSION_VARIANT_TYPE_ARRAY ? size_of(*this) : 0);
    for (std::size_t at = 0; at < items.size(); ++at) items[at] = (*this)[at];
    return items;
}

Variant Variant::operator[](const Variant& key) const {
    Variant item;
    GDExtensionBool is_valid = false;
    engine.variant_get(this, &key, &item, &is_valid);
    return is_valid ? item : Variant();
}

Variant Variant::call(const Name& method, std::initializer_list<Variant> arguments) const {
    constexpr std::size_t most_arguments = 12;
    std::array<const void*, most_arguments> pointers{};
    const std::size_t count = std::min(arguments.size(), most_arguments);
    for (std::size_t at = 0; at < count; ++at) pointers[at] = arguments.begin() + at;
    Variant result;
    GDExtensionCallError error{};
    engine.variant_call(const_cast<Variant*>(this), &method, pointers.data(), static_cast<GDExtensionInt>(count),
                        &result, &error);
    return result;
}

Variant Variant::operator()(std::initializer_list<Variant> arguments) const {
    static const Name is_valid("is_valid"), invoke("call");
    return call(is_valid).is_true() ? call(invoke, arguments) : Variant();
}

Method::Method(const char* owner, const char* name, std::int64_t hash) {
    const Name class_name(owner), method_name(name);
    bind_ = engine.classdb_get_method_bind(&class_name, &method_name, hash);
}

bool is_class(GDExtensionObjectPtr object, const char* name) {
    static const Method is_class("Object", "is_class", 3927539163);
    const Variant wanted(name);
    return object != nullptr && is_class.get<bool>(object, *static_cast<const std::uint64_t*>(wanted.contents()));
}

GDExtensionObjectPtr singleton(const char* name) {
    const Name wanted(name);
    return engine.global_get_singleton(&wanted);
}

void print_error(const std::string& message) {
    engine.print_error(("Mindstack: " + message).c_str(), "MindstackRuntime", "addons/mindstack", 0, false);
}

} // namespace mindstack::godot
