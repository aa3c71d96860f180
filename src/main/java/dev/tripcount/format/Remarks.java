package dev.tripcount.format;

import dev.tripcount.profile.text.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The warnings about one metric of a file, or about all of them. */
final class Remarks {
    static final int MOST = 50;

    private final Set<String> warnings = new LinkedHashSet<>();
    private long leftOut;
    private String firstLeftOut = "";

    void warn(String warning) {
        if (warnings.size() < MOST) {
            warnings.add(warning);
        }
    }

    void leaveOut(String which) {
        firstLeftOut = leftOut++ == 0 ? Words.shortened(which, 200) : firstLeftOut;
    }

    List<String> with(Remarks more) {
        long all = leftOut + more.leftOut;
        String counts = "Left out " + Words.count(all, "negative or wrapped count") + ", such as "
                + (leftOut > 0 ? firstLeftOut : more.firstLeftOut) + ".";
        return Stream.of(all > 0 ? Set.of(counts) : Set.<String>of(), warnings, more.warnings)
                .flatMap(Set::stream)
                .distinct()
                .toList();
    }
}
