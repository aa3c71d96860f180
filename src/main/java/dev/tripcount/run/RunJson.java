package dev.tripcount.run;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.rule.Verdict;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** @param shard how many shards are in, of how many */
@Schema(name = "Run")
public record RunJson(
        String id,
        String url,
        String project,
        String series,
        String branch,
        @Nullable String commit,
        @Nullable Integer pullRequest,
        @Nullable String headCommit,
        List<String> ancestors,
        List<String> editedFiles,
        boolean production,
        Instant committedAt,
        String workload,
        String environment,
        long samplingRate,
        @Nullable Double work,
        @Nullable String metric,
        List<Metric> metrics,
        @Nullable String link,
        @Nullable String group,
        @Nullable String shard,
        @Nullable List<Integer> missingShards,
        Instant createdAt,
        String format,
        String module,
        @Nullable String unit,
        @Nullable Long totalSelf,
        String weightUnit,
        long totalWeight,
        Accuracy accuracy,
        Map<String, @Nullable Integer> entries,
        List<RunPart> parts,
        List<String> sources,
        List<String> warnings,
        List<String> skipped,
        @Nullable Verdict verdict) {

    public static RunJson of(Run run, List<String> ancestors, @Nullable Verdict verdict, List<String> moreWarnings) {
        Labels labels = run.labels();
        Measure measure = run.measure();
        Receipt receipt = run.receipt();
        ShardSet shards = run.shards();
        return new RunJson(
                run.uploadId(),
                Requests.baseUrl() + run.path(""),
                run.project(),
                run.series(),
                labels.branch(),
                labels.commit(),
                labels.pullRequest(),
                labels.headCommit(),
                ancestors,
                labels.editedFileList(),
                labels.production(),
                labels.committedAt(),
                labels.workload(),
                labels.environment(),
                measure.samplingRate(),
                labels.work(),
                measure.metric(),
                run.metrics(),
                labels.link(),
                shards == null ? null : shards.group(),
                shards == null ? null : shards.received().size() + "/" + shards.count(),
                shards == null ? null : shards.missing(),
                run.createdAt(),
                measure.format(),
                run.moduleName(),
                measure.unit(),
                measure.unit() == null ? null : run.totalWeight(),
                measure.weightUnit(),
                run.totalWeight(),
                measure.effectiveAccuracy(),
                receipt.entries(),
                run.parts(),
                receipt.sources(),
                Stream.concat(receipt.warnings().stream(), moreWarnings.stream())
                        .toList(),
                receipt.skipped(),
                verdict);
    }
}
