package io.paddock.auth.sasl;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Printable;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.internal.security.PeerAuthentication;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.LoginException;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Proves this server to the peers that it calls, and has them prove themselves in turn. */
final class Caller {
    private static final Logger LOG = LoggerFactory.getLogger(Caller.class);
    private static final Duration TICKET_MARGIN = Duration.ofMinutes(1);

    private final Section section;
    private Subject subject;
    private volatile boolean lastCallSucceeded = true;

    Caller(Section section) {
        this.section = section;
        if (!section.isKerberos() && !section.options().keySet().containsAll(List.of("username", "password"))) {
            throw section.refusal("has neither a Krb5LoginModule nor the options username and password");
        }
        subject = section.isKerberos() ? section.logInOrRefuse() : new Subject();
    }

    /** This server's Kerberos principal, if it has one. */
    synchronized Optional<Principal> principal() {
        return subject.getPrincipals(KerberosPrincipal.class).stream()
                .findFirst()
                .map(principal -> Principal.parse(principal.getName()));
    }

    /** {@code service} counts only for Kerberos. */
    PeerAuthentication.Exchange call(Principal service) {
        return new PeerAuthentication.Exchange() {
            private @Nullable Subject credentials;
            private @Nullable SaslClient sasl;

            @Override
            public byte[] answer(byte[] token) throws AuthenticationException {
                if (credentials == null) {
                    credentials = currentSubject();
                }
                byte[] answer = Mechanisms.<byte @Nullable []>as(credentials, () -> {
                    if (sasl == null) {
                        sasl = newClient(service);
                        return sasl.hasInitialResponse() ? sasl.evaluateChallenge(token) : token;
                    }
                    return sasl.evaluateChallenge(token);
                });
                lastCallSucceeded = isComplete();
                return answer == null ? new byte[0] : answer;
            }

            @Override
            public boolean isComplete() {
                return sasl != null && sasl.isComplete();
            }
        };
    }

    /** Logs in again when the tickets are about to end, or may be for a key that a peer has since replaced. */
    private synchronized Subject currentSubject() {
        if (section.isKerberos() && !(lastCallSucceeded && hasFreshTickets())) {
            try {
                subject = section.logIn();
            } catch (LoginException e) {
                LOG.warn("Cannot renew the Kerberos login {}: {}", section.name(), Printable.of(e.toString()));
            }
        }
        return subject;
    }

    private boolean hasFreshTickets() {
        Set<KerberosTicket> tickets = subject.getPrivateCredentials(KerberosTicket.class);
        Instant soon = Instant.now().plus(TICKET_MARGIN);
        return !tickets.isEmpty()
                && tickets.stream()
                        .allMatch(ticket -> ticket.getEndTime().toInstant().isAfter(soon));
    }

    private SaslClient newClient(Principal service) throws SaslException {
        if (section.isKerberos()) {
            return Sasl.createSaslClient(
                    new String[] {Mechanisms.KERBEROS},
                    null,
                    service.user(),
                    service.host(),
                    Map.of(Sasl.SERVER_AUTH, "true"),
                    null);
        }
        Mechanisms.Realm realm = Mechanisms.Realm.PEERS;
        return Sasl.createSaslClient(
                new String[] {Mechanisms.DIGEST}, null, realm.protocol(), realm.server(), null, this::handle);
    }

    private void handle(Callback[] callbacks) {
        Map<String, String> options = section.options();
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                name.setName(options.get("username"));
            } else if (callback instanceof PasswordCallback password) {
                password.setPassword(requireNonNull(options.get("password")).toCharArray());
            } else if (callback instanceof RealmCallback realm) {
                realm.setText(realm.getDefaultText());
            }
        }
    }
}
