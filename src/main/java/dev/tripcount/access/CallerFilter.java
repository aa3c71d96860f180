package dev.tripcount.access;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/** Signs in the bearer of a token, and signs out a session whose user has been deleted, has a new password, or has lost the provider's word. */
final class CallerFilter extends OncePerRequestFilter {
    private static final String BEARER = "Bearer ";

    private final Tokens tokens;
    private final Accounts accounts;

    private final OidcSessions oidc;

    CallerFilter(Tokens tokens, Accounts accounts, OidcSessions oidc) {
        this.oidc = oidc;
        this.tokens = tokens;
        this.accounts = accounts;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        Optional<Caller> caller = StringUtils.startsWithIgnoreCase(header, BEARER)
                ? tokens.bearerOf(header.substring(BEARER.length()).strip())
                : Caller.current()
                        .filter(person -> accounts.stamp(person.name())
                                .filter(person.stamp()::equals)
                                .isPresent())
                        .filter(person -> oidc.isStillGood(person, request));
        // A new context, since the one that is there may be the session's own.
        SecurityContextHolder.setContext(new SecurityContextImpl());
        caller.ifPresent(known -> SecurityContextHolder.getContext().setAuthentication(known.authenticated()));
        chain.doFilter(request, response);
    }
}
