package io.paddock.server.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.acl.Peer;
import io.paddock.api.admin.Audit;
import io.paddock.api.admin.AuditEvent;
import io.paddock.internal.admin.Audits;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.internal.transport.Word;
import io.paddock.server.context.Context;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which four-letter words are answered, and on which thread. {@link WordTexts} has their shapes. */
public final class FourLetterWords {
    private static final Logger LOG = LoggerFactory.getLogger(FourLetterWords.class);

    /** Answered on the event loop, so that they show whether that runs. */
    private static final Set<String> INSTANT = Set.of("ruok", "isro", "gtmk", "stmk");

    private static final Set<String> QUICK = Set.of("srvr", "mntr", "srst", "crst", "hash");

    /** Their time grows with the number of sessions, watches or files, or they wait for a resolver. */
    private static final Set<String> SLOW =
            Set.of("stat", "cons", "dump", "wchs", "wchc", "wchp", "conf", "dirs", "envi");

    private final Context context;
    private final ServerMonitor monitor;
    private final Reports reports;
    private final Audit audits;

    public FourLetterWords(Context context, ServerMonitor monitor, Reports reports) {
        this.context = context;
        this.monitor = monitor;
        this.reports = reports;
        this.audits = new Audits(() -> monitor.host().services(Audit.class), context.clientLines());
    }

    public Optional<Word> find(String name) {
        boolean known = INSTANT.contains(name) || QUICK.contains(name) || SLOW.contains(name);
        return known ? Optional.of(new Asked(name, context.settings().allowsWord(name))) : Optional.empty();
    }

    private final class Asked implements Word {
        private final String name;
        private final boolean allowed;

        Asked(String name, boolean allowed) {
            this.name = name;
            this.allowed = allowed;
        }

        @Override
        public int argumentBytes() {
            return allowed && name.equals("stmk") ? Long.BYTES : 0;
        }

        @Override
        public CompletableFuture<byte[]> answer(Peer asker, byte[] argument) {
            if (!allowed) {
                return now(name + " is not executed because it is not in the whitelist.\n");
            }
            if (INSTANT.contains(name)) {
                return now(text(asker, argument));
            }
            try {
                return CompletableFuture.supplyAsync(
                        () -> text(asker, argument).getBytes(UTF_8),
                        work -> monitor.host().run(SLOW.contains(name), work));
            } catch (RejectedExecutionException full) {
                return now(name + " is not executed because too many words are waiting.\n");
            }
        }

        private String text(Peer asker, byte[] argument) {
            try {
                String text = new WordTexts(monitor, reports, context.clock(), asker.address()).of(name, argument);
                if (name.equals("srst") || name.equals("crst")) {
                    audits.record(AuditEvent.action(
                            "anonymous",
                            asker.address().getAddress(),
                            name,
                            AuditEvent.Result.of(!text.startsWith(ZooKeeperReports.NOT_SERVING))));
                }
                return text;
            } catch (RuntimeException failure) {
                context.clientLines().log(LOG::warn, "The four-letter word {} failed", name, failure);
                return name + " failed; the server's log says why.\n";
            }
        }
    }

    private static CompletableFuture<byte[]> now(String text) {
        return CompletableFuture.completedFuture(text.getBytes(UTF_8));
    }
}
