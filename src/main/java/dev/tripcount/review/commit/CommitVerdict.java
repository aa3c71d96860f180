package dev.tripcount.review.commit;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.Verdict;
import dev.tripcount.run.Run;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A commit's overall verdict, from the checks of all its series.
 *
 * @param rows one for each series, the worst first
 * @param findings the findings that the commit itself introduced, the open ones and the largest first
 */
public record CommitVerdict(
        CommitContents contents,
        Verdict verdict,
        List<Row> rows,
        List<MergedFinding> findings,
        List<MergedFinding> improvements) {
    public record Row(Series series, Run run, Check check) {}

    private static final List<Verdict> WORST_FIRST =
            List.of(Verdict.REGRESSED, Verdict.INCOMPLETE, Verdict.INCONCLUSIVE, Verdict.NO_BASELINE, Verdict.PASS);

    public static final Comparator<CommitVerdict> BY_SEVERITY =
            Comparator.comparingInt(it -> WORST_FIRST.indexOf(it.verdict()));

    static CommitVerdict of(CommitContents contents, List<Row> rows) {
        return new CommitVerdict(
                contents,
                contents.join(rows.stream().map(row -> row.check().verdict()).toList()),
                rows.stream()
                        .sorted(Comparator.comparingInt((Row row) ->
                                        WORST_FIRST.indexOf(row.check().verdict()))
                                .thenComparing(Row::series, Series.BY_NAME))
                        .toList(),
                mergedFindings(rows, Check::findings),
                mergedFindings(rows, Check::improvements));
    }

    private static List<MergedFinding> mergedFindings(List<Row> rows, Function<Check, List<Finding>> part) {
        return MergedFinding.worstFirst(rows.stream()
                .flatMap(row -> part.apply(row.check()).stream()
                        .map(finding -> new MergedFinding.Sighting(
                                row.series(),
                                row.run().id(),
                                finding,
                                row.run().measure().effectiveAccuracy() != Accuracy.EXACT))));
    }

    public List<MergedFinding> open() {
        return findings.stream().filter(MergedFinding::open).toList();
    }

    public boolean hasMuted() {
        return rows.stream().anyMatch(row -> !row.check().muted().isEmpty());
    }

    /** The verdict in a sentence or two, without a closing full stop. It may contain workload names. */
    public String headline() {
        String all = Words.count(workloads(rows.stream()), "workload");
        String waiting = "Waiting for " + Series.names(awaited());
        return switch (verdict) {
            case REGRESSED ->
                Words.count(open().size(), "regression") + " in " + among(Verdict.REGRESSED)
                        + (awaited().isEmpty() ? "" : ". " + waiting);
            case INCOMPLETE -> waiting;
            case INCONCLUSIVE -> "Too little data to tell in " + among(Verdict.INCONCLUSIVE);
            case NO_BASELINE -> "Nothing to compare " + all + " with yet";
            case PASS -> {
                List<Series> unjudged = seriesWith(Verdict.NO_BASELINE);
                yield (findings.isEmpty()
                                ? "No new regression in "
                                : Words.count(findings.size(), "accepted finding") + ", and no other regression in ")
                        + among(Verdict.PASS)
                        + (unjudged.isEmpty() ? "" : ". No baseline yet for " + Series.names(unjudged));
            }
        };
    }

    /** The series that have not been uploaded, or lack a shard. */
    public List<Series> awaited() {
        return Stream.concat(contents.missing().stream(), seriesWith(Verdict.INCOMPLETE).stream())
                .toList();
    }

    private String among(Verdict wanted) {
        long count = workloads(rows.stream().filter(row -> row.check().verdict() == wanted));
        long all = workloads(rows.stream());
        return (count == all ? "" : count + " of ") + Words.count(all, "workload");
    }

    /** The metrics of one upload are one workload. */
    private static long workloads(Stream<Row> some) {
        return some.map(row -> row.run().uploadId()).distinct().count();
    }

    private List<Series> seriesWith(Verdict wanted) {
        return rows.stream()
                .filter(row -> row.check().verdict() == wanted)
                .map(Row::series)
                .toList();
    }
}
