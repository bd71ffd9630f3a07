package io.paddock.auth.sasl;

import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import io.paddock.api.acl.SaslExchange;
import io.paddock.internal.security.PeerAuthentication;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;

/** The {@code sasl} scheme, and SASL between members. */
@Component(configurationPid = SaslConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE, immediate = true)
@Designate(ocd = SaslConfig.class)
public final class SaslProvider implements AclProvider, PeerAuthentication {
    private volatile Logins logins;

    @Activate
    public SaslProvider(SaslConfig config) {
        logins = Logins.load(SaslSettings.of(config));
    }

    @Modified
    void modified(SaslConfig config) {
        logins = Logins.load(SaslSettings.of(config));
    }

    @Override
    public String scheme() {
        return ClientLogins.SCHEME;
    }

    @Override
    public boolean isValid(String aclId) {
        return Principal.isWellFormed(aclId);
    }

    @Override
    public List<Identity> authenticate(Peer peer, byte[] credentials) throws AuthenticationException {
        throw new AuthenticationException("this scheme takes a SASL exchange, not an auth packet");
    }

    @Override
    public Optional<SaslExchange> startSasl(Peer peer) {
        return logins.clients().start();
    }

    @Override
    public boolean matches(Identity identity, String aclId, Access access) {
        return logins.clients().matches(identity.id(), aclId);
    }

    @Override
    public Exchange dial(String host) {
        return logins.peers().dial(host);
    }

    @Override
    public Exchange accept(Set<String> memberHosts) {
        return logins.peers().accept(memberHosts);
    }
}
