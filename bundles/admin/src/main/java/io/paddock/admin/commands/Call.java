package io.paddock.admin.commands;

import io.paddock.admin.http.Services;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.http.HttpRequest;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Role;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.internal.storage.StorageAdmin;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;

/** One use of a command. */
record Call(HttpRequest request, Services services) {
    Monitor monitor() throws IOException {
        return services.get(Monitor.class);
    }

    ZooKeeperReports reports() throws IOException {
        return services.get(ZooKeeperReports.class);
    }

    StorageAdmin.Status storage() throws IOException {
        return services.get(StorageAdmin.class).status();
    }

    /** Empty unless this server is in sync with a leader of an ensemble. */
    Optional<EnsembleStatus> ensemble() {
        return services.find(Ensemble.class)
                .flatMap(Ensemble::status)
                .filter(status -> status.role() != Role.STANDALONE && status.role() != Role.LOOKING);
    }

    /** Tells the paths that the caller could have found by listing. */
    Predicate<String> visible() throws IOException, InterruptedException, AuthenticationException {
        return request.viewer()::mayKnowOf;
    }
}
