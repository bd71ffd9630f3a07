package io.paddock.migration.format;

import io.paddock.api.Zxid;
import io.paddock.migration.state.Census;
import io.paddock.tree.TreeSnapshot;
import java.util.List;

/**
 * What ZooKeeper's files come to.
 *
 * @param state up to the last logged transaction, which the ensemble may not have committed
 * @param origin the files and the digest behind it, in words
 * @param remarks what was passed over or left out on the way
 */
public record Recovered(TreeSnapshot state, Epochs epochs, Census census, String origin, List<String> remarks) {
    public String summary() {
        return "%s up to %s, in epoch %d, from %s"
                .formatted(census, Zxid.toString(state.zxid()), epochs.current(), origin);
    }
}
