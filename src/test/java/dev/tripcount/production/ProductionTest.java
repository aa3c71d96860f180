package dev.tripcount.production;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("storage")
class ProductionTest {

    private static final String PROFILE = "main;f1 20\nmain;f2 100\nmain;f2;f3 20\nmain;blind 860\n";

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(Team.program(), Team.program());
    private final String project = "/projects/" + team.project;

    private String fromProduction(String commit, String profile) {
        return team.send("main", commit, profile, "workload", "live", "production", true);
    }

    @Test
    void aProfileFromProductionIsNeverJudgedOrWaitedFor() {
        fromProduction("c1", PROFILE);
        String later = fromProduction("c2", "main;f1 100000\n");
        team.commit("main", Team.program());

        assertThat(team.check(later).get("notes").toString()).contains("from production is not judged");
        assertThat(List.of("c2", "c3")).allSatisfy(commit -> {
            JsonNode verdict = api.get(project + "/commits/" + commit);
            assertThat(verdict.get("verdict").asString()).isEqualTo("pass");
            assertThat(verdict.get("missing")).isEmpty();
            assertThat(verdict.get("checks")).hasSize(1);
        });
        assertThat(api.post(team.project, PROFILE, "production", "perhaps").problem(400))
                .contains("production");
    }

    @Test
    void findingsAreRankedByTheirSharesAndTheCommitHasAnEstimate() {
        String slower = Team.program("f1", 40_000, "f2", 20_000, "f4", 50_000);
        assertThat(team.propose(slower).get("findings"))
                .allMatch(finding -> finding.get("production_share").isNull());

        fromProduction("c2", PROFILE);
        JsonNode findings = team.check(team.send("topic", "slow", slower)).get("findings");

        assertThat(Api.column(findings, "function")).containsExactly("f2", "f1", "f4");
        assertThat(findings.valueStream().map(it -> it.get("production_share").toString()))
                .containsExactly("0.12", "0.02", "null");
        // f2's own 10% doubles, and f1's 2% is four times as much.
        assertThat(api.get(project + "/commits/slow").get("production_cost").asDouble())
                .isCloseTo(0.16, within(1e-9));
        assertThat(List.of(
                        api.fetch(project + "/commits/slow", "format", "markdown"),
                        api.page(project + "/commits/slow")))
                .allSatisfy(report -> assertThat(report.text())
                        .contains(
                                "12% of production",
                                "an estimated 16% more CPU", "1 finding whose cost there is unknown"));
    }

    @Test
    void theProjectListsWhatNoWorkloadRuns() {
        fromProduction("c2", PROFILE);
        assertThat(untested()).contains("blind", "86%").doesNotContain(">f2<");

        team.commit("main", Team.program("blind", 1));
        assertThat(untested()).doesNotContain(">blind<");
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "/"})
    void theTestsTellWhoseCodeAForeignServerCalls(String separator) {
        team.send("main", team.land(), """
                {"module_name": "shop", "cost_unit": "bytecodes",
                 "functions": {"org.acme.Cart.add()": {"file": "org/acme/Cart.java", "call_count": 1, "self_cost": 900}},
                 "work": {"names": ["org.acme.Cart.add()"],
                          "tests": {"adds": {"signature": "1", "functions": [[0, 1, 900, 0, 0]]}}}}
                """, "workload", "tests");
        fromProduction("c3", """
                com/other/Server.serve;org/acme/Cart.add 300
                com/other/Server.serve;org/acme/tax/Rates.find 100
                com/other/Server.serve;org/acme/tax/Rates.find;org/json/Reader.read 600
                """.replace("/", separator));

        assertThat(untested()).contains("Rates.find", "70%").doesNotContain("Cart.add", "Reader.read");

        team.rules(Map.of("own_code", List.of("!*Rates*")));
        assertThat(untested()).doesNotContain("Rates.find");
    }

    private String untested() {
        return api.page(project).expect(200).text().replaceFirst("(?s).*id=\"untested\"(.*?)</section>.*|.*", "$1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "org.acme.Lexer.next(char[], int) | Lexer.java | org/acme/Lexer.next | | true",
                "org.acme.Lexer.next(java.lang.String) | | org.acme.Lexer.next(String) | | true",
                "org.acme.Lexer.next(int) | | org.acme.Lexer.next(long) | | false",
                "org.acme.Lexer.next() | | org.acme.Parser.next() | | false",
                "tomli._parser.skip_chars | src/tomli/_parser.py | skip_chars (tomli/_parser.py) | | true",
                "tomli._parser.load | src/tomli/_parser.py | load | /usr/lib/json/__init__.py | false",
                "example.com/semver.(*Version).Compare | version.go | example.com/semver.(*Version).Compare | /src/version.go | true",
                "init | a.c | init | b.c | false"
            })
    void namesAreMatchedAcrossFormats(String tested, String testedFile, String live, String liveFile, boolean same) {
        assertThat(FunctionName.of(tested, testedFile).fits(FunctionName.of(live, liveFile)))
                .isEqualTo(same);
    }
}
