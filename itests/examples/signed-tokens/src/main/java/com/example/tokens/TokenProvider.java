package com.example.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;

/** The {@code token} scheme. An ACL id is {@code user:NAME} or {@code group:NAME}. */
@Component(configurationPid = TokenConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = TokenConfig.class)
public final class TokenProvider implements AclProvider {
    private static final String USER = "user:";
    private static final String GROUP = "group:";
    private static final Pattern ACL_ID = Pattern.compile("(" + USER + "|" + GROUP + ")" + Token.NAME);

    // An identity's attributes.
    private static final String GROUPS = "groups";
    private static final String EXPIRES = "expires";
    private static final String KEY = "key";

    private volatile Signer signer;

    @Activate
    public TokenProvider(TokenConfig config) {
        this(new Signer(config.tokens_secret()));
    }

    TokenProvider(Signer signer) {
        this.signer = signer;
    }

    @Modified
    void modified(TokenConfig config) {
        signer = new Signer(config.tokens_secret());
    }

    @Override
    public String scheme() {
        return "token";
    }

    @Override
    public boolean isValid(String aclId) {
        return ACL_ID.matcher(aclId).matches();
    }

    @Override
    public List<Identity> authenticate(Peer peer, byte[] credentials) throws AuthenticationException {
        Signer current = signer;
        Token token = current.verify(new String(credentials, UTF_8).strip())
                .orElseThrow(() -> new AuthenticationException("the token was not signed with tokens.secret"));
        if (token.expiresAtMillis() <= System.currentTimeMillis()) {
            // A client sends all its old tokens again when it reconnects, and a refusal would end its session.
            return List.of();
        }
        return List.of(new Identity(
                scheme(),
                token.user(),
                Map.of(
                        GROUPS, String.join(",", token.groups()),
                        EXPIRES, Long.toString(token.expiresAtMillis()),
                        KEY, current.keyId())));
    }

    /** The server asks at every request, so a token stops working on an open connection. */
    @Override
    public boolean matches(Identity identity, String aclId, Access access) {
        Map<String, String> claims = identity.attributes();
        if (!signer.keyId().equals(claims.get(KEY))
                || Long.parseLong(claims.getOrDefault(EXPIRES, "0")) <= access.timeMillis()) {
            return false;
        }
        return aclId.startsWith(GROUP)
                ? List.of(claims.getOrDefault(GROUPS, "").split(",", -1)).contains(aclId.substring(GROUP.length()))
                : aclId.equals(USER + identity.id());
    }

    @Override
    public Optional<String> aclIdOf(Identity identity) {
        return Optional.of(USER + identity.id());
    }
}
