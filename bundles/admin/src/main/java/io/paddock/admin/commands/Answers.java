package io.paddock.admin.commands;

import com.fasterxml.jackson.core.JsonGenerator;
import io.paddock.api.http.HttpResponse;
import io.paddock.json.Fields;
import io.paddock.json.Json;

/** The AdminServer's answers: JSON objects that hold the command's name, and an error or null. */
final class Answers {
    private static final String ERROR = "error";

    private Answers() {}

    static HttpResponse of(String command, Fields report) {
        return response(200, command, report);
    }

    static HttpResponse error(int status, String command, String message) {
        return response(status, command, problem(message));
    }

    /** The report of a command that has nothing but an error to give. */
    static Fields problem(String message) {
        return new Fields().with(ERROR, message);
    }

    private static HttpResponse response(int status, String command, Fields report) {
        report.with("command", command).with(ERROR, report.byName().get(ERROR));
        return HttpResponse.of(status, "application/json", out -> {
            try (JsonGenerator json = Json.open(out).useDefaultPrettyPrinter()) {
                Json.write(json, report);
            }
        });
    }
}
