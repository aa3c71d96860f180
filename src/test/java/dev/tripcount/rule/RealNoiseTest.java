package dev.tripcount.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.RecordedSeries;
import dev.tripcount.support.RecordedSeries.Run;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rule on recordings of real programs in Go, Java and Node. docs/reference/regressions.md has the figures. */
class RealNoiseTest {
    private static List<RecordedSeries> quiet;
    private static List<RecordedSeries> busy;
    private static List<RecordedSeries> longer;
    private static List<RecordedSeries> all;

    @BeforeAll
    static void read() throws IOException {
        quiet = RecordedSeries.in(RecordedSeries.QUIET);
        busy = RecordedSeries.in(RecordedSeries.BUSY);
        longer = RecordedSeries.in(RecordedSeries.LONG);
        all = Stream.of(quiet, busy, longer).flatMap(List::stream).toList();
    }

    @Test
    void atMostOneUnchangedRunInAHundredFails() {
        int runs =
                all.stream().mapToInt(series -> series.unchanged().size() - 1).sum();
        assertThat(runs).isGreaterThan(100);
        assertThat(all.stream().mapToLong(RecordedSeries::falseAlarms).sum()).isLessThanOrEqualTo(runs / 100);
    }

    @Test
    void aSlowdownIsNamedOrElseTheCheckSaysThatItCouldNotTell() {
        assertNamed(quiet, 16);
        assertNamed(busy, 15);
        assertNamed(longer, 22);
    }

    private static void assertNamed(List<RecordedSeries> some, int fewest) {
        var slowdowns =
                some.stream().flatMap(series -> series.slowdowns().stream()).toList();
        assertThat(slowdowns)
                .filteredOn(it -> RecordedSeries.names(it.getValue(), it.getKey()))
                .hasSizeGreaterThanOrEqualTo(fewest);
        assertThat(slowdowns)
                .filteredOn(it -> !RecordedSeries.names(it.getValue(), it.getKey()))
                .noneMatch(it ->
                        it.getValue().conclusive() || !it.getValue().findings().isEmpty());
    }

    private static List<Run> unchanged(String name) {
        return quiet.stream()
                .filter(it -> it.name().equals(name))
                .findFirst()
                .orElseThrow()
                .unchanged();
    }

    @Test
    void aRiseInOneRepeatOfThreeIsNoFinding() {
        List<Run> runs = unchanged("go-evolve").stream()
                .map(run -> run.with("novelty", 1))
                .toList();
        List<Run> history = runs.subList(3, runs.size());
        List<Run> one = List.of(runs.get(0).with("novelty", 4), runs.get(1), runs.get(2));
        List<Run> each =
                runs.subList(0, 3).stream().map(run -> run.with("novelty", 2)).toList();
        assertThat(RecordedSeries.judge(history, one, false).findings()).isEmpty();
        assertThat(RecordedSeries.names(RecordedSeries.judge(history, each, false), "novelty"))
                .isTrue();
    }

    @Test
    void aFrameThatIsInlinedInSomeRunsDoesNotMakeEverySlowdownInvisible() {
        List<Run> runs = unchanged("node-flock");
        assertThat(RecordedSeries.judge(runs.subList(5, 25), runs.subList(2, 5), false)
                        .smallestVisible())
                .isLessThan(0.25);
    }

    @Test
    void aSlowdownOfTheSizeThatACheckClaimsToSeeIsFoundFourTimesInFive() {
        List<Boolean> inLonger =
                longer.stream().flatMap(series -> series.promises().stream()).toList();
        assertThat(Collections.frequency(inLonger, true)).isGreaterThanOrEqualTo(inLonger.size() * 4 / 5);
        assertThat(Stream.concat(quiet.stream(), busy.stream())).allSatisfy(series -> {
            List<Boolean> promises = series.promises();
            assertThat(promises.stream().filter(kept -> kept).count())
                    .as(series.name())
                    .isGreaterThanOrEqualTo(promises.size() * 4L / 5);
        });
    }
}
