package dev.tripcount.run;

import static dev.tripcount.profile.Counts.orNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Series;
import dev.tripcount.commit.Track;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.web.Links;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Transient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Entity
public class Run {

    @Id
    private String id;

    private String project;
    private Instant createdAt;
    private int revision;

    @Column(unique = true)
    @SuppressWarnings("unused") // Only queries read it.
    private @Nullable String fingerprint;

    private String series;

    @Embedded
    private Labels labels;

    private String format;
    private @Nullable String metric;
    private @Nullable String unit;
    private String accuracy;
    private long samplingRate;
    private String moduleName;
    private long totalWeight;
    private @Nullable Long totalSamples;
    private long footprint;
    private boolean merged;
    private int summedRuns;
    private String receipt;
    private @Nullable String shards;

    private boolean complete;

    @ElementCollection(fetch = FetchType.EAGER)
    @CollectionTable(name = "run_part", joinColumns = @JoinColumn(name = "run_id"))
    @OrderColumn(name = "ordinal")
    private List<RunPart> parts = new ArrayList<>();

    private String metrics;

    @Embedded
    private MetricRow metricRow;

    /** Only for a run that is narrowed, or seen in a metric that is not judged: the stored one that it is made from. */
    @Transient
    private @Nullable Run row;

    /** Only for a run that is narrowed to some of its tests, threads or labels. */
    @Transient
    private @Nullable Set<String> tests;

    protected Run() {}

    /** A run in another of its file's metrics, or with only some of its tests. It is never stored. */
    public Run(Run run, Analysis analysis, Receipt read, @Nullable Set<String> tests) {
        this.row = run.row();
        this.tests = tests;
        this.id = run.id;
        this.project = run.project;
        this.createdAt = run.createdAt;
        this.revision = run.revision;
        this.labels = run.labels;
        this.merged = run.merged;
        this.summedRuns = run.summedRuns;
        this.shards = run.shards;
        this.complete = run.complete;
        this.metrics = run.metrics;
        this.metricRow = run.metricRow;
        this.parts = run.parts();

        describe(analysis.profile().header());
        hold(analysis, read, run.footprint);
    }

    Run(
            String project,
            Labels labels,
            @Nullable String fingerprint,
            PreparedRun prepared,
            MetricRow metricRow,
            int summedRuns,
            boolean complete) {
        this.id = Ids.next();
        this.project = project;
        this.createdAt = Ids.now();
        this.fingerprint = fingerprint;
        this.labels = labels;
        this.metricRow = metricRow;
        this.merged = !prepared.receipt().sources().isEmpty();
        this.summedRuns = summedRuns;
        this.complete = complete;
        describe(prepared.analysis().profile().header());
        beginRevision(prepared);
        hold(prepared.analysis(), prepared.receipt(), prepared.footprint());
    }

    /** A run that no project has, for a check with nothing stored. */
    public static Run unstored(Analysis analysis) {
        Run run = new Run();
        run.id = Ids.next();
        run.project = "";
        run.createdAt = Ids.now();
        run.labels = Labels.none();
        run.metricRow = MetricRow.ONE_METRIC;
        run.complete = true;
        run.summedRuns = 1;
        run.describe(analysis.profile().header());
        run.totalWeight = analysis.ranking().total();
        run.totalSamples = orNull(analysis.profile().header().totalSamples());
        return run;
    }

    private void describe(Header header) {
        Measure measure = header.measure();
        series = series(project, labels, header);
        format = measure.format();
        metric = measure.metric();
        unit = measure.unit();
        accuracy = measure.accuracy().name();
        samplingRate = measure.samplingRate();
    }

    /** Only the runs of one series are judged together. */
    public static String series(String project, Labels labels, Header header) {
        Measure measure = header.measure();
        return Sha256.of(
                        project,
                        labels.workload(),
                        labels.environment(),
                        measure.format() + (header.weighsCoveredBlocks() ? " with blocks" : "") + header.counting(),
                        measure.metric(),
                        measure.unit(),
                        measure.samplingRate())
                .substring(0, 20);
    }

    void revise(@Nullable ShardSet received, PreparedRun sum) {
        if (received != null) {
            shards = StoredJson.write(received);
            complete = received.missing().isEmpty();
            labels = labels.withWork(received.work());
        }
        beginRevision(sum);
        hold(sum.analysis(), sum.receipt(), sum.footprint());
    }

    /** Null unless it is sent in shards. */
    public @Nullable ShardSet shards() {
        return shards == null ? null : StoredJson.read(shards, ShardSet.class);
    }

    private void beginRevision(PreparedRun prepared) {
        revision++;
        parts.clear();
        parts.addAll(prepared.parts());
        metrics = StoredJson.write(prepared.metrics());
    }

    private void hold(Analysis analysis, Receipt read, long bytes) {
        Header header = analysis.profile().header();
        // PostgreSQL's text cannot hold a NUL.
        moduleName = header.moduleName().replace('\0', '\uFFFD');
        totalWeight = analysis.ranking().total();
        totalSamples = orNull(header.totalSamples());
        footprint = bytes;
        receipt = StoredJson.write(read);
    }

    /** All that its file holds. */
    public List<Metric> metrics() {
        return List.of(StoredJson.read(metrics, Metric[].class));
    }

    public String metricName() {
        return Metric.of(measure()).name();
    }

    /** Whether it was uploaded to have every metric judged. */
    public boolean allMetrics() {
        return metricRow.allMetrics();
    }

    /** The id that its upload was answered with: its own, unless it stands for a further metric. */
    public String uploadId() {
        return requireNonNullElse(metricRow.uploadId(), id);
    }

    /** Whether it is whole, and in a metric that is judged, and so has a history. */
    public boolean stored() {
        return row == null;
    }

    /** Null unless it is narrowed to these. */
    public @Nullable Set<String> tests() {
        return tests;
    }

    public Run row() {
        return requireNonNullElse(row, this);
    }

    /** Its page, or the start of one. */
    public String path(String page) {
        return Links.path(
                "/runs/" + uploadId() + page, "metric", stored() && uploadId().equals(id) ? null : metricName());
    }

    public String id() {
        return id;
    }

    public String project() {
        return project;
    }

    public Instant createdAt() {
        return createdAt;
    }

    public int revision() {
        return revision;
    }

    /** Runs that share this are repeats. */
    public String commitKey() {
        return labels.ref().commitKey(requireNonNullElse(labels.commit(), id));
    }

    public Track track() {
        return new Track(project, series, labels.work() != null);
    }

    public CommitRun inHistory() {
        return new CommitRun(
                id,
                revision,
                uploadId(),
                track(),
                new Series(series, labels.workload(), labels.environment(), metric, format),
                labels.ref(),
                labels.commit(),
                labels.headCommit(),
                labels.ancestry(),
                Labels.numbers(labels.queuedBehind()),
                labels.committedAt(),
                createdAt,
                labels.work(),
                totalWeight,
                totalSamples,
                summedRuns,
                complete,
                apart(),
                allMetrics(),
                !labels.editedFiles().isEmpty());
    }

    public String series() {
        return series;
    }

    public Labels labels() {
        return labels;
    }

    public Measure measure() {
        return new Measure(format, metric, unit, Accuracy.valueOf(accuracy), samplingRate);
    }

    public String moduleName() {
        return moduleName;
    }

    public long totalWeight() {
        return totalWeight;
    }

    public @Nullable Long totalSamples() {
        return totalSamples;
    }

    /** The estimated bytes that its profile takes once decoded. */
    public long footprint() {
        return footprint;
    }

    public boolean merged() {
        return merged;
    }

    /** How many uploads it is the sum of: 1, unless it is a merge. */
    public int summedRuns() {
        return summedRuns;
    }

    /** Whether it stands for one whole run of its workload, and so can be held against others. */
    public boolean comparable() {
        return complete && !apart() && stored();
    }

    /** Whether it is a merge or from production, and so in no history. */
    public boolean apart() {
        return merged || labels.production();
    }

    public Receipt receipt() {
        return StoredJson.read(receipt, Receipt.class);
    }

    public List<RunPart> parts() {
        return List.copyOf(parts);
    }

    public RunNames names() {
        return new RunNames(this);
    }
}
