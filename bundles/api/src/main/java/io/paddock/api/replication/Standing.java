package io.paddock.api.replication;

import java.util.Map;

/**
 * What a member must remember besides its history.
 *
 * @param ensembleId empty until the member founds or joins an ensemble
 * @param notes whatever else the quorum needs after a restart
 */
public record Standing(String ensembleId, long acceptedEpoch, long currentEpoch, Map<String, String> notes) {
    /** The standing of an empty data directory. */
    public static final Standing NONE = new Standing("", 0, 0, Map.of());

    public Standing {
        notes = Map.copyOf(notes);
    }
}
