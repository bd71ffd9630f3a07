/* Preloaded into a server, this makes each fsync and fdatasync last at least SYNC_NANOS. */
#define _GNU_SOURCE
#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int slowly(long call, int file) {
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    due.tv_nsec += SYNC_NANOS;
    due.tv_sec += due.tv_nsec / 1000000000;
    due.tv_nsec %= 1000000000;
    int result = syscall(call, file);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL) == EINTR) {
    }
    return result;
}

int fsync(int file) {
    return slowly(SYS_fsync, file);
}

int fdatasync(int file) {
    return slowly(SYS_fdatasync, file);
}
