package io.paddock.api.replication;

import java.util.Map;

/**
 * What a member must remember besides its history.
 *
 * @param ensembleId empty until the member founds or joins an ensemble
 * @param notes whatever else the quorum needs after a restart
 */
public record Standing(String ensembleId, long acceptedEpoch, long currentEpoch, Map<String, String> notes) {
    public static final String SET_ASIDE_NOTE = "setAside";

    /** See {@link #isImported}. */
    public static final String IMPORTED_NOTE = "imported";

    /** The importer's mark, while the server that it takes over from could still be started again. */
    public static final String UNFENCED_NOTE = "unfenced";

    /** The standing of an empty data directory. */
    public static final Standing NONE = new Standing("", 0, 0, Map.of());

    /**
     * The standing of a member that has set its files aside. It must not vote, or help to found an ensemble, before it
     * has the history of a leader. The quorum then removes the note.
     */
    public static final Standing SET_ASIDE = new Standing("", 0, 0, Map.of(SET_ASIDE_NOTE, "true"));

    public Standing {
        notes = Map.copyOf(notes);
    }

    /**
     * Whether the history and the current epoch are those of a ZooKeeper member, which has not synced with a leader of
     * Paddock's yet. Its snapshot may hold transactions that were never committed. The quorum removes the note.
     */
    public boolean isImported() {
        return notes.containsKey(IMPORTED_NOTE);
    }

    public boolean isSetAside() {
        return notes.containsKey(SET_ASIDE_NOTE);
    }
}
