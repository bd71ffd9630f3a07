package io.paddock.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.drill.Folders;
import io.paddock.drill.Ports;
import io.paddock.drill.Relays;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Servers on loopback, as processes that cannot outlive this one. They reach each other through relays. */
final class LocalEnsemble implements Closeable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<String> DEFAULTS =
            List.of("tickTime=2000", "maxClientCnxns=0", "4lw.commands.whitelist=*");

    private final Ports ports = new Ports();
    private final Relays relays = new Relays();
    private final List<LocalMember> members = new ArrayList<>();
    private final Path folder;
    private boolean closed;

    LocalEnsemble(Home home, int size) throws IOException {
        folder = Files.createTempDirectory("paddock-ensemble-");
        for (int id = 1; id <= size; id++) {
            members.add(new LocalMember(id, folder.resolve(Integer.toString(id)), home.script(), ports));
        }
    }

    /** Starts every member, with {@code settings} added to its file. */
    synchronized void start(List<String> settings) throws IOException {
        for (LocalMember member : members) {
            var lines = new ArrayList<>(DEFAULTS);
            lines.removeIf(line ->
                    settings.stream().anyMatch(own -> own.startsWith(line.substring(0, line.indexOf('=') + 1))));
            lines.addAll(settings);
            for (LocalMember peer : members) {
                lines.add(serverLine(member, peer));
            }
            member.configure(lines);
            member.restart();
        }
    }

    private String serverLine(LocalMember reader, LocalMember peer) throws IOException {
        // Members talk on the first port only.
        int port = peer.id == reader.id
                ? peer.quorumPort
                : relays.relay(reader.id, peer.id, ports.next(), peer.quorumPort);
        return "server." + peer.id + "=" + LocalMember.HOST + ":" + port + ":" + peer.electionPort + ";"
                + peer.address();
    }

    List<LocalMember> members() {
        return members;
    }

    /** The member with this id, or the first that has this role and is not isolated. */
    LocalMember member(String name) {
        return members.stream()
                .filter(member -> name.equals(Integer.toString(member.id))
                        || (!member.isolated && name.equals(member.status().get("Mode"))))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Halt.FAILED,
                        "No member is " + Printable.of(name) + ". Name one from 1 to " + members.size()
                                + ", or a role that status shows"));
    }

    void isolate(LocalMember member) {
        members.forEach(other -> relays.cut(member.id, other.id));
        member.isolated = true;
    }

    void heal() {
        relays.heal();
        members.forEach(member -> member.isolated = false);
    }

    /** Waits until every member that can take part does so, under one leader. */
    void awaitSettled() throws IOException, InterruptedException {
        List<LocalMember> able = members.stream()
                .filter(member -> member.isAwake() && (!member.isolated || members.size() == 1))
                .toList();
        if (able.size() <= members.size() / 2) {
            throw new Failure(
                    Halt.FAILED, able.size() + " of " + members.size() + " members can take part: that is no quorum");
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!isSettled(able)) {
            if (System.nanoTime() - deadline > 0) {
                throw new Failure(Halt.FAILED, "The members did not all serve within " + PATIENCE.toSeconds() + " s");
            }
            Thread.sleep(20);
        }
    }

    private static boolean isSettled(List<LocalMember> able) throws IOException {
        for (LocalMember member : able) {
            if (member.process().isEmpty()) {
                String log = new String(Files.readAllBytes(member.log()), UTF_8);
                throw new Failure(Halt.FAILED, "Member " + member.id + " has ended. Its log:\n" + log.strip());
            }
        }
        List<String> notFollowing = able.stream()
                .map(LocalMember::state)
                .filter(state -> !state.equals("follower"))
                .toList();
        return notFollowing.equals(List.of("leader")) || notFollowing.equals(List.of("standalone"));
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (ports;
                relays) {
            members.forEach(LocalMember::kill);
            Folders.delete(folder);
        }
    }
}
