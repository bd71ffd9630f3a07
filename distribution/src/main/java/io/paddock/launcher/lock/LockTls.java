package io.paddock.launcher.lock;

import io.paddock.api.Printable;
import io.paddock.client.remote.Transport;
import io.paddock.tls.TlsContext;
import io.paddock.tls.TlsSettings;
import java.io.IOException;
import java.io.StringReader;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** TLS for {@code paddock lock}. Its keys come from a file, since they include passwords. */
final class LockTls {
    /** The others are a server's own, or choose among machinery that this client does not have. */
    private static final Pattern MUST_BE_READ = Pattern.compile(
            "(?i)ssl\\.(?!quorum\\.|sslProvider|authProvider|handshakeDetection|clientHostname|client\\.enable)");

    private LockTls() {}

    /** {@code properties} has a server's {@code ssl.} keys, or a ZooKeeper client's {@code zookeeper.ssl.} keys. */
    static Transport transport(String properties) throws IOException {
        return TlsContext.forClient(settingsOf(properties))::dial;
    }

    /** A key that nothing reads is refused: were it a misspelt trust store, the JVM's would count in its place. */
    static TlsSettings settingsOf(String properties) throws IOException {
        var written = new Properties();
        written.load(new StringReader(properties));
        var unread = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        written.stringPropertyNames()
                .forEach(key -> unread.put(key.replaceFirst("(?i)^zookeeper\\.", ""), written.getProperty(key)));
        TlsSettings settings = TlsSettings.of(TlsSettings.CLIENTS, unread::remove);
        unread.forEach((key, value) -> {
            if (MUST_BE_READ.matcher(key).lookingAt() && !value.isBlank()) {
                throw new IllegalArgumentException("The file of --tls has " + Printable.of(key)
                        + ", which is unknown or lacks its store's location");
            }
        });
        return settings;
    }
}
