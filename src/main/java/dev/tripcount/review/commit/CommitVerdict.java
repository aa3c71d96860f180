package dev.tripcount.review.commit;

import dev.tripcount.commit.CommitContents;
import dev.tripcount.commit.Series;
import dev.tripcount.profile.text.Words;
import dev.tripcount.rule.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A commit's overall verdict, from the checks of all its series.
 *
 * @param outcome with one row for each series, the worst first, and only the findings that the commit introduced
 */
public record CommitVerdict(CommitContents contents, Verdict verdict, Outcome outcome) {

    private static final List<Verdict> WORST_FIRST = List.of(
            Verdict.REGRESSED,
            Verdict.PENDING,
            Verdict.INCOMPLETE,
            Verdict.INCONCLUSIVE,
            Verdict.NO_BASELINE,
            Verdict.PASS);

    public static final Comparator<CommitVerdict> BY_SEVERITY =
            Comparator.comparingInt(it -> WORST_FIRST.indexOf(it.verdict()));

    static CommitVerdict of(CommitContents contents, List<SeriesCheck> rows) {
        return new CommitVerdict(
                contents,
                contents.join(rows.stream().map(row -> row.check().verdict()).toList()),
                Outcome.of(rows.stream()
                        .sorted(Comparator.comparingInt((SeriesCheck row) ->
                                        WORST_FIRST.indexOf(row.check().verdict()))
                                .thenComparing(SeriesCheck::series, Series.BY_NAME))
                        .toList()));
    }

    public List<SeriesCheck> rows() {
        return outcome.rows();
    }

    public List<MergedFinding> findings() {
        return outcome.findings();
    }

    public boolean hasMuted() {
        return !outcome.muted().isEmpty();
    }

    /** What changed and the verdict, without a closing full stop. It may contain workload names. */
    public String headline() {
        return outcome.headline(inWords());
    }

    /** The verdict alone, in a sentence or two. */
    public String inWords() {
        String all = Words.count(workloads(rows().stream()), "workload");
        String waiting = "Waiting for " + Series.names(awaited(), series -> missingShards(series) + series.title());
        return switch (verdict) {
            case REGRESSED ->
                Words.count(outcome.open().size(), "regression") + " in " + among(Verdict.REGRESSED)
                        + (awaited().isEmpty() ? "" : ". " + waiting);
            case INCOMPLETE -> waiting;
            case PENDING -> "Checking " + Series.names(seriesWith(Verdict.PENDING));
            case INCONCLUSIVE -> "A slowdown could have gone unseen in " + among(Verdict.INCONCLUSIVE);
            case NO_BASELINE -> "Nothing to compare " + all + " with yet";
            case PASS -> {
                List<Series> unjudged = seriesWith(Verdict.NO_BASELINE);
                yield (findings().isEmpty()
                                ? "No new regression in "
                                : Words.count(findings().size(), "accepted finding") + ", and no other regression in ")
                        + among(Verdict.PASS)
                        + (unjudged.isEmpty() ? "" : ". No baseline yet for " + Series.names(unjudged));
            }
        };
    }

    /** The series that have not been uploaded, lack a shard, or are being checked. */
    public List<Series> awaited() {
        return Stream.of(contents.missing(), seriesWith(Verdict.INCOMPLETE), seriesWith(Verdict.PENDING))
                .flatMap(List::stream)
                .toList();
    }

    private String missingShards(Series series) {
        return rows().stream()
                .filter(row -> row.series().equals(series))
                .flatMap(row -> Stream.ofNullable(row.run().shards()))
                .filter(shards -> !shards.missing().isEmpty())
                .map(shards -> (shards.missing().size() == 1 ? "shard " : "shards ")
                        + Words.shortened(
                                shards.missing().stream()
                                        .map(number -> number + "/" + shards.count())
                                        .collect(Collectors.joining(", ")),
                                30)
                        + " of ")
                .findFirst()
                .orElse("");
    }

    private String among(Verdict wanted) {
        long count = workloads(rows().stream().filter(row -> row.check().verdict() == wanted));
        long all = workloads(rows().stream());
        return (count == all ? "" : count + " of ") + Words.count(all, "workload");
    }

    /** The metrics of one upload are one workload. */
    private static long workloads(Stream<SeriesCheck> some) {
        return some.map(row -> row.run().uploadId()).distinct().count();
    }

    private List<Series> seriesWith(Verdict wanted) {
        return rows().stream()
                .filter(row -> row.check().verdict() == wanted)
                .map(SeriesCheck::series)
                .toList();
    }
}
