package dev.tripcount.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Work that moves with the order of tests. */
class WarmUpsTest {
    private final Team team = new Team(TestServer.shared().api());

    /** @param tests each a name, a cost and a warm-up, in thousands, in the order they ran */
    private static String suite(String... tests) {
        return Fixtures.json(Stream.of(tests)
                .map(test -> "'%s': {'signature': '%1$s', 'warm_up': %3$s000, 'lines': [[0, 1, 1, %2$s000]]}"
                        .formatted((Object[]) test.split(" ")))
                .collect(Collectors.joining(
                        ",",
                        "{'functions': {}, 'work': {'metrics': {'work': 'steps'}, 'names': ['f'], 'tests': {",
                        "}}}")));
    }

    private String verdict(String... tests) {
        return team.propose(suite(tests)).get("verdict").asString();
    }

    @Test
    void aTestMayCostMoreOnlyIfItMovedUpAndWarmsUpMore() {
        team.history(suite("a 500 90000", "b 200 1", "c 200 1"));

        JsonNode swapped = team.propose(suite("b 500 90000", "a 200 1", "c 200 1"));
        assertThat(Team.outcome(swapped)).isEqualTo("pass");
        assertThat(swapped.get("notes").toString()).contains("first use of a library");
        assertThat(verdict("b 500 90000", "c 200 1")).as("the first is gone").isEqualTo("pass");

        assertThat(verdict("a 500 90000", "b 500 90000", "c 200 1"))
                .as("the same order")
                .isEqualTo("regressed");
        assertThat(verdict("b 600 1", "a 200 1", "c 200 1"))
                .as("no more warm-up, and more than the other test saves")
                .isEqualTo("regressed");
        assertThat(verdict("b 5000 90000", "c 200 1"))
                .as("more than a warm-up explains")
                .isEqualTo("regressed");
    }
}
