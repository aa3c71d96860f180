package dev.tripcount.cli;

import dev.tripcount.review.Check;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.review.measurement.PairCheck;
import dev.tripcount.review.report.CheckJson;
import dev.tripcount.review.report.PlainReport;
import dev.tripcount.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** The check of some files against others, in each metric that both have. */
record LocalReport(Check check, Outcome outcome, Causes causes) {

    static LocalReport of(LocalRuns runs, LocalRuns.Read base, LocalRuns.Read head, List<String> notes) {
        Run was = base.metrics().get(0);
        Run now = head.metrics().get(0);
        if (!was.series().equals(now.series())) {
            runs.view(was)
                    .profile()
                    .header()
                    .requireSameWeight(runs.view(now).profile().header());
            throw new Refusal("These profiles are of different kinds: the base is "
                    + was.measure().describe() + ", and the head is "
                    + now.measure().describe() + ".");
        }
        List<String> said =
                Stream.concat(notes.stream(), head.warnings().stream()).toList();
        List<Run> judged = new ArrayList<>();
        List<Check> checks = new ArrayList<>();
        for (Run after : head.metrics()) {
            base.metrics().stream()
                    .filter(before -> before.series().equals(after.series()))
                    .forEach(before -> {
                        judged.add(after);
                        checks.add(PairCheck.of(before, after, runs, said));
                    });
        }
        return new LocalReport(
                Check.join(judged, checks),
                Outcome.of(SeriesCheck.of(judged, checks)),
                Causes.among(
                        Stream.concat(base.metrics().stream(), judged.stream()).toList(), runs));
    }

    String text() {
        return PlainReport.of(check.verdict(), outcome.headline(check), outcome, causes, Terminal.STYLE, true);
    }

    /** As the API gives a run's check, without links. */
    String json() {
        JsonMapper json = JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .build();
        return CheckJson.of(json, check, outcome, causes).toPrettyString();
    }
}
