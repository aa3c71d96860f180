package dev.tripcount.web;

import dev.tripcount.profile.text.Words;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.PathContainer;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Keeps pages on other sites from reading or changing anything here, and confines our own pages. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 10)
class BrowserGuard extends OncePerRequestFilter {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; img-src 'self' data:; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'; style-src 'self'";

    /** Names that no other site can point at this machine, as DNS rebinding would. */
    private static final Pattern UNBINDABLE =
            Pattern.compile("localhost|.+\\.localhost|\\d+(\\.\\d+){3}|\\[[0-9a-f:.]+]");

    private static final PathPattern BADGE = PathPatternParser.defaultInstance.parse(Requests.BADGE);

    private final List<String> allowedHosts;

    private final ErrorWriter errorWriter;

    BrowserGuard(@Value("${tripcount.allowed-hosts:}") List<String> allowedHosts, ErrorWriter errorWriter) {
        this.allowedHosts = allowedHosts;
        this.errorWriter = errorWriter;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Requests.noteStart(request);
        // Swagger UI styles its elements inline.
        boolean apiDocs = Requests.path(request).startsWith("/api/swagger-ui/");
        response.setHeader("Content-Security-Policy", apiDocs ? POLICY + " 'unsafe-inline'" : POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "same-origin");
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
        String host = request.getServerName().toLowerCase(Locale.ROOT);
        if (!UNBINDABLE.matcher(host).matches()
                && allowedHosts.stream().noneMatch(allowed -> allowed.equals("*") || allowed.equalsIgnoreCase(host))) {
            errorWriter.send(
                    response,
                    HttpStatus.FORBIDDEN,
                    "This server does not answer to the host name " + Words.quoted(host)
                            + ". Use localhost, or list the name in tripcount.allowed-hosts.");
        } else if (isFromAnotherSite(request) && !isBadgeImage(request)) {
            errorWriter.send(
                    response,
                    HttpStatus.FORBIDDEN,
                    "The request came from a page of another origin. Use this server's"
                            + " own pages, or a client that is not a browser.");
        } else {
            chain.doFilter(request, response);
        }
    }

    /** Unless the route lifts the resource policy, a browser still keeps the image from the other site. */
    private static boolean isBadgeImage(HttpServletRequest request) {
        return "image".equals(request.getHeader("Sec-Fetch-Dest"))
                && BADGE.matches(PathContainer.parsePath(Requests.path(request)));
    }

    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null) {
            return !origin.equalsIgnoreCase(ServletUriComponentsBuilder.fromContextPath(request)
                    .replacePath(null)
                    .toUriString());
        }
        String site = request.getHeader("Sec-Fetch-Site");
        boolean followsLink =
                request.getMethod().equals("GET") && "navigate".equals(request.getHeader("Sec-Fetch-Mode"));
        return ("cross-site".equals(site) || "same-site".equals(site)) && !followsLink;
    }
}
