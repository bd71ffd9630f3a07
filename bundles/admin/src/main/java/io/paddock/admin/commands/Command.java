package io.paddock.admin.commands;

import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.http.HttpResponse;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.List;

/**
 * One of the AdminServer's commands.
 *
 * @param names the primary one first
 */
record Command(List<String> names, Needs needs, Action action) {
    /** What must hold for a command to run. Each includes the one before it. */
    enum Needs {
        NOTHING,
        SERVING,
        /** Credentials that have the admin permission on the root. */
        ADMIN,
        /** Credentials that have every permission on the root. */
        EVERYTHING
    }

    interface Action {
        HttpResponse run(Call call, String name) throws IOException, InterruptedException, AuthenticationException;
    }

    interface Report {
        Fields of(Call call) throws IOException, InterruptedException, AuthenticationException;
    }

    static Command report(String names, Needs needs, Report report) {
        return new Command(List.of(names.split(" ", -1)), needs, (call, name) -> Answers.of(name, report.of(call)));
    }

    String name() {
        return names.get(0);
    }
}
