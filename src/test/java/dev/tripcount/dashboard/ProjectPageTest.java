package dev.tripcount.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectPageTest {
    private static final String SLOWED = Team.program("f1", 20_000);

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(Team.program());

    private String page(Object... query) {
        return api.page("/projects/" + team.project, query).expect(200).text();
    }

    @Test
    void aLaterPushThatFixesAFindingClosesItWhateverItsBranchOrWorkloads() {
        team.send("topic", "first", SLOWED, "pull_request", 7, "committed_at", "2030-01-01T00:00:00Z");
        assertThat(page()).contains("Open findings");

        team.send("fork:topic", "second", Team.program(), "pull_request", 7, "committed_at", "2030-01-02T00:00:00Z");
        team.send("topic", "first", SLOWED + " ", "pull_request", 7, "committed_at", "2030-01-01T00:00:00Z");

        assertThat(page()).doesNotContain("Open findings");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRequestsFindingIsMainsOnceItLandsAndClosesThere(boolean fixed) {
        team.send("topic", "head", SLOWED, "pull_request", 7);
        String landed = team.commit("main", SLOWED);
        assertThat(page()).containsOnlyOnce("See why");

        if (fixed) {
            team.commit("main", Team.program());
        } else {
            team.accept(landed);
        }

        assertThat(page()).doesNotContain("Open findings");
    }

    @Test
    @Tag("slow")
    void requestsArePagedAndFoundAndEachWorkloadHasItsTrend() {
        team.history(Team.program("f1", 2_000));
        team.send("main", "c2", Team.program(), "workload", "print");
        IntStream.rangeClosed(1, 14)
                .forEach(number ->
                        team.send("topic" + number, "head" + number + "x", Team.program(), "pull_request", number));
        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/projects/" + team.project);
            assertThat(page.innerText(".glances")).contains("print", "−10% over 2 commits");
            assertThat(page.locator("#commits tbody tr").count()).isEqualTo(12);
            browser.assertUsable();
            browser.click("Older");
            assertThat(page.locator("#commits tbody td:first-child").allInnerTexts())
                    .containsExactly("head2x", "head1x", "c2", "c1");

            page.getByLabel("Search commits and pull requests").fill("#1");
            page.keyboard().press("Enter");
            PlaywrightAssertions.assertThat(page.locator("#commits tbody td:first-child"))
                    .hasText(new String[] {"head1x"});
        }
        assertThat(Api.column(api.get("/projects/" + team.project + "/runs", "q", "#7"), "commit"))
                .containsExactly("head7x");
    }

    @Test
    void aMissingShardIsNamed() {
        team.send("topic", "head", Team.program(), "shard", "1/2");

        assertThat(api.page("/projects/" + team.project + "/commits/head").text())
                .contains("Waiting for shard 2/2 of default");
    }

    @Test
    void aHistoryOpenedFromAFindingRunsOnToToday() {
        String bad = team.commit("main", SLOWED);
        team.history(SLOWED, Team.program());

        assertThat(api.page("/runs/" + bad + "/trend", "function", "f1").text()).contains(">c4<");
    }
}
