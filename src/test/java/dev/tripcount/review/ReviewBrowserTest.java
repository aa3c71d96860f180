package dev.tripcount.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.tripcount.explore.flame.Flames;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

@Tag("slow")
class ReviewBrowserTest {
    @Test
    void aReviewerGoesFromAFailingCheckThroughItsExplanationToAPass() throws IOException {
        Api api = TestServer.shared().api();
        Team team = new Team(api);
        for (String name : List.of("unchanged-1", "unchanged-2", "unchanged-3", "slowed-loop")) {
            try (InputStream file = new GZIPInputStream(
                    new ClassPathResource("samples/tomllib-" + name + ".json.gz").getInputStream())) {
                team.commit("main", new String(file.readAllBytes(), UTF_8));
            }
        }
        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/projects/" + team.project);
            assertThat(browser.drawn("trend").at("/data/0").toString()).isEqualTo("[292662,292662,292662,373500]");
            browser.assertUsable();
            browser.click("See why");
            String check = URI.create(page.url()).getPath();
            assertThat(browser.text())
                    .contains(
                            "1 regression", "parse_basic_str:loop1 runs longer: it averaged 5.77 trips, and now 15.3");
            browser.assertUsable();

            PlaywrightAssertions.assertThat(page.locator(".before-after"))
                    .containsText(Pattern.compile("Before 5.77 trips.*After 15.3 trips", Pattern.DOTALL));
            assertThat(page.innerText("#changes")).contains("292,662 → 373,500 events", "+27.6%");
            page.locator("a.button").getByText("History").click();
            page.waitForLoadState();
            assertThat(browser.drawn("trend").at("/data/0").toString()).isEqualTo("[53593,53593,53593,134431]");
            browser.assertUsable();
            browser.clickMark("trend", 3);
            assertThat(page.locator("h1").innerText()).isEqualTo("c3 → c4");

            browser.open(check).fill(".inset [name=reason]", "<b>longer</b> strings");
            page.fill(".inset [name=who]", "Ada");
            browser.click("Accept");
            assertThat(browser.text()).contains("PASS", "Accepted by Ada", "<b>longer</b> strings");
            browser.open("/projects/" + team.project + "/sign-offs");
            browser.assertUsable();
            browser.click("Undo");
            assertThat(browser.open(check).locator(".verdict").innerText()).contains("REGRESSED");
        }
    }

    @Test
    void theMuteButtonMutesExactlyOneFunction() {
        Api api = TestServer.shared().api();
        Team team = new Team(api).history(Team.program("main.(*Cache).Get", 9_000, "main.(*DiskCache).Get", 9_000));
        String run = team.commit("topic", Team.program("main.(*Cache).Get", 19_000, "main.(*DiskCache).Get", 18_000));
        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/runs/" + run + "/check");
            browser.click("Mute…");
            browser.assertUsable();
            page.locator(".menu [name=reason]").first().fill("noisy");
            browser.click("Mute");
            browser.open("/projects/" + team.project + "/sign-offs");
            assertThat(browser.text()).contains("main.(*Cache).Get", "one function");
        }
        assertThat(team.outcome(run)).isEqualTo("regressed open:main.(*DiskCache).Get");
    }

    @Test
    void runsOnDifferentPagesAreComparedWithMainAsTheBaseAndAPinIsNotDeletedUnawares() {
        Api api = TestServer.shared().api();
        Team team = new Team(api).history(Team.program());
        String proposed = team.commit("topic", Team.program("f1", 15_000));
        String release = team.history(Team.program()).commit("main", Team.program());
        api.json("PUT", "/runs/" + release + "/pin", Map.of("label", "<b>v1</b>"))
                .expect(204);
        String list = "/projects/" + team.project + "?size=2";
        try (Browser browser = new Browser(api)) {
            Page page = browser.open(list);
            assertThat(browser.text()).contains("Pinned: <b>v1</b>");
            page.check("[value='" + release + "']");
            browser.open(list + "&page=1").check("[value='" + proposed + "']");
            assertThat(browser.text()).contains("2 picked, 1 not on this page");
            browser.assertUsable();
            browser.click("Compare two");
            assertThat(page.url()).endsWith("/compare?base=" + release + "&head=" + proposed);

            List<String> asked = new ArrayList<>();
            page.onDialog(dialog -> asked.add(dialog.message()));
            browser.open(list).check("[value='" + release + "']");
            browser.open(list + "&page=1");
            browser.click("Delete");
            api.json("PUT", "/runs/" + proposed + "/pin", Map.of("label", "v2")).expect(204);
            browser.open("/runs/" + proposed + "/details")
                    .locator("button.danger")
                    .click();
            page.waitForURL("**/projects/*");
            assertThat(asked)
                    .satisfiesExactly(
                            first -> assertThat(first).contains("Pinned", "<b>v1</b>"),
                            second -> assertThat(second).contains("pinned as v2"));
        }
        assertThat(team.listedVerdicts()).hasSize(2).doesNotContainKeys(release, proposed);
    }

    @Test
    void theSamplesDriftIsFollowedToTheCommitWhereItBegan() {
        Api api = TestServer.shared().api();
        api.form("/samples").expect(302);
        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/projects/sample-drift");
            assertThat(browser.text()).contains("Since d27f7c3");
            browser.click("See why");
            assertThat(browser.text()).contains("find_keyword does", "in steps too small to fail a commit");
            browser.assertUsable();
            page.locator("p:has-text('The drift began in') a").click();
            page.waitForLoadState();
            assertThat(page.locator("h1").innerText()).isEqualTo("d27f7c3");
        }
    }

    @Test
    void aCommitsPageAcceptsAllItsFindingsAndRetiresAWorkload() {
        Api api = TestServer.shared().api();
        Team team = new Team(api);
        String base = team.land();
        Stream.of("parse", "print", "gone")
                .forEach(workload -> team.send("main", base, Team.program(), "workload", workload));
        team.send("topic", "head", Team.program("f1", 20_000, "f3", 5_000), "workload", "parse", "pull_request", 7);
        team.send("topic", "head", Team.program("f1", 15_000, "f2", 12_000), "workload", "print", "pull_request", 7);
        try (Browser browser = new Browser(api)) {
            browser.open("/projects/" + team.project);
            browser.click("head");
            assertThat(browser.text())
                    .containsSubsequence(
                            "Pull request #7",
                            "2 regressions",
                            "gone",
                            "What changed",
                            "f1",
                            "f2",
                            "Improvements",
                            "f3");
            browser.page().setViewportSize(375, 800);
            assertThat(browser.page().getByText("Retire").boundingBox()).matches(box -> box.x + box.width <= 375);
            browser.assertUsable();
            browser.page().getByLabel("Why are they intended?").fill("A new feature");
            browser.click("Accept all");
            assertThat(browser.text()).contains("Waiting for gone", "A new feature");
            browser.click("Retire");
            assertThat(browser.text()).contains("2 accepted findings, and no other regression in 2 workloads");

            browser.open("/projects/" + team.project + "/sign-offs");
            assertThat(browser.page().locator("#list li").allInnerTexts())
                    .singleElement()
                    .asString()
                    .contains("f1, f2");
            browser.click("Require again");
            assertThat(browser.open("/projects/" + team.project).innerText("#commits"))
                    .contains("incomplete", "1 missing");

            browser.open("/projects/" + team.project + "/sign-offs");
            browser.click("Undo");
            assertThat(api.get("/projects/" + team.project + "/acceptances").get("items"))
                    .isEmpty();
        }
    }

    @Test
    void aCommitIsPinnedCheckedAgainAndAcceptedUpToAPercentage() {
        Api api = TestServer.shared().api();
        Team team = new Team(api).history("main;parse;lex 1001\nmain;print 4502\nmain;sort 4497\n");
        team.send("topic", "head", "main;parse;lex 2501\nmain;print 4502\nmain;sort 4497\n");
        try (Browser browser = Flames.watching(new Browser(api))) {
            Page page = browser.open("/projects/" + team.project + "/commits/head");
            Flames.assertLabels(page, ".evidence", "lex");
            assertThat(page.innerText("#changes")).contains("about +15%", "noise ±");
            browser.click("Report");
            assertThat(page.innerText(".menu[open]")).contains("Markdown", "JUnit XML", "JSON");
            browser.assertUsable();

            browser.click("Check again");
            browser.click("Pin…");
            page.fill("[name=label]", "v2");
            browser.click("Pin");
            assertThat(browser.text()).contains("Pinned: v2");

            page.getByLabel("Why is this intended?").fill("More grammar");
            page.getByLabel("Alert again above, in % of the run").fill("25");
            browser.click("Accept");
            assertThat(browser.text()).contains("up to 25% of the run");
        }
        assertThat(api.get("/projects/" + team.project + "/acceptances")
                        .at("/items/0/ceiling")
                        .asDouble())
                .isEqualTo(0.25);
    }
}
