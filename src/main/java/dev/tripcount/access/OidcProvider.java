package dev.tripcount.access;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.security.oauth2.client.endpoint.OAuth2RefreshTokenGrantRequest;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.endpoint.RestClientRefreshTokenTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenDecoderFactory;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.OAuth2RefreshToken;
import org.springframework.security.oauth2.core.endpoint.OAuth2AccessTokenResponse;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Talks to the provider. It is first asked when someone signs in, so that the server starts while it is down. */
@Component
class OidcProvider implements ClientRegistrationRepository {

    static final String ID = "sso";

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger(OidcProvider.class);

    /**
     * @param subject null if the provider did not say it again, as with {@code groups}
     * @param refreshToken the one to use next
     */
    record Renewed(@Nullable String subject, @Nullable Set<String> groups, OAuth2RefreshToken refreshToken) {}

    private final OidcGroups groups;
    private final RestClient infoClient;

    private final Supplier<ClientRegistration> registration;
    private final RestClient tokenClient;
    private final OidcUserService users = new OidcUserService();
    private final OidcIdTokenDecoderFactory decoders = new OidcIdTokenDecoderFactory();

    OidcProvider(OidcSettings settings) {
        registration = SingletonSupplier.of(() -> ClientRegistrations.fromOidcIssuerLocation(settings.issuer())
                .registrationId(ID)
                .clientId(settings.clientId())
                .clientSecret(settings.clientSecret())
                .scope(settings.scopes())
                .build());
        SimpleClientHttpRequestFactory requests = new SimpleClientHttpRequestFactory();
        requests.setConnectTimeout(TIMEOUT);
        requests.setReadTimeout(TIMEOUT);
        tokenClient = RestClient.builder()
                .requestFactory(requests)
                .configureMessageConverters(converters -> converters
                        .addCustomConverter(new FormHttpMessageConverter())
                        .addCustomConverter(new OAuth2AccessTokenResponseHttpMessageConverter()))
                .build();
        groups = new OidcGroups(settings.groupsClaim());
        infoClient = RestClient.builder().requestFactory(requests).build();
        // Spring's own request would have no time limit, and its failure would end the sign-in.
        users.setRetrieveUserInfo(request -> false);
    }

    @Override
    public @Nullable ClientRegistration findByRegistrationId(String id) {
        return id.equals(ID) ? registration.get() : null;
    }

    OidcUserService users() {
        return users;
    }

    RestClientAuthorizationCodeTokenResponseClient codes() {
        RestClientAuthorizationCodeTokenResponseClient client = new RestClientAuthorizationCodeTokenResponseClient();
        client.setRestClient(tokenClient);
        return client;
    }

    /** From the ID token, or else from the user info, as GitLab has them. Someone in no group may have no claim at all. */
    Set<String> groups(OidcIdToken identity, OAuth2AccessToken access) {
        return groups.in(identity.getClaims())
                .or(() -> userInfo(access)
                        .filter(info -> info.isEmpty() || Objects.equals(identity.getSubject(), info.get("sub")))
                        .map(info -> groups.in(info).orElse(Set.of())))
                .orElse(Roles.UNLISTED);
    }

    /** Empty if it cannot be had. A provider that offers none has no claims there. */
    private Optional<Map<String, Object>> userInfo(OAuth2AccessToken access) {
        String address =
                registration.get().getProviderDetails().getUserInfoEndpoint().getUri();
        try {
            return address == null
                    ? Optional.of(Map.of())
                    : Optional.ofNullable(infoClient
                            .get()
                            .uri(URI.create(address))
                            .headers(headers -> headers.setBearerAuth(access.getTokenValue()))
                            .retrieve()
                            .body(new ParameterizedTypeReference<Map<String, Object>>() {}));
        } catch (RestClientException failure) {
            LOG.warn("The provider gave no user info: {}", failure.getClass().getSimpleName());
            return Optional.empty();
        }
    }

    /** What the provider says of someone now. It need not send a new ID token. */
    Renewed renew(OAuth2RefreshToken refreshToken) {
        RestClientRefreshTokenTokenResponseClient client = new RestClientRefreshTokenTokenResponseClient();
        client.setRestClient(tokenClient);
        // The request's type asks for the old access token, which is not sent.
        OAuth2AccessToken unused = new OAuth2AccessToken(
                OAuth2AccessToken.TokenType.BEARER,
                "unused",
                null,
                null,
                registration.get().getScopes());
        OAuth2AccessTokenResponse answer =
                client.getTokenResponse(new OAuth2RefreshTokenGrantRequest(registration.get(), unused, refreshToken));
        OAuth2RefreshToken next = requireNonNullElse(answer.getRefreshToken(), refreshToken);
        if (!(answer.getAdditionalParameters().get("id_token") instanceof String text)) {
            Map<String, Object> info = userInfo(answer.getAccessToken()).orElse(Map.of());
            return new Renewed(
                    info.get("sub") instanceof String subject ? subject : null,
                    groups.in(info).orElse(null),
                    next);
        }
        Jwt token = decoders.createDecoder(registration.get()).decode(text);
        OidcIdToken identity = new OidcIdToken(text, token.getIssuedAt(), token.getExpiresAt(), token.getClaims());
        return new Renewed(identity.getSubject(), groups(identity, answer.getAccessToken()), next);
    }
}
