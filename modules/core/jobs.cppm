export module mindstack.core:jobs;

import mindstack.std;

export namespace mindstack {

/// One piece of a tick's work, which a ParallelFor runs with the `data` that came with it. It never throws.
using Job = void (*)(void* data, std::uint32_t index);
/// Runs a tick's work on the host's job system. It must call `job(data, i)` once for each `i` below `count`, on any
/// threads, and return when all of those calls have finished.
using ParallelFor = std::function<void(std::uint32_t count, Job job, void* data)>;

/// Runs work on the calling thread and `threads - 1` others, or on the engine's. One caller at a time.
class Jobs {
public:
    explicit Jobs(std::uint32_t threads = 1, ParallelFor engine = {});
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;
    ~Jobs();

    inline std::uint32_t threads() const { return threads_; }

    /// Calls `work(i)` for each i below `count` and waits. If any throw, the lowest index's exception is rethrown.
    template <class Work>
    void run(std::uint32_t count, Work work) {
        run_erased(count, [](void* data, std::uint32_t index) { (*static_cast<Work*>(data))(index); }, &work);
    }

private:
    class Workers;

    void run_erased(std::uint32_t count, Job job, void* data);

    std::uint32_t threads_;
    ParallelFor engine_;
    std::unique_ptr<Workers> workers_;
};

/// Splits `count` items into a piece for each thread, or fewer where a thread would get under `least` of them and
/// so not pay for its waking.
class Pieces {
public:
    inline Pieces(std::size_t count, const Jobs& jobs, std::size_t least = 4096)
        : count_(count),
          pieces_(static_cast<std::uint32_t>(std::clamp<std::size_t>(count / least, 1, jobs.threads()))) {}

    inline std::uint32_t size() const { return pieces_; }
    /// Calls `work(piece, begin, end)` for each.
    template <class Work>
    void run(Jobs& jobs, Work work) const {
        jobs.run(pieces_,
                 [&](std::uint32_t piece) { work(piece, count_ * piece / pieces_, count_ * (piece + 1) / pieces_); });
    }

private:
    std::size_t count_;
    std::uint32_t pieces_;
};

} // namespace mindstack
