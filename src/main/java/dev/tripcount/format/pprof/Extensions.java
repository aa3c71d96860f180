package dev.tripcount.format.pprof;

import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** How an export holds what pprof has no field for, in ways that other tools pass over. */
final class Extensions {
    /** A field of a function: the string that tells it from others of its name and file. */
    static final int VARIANT_FIELD = 1_000;

    /** A field of a function: the program or library that it is in, where that is part of its key. */
    static final int OBJECT_FIELD = 1_001;

    /** A sample type. Each function's calls are a sample of that one frame, with no weight. */
    static final String CALLS = "call_count";

    private static final String WARNING = "Tripcount warning: ";
    private static final String RATE = "Tripcount sampling rate: ";

    private Extensions() {}

    static List<String> comments(long samplingRate, List<String> warnings) {
        return Stream.concat(
                        samplingRate == 1 ? Stream.empty() : Stream.of(RATE + samplingRate),
                        warnings.stream().map(warning -> WARNING + warning))
                .toList();
    }

    static long samplingRate(List<String> comments) {
        return after(RATE, comments)
                .filter(rate -> rate.matches("[1-9]\\d{0,9}"))
                .mapToLong(Long::parseLong)
                .filter(rate -> rate <= Integer.MAX_VALUE)
                .findFirst()
                .orElse(1);
    }

    static Stream<String> warnings(List<String> comments) {
        return after(WARNING, comments).map(warning -> Words.shortened(warning, 1_000));
    }

    private static Stream<String> after(String prefix, List<String> comments) {
        return comments.stream()
                .filter(comment -> comment.startsWith(prefix))
                .map(comment -> comment.substring(prefix.length()));
    }
}
