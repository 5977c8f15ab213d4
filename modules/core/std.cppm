module;
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <charconv>
#include <cmath>
#include <compare>
#include <concepts>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <exception>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numbers>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>
export module mindstack.std;

// The names that we use from the standard library, until `import std` can be relied on. Parsing its headers once,
// rather than in every unit and again in every interface that a unit imports, makes the build several times faster.

export using ::operator new;

export namespace std {

// Types
using std::array, std::atomic, std::byte, std::condition_variable, std::deque, std::endian, std::errc, std::error_code,
    std::exception, std::exception_ptr, std::function, std::initializer_list, std::int16_t, std::int32_t, std::int64_t,
    std::int8_t, std::less, std::list, std::lock_guard, std::map, std::max_align_t, std::mutex, std::nullopt,
    std::numeric_limits, std::optional, std::pair, std::ptrdiff_t, std::recursive_mutex, std::runtime_error, std::set,
    std::shared_ptr, std::size_t, std::span, std::string, std::string_view, std::thread, std::tuple, std::u16string,
    std::u16string_view, std::u32string_view, std::u8string, std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t,
    std::uintptr_t, std::unique_lock, std::unique_ptr, std::unordered_map, std::unordered_set, std::variant,
    std::vector;

// Concepts and traits
using std::derived_from, std::floating_point, std::integral, std::is_arithmetic_v, std::is_enum_v, std::is_same_v,
    std::is_trivially_copyable_v, std::same_as, std::tuple_size_v;
using std::index_sequence, std::make_index_sequence;

// Functions
using std::abs, std::apply, std::as_bytes, std::as_const, std::construct_at, std::begin, std::bit_cast, std::bit_ceil,
    std::ceil, std::clamp, std::copy, std::copy_backward, std::copy_n, std::fmod, std::remove_if, std::countl_zero,
    std::countr_zero, std::popcount, std::current_exception, std::end, std::erase, std::erase_if, std::exchange,
    std::fill_n, std::floor, std::frexp, std::from_chars, std::generic_category, std::getenv, std::has_single_bit,
    std::iota, std::isnan, std::ldexp, std::make_error_code, std::make_unique, std::make_unique_for_overwrite, std::max,
    std::memcpy, std::memory_order_acquire, std::memory_order_relaxed, std::memory_order_release, std::min, std::move,
    std::nextafter, std::nth_element, std::partial_sort, std::rethrow_exception, std::rotate, std::sort, std::sqrt,
    std::swap, std::tie, std::to_chars, std::to_string, std::transform, std::try_to_lock, std::unique, std::get_if,
    std::rotl, std::visit;

// What the language itself looks up
using std::get, std::partial_ordering, std::strong_ordering, std::tuple_element, std::tuple_size, std::type_info,
    std::weak_ordering, std::operator==, std::operator!=, std::operator<, std::operator<=, std::operator>,
    std::operator>=, std::operator<=>, std::operator+, std::operator-, std::operator&, std::operator|, std::operator^;

// Named directly in std, it would clash in clang 19 with the friend declarations of shared_ptr.
namespace befriended {
using std::make_shared;
}
using namespace befriended;

namespace this_thread {
using std::this_thread::yield;
}

namespace numbers {
using std::numbers::ln10, std::numbers::ln2;
}

namespace ranges {
using std::ranges::adjacent_find, std::ranges::all_of, std::ranges::any_of, std::ranges::binary_search,
    std::ranges::copy, std::ranges::equal_range, std::ranges::count, std::ranges::count_if, std::ranges::equal,
    std::ranges::fill, std::ranges::find, std::ranges::find_if, std::ranges::find_if_not, std::ranges::for_each,
    std::ranges::is_sorted, std::ranges::lower_bound, std::ranges::max, std::ranges::max_element, std::ranges::min,
    std::ranges::min_element, std::ranges::minmax, std::ranges::mismatch, std::ranges::none_of,
    std::ranges::nth_element, std::ranges::pop_heap, std::ranges::push_heap, std::ranges::replace_if,
    std::ranges::reverse, std::ranges::sort, std::ranges::sort_heap, std::ranges::transform;
}

} // namespace std

#if defined(__GLIBCXX__) && _GLIBCXX_RELEASE < 16
// The iterators of vector, string and span have their operators here. From libstdc++ 16 on, they are hidden friends.
export namespace __gnu_cxx {
using __gnu_cxx::operator==, __gnu_cxx::operator<=>, __gnu_cxx::operator+, __gnu_cxx::operator-;
}
#endif
