// What the files of the wrapper share. It ends with imports, so it must be the last include of each.
#pragma once

#ifdef _WIN32
#define MST_API __declspec(dllexport)
#else
#define MST_API __attribute__((visibility("default")))
#endif
#include "mindstack.h"

#include <cstddef>

import mindstack.std;
import mindstack.core;
import mindstack;

namespace mindstack::capi {
struct Owned;
}

struct mst_library {
    mindstack::Library library;
    mutable std::atomic<std::uint32_t> calls = 0; ///< Those under way; it cannot be destroyed during one.
    bool ending = false;                          ///< It is being destroyed, which runs the host's `release`.
};

struct mst_world {
    bool busy = false;
    std::shared_ptr<mindstack::capi::Owned> host;
    /// Packed copies of strided rows, kept so that a warm call allocates nothing.
    std::array<std::vector<std::byte>, 3> scratch;
    std::vector<mindstack::Message> messages;
    std::vector<mindstack::AgentId> imported;
    std::optional<mindstack::World> own; ///< Nothing if the World is a sandbox's.
    mindstack::World& world;
    const mindstack::World* ending = nullptr; ///< Once it is being destroyed: where `world` has moved to.

    mst_world(std::shared_ptr<mindstack::capi::Owned> its_host, mindstack::World&& made)
        : host(std::move(its_host)), own(std::move(made)), world(*own) {}
    explicit mst_world(mindstack::World& lent) : world(lent) {}
};

struct mst_monitor {
    bool busy = false; ///< Only the World's thread reads it.
    mindstack::Monitor monitor;
};

namespace mindstack::capi {

/// For `thread_local auto& it = lasting<T>([] {})`, in which the lambda tells one use from another. When the thread
/// ends, the object is emptied but stays valid, since the destructor of a host's own thread-local may still call us.
template <class T, class Use>
T& lasting(Use) {
    alignas(T) thread_local std::byte room[sizeof(T)];
    thread_local struct Emptier {
        T* object;
        ~Emptier() {
            object->~T();
            ::new (object) T();
        }
    } emptier{::new (room) T()};
    return *emptier.object;
}

// Contexts

/// A context's handle is the address of the C++ context, with its kind in the low bits, since C lets a cast or a mere
/// warning turn one kind into another. Having nothing to build keeps a command's callback a single jump away.
enum class ContextKind : std::uint8_t { command, state, task };
static_assert(alignof(AgentContext) >= 4);

template <class Handle>
Handle* handle_of(AgentContext& ctx, ContextKind kind) {
    return reinterpret_cast<Handle*>(reinterpret_cast<char*>(&ctx) + static_cast<int>(kind));
}
inline ContextKind kind_of(const void* handle) {
    return static_cast<ContextKind>(reinterpret_cast<std::uintptr_t>(handle) & 3);
}
inline AgentContext& context_of(void* handle) {
    return *reinterpret_cast<AgentContext*>(static_cast<char*>(handle) - static_cast<int>(kind_of(handle)));
}

// Failing

/// A mistake in the use of the C API itself. Its message is given the name of the function.
struct Misuse {
    mst_status status;
    std::string reason;
};

[[noreturn]] void refuse(std::string_view what, std::string_view why, mst_status status = MST_INVALID_ARGUMENT);
/// Sets the thread's last error, and returns the status.
mst_status fail(mst_status status, const char* function, std::string_view reason) noexcept;
/// Call it in a catch block.
mst_status fail_with_exception(const char* function) noexcept;
/// For a handle that is null, or else busy.
mst_status refuse_handle(bool is_null, std::string_view what, const char* function) noexcept;
/// MST_OK if nothing was skipped.
mst_status report_skipped(Skipped rows);
/// Call it before a callback, so that `failure_of` gives only what that callback says.
void forget_hosts_error();
/// Words a callback's status, with the message that it gave to mst_set_last_error.
std::string failure_of(std::string_view callback, mst_status status);
/// Calls one of the host's callbacks, and throws unless it returns MST_OK.
template <class Callback, class... Arguments>
void call_host(std::string_view name, Callback callback, Arguments... arguments) {
    forget_hosts_error();
    if (const mst_status status = callback(arguments...); status != MST_OK)
        throw std::runtime_error(failure_of(name, status));
}

/// Runs the body of a C function, which may return nothing, a status, or the rows that it skipped.
template <class Body>
mst_status attempt(Body body, const char* function = __builtin_FUNCTION()) noexcept {
    try {
        if constexpr (std::is_same_v<decltype(body()), Skipped>) {
            return report_skipped(body());
        } else if constexpr (std::is_same_v<decltype(body()), void>) {
            body();
            return MST_OK;
        } else {
            return body();
        }
    } catch (...) {
        return fail_with_exception(function);
    }
}

// Arguments

template <class T>
T& need(T* pointer, std::string_view what) {
    if (pointer == nullptr) refuse(what, "is null");
    return *pointer;
}

template <class T>
std::span<T> items(T* first, std::size_t count, std::string_view what) {
    if (count != 0) need(first, what);
    // A negative count, converted to size_t.
    if (count > static_cast<std::size_t>(std::numeric_limits<std::ptrdiff_t>::max()) / sizeof(T))
        refuse(what, "has an impossible number of items");
    return {first, count};
}

std::string_view optional_text(const char* text, std::string_view what);
inline std::string_view text_of(const char* text, std::string_view what) {
    return optional_text(&need(text, what), what);
}
inline std::string string_of(const char* text, std::string_view what) { return std::string(text_of(text, what)); }
std::vector<std::string> strings_of(const char* const* texts, std::size_t count, std::string_view what);
std::vector<SourceFile> sources_of(const mst_file* files, std::size_t count);
inline std::span<const std::byte> bytes_of(const void* bytes, std::size_t size) {
    return items(static_cast<const std::byte*>(bytes), size, "bytes");
}

/// `last` is the enum's highest value, beyond which a cast would wrap around.
template <class Enum>
Enum choice(std::uint32_t number, Enum last, std::string_view what) {
    if (number > static_cast<std::uint32_t>(last)) refuse(what, "is not one of the values listed for it");
    return static_cast<Enum>(number);
}

/// An agent's own stance towards another, or nothing if their factions are to decide.
inline std::optional<Stance> own_stance_of(std::uint32_t stance) {
    return stance == MST_STANCE_FACTION ? std::nullopt : std::optional(choice(stance, Stance::enemy, "stance"));
}

/// An array of C items as the C++ items that have the same layout.
template <class To, class From>
std::span<To> view_as(std::span<From> from) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return {reinterpret_cast<To*>(from.data()), from.size()};
}
inline std::span<const AgentId> ids_of(const mst_agent* agents, std::size_t count, std::string_view what = "agents") {
    return view_as<const AgentId>(items(agents, count, what));
}

template <class Row>
std::size_t checked_stride(std::size_t stride, std::string_view what) {
    // On either width, this refuses a negative number.
    constexpr int bits = sizeof(std::size_t) == 4 ? 31 : 32;
    if (stride != 0 && (stride < sizeof(Row) || stride >> bits != 0))
        refuse(what,
               cat("has a stride of ", stride, " bytes; it must be 0, or from ", sizeof(Row), " to 2^", bits, " - 1"));
    return stride == 0 ? sizeof(Row) : stride;
}

template <class T>
std::span<T> room_in(std::vector<std::byte>& scratch, std::size_t count) {
    if (scratch.size() < count * sizeof(T)) scratch.resize(count * sizeof(T));
    return {reinterpret_cast<T*>(scratch.data()), count};
}

/// Strided rows as packed ones: themselves if they are, and else a copy in `scratch`.
template <class To, class Row>
std::span<const To> packed(const Row* rows, std::size_t count, std::size_t stride, std::string_view what,
                           std::vector<std::byte>& scratch) {
    const auto given = view_as<const To>(items(rows, count, what));
    stride = checked_stride<Row>(stride, what);
    if (stride == sizeof(Row)) return given;
    const std::span<To> copy = room_in<To>(scratch, count);
    for (std::size_t row = 0; row < count; ++row)
        std::memcpy(static_cast<void*>(&copy[row]), reinterpret_cast<const std::byte*>(rows) + row * stride,
                    sizeof(Row));
    return copy;
}

// Definition structs

void check_def_size(std::size_t size, std::size_t ours);

/// Writes as much of `values` as the caller's struct has room for.
template <class Def>
void write_def(Def* def, std::size_t size, Def values) {
    need(def, "def");
    check_def_size(size, sizeof(Def));
    values.size = static_cast<std::uint32_t>(size);
    std::memcpy(def, &values, size);
}

/// The fields that the caller's struct has, laid over the defaults. A null one has none.
template <class Def>
Def read_def(const Def* def, Def defaults = {}) {
    if (def == nullptr) return defaults;
    check_def_size(def->size, sizeof(Def));
    std::memcpy(&defaults, def, def->size);
    return defaults;
}

/// A host's `user`. It is released with its last holder, if the call that brought it has succeeded and set `release`.
struct Owned {
    void* user = nullptr;
    mst_release_fn release = nullptr;

    explicit Owned(void* given) : user(given) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        if (release != nullptr) release(user);
    }
};

/// Calls `adopt(owned)`, which keeps a copy wherever it keeps the definition's callbacks.
template <class Def, class Adopt>
void hand_over(const Def& def, Adopt adopt) {
    const auto owned = std::make_shared<Owned>(def.user);
    adopt(owned);
    owned->release = def.release;
}

// Handles

template <class Body>
mst_status with_library(const mst_library* handle, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    if (handle == nullptr) return fail(MST_INVALID_ARGUMENT, function, "library is null");
    if (handle->ending) return fail(MST_BUSY, function, "library is being destroyed");
    ++handle->calls;
    const mst_status status = attempt(body, function);
    --handle->calls;
    return status;
}

/// Reads the definition, and calls `add(name, def, owned)`.
template <class Def, class Add>
mst_status define(mst_library* library, const char* name, const Def* given, Add add,
                  const char* function = __builtin_FUNCTION()) {
    const auto body = [&] {
        const Def def = read_def(&need(given, "def"));
        hand_over(def, [&](const std::shared_ptr<Owned>& owned) { add(text_of(name, "name"), def, owned); });
    };
    return with_library(library, body, function);
}

/// Keeps the host's hooks and callbacks away from a World or a Recorder while `body` runs. The World has a guard of
/// its own, but that does not cover the scratch rows or the handle.
template <class Handle, class Body>
mst_status exclusively(Handle* handle, std::string_view what, Body body, const char* function) noexcept {
    if (handle == nullptr || handle->busy) return refuse_handle(handle == nullptr, what, function);
    handle->busy = true;
    const mst_status status = attempt(body, function);
    handle->busy = false;
    return status;
}

template <class Body>
mst_status with_world(mst_world* handle, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    return exclusively(handle, "world", [&] { return body(handle->world); }, function);
}

/// Whether this thread is running one of the host's inputs or batch callbacks.
inline thread_local bool is_in_input = false;

/// Inputs run inside another call, and on many threads at once, so what they call must not write to the handle. The
/// World itself refuses the inputs of other Worlds.
inline bool is_lent_to_input(const mst_world* handle) {
    return handle != nullptr && handle->busy && is_in_input && handle->ending == nullptr;
}

/// For a call that an input may make too. `body` uses no scratch rows.
template <class Body>
mst_status reading_world(mst_world* handle, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    if (!is_lent_to_input(handle)) return with_world(handle, body, function);
    return attempt([&] { return body(handle->world); }, function);
}

template <class Handle>
mst_status destroy(Handle* handle, std::string_view what, const char* function = __builtin_FUNCTION()) noexcept {
    if (handle == nullptr) return MST_OK;
    if (handle->busy) return refuse_handle(false, what, function);
    handle->busy = true;
    delete handle;
    return MST_OK;
}

// Translating values

inline std::uint64_t to_c(Symbol symbol) { return symbol.value; }
inline std::uint64_t to_c(AgentId agent) { return static_cast<std::uint64_t>(agent); }
inline std::uint64_t to_c(TaskId task) { return static_cast<std::uint64_t>(task); }
inline std::uint64_t to_c(IncidentId incident) { return static_cast<std::uint64_t>(incident); }
inline mst_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
inline std::uint32_t to_c(Stance stance) { return static_cast<std::uint32_t>(stance); }
inline Vec3 from_c(mst_vec3 v) { return {v.x, v.y, v.z}; }
inline std::optional<Vec3> optional_vector(const mst_vec3* v) {
    return v == nullptr ? std::nullopt : std::optional(from_c(*v));
}

mst_message to_c(const Message& message);
mst_command to_c(const Command& command);
mst_query to_c(const Query& query);
mst_transition to_c(const TransitionInfo& transition);
mst_stimulus to_c(const Stimulus& stimulus);
mst_memory to_c(const Memory& memory);
mst_recollection to_c(const Recollection& held);
mst_relation to_c(const RelationInfo& relation);
mst_claim to_c(const ClaimInfo& claim);
mst_task_result to_c(const TaskResult& result);
mst_state_info to_c(const StateInfo& state);
mst_task_info to_c(const TaskInfo& task);
mst_node_info to_c(const NodeInfo& node);
mst_trace_record to_c(const TraceRecord& record);

QueryAnswer from_c(const mst_answer& answer);
Stimulus from_c(const mst_stimulus& stimulus);
Recollection from_c(const mst_recollection& held);
/// A null one is empty.
Payload from_c(const mst_payload* payload);
Arguments from_c(const mst_arguments* arguments);
/// A null one has the defaults.
RecorderOptions from_c(const mst_recorder_def* def);

// Results

void check_out_size(std::size_t size, std::size_t ours);

/// Writes as much of `values` as the caller's struct, which may be from an earlier header, has room for.
template <class Struct>
void give_struct(Struct* out, std::size_t size, const Struct& values) {
    need(out, "out");
    check_out_size(size, sizeof(Struct));
    std::memcpy(out, &values, size);
}

/// On 32 bits, a plain cast would turn a limit of 4 GiB into 0.
inline std::size_t at_most_all_memory(std::uint64_t bytes) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, std::numeric_limits<std::size_t>::max()));
}

/// The caller's buffer for a list. Making one checks the arguments, so `ListOut(...).give(work())` does that first.
template <class Item>
class ListOut {
public:
    ListOut(Item* out, std::size_t capacity, std::size_t* count)
        : room_(items(out, capacity, "out")), count_(need(count, "count")) {}

    /// Reports the list's length, and gives the room to write it in, which is none if only the length was asked for.
    std::span<Item> claim(std::size_t length) const {
        count_ = length;
        if (room_.data() == nullptr) return {};
        if (length > room_.size())
            refuse("out", cat("has a capacity of ", room_.size(), ", but needs ", length), MST_SHORT_BUFFER);
        return room_.first(length);
    }
    template <class Rows, class Translate>
    void give(const Rows& rows, Translate translate) const {
        const std::span<Item> room = claim(rows.size());
        for (std::size_t row = 0; row < room.size(); ++row) room[row] = translate(rows[row]);
    }
    template <class Rows>
    void give(const Rows& rows) const {
        give(rows, [](const auto& row) { return to_c(row); });
    }
    void copy(std::span<const Item> rows) const {
        const std::span<Item> room = claim(rows.size());
        std::copy_n(rows.begin(), room.size(), room.begin());
    }

private:
    std::span<Item> room_;
    std::size_t& count_;
};

/// Gives the list that a member of World has for one agent.
template <class Item, class List>
mst_status list_of(mst_world* world, mst_agent agent, List list, Item* out, std::size_t capacity, std::size_t* count,
                   const char* function = __builtin_FUNCTION()) {
    return with_world(
        world, [&](World& it) { ListOut(out, capacity, count).give((it.*list)(AgentId{agent})); }, function);
}

/// For the text of a Symbol or a literal, which ends with a NUL.
inline const char* terminated(std::string_view text) {
    return text.empty() ? "" : text.data(); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

inline void give_text(const std::string& text, char* out, std::size_t capacity, std::size_t* size) {
    ListOut(out, capacity, size).copy({text.c_str(), text.size() + 1});
}

inline void give_bytes(std::span<const std::byte> bytes, void* out, std::size_t capacity, std::size_t* size) {
    ListOut(static_cast<std::byte*>(out), capacity, size).copy(bytes);
}

/// The text that rows point to. Each function that gives such rows has one for each thread.
class KeptText {
public:
    void clear() { texts_.clear(); }
    const char* operator()(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }

private:
    std::list<std::string> texts_;
};

mst_diagnostic to_c(const Diagnostic& finding, KeptText& keep);
void give_diagnostics(std::span<const Diagnostic> found, const ListOut<mst_diagnostic>& out, KeptText& keep);

} // namespace mindstack::capi
