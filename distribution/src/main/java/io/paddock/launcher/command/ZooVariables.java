package io.paddock.launcher.command;

import io.paddock.api.platform.Halt;
import io.paddock.config.routing.Layer;
import io.paddock.config.routing.ServerFolder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings that the variables of ZooKeeper's container image stand for. */
public final class ZooVariables {
    private static final String DATA_DIR = "ZOO_DATA_DIR";

    private static final Map<String, String> KEYS = Map.of(
            "ZOO_TICK_TIME", "tickTime",
            "ZOO_INIT_LIMIT", "initLimit",
            "ZOO_SYNC_LIMIT", "syncLimit",
            "ZOO_MAX_CLIENT_CNXNS", "maxClientCnxns",
            "ZOO_STANDALONE_ENABLED", "standaloneEnabled",
            "ZOO_ADMINSERVER_ENABLED", "admin.enableServer",
            "ZOO_AUTOPURGE_PURGEINTERVAL", "autopurge.purgeInterval",
            "ZOO_AUTOPURGE_SNAPRETAINCOUNT", "autopurge.snapRetainCount",
            "ZOO_4LW_COMMANDS_WHITELIST", "4lw.commands.whitelist",
            "ZOO_LOG_DIR", "logDir");

    private final Map<String, String> environment;

    public ZooVariables(Map<String, String> environment) {
        this.environment = environment;
    }

    /** A variable's value, if it has one. An empty one counts as unset, as it does in the image. */
    public Optional<String> get(String variable) {
        return Optional.ofNullable(environment.get(variable)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** Whether they are meant to take a settings file's place. */
    boolean describeServer() {
        return Stream.of(DATA_DIR, "ZOO_SERVERS", "ZOO_MY_ID")
                .anyMatch(variable -> get(variable).isPresent());
    }

    /**
     * What the variables add to {@code file}. The directories come as a pair and the members as a list, from the one or
     * the other: a mixture would be a server that nobody has described.
     */
    Map<String, String> beneath(Layer file) {
        var values = new HashMap<String, String>();
        boolean describesServer = !file.values().containsKey(ServerFolder.KEY) && describeServer();
        if (describesServer && get(DATA_DIR).isEmpty() && System.getProperty("zookeeper.dataDir") == null) {
            throw new Failure(Halt.BAD_SETTINGS, "Set " + DATA_DIR + " to the directory for this server's data");
        }
        if (describesServer) {
            values.putAll(Map.of("tickTime", "2000", "initLimit", "5", "syncLimit", "2"));
            get(DATA_DIR).ifPresent(value -> values.put(ServerFolder.KEY, value));
            get("ZOO_DATA_LOG_DIR").ifPresent(value -> values.put("dataLogDir", value));
        }
        KEYS.forEach((variable, key) -> get(variable).ifPresent(value -> values.put(key, value)));
        if (!listsMembers(file.values())) {
            values.putAll(lines("ZOO_SERVERS"));
        }
        values.putAll(lines("ZOO_CFG_EXTRA"));
        if (describesServer && !namesClientPort(values) && !namesClientPort(file.values())) {
            values.put("clientPort", "2181");
        }
        return values;
    }

    private Map<String, String> lines(String variable) {
        List<String> words =
                get(variable).map(value -> List.of(value.split("\\s+"))).orElse(List.of());
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).indexOf('=') <= 0) {
                // The word itself may be a part of a password.
                throw new Failure(
                        Halt.BAD_SETTINGS,
                        variable + ": word " + (i + 1) + " is not KEY=VALUE. Blanks separate the settings");
            }
        }
        return Layer.parse(variable, String.join("\n", words)).values();
    }

    private static boolean listsMembers(Map<String, String> values) {
        return values.keySet().stream().anyMatch(key -> key.startsWith("server.") || key.equals("dynamicConfigFile"));
    }

    private static boolean namesClientPort(Map<String, String> values) {
        return Stream.of("clientPort", "secureClientPort", "dynamicConfigFile").anyMatch(values::containsKey)
                || values.entrySet().stream()
                        .anyMatch(entry -> entry.getKey().startsWith("server.")
                                && entry.getValue().contains(";"));
    }
}
