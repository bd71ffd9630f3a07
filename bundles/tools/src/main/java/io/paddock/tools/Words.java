package io.paddock.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.AclEntry;
import io.paddock.api.Printable;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.tree.Acl;
import io.paddock.wire.Slice;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the tools print things. What a client wrote is quoted, so it can pass neither for a field nor for a line. */
final class Words {
    private static final String PERMISSION_LETTERS = "rwcda";

    private Words() {}

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    static String folders(OfflineStorage storage) {
        return storage.directories().stream()
                .map(directory -> Printable.of(directory.resolve("paddock").toString()))
                .collect(Collectors.joining(" and "));
    }

    static String quoted(String text) {
        return '"' + Printable.of(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** Quoted if they are UTF-8, and otherwise in base64. */
    static String bytes(@Nullable Slice bytes) {
        if (bytes == null) {
            return "null";
        }
        try {
            return quoted(UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length()))
                    .toString());
        } catch (CharacterCodingException binary) {
            return "base64:" + Base64.getEncoder().encodeToString(bytes.toArray());
        }
    }

    static String acl(Acl acl) {
        return acl.entries().stream().map(Words::aclEntry).collect(Collectors.joining(","));
    }

    private static String aclEntry(AclEntry entry) {
        var text = new StringBuilder(entry.scheme() + ":" + entry.id() + ":");
        "cdrwa"
                .chars()
                .filter(letter -> (entry.permissions() & (1 << PERMISSION_LETTERS.indexOf(letter))) != 0)
                .forEach(text::appendCodePoint);
        return quoted(text.toString());
    }

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
