package dev.tripcount.profile;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

    /** The field of the metadata that numbers the agent's way of counting. */
    public static final String COUNTING = "agent_counting";

    private static final String TESTS_BY_FILE = "{\"tests\":\"files\"}";
    private static final Pattern COUNTING_FIELD = Pattern.compile("\"" + COUNTING + "\"\\s*:\\s*(\\d{1,9})");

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

    /** Empty unless the agent counted in another way than its first. */
    public String counting() {
        Matcher field = COUNTING_FIELD.matcher(metadata);
        return field.find() ? " counting " + field.group(1) : "";
    }

    public void requireSameWeight(Header other) {
        if (!counting().equals(other.counting())) {
            throw new ProfileException("These files are from versions of the agent that count differently."
                    + " Record all of them with the one that the server offers.");
        }
        if (weighsCoveredBlocks() != other.weighsCoveredBlocks()) {
            throw new ProfileException(
                    "One of these coverage runs was stored without its line counts, and so has another"
                            + " weight. Download its original, and upload that again.");
        }
    }

    /** Keeps only the way of counting, which tells the series. */
    public Header withoutMetadata() {
        Matcher field = COUNTING_FIELD.matcher(metadata);
        return new Header(
                measure, moduleName, totalSamples, field.find() ? "{" + field.group() + "}" : NO_METADATA, recorded);
    }

    /** Whether each of its files was taken as one test. A native file's own metadata is kept instead of the mark. */
    public boolean hasTestsByFile() {
        return metadata.equals(TESTS_BY_FILE);
    }

    public Header withTestsByFile() {
        return metadata.equals(NO_METADATA)
                ? new Header(measure, moduleName, totalSamples, TESTS_BY_FILE, recorded)
                : this;
    }

    public Header with(Section more) {
        Set<Section> all = EnumSet.of(more);
        all.addAll(recorded);
        return new Header(measure, moduleName, totalSamples, metadata, all);
    }

    public Header withMeasure(Measure other) {
        return new Header(other, moduleName, totalSamples, metadata, recorded);
    }
}
