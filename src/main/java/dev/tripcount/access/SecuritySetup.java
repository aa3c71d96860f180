package dev.tripcount.access;

import dev.tripcount.web.ErrorWriter;
import dev.tripcount.web.Links;
import dev.tripcount.web.Requests;
import dev.tripcount.web.StartRefused;
import dev.tripcount.web.form.RefusedForm;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.LoginUrlAuthenticationEntryPoint;
import org.springframework.security.web.authentication.www.BasicAuthenticationFilter;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.session.config.SessionRepositoryCustomizer;
import org.springframework.session.jdbc.JdbcIndexedSessionRepository;
import org.springframework.session.jdbc.config.annotation.web.http.EnableJdbcHttpSession;
import org.springframework.util.StringUtils;

@Configuration(proxyBeanMethods = false)
class SecuritySetup {
    private static final String[] PUBLIC = {
        "/login",
        "/error",
        "/actuator/health/**",
        "/css/**",
        "/js/**",
        "/webjars/**",
        "/logo.svg",
        "/tripcount.sh",
        "/tripcount-agent.jar",
        "/tripcount.py",
        "/tripcount.cjs",
        "/tripcount-go.sh",
        Requests.BADGE
    };

    private static final Pattern OPEN_TO_VISITORS =
            Pattern.compile("/|(?:" + Requests.API + ")?/(?:projects|runs|compare)(?:/.*)?");

    @Bean
    SecurityFilterChain filters(
            HttpSecurity http,
            Environment settings,
            Tokens tokens,
            Accounts accounts,
            OidcSessions oidc,
            CallerPermissions permissions,
            ErrorWriter errorWriter) {
        if (!SignIn.isOn(settings)) {
            if (!settings.getProperty("tripcount.oidc.issuer", "").isEmpty()) {
                throw new StartRefused(
                        "Single sign-on is set up, but sign-in is off.",
                        "Set tripcount.admin-password too: the admin gives groups their roles.");
            }
            // There is no session to forge a request in; BrowserGuard turns other sites away.
            return http.csrf(AbstractHttpConfigurer::disable)
                    .logout(AbstractHttpConfigurer::disable)
                    .build();
        }
        AuthenticationEntryPoint unauthorised = (request, response, failure) -> {
            boolean locked = failure instanceof LockedException;
            response.setHeader(
                    locked ? HttpHeaders.RETRY_AFTER : HttpHeaders.WWW_AUTHENTICATE, locked ? "60" : "Bearer");
            errorWriter.send(
                    response,
                    locked ? HttpStatus.TOO_MANY_REQUESTS : HttpStatus.UNAUTHORIZED,
                    locked
                            ? String.valueOf(failure.getMessage())
                            : "This server needs sign-in, and the request has no valid credentials. Send Authorization: Bearer with a project's token.");
        };
        AuthenticationEntryPoint loginPage = new LoginUrlAuthenticationEntryPoint("/login");
        HttpSessionRequestCache wantedPage = WantedPage.cache();
        oidc.configure(http, wantedPage);
        // ProjectBoundary then holds a visitor to the public projects.
        RequestMatcher visit = request -> request.getMethod().matches("GET|HEAD")
                && request.getHeader(HttpHeaders.AUTHORIZATION) == null
                && Caller.current().isEmpty()
                && OPEN_TO_VISITORS.matcher(Requests.path(request)).matches()
                && permissions.anyProjectIsPublic();
        return http.authorizeHttpRequests(routes -> routes.requestMatchers(PUBLIC)
                        .permitAll()
                        .requestMatchers(visit)
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .formLogin(form -> form.loginPage("/login").failureHandler(SecuritySetup::refusePassword))
                .logout(logout -> logout.logoutSuccessUrl("/login"))
                .httpBasic(basic -> basic.authenticationEntryPoint(unauthorised))
                .addFilterAfter(new CallerFilter(tokens, accounts, oidc), BasicAuthenticationFilter.class)
                .csrf(csrf -> csrf.ignoringRequestMatchers(SecuritySetup::needsNoCsrfToken))
                .requestCache(cache -> cache.requestCache(wantedPage))
                .exceptionHandling(errors -> errors.authenticationEntryPoint(
                                (request, response, failure) -> (isForPrograms(request) ? unauthorised : loginPage)
                                        .commence(request, response, failure))
                        .accessDeniedHandler((request, response, failure) -> {
                            if (isForPrograms(request)) {
                                errorWriter.send(
                                        response,
                                        HttpStatus.FORBIDDEN,
                                        "The CSRF token is missing or has expired. Load the page again. In the API explorer, press Authorize.");
                            } else {
                                response.sendRedirect(request.getContextPath()
                                        + Links.path(
                                                "/login",
                                                "after",
                                                "expiry",
                                                "next",
                                                Requests.referringPage(request).orElse(null)));
                            }
                        }))
                .build();
    }

    private static void refusePassword(
            HttpServletRequest request, HttpServletResponse response, AuthenticationException failure)
            throws IOException {
        RefusedForm.leave(
                request,
                "/login",
                "/login",
                "password",
                failure instanceof LockedException
                        ? String.valueOf(failure.getMessage())
                        : "The name or the password is wrong.");
        response.sendRedirect(request.getContextPath() + "/login");
    }

    private static boolean isForPrograms(HttpServletRequest request) {
        return Requests.path(request).startsWith(Requests.API)
                || Requests.path(request).equals(Requests.MCP)
                || Requests.path(request).startsWith("/actuator");
    }

    /**
     * A token replaces the session, and a call to the API without a session has nothing to forge. The API explorer has a
     * session and no token, but no page can set the header by which a browser says that a request is from our own.
     */
    private static boolean needsNoCsrfToken(HttpServletRequest request) {
        return StringUtils.startsWithIgnoreCase(request.getHeader(HttpHeaders.AUTHORIZATION), "Bearer ")
                || (isForPrograms(request)
                        && (request.getRequestedSessionId() == null
                                || "same-origin".equals(request.getHeader("Sec-Fetch-Site"))));
    }

    /** Replicas share nothing but the database, so there it holds the sessions too. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnExpression("'${spring.datasource.url}'.startsWith('jdbc:postgresql:')")
    @EnableJdbcHttpSession
    static class SharedSessions {
        @Bean
        SessionRepositoryCustomizer<JdbcIndexedSessionRepository> timeout(Environment settings) {
            Duration timeout = DurationStyle.detectAndParse(
                    settings.getRequiredProperty("server.servlet.session.timeout"), ChronoUnit.SECONDS);
            return sessions -> sessions.setDefaultMaxInactiveInterval(timeout);
        }
    }
}
