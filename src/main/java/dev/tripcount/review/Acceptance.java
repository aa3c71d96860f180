package dev.tripcount.review;

import static java.util.Objects.requireNonNull;

import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.StoredJson;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/** Someone's word that a finding is intended. It covers its own branch, and the first matching finding on main. */
@Entity
public class Acceptance {
    private static final TypeReference<Map<String, Double>> CEILINGS = new TypeReference<>() {};

    @Id
    private String id;

    private String project;
    private String series;
    private String branch;
    private String runId;
    private Instant runTime;
    private @Nullable String functionName;
    private String finding;

    /** As JSON: the most that the function, and each callee under it, may reach. */
    private String ceilings;

    private String reason;
    private String who;
    private Instant createdAt;
    private @Nullable String claimedBy;

    protected Acceptance() {}

    /** @param ceiling null for as far above the finding as a new one would have to be */
    Acceptance(Run run, Finding accepted, @Nullable Double ceiling, String reason, String who) {
        Map<String, Double> limits = new TreeMap<>();
        accepted.withCallees().forEach(each -> limits.put(each.match(), each.after() + each.least()));
        if (ceiling != null) {
            limits.replaceAll((match, usual) -> usual * Math.max(1, ceiling / (accepted.after() + accepted.least())));
            limits.put(accepted.match(), ceiling);
        }
        this.id = Ids.next();
        this.project = run.project();
        this.series = run.series();
        this.branch = run.labels().branch();
        this.runId = run.id();
        this.runTime = run.createdAt();
        this.functionName = accepted.function();
        this.finding = accepted.match();
        this.ceilings = StoredJson.write(limits);
        this.reason = reason;
        this.who = who;
        this.createdAt = Ids.now();
    }

    /** Whether a finding is the accepted one, and within the ceilings. */
    boolean fits(Run run, Finding other) {
        if (!series.equals(run.series()) || !finding.equals(other.match())) {
            return false;
        }
        Map<String, Double> limits = StoredJson.MAPPER.readValue(ceilings, CEILINGS);
        return other.withCallees().allMatch(each -> each.after() <= limits.getOrDefault(each.match(), -1.0));
    }

    boolean reachesMain(Run run, Finding other) {
        return isClaimedBy(other) || (claimedBy == null && !run.createdAt().isBefore(runTime));
    }

    boolean isClaimedBy(Finding other) {
        return other.origin().equals(claimedBy);
    }

    void claim(Finding other) {
        claimedBy = other.origin();
    }

    String id() {
        return id;
    }

    String branch() {
        return branch;
    }

    @Schema(name = "Acceptance")
    public record Json(
            String id,
            String project,
            String run,
            String branch,
            @Nullable String function,
            double ceiling,
            String reason,
            String who,
            Instant createdAt,
            @Nullable String mainCommit) {}

    Json json() {
        double ceiling =
                requireNonNull(StoredJson.MAPPER.readValue(ceilings, CEILINGS).get(finding));
        return new Json(id, project, runId, branch, functionName, ceiling, reason, who, createdAt, claimedBy);
    }
}
