package dev.tripcount.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A commit that tests more is no regression, whether or not its run can be split into tests. */
class TestsInAnyFormatTest {

    private static final String SOURCE = "function parse(text) {\n  for (const part of text)\n    use(part);\n}\n";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private static String lcov(String test, int calls, int trips) {
        return """
                TN:%s
                SF:src/parse.js
                FN:1,parse
                FNDA:%d,parse
                DA:2,%d
                DA:3,%d
                BRDA:2,0,0,%d
                BRDA:2,0,1,%d
                end_of_record
                """.formatted(test, calls, calls, trips, trips, calls);
    }

    private JsonNode check(String commit, byte[] profile, Object... more) {
        Object[] query = Stream.concat(
                        Stream.of("commit", commit, "ancestors", commit.equals("c1") ? "" : "c1"), Stream.of(more))
                .toArray();
        return api.get("/runs/" + api.upload(project, profile, query) + "/check");
    }

    private JsonNode check(String commit, String profile, Object... more) {
        return check(commit, profile.getBytes(UTF_8), more);
    }

    private static String verdict(JsonNode check) {
        return check.get("verdict").asString();
    }

    private void sources(String commit, String product, String test) {
        Sources.send(api, project, commit, Sources.tar("src/parse.js", product, "test/parse.test.js", test))
                .expect(201);
    }

    @Test
    void lcovsNamesAreTests() {
        String two = lcov("a", 10, 5_000) + lcov("b", 10, 5_000);
        check("c1", two);

        assertThat(verdict(check("c2", two + lcov("c", 10, 90_000), "pull_request", 1)))
                .isEqualTo("pass");
        assertThat(verdict(check("c3", lcov("a", 10, 5_000) + lcov("b", 10, 9_000), "pull_request", 2)))
                .isEqualTo("regressed");
    }

    @Test
    void oneNameForAWholeTracefileIsNoTest() {
        String run = api.upload(project, lcov("nightly", 10, 5_000));

        assertThat(api.get("/runs/" + run + "/tests").get("items")).isEmpty();
    }

    @Test
    void eachFileOfAnArchiveIsATestIfThatIsAskedFor() {
        String one = "mode: count\na/b.go:1.1,2.2 1 5000\n";
        check("c1", Sources.zip("a.cover", one, "b.cover", one), "tests", "files");

        JsonNode more = check(
                "c2",
                Sources.zip("a.cover", one, "b.cover", one, "sub/c.cover", one),
                "tests",
                "files",
                "pull_request",
                1);
        JsonNode slower = check(
                "c3",
                Sources.zip("a.cover", one, "b.cover", one.replace("5000", "9000")),
                "tests",
                "files",
                "pull_request",
                2);

        assertThat(verdict(more)).isEqualTo("pass");
        assertThat(more.get("notes").toString()).contains("1 test is new", "sub/c");
        assertThat(verdict(slower)).isEqualTo("regressed");
        assertThat(api.post(project, one, "tests", "folders").problem(400)).contains("tests can only be files");
    }

    @ParameterizedTest
    @CsvSource({
        "default, false, true, 20, inconclusive, true",
        "default, true, true, 20, inconclusive, true",
        "default, true, true, 10, regressed, true",
        "default, false, false, 20, regressed, false",
        "benchmark, false, true, 20, regressed, false"
    })
    void anUnsplitRiseMayBeTheNewTestsUnlessAChangedFunctionDoesMoreForEachCall(
            String workload, boolean productChanged, boolean testsChanged, int calls, String verdict, boolean saysSo) {
        sources("c1", SOURCE, "one();");
        sources(
                "c2",
                productChanged ? SOURCE.replace("use(", "useTwice(") : SOURCE,
                testsChanged ? "one(); two();" : "one();");
        check("c1", lcov("", 10, 5_000), "workload", workload);

        JsonNode check = check("c2", lcov("", calls, 10_000), "workload", workload);

        assertThat(verdict(check)).isEqualTo(verdict);
        assertThat(check.get("notes")
                        .toString()
                        .contains("new or changed tests, since the commit changed test/parse.test.js"))
                .isEqualTo(saysSo);
    }
}
