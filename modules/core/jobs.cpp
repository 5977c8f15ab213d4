module mindstack.core;

import mindstack.std;

namespace mindstack {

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

    void run(std::uint32_t count, Job job, void* data) {
        std::unique_lock lock(mutex_);
        job_ = job;
        data_ = data;
        next_ = 0;
        count_ = unfinished_ = count;
        work_waits_.notify_all();
        take_work(lock);
        all_done_.wait(lock, [this] { return unfinished_ == 0; });
    }

private:
    void serve() {
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            work_waits_.wait(lock, [this] { return stopping_ || next_ < count_; });
            take_work(lock);
        }
    }

    void take_work(std::unique_lock<std::mutex>& lock) {
        while (next_ < count_) {
            const std::uint32_t index = next_++;
            lock.unlock();
            job_(data_, index);
            lock.lock();
            if (--unfinished_ == 0) all_done_.notify_one();
        }
    }

    void stop() {
        {
            const std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        work_waits_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    std::mutex mutex_;
    std::condition_variable work_waits_, all_done_;
    Job job_ = nullptr;
    void* data_ = nullptr;
    std::uint32_t next_ = 0, count_ = 0, unfinished_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

Jobs::Jobs(std::uint32_t threads, ParallelFor engine) : threads_(threads), engine_(std::move(engine)) {
    if (threads > 1 && !engine_) workers_ = std::make_unique<Workers>(threads - 1);
}

Jobs::~Jobs() = default;

void Jobs::run_erased(std::uint32_t count, Job job, void* data) {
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
