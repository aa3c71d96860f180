package dev.tripcount.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.util.UriUtils;

/** Builds links to this server's pages, with every value encoded. */
public final class Links {
    private Links() {}

    /** A link for a page of the present request. Parameters are names and values in turn; a null value is left out. */
    public static String to(String path, @Nullable Object... parameters) {
        ServletRequestAttributes current = (ServletRequestAttributes) RequestContextHolder.currentRequestAttributes();
        return current.getRequest().getContextPath() + path(path, parameters);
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

    public static String functionPath(String runId, String key) {
        return path("/runs/" + runId + "/function", "function", ShortAddress.of(key));
    }
}
