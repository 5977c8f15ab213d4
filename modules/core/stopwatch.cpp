module;
#include <chrono>
module mindstack.core;

namespace mindstack {

double Stopwatch::now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace mindstack
