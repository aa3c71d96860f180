package dev.tripcount.profile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A profile's costs apart for each test, or for each thread and label, so that it can be narrowed to some of them. They
 * stay packed: unpacked, a test suite's take a hundred times the memory of their sum.
 *
 * @param tables one for each file that the profile is the sum of
 */
public record Parts(List<Table> tables) {
    public static final Parts NONE = new Parts(List.of());
    public static final int MOST_LABELS = 100;

    /**
     * @param signature a test's, as {@link TestCosts} has it
     * @param samples a label's; unknown if its format does not count them
     * @param warmUp the work that a test was the first to cause, and that is not in its weight
     * @param page the one that has its rows
     */
    public record Part(String name, String signature, long weight, long samples, long warmUp, int page) {}

    /**
     * @param ofTests false for labels, which have only stacks, and may overlap
     * @param parts in the file's order, which for tests is the one they ran in
     * @param keys the functions, lines, calls and frames that rows are about
     */
    public record Table(boolean ofTests, List<Part> parts, byte[] keys, List<byte[]> pages) {}

    public Parts plus(Parts other) {
        return new Parts(Stream.concat(tables.stream(), other.tables.stream()).toList());
    }

    /** Work outside tests counts as one. */
    public boolean hasTest(String name) {
        return all(true).anyMatch(part -> part.name().equals(name));
    }

    /** By test. */
    public Map<String, Long> warmUps() {
        return all(true).collect(Collectors.toMap(Part::name, Part::warmUp, Counts::add));
    }

    /** The weights of the heaviest threads and labels, from the largest. */
    public Map<String, Long> labels() {
        return all(false).collect(Collectors.toMap(Part::name, Part::weight, Counts::add)).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(MOST_LABELS)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum, LinkedHashMap::new));
    }

    private Stream<Part> all(boolean tests) {
        return tables.stream().filter(table -> table.ofTests() == tests).flatMap(table -> table.parts().stream());
    }
}
