package dev.tripcount.review.commit;

import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Labels;
import dev.tripcount.run.Run;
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
    private static final int MOST_NAMED = 3;
    private static final int LONGEST_NAME = 60;

    static final Comparator<Series> BY_NAME =
            Comparator.comparing(Series::title).thenComparing(Series::id);

    static Series of(Run run) {
        return new Series(
                run.series(),
                run.labels().workload(),
                run.labels().environment(),
                run.measure().metric(),
                run.measure().format());
    }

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
        String rest = Stream.concat(Stream.of(environment), Stream.ofNullable(metric))
                .filter(label -> !label.equals(Labels.DEFAULT))
                .collect(Collectors.joining(", "));
        return rest.isEmpty() ? workload : workload + " (" + rest + ")";
    }
}
