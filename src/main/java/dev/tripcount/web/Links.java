package dev.tripcount.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.SourceLine;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.util.UriUtils;

/** Builds links to this server's pages, with every value encoded. */
public final class Links {
    private static final Pattern RUN_PAGE = Pattern.compile("(?:" + Requests.API + ")?/runs/|/compare");

    /** A longer source file is shown in parts. */
    public static final int LINES_ON_A_PAGE = 20_000;

    private static final List<String> KEPT = List.of("metric", "test", "only");
    private static final List<String> FILTERS = List.of("group", "focus", "hide", "fold");
    private static final Pattern FILTERED_PAGE =
            Pattern.compile("/runs/[^/]+/(?:functions?|paths|tree|sandwich|graph)(?:[?#]|$)");

    private Links() {}

    /** A link for a page of the present request. Parameters are names and values in turn; a null value is left out. */
    public static String to(String path, @Nullable Object... parameters) {
        ServletRequestAttributes current = (ServletRequestAttributes) RequestContextHolder.currentRequestAttributes();
        return keepingMetric(current.getRequest().getContextPath() + path(path, parameters));
    }

    /** From a page of a run, or of two, a link to another such page stays in the metric, the test or label, and the filters that are being shown. */
    static String keepingMetric(String link) {
        HttpServletRequest request =
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
        String kept = link;
        for (String name : FILTERED_PAGE.matcher(link).find()
                ? Stream.concat(KEPT.stream(), FILTERS.stream()).toList()
                : KEPT) {
            // The query is looked at first, since asking for a parameter would consume an upload's body.
            boolean given = requireNonNullElse(request.getQueryString(), "").contains(name + "=")
                    && RUN_PAGE.matcher(Requests.path(request)).lookingAt();
            String value = given ? request.getParameter(name) : null;
            if (value != null
                    && !value.isEmpty()
                    && link.startsWith(request.getContextPath())
                    && RUN_PAGE.matcher(link.substring(request.getContextPath().length()))
                            .lookingAt()
                    && !link.contains("?" + name + "=")
                    && !link.contains("&" + name + "=")) {
                int end = kept.indexOf('#') < 0 ? kept.length() : kept.indexOf('#');
                kept = kept.substring(0, end) + (kept.contains("?") ? "&" : "?") + name + "=" + encode(value)
                        + kept.substring(end);
            }
        }
        return kept;
    }

    /** The same without the server's path prefix, for a redirect or to follow a base URL. */
    public static String path(String path, @Nullable Object... parameters) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < parameters.length; i += 2) {
            Object value = parameters[i + 1];
            if (value != null) {
                query.add(encode(String.valueOf(parameters[i])) + "=" + encode(value.toString()));
            }
        }
        return path + query;
    }

    private static String encode(String text) {
        return UriUtils.encode(text, UTF_8);
    }

    public static String function(String runId, String key) {
        return to(functionPath(runId, key));
    }

    /** One of a run's lists, on the page that holds a function or a location, with its row marked. */
    public static String row(String runId, String list, String key) {
        return to("/runs/" + runId + "/" + list, "at", ShortAddress.of(key)) + "#marked";
    }

    /** Where a site is best seen: on its line, or failing that in its own row of its section's list. */
    public static String site(String runId, String list, Location site) {
        return Objects.requireNonNullElse(place(runId, site), row(runId, list, site.spelling()));
    }

    /** The page of a source file, which may be named by its path or as the profile names it. Line 0 is its top. */
    public static String line(String runId, String file, int line) {
        return to(linePath(runId, file, line));
    }

    /** Null if its file is unknown. A function whose first line is unknown leads to its heaviest. */
    public static @Nullable String place(String runId, Location place) {
        SourceLine source = place.source();
        if (source == null || source.line() > 0) {
            return source == null ? null : line(runId, source.file(), source.line());
        }
        return to("/runs/" + runId + "/source", "function", ShortAddress.of(String.valueOf(place.functionKey())));
    }

    public static String linePath(String runId, String file, int line) {
        return path("/runs/" + runId + "/source", "path", file, "line", line > LINES_ON_A_PAGE ? line : null)
                + (line == 0 ? "" : "#L" + line);
    }

    public static String functionPath(String runId, String key) {
        return path("/runs/" + runId + "/function", "function", ShortAddress.of(key));
    }
}
