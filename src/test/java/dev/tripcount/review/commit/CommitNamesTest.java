package dev.tripcount.review.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("storage")
class CommitNamesTest {

    private static final String FIRST = "abcdef10" + "1".repeat(32);
    private static final String SECOND = "abcdef12" + "2".repeat(32);

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(Team.program(), Team.program());
    private final String commits = "/projects/" + team.project + "/commits/";

    @BeforeEach
    void push() {
        team.send("fix/it", FIRST, Team.program(), "committed_at", 1_700_000_000);
        team.send("fix/it", SECOND, Team.program("f1", 20_000), "committed_at", 1_700_000_100);
    }

    @Test
    void aShortHashOrABranchNamesACommit() {
        Map.of("abcdef10", FIRST, "ABCDEF12", SECOND, "fix~it", SECOND, "main", "c2")
                .forEach((name, commit) -> assertThat(
                                api.get(commits + name).get("commit").asString())
                        .isEqualTo(commit));
        assertThat(api.page(commits + "abcdef12").expect(200).text()).contains("f1");
        assertThat(Api.column(api.get("/projects/" + team.project + "/runs", "commit", "abcdef10"), "commit"))
                .isEqualTo(List.of(FIRST));

        api.json("POST", commits + "abcdef12/acceptances", Map.of("reason", "intended"))
                .expect(201);
        assertThat(api.get(commits + SECOND).get("verdict").asString()).isEqualTo("pass");
    }

    @Test
    void oneThatFitsTwoOrNoneIsRefused() {
        assertThat(api.fetch(commits + "abcdef1").problem(400)).contains("fits several commits", FIRST, SECOND);
        assertThat(api.page(commits + "abcdef1").expect(400).text()).contains("fits several commits");
        assertThat(api.fetch(commits + "abcdef").problem(404)).contains("seven characters");
        assertThat(api.fetch(commits + "unknown").problem(404)).contains("or a branch");
    }
}
