package dev.tripcount.web;

import dev.tripcount.profile.text.Words;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

public final class Requests {
    public static final String API = "/api/v1";
    public static final String MCP = "/mcp";
    /** The one route that other sites may show, and that may need no sign-in. It decides both for itself. */
    public static final String BADGE = API + "/projects/{project}/badge.svg";

    private static final String STARTED = Requests.class.getName() + ".started";

    private Requests() {}

    /** The path within the application. */
    public static String path(HttpServletRequest request) {
        return request.getRequestURI().substring(request.getContextPath().length());
    }

    public static boolean isApi(HttpServletRequest request) {
        return path(request).startsWith("/api/") || path(request).equals(MCP);
    }

    /** This server as the caller sees it, with no final slash. */
    public static String baseUrl() {
        return ServletUriComponentsBuilder.fromCurrentContextPath().toUriString();
    }

    /** The path and query of the page that a request came from, if that is one of ours. */
    public static Optional<String> referringPage(HttpServletRequest request) {
        String base = ServletUriComponentsBuilder.fromContextPath(request).toUriString();
        return Optional.ofNullable(request.getHeader(HttpHeaders.REFERER))
                .filter(address -> address.startsWith(base + "/"))
                .map(address -> address.substring(base.length()));
    }

    /** The constant of an enum that a parameter names, in any case, and with hyphens or underscores. */
    public static <E extends Enum<E>> E choice(Class<E> type, String parameter, String value) {
        return choice(type, parameter, value, Words::id);
    }

    /** @param spelling how a refusal lists each choice */
    public static <E extends Enum<E>> E choice(
            Class<E> type, String parameter, String value, Function<E, String> spelling) {
        List<E> constants = List.of(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> constant.name().equalsIgnoreCase(value.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("The parameter " + parameter + " cannot be " + Words.quoted(value)
                        + ". Use one of: " + constants.stream().map(spelling).collect(Collectors.joining(", ")) + "."));
    }

    static void noteStart(HttpServletRequest request) {
        request.setAttribute(STARTED, Instant.now());
    }

    /** When the present request began to arrive. Empty outside one. */
    public static Optional<Instant> started() {
        return Optional.ofNullable(RequestContextHolder.getRequestAttributes())
                .map(request -> (Instant) request.getAttribute(STARTED, RequestAttributes.SCOPE_REQUEST));
    }
}
