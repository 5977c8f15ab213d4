export module mindstack.core:field_count;

import mindstack.std;

export namespace mindstack {

namespace counting {

template <std::size_t>
struct AnyField {
    template <class T>
    operator T() const;
};

/// The most initialisers that T takes, trying ever fewer.
template <class T, std::size_t... Fields>
consteval std::size_t most_initialisers(std::index_sequence<Fields...> /*tried*/) {
    if constexpr (requires { T{AnyField<Fields>{}...}; })
        return sizeof...(Fields);
    else
        return most_initialisers<T>(std::make_index_sequence<sizeof...(Fields) - 1>{});
}

} // namespace counting

/// How many fields a plain struct has, up to 48; a base counts as one. Code that must name every field of a struct
/// checks this, so that adding a field cannot be overlooked.
template <class T>
inline constexpr std::size_t field_count = counting::most_initialisers<T>(std::make_index_sequence<48>{});

} // namespace mindstack
