package dev.tripcount.explore.flame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FiltersTest {
    private static final String STACKS = """
        com.acme.app.Main.run;com.acme.io.Reader.read;java.util.HashMap.get;java.lang.String.hashCode 40
        com.acme.app.Main.run;com.acme.io.Reader.read 10
        com.acme.app.Main.run;java.util.ArrayList.forEach;com.acme.app.Main.print 30
        com.acme.app.Main.run;com.acme.app.Main.print 15
        java.lang.Thread.run 5
        """;

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private String costs(String run, Object... query) {
        return api.get("/runs/" + run + "/functions", query)
                .get("items")
                .valueStream()
                .map(row -> row.get("name").asString().replaceFirst(".*\\.(?=[A-Z])", "") + " " + row.get("self_cost")
                        + "/" + row.get("total_cost"))
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "group; package; com.acme.app 45/95, java.lang 45/45, com.acme.io 10/50, java.util 0/70",
                "group; library; (this project) 55/95, JDK 45/75",
                "focus; READER; String.hashCode 40/40, Reader.read 10/50, Main.run 0/50, HashMap.get 0/40",
                "hide; java.*Map|lang; Reader.read 50/50, Main.print 45/45, (hidden) 5/5, Main.run 0/95, ArrayList.forEach 0/30",
                "fold; library; Reader.read 50/50, Main.print 45/45, Thread.run 5/5, Main.run 0/95"
            })
    void eachStackCountsOnceInWhatIsShown(String parameter, String value, String expected) {
        assertThat(costs(api.upload(project, STACKS), parameter, value)).isEqualTo(expected);
    }

    @Test
    void groupsKeepTheTotalOfEverySample() throws IOException {
        for (String sample : List.of("lua.callgrind.gz", "go-before.pb.gz", "javac.jfr.gz", "difflib.json.gz")) {
            String run = api.upload(project, Sources.sample(sample));
            for (String group : List.of("file", "package", "library")) {
                assertThat(Api.column(api.get("/runs/" + run + "/functions", "group", group, "size", 1_000), "weight")
                                .stream()
                                .mapToLong(Long::parseLong)
                                .sum())
                        .as("%s by %s", sample, group)
                        .isEqualTo(api.get("/runs/" + run + "/summary")
                                .get("total_weight")
                                .asLong());
                for (String page : List.of("functions", "paths", "tree", "sandwich", "graph")) {
                    api.page("/runs/" + run + "/" + page, "group", group).expect(200);
                    api.page("/runs/" + run + "/" + page, "group", group, "focus", "nothing at all")
                            .expect(200);
                }
            }
        }
    }

    @Test
    void theRuntimesOfPythonAndRustAreFolded() {
        String run = api.upload(
                project,
                "main;<built-in method builtins.max> 1\nmain;<usize as core::fmt::Display>::fmt 2\nmain;<app::Id as core::fmt::Display>::fmt 4\n");

        assertThat(costs(run, "fold", "library")).isEqualTo("<app::Id as core::fmt::Display>::fmt 4/4, main 3/7");
    }

    @Test
    void aComparisonIsGroupedToo() {
        String base = api.upload(project, STACKS);
        String head = api.upload(project, STACKS.replace("hashCode 40", "hashCode 90"));

        JsonNode changes = api.get("/compare", "base", base, "head", head, "group", "package", "fold", "library")
                .get("functions");
        assertThat(Api.column(changes, "function")).containsExactly("com.acme.io");
        assertThat(Api.column(changes, "delta")).containsExactly("50");
        api.page("/compare", "base", base, "head", head, "focus", "nothing at all")
                .expect(200);
        assertThat(api.fetch("/compare", "base", base, "head", head, "group", "colour")
                        .problem(400))
                .contains("group");
    }

    @Test
    void pathsAreSearchedByTheirLeafOrByAnyFrame() {
        String run = api.upload(project, STACKS);

        assertThat(Api.column(api.get("/runs/" + run + "/paths", "q", "reader"), "weight"))
                .containsExactly("10");
        assertThat(Api.column(api.get("/runs/" + run + "/paths", "through", "reader"), "weight"))
                .containsExactly("40", "10");
    }
}
