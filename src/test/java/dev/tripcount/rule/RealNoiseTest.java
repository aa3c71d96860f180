package dev.tripcount.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.RecordedSeries;
import dev.tripcount.support.RecordedSeries.Run;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The least that the rule must do on recordings of real programs in Go, Java and Node. */
class RealNoiseTest {
    private static List<RecordedSeries> all;

    @BeforeAll
    static void read() throws IOException {
        all = RecordedSeries.in(RecordedSeries.RECORDED);
    }

    @Test
    void atMostOneUnchangedRunInAHundredFails() {
        int runs =
                all.stream().mapToInt(series -> series.unchanged().size() - 1).sum();

        assertThat(runs).isGreaterThan(50);
        assertThat(all.stream().mapToLong(RecordedSeries::falseAlarms).sum())
                .isLessThanOrEqualTo(Math.round(runs / 100.0));
    }

    @Test
    void twoSlowdownsInThreeAreNamedAndTheRestAreInconclusive() {
        var slowdowns =
                all.stream().flatMap(series -> series.slowdowns().stream()).toList();

        assertThat(slowdowns)
                .isNotEmpty()
                .filteredOn(it -> RecordedSeries.names(it.getValue(), it.getKey()))
                .hasSizeGreaterThanOrEqualTo(slowdowns.size() * 2 / 3);
        assertThat(slowdowns)
                .filteredOn(it -> !RecordedSeries.names(it.getValue(), it.getKey()))
                .noneMatch(it ->
                        it.getValue().conclusive() || !it.getValue().findings().isEmpty());
    }

    private static List<Run> unchanged(String name) {
        return all.stream()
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
        List<Boolean> promises =
                all.stream().flatMap(series -> series.promises().stream()).toList();

        assertThat(Collections.frequency(promises, true)).isPositive().isGreaterThanOrEqualTo(promises.size() * 4 / 5);
    }
}
