package dev.tripcount.run.query;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.filter.Filter;
import dev.tripcount.profile.filter.Grouping;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters that group and filter a run's functions and stacks. */
public record FilterQuery(
        @Parameter(description = "function, file, package or library") @Nullable
        String group,

        @Parameter(
                description =
                        "Keeps the stacks with a frame whose name, file or binary holds this. * is any text, and | means or")
        @Nullable
        String focus,

        @Parameter(description = "Charges such frames to their callers") @Nullable
        String hide,

        @Parameter(description = "library, to charge library code to its caller") @Nullable
        String fold) {
    private static final int LONGEST_PATTERN = 500;

    Filter filter(List<String> ownCode) {
        if (fold != null && !fold.isEmpty() && !fold.equals("library")) {
            throw Problem.badRequest("The parameter fold can only be library, not " + Words.quoted(fold) + ".");
        }
        return new Filter(grouping(), pattern("focus", focus), pattern("hide", hide), "library".equals(fold), ownCode);
    }

    public Grouping grouping() {
        return group == null || group.isEmpty() ? Grouping.FUNCTION : Requests.choice(Grouping.class, "group", group);
    }

    public boolean active() {
        return filter(List.of()).active();
    }

    private static String pattern(String name, @Nullable String given) {
        String pattern = requireNonNullElse(given, "").strip();
        if (pattern.length() > LONGEST_PATTERN) {
            throw Problem.badRequest("The parameter " + name + " is longer than " + LONGEST_PATTERN + " characters.");
        }
        return pattern;
    }
}
