// Is included before each of QuickJS's files, so that it watches the meter's stack too.
//
// QuickJS throws a RangeError when its frame's address is too low. That shows only the stack in
// memory, and the meter's can run out first, which is a fault that no script can catch.

__attribute__((import_module("orebit_meter"), import_name("stack_left"))) int orebit_stack_left(void);

// What stays free for the SDK's calls, and for making the error.
#define OREBIT_STACK_RESERVE (48 << 10)
// More than the frames between two of QuickJS's checks add up to.
#define OREBIT_STACK_STEP (16 << 10)
// Below QuickJS's limit, and above any room that it asks for.
#define OREBIT_LOW_ADDRESS (128 << 10)

// Asking costs fuel, so it is put off for as many checks as are sure to pass.
static inline int orebit_has_stack(void) {
    static int sure_checks;
    if (--sure_checks >= 0) return 1;
    int spare = orebit_stack_left() - OREBIT_STACK_RESERVE;
    sure_checks = spare > 0 ? spare / OREBIT_STACK_STEP : 0;
    return spare > 0;
}

#define __builtin_frame_address(level) \
    (orebit_has_stack() ? __builtin_frame_address(level) : (void *)OREBIT_LOW_ADDRESS)
