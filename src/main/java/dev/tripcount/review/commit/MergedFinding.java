package dev.tripcount.review.commit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.Series;
import dev.tripcount.diff.NormalForm;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Symbol;
import dev.tripcount.review.Finding;
import dev.tripcount.rule.Quantity;
import dev.tripcount.storage.Sha256;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One cause, merged across the workloads, metrics, formats and binaries that show it.
 *
 * @param sightings the finding in each: open ones first, then the largest
 */
public record MergedFinding(String id, List<Sighting> sightings) {
    /** Formats spell parameters differently, and some leave them out. */
    private static final Pattern PARAMETERS = Pattern.compile(" ?\\([^()]*+\\)(?: const)?$");

    public record Sighting(Series series, String run, Finding finding, Measure measure) {
        public boolean open() {
            return finding.state() == Finding.State.OPEN;
        }

        public boolean estimated() {
            return measure.estimated();
        }
    }

    private static final Comparator<Sighting> WORST_FIRST = Comparator.comparing((Sighting it) -> !it.open())
            .thenComparing(it -> it.finding().state() == Finding.State.INHERITED)
            .thenComparing(Sighting::finding, Finding.MOST_IN_PRODUCTION)
            // A statement that repeats says most about the cause.
            .thenComparing(it -> Quantity.of(it.measure()) != Quantity.STATEMENTS)
            .thenComparing(it -> it.finding().tests() != null)
            .thenComparingDouble(it -> -Math.abs(it.finding().share()))
            .thenComparing(Sighting::series, Series.BY_NAME);

    static List<MergedFinding> worstFirst(Stream<Sighting> sightings) {
        List<List<Sighting>> causes = new ArrayList<>();
        Map<String, List<List<Sighting>>> byName = new HashMap<>();
        sightings.sorted(WORST_FIRST).forEachOrdered(seen -> {
            List<String> names =
                    parts(seen.finding()).map(MergedFinding::nameOf).toList();
            List<Sighting> cause = names.stream()
                    .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                    // What one check tells apart is not one cause.
                    .filter(others ->
                            others.stream().noneMatch(other -> other.run().equals(seen.run())))
                    .filter(others -> others.stream().anyMatch(other -> isSameCause(other.finding(), seen.finding())))
                    .min(Comparator.comparing(others -> !others.get(0)
                            .finding()
                            .match()
                            .equals(seen.finding().match())))
                    .orElseGet(() -> {
                        causes.add(new ArrayList<>());
                        return causes.get(causes.size() - 1);
                    });
            cause.add(seen);
            names.forEach(name ->
                    byName.computeIfAbsent(name, added -> new ArrayList<>()).add(cause));
        });
        return causes.stream()
                .map(cause -> new MergedFinding(
                        cause.stream()
                                .map(it -> idOf(it.finding()))
                                .min(Comparator.naturalOrder())
                                .orElseThrow(),
                        List.copyOf(cause)))
                .toList();
    }

    /** A finding, and the callee that holds most of it, which another metric may name instead. */
    private static Stream<Finding> parts(Finding finding) {
        return Stream.concat(
                Stream.of(finding), finding.callees().stream().filter(it -> it.share() / finding.share() > 0.5));
    }

    private static boolean isSameCause(Finding one, Finding other) {
        return inheritedFrom(one).equals(inheritedFrom(other))
                && (parts(one).anyMatch(part -> isSameFunction(part, other))
                        || parts(other).anyMatch(part -> isSameFunction(one, part)));
    }

    private static String inheritedFrom(Finding finding) {
        return finding.state() == Finding.State.INHERITED ? finding.origin() : "";
    }

    private static boolean isSameFunction(Finding one, Finding other) {
        String file = Symbol.fileNameIn(requireNonNullElse(one.functionKey(), ""));
        String otherFile = Symbol.fileNameIn(requireNonNullElse(other.functionKey(), ""));
        return nameOf(one).equals(nameOf(other)) && (file.isEmpty() || otherFile.isEmpty() || file.equals(otherFile));
    }

    /** What a finding is about, in a spelling that formats and binaries share. */
    public static String nameOf(Finding finding) {
        return finding.kind() != Finding.Kind.FUNCTION
                ? finding.match()
                : PARAMETERS
                        .matcher(NormalForm.of(requireNonNull(finding.function())))
                        .replaceFirst("")
                        .replace('/', '.');
    }

    /** Tells a finding from the others of its check. */
    public static String idOf(Finding finding) {
        boolean named = finding.kind() == Finding.Kind.FUNCTION && finding.functionKey() != null;
        String subject = (named ? finding.functionKey() : finding.match())
                + inheritedFrom(finding)
                + (finding.tests() == null ? "" : " in tests");
        return Sha256.of(finding.kind(), subject).substring(0, 12);
    }

    boolean isOwnAndExplains(MergedFinding rise) {
        return sightings.stream()
                .map(Sighting::finding)
                .filter(finding -> finding.state() != Finding.State.INHERITED)
                .flatMap(Finding::withCallees)
                .anyMatch(part -> isSameFunction(part, rise.worst().finding()));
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
