package io.paddock.shell.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.config.routing.ServerFolder;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Where a server's shell listens. Whoever gets in can run any code as the server, so only its user may. */
public record ShellSocket(Path path) {
    /** The lowest limit on a socket's address, that of macOS, less a margin. */
    private static final int MAX_ADDRESS_BYTES = 100;

    @FunctionalInterface
    private interface Use<T> {
        T at(UnixDomainSocketAddress address) throws IOException;
    }

    public static ShellSocket of(ServerFolder folder) {
        return new ShellSocket(folder.runtime().resolve("shell/socket"));
    }

    /** Makes a folder that only this user can enter. */
    public static Path privateFolder(Path folder) throws IOException {
        return Files.setPosixFilePermissions(
                Files.createDirectories(folder), PosixFilePermissions.fromString("rwx------"));
    }

    /** The caller holds the data directory's lock, so a socket file that is there is a dead server's. */
    public ServerSocketChannel listen() throws IOException {
        privateFolder(folder());
        Files.deleteIfExists(path);
        var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            reach(listener::bind);
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
            return listener;
        } catch (IOException e) {
            listener.close();
            throw e;
        }
    }

    public SocketChannel connect() throws IOException {
        return reach(SocketChannel::open);
    }

    /** A path too long for an address is reached through a link that lasts only for the call. */
    private <T> T reach(Use<T> use) throws IOException {
        if (path.toString().getBytes(UTF_8).length <= MAX_ADDRESS_BYTES) {
            return use.at(UnixDomainSocketAddress.of(path));
        }
        // Not java.io.tmpdir, which may be long too.
        Path shortcuts = Files.createTempDirectory(Path.of("/tmp"), "paddock");
        Path link = shortcuts.resolve("shell");
        try {
            return use.at(UnixDomainSocketAddress.of(
                    Files.createSymbolicLink(link, folder()).resolve(path.getFileName())));
        } finally {
            Files.deleteIfExists(link);
            Files.delete(shortcuts);
        }
    }

    private Path folder() {
        return requireNonNull(path.getParent());
    }
}
