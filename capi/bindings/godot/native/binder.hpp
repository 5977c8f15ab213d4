// Makes the class MindstackRuntime, whose methods are lambdas that take the Runtime first.
#pragma once

#include "runtime.hpp"

#include <utility>

namespace mindstack::godot {

using Text = const std::string&;
using Any = const Variant&;
using List = std::vector<Variant>;

/// The type under which a script sees a value. Nil stands for any.
template <class Value>
constexpr Type type_of() {
    if constexpr (std::is_same_v<Value, bool>)
        return GDEXTENSION_VARIANT_TYPE_BOOL;
    else if constexpr (std::is_integral_v<Value>)
        return GDEXTENSION_VARIANT_TYPE_INT;
    else if constexpr (std::is_floating_point_v<Value>)
        return GDEXTENSION_VARIANT_TYPE_FLOAT;
    else if constexpr (std::is_same_v<Value, std::string>)
        return GDEXTENSION_VARIANT_TYPE_STRING;
    else if constexpr (std::is_same_v<Value, Vec3>)
        return GDEXTENSION_VARIANT_TYPE_VECTOR3;
    else if constexpr (std::is_same_v<Value, Rid>)
        return GDEXTENSION_VARIANT_TYPE_RID;
    else if constexpr (std::is_same_v<Value, List>)
        return GDEXTENSION_VARIANT_TYPE_ARRAY;
    else if constexpr (std::is_same_v<Value, Bytes>)
        return GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    else
        return GDEXTENSION_VARIANT_TYPE_NIL;
}

/// Throws for a number that is not finite, so that none reaches the host's arithmetic.
void require_finite(double number);

template <class Value>
Value value_of(const Variant& variant) {
    if constexpr (std::is_same_v<Value, bool>)
        return variant.is_true();
    else if constexpr (std::is_integral_v<Value>)
        return static_cast<Value>(variant.id());
    else if constexpr (std::is_floating_point_v<Value>) {
        const auto number = static_cast<Value>(variant.number());
        require_finite(number);
        return number;
    } else if constexpr (std::is_same_v<Value, Vec3>) {
        require_finite(length(variant.vector()));
        return variant.vector();
    } else if constexpr (std::is_same_v<Value, std::string>)
        return variant.text();
    else if constexpr (std::is_same_v<Value, Rid>)
        return variant.read<Rid>(GDEXTENSION_VARIANT_TYPE_RID);
    else if constexpr (std::is_same_v<Value, List>)
        return variant.items();
    else if constexpr (std::is_same_v<Value, Bytes>)
        return variant.bytes();
    else
        return variant;
}

struct Signature {
    Variant (*run)(Runtime&, const Variant* arguments);
    std::vector<Type> parameters;
    std::optional<Type> result;
};

void register_runtime_class();
void unregister_runtime_class();
void register_method(const char* name, Signature signature);

inline constexpr std::size_t most_parameters = 8;

template <class Lambda, class Result, class... Parameters>
Signature signature_of(Result (Lambda::* /*call*/)(Runtime&, Parameters...) const) {
    static_assert(sizeof...(Parameters) <= most_parameters);
    const auto run = [](Runtime& runtime, const Variant* arguments) {
        return [&]<std::size_t... At>(std::index_sequence<At...>) -> Variant {
            if constexpr (std::is_void_v<Result>) {
                Lambda{}(runtime, value_of<std::decay_t<Parameters>>(arguments[At])...);
                return {};
            } else {
                return Lambda{}(runtime, value_of<std::decay_t<Parameters>>(arguments[At])...);
            }
        }(std::index_sequence_for<Parameters...>{});
    };
    return {run,
            {type_of<std::decay_t<Parameters>>()...},
            std::is_void_v<Result> ? std::nullopt : std::optional(type_of<Result>())};
}

/// A method that throws prints the reason as an error, and gives the script that or else an empty value.
template <class Lambda>
void bind(const char* name, Lambda /*lambda*/) {
    register_method(name, signature_of(&Lambda::operator()));
}

void bind_definitions();
void bind_scripts();
void bind_agents();
void bind_host();
void bind_frame();

} // namespace mindstack::godot
