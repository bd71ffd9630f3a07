package io.paddock.server.admin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.Printable;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Replica;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.admin.Safeguards;
import io.paddock.server.acl.Schemes;
import io.paddock.server.context.Context;
import io.paddock.server.guard.DigestWatch;
import io.paddock.server.guard.LogBudget;
import io.paddock.server.guard.TreeBudget;
import io.paddock.server.state.Reaping;
import io.paddock.tree.Tree;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows the ensemble, and trades facts with the other members: providers, limits and digests. */
public final class EnsembleAdmin implements Ensemble {
    private static final Logger LOG = LoggerFactory.getLogger(EnsembleAdmin.class);
    private static final long REVIEW_NANOS = MILLISECONDS.toNanos(500);
    private static final long RESTING_REVIEW_NANOS = MILLISECONDS.toNanos(1_500);
    private static final int REVIEWS_BEFORE_REST = 20;

    private final Context context;
    private final Schemes schemes;
    private final Reaping reaping;

    private final TreeBudget budget;
    private final LogBudget logBudget;
    private final DigestWatch digests;
    private final Supplier<Tree> committed;
    private long reviewedNanos;
    private long reviewedZxid;
    private long reviewsSinceWrite;
    private Set<String> missingSchemes = Set.of();

    public EnsembleAdmin(
            Context context,
            Schemes schemes,
            Reaping reaping,
            TreeBudget budget,
            LogBudget logBudget,
            DigestWatch digests,
            Supplier<Tree> committed) {
        this.budget = budget;
        this.logBudget = logBudget;
        this.digests = digests;
        this.committed = committed;
        this.context = context;
        this.schemes = schemes;
        this.reaping = reaping;
        this.reviewedNanos = context.clock().nanos() - REVIEW_NANOS;
    }

    @Override
    public Optional<EnsembleStatus> status() {
        return context.replica().map(Replica::status);
    }

    @Override
    public Safeguards safeguards() {
        return new Safeguards(
                digests.mismatches(),
                digests.alarm(),
                committed.get().heapBytes(),
                budget.limitBytes(),
                budget.cause(),
                budget.refusals());
    }

    @Override
    public void transferLeadership(long serverId) {
        context.replica().ifPresent(replica -> replica.transferLeadership(serverId));
    }

    /** Runs on the replica's thread. */
    public void tick() {
        budget.measure(committed.get());
        logBudget.measure(committed.get().zxid());
        long now = context.clock().nanos();
        if (reviewedZxid != committed.get().zxid()) {
            reviewedZxid = committed.get().zxid();
            reviewsSinceWrite = 0;
        }
        if (now - reviewedNanos >= (reviewsSinceWrite < REVIEWS_BEFORE_REST ? REVIEW_NANOS : RESTING_REVIEW_NANOS)) {
            context.replica().ifPresent(replica -> {
                reviewedNanos = now;
                reviewsSinceWrite++;
                review(replica);
            });
        }
    }

    private void review(Replica replica) {
        Set<String> own = new TreeSet<>(schemes.names());
        EnsembleStatus status = replica.status();
        budget.review(status);
        logBudget.review(status);
        Map<String, String> facts = Map.of(
                ACL_SCHEMES,
                String.join(",", own),
                REAPERS,
                String.join(",", reaping.kinds()),
                TreeBudget.FACT,
                budget.fact(),
                LogBudget.FACT,
                logBudget.fact(),
                DigestWatch.FACT,
                digests.review(replica, status, committed.get()));
        Set<String> missing = new TreeSet<>();
        for (EnsembleStatus.MemberStatus member : status.members()) {
            if (member.id() != status.serverId()) {
                Collections.addAll(
                        missing, member.facts().getOrDefault(ACL_SCHEMES, "").split(",", -1));
            } else if (!member.facts().equals(facts)) {
                replica.advertise(facts);
            }
        }
        missing.removeIf(scheme -> scheme.isEmpty() || own.contains(scheme) || schemes.isBeingReplaced(scheme));
        if (!missingSchemes.containsAll(missing)) {
            LOG.warn(
                    "Other members have the ACL schemes {}, which this server lacks and so denies. Install their providers here too",
                    Printable.of(missing.toString()));
        }
        missingSchemes = missing;
    }
}
