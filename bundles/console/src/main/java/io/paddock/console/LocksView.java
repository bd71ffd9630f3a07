package io.paddock.console;

import io.paddock.api.RefusedException;
import io.paddock.api.Stat;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.admin.Shown;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.viewer.Inspector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The locks and elections that the viewer may read, whether Paddock's or Curator's. */
record LocksView(List<Contest> contests, boolean more) {
    private static final int CONTESTS = 50;
    private static final int CLAIMS = 20;

    record Contest(String path, String kind, int waiting, List<Claim> claims) {}

    /** Only {@code holds} and {@code shared} are known of a claim whose node the viewer may not read. */
    record Claim(
            boolean holds,
            boolean shared,
            String label,
            String session,
            String address,
            String token,
            @Nullable Long ageMillis) {}

    static LocksView of(@Nullable Inspector inspector, Monitor monitor, Sessions sessions, Viewer viewer)
            throws NoSuchViewException, RefusedException, InterruptedException {
        if (inspector == null) {
            throw new NoSuchViewException("Locks are shown once the recipes feature is installed.");
        }
        Map<Long, String> addresses = new HashMap<>();
        for (Sessions.Summary session : sessions.list()) {
            Sessions.Connected here = session.connection();
            addresses.put(
                    session.id(), here == null ? "on server " + session.serverId() : Shown.address(here.address()));
        }
        List<String> ephemerals =
                monitor.ephemerals().values().stream().flatMap(List::stream).toList();
        List<Inspector.Contest> found = inspector.among(viewer, ephemerals, CONTESTS + 1);
        return new LocksView(
                found.stream()
                        .limit(CONTESTS)
                        .map(contest -> new Contest(
                                contest.path(),
                                Texts.word(contest.kind()),
                                contest.waiters().size(),
                                contest.claims().stream()
                                        .limit(CLAIMS)
                                        .map(claim -> claim(claim, addresses))
                                        .toList()))
                        .toList(),
                found.size() > CONTESTS);
    }

    private static Claim claim(Inspector.Claim claim, Map<Long, String> addresses) {
        Stat stat = claim.stat();
        return stat == null
                ? new Claim(claim.holds(), claim.shared(), "", "", "", "", null)
                : new Claim(
                        claim.holds(),
                        claim.shared(),
                        claim.label(),
                        Shown.hex(stat.ephemeralOwner()),
                        addresses.getOrDefault(stat.ephemeralOwner(), ""),
                        Long.toString(stat.czxid()),
                        System.currentTimeMillis() - stat.ctime());
    }
}
