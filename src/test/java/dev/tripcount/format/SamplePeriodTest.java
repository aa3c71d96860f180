package dev.tripcount.format;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.rule.RunTotals;
import dev.tripcount.support.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplePeriodTest {
    private static Profile stacks(String weights) {
        String[] each = weights.split(" ");
        return Fixtures.read(IntStream.range(0, each.length)
                .mapToObj(i -> "main;f" + i + " " + each[i] + "\n")
                .collect(Collectors.joining()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7 3 1                               | SAMPLED  | 11
            4 2 2 6                             | SAMPLED  | 14
            300 100 2000                        | SAMPLED  | 2400
            10101010 30303030 70707070          | SAMPLED  | 11
            10 10 10 20 20 30 50 70 120 400     | SAMPLED  | 74
            1 12 2510443 7733190 98122301       | MEASURED | -1
            1.5 20.25                           | MEASURED | -1
            """)
    void collapsedWeightsAreCountsOnlyWhereTheyCanBe(String weights, Accuracy accuracy, long samples) {
        Profile profile = stacks(weights);
        assertThat(profile.measure().accuracy()).isEqualTo(accuracy);
        assertThat(profile.header().totalSamples()).isEqualTo(samples);
        assertThat(profile.measure().describe()).isEqualTo("collapsed in samples");
    }

    @Test
    void theRuleGetsTheSamples() {
        Profile profile = stacks("5000000 3000000");
        RunTotals now =
                RunTotals.of(profile.measure(), 8_000_000, profile.header().totalSamples(), null);
        assertThat(now.samples()).isEqualTo(8);
    }

    @Test
    void aPartWithoutANumberOfSamplesLeavesTheSumWithout() {
        Profile sum = Merge.of(List.of(stacks("5000000 3000000"), stacks("2510443 7733190")));
        assertThat(sum.measure().accuracy()).isEqualTo(Accuracy.MEASURED);
        assertThat(sum.header().totalSamples()).isEqualTo(UNKNOWN);
    }

    @Test
    void pprofsMillisecondsAreSamplesOfTen() throws IOException {
        Profile profile =
                Fixtures.read(Files.readAllBytes(Path.of("src/test/resources/pairs/pprof-ms-base.callgrind")));
        assertThat(profile.measure().accuracy()).isEqualTo(Accuracy.SAMPLED);
        assertThat(profile.measure().unit()).isEqualTo("cpu(ms)");
        assertThat(profile.header().totalSamples() * 10)
                .isEqualTo(Fixtures.analysed(profile).ranking().total());
    }

    @ParameterizedTest
    @CsvSource({
        "Ir, EXACT",
        "Memory_(bytes), EXACT",
        "cpu(s), MEASURED",
        "delay(us), MEASURED",
        "alloc_space(kB), MEASURED",
        "samples(count), SAMPLED",
        "Hits, SAMPLED"
    })
    void anEventsNameSaysHowFarToTrustIt(String event, Accuracy accuracy) {
        Profile profile = Fixtures.read("positions: line\nevents: " + event + "\n\nfl=a.go\nfn=f\n1 7\n2 3\n");
        assertThat(profile.measure().accuracy()).isEqualTo(accuracy);
    }
}
