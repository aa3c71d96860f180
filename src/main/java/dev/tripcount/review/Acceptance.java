package dev.tripcount.review;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.Ref;
import dev.tripcount.diff.Identity;
import dev.tripcount.rule.Effect;
import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.StoredJson;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/**
 * A sign-off that a finding is intended. It covers its own branch or pull request, and the first finding on main that
 * is the same rise.
 */
@Entity
public class Acceptance {
    private static final TypeReference<Map<String, Double>> CEILINGS = new TypeReference<>() {};

    @Id
    private String id;

    private String project;
    private String series;

    /** Null if version 0.1 did not record it and the run has been deleted. */
    private @Nullable Boolean withWork;

    private String branch;
    private @Nullable Integer pullRequest;
    private @Nullable String headCommit;
    private String runId;
    /** The commit whose function keys this uses. Null if version 0.1 did not record it and the run has been deleted. */
    private @Nullable String commitId;

    private Instant committedAt;
    private @Nullable String functionName;
    private String finding;

    /** As JSON: the most that the function, and each callee under it, may reach. */
    private String ceilings;

    private String reason;
    private String who;
    private Instant createdAt;
    /** The commit on main for which it was accepted; null if it was accepted on a branch. */
    private @Nullable String mainCommit;

    private @Nullable Double midpoint;

    /** What the finding added to its whole, in the terms of its {@link Effect}. Null if it had none. */
    private @Nullable Double rise;

    /** The same in the latest push that it covers, which is what will land. */
    private @Nullable Double latestRise;

    private double riseMargin;

    /** A share of the run cannot bound a function that is most of it, so the rise has a ceiling too. */
    private @Nullable Double mostRise;

    protected Acceptance() {}

    /** @param ceiling null for the default: the finding's value plus the smallest change that would be a new finding */
    public Acceptance(
            Run run,
            boolean onMain,
            Finding accepted,
            @Nullable Double ceiling,
            String reason,
            String who,
            Instant time) {
        Map<String, Double> limits = new TreeMap<>();
        Effect effect = accepted.effect();
        double room = accepted.driftRoom();
        accepted.withCallees().forEach(each -> limits.put(each.match(), each.after() + Math.max(each.least(), room)));
        if (effect != null) {
            this.rise = effect.added();
            this.riseMargin = effect.margin();
            boolean estimated = run.measure().estimated();
            this.mostRise = ceiling == null && estimated ? effect.added() + Math.max(room, effect.margin()) : null;
        }
        if (ceiling != null) {
            limits.replaceAll(
                    (match, usual) -> usual * Math.max(1, ceiling / (accepted.after() + accepted.headroom())));
            limits.put(accepted.match(), ceiling);
        }
        this.id = Ids.next();
        this.project = run.project();
        this.series = run.series();
        this.withWork = run.labels().work() != null;
        this.branch = run.labels().branch();
        this.pullRequest = run.labels().pullRequest();
        this.headCommit = run.labels().headCommit();
        this.runId = run.id();
        this.commitId = run.commitKey();
        this.committedAt = run.labels().committedAt();
        this.mainCommit = onMain ? accepted.origin() : null;
        this.midpoint = (accepted.before() + accepted.after()) / 2;
        this.functionName = accepted.function();
        this.finding = accepted.match();
        this.ceilings = StoredJson.write(limits);
        this.reason = reason;
        this.who = who;
        this.createdAt = time;
    }

    /** Whether a finding, and each callee that regressed under it, is within the ceilings. */
    public boolean allows(Finding other) {
        Map<String, Double> limits = StoredJson.MAPPER.readValue(ceilings, CEILINGS);
        return (mostRise == null || other.added() <= mostRise)
                && other.after() <= limit(limits, other.match())
                && other.withCallees()
                        .skip(1)
                        .filter(callee -> callee.after() - callee.before() >= callee.least() * (1 - 1e-9))
                        .allMatch(callee -> callee.after() <= limit(limits, callee.match()));
    }

    /** Whether a finding on main is as large as the accepted one, within noise, and so may be that change landing. */
    public boolean isAsLargeAs(Finding other) {
        if (other.effect() == null) {
            return true;
        }
        return rise == null
                ? midpoint == null || isSameStep(other)
                : Stream.of(rise, latestRise)
                        .anyMatch(size -> size != null && Math.abs(other.added() - size) <= riseMargin);
    }

    /** Whether a finding's match names the accepted function. */
    public boolean isAbout(String match) {
        return Identity.same(finding, match);
    }

    private static double limit(Map<String, Double> limits, String match) {
        Double own = limits.get(match);
        return own != null
                ? own
                : limits.entrySet().stream()
                        .filter(limit -> Identity.same(limit.getKey(), match))
                        .mapToDouble(Map.Entry::getValue)
                        .max()
                        .orElse(-1);
    }

    /** Whether another commit's finding crosses the middle of the accepted rise. */
    public boolean isSameStep(Finding other) {
        return midpoint != null && isAbout(other.match()) && other.before() <= midpoint && midpoint <= other.after();
    }

    /**
     * A squashed or rebased commit is never older than the accepted one. A pull request's own head is older than its
     * merge commit, but can land by a fast-forward.
     */
    public boolean mayLandAs(String commit, Instant time) {
        return !time.isBefore(committedAt) || commit.equals(headCommit);
    }

    /** Values per unit of work cannot be compared with values per run. */
    public boolean holdsFor(boolean runsWithWork) {
        return withWork == null || withWork == runsWithWork;
    }

    public double ceiling() {
        return requireNonNull(StoredJson.MAPPER.readValue(ceilings, CEILINGS).get(finding));
    }

    public String id() {
        return id;
    }

    public String series() {
        return series;
    }

    public Ref ref() {
        return new Ref(branch, pullRequest);
    }

    public String match() {
        return finding;
    }

    public @Nullable String commit() {
        return commitId;
    }

    public Instant committedAt() {
        return committedAt;
    }

    public @Nullable String mainCommit() {
        return mainCommit;
    }

    @Schema(name = "Acceptance")
    public record Json(
            String id,
            String project,
            String run,
            String branch,
            @Nullable Integer pullRequest,
            @Nullable String function,
            double ceiling,
            String reason,
            String who,
            Instant createdAt,
            @Nullable String mainCommit) {}

    /** @param claim the commit on main that it covers now */
    public Json json(@Nullable String claim) {
        return new Json(
                id,
                project,
                runId,
                branch,
                pullRequest,
                functionName,
                ceiling(),
                reason,
                who,
                createdAt,
                claim == null ? mainCommit : claim);
    }
}
