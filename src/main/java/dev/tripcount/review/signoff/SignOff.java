package dev.tripcount.review.signoff;

import dev.tripcount.review.Acceptance;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** One press of Accept. It is stored as an acceptance for each finding in each workload. */
public record SignOff(List<Acceptance.Json> parts) {

    /** The parts of one have the same time, which no other in the project has, since they take turns. */
    static List<SignOff> of(List<Acceptance.Json> acceptances) {
        return acceptances.stream()
                .collect(Collectors.groupingBy(Acceptance.Json::createdAt, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(SignOff::new)
                .toList();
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
