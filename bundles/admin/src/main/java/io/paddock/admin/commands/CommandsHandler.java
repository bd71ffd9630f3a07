package io.paddock.admin.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.admin.commands.Command.Needs;
import io.paddock.admin.http.Services;
import io.paddock.api.Permission;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.api.admin.Audit;
import io.paddock.api.admin.AuditEvent;
import io.paddock.api.http.HttpHandler;
import io.paddock.api.http.HttpRequest;
import io.paddock.api.http.HttpResponse;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.LogLimiter;
import io.paddock.internal.admin.Audits;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ZooKeeperReports;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a command, checks who asks, and records the ones that need credentials. As in ZooKeeper, most errors are a 200. */
public final class CommandsHandler implements HttpHandler {
    private final Services services;
    private final Supplier<CommandSettings> settings;
    private final Audit audits;
    private final Map<String, Command> byName = new TreeMap<>();

    public CommandsHandler(Services services, Supplier<CommandSettings> settings) {
        this.services = services;
        this.settings = settings;
        this.audits = new Audits(() -> services.all(Audit.class), new LogLimiter(System::nanoTime));
    }

    /** Made at the first command, and not at the first health check. */
    private synchronized Map<String, Command> commands() {
        if (byName.isEmpty()) {
            Stream.of(
                            ServerCommands.all(),
                            ClientCommands.all(),
                            EnsembleCommands.all(),
                            new DataCommands(settings, System::nanoTime).all())
                    .flatMap(List::stream)
                    .forEach(command -> command.names().forEach(name -> byName.put(name, command)));
        }
        return byName;
    }

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException, InterruptedException {
        if (request.path().length() <= 1) {
            return index();
        }
        String asked = request.path().substring(1);
        Command command = commands().get(asked);
        if (command == null) {
            return Answers.error(200, asked, "Unknown command: " + asked);
        }
        boolean serving = services.find(Monitor.class)
                .map(monitor -> monitor.status().isServing())
                .orElse(false);
        if (command.needs() != Needs.NOTHING && !serving) {
            return Answers.error(200, asked, ZooKeeperReports.NOT_SERVING);
        }
        var call = new Call(request, services);
        try {
            return command.needs() == Needs.ADMIN || command.needs() == Needs.EVERYTHING
                    ? runGuarded(command, call, asked)
                    : command.action().run(call, command.name());
        } catch (AuthenticationException refused) {
            return Answers.error(401, asked, "The credentials were refused");
        }
    }

    private HttpResponse runGuarded(Command command, Call call, String asked)
            throws IOException, InterruptedException, AuthenticationException {
        if (!call.request().hasCredentials()) {
            return Answers.error(401, asked, "Auth info is missing for the command");
        }
        String user = "anonymous";
        boolean done = false;
        try {
            Viewer viewer = call.request().viewer();
            user = viewer.identities().stream().map(Identity::id).collect(Collectors.joining(","));
            List<Permission> needed =
                    command.needs() == Needs.ADMIN ? List.of(Permission.ADMIN) : List.of(Permission.values());
            if (!needed.stream().allMatch(permission -> viewer.may(permission, "/"))) {
                return Answers.error(403, asked, "The ACL of / does not give these credentials " + needed);
            }
            HttpResponse response = command.action().run(call, command.name());
            done = response.status() == 200;
            return response;
        } finally {
            audits.record(AuditEvent.action(
                    user,
                    call.request().peer().address().getAddress(),
                    "admin " + command.name(),
                    AuditEvent.Result.of(done)));
        }
    }

    private HttpResponse index() {
        String prefix = settings.get()
                .prefix()
                .replace("&", "&amp;")
                .replace("\"", "&quot;")
                .replace("<", "&lt;");
        String links = commands().values().stream()
                .map(Command::name)
                .distinct()
                .sorted()
                .map(name -> "<a href=\"" + prefix + "/" + name + "\">" + name + "</a>\n<br/>\n")
                .collect(Collectors.joining());
        return HttpResponse.of(200, "text/html; charset=utf-8", out -> out.write(links.getBytes(UTF_8)));
    }
}
