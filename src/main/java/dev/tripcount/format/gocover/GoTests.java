package dev.tripcount.format.gocover;

import dev.tripcount.format.SourceFiles;
import dev.tripcount.format.TestTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a test its signature, so that one which was edited is not compared. */
final class GoTests {

    /** A hash of a declaration's tokens, and the words among them. */
    private record Code(String hash, Set<String> words) {}

    private final SourceFiles sources;
    private final Map<String, Map<String, List<Code>>> byFolder = new HashMap<>();

    GoTests(SourceFiles sources) {
        this.sources = sources;
    }

    /** @param test its package's folder in the repository, and its function, as in store/TestLoad */
    String signature(String test) {
        String folder = test.substring(0, test.lastIndexOf('/') + 1);
        Map<String, List<Code>> declared = byFolder.computeIfAbsent(folder, this::declarations);
        // Its tables and helpers are its code too.
        Set<String> reached = new HashSet<>();
        Set<String> hashes = new TreeSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(test.substring(folder.length())));
        while (!waiting.isEmpty()) {
            for (Code code : declared.getOrDefault(waiting.pop(), List.of())) {
                hashes.add(code.hash());
                code.words().stream().filter(reached::add).forEach(waiting::add);
            }
        }
        return TestTable.signature(hashes.stream());
    }

    private Map<String, List<Code>> declarations(String folder) {
        Map<String, List<Code>> declared = new HashMap<>();
        sources.paths().stream()
                .filter(path ->
                        path.endsWith("_test.go") && path.startsWith(folder) && path.indexOf('/', folder.length()) < 0)
                .map(path -> new GoSource(sources.text(path)))
                .forEach(source -> source.declarations.stream()
                        .filter(it ->
                                !source.tokens.is(it.first(), "import") && !source.tokens.is(it.first(), "package"))
                        .forEach(declaration -> {
                            List<String> words = IntStream.range(declaration.first(), declaration.end())
                                    .mapToObj(source.tokens::text)
                                    .toList();
                            Code code = new Code(
                                    TestTable.signature(Stream.of(String.join(" ", words))), Set.copyOf(words));
                            declaration
                                    .names()
                                    .forEach(name -> declared.computeIfAbsent(name, added -> new ArrayList<>())
                                            .add(code));
                        }));
        return declared;
    }
}
