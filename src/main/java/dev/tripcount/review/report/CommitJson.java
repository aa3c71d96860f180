package dev.tripcount.review.report;

import dev.tripcount.commit.CommitContents;
import dev.tripcount.commit.Series;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.Cause;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.cause.FindingLine;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.rule.Total;
import dev.tripcount.rule.Verdict;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A commit's verdict, as the API and webhooks give it. */
@Schema(name = "CommitVerdict")
public record CommitJson(
        String project,
        String commit,
        String branch,
        @Nullable Integer pullRequest,
        @Nullable String base,
        Verdict verdict,
        String headline,
        @Nullable Double productionCost,
        String url,
        List<CommitCheck> checks,
        List<MissingSeries> missing,
        List<CommitFinding> findings,
        List<CommitFinding> rises,
        List<CommitFinding> muted,
        List<CommitFinding> improvements) {
    public record CommitCheck(
            String run,
            String series,
            String workload,
            String environment,
            @Nullable String metric,
            Verdict verdict,
            @Nullable Total total,
            String url) {}

    public record MissingSeries(
            String series,
            String workload,
            String environment,
            @Nullable String metric) {}

    /** The message, share and lines are from the first of the runs, which shows the finding most. */
    public record CommitFinding(
            String id,
            Finding.Kind kind,
            @Nullable String function,
            Finding.@Nullable State state,
            String message,
            double share,
            @Nullable Double productionShare,
            List<String> runs,
            List<FindingLine> lines) {}

    public static CommitJson of(CommitVerdict commit, String baseUrl, Causes causes) {
        CheckLinks links = new CheckLinks(baseUrl, causes);
        CommitContents contents = commit.contents();
        return new CommitJson(
                contents.project(),
                contents.commit(),
                contents.lead().ref().branch(),
                contents.pullRequest(),
                contents.base(),
                commit.verdict(),
                commit.headline(),
                commit.outcome().productionCost(),
                links.commit(contents),
                commit.rows().stream().map(row -> check(row, links)).toList(),
                contents.missing().stream()
                        .map(it -> new MissingSeries(it.id(), it.workload(), it.environment(), it.metric()))
                        .toList(),
                IntStream.range(0, commit.findings().size())
                        .mapToObj(i -> finding(
                                commit.findings().get(i),
                                i < Causes.MOST_FINDINGS
                                        ? causes.of(
                                                commit.findings().get(i).worst().finding())
                                        : Cause.UNKNOWN))
                        .toList(),
                withoutLines(commit.outcome().rises()),
                withoutLines(commit.outcome().muted()),
                withoutLines(commit.outcome().improvements()));
    }

    private static List<CommitFinding> withoutLines(List<MergedFinding> all) {
        return all.stream().map(merged -> finding(merged, Cause.UNKNOWN)).toList();
    }

    private static CommitCheck check(SeriesCheck row, CheckLinks links) {
        Series series = row.series();
        return new CommitCheck(
                row.run().uploadId(),
                series.id(),
                series.workload(),
                series.environment(),
                series.metric(),
                row.check().verdict(),
                row.check().total(),
                links.baseUrl() + row.run().path("/check"));
    }

    private static CommitFinding finding(MergedFinding merged, Cause cause) {
        Finding worst = merged.worst().finding();
        return new CommitFinding(
                merged.id(),
                worst.kind(),
                worst.function(),
                worst.state(),
                worst.message(),
                worst.share(),
                worst.productionShare(),
                merged.sightings().stream()
                        .map(MergedFinding.Sighting::run)
                        .distinct()
                        .toList(),
                cause.lines());
    }
}
