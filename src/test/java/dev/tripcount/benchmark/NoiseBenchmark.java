package dev.tripcount.benchmark;

import dev.tripcount.profile.text.Words;
import dev.tripcount.support.RecordedSeries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How often the rule is wrong on real sampled series: the recorded ones, unless the folder holds others. */
final class NoiseBenchmark {
    private NoiseBenchmark() {}

    static void run(Path folder) throws IOException {
        List<RecordedSeries> given = RecordedSeries.in(folder);
        List<RecordedSeries> all = given.isEmpty() ? RecordedSeries.in(RecordedSeries.RECORDED) : given;
        Timing.heading(
                "series",
                "samples a run",
                "unchanged runs that fail",
                "as three repeats",
                "slowdowns named",
                "of 7% or more",
                "from six repeats",
                "smallest visible",
                "of that size, found");
        for (RecordedSeries series : all) {
            var slowdowns = series.slowdowns();
            Timing.row(
                    series.name(),
                    Words.count(Math.round(series.unchanged().stream()
                            .mapToDouble(run -> run.runTotals().samples())
                            .average()
                            .orElseThrow())),
                    series.falseAlarms() + " of " + (series.unchanged().size() - 1),
                    tally(series.pooledAlarms()),
                    tally(series.named(0)),
                    tally(series.named(0.07)),
                    tally(series.namedFromAllRuns()),
                    Words.percent(slowdowns.stream()
                            .mapToDouble(it -> it.getValue().smallestVisible())
                            .average()
                            .orElse(1)),
                    tally(series.promises()));
        }
    }

    private static String tally(List<Boolean> trials) {
        return trials.stream().filter(happened -> happened).count() + " of " + trials.size();
    }
}
