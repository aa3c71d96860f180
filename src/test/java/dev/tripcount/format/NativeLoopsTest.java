package dev.tripcount.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Compiles a program whose loops' counts are known, and finds them through each tool. */
class NativeLoopsTest {
    private static final Path SOURCE = Path.of("src/test/resources/loops.c");
    private static final String CALLGRIND =
            " -g loops.c && valgrind -q --tool=callgrind --collect-jumps=yes --dump-instr=yes --callgrind-out-file=profile ";

    private final Api api = TestServer.shared().api();

    private String upload(String command, Object... query) throws IOException {
        Stream.of("gcc", "valgrind", "clang-19", "llvm-cov-19").forEach(Programs::need);
        Path folder = Fixtures.folder();
        Files.copy(SOURCE, folder.resolve("loops.c"));
        Programs.run(folder, "sh", "-c", command).succeeded();
        return api.upload(Api.fresh(), Files.readAllBytes(folder.resolve("profile")), query);
    }

    private void assertLoopsAreThoseOfTheSource(String run) throws IOException {
        List<String> lines = Files.readAllLines(SOURCE);
        List<String> expected = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains("// "))
                .mapToObj(i -> i + 1 + lines.get(i).replaceFirst(".*//", ""))
                .toList();
        List<JsonNode> found = api.get("/runs/" + run + "/loops", "size", 1_000)
                .get("items")
                .valueStream()
                .filter(loop -> loop.get("file").asString("").endsWith("loops.c"))
                .toList();

        assertThat(found)
                .extracting(
                        loop -> loop.get("line") + " " + loop.get("entry_count") + " " + loop.get("total_iterations"))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(found)
                .allMatch(loop -> loop.get("min_iterations").isNull()
                        && loop.get("max_iterations").isNull()
                        && loop.get("histogram").isNull());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc -O0" + CALLGRIND + "./a.out",
                "gcc -O2" + CALLGRIND + "./a.out",
                "gcc -O2" + CALLGRIND + "--separate-callers=2 ./a.out",
                "clang-19 -gdwarf-4 -O0" + CALLGRIND + "./a.out",
                "gcc --coverage loops.c && ./a.out && gcov -b --json-format --stdout *.gcda >profile",
                "clang-19 -fprofile-instr-generate -fcoverage-mapping loops.c && ./a.out && llvm-profdata-19 merge *.profraw -o data && llvm-cov-19 export a.out -instr-profile data >profile"
            })
    void entriesAndIterationsAreExactAndOnTheirLines(String command) throws IOException {
        assertLoopsAreThoseOfTheSource(upload(command));
    }

    @Test
    void anotherEventHasTheSameLoops() throws IOException {
        assertLoopsAreThoseOfTheSource(upload("gcc -O2" + CALLGRIND + "--branch-sim=yes ./a.out", "metric", "Bc"));
    }

    @Test
    void withoutAddressesThePageGivesTheCommand() throws IOException {
        String run = upload("gcc -O2" + CALLGRIND + "--dump-instr=no ./a.out");

        assertThat(api.get("/runs/" + run + "/summary").at("/loops/total").isNull())
                .isTrue();
        assertThat(api.page("/runs/" + run + "/loops").text()).contains("--collect-jumps=yes --dump-instr=yes");
    }
}
