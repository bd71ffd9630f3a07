package io.paddock.itests.differential;

import io.paddock.itests.differential.Step.Greeting;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.Request;
import java.util.List;
import java.util.Set;

/** Every way in which the comparison lets Paddock differ from ZooKeeper. Each is deliberate. */
final class Differences {
    private Differences() {}

    /**
     * ZooKeeper closes a session's connection before it checks a newcomer's password; Paddock disturbs nobody.
     * So these handshakes are compared while the owner is away.
     */
    static boolean disturbsTheOwnerInZooKeeper(Greeting greeting) {
        return greeting == Greeting.WRONG_PASSWORD || greeting == Greeting.NULL_PASSWORD;
    }

    /**
     * ZooKeeper checks a write against the old ACL for as long as a setACL ahead of it is uncommitted, so its answer
     * depends on timing. Paddock always uses the new one.
     */
    static boolean mustEndAPipeline(Request request) {
        return request.opcode() == Opcode.SET_ACL;
    }

    /**
     * Requests that ZooKeeper mishandles by accident, and that no client sends. They are left out: Paddock gives the
     * answer that the rules call for, or refuses the whole request before any of it takes effect.
     */
    static boolean tripsZooKeeper(Request request) {
        List<Object> fields = request.fields();
        return isWrongTwice(request)
                || switch (request.opcode()) {
                    // With a negative TTL and a flag that takes none, it commits a create that it cannot apply,
                    // and exits.
                    case CREATE_TTL ->
                        ((long) fields.get(4) < 0 && !hasTtlFlag(request)) || tripsOnNullId(fields.get(2));
                    case CREATE, CREATE2, CREATE_CONTAINER -> tripsOnNullId(fields.get(2));
                    case SET_ACL -> tripsOnNullId(fields.get(1));
                    // It takes null for a path that can be watched.
                    // Paddock answers -5, as both do to a null path in other requests.
                    case ADD_WATCH, CHECK_WATCHES, REMOVE_WATCHES -> fields.get(0) == null;
                    // It answers -5 to a null, but only after it has acted on all that came before.
                    case SET_WATCHES, SET_WATCHES2 ->
                        fields.stream()
                                .anyMatch(list -> list instanceof List<?> paths
                                        && paths.stream().anyMatch(path -> path == null || echoesBadly(path)));
                    case SYNC -> echoesBadly(fields.get(0));
                    // Only its ip scheme accepts null credentials; Paddock answers -115 for every scheme.
                    case AUTH -> "ip".equals(fields.get(1)) && fields.get(2) == null;
                    case MULTI ->
                        fields.stream().anyMatch(field -> field instanceof Request item && tripsInAMulti(item));
                    default -> false;
                };
    }

    /** To a create with both a null path and a bad flag or TTL, it answers -8 and Paddock -5. */
    private static boolean isWrongTwice(Request request) {
        List<Object> fields = request.fields();
        return switch (request.opcode()) {
            case CREATE, CREATE2, CREATE_CONTAINER ->
                fields.get(0) == null && !Set.of(0, 1, 2, 3, 4).contains(fields.get(3));
            case CREATE_TTL -> fields.get(0) == null;
            default -> false;
        };
    }

    /** It answers -5 to the whole multi for a null path or ACL, or a TTL without its flag or the reverse. */
    private static boolean tripsInAMulti(Request item) {
        return item.fields().get(0) == null
                || tripsZooKeeper(item)
                || switch (item.opcode()) {
                    case CREATE, CREATE2, CREATE_CONTAINER ->
                        hasTtlFlag(item) || item.fields().get(2) == null;
                    case CREATE_TTL -> !hasTtlFlag(item) || item.fields().get(2) == null;
                    default -> false;
                };
    }

    private static boolean hasTtlFlag(Request create) {
        return Set.of(5, 6).contains(create.fields().get(3));
    }

    /** It sends a character beyond the BMP back as two halves, which is not UTF-8. */
    private static boolean echoesBadly(Object path) {
        return path instanceof String text && text.codePoints().anyMatch(Character::isSupplementaryCodePoint);
    }

    /** When it gives up on a multiRead, it sends the results so far behind the error. No client reads them. */
    static boolean mayTrailAnError(Opcode opcode) {
        return opcode == Opcode.MULTI_READ;
    }

    /** It answers -5 when it compares a null scheme or id. Only a lone {@code auth} entry is safe from that. */
    private static boolean tripsOnNullId(Object acl) {
        return acl instanceof List<?> entries
                && entries.stream()
                        .map(Request.Acl.class::cast)
                        .anyMatch(entry -> entry.scheme() == null
                                || (entry.id() == null
                                        && (entries.size() > 1
                                                || !entry.scheme().equals("auth"))));
    }

    /** ZooKeeper counts the root as a descendant of the empty path, which is its other name. */
    static String countable(String path) {
        return path.isEmpty() ? "/" : path;
    }

    /** Paddock answers a ping at once, ahead of pending requests. Clients accept it at any place. */
    static boolean mayOvertake(Opcode opcode) {
        return opcode == Opcode.PING;
    }

    /**
     * In Paddock a sync, a resume and a refused resume take a zxid, and a request too malformed to read takes
     * none. So only a successful write's zxid is compared exactly, and any other by the last such write.
     */
    static boolean hasZxidOfItsOwn(Opcode opcode, int error) {
        return error == 0
                && switch (opcode) {
                    case CREATE,
                            CREATE2,
                            CREATE_CONTAINER,
                            CREATE_TTL,
                            DELETE,
                            SET_DATA,
                            SET_ACL,
                            MULTI,
                            CLOSE_SESSION -> true;
                    default -> false;
                };
    }

    /** An {@code auth} entry becomes the caller's identities: in hash order in ZooKeeper, as they were added in Paddock. */
    static boolean mayBeInAnyOrder(List<Request.Acl> acl) {
        return acl.stream().filter(entry -> entry.scheme().equals("digest")).count() > 1;
    }

    /** A closing session's ephemerals go in hash order in ZooKeeper, and in another order in Paddock. */
    static boolean firesInAnyOrder(Step step) {
        return step instanceof Step.Send send
                && send.requests().stream().anyMatch(request -> request.opcode() == Opcode.CLOSE_SESSION);
    }
}
