package io.paddock.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.wire.WireWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.jspecify.annotations.Nullable;

/**
 * A request as its fields, which need not be valid. Each is a string, byte array, integer, long, boolean,
 * {@link Acl}, list, null, or a request as an item of a multi.
 *
 * @param missingBytes how much to cut from the end of the body
 */
public record Request(Opcode opcode, List<Object> fields, int missingBytes) {
    public static final List<Acl> OPEN = List.of(new Acl(31, "world", "anyone"));

    /** One entry of an ACL. */
    public record Acl(int permissions, String scheme, String id) {}

    public static Request create(String path, CreateMode mode) {
        return Opcode.CREATE.with(path, new byte[0], OPEN, mode.toFlag());
    }

    /** A multi or multiRead, with its terminator. */
    public static Request batch(Opcode opcode, List<Request> items) {
        return opcode.with(
                Stream.concat(items.stream(), Stream.of(-1, true, -1)).toArray());
    }

    public Request truncatedBy(int bytes) {
        return new Request(opcode, fields, bytes);
    }

    public Request followedBy(Object surplus) {
        return opcode.with(Stream.concat(fields.stream(), Stream.of(surplus)).toArray());
    }

    public byte[] body() {
        var out = new WireWriter();
        fields.forEach(field -> write(out, field));
        return Arrays.copyOf(out.array(), Math.max(0, out.size() - missingBytes));
    }

    private static void write(WireWriter out, @Nullable Object field) {
        if (field == null) {
            out.writeInt(-1);
        } else if (field instanceof String text) {
            out.writeBytes(text.getBytes(UTF_8));
        } else if (field instanceof byte[] bytes) {
            out.writeBytes(bytes);
        } else if (field instanceof Integer number) {
            out.writeInt(number);
        } else if (field instanceof Long number) {
            out.writeLong(number);
        } else if (field instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (field instanceof Acl acl) {
            out.writeInt(acl.permissions).writeString(acl.scheme).writeString(acl.id);
        } else if (field instanceof Request item) {
            out.writeInt(item.opcode.code).writeBoolean(false).writeInt(-1);
            item.fields.forEach(itemField -> write(out, itemField));
        } else {
            out.writeList((List<?>) field, Request::write);
        }
    }

    @Override
    public String toString() {
        return fields.stream()
                        .map(field -> field instanceof byte[] bytes ? bytes.length + " bytes" : String.valueOf(field))
                        .collect(Collectors.joining(", ", opcode + "(", ")"))
                + (missingBytes > 0 ? " less " + missingBytes + " bytes" : "");
    }
}
