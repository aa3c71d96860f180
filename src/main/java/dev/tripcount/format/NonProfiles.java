package dev.tripcount.format;

import dev.tripcount.format.lcov.LcovFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Files that people send in place of a profile, each with what to send instead. */
final class NonProfiles {
    private record Lookalike(int offset, List<String> magics, String remedy) {}

    private static final List<Lookalike> ALL = List.of(
            new Lookalike(
                    0,
                    List.of("8002", "8003", "8004", "8005"),
                    "This is a Python pickle, which is never loaded, because loading one can run code."
                            + " Save the profile as JSON with the writer's write_json, and send that."),
            new Lookalike(
                    2,
                    List.of("d0b1f4c994a853"),
                    "This is an LLVM sample profile (AutoFDO), a format that cannot be read. Send an instrumentation profile, or collapsed stacks."),
            new Lookalike(
                    0,
                    List.of("61646367", "67636461", "6f6e6367", "67636e6f"),
                    "This is GCC's binary coverage data (.gcda or .gcno). Convert it, and send the JSON: gcov -b --json-format --stdout *.gcda > profile.json"),
            new Lookalike(
                    0,
                    List.of("50455246494c4532", "32454c4946524550"),
                    "This is a perf.data file, whose symbols are on the machine that recorded it. Send its text: perf script -i perf.data > profile.txt"));

    private NonProfiles() {}

    private static final Pattern PROMETHEUS = Pattern.compile(
            "^(?:# TYPE \\S+ (?:counter|gauge|histogram|summary|untyped|unknown)\\s|[\\w:]+\\{\\w+=\".*} +[-+.\\dNI]\\S*( \\d+)?\\s*$)",
            Pattern.MULTILINE);

    static Optional<String> remedy(Source source) {
        if (source.jsonKeys().contains("head") && source.head().contains("\"selfSize\"")) {
            return Optional.of(
                    "This is a V8 heap profile, a format that cannot be read. Send the file of node --cpu-prof.");
        }
        if (source.jsonKeys().containsAll(List.of("meta", "files"))
                && source.head().contains("\"executed_lines\"")) {
            return Optional.of(LcovFormat.COVERAGE_PY);
        }
        if (PROMETHEUS.matcher(source.head()).find()) {
            return Optional.of("These are Prometheus metrics, not a profile. Send the file that a profiler wrote.");
        }
        return ALL.stream()
                .filter(lookalike ->
                        lookalike.magics().stream().anyMatch(magic -> source.hasBytesAt(lookalike.offset(), magic)))
                .map(Lookalike::remedy)
                .findFirst();
    }
}
