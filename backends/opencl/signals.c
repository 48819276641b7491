/* Keeps the process's signal handlers from a driver's LLVM, which installs its own once in a process. Those
 * swallow SIGUSR1, and delete a compile's files at any other signal, even one that the process survives. */
#include "backends/opencl/opencl.h"

FbSignalHandlers fb_signal_handlers(void) {
    FbSignalHandlers handlers = {0};
    for (int number = 1; number < NSIG; number++)
        (void)sigaction(number, NULL, &handlers.of[number]);
    return handlers;
}

void fb_take_back_signals(const FbSignalHandlers *before) {
    /* LLVM takes many at once. Any other change is that of another of the process's threads. */
    if (fb_signal_handlers().of[SIGTRAP].sa_handler == before->of[SIGTRAP].sa_handler)
        return;
    /* PoCL's own handler of SIGFPE lets a stage survive a division by zero, as OpenCL promises. */
    for (int number = 1; number < NSIG; number++)
        if (number != SIGFPE)
            (void)sigaction(number, &before->of[number], NULL);
}
