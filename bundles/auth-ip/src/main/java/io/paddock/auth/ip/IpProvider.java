package io.paddock.auth.ip;

import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The {@code ip} scheme. An ACL id is an IPv4 or IPv6 literal, with {@code /bits} for a whole network. */
@Component
public final class IpProvider implements AclProvider {
    @Override
    public String scheme() {
        return "ip";
    }

    @Override
    public boolean isValid(String aclId) {
        return Network.parse(aclId) != null;
    }

    @Override
    public List<Identity> identify(Peer peer) {
        return List.of(new Identity(scheme(), peer.address().getAddress().getHostAddress()));
    }

    /** Credentials add nothing to the address, which the connection has already. */
    @Override
    public List<Identity> authenticate(Peer peer, byte[] credentials) {
        return List.of();
    }

    @Override
    public boolean matches(Identity identity, String aclId, Access access) {
        String id = identity.id();
        int zone = id.indexOf('%');
        Network client = Network.parse(zone < 0 ? id : id.substring(0, zone));
        Network allowed = Network.parse(aclId);
        return client != null && allowed != null && allowed.contains(client);
    }

    @Override
    public Optional<String> aclIdOf(Identity identity) {
        return Optional.empty();
    }
}
