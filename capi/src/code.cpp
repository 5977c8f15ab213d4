// The host's function tables, as States, Tasks, commands and inputs.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

struct mst_writer {
    Writer& out;
};

struct mst_reader {
    Reader& in;
    bool overrun = false;

    Reader& expecting(std::size_t size) {
        if (size > in.remaining()) overrun = true;
        return in;
    }
};

namespace {

constexpr std::size_t instance_alignment = 16;
constexpr std::size_t max_instance_size = 1 << 20;

/// A State or Task whose C memory lies right after it, in the World's pool.
template <class Base, class Def>
class alignas(instance_alignment) Instance : public Base {
public:
    explicit Instance(const Def& table) : def(table) {
        std::fill_n(memory(), def.instance_size, std::byte{});
        if (def.create != nullptr) call_host("'create'", def.create, def.user, memory());
    }
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance() override {
        if (def.destroy != nullptr) def.destroy(def.user, memory());
    }

    void save(Writer& out) const override {
        if (def.save == nullptr) return out.write_raw(memory(), def.instance_size);
        mst_writer writer{out};
        call_host("'save'", def.save, def.user, memory(), &writer);
    }
    void restore(Reader& in) override {
        if (def.restore == nullptr) {
            std::ranges::copy(in.read_raw(std::min<std::size_t>(def.instance_size, in.remaining())), memory());
            return;
        }
        mst_reader reader{in};
        forget_hosts_error();
        const mst_status status = def.restore(def.user, memory(), &reader);
        if (reader.overrun) Reader::fail("'restore' read past the end of its record");
        if (status != MST_OK) Reader::fail(failure_of("'restore'", status));
    }
    void shift_origin(Vec3 offset) override {
        const mst_vec3 translated = to_c(offset);
        if (def.shift_origin != nullptr) def.shift_origin(def.user, memory(), &translated);
    }

protected:
    const Def& def;

    std::byte* memory() const { return reinterpret_cast<std::byte*>(const_cast<Instance*>(this) + 1); }
};

class TableState final : public Instance<State, mst_state_def> {
public:
    using Instance::Instance;

    void enter(StateContext& ctx) override { call(def.enter, ctx); }
    void think(StateContext& ctx) override { call(def.think, ctx); }
    void suspend(StateContext& ctx) override { call(def.suspend, ctx); }
    void resume(StateContext& ctx, Symbol outcome) override { call(def.resume, ctx, to_c(outcome)); }
    void exit(StateContext& ctx) override { call(def.exit, ctx); }
    void on_message(StateContext& ctx, const Message& message) override { show(def.on_message, ctx, message); }
    void on_task_finished(StateContext& ctx, const TaskResult& result) override {
        show(def.on_task_finished, ctx, result);
    }
    void on_sight(StateContext& ctx, const Stimulus& sight) override {
        def.on_sight != nullptr ? show(def.on_sight, ctx, sight) : State::on_sight(ctx, sight);
    }
    void on_sound(StateContext& ctx, const Stimulus& sound) override {
        def.on_sound != nullptr ? show(def.on_sound, ctx, sound) : State::on_sound(ctx, sound);
    }
    void on_stimulus(StateContext& ctx, const Stimulus& stimulus) override {
        def.on_stimulus != nullptr ? show(def.on_stimulus, ctx, stimulus) : State::on_stimulus(ctx, stimulus);
    }
    void on_sight_lost(StateContext& ctx, const Stimulus& sight) override { show(def.on_sight_lost, ctx, sight); }
    bool child_goes_on(StateContext& ctx) override {
        return def.child_goes_on == nullptr ||
               def.child_goes_on(def.user, memory(), handle_of<mst_state_context>(ctx, ContextKind::state)) != 0;
    }

private:
    template <class Hook, class... More>
    void call(Hook hook, StateContext& ctx, More... more) {
        if (hook != nullptr) hook(def.user, memory(), handle_of<mst_state_context>(ctx, ContextKind::state), more...);
    }
    template <class Hook, class Record>
    void show(Hook hook, StateContext& ctx, const Record& record) {
        const auto translated = to_c(record);
        call(hook, ctx, &translated);
    }
};

class TableTask final : public Instance<Task, mst_task_def> {
public:
    using Instance::Instance;

    void start(TaskContext& ctx) override { call(def.start, ctx); }
    TaskStatus think(TaskContext& ctx) override {
        const std::uint32_t status = def.think(def.user, memory(), handle_of<mst_task_context>(ctx, ContextKind::task));
        if (status > MST_TASK_FAILED) throw std::runtime_error(cat("it returned ", status, ", not an MST_TASK_ value"));
        return static_cast<TaskStatus>(status);
    }
    void suspend(TaskContext& ctx) override { call(def.suspend, ctx); }
    void resume(TaskContext& ctx) override { call(def.resume, ctx); }
    void stop(TaskContext& ctx, TaskOutcome outcome) override {
        call(def.stop, ctx, static_cast<std::uint32_t>(outcome));
    }

private:
    template <class Hook, class... More>
    void call(Hook hook, TaskContext& ctx, More... more) {
        if (hook != nullptr) hook(def.user, memory(), handle_of<mst_task_context>(ctx, ContextKind::task), more...);
    }
};

template <class Object, class Def>
Factory factory_of(const Def& def, const std::shared_ptr<Owned>& owned) {
    static_assert(sizeof(Object) == sizeof(typename Object::Instance), "the C memory follows the base");
    if (def.instance_size > max_instance_size) refuse("instance_size", "is more than 1 MiB", MST_LIMIT);
    const bool is_plain = !def.create && !def.destroy && !def.save && !def.restore;
    if (!is_plain && (!def.save || !def.restore))
        refuse("def", "needs both 'save' and 'restore', since it has one of them, or 'create' or 'destroy'");
    const std::size_t padded = (def.instance_size + instance_alignment - 1) / instance_alignment * instance_alignment;
    return {
        sizeof(Object) + padded, instance_alignment,
        [table = std::make_shared<const Def>(def), owned](void* storage) { return ::new (storage) Object(*table); }};
}

template <class Def>
CodeOptions options_of(const Def& def) {
    CodeOptions options{
        .thread_safe = def.thread_safe != 0, .file = std::string(optional_text(def.file, "file")), .line = def.line};
    for (const mst_named_number& key : items(def.tuning, def.tuning_count, "tuning"))
        options.tuning.emplace_back(text_of(key.name, "a tuning key"), key.number);
    return options;
}

template <class Id>
mst_status read_id(mst_reader* reader, std::uint64_t* out, const char* function = __builtin_FUNCTION()) {
    const auto body = [&] {
        need(out, "out");
        *out = to_c(need(reader, "reader").expecting(sizeof(Id)).next<Id>());
    };
    return attempt(body, function);
}

} // namespace

mst_status mst_state_def_init(mst_state_def* def, size_t size) {
    return attempt([&] { write_def(def, size, {}); });
}
mst_status mst_task_def_init(mst_task_def* def, size_t size) {
    return attempt([&] { write_def(def, size, {}); });
}
mst_status mst_command_def_init(mst_command_def* def, size_t size) {
    return attempt([&] { write_def(def, size, {}); });
}
mst_status mst_input_def_init(mst_input_def* def, size_t size) {
    return attempt([&] { write_def(def, size, {}); });
}

mst_status mst_library_add_state(mst_library* library, const char* name, const mst_state_def* def) {
    return define(library, name, def, [&](std::string_view state, const mst_state_def& table, const auto& owned) {
        CodeOptions options = options_of(table);
        options.check_alert_level = table.check_alert_level != 0;
        library->library.add_state(state, factory_of<TableState>(table, owned), std::move(options));
    });
}

mst_status mst_library_add_task(mst_library* library, const char* name, const mst_task_def* def) {
    return define(library, name, def, [&](std::string_view task, const mst_task_def& table, const auto& owned) {
        need(table.think, "think");
        library->library.add_task(task, factory_of<TableTask>(table, owned), options_of(table));
    });
}

mst_status mst_library_add_command(mst_library* library, const char* name, const mst_command_def* def) {
    return define(library, name, def, [&](std::string_view command, const mst_command_def& table, const auto& owned) {
        const auto callback = [run = &need(table.run, "run"), user = table.user, owned](CommandContext& ctx) {
            run(user, handle_of<mst_context>(ctx, ContextKind::command),
                reinterpret_cast<const mst_command*>(&ctx.row()));
        };
        library->library.add_command(command, callback, {.thread_safe = table.thread_safe != 0});
    });
}

mst_status mst_library_add_input(mst_library* library, const char* name, const mst_input_def* def) {
    return define(library, name, def, [&](std::string_view input, const mst_input_def& table, const auto& owned) {
        const auto callback = [evaluate = &need(table.evaluate, "evaluate"), owned](const InputBatch& batch,
                                                                                    std::span<float> out) {
            mst_input_batch rows{view_as<const mst_agent>(batch.agents).data(), batch.keys.data()};
            if (!batch.targets.empty()) {
                rows.targets = view_as<const mst_agent>(batch.targets).data();
                rows.target_keys = batch.target_keys.data();
            }
            const Scoped inside(is_in_input, true);
            call_host("'evaluate'", evaluate, owned->user, &rows, out.data(), batch.agents.size());
        };
        library->library.add_input(input, callback,
                                   {.takes_target = table.takes_target != 0, .thread_safe = table.thread_safe != 0});
    });
}

mst_status mst_writer_write(mst_writer* writer, const void* bytes, size_t size) {
    return attempt([&] { need(writer, "writer").out.write_raw(bytes_of(bytes, size).data(), size); });
}

mst_status mst_writer_write_agent(mst_writer* writer, mst_agent agent) {
    return attempt([&] { need(writer, "writer").out.write(AgentId{agent}); });
}

mst_status mst_writer_write_task(mst_writer* writer, mst_task task) {
    return attempt([&] { need(writer, "writer").out.write(TaskId{task}); });
}

mst_status mst_reader_read(mst_reader* reader, void* out, size_t size) {
    return attempt([&] {
        const auto room = items(static_cast<std::byte*>(out), size, "out");
        std::ranges::copy(need(reader, "reader").expecting(size).read_raw(size), room.begin());
    });
}

mst_status mst_reader_read_agent(mst_reader* reader, mst_agent* out) { return read_id<AgentId>(reader, out); }
mst_status mst_reader_read_task(mst_reader* reader, mst_task* out) { return read_id<TaskId>(reader, out); }

mst_status mst_reader_remaining(const mst_reader* reader, size_t* out) {
    return attempt([&] { need(out, "out") = need(reader, "reader").in.remaining(); });
}
