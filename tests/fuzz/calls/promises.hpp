// What the C API promises of every call, and the first promise that it broke.
#pragma once

#include <string>

#include "mindstack.h"

namespace fuzz::c_api {

struct Promises {
    /// A callback may not throw, so the first broken promise waits for the end.
    void expect(bool holds, const std::string& promise) {
        if (!holds && broken.empty()) broken = promise + " (the last error: " + mst_last_error() + ')';
    }
    void check(mst_status status) {
        expect(status >= MST_OK && status <= MST_FAILED && status != MST_OUT_OF_MEMORY, "a status is a known one");
        expect(status != MST_FAILED || callback_has_failed, "only a callback's own failure is MST_FAILED");
        expect(status == MST_OK || *mst_last_error() != '\0', "a call that fails says why");
    }

    std::string broken;
    bool callback_has_failed = false;
};

} // namespace fuzz::c_api
