package io.paddock.recipes.registry;

import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.api.recipes.Instance;
import io.paddock.api.recipes.Registration;
import io.paddock.api.recipes.Registry;
import io.paddock.api.recipes.Subscription;
import io.paddock.recipes.cache.ChildrenView;
import io.paddock.recipes.session.Blocking;
import io.paddock.recipes.session.Keeper;
import io.paddock.recipes.session.Paths;
import io.paddock.recipes.session.Reads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The services under one base path. */
public final class NodeRegistry implements Registry {
    private final Keeper keeper;
    private final String base;

    public NodeRegistry(Keeper keeper, String base) {
        this.keeper = keeper;
        this.base = base;
    }

    @Override
    public Registration register(Instance instance) {
        String path = Paths.checkedChild(Paths.checkedChild(base, instance.service()), instance.id());
        var presence = new Presence(keeper, path, instance);
        keeper.begin(presence::start);
        return presence;
    }

    @Override
    public List<Instance> discover(String service) throws RefusedException, InterruptedException {
        String path = Paths.checkedChild(base, service);
        var requests = new Blocking(keeper);
        requests.repeating(Client::sync);
        return requests.repeating(client -> Reads.children(client, path)).values().stream()
                .map(InstanceJson::read)
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public Subscription watch(String service, Consumer<List<Instance>> listener) {
        // Parsing is left to the listener's thread, so that a large service holds up no lock.
        return ChildrenView.watch(
                keeper, Paths.checkedChild(base, service), nodes -> List.copyOf(nodes.values()), new Parser(listener));
    }

    /** Parses only the nodes that have changed since the last call. */
    private static final class Parser implements Consumer<List<Node>> {
        private final Consumer<List<Instance>> listener;
        private IdentityHashMap<Node, Optional<Instance>> parsed = new IdentityHashMap<>();
        private @Nullable List<Instance> told;

        Parser(Consumer<List<Instance>> listener) {
            this.listener = listener;
        }

        @Override
        public void accept(List<Node> nodes) {
            IdentityHashMap<Node, Optional<Instance>> earlier = parsed;
            parsed = new IdentityHashMap<>(nodes.size());
            var instances = new ArrayList<Instance>();
            for (Node node : nodes) {
                Optional<Instance> instance = earlier.computeIfAbsent(node, InstanceJson::read);
                parsed.put(node, instance);
                instance.ifPresent(instances::add);
            }
            if (!instances.equals(told)) {
                told = instances;
                listener.accept(Collections.unmodifiableList(instances));
            }
        }
    }
}
