package io.paddock.simulator;

/** What can befall an ensemble. */
enum Fault {
    KILL,
    POWER_CUT,
    /** A power cut on every machine at once. */
    BLACKOUT,
    STOP,
    WIPE,
    DISK_ERROR,
    SLOW_DISK,
    STALLED_DISK,
    PROCESS_PAUSE,
    THREAD_PAUSE,
    CLOCK_STEP,
    BROKEN_LINK,
    ONE_WAY_PARTITION,
    ISOLATION,
    SPLIT,
    REPLICA_SWAP,
    HAND_OVER,
    RECONFIG,
    CLIENT_MOVE,
    CLIENT_CUT_OFF,
    CLIENT_EXIT
}
