package io.paddock.launcher.command;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.config.routing.Layer;
import io.paddock.config.routing.ServerFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the launcher itself needs of a server's settings, unchecked. */
public final class SettingsFile {
    private static final String MYID = "myid";
    private static final Pattern MEMBER = Pattern.compile("server\\.(\\d{1,18})");
    private static final Pattern CLIENT_PART = Pattern.compile("[^;]*;\\s*(?:(.*):)?(\\d{1,5})\\s*(;.*)?");

    private final Path path;
    private final ServerFolder folder;
    private final Map<String, String> values = new HashMap<>();

    private SettingsFile(Path path, Layer file) {
        this.path = path;
        Layer system = Layer.ofSystem(System.getProperties());
        folder = ServerFolder.of(file, system);
        if (Files.isRegularFile(folder.path())) {
            throw new Failure(
                    Halt.UNUSABLE_DATA,
                    Printable.of(folder.path()
                            + " is a plain file, as paddock export leaves it. Read it before you delete it"));
        }
        values.putAll(system.values());
        values.putAll(file.values());
    }

    /** Reads the file, and hands the server in this process what the environment adds to it. */
    public static SettingsFile at(Path given) {
        Path path = given.toAbsolutePath();
        Layer file = Layer.read(path);
        var variables = new ZooVariables(System.getenv());
        variables.beneath(file).forEach(SettingsFile::adopt);
        var settings = new SettingsFile(path, file);
        if (!settings.values.containsKey(MYID) && Files.notExists(settings.myidFile())) {
            settings.idFrom(variables).ifPresent(id -> {
                adopt(MYID, id);
                settings.values.put(MYID, id);
            });
        }
        return settings;
    }

    private static void adopt(String key, String value) {
        System.setProperty(Layer.FROM_ENVIRONMENT + key, value);
    }

    private Optional<String> idFrom(ZooVariables variables) {
        Optional<String> given = variables.get("ZOO_MY_ID");
        boolean askedFor = given.filter("ordinal"::equalsIgnoreCase).isPresent();
        if (given.isPresent() ? !askedFor : members().isEmpty()) {
            return given;
        }
        String host = variables.get("HOSTNAME").orElseGet(SettingsFile::hostName);
        OptionalLong id = HostOrdinal.idOf(host, members(), askedFor);
        if (id.isEmpty() && askedFor && !members().isEmpty()) {
            throw new Failure(
                    Halt.BAD_SETTINGS,
                    "ZOO_MY_ID is ordinal, but the host name " + Printable.of(host)
                            + " does not end in a number that leads to one of the servers "
                            + members().keySet());
        }
        return id.stream().mapToObj(Long::toString).findAny();
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            return "";
        }
    }

    public Path path() {
        return path;
    }

    public ServerFolder folder() {
        return folder;
    }

    public Path dataDir() {
        return requireNonNull(folder.path().getParent());
    }

    private Path myidFile() {
        return dataDir().resolve(MYID);
    }

    public boolean isStandalone() {
        return members().size() <= 1;
    }

    private Map<Long, String> members() {
        String dynamic = values.getOrDefault("dynamicConfigFile", "");
        // A file that is missing is for the server's own check to report.
        boolean elsewhere = !dynamic.isEmpty() && Files.isReadable(Path.of(dynamic));
        var members = new TreeMap<Long, String>();
        (elsewhere ? Layer.read(Path.of(dynamic)).values() : values).forEach((key, line) -> {
            Matcher member = MEMBER.matcher(key);
            if (member.matches()) {
                members.put(Long.parseLong(member.group(1)), line);
            }
        });
        return members;
    }

    /** Where a client on this machine reaches the server without TLS, unresolved. */
    public Optional<InetSocketAddress> clientAddress() throws IOException {
        String host = values.getOrDefault("clientPortAddress", "");
        String port = values.getOrDefault("clientPort", "");
        Matcher own = CLIENT_PART.matcher(ownLine());
        if (own.matches()) {
            host = Objects.requireNonNullElse(own.group(1), host);
            port = own.group(2);
        }
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 0xFFFF) {
            return Optional.empty();
        }
        boolean everywhere = Set.of("", "0.0.0.0", "::", "[::]").contains(host);
        return Optional.of(InetSocketAddress.createUnresolved(everywhere ? "localhost" : host, Integer.parseInt(port)));
    }

    private String ownLine() throws IOException {
        String id = Files.isReadable(myidFile()) ? Files.readString(myidFile()) : values.getOrDefault(MYID, "1");
        Matcher number = Pattern.compile("\\d{1,18}").matcher(id);
        return number.find() ? members().getOrDefault(Long.parseLong(number.group()), "") : "";
    }
}
