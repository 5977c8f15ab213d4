// The little of Godot's raw extension interface that the addon needs, with values that clean up after themselves.
#pragma once

#include <gdextension_interface.h>
#include <mindstack.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace mindstack::godot {

/// Godot's functions, under their own names.
struct Interface {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfacePrintError print_error;
    GDExtensionInterfaceVariantNewCopy variant_new_copy;
    GDExtensionInterfaceVariantDestroy variant_destroy;
    GDExtensionInterfaceVariantConstruct variant_construct;
    GDExtensionInterfaceVariantCall variant_call;
    GDExtensionInterfaceVariantGet variant_get;
    GDExtensionInterfaceVariantGetType variant_get_type;
    GDExtensionInterfaceVariantBooleanize variant_booleanize;
    GDExtensionInterfaceVariantCanConvertStrict variant_can_convert_strict;
    GDExtensionInterfaceVariantGetObjectInstanceId variant_get_object_instance_id;
    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 string_new_with_utf8_chars_and_len2;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
    GDExtensionInterfaceStringNameNewWithLatin1Chars string_name_new_with_latin1_chars;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
    GDExtensionInterfaceRegisterMainLoopCallbacks register_main_loop_callbacks;
    GDExtensionInterfaceGlobalGetSingleton global_get_singleton;
    GDExtensionInterfaceObjectMethodBindPtrcall object_method_bind_ptrcall;
    GDExtensionInterfaceObjectGetInstanceFromId object_get_instance_from_id;
    GDExtensionInterfaceObjectSetInstance object_set_instance;
    GDExtensionInterfaceClassdbGetMethodBind classdb_get_method_bind;
    GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
    GDExtensionInterfaceClassdbRegisterExtensionClass5 classdb_register_extension_class5;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;

    /// These are by the type of a Variant.
    template <class Function>
    using ByType = std::array<Function, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>;
    ByType<GDExtensionVariantFromTypeConstructorFunc> wrap;
    ByType<GDExtensionTypeFromVariantConstructorFunc> unwrap;
    ByType<GDExtensionVariantGetInternalPtrFunc> contents;
    ByType<GDExtensionPtrDestructor> destroy;
};
extern Interface engine;

/// Returns false if this Godot lacks one of the functions.
bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

using Type = GDExtensionVariantType;
using ObjectId = std::uint64_t;
using Bytes = std::vector<std::uint8_t>;
struct Rid {
    std::uint64_t id = 0;
};

/// A StringName made from a literal. Godot keeps it until it ends, so it needs no destructor.
struct Name {
    explicit Name(const char* literal) { engine.string_name_new_with_latin1_chars(this, literal, true); }
    void* data = nullptr;
};

/// Godot's Variant, as a single-precision build lays it out. Reading it as another type converts it, as GDScript would.
class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { engine.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept { storage_.swap(other.storage_); }
    Variant& operator=(Variant other) noexcept {
        storage_.swap(other.storage_);
        return *this;
    }
    ~Variant() { engine.variant_destroy(this); }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    Variant(Number number) {
        if constexpr (std::is_same_v<Number, bool>)
            *this = from(GDEXTENSION_VARIANT_TYPE_BOOL, &number);
        else if constexpr (std::is_integral_v<Number>) {
            const auto wide = static_cast<std::int64_t>(number);
            *this = from(GDEXTENSION_VARIANT_TYPE_INT, &wide);
        } else {
            const double wide = number;
            *this = from(GDEXTENSION_VARIANT_TYPE_FLOAT, &wide);
        }
    }
    Variant(mst_vec3 vector) : Variant(from(GDEXTENSION_VARIANT_TYPE_VECTOR3, &vector)) {}
    Variant(const char* text) : Variant(std::string(text)) {}
    Variant(const std::string& text);
    Variant(const Bytes& bytes);
    /// An Array.
    Variant(const std::vector<Variant>& items);

    static Variant from(Type type, const void* value);
    static Variant empty(Type type);
    static Variant object(GDExtensionObjectPtr object) {
        return from(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object));
    }

    Type type() const { return engine.variant_get_type(this); }
    bool is_true() const { return engine.variant_booleanize(this) != 0; }
    /// The value itself, of the Variant's present type, which is not nil.
    void* contents() const { return engine.contents[type()](const_cast<Variant*>(this)); }

    /// For a value that needs no destructor.
    template <class Plain>
    Plain read(Type as) const {
        Plain value{};
        engine.unwrap[as](&value, const_cast<Variant*>(this));
        return value;
    }
    std::uint64_t id() const { return read<std::uint64_t>(GDEXTENSION_VARIANT_TYPE_INT); }
    double number() const { return read<double>(GDEXTENSION_VARIANT_TYPE_FLOAT); }
    mst_vec3 vector() const { return read<mst_vec3>(GDEXTENSION_VARIANT_TYPE_VECTOR3); }
    std::string text() const;
    Bytes bytes() const;
    std::vector<Variant> items() const;

    /// These three give nil if there is no such key or method, or the object has been freed.
    Variant operator[](const Variant& key) const;
    Variant call(const Name& method, std::initializer_list<Variant> arguments = {}) const;
    Variant operator()(std::initializer_list<Variant> arguments) const;

private:
    // All zeros is nil.
    std::array<std::uint64_t, 3> storage_{};
};

/// A method of one of Godot's classes, called without conversions. The hash is that of its signature in Godot's
/// extension_api.json, and later versions keep it working.
class Method {
public:
    Method(const char* owner, const char* name, std::int64_t hash);

    /// `result` points to a value that has been constructed, or is null if the method returns nothing.
    template <class... Arguments>
    void operator()(GDExtensionObjectPtr object, void* result, const Arguments&... arguments) const {
        const std::array<const void*, sizeof...(Arguments)> pointers{static_cast<const void*>(&arguments)...};
        engine.object_method_bind_ptrcall(bind_, object, pointers.data(), result);
    }
    template <class Plain, class... Arguments>
    Plain get(GDExtensionObjectPtr object, const Arguments&... arguments) const {
        Plain result{};
        (*this)(object, static_cast<void*>(&result), arguments...);
        return result;
    }

private:
    GDExtensionMethodBindPtr bind_;
};

/// Null if the object has been freed.
inline GDExtensionObjectPtr find_object(ObjectId id) { return engine.object_get_instance_from_id(id); }
bool is_class(GDExtensionObjectPtr object, const char* name);
GDExtensionObjectPtr singleton(const char* name);
void print_error(const std::string& message);

} // namespace mindstack::godot
