package dev.tripcount.explore.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hands exports to the tools that people will hand them to. */
class RealConsumersTest {
    private static final String PROGRAM = """
            #include <stdlib.h>
            #include <string.h>
            static int twice(int x) { return 2 * x; }
            static int thrice(int x) { return 3 * x; }
            int (*volatile table[])(int) = {twice, thrice};
            char from[64], to[64];
            int main(int argc, char **argv) {
              int sum = 0;
              for (int i = 0; i < atoi(argv[1]); i++) {
                sum += table[i % 10 == 0](i);
                memcpy(to, from, i % 7);
              }
              return sum == 1;
            }
            """;

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();
    private final Path folder = Fixtures.folder();

    private String run(String... command) {
        return Programs.run(folder, command).succeeded();
    }

    @ParameterizedTest
    @CsvSource({"-fprofile-generate, -fprofile-use", "-fprofile-instr-generate, -fprofile-instr-use"})
    void llvmFindsOurMergeTheSameAsItsOwnAndClangCompilesWithIt(String generate, String use) throws IOException {
        String clang = Programs.need("clang-19", "clang");
        String profdata = Programs.need("llvm-profdata-19", "llvm-profdata");
        Files.writeString(folder.resolve("p.c"), PROGRAM);
        run(clang, "-O2", generate, "p.c", "-o", "p");
        for (String rounds : List.of("1000", "77")) {
            run("env", "LLVM_PROFILE_FILE=" + rounds + ".profraw", "./p", rounds);
            api.upload(project, run(profdata, "merge", "--text", rounds + ".profraw", "-o", "-"), "commit", rounds);
        }
        api.upload(project, run(profdata, "merge", "--text", "77.profraw", "-o", "-"), "branch", "not-main");
        Files.write(
                folder.resolve("ours.proftext"),
                api.fetch("/projects/" + project + "/pgo").expect(200).body());
        run(profdata, "merge", "ours.proftext", "-o", "ours.profdata");
        run(profdata, "merge", "1000.profraw", "77.profraw", "-o", "theirs.profdata");

        assertThat(run(profdata, "overlap", "ours.profdata", "theirs.profdata"))
                .contains("Edge profile overlap: 100.000%");
        assertThat(run(profdata, "merge", "--text", "ours.profdata", "-o", "-"))
                .isEqualTo(run(profdata, "merge", "--text", "theirs.profdata", "-o", "-"));
        assertThat(run(clang, "-O2", "-Wall", "-Wprofile-instr-missing", use + "=ours.profdata", "-c", "p.c"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"json-cpu.pb.gz", "json-heap.pb.gz"})
    void goPrintsTheSameTopListForOurMergeAsForItsOwn(String sample) throws IOException {
        String go = Programs.need("go");
        Files.write(folder.resolve("theirs.pb.gz"), Fixtures.bytes("pprof/" + sample));
        List<String> runs = Stream.of("1", "2")
                .map(commit -> api.upload(project, Fixtures.bytes("pprof/" + sample), "commit", commit))
                .toList();
        String merged = api.json("POST", "/projects/" + project + "/merges", Map.of("runs", runs))
                .expect(201)
                .json()
                .get("id")
                .asString();
        Files.write(
                folder.resolve("ours.pb.gz"),
                api.fetch("/runs/" + merged + "/export", "format", "pprof")
                        .expect(200)
                        .body());
        Function<String, List<String>> top =
                files -> run((go + " tool pprof -top -symbolize=none -nodefraction=0 " + files).split(" "))
                        .lines()
                        .dropWhile(line -> !line.contains("flat%"))
                        .toList();
        assertThat(top.apply("ours.pb.gz")).hasSizeGreaterThan(20).isEqualTo(top.apply("theirs.pb.gz theirs.pb.gz"));
    }

    @Test
    void anExportThatCannotBeRightIsNotOfferedAndAnAmbiguousSeriesIsNotGuessed() {
        String run = api.upload(project, Fixtures.bytes("lcov/enough.info"));
        assertThat(api.fetch("/runs/" + run + "/export", "format", "pprof").problem(422))
                .contains("stacks");
        assertThat(api.page("/runs/" + run + "/details").text())
                .contains("format=csv")
                .doesNotContain("format=pprof", "format=llvm-text");
        api.upload(project, Fixtures.bytes("lcov/enough.info"), "workload", "other");
        assertThat(api.fetch("/projects/" + project + "/pgo").problem(400)).contains("workload");
    }
}
