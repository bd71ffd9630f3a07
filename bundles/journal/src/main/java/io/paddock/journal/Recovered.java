package io.paddock.journal;

import io.paddock.api.replication.Standing;

/**
 * What recovery hands to the running journal.
 *
 * @param summary what was recovered, in words
 */
record Recovered(
        Standing standing, LogWriter writer, Checkpoints checkpoints, CheckpointTrigger trigger, String summary) {}
