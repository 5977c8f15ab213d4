// The host's States, Tasks, commands and inputs, which make calls of their own.
#pragma once

#include "host.hpp"

namespace fuzz::c_api {

/// Makes a few calls from inside a callback.
void meddle(mst_context* base = nullptr, void* handle = nullptr);
mst_status meddle_or_fail();

/// Makes the call with a `user` that must be released exactly once, if the call succeeds.
template <class Def, class Call>
mst_status hand_over(Def& def, bool counted, Call call) {
    if (!counted) return call();
    def.user = new char;
    def.release = [](void* user) {
        meddle();
        delete static_cast<char*>(user);
        --current().users;
    };
    ++current().users;
    const mst_status status = call();
    if (status != MST_OK) def.release(def.user);
    return status;
}

mst_status add_state(mst_library* library, const char* name, bool owning, bool counted);
mst_status add_task(mst_library* library, const char* name, bool counted);
mst_status add_command(mst_library* library, const char* name, bool counted);
mst_status add_batched(mst_library* library, const char* name, bool is_state, bool counted);
mst_status add_input(mst_library* library, bool counted);

/// The definitions with those callbacks. All inputs share them, since linking takes longer than most inputs.
const mst_library* unedited();

} // namespace fuzz::c_api
