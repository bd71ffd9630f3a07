package io.paddock.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import io.paddock.api.Printable;
import io.paddock.json.Fields;
import io.paddock.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** What one command prints, for a person or as JSON. It is always UTF-8. */
public final class Output {
    /** The reader has gone, as {@code head} does. That ends a command, and is no failure. */
    public static final class ClosedException extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final OutputStream out;
    private final PrintStream err;
    private final boolean json;

    public Output(PrintStream out, PrintStream err, boolean json) {
        this.err = err;
        this.json = json;
        this.out = new BufferedOutputStream(new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
                if (out.checkError()) {
                    throw new ClosedException();
                }
            }
        });
    }

    public void line(String text) throws IOException {
        out.write((text + "\n").getBytes(UTF_8));
    }

    public void warn(String text) throws IOException {
        flush();
        err.writeBytes((Printable.of(text) + "\n").getBytes(UTF_8));
    }

    /** Prints {@code text} for a person, or {@code value} as JSON. */
    public void result(String text, Object value) throws IOException {
        if (json) {
            json(value);
        } else if (!text.isEmpty()) {
            line(Printable.of(text));
        }
    }

    /** One JSON value on a line. */
    public void json(Object value) throws IOException {
        try (JsonGenerator generator = jsonGenerator()) {
            Json.write(generator, value);
            generator.writeRaw('\n');
        }
    }

    public Listing listing() throws IOException {
        if (!json) {
            return new Table(this);
        }
        JsonGenerator generator = jsonGenerator();
        generator.writeStartArray();
        return new Listing() {
            @Override
            public void add(Object item) throws IOException {
                Json.write(generator, item);
            }

            @Override
            public void close() throws IOException {
                try (generator) {
                    generator.writeEndArray();
                    generator.writeRaw('\n');
                }
            }
        };
    }

    /** In ASCII, so that the filter in front of the terminal finds nothing to escape. */
    private JsonGenerator jsonGenerator() throws IOException {
        return Json.open(out).setHighestNonEscapedChar(0x7F);
    }

    public void list(Stream<?> items) throws IOException {
        try (Listing listing = listing()) {
            for (Iterator<?> each = items.iterator(); each.hasNext(); ) {
                listing.add(each.next());
            }
        }
    }

    /** Prints the single values side by side with their names, and then each list that has anything in it. */
    public void report(Fields report) throws IOException {
        if (json) {
            json(report);
            return;
        }
        int width =
                report.byName().keySet().stream().mapToInt(String::length).max().orElse(0);
        for (var field : report.byName().entrySet()) {
            if (!(field.getValue() instanceof List)) {
                line(field.getKey() + " ".repeat(width - field.getKey().length()) + " = "
                        + Cells.text(field.getValue()));
            }
        }
        for (var field : report.byName().entrySet()) {
            if (field.getValue() instanceof List<?> items && !items.isEmpty()) {
                line("\n" + field.getKey() + ":");
                list(items.stream());
            }
        }
    }

    public void flush() throws IOException {
        out.flush();
    }
}
