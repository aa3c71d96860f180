package dev.tripcount.review.commit;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.Series;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.text.MetricNames;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.rule.Quantity;
import dev.tripcount.rule.TestEvidence;
import dev.tripcount.rule.Total;
import dev.tripcount.run.Labels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what changed for each workload as a whole, and for its tests. */
final class WholeChanges {
    private static final int MOST_WORKLOADS = 3;
    private static final int LONGEST_NAME = 100;

    private WholeChanges() {}

    /** Without full stops. Those of failing workloads come first. */
    static List<String> sentences(List<SeriesCheck> rows) {
        List<String> all = rows.stream()
                .sorted(SeriesCheck.MOST_TELLING)
                .collect(Collectors.groupingBy(WholeChanges::subject, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(workload -> sentence(workload.getKey(), workload.getValue()))
                .filter(sentence -> !sentence.isEmpty())
                .toList();
        return all.size() <= MOST_WORKLOADS
                ? all
                : List.of(all.get(0), all.get(1), Words.count(all.size() - 2L, "other workload") + " changed too");
    }

    private static String subject(SeriesCheck row) {
        Series series = row.series();
        Total total = row.check().total();
        String unnamed = total != null && total.tests() != null ? "The test suite" : "The program";
        return (series.workload().equals(Labels.DEFAULT) ? unnamed : Words.shortened(series.workload(), LONGEST_NAME))
                + (series.environment().equals(Labels.DEFAULT)
                        ? ""
                        : " on " + Words.shortened(series.environment(), LONGEST_NAME));
    }

    private static String sentence(String subject, List<SeriesCheck> metrics) {
        String whole = metrics.stream()
                .flatMap(WholeChanges::whole)
                .distinct()
                .collect(Collectors.joining(", "))
                .replaceFirst(", (?!.*, )", " and ");
        Optional<String> tests = metrics.stream()
                .flatMap(WholeChanges::failingTest)
                .findFirst()
                .or(() -> metrics.stream().flatMap(WholeChanges::heavierTests).findFirst());
        return Stream.concat(whole.isEmpty() ? Stream.empty() : Stream.of(subject + " " + whole), tests.stream())
                .collect(Collectors.joining("; "));
    }

    private static Stream<String> whole(SeriesCheck row) {
        Check check = row.check();
        Total total = check.total();
        Measure measure = row.run().measure();
        Optional<Finding> drift = check.open().stream()
                .filter(it -> it.drift() && it.effect() != null)
                .findFirst();
        if (total == null || drift.isPresent()) {
            return drift.stream().map(it -> Quantity.phrase(measure, 1, 1 + it.share()) + " than before a slow climb");
        }
        Double change = total.change();
        if (change == null) {
            return check.open().isEmpty() ? Stream.empty() : Stream.of(Quantity.phrase(measure, 0, total.after()));
        }
        boolean explained = Stream.of(check.findings(), check.muted(), check.rises(), check.improvements())
                .anyMatch(it -> !it.isEmpty());
        return explained
                        && change != 0
                        && Math.abs(change) >= check.thresholds().failAbove() * (1 - 1e-9)
                ? Stream.of(Quantity.phrase(measure, 1, 1 + change))
                : Stream.empty();
    }

    private static Stream<String> failingTest(SeriesCheck row) {
        Set<String> failing = row.check().open().stream()
                .flatMap(finding -> requireNonNullElse(finding.tests(), List.<String>of()).stream())
                .collect(Collectors.toSet());
        return row.check().tests().stream()
                .filter(test -> failing.contains(test.name()))
                .map(test -> Words.shortened(test.title(), LONGEST_NAME) + " "
                        + Quantity.phrase(row.run().measure(), test.before(), test.after())
                        + (failing.size() > 1
                                ? ", and " + Words.count(failing.size() - 1L, "other test") + " rose by half or more"
                                : ""));
    }

    private static Stream<String> heavierTests(SeriesCheck row) {
        Total total = row.check().total();
        return total == null || total.tests() == null || total.heavierTests() == null || total.heavierTests() == 0
                ? Stream.empty()
                : Stream.of(Words.count(total.heavierTests()) + " of " + Words.count(total.tests(), "test")
                        + (total.heavierTests() == 1 ? " is" : " are") + " over " + Words.percent(TestEvidence.NOTABLE)
                        + " heavier in " + MetricNames.inWords(row.run().metricName()));
    }
}
