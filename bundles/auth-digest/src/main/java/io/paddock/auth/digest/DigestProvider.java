package io.paddock.auth.digest;

import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;

/** The {@code digest} scheme. A wrong password is no error: it proves an identity that no ACL names. */
@Component(configurationPid = DigestConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = DigestConfig.class)
public final class DigestProvider implements AclProvider {
    private volatile DigestSettings settings;

    @Activate
    public DigestProvider(DigestConfig config) {
        this(DigestSettings.of(config));
    }

    DigestProvider(DigestSettings settings) {
        this.settings = settings;
    }

    @Modified
    void modified(DigestConfig config) {
        settings = DigestSettings.of(config);
    }

    @Override
    public String scheme() {
        return "digest";
    }

    @Override
    public boolean isValid(String aclId) {
        return settings.enabled() && DigestIds.isWellFormed(aclId);
    }

    @Override
    public List<Identity> authenticate(Peer peer, byte[] credentials) throws AuthenticationException {
        DigestSettings current = settings;
        if (!current.enabled()) {
            throw new AuthenticationException("DigestAuthenticationProvider.enabled is false");
        }
        var identity = new Identity(scheme(), DigestIds.of(credentials, current.newHash()));
        return DigestIds.same(identity.id(), current.superDigest())
                ? List.of(Identity.SUPER, identity)
                : List.of(identity);
    }

    @Override
    public boolean matches(Identity identity, String aclId, Access access) {
        return settings.enabled() && DigestIds.same(identity.id(), aclId);
    }

    @Override
    public String userName(Identity identity) {
        return DigestIds.user(identity.id());
    }

    @Override
    public String redact(String aclId) {
        return DigestIds.user(aclId) + ":x";
    }
}
