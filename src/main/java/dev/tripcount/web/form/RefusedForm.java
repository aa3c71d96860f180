package dev.tripcount.web.form;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A form that was sent and refused.
 *
 * @param action the path that it was sent to, within the application
 * @param typed by field, without any secret
 * @param field the one that is wrong, if any one is
 */
public record RefusedForm(
        String action,
        Map<String, List<String>> typed,
        @Nullable String field,
        String message) implements Serializable {

    static final String ATTRIBUTE = "refusedForm";

    private static final Set<String> SECRETS = Set.of("password", "current", "token", "_csrf");
    private static final int MOST_VALUES = 200;
    private static final int LONGEST_VALUE = 10_000;

    /**
     * Leaves a request's form for the page that it is on.
     *
     * @param field null if the message starts with its name in the API, or is about no one field
     */
    public static void leave(
            HttpServletRequest request, String action, String page, @Nullable String field, String message) {
        Map<String, List<String>> typed = request.getParameterMap().entrySet().stream()
                .filter(parameter -> !SECRETS.contains(parameter.getKey()))
                .limit(MOST_VALUES)
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        parameter -> Arrays.stream(parameter.getValue())
                                .limit(MOST_VALUES)
                                .map(value -> value.substring(0, Math.min(value.length(), LONGEST_VALUE)))
                                .toList()));
        String firstWord = message.split(" ", 2)[0];
        Optional<String> leading = named(request, firstWord).filter(name -> firstWord.matches("[a-z_]+"));
        NextPage.give(
                request.getSession(),
                page,
                ATTRIBUTE,
                new RefusedForm(
                        action,
                        typed,
                        leading.or(() -> named(request, requireNonNullElse(field, "")))
                                .orElse(null),
                        leading.isPresent() ? "This" + message.substring(firstWord.length()) : message));
    }

    /** The API's expires_at is a form's expiresAt. */
    private static Optional<String> named(HttpServletRequest request, String field) {
        return request.getParameterMap().keySet().stream()
                .filter(name -> name.equals(field) || name.equalsIgnoreCase(field.replace("_", "")))
                .findFirst();
    }
}
