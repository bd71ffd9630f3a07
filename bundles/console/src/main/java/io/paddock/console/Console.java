package io.paddock.console;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.jr.ob.JSON;
import io.paddock.api.RefusedException;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.http.HttpHandler;
import io.paddock.api.http.HttpRequest;
import io.paddock.api.http.HttpResponse;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.platform.Features;
import io.paddock.internal.viewer.Inspector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/**
 * Serves {@code /console}. Nothing here changes the server, and every path shown has passed the viewer's ACL checks.
 * Ids travel as text, since a JavaScript number cannot hold one.
 */
@Component(property = HttpHandler.PREFIX + "=/console")
public final class Console implements HttpHandler {
    private static final String API = "/api/";

    // A pool of buffers in the admin threads would outlive this bundle.
    private final JSON json = JSON.builder(JsonFactory.builder()
                    .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
                    .build())
            .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
            .build();

    private final BundleContext bundle;
    private final Monitor monitor;
    private final Sessions sessions;
    private final Ensemble ensemble;
    private final TrafficHistory history = new TrafficHistory();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Inspector inspector;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Features features;

    @Activate
    public Console(
            BundleContext bundle,
            @Reference Monitor monitor,
            @Reference Sessions sessions,
            @Reference Ensemble ensemble) {
        this.bundle = bundle;
        this.monitor = monitor;
        this.sessions = sessions;
        this.ensemble = ensemble;
    }

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException, InterruptedException, AuthenticationException {
        if (!request.method().equals("GET")) {
            return HttpResponse.text(405, "The console is read-only").with("Allow", "GET, HEAD");
        }
        if (!request.path().startsWith(API)) {
            return Assets.serve(request.path());
        }
        try {
            Object view = view(request.path().substring(API.length()), request);
            return HttpResponse.of(200, "application/json", out -> out.write(json.asBytes(view)));
        } catch (NoSuchViewException | RefusedException missing) {
            return HttpResponse.text(404, String.valueOf(missing.getMessage()));
        }
    }

    private Object view(String name, HttpRequest request)
            throws IOException, InterruptedException, AuthenticationException, NoSuchViewException, RefusedException {
        Viewer viewer = request.viewer();
        return switch (name) {
            case "header" -> HeaderView.of(monitor, ensemble.safeguards(), viewer);
            case "overview" -> OverviewView.of(monitor, ensemble, history, viewer);
            case "node" ->
                NodeView.of(
                        viewer,
                        request.parameter("path").orElse("/"),
                        request.parameter("from").orElse(""));
            case "sessions" ->
                SessionsView.of(sessions, request.parameter("filter").orElse(""));
            case "session" ->
                SessionView.of(sessions, viewer, request.parameter("id").orElse(""));
            case "locks" -> LocksView.of(inspector, monitor, sessions, viewer);
            case "bundles" -> BundlesView.of(bundle, features);
            default -> throw new NoSuchViewException("There is no such view");
        };
    }
}
