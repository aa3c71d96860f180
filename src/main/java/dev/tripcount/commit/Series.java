package dev.tripcount.commit;

import dev.tripcount.profile.text.MetricNames;
import dev.tripcount.profile.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workload, in one environment, measured in one way. */
public record Series(
        String id,
        String workload,
        String environment,
        @Nullable String metric,
        String format) {
    /** The workload, or the environment, of an upload that names none. */
    public static final String DEFAULT = "default";

    private static final int MOST_NAMED = 3;
    private static final int LONGEST_NAME = 60;

    public static final Comparator<Series> BY_NAME =
            Comparator.comparing(Series::title).thenComparing(Series::id);

    /** Such as "load, parse, print and 2 more". */
    public static String names(List<Series> all) {
        return names(all, Series::title);
    }

    public static String names(List<Series> all, Function<Series, String> title) {
        String named = all.stream()
                .limit(MOST_NAMED)
                .map(series -> Words.shortened(title.apply(series), LONGEST_NAME))
                .collect(Collectors.joining(", "));
        return all.size() > MOST_NAMED ? named + " and " + (all.size() - MOST_NAMED) + " more" : named;
    }

    /** Such as "parse" or "parse (arm64, cpu)". */
    public String title() {
        String rest = Stream.concat(
                        Stream.of(environment), Stream.ofNullable(metric).map(MetricNames::inWords))
                .filter(label -> !label.equals(DEFAULT))
                .collect(Collectors.joining(", "));
        return rest.isEmpty() ? workload : workload + " (" + rest + ")";
    }
}
