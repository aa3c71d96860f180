package dev.tripcount.run.store;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.diff.Identity;
import dev.tripcount.diff.Weights;
import dev.tripcount.format.columns.ColumnReader;
import dev.tripcount.format.columns.ColumnWriter;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;
import org.springframework.util.function.SingletonSupplier;

/**
 * Each run's weights by normal form, derived from its profile so that a history never decodes whole runs: all of them
 * in a blob, and the heaviest in rows too, since one function over 1,000 runs is over 100 times quicker from rows.
 */
@Repository
public class WeightIndex {
    public static final String SECTION = "weights";

    private static final int ROWS = 200;

    private final JdbcTemplate jdbc;
    private final Sections sections;

    WeightIndex(JdbcTemplate jdbc, Sections sections) {
        this.jdbc = jdbc;
        this.sections = sections;
    }

    /** What is stored for one run, worked out beforehand. */
    public record Packed(byte[] blob, Map<Long, Long> heaviest) {
        public static Packed of(List<FunctionWeight> functions) {
            byte[] blob = ColumnWriter.blob(out -> {
                out.count(functions.size());
                out.strings(functions, FunctionWeight::key);
                out.counts(functions, FunctionWeight::weight);
            });
            return new Packed(
                    blob,
                    Positions.largestFirst(functions, FunctionWeight::weight)
                            .limit(ROWS)
                            .collect(Collectors.toMap(
                                    function -> hash(function.key()),
                                    FunctionWeight::weight,
                                    (first, second) -> first)));
        }
    }

    /** A name can be too long for an index. */
    private static long hash(String key) {
        return ByteBuffer.wrap(Sha256.digest().digest(key.getBytes(UTF_8))).getLong();
    }

    public void put(String runId, Map<Long, Long> heaviest) {
        jdbc.update("delete from function_weight where run_id = ?", runId);
        jdbc.batchUpdate(
                "insert into function_weight (run_id, function_hash, weight) values (?, ?, ?)",
                heaviest.entrySet().stream()
                        .map(row -> new Object[] {runId, row.getKey(), row.getValue()})
                        .toList());
    }

    /** Under the keys of another run. */
    public Optional<Weights> of(String runId, Identity head) {
        return of(runId).map(weights -> translate(runId, weights, head));
    }

    private Weights translate(String runId, Weights weights, Identity head) {
        return head.translate(weights, () -> sections.profile(runId).map(WeightIndex::side));
    }

    private static Comparison.Side side(Profile profile) {
        return new Comparison.Side(new Analysis(profile, Thresholds.DEFAULTS), 1);
    }

    /** Under the run's own keys. Empty if the run has been deleted. */
    public Optional<Weights> of(String runId) {
        return sections.blob(runId, SECTION)
                .map(blob -> ColumnReader.read(blob, in -> {
                    String[] keys = in.strings(in.size());
                    return new Weights(keys, in.counts(keys.length));
                }))
                // A run that still lacks shards has no such blob.
                .or(() -> withTotals(runId));
    }

    /** With total costs too where the weights are samples or times, since a check of those compares both. */
    public Optional<Weights> forCheck(String runId, Measure measure, Identity head) {
        if (!Weights.haveTotals(measure)) {
            return of(runId, head);
        }
        return functionsOf(runId).map(head::withTotals);
    }

    /** The weight in each of some runs of the function that has a key in the head, under whatever key it has there. */
    public Map<String, Long> ofFunction(Comparison.Side head, String key, Collection<String> runIds) {
        boolean stable = Identity.isStable(key);
        Map<String, Long> weights = stable ? fromRows(key, runIds) : new HashMap<>();
        Supplier<Identity> identity = SingletonSupplier.of(() -> new Identity(head));
        for (String id : runIds) {
            weights.computeIfAbsent(
                    id,
                    missing -> of(id).map(all -> stable && all.has(key) ? all : translate(id, all, identity.get()))
                            .map(all -> all.get(key))
                            .orElse(UNKNOWN));
        }
        return weights;
    }

    /** A function's cost with its callees in each of some runs, whose functions it has to decode. */
    public Map<String, Long> totalsOfFunction(Comparison.Side head, String key, Collection<String> runIds) {
        Identity identity = new Identity(head);
        return runIds.stream()
                .distinct()
                .collect(Collectors.toMap(
                        id -> id,
                        id -> functionsOf(id)
                                .map(side -> identity.withTotals(side).total(key))
                                .orElse(UNKNOWN)));
    }

    /** Under the run's own keys. */
    public Optional<Weights> withTotals(String runId) {
        return functionsOf(runId).map(side -> Weights.withTotals(side.functions()));
    }

    private Optional<Comparison.Side> functionsOf(String runId) {
        return sections.only(runId, Section.FUNCTIONS).map(WeightIndex::side);
    }

    /** A function's weight in those of some runs in which it is among the heaviest. */
    public Map<String, Long> fromRows(String key, Collection<String> runIds) {
        Map<String, Long> weights = new HashMap<>();
        jdbc.query(
                "select w.run_id, w.weight from " + Ids.TABLE
                        + " left join function_weight w on w.run_id = ids.id and w.function_hash = ? where w.weight is not null",
                row -> {
                    weights.put(row.getString(1), row.getLong(2));
                },
                runIds.toArray(String[]::new),
                hash(key));
        return weights;
    }
}
