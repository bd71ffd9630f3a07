package io.paddock.features;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import io.paddock.api.offline.Invocation;
import io.paddock.api.platform.Halt;
import io.paddock.features.catalog.ToolCall;
import io.paddock.internal.offline.Tool;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.ServiceLookup;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** Runs the tool that the launcher has asked for, and ends the process. */
final class ToolRunner {
    private ToolRunner() {}

    static void run(BundleContext context, ToolCall call) {
        var out = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
        try {
            int status = find(context, call.name()).run(new Invocation(call.arguments(), out, call.serverRuns()));
            if (out.checkError()) {
                end(Halt.FAILED, "Cannot write the rest of the output", null);
            }
            System.exit(status);
        } catch (IOException e) {
            out.flush();
            String problem = e instanceof FileSystemException ? e.toString() : String.valueOf(e.getMessage());
            end(Halt.UNUSABLE_DATA, Printable.of(problem), null);
        }
    }

    /** Unlike a server's halt, this lets the launcher delete its temporary folder. */
    static void end(int status, String reason, @Nullable Throwable cause) {
        System.err.println("paddock: " + reason);
        if (cause != null) {
            cause.printStackTrace(System.err);
        }
        System.exit(status);
    }

    private static Tool find(BundleContext context, String name) {
        return new ServiceLookup(context)
                .all(Tool.class).stream()
                        .filter(tool -> tool.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new ChangeRefusedException("No installed bundle offers the tool " + name));
    }
}
