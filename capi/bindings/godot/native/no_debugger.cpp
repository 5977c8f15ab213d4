#include "runtime.hpp"

namespace mindstack::godot {

std::unique_ptr<Debugger> start_debugger(std::uint32_t /*port*/) {
    throw std::logic_error("a release export has no live debugger");
}

} // namespace mindstack::godot
