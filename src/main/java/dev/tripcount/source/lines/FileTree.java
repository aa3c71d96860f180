package dev.tripcount.source.lines;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Counts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A tree of folders and files, sorted by weight. A folder with only one child shares a row with that child.
 *
 * @param file the file's name in the source view; null for a folder
 * @param share of the run; null if it is unknown
 * @param omitted how many of its children are too light to be listed
 */
public record FileTree(
        String label,
        @Nullable String file,
        @Nullable Double share,
        boolean open,
        List<FileTree> children,
        int omitted) {
    private static final int MOST_FILES = 400;
    private static final int MOST_STEPS = 24;
    private static final double LEAST_OPEN = 0.1;

    private record Leaf(String name, List<String> steps, long weight) {}

    /**
     * @param weights by name
     * @param current the file that is being shown
     */
    static FileTree of(Map<String, Long> weights, long total, @Nullable String current) {
        List<Leaf> leaves = weights.entrySet().stream()
                .map(file -> new Leaf(
                        file.getKey(), List.of(file.getKey().split("(?<=[/\\\\])", MOST_STEPS)), file.getValue()))
                .sorted(Comparator.comparing((Leaf leaf) -> !leaf.name().equals(current))
                        .thenComparingLong(leaf -> -leaf.weight())
                        .thenComparing(Leaf::name))
                .toList();
        Builder builder = new Builder(
                leaves.stream().limit(MOST_FILES).map(Leaf::name).collect(Collectors.toSet()), total, current);
        return builder.folder("", leaves, 0);
    }

    private record Builder(
            Set<String> listed, long total, @Nullable String current) {
        FileTree node(String label, List<Leaf> leaves, int depth) {
            Leaf first = leaves.get(0);
            if (leaves.size() == 1) {
                return new FileTree(
                        label
                                + String.join(
                                        "",
                                        first.steps()
                                                .subList(depth, first.steps().size())),
                        first.name(),
                        share(leaves),
                        first.name().equals(current),
                        List.of(),
                        0);
            }
            String step = step(first, depth);
            return leaves.stream().allMatch(leaf -> step(leaf, depth).equals(step))
                    ? node(label + step, leaves, depth + 1)
                    : folder(label, leaves, depth);
        }

        FileTree folder(String label, List<Leaf> leaves, int depth) {
            Map<String, List<Leaf>> parts = leaves.stream().collect(Collectors.groupingBy(leaf -> step(leaf, depth)));
            List<FileTree> children = parts.values().stream()
                    .filter(some -> listed.contains(some.get(0).name()))
                    .map(some -> node("", some, depth))
                    .sorted(Comparator.comparingDouble((FileTree child) -> -requireNonNullElse(child.share(), -1.0))
                            .thenComparing(FileTree::label))
                    .toList();
            Double share = share(leaves);
            return new FileTree(
                    label,
                    null,
                    share,
                    leaves.stream().limit(1).anyMatch(leaf -> leaf.name().equals(current))
                            || requireNonNullElse(share, 0.0) >= LEAST_OPEN,
                    children,
                    parts.size() - children.size());
        }

        private static String step(Leaf leaf, int depth) {
            return depth < leaf.steps().size() ? leaf.steps().get(depth) : "";
        }

        private @Nullable Double share(List<Leaf> leaves) {
            return Counts.ratio(
                    leaves.stream().mapToLong(Leaf::weight).reduce(Counts.UNKNOWN, Counts::addKnown), total);
        }
    }
}
