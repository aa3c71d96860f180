package dev.tripcount.production;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.tripcount.profile.Section;
import dev.tripcount.run.RunIndex;
import dev.tripcount.run.store.Sections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * A project's JVM packages, as the agent saw them in its tests. The agent knows where each class was loaded from, whereas a
 * sampled stack does not tell the project's code from that of a server or driver that calls it.
 */
@Component
class TestedPackages {

    private static final int MOST_RUNS = 10;
    private static final int MOST_KEPT = 500;
    private static final Pattern PACKAGE = Pattern.compile("^(?:[a-z_]\\w*+\\.){1,50}(?=[A-Z])");

    private final RunIndex index;
    private final LoadingCache<String, List<String>> byRun;

    TestedPackages(RunIndex index, Sections sections) {
        this.index = index;
        this.byRun = Caffeine.newBuilder().maximumSize(MOST_KEPT).build(run -> read(sections, run));
    }

    /** As patterns of {@code own_code}, with dots and with slashes, since profilers write either. */
    List<String> patterns(String project) {
        List<String> packages = index.countedIn(project, "bytecodes", MOST_RUNS).stream()
                .flatMap(run -> byRun.get(run).stream())
                .distinct()
                .sorted()
                .toList();
        return packages.stream()
                .filter(inner -> packages.stream().noneMatch(outer -> !inner.equals(outer) && inner.startsWith(outer)))
                .flatMap(name -> Stream.of(name + "*", name.replace('.', '/') + "*"))
                .toList();
    }

    /** A run without tests may have counted libraries as the project's. */
    private static List<String> read(Sections sections, String run) {
        if (!sections.hasTests(run)) {
            return List.of();
        }
        return sections.only(run, Section.FUNCTIONS).stream()
                .flatMap(profile -> profile.functions().stream())
                .flatMap(function -> PACKAGE.matcher(function.name()).results())
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
