package dev.tripcount.review.verdict;

import dev.tripcount.production.Production;
import dev.tripcount.production.ProductionShares;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Symbol;
import dev.tripcount.review.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives findings their functions' shares of production, and ranks them by those. */
record InProduction(ProductionShares shares, Measure measure) {

    List<Finding> ranked(List<Finding> findings) {
        return shares.isEmpty()
                ? findings
                : findings.stream()
                        .map(finding -> finding.inProduction(
                                share(finding)
                                        .map(ProductionShares.Share::total)
                                        .orElse(null),
                                cost(finding)))
                        .sorted(Comparator.comparing((Finding it) -> it.state() == Finding.State.INHERITED)
                                .thenComparing(Finding.MOST_IN_PRODUCTION))
                        .toList();
    }

    private Optional<ProductionShares.Share> share(Finding finding) {
        String key = finding.functionKey();
        return finding.kind() != Finding.Kind.FUNCTION || key == null
                ? Optional.empty()
                : shares.of(Objects.requireNonNull(finding.function()), Symbol.fileNameIn(key));
    }

    /** Takes production to grow as the workload did, in those of the finding's functions that both ran before. */
    private @Nullable Double cost(Finding finding) {
        List<Finding> parts = (finding.inclusive()
                        ? Stream.of(finding)
                        : Stream.concat(Stream.of(finding), finding.callees().stream()))
                .filter(part -> part.before() > 0 && share(part).isPresent())
                .toList();
        if (parts.isEmpty() || !Production.isOfCpu(measure)) {
            return null;
        }
        double inProduction = parts.stream()
                .mapToDouble(part -> share(part)
                        .map(it -> part.inclusive() ? it.total() : it.own())
                        .orElseThrow())
                .sum();
        double added = measure.effectiveAccuracy() == Accuracy.EXACT ? finding.added() : finding.share();
        return Math.min(1, inProduction)
                * added
                / parts.stream().mapToDouble(Finding::before).sum();
    }
}
