package dev.tripcount.upgrade;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.LimitException;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.columns.ColumnReader;
import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.run.OtherMetrics;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunPart;
import dev.tripcount.run.RunPreparer;
import dev.tripcount.run.Runs;
import dev.tripcount.run.ShardSet;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.upload.LimitSettings;
import dev.tripcount.run.upload.Merges;
import dev.tripcount.run.upload.Rereads;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.web.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Adds to an upload that version 0.1 or 0.2 stored what only its originals have: lines, each test's and label's costs, and
 * the metrics that are not judged. The counts that were stored stay as they are.
 */
@Component
class Rereader {
    private static final Logger LOG = LoggerFactory.getLogger(Rereader.class);

    /** @param tooLarge whether today's limits refused an original, which is then tried again at the next start */
    record Reread(List<Row> rows, boolean tooLarge) {}

    /** What is to be stored for one judged metric. */
    static final class Row {
        final Run run;
        final Map<Integer, Map<String, Blob>> shards = new HashMap<>();
        final Map<String, List<String>> warnings = new HashMap<>();
        List<Metric> metrics = List.of();

        /** Null while it lacks shards. */
        @Nullable
        PreparedRun whole;

        private @Nullable Profile sumOfShards;

        Row(Run run) {
            this.run = run;
        }
    }

    private final Runs runs;
    private final RunMetrics metrics;
    private final Merges merges;
    private final Sections sections;
    private final Rereads rereads;
    private final RunPreparer preparer;
    private final Limits limits;

    Rereader(
            Runs runs,
            RunMetrics metrics,
            Merges merges,
            Sections sections,
            Rereads rereads,
            RunPreparer preparer,
            LimitSettings limits) {
        this.runs = runs;
        this.metrics = metrics;
        this.merges = merges;
        this.sections = sections;
        this.rereads = rereads;
        this.preparer = preparer;
        this.limits = limits.forReading();
    }

    Reread of(Run upload) {
        try {
            return new Reread(rows(upload, true), false);
        } catch (ProfileException | Problem refused) {
            LOG.warn(
                    "The run {} keeps its counts, but gets no lines, tests' pages or other metrics: {}",
                    upload.id(),
                    refused.getMessage());
            return new Reread(rows(upload, false), refused instanceof LimitException);
        }
    }

    private List<Row> rows(Run upload, boolean reread) {
        List<Row> rows = runs.checkedWith(upload).stream().map(Row::new).toList();
        ShardSet shards = upload.shards();
        if (shards == null) {
            read(
                    upload,
                    upload.parts(),
                    reread,
                    (fresh, others) -> rows.forEach(row -> row.whole = prepare(row, "", fresh.apply(row.run), others)));
            return rows;
        }
        shards.received()
                .forEach((number, shard) -> read(upload, shard.parts(), reread, (fresh, others) -> {
                    for (Row row : rows) {
                        if (requireNonNull(row.run.shards()).received().containsKey(number)) {
                            PreparedRun prepared = prepare(row, number + "/", fresh.apply(row.run), others);
                            Profile profile = prepared.analysis().profile();
                            row.shards.put(number, prepared.sections());
                            row.sumOfShards = row.sumOfShards == null ? profile : Merge.of(row.sumOfShards, profile);
                        }
                    }
                }));
        for (Row row : rows) {
            if (!sections.blobs(row.run.id(), "").isEmpty()) {
                row.whole = prepare(row, "", Optional.ofNullable(row.sumOfShards), OtherMetrics.listing(row.metrics));
            }
        }
        return rows;
    }

    /** Hands on the files in each row's metric, and the other metrics. */
    private void read(
            Run upload,
            List<RunPart> files,
            boolean reread,
            BiConsumer<Function<Run, Optional<Profile>>, OtherMetrics> use) {
        List<String> sources = upload.receipt().sources();
        if (!reread || runs.findAll(sources).size() < sources.size()) {
            use.accept(
                    row -> Optional.empty(),
                    OtherMetrics.listing(runs.checkedWith(upload).stream()
                            .map(row -> Metric.of(row.measure()))
                            .toList()));
            return;
        }
        ReadContext context = new ReadContext(limits, upload.measure().metric());
        Reading reading = upload.merged() ? summed(upload, sources) : rereads.originals(upload, files, context);
        use.accept(
                row -> row.id().equals(upload.id())
                        ? Optional.of(reading.chosen())
                        : reading.otherMetrics().stream()
                                .filter(metric -> metric.name().equals(row.metricName()))
                                .findFirst()
                                .map(reading.other()),
                upload.allMetrics() ? OtherMetrics.listing(reading.metrics()) : OtherMetrics.of(reading, context));
    }

    private Reading summed(Run merge, List<String> ids) {
        List<Run> sources = ids.stream()
                .map(id -> metrics.in(runs.get(id), merge.metricName()))
                .toList();
        return merges.inEveryMetric(sources, merges.sum(sources.stream()).profile());
    }

    private PreparedRun prepare(Row row, String prefix, Optional<Profile> fresh, OtherMetrics others) {
        Profile stored = stored(sections.blobs(row.run.id(), prefix));
        row.metrics = row.metrics.isEmpty()
                ? others.all()
                : row.metrics.stream().filter(others.all()::contains).toList();
        row.warnings.putAll(others.warnings());
        return preparer.of(
                fresh.map(read -> completed(stored, read)).orElse(stored),
                Thresholds.DEFAULTS,
                Receipt.Remarks.NONE,
                List.of(),
                others);
    }

    /** Version 0.2 stored each test's costs by the functions' names, in a blob {@code tests}. */
    private static Profile stored(Map<String, byte[]> blobs) {
        Profile profile = ProfileCodec.decode(blobs);
        return !blobs.containsKey("tests")
                ? profile
                : ColumnReader.read(blobs.get("tests"), in -> {
                    String[] names = in.strings(in.size());
                    String[] signatures = in.strings(names.length);
                    List<Tally> costs = in.tallies(names.length);
                    return profile.copy()
                            .tests(IntStream.range(0, names.length)
                                    .mapToObj(i -> TestCosts.of(names[i], signatures[i], costs.get(i)))
                                    .toList())
                            .build();
                });
    }

    private static Profile completed(Profile stored, Profile read) {
        Header header = stored.header();
        long weight = new Ranking(stored).total();
        // Version 0.1 took the weight for the number of samples, even where each sample was multiplied by a period.
        boolean multiplied = header.totalSamples() == weight
                && new Ranking(read).total() == weight
                && Counts.known(read.header().totalSamples());
        return stored.copy()
                .header(new Header(
                        header.measure(),
                        header.moduleName(),
                        multiplied ? read.header().totalSamples() : header.totalSamples(),
                        header.metadata(),
                        header.recorded()))
                .inlinedSites(read.inlinedSites())
                .directCalls(read.directCalls())
                .tests(read.tests().size() == stored.tests().size() ? read.tests() : stored.tests())
                .lines(read.lines())
                .parts(read.parts())
                .build();
    }
}
