package dev.tripcount.review.commit;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.Series;
import dev.tripcount.profile.text.MetricNames;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What several checks of one commit found, with one finding for each cause. Reports and pages show this. */
public record Outcome(
        List<SeriesCheck> rows,
        List<MergedFinding> findings,
        List<MergedFinding> rises,
        List<MergedFinding> muted,
        List<MergedFinding> improvements) {

    public static Outcome of(List<SeriesCheck> rows) {
        List<MergedFinding> findings = merged(rows, Check::findings);
        return new Outcome(
                rows,
                findings,
                // An edit that fails in one metric is not also a mere rise in another.
                merged(rows, Check::rises).stream()
                        .filter(rise -> findings.stream().noneMatch(finding -> finding.isOwnAndExplains(rise)))
                        .toList(),
                merged(rows, Check::muted),
                merged(rows, Check::improvements));
    }

    private static List<MergedFinding> merged(List<SeriesCheck> rows, Function<Check, List<Finding>> part) {
        return MergedFinding.worstFirst(rows.stream()
                .flatMap(row -> part.apply(row.check()).stream()
                        .map(finding -> new MergedFinding.Sighting(
                                row.series(), row.run().id(), finding, row.run().measure()))));
    }

    /** What tells a series from the others here: its metric alone, if they are all of one workload. */
    public String titleOf(Series series) {
        boolean oneWorkload = rows.stream()
                .map(SeriesCheck::series)
                .allMatch(other -> other.workload().equals(series.workload())
                        && other.environment().equals(series.environment()));
        return oneWorkload && rows.size() > 1
                ? MetricNames.inWords(requireNonNullElse(series.metric(), series.format()))
                : series.title();
    }

    public List<MergedFinding> in(Finding.State state) {
        return findings.stream()
                .filter(it -> it.worst().finding().state() == state)
                .toList();
    }

    public List<MergedFinding> open() {
        return in(Finding.State.OPEN);
    }

    /** An estimate of what the commit's findings add to production's CPU, as a fraction; null if it is unknown for all. */
    public @Nullable Double productionCost() {
        return productionCosts().reduce(Double::sum).orElse(null);
    }

    private Stream<MergedFinding> own() {
        return findings.stream().filter(merged -> merged.worst().finding().state() != Finding.State.INHERITED);
    }

    private Stream<Double> productionCosts() {
        return own().flatMap(merged -> merged.sightings().stream()
                .flatMap(seen -> Stream.ofNullable(seen.finding().productionCost()))
                .limit(1));
    }

    /** A sentence; empty if the cost is unknown. */
    public String inProduction() {
        Double cost = productionCost();
        long unknown = own().count() - productionCosts().count();
        return cost == null
                ? ""
                : "In production that is an estimated " + Words.percent(cost)
                        + " more CPU, if it grows as the workloads did"
                        + (unknown == 0
                                ? "."
                                : ", without " + Words.count(unknown, "finding") + " whose cost there is unknown.");
    }

    /** What changed for the whole, without a closing full stop; empty if nothing did. */
    public String wholes() {
        return String.join(". ", WholeChanges.sentences(rows));
    }

    /** What changed for the whole, and then the verdict. */
    public String headline(String verdict) {
        String wholes = wholes();
        return wholes.isEmpty() ? verdict : wholes + ". " + verdict;
    }

    /** The same for the metrics of one upload. */
    public String headline(Check joined) {
        return headline(inWords(joined));
    }

    /** The verdict alone, for the metrics of one upload. */
    public String inWords(Check joined) {
        return joined.headline(open().size(), in(Finding.State.ACCEPTED).size());
    }
}
