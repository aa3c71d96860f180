package dev.tripcount.access;

import dev.tripcount.web.Requests;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.springframework.security.web.savedrequest.SimpleSavedRequest;

/** The page that someone is taken to once they have signed in. */
final class WantedPage {

    private static final String ATTRIBUTE = "tripcount.wanted";

    private WantedPage() {}

    /** Keeps a page that was refused, but not what a page's scripts or images asked for. */
    @SuppressWarnings("NullAway") // Null is the documented way to keep ?continue out of the address.
    static HttpSessionRequestCache cache() {
        HttpSessionRequestCache cache = new HttpSessionRequestCache() {
            /** The browser asks for the page itself, so there is no request to replay. */
            @Override
            public @Nullable HttpServletRequest getMatchingRequest(
                    HttpServletRequest request, HttpServletResponse response) {
                return null;
            }
        };
        cache.setSessionAttrName(ATTRIBUTE);
        cache.setMatchingRequestParameterName(null);
        // Over plain HTTP a browser sends no Sec-Fetch-Mode.
        cache.setRequestMatcher(request -> request.getMethod().equals("GET")
                && String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).startsWith(MediaType.TEXT_HTML_VALUE));
        return cache;
    }

    /** @param page a path and query within the application, so that no link can lead to another site */
    static void remember(HttpServletRequest request, String page) {
        if (page.matches("/\\p{Graph}*") && !page.startsWith("/login")) {
            request.getSession().setAttribute(ATTRIBUTE, new SimpleSavedRequest(Requests.baseUrl() + page));
        }
    }
}
