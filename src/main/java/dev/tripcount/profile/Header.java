package dev.tripcount.profile;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * What holds for a whole profile.
 *
 * @param totalSamples the events or samples that the profiler recorded
 * @param metadata a JSON object, kept as text
 * @param recorded the sections that its source can hold; any other is unknown, not empty
 */
public record Header(Measure measure, String moduleName, long totalSamples, String metadata, Set<Section> recorded) {
    public static final String DEFAULT_MODULE = "default";
    public static final String NO_METADATA = "{}";

    public Header {
        recorded = Collections.unmodifiableSet(new TreeSet<>(recorded));
    }

    public static Header of(Measure measure, long totalSamples, Set<Section> recorded) {
        return new Header(measure, DEFAULT_MODULE, totalSamples, NO_METADATA, recorded);
    }

    /** Coverage that was stored without its blocks has another weight, and cannot be compared with that which has them. */
    public boolean weighsCoveredBlocks() {
        return Measure.isCoverage(measure.format()) && recorded.contains(Section.BLOCKS);
    }

    public void requireSameWeight(Header other) {
        if (weighsCoveredBlocks() != other.weighsCoveredBlocks()) {
            throw new ProfileException(
                    "One of these coverage runs was stored without its line counts, and so has another"
                            + " weight. Download its original, and upload that again.");
        }
    }

    public Header withMeasure(Measure other) {
        return new Header(other, moduleName, totalSamples, metadata, recorded);
    }
}
