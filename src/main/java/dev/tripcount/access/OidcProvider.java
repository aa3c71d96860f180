package dev.tripcount.access;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.security.oauth2.client.endpoint.OAuth2RefreshTokenGrantRequest;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.endpoint.RestClientRefreshTokenTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenDecoderFactory;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.OAuth2RefreshToken;
import org.springframework.security.oauth2.core.endpoint.OAuth2AccessTokenResponse;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.client.RestClient;

/** Talks to the provider. It is first asked when someone signs in, so that the server starts while it is down. */
@Component
class OidcProvider implements ClientRegistrationRepository {

    static final String ID = "sso";

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** @param refreshToken the one to use next */
    record Renewed(OidcUser user, OAuth2RefreshToken refreshToken) {}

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
        // The ID token has all that is needed.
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

    /** What the provider says of someone now. Empty if it sends no new ID token. */
    Optional<Renewed> renew(OAuth2RefreshToken refreshToken) {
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
        if (!(answer.getAdditionalParameters().get("id_token") instanceof String text)) {
            return Optional.empty();
        }
        Jwt token = decoders.createDecoder(registration.get()).decode(text);
        OidcIdToken identity = new OidcIdToken(text, token.getIssuedAt(), token.getExpiresAt(), token.getClaims());
        return Optional.of(new Renewed(
                users.loadUser(new OidcUserRequest(registration.get(), answer.getAccessToken(), identity)),
                requireNonNullElse(answer.getRefreshToken(), refreshToken)));
    }
}
