package dev.tripcount.review.commit;

import dev.tripcount.review.Finding;
import dev.tripcount.storage.Sha256;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One function's finding, merged across all the workloads that show it.
 *
 * @param sightings the finding in each workload: open ones first, then the largest
 */
public record MergedFinding(String id, List<Sighting> sightings) {
    public record Sighting(Series series, String run, Finding finding, boolean estimated) {
        public boolean open() {
            return finding.state() == Finding.State.OPEN;
        }
    }

    private static final Comparator<Sighting> WORST_FIRST = Comparator.comparing((Sighting it) -> !it.open())
            .thenComparingDouble(it -> -Math.abs(it.finding().share()))
            .thenComparing(Sighting::series, Series.BY_NAME);

    static List<MergedFinding> worstFirst(Stream<Sighting> sightings) {
        return sightings
                .sorted(WORST_FIRST)
                .collect(Collectors.groupingBy(it -> idOf(it.finding())))
                .entrySet()
                .stream()
                .map(group -> new MergedFinding(group.getKey(), group.getValue()))
                .sorted(Comparator.comparing(MergedFinding::worst, WORST_FIRST).thenComparing(MergedFinding::id))
                .toList();
    }

    /** A sampled finding's match may be a library frame, and so differ between workloads that blame one function. */
    public static String idOf(Finding finding) {
        boolean named = finding.kind() == Finding.Kind.FUNCTION && finding.functionKey() != null;
        return Sha256.of(finding.kind(), named ? finding.functionKey() : finding.match())
                .substring(0, 12);
    }

    public Sighting worst() {
        return sightings.get(0);
    }

    public boolean open() {
        return worst().open();
    }

    public List<Series> series() {
        return sightings.stream().map(Sighting::series).distinct().toList();
    }

    public List<String> acceptances() {
        return sightings.stream()
                .map(it -> it.finding().acceptance())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
