package io.paddock.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.wire.Slice;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A path in the UTF-8 that the client sent, valid or not. It is not decoded unless somebody needs the text. */
public final class NodePath implements Comparable<NodePath> {
    public static final NodePath ROOT = of("/");
    public static final byte SEPARATOR = '/';

    private static final int SEQUENCE_DIGITS = 10;

    // Ancestors share the array, and use a shorter length.
    private final byte[] bytes;
    private final int length;
    private int hash;

    private NodePath(byte[] bytes, int length, int hash) {
        this.bytes = bytes;
        this.length = length;
        this.hash = hash;
    }

    /** Takes ownership of {@code bytes}. */
    public static NodePath of(byte[] bytes) {
        return new NodePath(bytes, bytes.length, 0);
    }

    public static NodePath of(String text) {
        return of(text.getBytes(UTF_8));
    }

    public Slice slice() {
        return new Slice(bytes, 0, length);
    }

    public int length() {
        return length;
    }

    /** The index of the first separator at or after {@code from}, or the length. */
    public int segmentEnd(int from) {
        int at = from;
        while (at < length && bytes[at] != SEPARATOR) {
            at++;
        }
        return at;
    }

    /** ZooKeeper knows the root by the empty path too. */
    public boolean isRoot() {
        return length == 0 || (length == 1 && isAbsolute());
    }

    public boolean isAbsolute() {
        return length > 0 && bytes[0] == SEPARATOR;
    }

    /** The number of separators, which for a valid path below the root is its number of names. */
    public int depth() {
        int depth = 0;
        for (int at = 0; at < length; at++) {
            depth += bytes[at] == SEPARATOR ? 1 : 0;
        }
        return depth;
    }

    public boolean hasParent() {
        return lastSeparatorBefore(length) >= 0;
    }

    /** Whatever precedes the last separator. */
    public NodePath parent() {
        int end = lastSeparatorBefore(length);
        return end <= 0 ? ROOT : new NodePath(bytes, end, 0);
    }

    /** Whatever follows the last separator. */
    public Slice name() {
        int start = lastSeparatorBefore(length) + 1;
        return new Slice(bytes, start, length - start);
    }

    /** Visits the ancestors of a valid path, from the root down, in time linear in its length. */
    public void forEachAncestor(Consumer<NodePath> visitor) {
        if (!isRoot()) {
            visitor.accept(ROOT);
        }
        int prefixHash = 0;
        for (int at = 0; at < length; at++) {
            if (at > 0 && bytes[at] == SEPARATOR) {
                visitor.accept(new NodePath(bytes, at, prefixHash));
            }
            prefixHash = 31 * prefixHash + bytes[at];
        }
    }

    /** The length of the longest path that this one and {@code other} are each at or below, taking the root's as 0. */
    public int commonAncestorLength(NodePath other) {
        int shared = Math.min(length, other.length);
        int mismatch = bytes == other.bytes ? -1 : Arrays.mismatch(bytes, 0, shared, other.bytes, 0, shared);
        int end = mismatch < 0 ? shared : mismatch;
        if (endsSegmentAt(end) && other.endsSegmentAt(end)) {
            return isRoot() ? 0 : end;
        }
        return Math.max(0, lastSeparatorBefore(end));
    }

    private boolean endsSegmentAt(int at) {
        return at == length || bytes[at] == SEPARATOR;
    }

    public boolean startsWith(NodePath prefix) {
        return length >= prefix.length && Arrays.equals(bytes, 0, prefix.length, prefix.bytes, 0, prefix.length);
    }

    public boolean containsNul() {
        for (int at = 0; at < length; at++) {
            if (bytes[at] == 0) {
                return true;
            }
        }
        return false;
    }

    /** This path with {@code number} appended, padded with zeros to ten digits. */
    public NodePath withSequence(long number) {
        byte[] digits = Long.toString(number).getBytes(US_ASCII);
        byte[] longer = Arrays.copyOf(bytes, length + Math.max(SEQUENCE_DIGITS, digits.length));
        int digitsStart = longer.length - digits.length;
        Arrays.fill(longer, length, digitsStart, (byte) '0');
        System.arraycopy(digits, 0, longer, digitsStart, digits.length);
        return of(longer);
    }

    /** Whether a node may have this path. */
    public boolean isValid() {
        if (!isAbsolute()) {
            return false;
        }
        boolean printableAscii = true;
        for (int at = 0; at < length; at++) {
            printableAscii &= bytes[at] >= ' ' && bytes[at] != 0x7F;
            if (bytes[at] == SEPARATOR && length > 1 && isNoName(at + 1)) {
                return false;
            }
        }
        return printableAscii || toString().chars().noneMatch(NodePath::isForbidden);
    }

    /** Whether the segment at {@code start} is "", "." or "..". */
    private boolean isNoName(int start) {
        int at = start;
        while (at < start + 2 && at < length && bytes[at] == '.') {
            at++;
        }
        return endsSegmentAt(at);
    }

    /** Bytes that are not UTF-8 decode to U+FFFD, which is among these. */
    private static boolean isForbidden(int c) {
        return Character.isISOControl(c) || (c >= 0xD800 && c <= 0xF8FF) || c >= 0xFFF0;
    }

    private int lastSeparatorBefore(int end) {
        int at = end - 1;
        while (at >= 0 && bytes[at] != SEPARATOR) {
            at--;
        }
        return at;
    }

    @Override
    public int compareTo(NodePath other) {
        return Arrays.compareUnsigned(bytes, 0, length, other.bytes, 0, other.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodePath path && length == path.length && startsWith(path);
    }

    @Override
    public int hashCode() {
        int result = hash;
        if (result == 0) {
            for (int at = 0; at < length; at++) {
                result = 31 * result + bytes[at];
            }
            hash = result;
        }
        return result;
    }

    @Override
    public String toString() {
        return slice().toText();
    }
}
