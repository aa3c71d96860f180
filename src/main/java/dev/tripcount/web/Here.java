package dev.tripcount.web;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.location.Location;
import jakarta.servlet.http.HttpServletRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The address of the page being shown, which holds its state. Templates know it as {@code here}. */
public final class Here {
    private final String path;
    private final Map<String, @Nullable String> parameters = new LinkedHashMap<>();

    Here(HttpServletRequest request) {
        path = Requests.path(request);
        if (request.getMethod().equals("GET")) {
            request.getParameterMap()
                    .forEach((name, values) -> parameters.put(name, values[0].isEmpty() ? null : values[0]));
        }
    }

    /** Within the application. */
    public String address() {
        return Links.path(
                path,
                parameters.entrySet().stream()
                        .flatMap(it -> Stream.of(it.getKey(), it.getValue()))
                        .toArray());
    }

    public @Nullable String get(String name) {
        return parameters.get(name);
    }

    /** This address with some parameters changed (names and values in turn; null removes one), on its first page. */
    public String with(@Nullable Object... changes) {
        Map<String, @Nullable Object> changed = new LinkedHashMap<>(parameters);
        changed.remove("page");
        for (int i = 0; i < changes.length; i += 2) {
            changed.put(String.valueOf(changes[i]), changes[i + 1]);
        }
        return Links.to(
                path,
                changed.entrySet().stream()
                        .flatMap(it -> Stream.of(it.getKey(), it.getValue()))
                        .toArray());
    }

    /** The parameters that a form must carry along as hidden fields, given those that it sets itself. */
    public Map<String, String> others(String... own) {
        Map<String, String> others = new LinkedHashMap<>();
        parameters.forEach((name, value) -> {
            if (value != null && !name.equals("page") && !List.of(own).contains(name)) {
                others.put(name, value);
            }
        });
        return others;
    }

    /** A column's aria-sort value; null unless the list is sorted by it. */
    public @Nullable String sorting(String field, boolean text) {
        if (!field.equals(get("sort"))) {
            return null;
        }
        return requireNonNullElse(get("order"), text ? "asc" : "desc").equals("asc") ? "ascending" : "descending";
    }

    public String sortedBy(String field, boolean text) {
        String sorting = sorting(field, text);
        boolean ascending = sorting == null ? text : sorting.equals("descending");
        return with("sort", field, "order", ascending ? "asc" : "desc");
    }

    public String function(String runId, String key) {
        return Links.function(runId, key);
    }

    /** The line of a place; for a function that has none, its heaviest. Null if its file is unknown. */
    public @Nullable String line(String runId, @Nullable Location place) {
        return place == null ? null : Links.place(runId, place);
    }

    public String line(String runId, String file, int line) {
        return Links.line(runId, file, line);
    }

    /**
     * The same page of a run in another metric, without the state that only this one has.
     *
     * @param function the key of the one that the page has picked by itself
     */
    public String inMetric(String runId, String metric, @Nullable String function) {
        String page = path.replaceFirst("^/runs/[^/]+", "")
                .replaceFirst("/(?:trend|call-sites)$", "/function")
                .replace("/site-trend", "");
        return Links.to(
                "/runs/" + runId + page,
                "metric",
                metric,
                "function",
                function != null ? ShortAddress.of(function) : page.equals("/function") ? get("function") : null,
                "path",
                get("path"),
                "q",
                get("q"),
                "find",
                get("find"),
                "view",
                get("view"));
    }

    /** For a function or a location in a link. */
    public String shortAddress(String key) {
        return ShortAddress.of(key);
    }

    public String base() {
        return Requests.baseUrl();
    }
}
