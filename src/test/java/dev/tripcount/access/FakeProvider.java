package dev.tripcount.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.tripcount.support.Api;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Listener.Reply;
import dev.tripcount.support.Listener.Request;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.web.util.UriComponentsBuilder;

/** An OIDC provider with the habits of those that cannot be installed. Its refresh tokens are good for one use. */
final class FakeProvider implements AutoCloseable {

    private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");

    volatile String subject = "";
    volatile Map<String, Object> idClaims = Map.of();
    volatile Map<String, Object> userInfo = Map.of();
    volatile boolean renewsIdToken = true;
    volatile boolean refuses;

    private final Listener listener = new Listener();
    private final RSAKey key;
    private final Set<String> refreshTokens = ConcurrentHashMap.newKeySet();

    FakeProvider() throws JOSEException {
        key = new RSAKeyGenerator(2048).generate();
        listener.answer = this::answer;
    }

    String issuer() {
        return listener.url();
    }

    /** Goes through the code flow as a browser does, and gives the session. The code is the nonce. */
    Api signIn(Api server) {
        Api.Answer away = server.page("/oauth2/authorization/sso").expect(302);
        Map<String, String> asked = UriComponentsBuilder.fromUriString(away.header("Location"))
                .build()
                .getQueryParams()
                .toSingleValueMap();
        Api.Answer back = server.with("Cookie", away.cookie())
                .page(
                        "/login/oauth2/code/sso",
                        "code",
                        asked.get("nonce"),
                        "state",
                        URLDecoder.decode(asked.get("state"), UTF_8))
                .expect(302);
        assertThat(back.header("Location")).doesNotContain("failed");
        return server.with("Cookie", back.cookie()).with("Sec-Fetch-Site", "same-origin");
    }

    private Reply answer(Request request) {
        return switch (request.path()) {
            case "/keys" -> new Reply(200, new JWKSet(key).toJSONObject(), JSON);
            case "/token" ->
                tokens(UriComponentsBuilder.newInstance()
                        .query(request.body())
                        .build()
                        .getQueryParams()
                        .toSingleValueMap());
            case "/userinfo" -> new Reply(200, with(userInfo, Map.of("sub", subject)), JSON);
            default ->
                new Reply(
                        200,
                        Map.of(
                                "issuer", issuer(),
                                "authorization_endpoint", issuer() + "/authorize",
                                "token_endpoint", issuer() + "/token",
                                "userinfo_endpoint", issuer() + "/userinfo",
                                "jwks_uri", issuer() + "/keys",
                                "subject_types_supported", List.of("public")),
                        JSON);
        };
    }

    private Reply tokens(Map<String, String> form) {
        boolean renewal = form.containsKey("refresh_token");
        if (refuses || (renewal && !refreshTokens.remove(form.get("refresh_token")))) {
            refreshTokens.clear();
            return new Reply(400, Map.of("error", "invalid_grant"), JSON);
        }
        String next = Api.fresh();
        refreshTokens.add(next);
        return new Reply(
                200,
                with(
                        Map.of("access_token", "access", "token_type", "Bearer", "refresh_token", next),
                        renewal && !renewsIdToken
                                ? Map.of()
                                : Map.of("id_token", idToken(form.getOrDefault("code", "none")))),
                JSON);
    }

    private String idToken(String nonce) {
        long now = Instant.now().getEpochSecond();
        JWSObject token = new JWSObject(
                new JWSHeader(JWSAlgorithm.RS256),
                new Payload(with(
                        idClaims,
                        Map.of(
                                "iss",
                                issuer(),
                                "aud",
                                "tripcount",
                                "sub",
                                subject,
                                "preferred_username",
                                subject,
                                "iat",
                                now,
                                "exp",
                                now + 600,
                                "nonce",
                                nonce))));
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
        return token.serialize();
    }

    private static Map<String, Object> with(Map<String, Object> some, Map<String, Object> more) {
        Map<String, Object> all = new HashMap<>(some);
        all.putAll(more);
        return all;
    }

    @Override
    public void close() {
        listener.close();
    }
}
