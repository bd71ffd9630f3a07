package io.paddock.itests.plugins.editions;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Believes any name. From its second edition on, it ignores the letters' case. */
@Component
public final class NameScheme implements AclProvider {
    private final boolean ignoresCase = Edition.number() > 1;

    @Override
    public String scheme() {
        return "name";
    }

    @Override
    public boolean isValid(String aclId) {
        return true;
    }

    @Override
    public List<Identity> authenticate(Peer peer, byte[] credentials) {
        return List.of(new Identity(scheme(), new String(credentials, UTF_8)));
    }

    @Override
    public boolean matches(Identity identity, String aclId, Access access) {
        return ignoresCase ? aclId.equalsIgnoreCase(identity.id()) : aclId.equals(identity.id());
    }
}
