/* Stands in for the system's libgcc_s while zig links the extension, and is never run or shipped.
 *
 * Zig would link an unwinder of its own. But glibc ends a thread with the system's, as Python has it do to daemon
 * threads, and code that was linked with another unwinder crashes when that one reaches it.
 */
#define STAND_IN(name)                                                                                                 \
    __attribute__((visibility("default"))) void _Unwind_##name(void) {}

STAND_IN(DeleteException)
STAND_IN(GetIP)
STAND_IN(GetLanguageSpecificData)
STAND_IN(GetRegionStart)
STAND_IN(RaiseException)
STAND_IN(Resume)
STAND_IN(SetGR)
STAND_IN(SetIP)
