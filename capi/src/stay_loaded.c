/* Keeps the DLL loaded after FreeLibrary, since the threads of a World that is still alive run its code. */
#include <windows.h>

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, LPVOID reserved) {
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    HMODULE pinned;
    (void)reserved;
    if (reason == DLL_PROCESS_ATTACH) GetModuleHandleExW(flags, (LPCWSTR)self, &pinned);
    return TRUE;
}
