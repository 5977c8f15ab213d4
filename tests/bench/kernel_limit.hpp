// For timing each set of vector kernels in one run.
#pragma once

#include <array>
#include <cstdlib>
#include <string>

namespace bench {

/// Values of MINDSTACK_SIMD. A processor that lacks one runs the best that it has.
inline constexpr std::array kernel_names{"portable", "sse4", "avx2", "avx512"};

/// While it lives, whatever the library makes runs on no better kernels than these.
class KernelLimit {
public:
    explicit KernelLimit(const char* kernels) {
        if (const char* const before = std::getenv(variable)) before_ = before;
        setenv(variable, kernels, 1);
    }
    KernelLimit(const KernelLimit&) = delete;
    KernelLimit& operator=(const KernelLimit&) = delete;
    ~KernelLimit() { setenv(variable, before_.c_str(), 1); }

private:
    static constexpr const char* variable = "MINDSTACK_SIMD";
    std::string before_;
};

} // namespace bench
