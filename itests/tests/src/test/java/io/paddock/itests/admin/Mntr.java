package io.paddock.itests.admin;

import io.paddock.harness.Server;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;

/** The four-letter word, which is asked on the client port. */
final class Mntr {
    private Mntr() {}

    /** The values by key, without the prefix {@code zk_}. */
    static Map<String, String> of(Server server) throws IOException {
        return server.ask("mntr")
                .lines()
                .map(line -> line.split("\t", 2))
                .collect(Collectors.toMap(parts -> parts[0].substring("zk_".length()), parts -> parts[1]));
    }
}
