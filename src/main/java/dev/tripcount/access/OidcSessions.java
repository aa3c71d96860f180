package dev.tripcount.access;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Sha256;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.oauth2.client.OAuth2AuthorizedClient;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.core.OAuth2RefreshToken;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.security.web.authentication.SavedRequestAwareAuthenticationSuccessHandler;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.springframework.stereotype.Component;

/** Begins the sessions of those who come from the provider, and ends one unless the provider goes on vouching for it. */
@Component
record OidcSessions(OidcSettings settings, OidcProvider provider, OidcAccounts accounts, Renewals renewals)
        implements OAuth2AuthorizedClientRepository {

    private static final Logger LOG = LoggerFactory.getLogger(OidcSessions.class);
    private static final String GRANT = "tripcount.oidc";

    /** @param refreshToken null if the provider gave none */
    private record Grant(String user, @Nullable OAuth2RefreshToken refreshToken, Instant goodUntil)
            implements Serializable {}

    void configure(HttpSecurity http, HttpSessionRequestCache wantedPage) {
        if (!settings.isOn()) {
            return;
        }
        SavedRequestAwareAuthenticationSuccessHandler onwards = new SavedRequestAwareAuthenticationSuccessHandler();
        onwards.setRequestCache(wantedPage);
        http.oauth2Login(login -> login.loginPage("/login")
                .clientRegistrationRepository(provider)
                .authorizedClientRepository(this)
                .tokenEndpoint(endpoint -> endpoint.accessTokenResponseClient(provider.codes()))
                .userInfoEndpoint(endpoint -> endpoint.oidcUserService(provider.users()))
                .successHandler((request, response, signedIn) -> {
                    begin((OidcUser) requireNonNull(signedIn.getPrincipal()), request, response);
                    onwards.onAuthenticationSuccess(request, response, signedIn);
                })
                .failureHandler(OidcSessions::fail)
                .withObjectPostProcessor(new ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter>() {
                    @Override
                    public <F extends OAuth2AuthorizationRequestRedirectFilter> F postProcess(F redirects) {
                        redirects.setAuthenticationFailureHandler(OidcSessions::fail);
                        return redirects;
                    }
                }));
    }

    private static void fail(HttpServletRequest request, HttpServletResponse response, AuthenticationException failure)
            throws IOException {
        LOG.warn(
                "Single sign-on failed: {}",
                Words.oneLine(NestedExceptionUtils.getMostSpecificCause(failure).toString()));
        response.sendRedirect(request.getContextPath() + "/login?failed=provider");
    }

    private void begin(OidcUser user, HttpServletRequest request, HttpServletResponse response) {
        OAuth2AuthorizedClient client = (OAuth2AuthorizedClient) requireNonNull(request.getAttribute(GRANT));
        Caller caller = accounts.signIn(user, provider.groups(user.getIdToken(), client.getAccessToken()));
        new HttpSessionSecurityContextRepository()
                .saveContext(new SecurityContextImpl(caller.authenticated()), request, response);
        OAuth2RefreshToken refreshToken = client.getRefreshToken();
        request.getSession()
                .setAttribute(
                        GRANT,
                        new Grant(
                                caller.name(),
                                refreshToken,
                                refreshToken == null
                                        ? requireNonNull(user.getExpiresAt())
                                        : Instant.now().plus(settings.recheck())));
    }

    /** Asks the provider again when that is due. A provider that cannot be reached vouches for nobody. */
    boolean isStillGood(Caller caller, HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        if (session == null
                || !(session.getAttribute(GRANT) instanceof Grant grant)
                || !grant.user().equals(caller.name())
                || Instant.now().isBefore(grant.goodUntil())) {
            return true;
        }
        OAuth2RefreshToken token = grant.refreshToken();
        if (token == null) {
            return false;
        }
        Renewals.Turn turn = renewals.claim(Sha256.of(token.getTokenValue(), grant.goodUntil()));
        if (turn == Renewals.Turn.TAKEN) {
            return true;
        }
        Optional<OidcProvider.Renewed> renewed = turn == Renewals.Turn.LOST
                ? Optional.empty()
                : renew(grant.user(), token).filter(now -> accounts.renew(caller.name(), now));
        // The session stays, since other requests are using it. A grant that has run out keeps it signed out.
        session.setAttribute(
                GRANT,
                renewed.map(now -> new Grant(
                                caller.name(), now.refreshToken(), Instant.now().plus(settings.recheck())))
                        .orElse(new Grant(caller.name(), null, Instant.EPOCH)));
        return renewed.isPresent();
    }

    private Optional<OidcProvider.Renewed> renew(String user, OAuth2RefreshToken token) {
        try {
            return Optional.of(provider.renew(token));
        } catch (RuntimeException refused) {
            LOG.info(
                    "The provider did not renew the sign-in of {}: {}",
                    user,
                    NestedExceptionUtils.getMostSpecificCause(refused).toString());
            return Optional.empty();
        }
    }

    /** Keeps it only for {@link #begin}. The usual repository would store the client's secret in each session. */
    @Override
    public void saveAuthorizedClient(
            OAuth2AuthorizedClient client,
            Authentication principal,
            HttpServletRequest request,
            HttpServletResponse response) {
        request.setAttribute(GRANT, client);
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The interface's own signature.
    public <T extends OAuth2AuthorizedClient> @Nullable T loadAuthorizedClient(
            String registration, Authentication principal, HttpServletRequest request) {
        return null;
    }

    @Override
    public void removeAuthorizedClient(
            String registration, Authentication principal, HttpServletRequest request, HttpServletResponse response) {}
}
