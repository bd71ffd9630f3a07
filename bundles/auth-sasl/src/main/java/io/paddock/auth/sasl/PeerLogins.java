package io.paddock.auth.sasl;

import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.internal.security.PeerAuthentication;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How members prove themselves to each other. */
final class PeerLogins implements PeerAuthentication {
    private static final String EACH_HOST = "_HOST";

    private final Optional<Acceptor> acceptor;
    private final Optional<Caller> caller;
    private final Principal service;

    PeerLogins(SaslSettings settings, JaasFile file) {
        acceptor = section(file, settings.peerSection(), "quorum.auth.enableSasl")
                .map(section -> new Acceptor(section, Mechanisms.Realm.PEERS, Map.of()));
        caller = section(file, settings.callerSection(), "quorum.auth.learnerRequireSasl")
                .map(Caller::new);
        service = Principal.parse(settings.peerPrincipal());
        if (service.host().isEmpty()) {
            throw new InvalidSettingException(
                    "quorum.auth.kerberos.servicePrincipal", "must have the form service/host, such as zkquorum/_HOST");
        }
    }

    private static Optional<Section> section(JaasFile file, String name, String wantedBy) {
        return name.isEmpty() ? Optional.empty() : Optional.of(file.require(name, wantedBy));
    }

    @Override
    public Exchange dial(String host) {
        return caller.orElseThrow(() -> new IllegalStateException("quorum.auth.learnerRequireSasl is off"))
                .call(new Principal(service.user(), service.host().equals(EACH_HOST) ? host : service.host(), ""));
    }

    @Override
    public Exchange accept(Set<String> memberHosts) {
        Acceptor present = acceptor.orElseThrow(() -> new IllegalStateException("quorum.auth.enableSasl is off"));
        Acceptor.Attempt attempt = present.new Attempt();
        return new Exchange() {
            private boolean complete;

            @Override
            public byte[] answer(byte[] token) throws AuthenticationException {
                byte[] answer = attempt.answer(token);
                Optional<String> name = attempt.proved();
                if (name.isPresent() && present.isKerberos()) {
                    requireMember(Principal.parse(name.get()), memberHosts);
                }
                complete = name.isPresent();
                return answer == null ? new byte[0] : answer;
            }

            @Override
            public boolean isComplete() {
                return complete;
            }
        };
    }

    /** Every user of the realm can get a ticket for the service, so a ticket alone proves no membership. */
    private void requireMember(Principal name, Set<String> memberHosts) throws AuthenticationException {
        Optional<Principal> own = caller.flatMap(Caller::principal);
        // Until this server calls with a principal of its own, it does not require one of others either.
        if (own.isEmpty()) {
            return;
        }
        if (!name.realm().equals(own.get().realm())
                || !(name.user().equals(own.get().user()) || name.user().equals(service.user()))) {
            throw new AuthenticationException(name + " is not a principal like this server's own, " + own.get());
        }
        if (service.host().equals(EACH_HOST) && memberHosts.stream().noneMatch(name.host()::equalsIgnoreCase)) {
            throw new AuthenticationException("the host of " + name + " is in no server.N line");
        }
    }
}
