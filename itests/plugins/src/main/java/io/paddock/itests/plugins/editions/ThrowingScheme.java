package io.paddock.itests.plugins.editions;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Throws the class that the credentials or the ACL id name, and otherwise grants everything. */
@Component
public final class ThrowingScheme implements AclProvider {
    @Override
    public String scheme() {
        return "throwing";
    }

    @Override
    public boolean isValid(String aclId) {
        return true;
    }

    @Override
    public List<Identity> authenticate(Peer peer, byte[] credentials) {
        Throwables.throwIfNamed(new String(credentials, UTF_8));
        return List.of(new Identity(scheme(), "anyone"));
    }

    @Override
    public boolean matches(Identity identity, String aclId, Access access) {
        Throwables.throwIfNamed(aclId);
        return true;
    }
}
