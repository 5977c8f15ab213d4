#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <cstdint>
#include <memory>
#include <thread>
import mindstack.core;

using namespace mindstack;

namespace {

/// Whether `check` held in a forked child. The alarm only turns a hang into a failure.
template <class Check>
bool holds_in_child(Check check) {
    const pid_t child = fork();
    if (child == 0) {
        // Boost's handlers would go on with the other tests in the child.
        for (const int fatal : {SIGALRM, SIGSEGV, SIGABRT}) signal(fatal, SIG_DFL);
        alarm(30);
        _exit(check() ? 0 : 1);
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// Each job waits for all the others, so this returns only if every thread is there.
bool all_threads_meet(Jobs& jobs) {
    std::atomic<std::uint32_t> arrived = 0;
    jobs.run(jobs.threads(), [&](std::uint32_t) {
        ++arrived;
        while (arrived < jobs.threads()) std::this_thread::yield();
    });
    return arrived == jobs.threads();
}

} // namespace

BOOST_AUTO_TEST_CASE(a_forked_child_ends_jobs_whose_threads_it_lacks) {
    auto jobs = std::make_unique<Jobs>(4);
    BOOST_TEST(all_threads_meet(*jobs));
    BOOST_TEST(holds_in_child([&] {
        jobs.reset();
        return true;
    }));
    BOOST_TEST(all_threads_meet(*jobs));
}

// ThreadSanitizer ends a child that starts threads.
#if !__has_feature(thread_sanitizer)
BOOST_AUTO_TEST_CASE(a_forked_child_and_its_own_child_get_new_threads) {
    auto jobs = std::make_unique<Jobs>(3);
    const auto work_and_end = [&] {
        const bool met = all_threads_meet(*jobs);
        jobs.reset();
        return met;
    };
    BOOST_TEST(
        holds_in_child([&] { return all_threads_meet(*jobs) && holds_in_child(work_and_end) && work_and_end(); }));
}
#endif
