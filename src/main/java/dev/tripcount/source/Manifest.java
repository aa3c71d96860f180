package dev.tripcount.source;

import dev.tripcount.format.archive.SourceArchive;
import dev.tripcount.storage.Sha256;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The list of a source tree's files. It is stored as pages plus a root that lists them, so two commits share most of
 * it. A page has a line for each file: its digest, its number of lines and its path. Stored data depends on this
 * layout.
 */
record Manifest(SortedMap<String, File> files) {
    private static final int USUAL_PAGE = 128;

    record File(String digest, int lines) {}

    /** @param store stores a text, and returns its digest */
    String write(UnaryOperator<String> store) {
        StringJoiner root = new StringJoiner("\n");
        StringBuilder page = new StringBuilder();
        files.forEach((path, file) -> {
            page.append(file.digest())
                    .append(' ')
                    .append(file.lines())
                    .append(' ')
                    .append(path)
                    .append('\n');
            // A path's hash ends a page, rather than a count, so that adding a file changes no later page.
            if (Integer.parseInt(Sha256.of(path), 0, 4, 16) % USUAL_PAGE == 0 || path.equals(files.lastKey())) {
                root.add(store.apply(page.toString()));
                page.setLength(0);
            }
        });
        return store.apply(root.toString());
    }

    /**
     * Without the files that are past today's limit.
     *
     * @param load returns the text for a digest
     */
    static Manifest read(String root, UnaryOperator<String> load) {
        SortedMap<String, File> files = new TreeMap<>();
        pages(load.apply(root)).forEach(page -> files.putAll(page(load.apply(page))));
        files.values().removeIf(file -> file.lines() > SourceArchive.MOST_LINES);
        return new Manifest(files);
    }

    static List<String> pages(String root) {
        return root.lines().toList();
    }

    static Map<String, File> page(String text) {
        return text.lines()
                .map(line -> line.split(" ", 3))
                .collect(Collectors.toMap(
                        fields -> fields[2], fields -> new File(fields[0], Integer.parseInt(fields[1]))));
    }
}
