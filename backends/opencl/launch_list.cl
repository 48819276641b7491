/* Runs a list of launches as one kernel. launch_list.c writes the list, and says why.
 *
 * Each work-group is a worker, with the same share of every launch, so that its data stays in its core's cache. A
 * worker that has done its share helps with the others'. So one worker can run the whole list, and nobody waits for
 * a worker that has not started. The counters run on from launch to launch, and a late worker finds nothing left. */
#ifdef __x86_64__
#define FB_PAUSE() __builtin_ia32_pause()
#define FB_CLOCK() __builtin_readcyclecounter()
#else
#define FB_PAUSE()
#define FB_CLOCK() 0
#endif

/* sched_yield, for when the worker that is waited for has lost its core. */
void fb_yield(void) {
#if defined(__x86_64__) && defined(__linux__)
    long call = 24;
    __asm__ volatile("syscall" : "+a"(call) : : "rcx", "r11", "memory");
#endif
}

/* The entry that copies a buffer. Its arguments are where to, from where, and how many bytes. */
void fb_copy_part(int group, __global const ulong *arguments) {
    ulong first = (ulong)group * FB_LIST_COPY_BYTES;
    __builtin_memcpy((__global char *)arguments[0] + first, (__global const char *)arguments[1] + first,
                     min(arguments[2] - first, (ulong)FB_LIST_COPY_BYTES));
}

/* launch_list.c appends it. */
void fb_run_entry(ulong entry, int group, __global const ulong *arguments);

uint fb_share_start(__global const ulong *launch, uint owner, uint workers) {
    return (launch[FB_LIST_GROUPS] * owner + workers - 1) / workers;
}

/* Takes work-groups from a worker's share until none is left, and says how many it ran. Each taking waits for the
 * worker's stores, so it takes several while many are left. */
uint fb_run_share(__global uint *next, __global const ulong *launch, uint before, uint first, uint count) {
    enum { LEFT_FOR_EACH_TAKEN = 64 };
    for (uint ran = 0;;) {
        uint seen = __atomic_load_n(next, __ATOMIC_RELAXED), taken = max(seen, before) - before;
        if (taken >= count)
            return ran;
        uint end = taken + 1 + (count - taken) / LEFT_FOR_EACH_TAKEN;
        if (!__atomic_compare_exchange_n(next, &seen, before + end, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            continue;
        for (; taken < end; taken++, ran++)
            fb_run_entry(launch[FB_LIST_ENTRY], first + taken, launch + FB_LIST_ARGUMENTS);
    }
}

/* Whether `count` work-groups of the list were done within that many pauses. */
bool fb_await(__global ulong *list, uint count, ulong pauses) {
    enum { PAUSES_A_YIELD = 1024 };
    for (ulong done = 1; __atomic_load_n((__global uint *)list, __ATOMIC_ACQUIRE) < count; done++) {
        if (done > pauses)
            return false;
        FB_PAUSE();
        if (done % PAUSES_A_YIELD == 0)
            fb_yield();
    }
    return true;
}

/* `ticks` is 0, or the address where the clock's readings go: at the start, and at the end of each launch. */
FB_KERNEL(1) void FB_LIST_RUNNER(__global ulong *list, uint start, uint end, ulong ticks) {
    uint worker = get_group_id(0), workers = get_num_groups(0), before = 0;
    /* Helping takes data from its owner's cache, so a worker first waits for a few microseconds. It does not if it
     * last had to run a whole share, whose owner may be asleep. */
    enum { PATIENCE = 256 };
    uint patience = PATIENCE;
    __global ulong *tick = (__global ulong *)ticks;
    if (ticks)
        __atomic_compare_exchange_n(tick, &(ulong){0}, FB_CLOCK(), false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    for (__global const ulong *launch = list + start; launch < list + end; launch += launch[FB_LIST_LENGTH]) {
        fb_await(list, before, ULONG_MAX);
        uint after = before + launch[FB_LIST_GROUPS];
        tick++;
        for (uint k = 0; k < workers && !fb_await(list, after, k == 1 ? patience : 0); k++) {
            uint owner = (worker + k) % workers, first = fb_share_start(launch, owner, workers),
                 count = fb_share_start(launch, owner + 1, workers) - first;
            uint ran = fb_run_share((__global uint *)(list + FB_LIST_LINE * (1 + owner)), launch, before, first, count);
            if (k == 1 && count)
                patience = ran == count ? 0 : PATIENCE;
            if (ran && __atomic_add_fetch((__global uint *)list, ran, __ATOMIC_SEQ_CST) == after && ticks)
                *tick = FB_CLOCK();
        }
        before = after;
    }
}
