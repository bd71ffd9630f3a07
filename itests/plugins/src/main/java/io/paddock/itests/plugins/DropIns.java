package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Changes a server through its drop-in folder, and reads the outcome in its log. */
public final class DropIns implements Operator {
    @Override
    public void deploy(Server server, Plugin plugin) throws Exception {
        deployAll(server, List.of(plugin));
    }

    void deployAll(Server server, List<Plugin> plugins) throws IOException {
        int before = server.log().length();
        for (Plugin plugin : plugins) {
            place(server, plugin);
        }
        for (Plugin plugin : plugins) {
            assertThat(verdict(server, plugin, before)).containsPattern("(Installed|Updated) the drop-in");
        }
    }

    @Override
    public void withdraw(Server server, Plugin plugin) throws Exception {
        assertThat(delete(server, plugin)).contains("Removed the drop-in");
    }

    @Override
    public Path settingsFile(Server server) {
        return server.configFile();
    }

    /** Returns the line in which the server accepts or refuses the bundle. */
    static String offer(Server server, Plugin plugin) throws Exception {
        int before = server.log().length();
        place(server, plugin);
        return verdict(server, plugin, before);
    }

    /** Returns the line in which the server accepts or refuses the removal. */
    static String delete(Server server, Plugin plugin) throws Exception {
        int before = server.log().length();
        Files.delete(file(server, plugin));
        return verdict(server, plugin, before);
    }

    /** Puts the file there and waits for nothing: the server may be down. */
    static void place(Server server, Plugin plugin) throws IOException {
        Path hidden = Files.createDirectories(folder(server)).resolve(".unfinished");
        Files.move(Files.write(hidden, plugin.jar()), file(server, plugin), StandardCopyOption.ATOMIC_MOVE);
    }

    static Path file(Server server, Plugin plugin) {
        return folder(server).resolve(plugin.symbolicName() + ".jar");
    }

    static Path folder(Server server) {
        return server.dataDir().resolve("paddock/deploy");
    }

    private static String verdict(Server server, Plugin plugin, int before) {
        return Await.value("a verdict on " + plugin.symbolicName() + " from " + server, () -> {
            assertThat(server.isAlive()).as("%s runs", server).isTrue();
            String log = server.log();
            return log.substring(before, Math.max(before, log.lastIndexOf('\n')))
                    .lines()
                    .filter(line -> line.contains("he drop-in " + plugin.symbolicName() + ".jar"))
                    .findFirst();
        });
    }
}
