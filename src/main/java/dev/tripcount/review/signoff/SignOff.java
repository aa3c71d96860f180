package dev.tripcount.review.signoff;

import dev.tripcount.review.Acceptance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One press of Accept. It is stored as an acceptance for each finding in each workload. */
public record SignOff(List<Acceptance.Json> parts) {

    /** The parts of one are made within moments of each other. */
    private static final Duration TOGETHER = Duration.ofSeconds(1);

    /** @param acceptances in order of time */
    static List<SignOff> of(List<Acceptance.Json> acceptances) {
        List<SignOff> all = new ArrayList<>();
        for (Acceptance.Json next : acceptances) {
            if (all.isEmpty() || !all.get(all.size() - 1).has(next)) {
                all.add(new SignOff(new ArrayList<>()));
            }
            all.get(all.size() - 1).parts.add(next);
        }
        return all;
    }

    private boolean has(Acceptance.Json other) {
        Acceptance.Json one = first();
        return one.reason().equals(other.reason())
                && one.who().equals(other.who())
                && one.branch().equals(other.branch())
                && Objects.equals(one.pullRequest(), other.pullRequest())
                && Duration.between(one.createdAt(), other.createdAt()).abs().compareTo(TOGETHER) < 0;
    }

    public Acceptance.Json first() {
        return parts.get(0);
    }

    public List<String> subjects() {
        return parts.stream()
                .map(part -> Objects.requireNonNullElse(part.function(), "The whole program"))
                .distinct()
                .sorted()
                .toList();
    }
}
