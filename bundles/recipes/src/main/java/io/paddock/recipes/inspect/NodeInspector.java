package io.paddock.recipes.inspect;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.viewer.Inspector;
import io.paddock.recipes.lock.Ticket;
import io.paddock.recipes.registry.InstanceJson;
import io.paddock.recipes.session.Paths;
import io.paddock.recipes.session.Reads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Knows locks and elections by the names of their nodes. */
@Component
public final class NodeInspector implements Inspector {
    @Override
    public Survey find(Client client, String top, int maxNodes) throws RefusedException, InterruptedException {
        var search = new Search(client);
        search.run(Paths.checked(top), maxNodes);
        List<Contest> contests = new Contests(new Source.OfClient(client)).of(search.queues(), Integer.MAX_VALUE);
        return new Survey(contests, search.unreadable(), search.isTruncated());
    }

    @Override
    public List<Contest> among(Viewer viewer, Collection<String> ephemeralPaths, int limit)
            throws RefusedException, InterruptedException {
        List<String> queues = ephemeralPaths.stream()
                .filter(path -> Ticket.of(Paths.name(path)).isPresent())
                .map(Paths::parent)
                .distinct()
                .filter(viewer::mayKnowOf)
                .toList();
        return new Contests(new Source.OfViewer(viewer)).of(queues, limit);
    }

    @Override
    public Optional<Contest> describe(Client client, String path) throws RefusedException, InterruptedException {
        var contests = new Contests(new Source.OfClient(client));
        Optional<Contest> queue = contests.queue(Paths.checked(path));
        return queue.isPresent() ? queue : contests.semaphore(path);
    }

    @Override
    public List<Registered> instances(Client client, String basePath) throws RefusedException, InterruptedException {
        var instances = new ArrayList<Registered>();
        for (String service :
                Client.await(Reads.children(client, Paths.checked(basePath))).keySet()) {
            var read = Reads.unless(Reads.children(client, Paths.child(basePath, service)), Set.of(ErrorCode.NO_AUTH));
            for (Node node : Client.await(read).map(Map::values).orElse(List.of())) {
                InstanceJson.read(node).ifPresent(instance -> instances.add(new Registered(instance, node.stat())));
            }
        }
        return instances;
    }
}
