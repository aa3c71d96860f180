package dev.tripcount.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tripcount.support.Api;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.web.util.HtmlUtils;
import tools.jackson.databind.JsonNode;

/** Real programs under their real profilers. The benchmark times the same changes. */
class AdvisedProgramsIT {
    private final Api api = TestServer.shared().api();

    @ParameterizedTest
    @CsvSource({
        "words, CALLGRIND, inline inline inline, paid_off",
        "kmeans, CALLGRIND, unroll, paid_off",
        "mergesort, CALLGRIND, branch, unseen",
        "blend, CALLGRIND, devirtualize, unseen",
        "escape, AGENT, inline, unseen",
        "invoices, AGENT, devirtualize, unseen",
        "blur, COLLECTOR, unroll inline, paid_off"
    })
    void followingTheFirstItemKeepsTheResultAndShowsInAComparison(
            String name, AdvisedProgram.Tool tool, String kinds, String outcome) {
        AdvisedProgram program = AdvisedProgram.ALL.stream()
                .filter(one -> one.name().equals(name) && one.tool() == tool)
                .findFirst()
                .orElseThrow();
        String project = Api.fresh();
        Path plain = program.build();
        String base = api.upload(project, program.profile(plain));
        JsonNode advice = api.get("/runs/" + base + "/advice");
        assertThat(Api.column(advice, "kind")).containsExactly(kinds.split(" "));

        JsonNode first = advice.at("/items/0");
        Path changed = program.build(first);
        String head = api.upload(project, program.profile(changed));

        assertThat(program.run(changed, program.profiled())).isEqualTo(program.run(plain, program.profiled()));
        assertThat(api.get("/compare", "base", base, "head", head).get("advice").valueStream())
                .extracting(
                        row -> row.get("function"), row -> row.get("outcome").asString())
                .containsExactly(tuple(first.get("function"), outcome));
        assertThat(api.get("/compare", "base", base, "head", base).get("advice"))
                .isEmpty();
    }

    @Test
    void aBranchWhoseOrderIsRegularGetsNoneOnceMissesWereSimulated() throws IOException {
        AdvisedProgram program = new AdvisedProgram("mergesort", AdvisedProgram.Tool.CALLGRIND, 3, 0);
        Path folder = program.build();
        assertThat(adviceKinds(api.upload(Api.fresh(), program.profile(folder))))
                .contains("branch");
        Path source = folder.resolve("main.c");
        Files.writeString(
                source,
                Files.readString(source)
                        .replace("state = state * 1664525 + 1013904223", "i / 64 % 2 * state * SIZE + i"));
        Programs.run(folder, "gcc", "-O2", "-g", "main.c", "-o", "app").succeeded();

        String run = api.upload(Api.fresh(), program.profile(folder));
        assertThat(api.get("/runs/" + run + "/branches", "size", 100)
                        .get("items")
                        .valueStream())
                .as("a hot branch that still goes both ways")
                .anyMatch(branch -> Math.min(
                                branch.get("taken_count").asLong(),
                                branch.get("not_taken_count").asLong())
                        > 10_000);
        assertThat(adviceKinds(run)).doesNotContain("branch");
    }

    private List<String> adviceKinds(String run) {
        return Api.column(api.get("/runs/" + run + "/advice"), "kind");
    }

    /** Without addresses, as on a processor whose calls have one size, only the sources tell the two calls apart. */
    @ParameterizedTest
    @CsvSource({
        "yes, false, devirtualize main 10; inline by_name 12",
        "yes, true, devirtualize main 10; inline by_name 12",
        "no, true, inline by_name 12",
        "no, false, ''"
    })
    void onlyACallThatIsKnownToBeDirectIsToBeInlined(String addresses, boolean withSources, String expected)
            throws IOException {
        assumeTrue(System.getProperty("os.arch").equals("amd64"));
        Path folder = new AdvisedProgram("callback", AdvisedProgram.Tool.CALLGRIND, 0, 0).build();
        Programs.run(
                        folder,
                        Programs.need("valgrind"),
                        "--tool=callgrind",
                        "--dump-instr=" + addresses,
                        "--callgrind-out-file=profile",
                        "./app")
                .succeeded();
        String project = Api.fresh();
        String run = api.upload(project, Files.readAllBytes(folder.resolve("profile")), "commit", "c");
        api.get("/runs/" + run + "/advice");
        if (withSources) {
            Sources.send(api, project, "c", Sources.tar("main.c", Files.readString(folder.resolve("main.c"))))
                    .expect(201);
        }

        assertThat(api.get("/runs/" + run + "/advice")
                        .get("items")
                        .valueStream()
                        .map(item -> item.get("kind").asString() + " "
                                + item.get("function").asString() + " " + item.get("line"))
                        .sorted()
                        .collect(Collectors.joining("; ")))
                .isEqualTo(expected);
    }

    @Test
    void thePagesPgoCommandsBuildTheProgram() {
        AdvisedProgram program = new AdvisedProgram("blend", AdvisedProgram.Tool.CALLGRIND, 50, 0);
        Path folder = program.build();
        String expected = program.run(folder, 50);
        String page = api.page("/runs/" + api.upload(Api.fresh(), program.profile(folder)) + "/advice")
                .text();
        String commands = HtmlUtils.htmlUnescape(page.replaceFirst("(?s).*id=\"pgo\".*?<code>(.*?)</code>.*", "$1"))
                .replace("clang ", Programs.need("clang-19") + " -Rpass=pgo-icall-prom ")
                .replace("llvm-profdata", Programs.need("llvm-profdata-19"))
                .replace("./app", "./app 50");

        assertThat(Programs.run(folder, "sh", "-ec", commands).succeeded())
                .contains("Promote indirect call to", "over");
        assertThat(program.run(folder, 50)).isEqualTo(expected);
    }
}
