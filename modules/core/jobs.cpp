module;
#ifndef _WIN32
#include <pthread.h>
#endif
module mindstack.core;

import mindstack.std;

namespace mindstack {
namespace {

/// How many forks lie between the program's start and this process. Unlike a process id, it differs in every
/// descendant.
std::atomic<std::uint32_t> forks = 0;
#ifndef _WIN32
[[maybe_unused]] const int counting_forks = pthread_atfork(nullptr, nullptr, [] { ++forks; });
#endif

} // namespace

class Jobs::Workers {
public:
    explicit Workers(std::uint32_t count) {
        try {
            for (std::uint32_t made = 0; made < count; ++made) threads_.emplace_back([this] { serve(); });
        } catch (...) {
            stop();
            throw;
        }
    }
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { stop(); }

    /// A forked child has none of the threads, and their locks may be held for ever. So it never touches them again,
    /// not even to destroy them. Returns whether it has let go.
    static bool abandon_if_forked(std::unique_ptr<Workers>& workers) {
        return workers && workers->forks_at_start_ != forks && workers.release() != nullptr;
    }

    void run(std::uint32_t count, Job job, void* data) {
        job_ = job;
        data_ = data;
        count_ = count;
        unfinished_ = count;
        untaken_ = count;
        wake(work_waits_);
        take_work();
        wait(all_done_, [this] { return unfinished_ == 0; });
    }

private:
    void serve() {
        while (!stopping_) {
            wait(work_waits_, [this] { return stopping_ || untaken_ != 0; });
            take_work();
        }
    }

    void take_work() {
        for (std::uint32_t left = untaken_; left != 0; left = untaken_) {
            if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
            job_(data_, count_ - left);
            if (--unfinished_ == 0) wake(all_done_);
        }
    }

    /// The steps of a tick follow one another sooner than a sleeping thread can be woken, so it stays up for a while.
    template <class Ready>
    void wait(std::condition_variable& signal, Ready ready) {
        constexpr int looks_before_sleep = 500;
        for (int look = 0; look < looks_before_sleep; ++look) {
            if (ready()) return;
            std::this_thread::yield();
        }
        std::unique_lock lock(mutex_);
        signal.wait(lock, ready);
    }

    void wake(std::condition_variable& signal) {
        // A thread that has seen no reason to stay up is asleep by the time that the lock is free.
        const std::lock_guard lock(mutex_);
        signal.notify_all();
    }

    void stop() {
        stopping_ = true;
        wake(work_waits_);
        for (std::thread& thread : threads_) thread.join();
    }

    const std::uint32_t forks_at_start_ = forks;
    std::mutex mutex_;
    std::condition_variable work_waits_, all_done_;
    // These three are written before `untaken_`, and read only by a thread that has taken from it.
    Job job_ = nullptr;
    void* data_ = nullptr;
    std::uint32_t count_ = 0;
    std::atomic<std::uint32_t> untaken_ = 0, unfinished_ = 0;
    std::atomic<bool> stopping_ = false;
    std::vector<std::thread> threads_;
};

Jobs::Jobs(std::uint32_t threads, ParallelFor engine) : threads_(threads), engine_(std::move(engine)) {
    if (threads > 1 && !engine_) workers_ = std::make_unique<Workers>(threads - 1);
}

Jobs::~Jobs() { Workers::abandon_if_forked(workers_); }

void Jobs::run_erased(std::uint32_t count, Job job, void* data) {
    if (count > 1 && Workers::abandon_if_forked(workers_)) {
        try {
            workers_ = std::make_unique<Workers>(threads_ - 1);
        } catch (const std::runtime_error&) {
            // A tick that has begun must finish, and the calling thread alone gives the same results.
            workers_ = std::make_unique<Workers>(0);
        }
    }
    if (threads_ == 1 || count <= 1) {
        for (std::uint32_t index = 0; index < count; ++index) job(data, index);
        return;
    }
    struct Guarded {
        Job job;
        void* data;
        std::mutex mutex;
        std::exception_ptr failure;
        std::uint32_t failed_index = no_index;
    } guarded{job, data};
    const Job run_guarded = [](void* erased, std::uint32_t index) {
        auto& work = *static_cast<Guarded*>(erased);
        try {
            work.job(work.data, index);
        } catch (...) {
            const std::lock_guard lock(work.mutex);
            if (index > work.failed_index) return;
            work.failed_index = index;
            work.failure = std::current_exception();
        }
    };
    if (engine_)
        engine_(count, run_guarded, &guarded);
    else
        workers_->run(count, run_guarded, &guarded);
    if (guarded.failure) std::rethrow_exception(guarded.failure);
}

} // namespace mindstack
