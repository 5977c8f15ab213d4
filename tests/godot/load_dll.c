/* There is no Godot for Windows here. This checks that a library loads, and refuses an engine that has no functions. */
#include <stdio.h>
#include <windows.h>

typedef void* (*find_fn)(const char* name);
typedef unsigned char (*init_fn)(find_fn find, void* library, void* initialization);

static void* find_nothing(const char* name) {
    (void)name;
    return NULL;
}

int main(int count, char** arguments) {
    void* initialization[4] = {0};
    HMODULE library = count == 2 ? LoadLibraryA(arguments[1]) : NULL;
    init_fn init = library ? (init_fn)(void (*)(void))GetProcAddress(library, "mindstack_godot_init") : NULL;
    if (init == NULL || init(find_nothing, NULL, initialization) != 0) return 1;
    printf("%s loads\n", arguments[1]);
    return 0;
}
